import { describe, expect, test } from 'vitest';
import { cage, computer, game, grid, person } from '../../api/games.test.data';
import type { Board, Colour, Game } from '../../api/types';
import {
  COLOURS,
  type Plan,
  planFor,
  refit,
  request,
  type Shares,
  withColour,
  withCount,
  withPeople,
  withSeat,
  withShares,
} from './plan';

const shares = (sets: string) => sets.split('+').map((set) => [...set] as Colour[]);
const spelt = (dealt: Shares) => dealt.map((own) => own.join('')).join('+');

describe('a tap on a colour', () => {
  test.each([
    ['replaces one’s only colour by a free one', 'r+b+y+g', 'w', 'w+b+y+g'],
    ['swaps with its owner', 'r+b+y+g', 'y', 'y+b+r+g'],
    ['gives the owner one in exchange', 'roy+bgw', 'b', 'bro+gwy'],
    ['keeps one’s own', 'roy+bgw', 'y', 'yro+bgw'],
    ['three times chooses any three', 'roy+bgw', 'ybw', 'wby+gor'],
  ])('%s', (_, before, taps, after) => {
    const tapped = ([...taps] as Colour[]).reduce<Shares>(
      (now, colour) => withColour(now, 0, colour),
      shares(before),
    );
    expect(spelt(tapped)).toBe(after);
  });

  test.each(['roy+bgw', 'ro+bg+yw', 'r+b+y+g', 'r+b+y+g+o', 'royb+g'])(
    'never changes the shares of %s, nor gives a colour out twice',
    (sets) => {
      const reached = new Map<string, Shares>([[sets, shares(sets)]]);
      for (const now of reached.values()) {
        for (const seat of now.keys()) {
          for (const next of COLOURS.map((colour) => withColour(now, seat, colour))) {
            if (!reached.has(spelt(next))) reached.set(spelt(next), next);
          }
        }
      }
      const keys = [...reached.keys()];
      expect(new Set(keys.map((key) => key.replace(/\w/g, 'x'))).size).toBe(1);
      expect(keys.filter((key) => /(\w).*\1/.test(key))).toEqual([]);
    },
  );
});

test('a handicap frees colours, and another player may take them', () => {
  const fewer = withCount(shares('roy+bgw'), 1, 2);
  expect([spelt(fewer), spelt(withCount(fewer, 0, 4))]).toEqual(['roy+bg', 'royw+bg']);
});

function cageOf(sets = 'roy+bgw', name?: string): Game {
  const made = game([], { board: cage(sets, name) });
  const left = Object.fromEntries([...'roybgw'].map((colour) => [colour, 4]));
  return { ...made, seats: sets.split('+').map(() => person()), start: { ...made.start, left } };
}
function gridOf(change: Partial<Board> = {}): Game {
  const made = game([], { board: grid(change) });
  return { ...made, start: { ...made.start, left: null } };
}
const [two, three, four, qubic] = [cageOf(), cageOf('ro+bg+yw'), cageOf('r+b+y+g'), gridOf()];
const optionsOf = (plan: Plan) => {
  const written = request(plan).source.game.split(':')[1] ?? '';
  return Object.fromEntries(written.split(',').map((pair) => pair.split('=')));
};
const coloured = (plan: Plan, sets: string) =>
  withShares(
    plan,
    sets.split('+').map((set) => [...set] as Colour[]),
  );

test('by default a person starts against the usual opponent', () => {
  const { source, seats } = request(planFor(two, 'strong'));
  expect(seats).toEqual([person(), computer('strong')]);
  expect(source).toEqual({ game: 'cage:players=2,sets=roy+bgw,cubes=4+4' });
});

test('a link’s options are kept, except one that the colours already say', () => {
  const asked = optionsOf(planFor(cageOf('r+b', 'cage:colours=1,undo=layer'), null));
  expect(asked).toEqual({ undo: 'layer', players: '2', sets: 'r+b', cubes: '4+4' });
});

