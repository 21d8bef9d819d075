/** One go at a puzzle: plain data, and the one function that changes it. The server judges. */
import type { Help, Verdict } from './api';

export interface Attempt {
  readonly phase: 'solving' | 'judging' | 'wrong' | 'solved' | 'shown';
  /** The right moves so far, each with its reply. */
  readonly line: readonly string[];
  /** The moves on the board, and those that are about to be played on it. */
  readonly moves: readonly string[];
  readonly coming: readonly string[];
  readonly verdict: Verdict | null;
  /** How many hints have been asked for at this step. */
  readonly hints: number;
}

export type Event =
  | { readonly kind: 'move'; readonly move: string }
  | { readonly kind: 'judged'; readonly verdict: Verdict }
  | { readonly kind: 'reveal'; readonly solution: Help['solution'] }
  | { readonly kind: 'advance' | 'hint' | 'take-back' | 'restart' };

export const FRESH: Attempt = {
  phase: 'solving',
  line: [],
  moves: [],
  coming: [],
  verdict: null,
  hints: 0,
};

export const mayMove = ({ phase, coming }: Attempt) => phase === 'solving' && coming.length === 0;
export const isOver = ({ phase }: Attempt) => phase === 'solved' || phase === 'shown';

export function proceed(attempt: Attempt, event: Event): Attempt {
  const { line, moves, coming } = attempt;
  switch (event.kind) {
    case 'move':
      if (!mayMove(attempt)) return attempt;
      return { ...attempt, phase: 'judging', moves: [...line, event.move] };
    case 'judged': {
      if (attempt.phase !== 'judging') return attempt;
      const { verdict } = event;
      const judged = { ...attempt, verdict, coming: verdict.reply ? [verdict.reply] : [] };
      if (verdict.fault) return { ...judged, phase: 'wrong' };
      if (!verdict.reply) return { ...judged, phase: 'solved', hints: 0 };
      return { ...judged, phase: 'solving', line: [...moves, verdict.reply], hints: 0 };
    }
    case 'reveal':
      return { ...attempt, phase: 'shown', moves: line, coming: event.solution, hints: 0 };
    case 'advance':
      return { ...attempt, moves: [...moves, ...coming.slice(0, 1)], coming: coming.slice(1) };
    case 'hint':
      return { ...attempt, hints: attempt.hints + 1 };
    case 'take-back':
      return { ...attempt, phase: 'solving', moves: line, coming: [], verdict: null };
    case 'restart':
      return FRESH;
  }
}
