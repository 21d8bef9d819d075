/** Which changes to a game are worth a sound. Loading, looking back and undoing are not. */

import type { Game, Step } from '../api/types';
import type { Cue } from './sounds';
import { isPersonsTurn, type State } from './state';

export interface Cues {
  /** For the move that has just been made, if one has. */
  readonly move?: Cue;
  /** For what it has led to, once the board is at rest. */
  readonly result?: Cue;
}

const MOVES: Record<Step['kind'], Cue> = {
  drop: 'drop',
  place: 'drop',
  twist: 'twist',
  turn: 'twist',
  flip: 'flip',
};

/** Whether a person at this device plays the seat. */
function isHere({ seats, link }: Game, player: number): boolean {
  const seat = seats[player - 1];
  if (!seat || seat.level) return false;
  return link ? link.seat === player : seat.you !== false;
}

export function cuesFor(before: State, now: State): Cues {
  const [old, { game }] = [before.game, now];
  const goesOn =
    game.start.position === old.start.position &&
    old.steps.every((step, ply) => step.move === game.steps[ply]?.move);
  if (!goesOn || old.outcome) return {};
  const step = game.steps.length > old.steps.length ? game.steps.at(-1) : undefined;
  const move = step && now.viewing === null ? MOVES[step.kind] : undefined;
  if (game.outcome) {
    const { winner, stand_in: standIn } = game.outcome;
    return { move, result: winner && !standIn && isHere(game, winner) ? 'win' : 'end' };
  }
  // People who share a device have just watched each other move.
  const wasAway = step && !isHere(game, step.player);
  const isCalled = isHere(game, game.now.to_move) && isPersonsTurn({ ...now, viewing: null });
  return { move, result: wasAway && isCalled ? 'turn' : undefined };
}
