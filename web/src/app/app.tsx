/** The router: it follows the address and shows its screen. Only `app/` imports features. */

import type { ComponentType } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ApiError, keepKey, keyIn, ownerKey, signIn, WRONG_KEY } from '../api/client';
import { GameScreen } from '../features/game';
import { HomeScreen } from '../features/home';
import { LibraryScreen } from '../features/library';
import { SetupScreen } from '../features/setup';
import { site } from '../local/manifest';
import { Banner } from '../local/notices';
import { LoadingScreen } from '../ui/page';
import { reload, useScript } from './lazy';
import { PreferencesProvider } from './preferences';
import {
  type HelpRoute,
  type LearnRoute,
  type LinkRoute,
  parseRoute,
  type RoomRoute,
  type Route,
} from './routes';
import { recordVisit } from './storage';

/** The rooms feature, once it has loaded. Until then there can be no news of a room. */
let rooms: typeof import('../features/rooms') | undefined;

const loadHelp = () => import('../features/help');
const loadLessons = () => import('../features/lessons');
const loadLinks = () => import('../features/links');
const loadPuzzles = () => import('../features/puzzles');
const loadTrainer = () => import('../features/puzzles/trainer');
const loadRooms = async () => (rooms = await import('../features/rooms'));

/** The screens that a first game does not need. Each loads with its own words and styles. */
const LAZY_SCREENS = {
  about: loadHelp,
  analyse: () => import('../features/analysis'),
  catalogue: loadHelp,
  edit: () => import('../features/editor'),
  host: loadRooms,
  invite: loadLinks,
  lesson: loadLessons,
  lessons: loadLessons,
  line: loadTrainer,
  lines: loadTrainer,
  link: loadLinks,
  openings: () => import('../features/analysis/explorer'),
  paste: loadLinks,
  players: () => import('../features/players'),
  puzzle: loadPuzzles,
  puzzles: loadPuzzles,
  questions: loadHelp,
  review: () => import('../features/review'),
  room: loadRooms,
  rules: loadHelp,
  sheet: () => import('../features/sheet'),
};

type LazyRoute = HelpRoute | LearnRoute | LinkRoute | RoomRoute;

function LazyScreen({ route }: { route: LazyRoute }) {
  const { value, problem } = useScript<{ default: unknown }>(LAZY_SCREENS[route.page]);
  const Screen = value?.default as ComponentType<{ route: LazyRoute }> | undefined;
  return Screen ? <Screen route={route} /> : <LoadingScreen problem={problem} reload={reload} />;
}

function screenFor(route: Route) {
  switch (route.page) {
    case 'home':
      return <HomeScreen />;
    case 'games':
      return <LibraryScreen />;
    case 'new':
      return <SetupScreen source={route.source} />;
    case 'game':
    case 'look':
      return <GameScreen route={route} />;
    default:
      return <LazyScreen route={route} />;
  }
}

/** Take the key out of a private link. A wrong one never replaces a key that works. */
async function followPrivateLink(): Promise<void> {
  const key = keyIn(location.hash) ?? '';
  history.replaceState(null, '', '#/');
  await signIn(key).catch((failure) => {
    const isWrong = failure instanceof ApiError && failure.status === WRONG_KEY;
    if (!isWrong || !ownerKey()) keepKey(isWrong ? '' : key);
  });
}

const isPrivateLink = () => !site && location.hash.startsWith('#key=');

/** What has to be settled before the first screen asks for anything. */
export async function takeKey(): Promise<void> {
  if (isPrivateLink()) return followPrivateLink();
  // A room that this browser joined as a visitor may have ended since.
  const key = ownerKey();
  if (key) signIn(key).catch(() => {});
}

export function App() {
  // A screen may rewrite its address, so arriving at the same one again is still a new visit.
  const [{ hash, visit }, setPlace] = useState({ hash: location.hash, visit: 0 });
  useEffect(() => {
    const follow = async () => {
      if (isPrivateLink()) await followPrivateLink();
      setPlace((before) => ({ hash: location.hash, visit: before.visit + 1 }));
      scrollTo(0, 0);
    };
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  recordVisit(hash);
  const route = parseRoute(hash);
  return (
    <PreferencesProvider>
      <div key={visit} class="screen">
        {screenFor(route)}
        {route.page !== 'room' && rooms && <rooms.RoomNotice />}
      </div>
      {site && <Banner />}
    </PreferencesProvider>
  );
}
