/** The server's types. `npm run schema` generates `schema.d.ts` from its OpenAPI document. */

import type { components } from './schema';

export type Schemas = components['schemas'];

export type Board = Schemas['BoardView'];
export type Clues = Schemas['HintView'];
export type Departure = Schemas['DepartureRequest'];
export type Ending = Schemas['EndingRequest'];
export type Engine = Schemas['EngineView'];
export type Game = Omit<Schemas['GameView'], 'seats'> & { seats: Seat[] };
export type Imported = Schemas['ImportView'];
export type Library = Schemas['LibraryView'];
export type Link = Schemas['LinkView'];
export type Option = Schemas['OptionView'];
export type Outcome = Schemas['OutcomeView'];
export type Piece = Schemas['PieceView'];
export type Problem = Schemas['Problem'];
export type Profile = Schemas['ProfileView'];
export type Rating = Schemas['RatingView'];
export type RoomSummary = Schemas['RoomSummaryView'];
/** Where people play on several devices, the page adds whether the seat is this one's. */
export type Seat = Schemas['SeatView'] & { you?: boolean };
export type Step = Schemas['StepView'];
export type Summary = Schemas['SummaryView'];
export type Warning = Schemas['WarningView'];

export type Colour = Piece['colour'];
export type Level = NonNullable<Seat['level']>;

/** Enough to rebuild a game anywhere. It gives no access to a stored game. */
export interface Source {
  readonly game: string;
  readonly position?: string;
  readonly moves?: readonly string[];
  /** In grid games, a colour's letter for each seat. */
  readonly colours?: readonly string[];
  /** Who sat down. A link that is made for sharing leaves them out. */
  readonly seats?: readonly { readonly name: string; readonly level: Level | null }[];
  /** Who left their seat to a computer during the moves. */
  readonly departures?: readonly Departure[];
  /** An ending that the moves don't show, such as a resignation. */
  readonly ending?: Ending;
}
