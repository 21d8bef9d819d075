/** Reading a `Game` as the server sends it, and making the `Source` that rebuilds it. */

import type { Board, Game, Piece, Source } from './types';

/** The event that the window gets when the assistant may have given advice. */
export const ADVISED = 'cubeline-advised';

/** The piece that a character of `cells` stands for, if any. */
export function pieceOf(board: Board, key: string | undefined): Piece | undefined {
  return board.pieces.find((piece) => piece.key === key);
}

/** Whether the game is shown as Tetrano is: one board, with every level in each square. */
export function isFlat(board: Board): boolean {
  return board.preset === 'tetrano' && board.size === 4 && !board.turning && !board.gravity;
}

const OFF_BOARD = ['resigned', 'agreed', 'time', 'forfeit'] as const;

/** What rebuilds `game` as it stood after `plies` moves. */
export function sourceOf({ board, start, steps }: Game, plies = steps.length): Source {
  const usualStart = /^[-./]+ 1 -$/.test(start.position);
  return {
    game: board.game,
    colours: board.family === 'grid' ? board.pieces.map((piece) => piece.colour) : undefined,
    position: usualStart ? undefined : start.position,
    moves: steps.slice(0, plies).map((step) => step.move),
  };
}

/** The same with who sat down, to go on with the same people and computers. */
export function withPlayers(game: Game, plies?: number): Source {
  const seats = game.seats.map(({ name, level, left }) => ({ name, level: left ? null : level }));
  return { ...sourceOf(game, plies), seats };
}

/** The game from start to end: its players, who left it, and how it ended. */
export function wholeGame(game: Game): Source {
  const { seats, outcome } = game;
  const departures = seats.flatMap(({ left }, seat) =>
    left ? [{ player: seat + 1, ...left }] : [],
  );
  departures.sort((one, other) => (one.ply ?? -1) - (other.ply ?? -1));
  const reason = OFF_BOARD.find((each) => each === outcome?.reason);
  return {
    ...withPlayers(game),
    departures: departures.length > 0 ? departures : undefined,
    ending: reason && { reason, winner: outcome?.winner },
  };
}

/** The seat of the one person who plays against computers, if that is how the game is played. */
export function onlyPerson({ seats }: Game): number | undefined {
  const people = seats.flatMap(({ level, left }, seat) => (level || left ? [] : [seat + 1]));
  return people.length === 1 ? people[0] : undefined;
}
