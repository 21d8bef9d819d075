/** The choices on the set-up form as plain data, and the request that they come to. */

import { isLevel } from '../../api/levels';
import type { Board, Colour, Game, Level, Seat, Source } from '../../api/types';
import { ownKey } from '../../app/profile';
import { recall, remember } from '../../app/storage';
import { range } from '../../app/util';
import { LOOKS } from '../pieces';

// Who has which colours. Nobody is ever without one, and only a handicap makes shares unequal.

export const COLOURS = Object.keys(LOOKS) as Colour[];

/** Each seat's colours. The one chosen last comes first, so it is the last to be given up. */
export type Shares = readonly (readonly Colour[])[];

export const unused = (shares: Shares) =>
  COLOURS.filter((colour) => !shares.some((own) => own.includes(colour)));

/** A tap on `colour` in a seat's row. It replaces one of theirs, which its owner gets instead. */
export function withColour(shares: Shares, index: number, colour: Colour): Shares {
  const mine = shares[index] ?? [];
  const given = mine.includes(colour) ? colour : mine.at(-1);
  if (!given) return shares;
  return shares.map((own, seat) => {
    if (seat === index) return [colour, ...own.filter((each) => each !== given)];
    return own.includes(colour) ? [...own.filter((each) => each !== colour), given] : own;
  });
}

/** The seat at `index` with `count` colours, as far as any are free. */
export function withCount(shares: Shares, index: number, count: number): Shares {
  return shares.with(index, [...(shares[index] ?? []), ...unused(shares)].slice(0, count));
}

/**
 * `counts` colours for each seat. Each of the `wishes` is granted in turn, as far as its colours
 * are still free, and any others make up the rest.
 */
function deal(counts: readonly number[], ...wishes: Shares[]): Shares {
  const dealt: Colour[][] = counts.map(() => []);
  for (const wished of [...wishes, counts.map(() => COLOURS)]) {
    dealt.forEach((own, seat) => {
      const free = wished[seat]?.filter((colour) => unused(dealt).includes(colour)) ?? [];
      own.push(...free.slice(0, (counts[seat] ?? 0) - own.length));
    });
  }
  return dealt;
}

type OptionValues = Readonly<Record<string, string>>;

interface SeatPlan extends Pick<Seat, 'name' | 'level' | 'you'> {
  readonly colours: readonly Colour[];
  /** In the cage, how many cubes of each colour. It is 0 until the plan has been for the cage. */
  readonly cubes: number;
}

/** It also holds what was chosen for another game or number of players, in case they come back. */
export interface Plan extends Pick<Board, 'preset' | 'family'> {
  readonly seats: readonly SeatPlan[];
  /** The seats that a smaller number of players has left out. */
  readonly absent: readonly SeatPlan[];
  /** The index of the seat that starts, if it is not absent. */
  readonly first: number;
  /** Whether our house rule is chosen. It applies only where it is offered. */
  readonly house?: boolean;
  /** The options chosen, as in a game's name, such as `undo: 'layer'`. */
  readonly options: OptionValues;
  /** The board of the latest grid game, where `options` does not say otherwise. */
  readonly shape: OptionValues;
  /** The colours as they were for other families and numbers of players, until one is changed. */
  readonly earlierShares: Readonly<Record<string, Shares>>;
}

export const PLAYER_COUNTS = [2, 3, 4, 5, 6];

/** The options that make one grid game another. Those in a group depend on each other. */
const SHAPE = [
  ['size', 'line'],
  ['gravity', 'turning'],
];
const ON_SEATS = ['players', 'sets', 'colours', 'cubes'];
const CAGE_ONLY = ['undo', 'all-out'];
const ON_TURNS = ['simultaneous', 'repetition'];

const without = (options: OptionValues, keys: readonly string[]): OptionValues =>
  Object.fromEntries(Object.entries(options).filter(([key]) => !keys.includes(key)));

export const sharesOf = ({ seats }: Plan): Shares => seats.map(({ colours }) => colours);
export const optionsOf = ({ shape, options }: Plan): OptionValues => ({ ...shape, ...options });

