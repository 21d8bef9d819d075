import { expect, test } from 'vitest';
import type { Answer, Line, Mistake } from './api';
import { proceed } from './attempt';
import { fromNow, nextMistake } from './practice';
import { nextLine } from './trainer';
import { answered, begin } from './training';

function after(verdict: Answer['verdict'], ...line: string[]) {
  const moved = { ...begin(0), attempt: proceed(begin(0).attempt, { kind: 'move', move: 'r1' }) };
  const { attempt, slipped } = answered(moved, { verdict, line, plies: null, hint: null });
  return [attempt.phase, attempt.line.join(' '), attempt.coming.join(' '), slipped];
}

test('only a move that is proved wrong is a slip, and its whole refutation is shown', () => {
  expect(after('keeps', 'b2')).toEqual(['solving', 'r1 b2', 'b2', false]);
  expect(after('won', 'U')).toEqual(['solved', '', 'U', false]);
  expect(after('unknown')).toEqual(['wrong', '', '', false]);
  expect(after('loses', 'b2', 'r3', 'b2')).toEqual(['wrong', '', 'b2 r3 b2', true]);
});

test('a line that is due comes before one under way, and that before a new one', () => {
  const line = (id: string, learnt: number, due = false) =>
    ({ id, learnt, steps: [2, 0], is_due: due }) as Line;
  const [fresh, begun, done] = [line('a', 0), line('b', 1), line('c', 2)];
  expect(nextLine([fresh, begun, line('d', 2, true)])?.id).toBe('d');
  expect(nextLine([fresh, begun, done])).toBe(begun);
  expect(nextLine([done])).toBeUndefined();
});

test('a drill goes round what is due, and then ends', () => {
  const [a, b, c] = [true, true, false].map((due) => ({ is_due: due }) as Mistake);
  if (!a || !b || !c) throw new Error('three were made');
  expect(nextMistake([a, b, c], b)).toBe(a);
  expect(nextMistake([a, c], a)).toBeUndefined();
});

test('a time to come is given in its largest unit', () => {
  const after = (minutes: number) => fromNow(new Date(minutes * 60_000).toISOString(), 'en', 0);
  expect([10, 300, 2879].map(after)).toEqual(['in 10 minutes', 'in 5 hours', 'in 2 days']);
});
