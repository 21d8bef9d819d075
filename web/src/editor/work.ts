/** The position being set out, as plain data. Only the server says whether it is possible. */
import type { Board } from '../api/types';
import { range } from '../range';
import type { Source } from '../routes';
import type { Draft, Examination, Fix } from './api';

export const EMPTY = '.';
/** So many changes can be undone. */
const KEPT = 200;

export interface Work extends Pick<Examination, 'board' | 'stock' | 'twists' | 'draft'> {
  /** Whether the user has said whose turn it is. Until then it follows the pieces. */
  readonly turnSaid?: boolean;
  /** Whether the turn may have to catch up with a change of pieces. */
  readonly unsettled?: boolean;
}

export interface History {
  readonly past: readonly Work[];
  readonly now: Work;
  readonly future: readonly Work[];
}

export type Edit =
  | { readonly kind: 'paint'; readonly cell: number; readonly piece: string }
  | { readonly kind: 'turn'; readonly player: number }
  | { readonly kind: 'last'; readonly move: string | null }
  | { readonly kind: 'replace'; readonly work: Work }
  /** The turn that the pieces call for. It is part of the change that led to it. */
  | { readonly kind: 'settle'; readonly of: Work; readonly player: number }
  | { readonly kind: 'clear' | 'undo' | 'redo' };

export const workOf = ({ board, stock, twists, draft }: Examination): Work => ({
  board,
  stock,
  twists,
  draft,
});

export const seatCount = (board: Board) => Math.max(...board.pieces.map(({ player }) => player));

/** Position text, in which a gap under a cube is a dot. */
export function textOf({ family, size }: Board, { cells, to_move: toMove, last }: Draft): string {
  const area = cells.length / size;
  const column = (slot: number) => range(size).map((layer) => cells[layer * area + slot]);
  const parts =
    family === 'cage'
      ? range(area).map((slot) => column(slot).join('').replace(/\.+$/, '') || '-')
      : range(size).map((level) => cells.slice(level * area, (level + 1) * area));
  return `${parts.join('/')} ${toMove} ${last ?? '-'}`;
}

export function sourceOf({ board, draft }: Pick<Work, 'board' | 'draft'>): Source {
  return {
    game: board.game,
    colours: board.family === 'grid' ? board.pieces.map(({ colour }) => colour) : undefined,
    position: textOf(board, draft),
  };
}

/** The same game for another number of players, with the colours that go with it. */
export function withPlayers({ game, preset }: Board, players: number): string {
  const options = game.split(':')[1]?.split(',') ?? [];
  const kept = options.filter((option) => !/^(players|sets|colours|cubes)=/.test(option));
  return `${preset}:${[...kept, `players=${players}`].join(',')}`;
}

/** As much of `old` as fits the game of `fresh`, whose board is empty. */
export function carried(old: Work, fresh: Work): Work {
  if (old.board.family !== fresh.board.family || old.board.size !== fresh.board.size) return fresh;
  const { cells, to_move: toMove, last } = old.draft;
  const seated = toMove <= seatCount(fresh.board);
  const draft = {
    cells,
    to_move: seated ? toMove : 1,
    last: fresh.twists.find((move) => move === last) ?? null,
  };
  return { ...fresh, draft, turnSaid: seated && old.turnSaid, unsettled: true };
}

/** `old` after a fix. One that only moves pieces is like a tap, so the turn may follow it. */
export function mended(old: Work, fresh: Work, kind: Fix['kind']): Work {
  const pieces = kind === 'fall' || kind === 'remove';
  return { ...fresh, turnSaid: old.turnSaid, unsettled: pieces };
}

function changed(work: Work, edit: Edit): Work {
  const { cells } = work.draft;
  const redraft = (change: Partial<Draft>) => ({ ...work, draft: { ...work.draft, ...change } });
  switch (edit.kind) {
    case 'paint': {
      const { cell, piece } = edit;
      const put = cells[cell] === piece ? EMPTY : piece;
      const painted = cells.slice(0, cell) + put + cells.slice(cell + 1);
      return { ...redraft({ cells: painted }), unsettled: true };
    }
    case 'turn':
      return { ...redraft({ to_move: edit.player }), turnSaid: true };
    case 'last':
      return redraft({ last: edit.move });
    case 'clear': {
      const empty = { cells: EMPTY.repeat(cells.length), to_move: 1, last: null };
      return { ...redraft(empty), turnSaid: false };
    }
    default:
      return edit.kind === 'replace' ? edit.work : work;
  }
}

export function update(history: History, edit: Edit): History {
  const { past, now, future } = history;
  if (edit.kind === 'undo') {
    const before = past.at(-1);
    return before ? { past: past.slice(0, -1), now: before, future: [now, ...future] } : history;
  }
  if (edit.kind === 'redo') {
    return future[0] ? { past: [...past, now], now: future[0], future: future.slice(1) } : history;
  }
  if (edit.kind === 'settle') {
    const draft = { ...now.draft, to_move: edit.player };
    return edit.of === now ? { ...history, now: { ...now, draft, unsettled: false } } : history;
  }
  const next = changed(now, edit);
  const same = JSON.stringify(sourceOf(next)) === JSON.stringify(sourceOf(now));
  return same
    ? { ...history, now: next }
    : { past: [...past.slice(-KEPT), now], now: next, future: [] };
}
