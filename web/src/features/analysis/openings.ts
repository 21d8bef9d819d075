/** The explorer's rows: the distinct moves of a position, joined with what the search has found. */

import type { Schemas } from '../../api/types';
import type { Analysis, MoveValue } from './api';
import { isProved } from './search';

type OpeningMove = Schemas['OpeningMoveView'];
export type Results = Required<Schemas['ResultsView']>;
export type Row = OpeningMove & { readonly value: MoveValue | undefined };

export const gamesIn = ({ wins, draws, losses }: Results) => wins + draws + losses;

/** The moves of one's own games come first, the commonest at the top, and then the best. */
export function rowsOf(moves: readonly OpeningMove[], analysis: Analysis | undefined): Row[] {
  const ranked = analysis?.moves ?? [];
  const rows = moves.map((each) => {
    const values = ranked.filter(({ move }) => move === each.move || each.alike.includes(move));
    return { ...each, value: values.find(isProved) ?? values[0] };
  });
  const games = ({ played, faced }: Row) => gamesIn(played) + gamesIn(faced);
  const rank = ({ value }: Row) => (value ? ranked.indexOf(value) : 0);
  return rows.sort((one, other) => games(other) - games(one) || rank(one) - rank(other));
}