// Our house rule for three: a seat's colours count as one, the first two seats have fewer cubes,
// and the mover wins a tie of lines. In the game that it comes to, each seat has one colour.

/** `most` is the cubes of each colour, by seat, and `cubes` those in the box. */
const HOUSE = { colours: 2, cubes: 4, most: [3, 3, 4] };

export const offersHouseRule = ({ family, seats }: Plan) =>
  family === 'cage' && seats.length === HOUSE.most.length;
export const hasHouseRule = (plan: Plan) => offersHouseRule(plan) && Boolean(plan.house);

const merged = (seat: SeatPlan, index: number): SeatPlan => ({
  ...seat,
  colours: seat.colours.slice(0, 1),
  cubes: Math.min(seat.cubes, HOUSE.most[index] ?? 0) * seat.colours.length,
});

/** If `plan` spells out the game that the house rule comes to, the same with that rule chosen. */
function withHouseRuleRead(plan: Plan): Plan {
  const isMerged = ({ colours, cubes }: SeatPlan, index: number) =>
    colours.length === 1 && cubes / HOUSE.colours === HOUSE.most[index];
  const spelt = plan.options.simultaneous === 'mover' && plan.seats.every(isMerged);
  if (!offersHouseRule(plan) || !spelt) return plan;
  const seats = plan.seats.map((seat) => ({ ...seat, cubes: HOUSE.cubes }));
  const options = without(plan.options, ['simultaneous']);
  const counts = seats.map(() => HOUSE.colours);
  return withShares({ ...plan, seats, options, house: true }, deal(counts, sharesOf(plan)));
}

/** The usual way to play `sample`: a person against others of one `level`. */
export function planFor(sample: Game, level: Level | null): Plan {
  const { board, start } = sample;
  const { preset, family } = board;
  const stock = (key = '') => start.left?.[key] ?? 0;
  const seats = sample.seats.map((_, index) => {
    const pieces = board.pieces.filter((piece) => piece.player === index + 1);
    const colours = pieces.map((piece) => piece.colour);
    const cubes = family === 'cage' ? stock(pieces[0]?.key) : 0;
    return { name: '', level: index ? level : null, colours, cubes };
  });
  const written = board.game.split(':')[1]?.split(',') ?? [];
  const named = Object.fromEntries(written.map((pair) => pair.split('=')));
  const options = without(named, [...ON_SEATS, ...SHAPE.flat()]);
  const grid = {
    size: String(board.size),
    line: String(board.line),
    gravity: board.gravity ? 'on' : 'off',
    turning: board.turning ? 'on' : 'off',
    markers: String(stock('1') || 'off'),
  };
  const shape = family === 'grid' ? grid : {};
  const plan = { preset, family, seats, absent: [], first: 0, options, shape, earlierShares: {} };
  return withHouseRuleRead(plan);
}

/** The plan with these people and computers in its seats. */
export function withPeople(plan: Plan, people: readonly Seat[]): Plan {
  return people.reduce((now, { name, level }, n) => withSeat(now, n, { name, level }), plan);
}

export function withSeat(plan: Plan, index: number, change: Partial<SeatPlan>): Plan {
  return {
    ...plan,
    seats: plan.seats.map((seat, n) => (n === index ? { ...seat, ...change } : seat)),
  };
}

export function withShares(plan: Plan, shares: Shares): Plan {
  const seats = plan.seats.map((seat, n) => ({ ...seat, colours: shares[n] ?? seat.colours }));
  return { ...plan, seats, earlierShares: {} };
}

const fullShare = (family: Board['family'], players: number) =>
  family === 'cage' ? Math.floor(COLOURS.length / players) : 1;

/** Each seat keeps as many of its colours as it may, and a handicap of fewer stays. */
function sharesFor(plan: Plan, usual: Plan, players: number): Shares {
  const [before, full] = [
    fullShare(plan.family, plan.seats.length),
    fullShare(usual.family, players),
  ];
  const held = sharesOf(plan);
  const counts = held.map(({ length }) => (length < before ? Math.min(length, full) : full));
  return deal(
    range(players).map((seat) => counts[seat] ?? Math.max(...counts)),
    held,
    [...held, ...plan.absent.map(({ colours }) => colours)],
    sharesOf(usual),
  );
}

