/** The choices on the set-up screen, and the request that they come to. */
import type { Colour, Game, Level, Seat } from '../api/types';
import type { Source } from '../routes';

export interface SeatPlan extends Seat {
  readonly colours: readonly Colour[];
  /** In the cage, how many cubes of each colour. */
  readonly cubes: number;
}

export interface Plan {
  readonly seats: readonly SeatPlan[];
  /** The index of the seat that starts. */
  readonly first: number;
  /** Options as in a game's name, such as `undo: 'layer'`. */
  readonly options: Readonly<Record<string, string>>;
}

/** The usual way to play `sample`, keeping the people and options of an `earlier` plan. */
export function planFor(sample: Game, level: Level | null, earlier?: Plan): Plan {
  const { board, start } = sample;
  const seats = sample.seats.map((_, index) => {
    const pieces = board.pieces.filter((piece) => piece.player === index + 1);
    const who = earlier?.seats[index] ?? { name: '', level: index ? level : null };
    const cubes = start.left?.[pieces[0]?.key ?? ''] ?? 0;
    return { ...who, colours: pieces.map((piece) => piece.colour), cubes };
  });
  const written = board.game.split(':')[1]?.split(',') ?? [];
  const options: Record<string, string> = Object.fromEntries(
    written.map((pair) => pair.split('=')).filter(([key]) => key !== 'colours'),
  );
  if (board.family === 'grid') {
    options.size = String(board.size);
    options.line = String(board.line);
    options.gravity = board.gravity ? 'on' : 'off';
    options.turning = board.turning ? 'on' : 'off';
    options.markers = String(seats[0]?.cubes || 'off');
  }
  const first = earlier && earlier.first < seats.length ? earlier.first : 0;
  return { seats, first, options: earlier?.options ?? options };
}

export function withSeat(plan: Plan, index: number, change: Partial<SeatPlan>): Plan {
  return {
    ...plan,
    seats: plan.seats.map((seat, n) => (n === index ? { ...seat, ...change } : seat)),
  };
}

/**
 * A tap on `colour` in a seat's row. Where seats may have `several`, it adds or removes the
 * colour; otherwise it replaces. Nobody is left without one: they get one in exchange.
 */
export function withColour(plan: Plan, index: number, colour: Colour, several: boolean): Plan {
  const mine = plan.seats[index]?.colours ?? [];
  if (mine.includes(colour)) {
    const colours = mine.filter((other) => other !== colour);
    return colours.length > 0 ? withSeat(plan, index, { colours }) : plan;
  }
  const owner = plan.seats.findIndex((seat) => seat.colours.includes(colour));
  const theirs = plan.seats[owner]?.colours.filter((other) => other !== colour);
  const swap = !several || theirs?.length === 0;
  const taken = withSeat(plan, index, { colours: [...mine.slice(swap ? 1 : 0), colour] });
  return withSeat(taken, owner, { colours: [...(theirs ?? []), ...mine.slice(0, swap ? 1 : 0)] });
}

/** The seats as they will be in the game: whoever starts takes the first. */
export const inOrder = ({ seats, first }: Plan) => [
  ...seats.slice(first),
  ...seats.slice(0, first),
];

/** The game and seats to ask the server for. */
export function request(plan: Plan, { board }: Game): { source: Source; seats: Seat[] } {
  const order = inOrder(plan);
  const options: Record<string, string> = { ...plan.options, players: String(order.length) };
  const cage = board.family === 'cage';
  if (cage) {
    options.sets = order.map((seat) => seat.colours.join('')).join('+');
    options.cubes = order.map((seat) => seat.cubes).join('+');
  } else if (options.turning === 'off') {
    delete options.simultaneous;
    delete options.repetition;
  }
  const spelt = Object.entries(options).map((pair) => pair.join('='));
  const colours = cage ? undefined : order.flatMap((seat) => seat.colours);
  return {
    source: { game: `${board.preset}:${spelt.join(',')}`, colours },
    seats: order.map(({ name, level }) => ({ name: level ? '' : name.trim(), level })),
  };
}
