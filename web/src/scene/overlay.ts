/** What is drawn over a toy at rest: the preview, the marks and the finished lines. */
import type { Step } from '../api/types';
import type { Badge, Highlight } from '../board/marks';
import type { Picture } from '../board/view';

export interface Overlay {
  /** By cell, the pieces that the preview would bring. Each stands in for any piece there now. */
  readonly ghosts: ReadonlyMap<number, string>;
  /** The cells that the preview would empty. */
  readonly leaving: ReadonlySet<number>;
  readonly preview: Step | null;
  readonly last: Step | null;
  readonly pointed: number | null;
  readonly lines: Picture['lines'];
  readonly badges: readonly Badge[];
  readonly highlights: readonly Highlight[];
}

export const BARE: Overlay = {
  ghosts: new Map(),
  leaving: new Set(),
  preview: null,
  last: null,
  pointed: null,
  lines: [],
  badges: [],
  highlights: [],
};

export function overlayOf(picture: Picture): Overlay {
  const { cells, preview, last, pointed, lines, badges = [], highlights = [] } = picture;
  const ghosts = new Map<number, string>();
  const leaving = new Set<number>();
  [...(preview?.cells ?? '')].forEach((key, cell) => {
    if (key === cells[cell]) return;
    if (key === '.') leaving.add(cell);
    else ghosts.set(cell, key);
  });
  // Two sets of arrows, or a mark on a piece that the preview moves, would mislead.
  const shifting = preview !== null && preview.landing === null;
  const marks = shifting ? { last: null, highlights: [] } : { last, highlights };
  return { ghosts, leaving, preview, pointed, lines, badges, ...marks };
}

/** The same for two pictures that look the same. */
export function signature(picture: Picture): string {
  const { cells, last, preview, pointed, lines, dark, highlights } = picture;
  const badges = picture.badges?.map(({ step, text, kind, best }) => [step.move, text, kind, best]);
  const offered = badges && picture.options.map(({ move }) => move);
  const marks = [pointed, lines, highlights, badges, offered, picture.toward];
  return JSON.stringify([cells, last?.move, preview?.move, preview?.cells, marks, dark]);
}
