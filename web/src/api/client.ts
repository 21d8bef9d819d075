/**
 * The API's client: the owner’s key, requests to the server or the worker, and the calls that
 * several features make. A feature’s own calls are in its `api.ts`.
 */

import { asProfile, chooseProfile, profileId } from '../app/profile';
import { go, href } from '../app/routes';
import { recall, remember } from '../app/storage';
import { site } from '../local/manifest';
import { askWorker } from '../local/transport';
import type {
  Clues,
  Engine,
  Game,
  Imported,
  Library,
  Problem,
  Rating,
  RoomSummary,
  Schemas,
  Seat,
  Source,
} from './types';

// The key that makes this browser the server's owner. It is kept in storage, which belongs to one
// port. A cookie would be sent to every other server on the same host too.

const KEY_NAME = 'key.v1';

/** For a browser whose storage is turned off. */
let held: string | null = null;

/** The key, or null if there never was one, or nothing if the server has refused it since. */
export const ownerKey = () => (site ? null : (recall(KEY_NAME) ?? held));

export function keepKey(key: string): void {
  held = key;
  remember(KEY_NAME, key);
}

/** Start again as a visitor, who is told why. Another tab may have brought a better key by now. */
function dropKey(refused: string): void {
  if (ownerKey() !== refused) return;
  keepKey('');
  location.reload();
}

/** The tab's profile has been deleted. Ask who is playing, so that nobody plays on as another. */
function dropProfile(gone: string): void {
  if (profileId() !== gone) return;
  chooseProfile('');
  if (location.hash === href({ page: 'players' })) location.reload();
  else go({ page: 'players' });
}

