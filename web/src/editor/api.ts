import { call } from '../api/client';
import type { components } from '../api/schema';
import type { Source } from '../routes';

type Schemas = components['schemas'];

export type Draft = Schemas['Draft'];
export type Examination = Schemas['Examination'];
export type Finding = Schemas['DraftFinding'];
export type Fix = Schemas['DraftFix'];
export type Stocked = Schemas['DraftPiece'];

export const examine = (source: Source) => call<Examination>('POST', 'examine', source);
