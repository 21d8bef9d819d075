/** The calls and types of the puzzles. */

import { call } from '../../api/client';
import { type Listener, stream } from '../../api/stream';
import type { Schemas } from '../../api/types';

export type Puzzle = Schemas['PuzzleView'];
export type Puzzles = Schemas['PuzzlesView'];
export type Mistake = Schemas['MistakeView'];
export type Standing = Schemas['PuzzleRatingView'];
export type Line = Schemas['TrainerLineView'];
export type Lines = Schemas['TrainerView'];
export type Answer = Schemas['TrainerAnswerView'];
export type PuzzleVerdict = Schemas['PuzzleVerdictView'];
export type Help = Schemas['PuzzleHelpView'];

/** The date where the visitor is, as `2026-03-09`. */
function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export const puzzleApi = {
  all: () => call<Puzzles>('GET', `puzzles?date=${today()}`),
  judge: (id: string, line: readonly string[], move: string) =>
    call<PuzzleVerdict>('POST', `puzzles/${id}/moves`, { line, move }),
  help: (id: string, line: readonly string[]) => call<Help>('POST', `puzzles/${id}/help`, { line }),
  forget: () => call<undefined>('DELETE', 'puzzles/progress'),
  removeMistake: (id: string) => call<undefined>('DELETE', `mistakes/${id}`),
};

export const trainerApi = {
  all: () => call<Lines>('GET', 'lines'),
  judge: (id: string, moves: readonly string[], signal: AbortSignal, listener: Listener<Answer>) =>
    stream(`lines/${id}/moves`, { moves }, signal, listener),
  note: (id: string, step: number, right: boolean) =>
    call<Line>('POST', `lines/${id}/results`, { step, right }),
};
