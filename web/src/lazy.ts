/** Fetching part of the page only when it is wanted, so that a first game stays light. */
import { Failure } from './api/client';
import { useLoaded } from './api/use-loaded';

export const useScript = <T>(load: () => Promise<T>) =>
  useLoaded(() => load().catch(() => Promise.reject(new Failure(0, ''))));

// A browser remembers that a script failed to load, so only a reload tries again.
export const reload = () => location.reload();
