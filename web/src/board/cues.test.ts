import { expect, test } from 'vitest';
import { computer, ending, game, person, step } from '../api/games.test.data';
import type { Game, Link } from '../api/types';
import { cuesFor } from './cues';
import { initial } from './state';

const steps = [step('r1', 1), step('U', 2), step('flip', 1, { kind: 'flip' })];
const at = (plies: number, change: Partial<Game> = {}) =>
  initial(game(steps.slice(0, plies), change));
const seats = [person(), computer('child')];
const room = (you: number) => ({
  id: null,
  seats: [1, 2].map((seat) => ({ ...person(), you: seat === you })),
});

test('each kind of move has its sound, and people at one device are not called', () => {
  const heard = [1, 2, 3].map((plies) => cuesFor(at(plies - 1), at(plies)));
  expect(heard).toEqual([{ move: 'drop' }, { move: 'twist' }, { move: 'flip' }]);
});

test('a person is called after a computer or a friend elsewhere, even while looking back', () => {
  expect(cuesFor(at(0, { seats }), at(1, { seats }))).toEqual({ move: 'drop' });
  expect(cuesFor(at(1, { seats }), at(2, { seats })).result).toBe('turn');
  const mine = { ...at(2, room(1)), trying: true };
  expect(cuesFor(at(1, room(1)), mine)).toEqual({ move: 'twist', result: 'turn' });
  expect(cuesFor(at(1, room(1)), { ...mine, viewing: 0 })).toEqual({ result: 'turn' });
  expect(cuesFor(at(1, room(0)), at(2, room(0)))).toEqual({ move: 'twist' });
});

test('the same game again, looking back, undoing and another game are silent', () => {
  const won = at(3, { outcome: ending() });
  const other = at(3, { start: { ...won.game.start, position: 'r/-/-/-/-/-/-/- 1 -' } });
  expect(cuesFor(at(2), at(2))).toEqual({});
  expect(cuesFor(won, { ...won, viewing: 1 })).toEqual({});
  expect(cuesFor({ ...won, viewing: 2 }, won)).toEqual({});
  expect(cuesFor(at(3, { seats }), at(2, { seats }))).toEqual({});
  expect(cuesFor(at(2), other)).toEqual({});
});

test.each<[string, Partial<Game>, string]>([
  ['a person at this device', { seats, outcome: ending() }, 'win'],
  ['a computer', { seats, outcome: ending({ winner: 2 }) }, 'end'],
  ['nobody', { outcome: ending({ winner: null }) }, 'end'],
  ['a stand-in', { outcome: ending({ stand_in: true }) }, 'end'],
  ['one’s own seat in a room', { ...room(1), outcome: ending() }, 'win'],
  ['a friend in a room', { ...room(2), outcome: ending() }, 'end'],
  ['someone being watched', { ...room(0), outcome: ending() }, 'end'],
  ['a friend by link', { link: { seat: 2 } as Link, outcome: ending() }, 'end'],
])('a game won by %s', (_, change, result) => {
  const before = at(2, { ...change, outcome: null });
  expect(cuesFor(before, at(3, change))).toEqual({ move: 'flip', result });
  expect(cuesFor(before, at(2, change))).toEqual({ result }); // as by resigning
});
