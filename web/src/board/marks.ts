/** Marks that a page may add to a picture: values on moves, and cells to look at. */
import type { Step } from '../api/types';

/** A few characters on a move. Only what is proved may be a `win`, a `loss` or a `draw`. */
export interface Badge {
  readonly step: Step;
  /** At most four characters. */
  readonly text: string;
  readonly kind: 'win' | 'loss' | 'draw' | 'estimate' | 'plain';
  /** What it means, for a screen reader. */
  readonly label: string;
  /** It stands out from the others. */
  readonly best?: boolean;
}

export interface Highlight {
  readonly cells: readonly number[];
  /** A threat's outline is broken as well as red. */
  readonly kind: 'hint' | 'threat';
  /** The cells are a line, end to end. */
  readonly line?: boolean;
}

export function badgeClass(badge: Pick<Badge, 'kind' | 'best'> & { text?: string }): string {
  const { kind, best, text = '' } = badge;
  return `badge ${kind}${best ? ' best' : ''}${text.length > 3 ? ' long' : ''}`;
}

/** How a cell is highlighted, if it is. A threat comes first. */
export function highlightOf(highlights: readonly Highlight[] | undefined, cell: number) {
  const kinds = highlights?.filter(({ cells }) => cells.includes(cell)).map(({ kind }) => kind);
  return kinds?.includes('threat') ? 'threat' : kinds?.[0];
}
