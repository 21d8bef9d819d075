/** Looking something up in the middle of a game or its set-up, and coming back to it as it was. */
import { useState } from 'preact/hooks';
import { href, parseRoute, type Route } from './routes';

const HELP = ['rules', 'about', 'catalogue', 'questions'];
const ELSEWHERE = ['home', 'games', 'puzzles'];

let left: { readonly hash: string; readonly page: string } | null = null;
const kept = new Map<string, unknown>();

export const isDetour = (route: Route) => HELP.includes(route.page);

/** Note the address that the page is now at. */
export function arriveAt(hash: string): void {
  const { page } = parseRoute(hash);
  if (HELP.includes(page) || hash === left?.hash) return;
  left = ELSEWHERE.includes(page) ? null : { hash, page };
  kept.clear();
}

/** Keep a screen's work in its address, without starting the screen again or adding to history. */
export function keepAddress(route: Route): void {
  history.replaceState(null, '', href(route));
  left = { hash: location.hash, page: route.page };
}

/** The game or set-up that the user left to look something up. */
export const lastPlayed = () => left;

/** State that is still there on coming back from a detour. */
export function useKept<T>(name: string, initial: () => T) {
  const pair = useState(() => (kept.has(name) ? (kept.get(name) as T) : initial()));
  kept.set(name, pair[0]);
  return pair;
}
