import { expect, test } from 'vitest';
import type { Analysis } from './api';
import { rowsOf } from './openings';

const NONE = { wins: 0, draws: 0, losses: 0 };
const move = (name: string, alike: string[] = [], losses = 0) => ({
  move: name,
  alike,
  played: NONE,
  faced: { ...NONE, losses },
});

test('moves from my games come first, and a proof of one move holds for those like it', () => {
  const values = { r1: 'win', r2: 'unknown', U: 'unknown', D: 'loss', flip: 'loss' };
  const moves = Object.entries(values).map(([name, value]) => ({ move: name, value }));
  const listed = [move('U', ['D']), move('r2'), move('r1'), move('flip', [], 2)];
  const rows = rowsOf(listed, { moves } as Analysis);
  expect(rows.map((row) => `${row.move} ${row.value?.value}`)).toEqual([
    'flip loss',
    'r1 win',
    'r2 unknown',
    'U loss',
  ]);
});
