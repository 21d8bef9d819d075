/**
 * What the page keeps in the browser: small choices for good, and each screen’s state for as long
 * as the tab is open.
 */

import { useLayoutEffect, useState } from 'preact/hooks';
import { href, parseRoute, type Route } from './routes';

// Small choices kept in this browser. Where storage is turned off, they last for the visit.

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`cubeline.${key}`);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`cubeline.${key}`, value);
  } catch {
    // The caller holds the value too.
  }
}

export function forget(key: string): void {
  try {
    localStorage.removeItem(`cubeline.${key}`);
  } catch {
    // Then nothing was kept.
  }
}

/** The owner's key, and whatever is named as being about this device, never leave it or arrive. */
const isPortable = (key: string) => !/^(key|device)\./.test(key);

/** The choices that go into a file of everything. */
export function portableSettings(): Record<string, string> {
  try {
    const keys = Object.keys(localStorage).flatMap((key) => /^cubeline\.(.+)/.exec(key)?.[1] ?? []);
    return Object.fromEntries(keys.filter(isPortable).map((key) => [key, recall(key) ?? '']));
  } catch {
    return {};
  }
}

/** Keep the choices from such a file, but for those that have been made here. */
export function adoptSettings(settings: Record<string, string>) {
  const offered = Object.keys(settings).filter(isPortable);
  const added = offered.filter((key) => recall(key) === null);
  for (const key of added) remember(key, settings[key] ?? '');
  return { added, known: offered.length - added.length };
}

// Coming back to a screen as it was left: by Back, after a reload, or from looking something up.
//
// Each arrival at a screen is a visit. Its id is in the browser's history entry, and what it keeps
// is in the tab's session storage.

const HELP = ['rules', 'about', 'catalogue', 'questions'];
const ELSEWHERE = ['home', 'games', 'lessons', 'puzzles', 'lines', 'paste', 'link', 'players'];

const VISITS_KEY = 'cubeline.visits';
/** Raise it when any kept value changes its shape. What another version stored is not read. */
const VERSION = 1;
/** So many visits are kept. */
const MOST_VISITS = 20;

interface Visit {
  readonly id: string;
  readonly page: string;
  hash: string;
  kept: Record<string, unknown>;
}

interface Stored {
  readonly version: number;
  /** The latest is last. It is the one on show, or the one that was left for a help page. */
  readonly visits: readonly Visit[];
}

function loadVisits(): readonly Visit[] {
  try {
    const stored: Stored = JSON.parse(sessionStorage.getItem(VISITS_KEY) ?? '');
    if (stored.version === VERSION) return stored.visits.filter(({ kept }) => kept);
  } catch {
    // Nothing is stored, or storage is turned off.
  }
  return [];
}

let visits = loadVisits();

/** If there is not room for all, the earliest go. Without storage, all last until a reload. */
function saveVisits(from = 0): void {
  try {
    const stored: Stored = { version: VERSION, visits: visits.slice(from) };
    sessionStorage.setItem(VISITS_KEY, JSON.stringify(stored));
  } catch {
    if (from < visits.length) saveVisits(from + 1);
  }
}

export const isHelpRoute = (route: Route) => HELP.includes(route.page);

/** Note the address that the page is now at. */
export function recordVisit(hash: string): void {
  const route = parseRoute(hash);
  if (isHelpRoute(route) || hash !== location.hash) return;
  const left = visits.at(-1);
  const visit =
    visits.find((each) => each.hash === hash && each.id === history.state?.visit) ??
    (left?.hash === hash ? left : newVisit(route, hash, left));
  if (history.state?.visit !== visit.id) history.replaceState({ visit: visit.id }, '');
  if (visit === left) return;
  const others = visits.filter((each) => each !== visit && Object.keys(each.kept).length > 0);
  visits = [...others, visit].slice(-MOST_VISITS);
  saveVisits();
}

function newVisit(route: Route, hash: string, left: Visit | undefined): Visit {
  // Choosing another game to play with friends changes the address, but it is the same form.
  const same = left?.page === route.page && /^#\/(host|invite)\?game=[\w-]+$/.test(hash);
  const kept = same ? { ...left.kept } : {};
  return { id: Math.random().toString(36).slice(2), page: route.page, hash, kept };
}

/** Keep a screen's work in its address, without starting the screen again or adding to history. */
export function replaceAddress(route: Route): void {
  const visit = visits.at(-1);
  history.replaceState({ visit: visit?.id }, '', href(route));
  if (visit) visit.hash = location.hash;
  saveVisits();
}

/** The game or set-up that the user left to look something up. */
export function lastGameVisit(): { readonly hash: string; readonly page: string } | null {
  const left = visits.at(-1);
  return left && !ELSEWHERE.includes(left.page) ? left : null;
}

/**
 * State that is still there on coming back. It must be plain data, as JSON holds. A value that is
 * `unfinished` is also taken up by a new visit to the same address.
 */
export function useVisitState<T>(
  name: string,
  initial: () => T,
  unfinished?: (value: T) => boolean,
) {
  const [visit] = useState(() => visits.at(-1));
  const pair = useState(() => {
    if (visit && name in visit.kept) return visit.kept[name] as T;
    const earlier = visits.findLast(({ hash, kept }) => hash === visit?.hash && name in kept);
    return earlier && unfinished?.(earlier.kept[name] as T) ? (earlier.kept[name] as T) : initial();
  });
  const [value] = pair;
  useLayoutEffect(() => {
    if (visit) visit.kept[name] = value;
    saveVisits();
  }, [value]);
  return pair;
}

/** Drop what every visit keeps under `name`. */
export function clearVisitState(name: string): void {
  for (const { kept } of visits) delete kept[name];
  saveVisits();
}

/** Drop all that every visit keeps. */
export function forgetVisits(): void {
  for (const visit of visits) visit.kept = {};
  saveVisits();
}
