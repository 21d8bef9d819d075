import type { components } from '../api/schema';

type Schemas = components['schemas'];

export type Review = Schemas['Review'];
export type ReviewedMove = Schemas['ReviewedMove'];
export type Standing = Schemas['Standing'];
export type Verdict = ReviewedMove['verdict'];
