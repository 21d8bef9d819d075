/** Calls to the server, which answers in the page's language. */
import type { Source } from '../routes';
import type { Clues, Engine, Game, Imported, Library, Problem, RoomSummary, Seat } from './types';

/** A request that failed. `status` is 0, and `message` empty, if the server gave no answer. */
export class Failure extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const STALE = 409;

export async function call<T>(method: string, path: string, body?: object, signal?: AbortSignal) {
  const headers: Record<string, string> = { 'Accept-Language': document.documentElement.lang };
  const raw = body instanceof Blob;
  if (body) headers['Content-Type'] = raw ? 'application/octet-stream' : 'application/json';
  let response: Response;
  let answer: unknown;
  try {
    const sent = raw ? body : JSON.stringify(body);
    response = await fetch(`/api/${path}`, { method, headers, body: sent, signal });
    answer = response.status === 204 ? undefined : await response.json();
  } catch {
    throw new Failure(0, '');
  }
  if (!response.ok) throw new Failure(response.status, (answer as Problem).message);
  return answer as T;
}

export const query = (values: Record<string, string>) => new URLSearchParams(values).toString();

export type Change =
  | { readonly path: 'moves'; readonly move: string }
  | { readonly path: 'resign'; readonly player: number }
  | { readonly path: 'computer' | 'undo' | 'redo' | 'draw' };

export const api = {
  engine: (game: string) => call<Engine>('GET', `engine?${query({ game })}`),
  look: (source: Source) => call<Game>('POST', 'look', source),
  create: (source: Source, seats: readonly Seat[]) =>
    call<Game>('POST', 'games', { ...source, seats }),
  library: (offset: number, limit: number) =>
    call<Library>('GET', `games?offset=${offset}&limit=${limit}`),
  game: (id: string) => call<Game>('GET', `games/${id}`),
  remove: (id: string) => call<undefined>('DELETE', `games/${id}`),
  change: ({ id, revision }: Game, { path, ...rest }: Change, signal?: AbortSignal) =>
    call<Game>('POST', `games/${id}/${path}`, { revision, ...rest }, signal),
  hint: ({ id, revision }: Game, signal: AbortSignal) =>
    call<Clues>('POST', `games/${id}/clues`, { revision }, signal),
  rematch: ({ id }: Game) => call<Game>('POST', `games/${id}/rematch`),
  import: (record: Blob, game: string) =>
    call<Imported>('POST', game ? `import?${query({ game })}` : 'import', record),
  rooms: () => call<RoomSummary[]>('GET', 'rooms'),
  closeRoom: (id: string) => call<undefined>('DELETE', `rooms/${id}`),
  recordAddress: (id: string) => `/api/games/${id}/record`,
  exportAddress: '/api/export',
};