/** The options of `plan`, but for those that would make the game of `usual` another game. */
function optionsFor(plan: Plan, usual: Plan): Pick<Plan, 'options' | 'shape'> {
  if (usual.preset === plan.preset || usual.family === 'cage') return plan;
  const differs = (key: string) => usual.shape[key] !== plan.shape[key];
  const overruled = SHAPE.filter((group) => group.some(differs)).flat();
  if (plan.options.markers === 'off') overruled.push('markers');
  return { options: without(plan.options, overruled), shape: usual.shape };
}

/** All of `plan` that applies to the game of `sample`, for so many `players`. */
export function refit(plan: Plan, sample: Game, players = sample.seats.length): Plan {
  const usual = planFor(sample, null);
  const { preset, family } = usual;
  const earlierShares = {
    ...plan.earlierShares,
    [`${plan.family} ${plan.seats.length}`]: sharesOf(plan),
  };
  const shares = earlierShares[`${family} ${players}`] ?? sharesFor(plan, usual, players);
  const everyone = [...plan.seats, ...plan.absent];
  // Whoever is setting up a room keeps a seat in it.
  const own = everyone.findIndex(({ you }) => you);
  if (own >= players) everyone.splice(players - 1, 0, ...everyone.splice(own, 1));
  const newcomer = { name: '', level: plan.seats.at(-1)?.level ?? null, cubes: 0 };
  const seats = shares.map((colours, index) => {
    const seat = everyone[index] ?? newcomer;
    return { ...seat, colours, cubes: seat.cubes || (usual.seats[0]?.cubes ?? 0) };
  });
  const { options, shape } = optionsFor(plan, usual);
  const absent = everyone.slice(players);
  return { ...plan, preset, family, seats, absent, options, shape, earlierShares };
}

/** The seats as they will be in the game: whoever starts takes the first. */
export const inOrder = ({ seats, first }: Plan) => [
  ...seats.slice(first),
  ...seats.slice(0, first),
];

/** The game and seats to ask the server for. */
export function request(plan: Plan): { source: Source; seats: Seat[] } {
  const house = hasHouseRule(plan);
  const order = house ? inOrder(plan).map(merged) : inOrder(plan);
  const cage = plan.family === 'cage';
  const all = optionsOf(plan);
  const idle = cage
    ? [...SHAPE.flat(), 'markers', 'opening']
    : [...CAGE_ONLY, ...(all.turning === 'on' ? [] : ON_TURNS)];
  const options: Record<string, string> = { ...without(all, idle), players: String(order.length) };
  if (cage) {
    // In one order, however they were picked, so that the same colours make the same game.
    const sets = order.map(({ colours }) => COLOURS.filter((colour) => colours.includes(colour)));
    options.sets = sets.map((set) => set.join('')).join('+');
    options.cubes = order.map((seat) => seat.cubes).join('+');
  }
  if (house) options.simultaneous = 'mover';
  const spelt = Object.entries(options).map((pair) => pair.join('='));
  const colours = cage ? undefined : order.flatMap((seat) => seat.colours);
  return {
    source: { game: `${plan.preset}:${spelt.join(',')}`, colours },
    seats: order.map(({ name, level }) => ({ name: level ? '' : name.trim(), level })),
  };
}

const USUAL_LEVEL = 'casual';

/** The opponent last chosen here, or null for a person. Failing that, the `even` level if known. */
export function usualOpponent(even: Level = USUAL_LEVEL): Level | null {
  const last = recall(ownKey('opponent'));
  if (last === 'person') return null;
  return last && isLevel(last) ? last : even;
}

/** Whoever takes the `even` level is offered the even one next time too, whichever it is then. */
export function rememberOpponent(level: Level | null, even: Level = USUAL_LEVEL): void {
  remember(ownKey('opponent'), level === even ? 'even' : (level ?? 'person'));
}
