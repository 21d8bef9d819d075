/** What passes between the page and its worker. */

/** Those that a first game needs, and those that load behind it, in that order. */
export const FIRST_PACKS = ['loader', 'runtime', 'wasm', 'core'] as const;
export const LATER_PACKS = ['search', 'library', 'assistant', 'pdf'] as const;
export type Pack = (typeof FIRST_PACKS | typeof LATER_PACKS)[number];

/** Each is a gzip file. Its path is from the site's folder, and changes when its content does. */
export type Packs = Readonly<Record<Pack, { readonly path: string; readonly size: number }>>;

/** In bytes. */
export interface Progress {
  readonly loaded: number;
  readonly total: number;
}

export interface Asked {
  readonly id: number;
  readonly method: string;
  /** What follows `/api/` in a server's address. */
  readonly target: string;
  readonly language: string;
  readonly body: Blob;
}

export type ToWorker =
  | { readonly kind: 'start'; readonly folder: string; readonly packs: Packs }
  | ({ readonly kind: 'ask' } & Asked)
  | { readonly kind: 'leave'; readonly id: number };

/** A request's answer is a head, any parts of a body and an end, unless it has failed by then. */
export type Answered = { readonly id: number } & (
  | { readonly kind: 'head'; readonly status: number; readonly headers: [string, string][] }
  | { readonly kind: 'body'; readonly bytes: Uint8Array }
  | { readonly kind: 'end' | 'failed' }
);

export type FromWorker =
  | Answered
  /** How far the download has got that a request waits for. Null once none does. */
  | { readonly kind: 'progress'; readonly progress: Progress | null }
  /** It comes each second, unless Python is stuck. */
  | { readonly kind: 'alive' }
  /** Every pack is in the browser. */
  | { readonly kind: 'downloaded' }
  /** The browser keeps nothing, so what is played lasts only as long as the worker. */
  | { readonly kind: 'unstored' }
  /** The host has a newer site, and no longer the packs of this one. */
  | { readonly kind: 'outdated' }
  /** The worker can do no more. It is `unsupported` if the browser cannot run Python at all. */
  | { readonly kind: 'crashed' | 'unsupported' };