/** The key in a private link, or in text that is only a key. */
export const keyIn = (text: string) => /(?:^|[#?]key=)([\w-]+)$/.exec(text.trim())?.[1];

// How anything reaches the server, or the worker in its place, never waiting for ever.

/** A request that failed. `status` is 0, and `message` empty, if the server gave no answer. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const NO_CONTENT = 204;
export const WRONG_KEY = 401;
const NO_PROFILE = 410;
/** A socket that is refused closes with this plus the status. */
const REFUSED = 4000;

/** How long the server or the worker may say nothing, by the path. The first that fits holds. */
const PATIENCE_MS: readonly (readonly [RegExp, number])[] = [
  // These may wait for an engine to be compiled, a model to load or a large file to be read.
  [
    /^(ask|import|export|pictures)\b|^booklets\?.*title=|\/(clues|image|reread|highlights)\b/,
    600_000,
  ],
  // Longer than the longest analysis.
  [/^(analysis|review|mistakes|lines\/.+\/moves)$/, 150_000],
  // The board waits for these.
  [/^games\/[^/]+(\/(moves|undo|redo|draw|resign))?$/, 10_000],
];
/** A computer's move is among the rest: asking again joins the search that is under way. */
const USUAL_PATIENCE_MS = 30_000;
/** The slowest upload that the server accepts, in bytes a millisecond. */
const UPLOAD_RATE = 16;

interface RequestOptions {
  readonly body?: object;
  readonly signal?: AbortSignal;
  /** A key to try, in place of the one that this browser has. */
  readonly key?: string;
}

interface Sending extends RequestOptions {
  readonly language: string;
  readonly signal: AbortSignal;
  readonly patience: number;
  /** Abort the signal in so many milliseconds, unless this is called again before. */
  allow(ms: number): void;
}

type Transport = (method: string, path: string, sending: Sending) => Promise<Response>;

const toServer: Transport = async (method, path, sending) => {
  const { body, key, language, signal, patience, allow } = sending;
  const headers: Record<string, string> = { 'Accept-Language': language };
  const raw = body instanceof Blob;
  if (body) headers['Content-Type'] = raw ? 'application/octet-stream' : 'application/json';
  if (key) headers.Authorization = `Bearer ${key}`;
  const watch = new TransformStream({
    transform(chunk, rest) {
      allow(patience);
      rest.enqueue(chunk);
    },
  });
  allow(patience + (raw ? body.size / UPLOAD_RATE : 0));
  const sent = raw ? body : JSON.stringify(body);
  const got = await fetch(`/api/${path}`, { method, headers, body: sent, signal });
  return got.status === NO_CONTENT ? got : new Response(got.body?.pipeThrough(watch), got);
};

/** The worker may first have a download to wait for, so it has a watchdog in place of a timer. */
const toWorker: Transport = (method, target, { body, language, signal, patience }) => {
  const sent = body instanceof Blob ? body : new Blob(body ? [JSON.stringify(body)] : []);
  return askWorker({ method, target, language, body: sent }, signal, patience);
};

/**
 * Make a request, and `read` its answer, which may `allow` the server's next silence to be longer.
 * Whatever goes wrong is thrown as a `ApiError`.
 */
export async function request<T>(
  method: string,
  path: string,
  { body, signal, key = ownerKey() ?? '' }: RequestOptions,
  read: (response: Response, allow: (ms: number) => void) => Promise<T>,
): Promise<T> {
  const patience = PATIENCE_MS.find(([paths]) => paths.test(path))?.[1] ?? USUAL_PATIENCE_MS;
  const language = document.documentElement.lang;
  const profile = profileId();
  const ending = new AbortController();
  const end = () => ending.abort();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const allow = (ms: number) => {
    clearTimeout(timer);
    timer = setTimeout(end, ms);
  };
  signal?.addEventListener('abort', end);
  try {
    signal?.throwIfAborted();
    const sending = { body, key, language, signal: ending.signal, patience, allow };
    const response = await (site ? toWorker : toServer)(method, asProfile(path), sending);
    if (response.ok) return await read(response, allow);
    const { message }: Problem = await response.json();
    if (response.status === WRONG_KEY && key) dropKey(key);
    if (response.status === NO_PROFILE) dropProfile(profile);
    throw new ApiError(response.status, message);
  } catch (failure) {
    throw failure instanceof ApiError ? failure : new ApiError(0, '');
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', end);
  }
}

/** A socket cannot be given headers, so the key goes as a subprotocol, which no address shows. */
export function openSocket(address: string): WebSocket {
  const key = ownerKey();
  if (!key) return new WebSocket(asProfile(address));
  const socket = new WebSocket(asProfile(address), ['cubeline', `cubeline.key.${key}`]);
  socket.addEventListener('close', ({ code }) => code === REFUSED + WRONG_KEY && dropKey(key));
  return socket;
}

// Calls to the server, which answers in the page's language.

export const STALE = 409;

export const call = <T>(method: string, path: string, body?: object, signal?: AbortSignal) =>
  request(method, path, { body, signal }, async (response) => {
    const text = await response.text();
    return (text ? JSON.parse(text) : undefined) as T;
  });

/** A download or a picture, under the name that the server gives it. A `body` is posted. */
export const fetchFile = (path: string, signal?: AbortSignal, body?: object) =>
  request(body ? 'POST' : 'GET', path, { body, signal }, async (response) => {
    const named = /filename\*=UTF-8''(.+)/.exec(response.headers.get('Content-Disposition') ?? '');
    const blob = await response.blob();
    return new File([blob], decodeURIComponent(named?.[1] ?? ''), { type: blob.type });
  });

/** Keep `key` if it is the server's. What this browser has made as a visitor goes to the owner. */
export async function signIn(key: string): Promise<void> {
  await request('POST', 'owner', { key }, (response) => response.text());
  keepKey(key);
}

export const query = (values: Record<string, string>) => new URLSearchParams(values).toString();

export type Change =
  | { readonly path: 'moves'; readonly move: string }
  | { readonly path: 'resign'; readonly player: number }
  | { readonly path: 'sent'; readonly sent: boolean }
  | { readonly path: 'offer'; readonly offering: boolean }
  | { readonly path: 'computer' | 'undo' | 'redo' | 'draw' };

export const api = {
  engine: (game: string) => call<Engine>('GET', `engine?${query({ game })}`),
  look: (source: Source) => call<Game>('POST', 'look', source),
  create: (source: Source, seats: readonly Seat[]) =>
    call<Game>('POST', 'games', { ...source, seats }),
  library: (offset: number, limit: number) =>
    call<Library>('GET', `games?offset=${offset}&limit=${limit}`),
  latest: () => call<Library>('GET', 'games?limit=1&under_way=true'),
  game: (id: string) => call<Game>('GET', `games/${id}`),
  remove: (id: string) => call<undefined>('DELETE', `games/${id}`),
  change: ({ id, revision }: Game, { path, ...rest }: Change, signal?: AbortSignal) =>
    call<Game>('POST', `games/${id}/${path}`, { revision, ...rest }, signal),
  hint: ({ id, revision }: Game, signal: AbortSignal) =>
    call<Clues>('POST', `games/${id}/clues`, { revision }, signal),
  threats: (source: Source, signal: AbortSignal) =>
    call<Schemas['WarningView'][]>('POST', 'threats', source, signal),
  rematch: ({ id }: Game) => call<Game>('POST', `games/${id}/rematch`),
  import: (record: Blob, game: string) =>
    call<Imported>('POST', game ? `import?${query({ game })}` : 'import', record),
  profiles: () => call<Schemas['ProfilesView']>('GET', 'profiles'),
  ratings: (game?: string) =>
    call<Rating[]>('GET', game ? `ratings?${query({ game })}` : 'ratings'),
  addresses: () => call<Schemas['AddressesView']>('GET', 'addresses'),
  rooms: () => call<RoomSummary[]>('GET', 'rooms'),
  closeRoom: (id: string) => call<undefined>('DELETE', `rooms/${id}`),
  recordPath: (id: string) => `games/${id}/record`,
  exportPath: 'export',
};
