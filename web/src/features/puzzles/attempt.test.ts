import { expect, test } from 'vitest';
import type { PuzzleVerdict } from './api';
import { type AttemptEvent, FRESH, mayMove, proceed } from './attempt';

const after = (...events: AttemptEvent[]) => events.reduce(proceed, FRESH);
const move = (text: string): AttemptEvent => ({ kind: 'move', move: text });
const judged = (reply: string | null, fault: PuzzleVerdict['fault'] = null): AttemptEvent => ({
  kind: 'judged',
  verdict: { reply, fault, within: null },
});
const ADVANCE: AttemptEvent = { kind: 'advance' };
const FIRST_STEP = [move('r1'), judged('b2'), ADVANCE];

test('no move is taken until the last is judged and its reply is on the board', () => {
  expect(after(move('r1'), move('r2')).moves).toEqual(['r1']);
  expect(after(move('r1'), judged('b2'), move('r2')).moves).toEqual(['r1']);
  expect(mayMove(after(...FIRST_STEP))).toBe(true);
});

test('a wrong move is taken back with its refutation, and the right ones stay', () => {
  const wrong = [...FIRST_STEP, move('r3'), judged('U', 'held'), ADVANCE];
  expect(after(...wrong)).toMatchObject({ phase: 'wrong', moves: ['r1', 'b2', 'r3', 'U'] });
  expect(after(...wrong, { kind: 'take-back' })).toMatchObject({
    phase: 'solving',
    moves: ['r1', 'b2'],
  });
});

test('a verdict that comes after the solution was shown changes nothing', () => {
  const shown = [move('r1'), { kind: 'reveal', solution: ['flip'] } as AttemptEvent];
  expect(after(...shown, judged(null), ADVANCE)).toMatchObject({ phase: 'shown', moves: ['flip'] });
});
