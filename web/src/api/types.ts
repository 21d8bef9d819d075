/** The server's types. `npm run schema` generates `schema.d.ts` from its OpenAPI document. */
import type { components } from './schema';

type Schemas = components['schemas'];

export type Board = Schemas['Board'];
export type Clues = Schemas['Clues'];
export type Engine = Schemas['Engine'];
export type Game = Schemas['Game'];
export type Imported = Schemas['Imported'];
export type Library = Schemas['Library'];
export type Option = Schemas['Option'];
export type Outcome = Schemas['Outcome'];
export type Piece = Schemas['Piece'];
export type Problem = Schemas['Problem'];
export type Said = Schemas['Said'];
export type Seat = Schemas['Seat'];
export type Step = Schemas['Step'];
export type Summary = Schemas['Summary'];

export type Colour = Piece['colour'];
export type Level = NonNullable<Seat['level']>;
