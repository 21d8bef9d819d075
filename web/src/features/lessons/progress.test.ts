import { expect, test } from 'vitest';
import type { LessonStep } from './api';
import { type Action, advance, remaining, START } from './progress';

const step = { accepted: ['r5', "E'"] } as LessonStep;
const tried = (move: string, legal = true): Action => ({ kind: 'try', step, move, legal });
const after = (...actions: Action[]) => actions.reduce(advance, START);

test('a wrong try is shown, then taken back, and its help stays', () => {
  expect(after(tried('r1'))).toMatchObject({ played: 'r1', done: false });
  expect(after(tried('r1'), { kind: 'take-back' })).toMatchObject({ played: null, missed: 'r1' });
});

test('a right move stays on the board', () => {
  const progress = after(tried('r1'), tried('r5'), { kind: 'take-back' });
  expect(progress).toMatchObject({ played: 'r5', done: true, missed: null, passed: [0] });
});

test('a barred move counts only where it is the goal, and is never played', () => {
  expect(after(tried("E'", false))).toMatchObject({ played: null, done: true });
  expect(after(tried('U', false))).toBe(START);
});

test('another step starts afresh, and remembers which were done', () => {
  expect(after(tried('r5'), { kind: 'go', index: 3 })).toEqual({ ...START, index: 3, passed: [0] });
});

test('steps that were skipped come back after the last', () => {
  expect(remaining({ ...START, index: 2, passed: [0, 2] }, 5)).toEqual([3, 4, 1]);
  expect(remaining({ ...START, index: 1, passed: [1, 0, 1] }, 2)).toEqual([]);
});