describe('another number of players', () => {
  test.each([
    ['roy+bgw', three, 'ro+bg+yw'],
    ['roy+bgw', four, 'r+b+y+g'],
    ['r+b+y+g', two, 'roy+bgw'],
    ['wro+gyb', three, 'rw+yg+ob'],
    ['wro+gyb', four, 'w+g+y+r'],
    ['w+o+y+g', two, 'ryw+obg'],
    ['r+bgw', three, 'r+bg+yw'],
    ['r+b', three, 'r+b+y'],
  ])('keeps what it can of %s', (before, sample, after) => {
    expect(optionsOf(refit(planFor(cageOf(before), null), sample)).sets).toBe(after);
  });

  test('keeps the people, handicaps and options, and brings back those it left out', () => {
    let plan = withPeople(planFor(three, null), [person('Ada'), computer('child'), person('Cy')]);
    plan = withSeat(withSeat(coloured(plan, 'wg+ro+yb'), 0, { cubes: 2 }), 2, { cubes: 3 });
    plan = { ...plan, first: 2, options: { undo: 'layer' } };
    const fewer = refit(plan, two);
    expect(request(fewer).seats).toEqual([person('Ada'), computer('child')]);
    expect(optionsOf(fewer)).toMatchObject({ cubes: '2+4', undo: 'layer' });
    expect(request(refit(refit(fewer, four), three))).toEqual(request(plan));
  });

  test('leaves a room’s host a seat', () => {
    const plan = withSeat(planFor(four, null), 3, { you: true });
    expect(refit(plan, two).seats.map(({ you }) => Boolean(you))).toEqual([false, true]);
  });
});

describe('another game', () => {
  test('takes the options that apply to it, and the rest return with the first', () => {
    let plan = withSeat(coloured(planFor(two, null), 'wro+gyb'), 1, { cubes: 1 });
    plan = { ...plan, options: { undo: 'layer', repetition: 'off' } };
    const other = refit(plan, qubic);
    expect(request(other).source).toEqual({
      game: 'qubic:size=4,line=4,gravity=off,turning=off,markers=off,players=2',
      colours: ['w', 'g'],
    });
    expect(request(refit(other, two))).toEqual(request(plan));
  });

  test('keeps a chosen size unless its own differs', () => {
    const options = { size: '5', line: '4', opening: 'restricted', markers: '10' };
    const plan = { ...planFor(qubic, null), options };
    const pegs = refit(plan, gridOf({ preset: 'score-four', gravity: true }));
    expect(optionsOf(pegs)).toMatchObject({ ...options, gravity: 'on' });
    const small = refit(plan, gridOf({ preset: 'ttt3d', size: 3, line: 3 }));
    expect(optionsOf(small)).toMatchObject({ ...options, size: '3', line: '3' });
  });
});

test('whoever starts is first, and the order round the table holds', () => {
  let plan = withSeat(planFor(three, null), 1, { name: ' Bo ', cubes: 2 });
  plan = withSeat(plan, 2, { name: 'Typed before choosing a level', level: 'child' });
  plan = { ...plan, first: 1 };
  expect(request(plan).seats).toEqual([person('Bo'), computer('child'), person()]);
  expect(optionsOf(plan)).toMatchObject({ sets: 'bg+yw+ro', cubes: '2+4+4' });
});

test('a grid sends its colours by seat, and rulings on turns only if levels turn', () => {
  const plan = (turning: string) => ({
    ...planFor(qubic, null),
    first: 1,
    options: { turning, simultaneous: 'mover', repetition: 'off' },
  });
  expect(request(plan('off')).source).toEqual({
    game: 'qubic:size=4,line=4,gravity=off,turning=off,markers=off,players=2',
    colours: ['b', 'r'],
  });
  expect(optionsOf(plan('on'))).toMatchObject({ simultaneous: 'mover', repetition: 'off' });
});

describe('our house rule', () => {
  const chosen = { ...planFor(three, null), house: true };
  const asked = { players: '3', sets: 'r+b+y', cubes: '6+6+8', simultaneous: 'mover' };

  test('is off until it is chosen, and then gives each seat all its cubes in one colour', () => {
    expect(optionsOf(planFor(three, null))).toEqual({
      players: '3',
      sets: 'ro+bg+yw',
      cubes: '4+4+4',
    });
    expect(optionsOf(chosen)).toEqual(asked);
  });

  test('goes with handicaps, and with whoever starts', () => {
    const plan = { ...withSeat(coloured(chosen, 'wo+b+yr'), 0, { cubes: 2 }), first: 1 };
    expect(optionsOf(plan)).toMatchObject({ sets: 'b+y+w', cubes: '3+6+4' });
  });

  test('leaves other games as they are, and comes back with three players', () => {
    for (const sample of [two, four, qubic]) {
      const other = refit(chosen, sample);
      expect(request(other)).toEqual(request({ ...other, house: false }));
      expect(optionsOf(refit(other, three))).toEqual(asked);
    }
  });

  test('is read back from its game, so that it can be turned off', () => {
    const sample = cageOf('o+w+r', 'cage:sets=o+w+r,cubes=6+6+8,simultaneous=mover');
    const start = { ...sample.start, left: { o: 6, w: 6, r: 8 } };
    const plan = planFor({ ...sample, start }, null);
    expect(optionsOf(plan)).toEqual({ ...asked, sets: 'o+w+r' });
    const published = { players: '3', sets: 'oy+bw+rg', cubes: '4+4+4' };
    expect(optionsOf({ ...plan, house: false })).toEqual(published);
  });
});
