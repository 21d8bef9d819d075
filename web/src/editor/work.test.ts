import { expect, test } from 'vitest';
import type { Board } from '../api/types';
import { carried, type Edit, textOf, update, type Work, withPlayers } from './work';

function work(family: Board['family'], players = 2, twists: string[] = []): Work {
  const pieces = [1, 2, 3].slice(0, players).map((player) => ({ key: '', player, colour: 'r' }));
  const board = { family, size: 3, game: family, preset: family, pieces } as Board;
  const cells = '.'.repeat(family === 'cage' ? 24 : 27);
  return { board, stock: [], twists, draft: { cells, to_move: 1, last: null } };
}

const after = (now: Work, ...edits: Edit[]) => edits.reduce(update, { past: [], now, future: [] });
const text = ({ board, draft }: Work) => textOf(board, draft);
const paint = (cell: number, piece: string): Edit => ({ kind: 'paint', cell, piece });

test('the text keeps a floating cube where it is', () => {
  const { now } = after(work('cage'), paint(0, 'r'), paint(16, 'b'), paint(10, 'o'));
  expect(text(now)).toBe('r.b/-/.o/-/-/-/-/- 1 -');
  expect(text(after(work('grid'), paint(9, '1')).now)).toBe('........./1......../......... 1 -');
});

test('a second tap takes a piece out, and another colour replaces it', () => {
  const { now } = after(work('cage'), paint(0, 'r'), paint(0, 'r'), paint(1, 'r'), paint(1, 'g'));
  expect(text(now)).toBe('-/g/-/-/-/-/-/- 1 -');
});

test('clearing can be undone, and a tap that changes nothing is not a step', () => {
  const edits: Edit[] = [paint(0, 'r'), { kind: 'clear' }, paint(5, '.'), { kind: 'undo' }];
  expect(text(after(work('cage'), ...edits).now)).toBe('r/-/-/-/-/-/-/- 1 -');
  expect(text(after(work('cage'), ...edits, { kind: 'redo' }).now)).toBe('-/-/-/-/-/-/-/- 1 -');
});

test('a turn worked out for earlier pieces is dropped', () => {
  const first = after(work('cage'), paint(0, 'r'));
  const settle: Edit = { kind: 'settle', of: first.now, player: 2 };
  expect(update(first, settle).now.draft.to_move).toBe(2);
  expect(update(update(first, paint(1, 'b')), settle).now.draft.to_move).toBe(1);
});

test('another game keeps what fits it', () => {
  const edits: Edit[] = [paint(0, '3'), { kind: 'turn', player: 3 }, { kind: 'last', move: 'B' }];
  const old = after(work('grid', 3, ['B']), ...edits).now;
  expect(text(carried(old, work('grid')))).toBe('3......../........./......... 1 -');
  expect(text(carried(old, work('cage')))).toBe('-/-/-/-/-/-/-/- 1 -');
});

test('another number of players keeps the options that are not about seats', () => {
  const board = { preset: 'cage', game: 'cage:sets=r+b,cubes=2+3,undo=layer' } as Board;
  expect(withPlayers(board, 3)).toBe('cage:undo=layer,players=3');
});
