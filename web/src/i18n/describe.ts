/** Games, players, moves and results in words, for the page and for screen readers. */
import type { Board, Outcome, Seat, Step } from '../api/types';
import { pieceOf } from '../board/palette';
import type { Words } from './en';

export type Preset = keyof Words['games'];

interface Table {
  readonly board: Board;
  readonly seats: readonly Seat[];
}

const SLOTS = 8;

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function gameTitle(words: Words, preset: string): string {
  return words.games[preset as Preset]?.title ?? preset;
}

/** Whether this is one's own seat in a room, or the only person among computers, and unnamed. */
export function isYou(seats: readonly Seat[], player: number): boolean {
  if (seats.some((seat) => seat.you !== undefined)) return seats[player - 1]?.you === true;
  const people = seats.filter((seat) => !seat.level);
  return people.length === 1 && people[0] === seats[player - 1] && !people[0]?.name;
}

export function playerName(words: Words, seats: readonly Seat[], player: number): string {
  const seat = seats[player - 1];
  if (seat?.level) {
    const twins = seats.filter((other) => other.level === seat.level).length > 1;
    return words.computer(words.levels[seat.level]) + (twins ? ` ${player}` : '');
  }
  return seat?.name || (isYou(seats, player) ? words.you : words.player(player));
}

export function colourName(words: Words, board: Board, key: string | undefined): string {
  const piece = pieceOf(board, key);
  return piece ? words.colours[piece.colour] : words.say.empty;
}

const layerOf = (words: Words, cell: number) => words.layers[Math.floor(cell / SLOTS)] ?? '';

export function cellName(words: Words, board: Board, cell: number): string {
  if (board.family === 'cage') {
    return `${words.say.slot((cell % SLOTS) + 1)}, ${layerOf(words, cell)}`;
  }
  const name = board.cell_names[cell] ?? '';
  return words.say.cell(name.slice(0, 1), name.slice(1));
}

/** What a move's notation means, such as "top layer to the left" for `U`. */
export function moveName(words: Words, board: Board, move: string): string {
  const { say } = words;
  const [first = '', second = ''] = move;
  const reversed = move.endsWith("'");
  if (board.family === 'grid') {
    if (board.gravity) return say.peg(move);
    return move.length > 2 ? say.cell(first, move.slice(1)) : say.turn(first, !reversed);
  }
  if (move === 'flip') return say.flip;
  if (/\d/.test(second)) return say.drop(colourName(words, board, first), Number(second));
  const layer = second === 'w' ? say.twoLayers(first === 'U') : words.layers['DEU'.indexOf(first)];
  // Seen from the side, U moves the near face left, and E and D move it right.
  return say.twist(layer ?? '', (first === 'U') !== reversed);
}

/** A move that has been played, with where its cube landed and whatever fell. */
export function stepStory(words: Words, { board, seats }: Table, step: Step): string {
  const { say } = words;
  const parts = [say.by(playerName(words, seats, step.player), moveName(words, board, step.move))];
  if (step.kind === 'drop' && step.landing !== null) {
    const level = say.level(board.cell_names[step.landing]?.slice(0, 1) ?? '');
    parts.push(say.lands(board.family === 'cage' ? layerOf(words, step.landing) : level));
  }
  for (const { carried, end } of step.paths) {
    if (carried === end) continue;
    const colour = colourName(words, board, step.cells[end]);
    parts.push(capital(say.falls(colour, layerOf(words, end), (end % SLOTS) + 1)));
  }
  return parts.join(' ');
}

export function headline(words: Words, seats: readonly Seat[], outcome: Outcome): string {
  const { result } = words;
  if (outcome.winner === null) return outcome.reason === 'forfeit' ? result.noWinner : result.draw;
  if (isYou(seats, outcome.winner)) return result.youWin;
  return result.wins(playerName(words, seats, outcome.winner));
}

/** Why a game ended. `last` is its last move, if it has one. */
export function reason(words: Words, board: Board, cells: string, outcome: Outcome, last?: Step) {
  const { result } = words;
  if (outcome.reason !== 'line') return result.why[outcome.reason];
  const colour = colourName(words, board, cells[outcome.lines[0]?.[0] ?? -1]);
  const parts = [result.line(board.line, colour)];
  if (outcome.rule === 'simultaneous') parts.push(result.moverWins);
  else if (last && last.player !== outcome.winner) parts.push(result.gift);
  return parts.join(' ');
}
