/** The page's addresses. They live after the `#`, so a shared link tells no server its moves. */

/** Enough to rebuild a game anywhere. It carries no names, and no access to a stored game. */
export interface Source {
  readonly game: string;
  readonly position?: string;
  readonly moves?: readonly string[];
  /** In grid games, a colour's letter for each seat. */
  readonly colours?: readonly string[];
}

export type HelpRoute =
  | { readonly page: 'catalogue' | 'questions' }
  | { readonly page: 'about'; readonly name: string }
  | { readonly page: 'rules'; readonly game: string; readonly rule?: string };

/** The pages for learning, each of which loads when it is first opened. */
export type LearnRoute =
  | { readonly page: 'edit'; readonly source: Source }
  | { readonly page: 'analyse'; readonly source: Source; readonly lines?: string }
  | { readonly page: 'review'; readonly source: Source }
  | { readonly page: 'lesson'; readonly name: 'cage' | 'qubic' }
  | { readonly page: 'puzzles' }
  | { readonly page: 'puzzle'; readonly id: string };

/** Playing with friends: setting a room up, and being in one. These load when first opened too. */
export type RoomRoute =
  | { readonly page: 'host'; readonly source: Source }
  | { readonly page: 'room'; readonly id: string };

export type Route =
  | { readonly page: 'home' | 'games' }
  | HelpRoute
  | LearnRoute
  | RoomRoute
  | { readonly page: 'game'; readonly id: string }
  | { readonly page: 'new'; readonly source: Source }
  | { readonly page: 'look'; readonly source: Source };

/** What the screen of one of the pages for learning is given. */
export interface At<Page extends LearnRoute['page']> {
  readonly route: Extract<LearnRoute, { page: Page }>;
}

const among = <T extends string>(text: string | undefined, ...names: T[]): text is T =>
  names.includes(text as T);

export function parseRoute(hash: string): Route {
  const [, page, id, query] = /^#\/(\w+)(?:\/([\w-]+))?(?:\?(.*))?$/.exec(hash) ?? [];
  const values = new URLSearchParams(query);
  const game = values.get('game');
  if (among(page, 'games', 'catalogue', 'questions', 'puzzles')) return { page };
  if (page === 'about' && id) return { page, name: id };
  if (page === 'rules' && game) return { page, game, rule: id };
  if (page === 'lesson' && among(id, 'cage', 'qubic')) return { page, name: id };
  if (among(page, 'game', 'puzzle', 'room') && id) return { page, id };
  if (among(page, 'new', 'host', 'look', 'edit', 'analyse', 'review') && game) {
    const source = {
      game,
      position: values.get('position') ?? undefined,
      moves: values.get('moves')?.split(' ').filter(Boolean),
      colours: values.get('colours')?.split(''),
    };
    const lines = values.get('lines');
    return page === 'analyse' && lines ? { page, source, lines } : { page, source };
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
  const { game, position, moves, colours } = route.source;
  const values = new URLSearchParams({ game });
  if (colours) values.set('colours', colours.join(''));
  if (position) values.set('position', position);
  if (moves?.length) values.set('moves', moves.join(' '));
  if (route.page === 'analyse' && route.lines) values.set('lines', route.lines);
  // Chat programs leave a closing dot or dash out of a link.
  return `#/${route.page}?${values}`.replace(/-$/, '%2D');
}

export function go(route: Route, { replace = false } = {}): void {
  if (replace) location.replace(href(route));
  else location.hash = href(route);
}
