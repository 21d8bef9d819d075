/** Requests to the web worker, in place of a server. A worker that fails is replaced. */

import { keepForOffline, keepStorage } from './install';
import { folder, site } from './manifest';
import type { Answered, Asked, FromWorker, ToWorker } from './messages';
import { setStatus } from './status';

const CREATED = 201;
const TICK_MS = 1000;
/** A slow phone may be busy for this long with Python's start, or with a large import. */
const LEAST_PATIENCE_MS = 30_000;

interface Waiting {
  /** How long one step of its work may keep the worker silent. */
  readonly patience: number;
  hear(message: Answered): void;
}

const waiting = new Map<number, Waiting>();
let worker: Worker | undefined;
let lastId = 0;
/** Counted in ticks, since the clock runs on while a phone has the page asleep. */
let silentMs = 0;
let watchdog: ReturnType<typeof setInterval>;

const send = (message: ToWorker) => worker?.postMessage(message);

/** Start the worker, unless it is running. */
export function startWorker(): void {
  if (worker || !site) return;
  worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => hear(data);
  worker.onerror = (event) => {
    event.preventDefault();
    console.warn(event.message);
    dropWorker();
  };
  silentMs = 0;
  watchdog = setInterval(watch, TICK_MS);
  send({ kind: 'start', folder, packs: site.packs });
}

/** What it had not stored, it had not reported as done. The next request starts another. */
function dropWorker(): void {
  worker?.terminate();
  worker = undefined;
  clearInterval(watchdog);
  setStatus({ progress: null });
  for (const [id, { hear }] of waiting) hear({ id, kind: 'failed' });
}

function watch(): void {
  silentMs += TICK_MS;
  const patience = [...waiting.values()].map((each) => each.patience);
  if (silentMs > Math.max(LEAST_PATIENCE_MS, ...patience)) dropWorker();
}

function hear(message: FromWorker): void {
  silentMs = 0;
  if ('id' in message) waiting.get(message.id)?.hear(message);
  else if (message.kind === 'progress') setStatus({ progress: message.progress });
  else if (message.kind === 'downloaded') keepForOffline();
  else if (message.kind !== 'alive') {
    if (message.kind !== 'crashed') setStatus({ trouble: message.kind });
    if (message.kind === 'crashed' || message.kind === 'unsupported') dropWorker();
  }
}

/** Like `fetch`. Aborting the signal stops the work. */
export function askWorker(
  request: Omit<Asked, 'id'>,
  signal: AbortSignal,
  patience: number,
): Promise<Response> {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    let parts: ReadableStreamDefaultController<Uint8Array>;
    const body = new ReadableStream<Uint8Array>({
      start: (controller) => {
        parts = controller;
      },
      cancel: leave,
    });

    function leave() {
      if (!waiting.delete(id)) return;
      send({ kind: 'leave', id });
      const failure = new Error('the request has no answer');
      parts.error(failure);
      reject(failure);
    }

    function hear(message: Answered) {
      if (message.kind === 'head') {
        const { status, headers } = message;
        if (status === CREATED) void keepStorage();
        resolve(new Response(status === 204 ? null : body, { status, headers }));
      } else if (message.kind === 'body') parts.enqueue(message.bytes);
      else if (message.kind === 'failed') leave();
      else if (waiting.delete(id)) parts.close();
    }

    startWorker();
    waiting.set(id, { patience, hear });
    signal.addEventListener('abort', leave);
    send({ kind: 'ask', id, ...request });
  });
}
