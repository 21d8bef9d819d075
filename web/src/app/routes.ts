/** The page's addresses. They live after the `#`, so a shared link tells no server its moves. */

import type { Departure, Ending, Level, Source } from '../api/types';

/** The newest form of a link. One with no `v` is of version 1, which has only a game's moves. */
const VERSION = 2;

export type HelpRoute =
  | { readonly page: 'catalogue' | 'questions' }
  | { readonly page: 'about'; readonly name: string }
  | { readonly page: 'rules'; readonly game: string; readonly rule?: string };

/** The pages for learning, each of which loads when it is first opened. */
export type LearnRoute =
  | { readonly page: 'edit'; readonly source: Source }
  // `saved` is the id of the game that keeps the analysis board's side lines and comments.
  | {
      readonly page: 'analyse';
      readonly source: Source;
      readonly lines?: string;
      readonly saved?: string;
    }
  | { readonly page: 'review'; readonly source: Source; readonly saved?: string }
  | { readonly page: 'lesson'; readonly name: string }
  | { readonly page: 'lessons' }
  | { readonly page: 'players' }
  | { readonly page: 'openings'; readonly source: Source }
  | { readonly page: 'lines' }
  | { readonly page: 'line'; readonly id: string }
  | { readonly page: 'puzzles' }
  | { readonly page: 'sheet' }
  | { readonly page: 'puzzle'; readonly id: string };

/** Playing with friends: setting a room up, and being in one. These load when first opened too. */
export type RoomRoute =
  | { readonly page: 'host'; readonly source: Source }
  | { readonly page: 'room'; readonly id: string };

/** Playing by link: setting a game up, opening the link whose code is `id`, and pasting one. */
export type LinkRoute =
  | { readonly page: 'invite'; readonly source: Source }
  | { readonly page: 'link'; readonly id: string }
  | { readonly page: 'paste' };

export type Route =
  | { readonly page: 'home' }
  | { readonly page: 'games' }
  | HelpRoute
  | LearnRoute
  | LinkRoute
  | RoomRoute
  | { readonly page: 'game'; readonly id: string }
  | { readonly page: 'new'; readonly source: Source }
  | { readonly page: 'look'; readonly source: Source; readonly tooNew?: true };

/** What the screen of one of the pages for learning is given. */
export interface RouteProps<Page extends LearnRoute['page']> {
  readonly route: Extract<LearnRoute, { page: Page }>;
}

const among = <T extends string>(text: string | undefined, ...names: T[]): text is T =>
  names.includes(text as T);

const numberIn = (text?: string) => (text ? Number(text) : undefined);

/** What is wrong in a link is left for the server to name. */
function readSource(game: string, values: URLSearchParams): Source {
  const list = (key: string) => values.get(key)?.split(' ').filter(Boolean);
  const names = values.getAll('name');
  const [reason, winner] = values.get('end')?.split('-') ?? [];
  return {
    game,
    position: values.get('position') ?? undefined,
    moves: list('moves'),
    colours: values.get('colours')?.split(''),
    seats: list('seats')?.map((kind, seat) => ({
      name: names[seat] ?? '',
      level: kind === 'human' ? null : (kind as Level),
    })),
    departures: list('left')?.map((entry) => {
      const [player, how, ply] = entry.split('-');
      return { player: Number(player), reason: how, ply: numberIn(ply) } as Departure;
    }),
    ending: reason ? ({ reason, winner: numberIn(winner) } as Ending) : undefined,
  };
}

function writeSource(source: Source, lines?: string): URLSearchParams {
  const { game, position, moves, colours, seats, departures, ending } = source;
  const joined = (...parts: unknown[]) => parts.filter((part) => part || part === 0).join('-');
  const values = new URLSearchParams({ game });
  if (colours) values.set('colours', colours.join(''));
  if (position) values.set('position', position);
  if (moves?.length) values.set('moves', moves.join(' '));
  if (lines) values.set('lines', lines);
  if (seats) values.set('seats', seats.map((seat) => seat.level ?? 'human').join(' '));
  if (seats?.some((seat) => seat.name)) for (const { name } of seats) values.append('name', name);
  if (departures?.length) {
    values.set('left', departures.map((it) => joined(it.player, it.reason, it.ply)).join(' '));
  }
  if (ending) values.set('end', joined(ending.reason, ending.winner));
  if (seats || departures?.length || ending) values.set('v', String(VERSION));
  return values;
}

export function parseRoute(hash: string): Route {
  // Whatever a chat program has added or cut off is left for the server to judge.
  const link = /^#\/link(?:\/(.*))?$/.exec(hash);
  if (link) return { page: 'link', id: link[1] ?? '' };
  const [, page, id, query] = /^#\/(\w+)(?:\/([\w-]+))?(?:\?(.*))?$/.exec(hash) ?? [];
  const values = new URLSearchParams(query);
  const game = values.get('game');
  if (among(page, 'lessons', 'lines', 'players')) return { page };
  if (among(page, 'games', 'catalogue', 'questions', 'puzzles', 'sheet', 'paste')) return { page };
  if (among(page, 'about', 'lesson') && id) return { page, name: id };
  if (page === 'line' && id) return { page, id };
  if (page === 'openings') return { page, source: readSource(game ?? 'cage', values) };
  if (page === 'rules' && game) return { page, game, rule: id };
  if (among(page, 'game', 'puzzle', 'room') && id) return { page, id };
  if (among(page, 'new', 'host', 'invite', 'look', 'edit', 'analyse', 'review') && game) {
    if (Number(values.get('v')) > VERSION) return { page: 'look', source: { game }, tooNew: true };
    const source = readSource(game, values);
    const lines = values.get('lines');
    const kept = /^\w+$/.exec(values.get('saved') ?? '')?.[0];
    const saved = kept && among(page, 'analyse', 'review') ? { saved: kept } : {};
    return { page, source, ...(page === 'analyse' && lines ? { lines } : {}), ...saved };
  }
  return { page: 'home' };
}

export function href(route: Route): string {
  if ('id' in route) return `#/${route.page}/${route.id}`;
  if ('name' in route) return `#/${route.page}/${route.name}`;
  if (route.page === 'rules') {
    return `#/rules${route.rule ? `/${route.rule}` : ''}?${new URLSearchParams({ game: route.game })}`;
  }
  if (!('source' in route)) return route.page === 'home' ? '#/' : `#/${route.page}`;
  const values = writeSource(route.source, route.page === 'analyse' ? route.lines : undefined);
  if ('saved' in route && route.saved) values.set('saved', route.saved);
  // Chat programs leave a closing dot or dash out of a link.
  return `#/${route.page}?${values}`.replace(/-$/, '%2D');
}

export function go(route: Route, { replace = false } = {}): void {
  if (replace) location.replace(href(route));
  else location.hash = href(route);
}
