import { expect, test } from 'vitest';
import { barOf } from './bars';

test('a proof fills the lane of the winner, whoever is to move', () => {
  const bar = barOf(3, { proved: 3, estimate: null }, 1, 4);
  expect(bar).toEqual({ ply: 3, kind: 'proved', player: 3, height: 1 });
});

test('even the surest estimate is lower than a proof, and goes to the side it favours', () => {
  const bar = barOf(0, { proved: null, estimate: -1 }, 2, 2);
  expect(bar).toMatchObject({ kind: 'estimate', player: 1 });
  expect(bar.height).toBeLessThan(0.8);
});

test('with three players, a poor estimate is credited to nobody else', () => {
  expect(barOf(0, { proved: null, estimate: -1 }, 2, 3)).toMatchObject({ player: 2, height: 0 });
});

test('neither a level estimate nor the unknown is a draw', () => {
  expect(barOf(0, { proved: null, estimate: 0 }, 1, 2).kind).toBe('estimate');
  expect(barOf(0, { proved: null, estimate: null }, 1, 2).kind).toBe('unknown');
  expect(barOf(0, { proved: 'draw', estimate: null }, 1, 2).kind).toBe('draw');
});
