/** How far a lesson has got: plain data, and the one function that changes it. */

import { range } from '../../app/util';
import type { LessonStep } from './api';

export interface LessonProgress {
  readonly index: number;
  /** The steps that have been done, by index. */
  readonly passed: readonly number[];
  /** Whether this step has just been done. */
  readonly done: boolean;
  /** The learner's move, while it is on the board. */
  readonly played: string | null;
  /** The last wrong try in this step, and how many there have been. */
  readonly missed: string | null;
  readonly misses: number;
  /** Whether the example has been asked for. */
  readonly shown: boolean;
}

export type Action =
  | {
      readonly kind: 'try';
      readonly step: LessonStep;
      readonly move: string;
      readonly legal: boolean;
    }
  | { readonly kind: 'go'; readonly index: number }
  | { readonly kind: 'take-back' | 'show' };

export const START: LessonProgress = {
  index: 0,
  passed: [],
  done: false,
  played: null,
  missed: null,
  misses: 0,
  shown: false,
};

export function advance(progress: LessonProgress, action: Action): LessonProgress {
  const { index, passed, done, misses } = progress;
  if (action.kind === 'go') return { ...START, index: action.index, passed };
  if (done) return progress;
  if (action.kind !== 'try') {
    return { ...progress, played: null, shown: progress.shown || action.kind === 'show' };
  }
  const { step, move, legal } = action;
  if (step.accepted.includes(move)) {
    return { ...START, index, passed: [...passed, index], done: true, played: legal ? move : null };
  }
  return legal ? { ...progress, played: move, missed: move, misses: misses + 1 } : progress;
}

/** The steps that are still to do, from the one after this, and then from the first. */
export function remaining({ index, passed }: LessonProgress, count: number): number[] {
  return range(count)
    .map((step) => (index + 1 + step) % count)
    .filter((step) => !passed.includes(step));
}
