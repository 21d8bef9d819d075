/** The calls and types of the review. */

import { call } from '../../api/client';
import { type Listener, stream } from '../../api/stream';
import type { Schemas, Source } from '../../api/types';

export type Review = Schemas['ReviewView'];
export type ReviewedMove = Schemas['MoveReviewView'];
export type Standing = Schemas['StandingView'];
export type Verdict = ReviewedMove['verdict'];

export const reviewApi = {
  review: (source: Source, signal: AbortSignal, listener: Listener<Review>) =>
    stream('review', source, signal, listener),
  keepMistakes: (source: Source, plies: readonly number[]) =>
    call<Schemas['MistakesView']>('POST', 'mistakes', { ...source, plies }),
};
