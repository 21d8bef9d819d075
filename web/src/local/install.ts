/** Living on the device: the service worker and its updates, installing, and lasting storage. */

import { recall, remember } from '../app/storage';
import { setStatus } from './status';

/** How often a page that stays open, as an installed one does, looks for a new version. */
const UPDATE_MS = 3_600_000;
const LONGEST_RETRY_MS = 120_000;
/** Set once this browser has something of the person's. */
const HAS_STORED = 'device.stored';

/** Over plain HTTP there are none. Reading this throws where storage is turned off. */
function serviceWorkers(): ServiceWorkerContainer | undefined {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

export function watchInstalling(): void {
  addEventListener('beforeinstallprompt', (event) => {
    event.preventDefault();
    const install = () => {
      setStatus({ install: undefined });
      void (event as Event & { prompt(): Promise<unknown> }).prompt();
    };
    setStatus({ install });
  });
  addEventListener('appinstalled', () => {
    setStatus({ install: undefined });
    asked = undefined; // a browser grants more to an app
    void keepStorage();
  });
  if (recall(HAS_STORED)) void showPersistence(() => navigator.storage.persisted());
  // An update must be able to replace even a version whose worker does not start.
  if (serviceWorkers()?.controller) keepForOffline();
}

let isRegistered = false;
let retryMs = 2000;

/** Call it once the packs are in the cache, so that the service worker does not fetch them too. */
export function keepForOffline(): void {
  if (!isRegistered) register().catch(tryAgain);
  isRegistered = true;
}

function tryAgain(): void {
  setStatus({ offline: false });
  isRegistered = false;
  setTimeout(keepForOffline, retryMs);
  retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
}

async function register(): Promise<void> {
  const registration = await serviceWorkers()?.register('service-worker.js');
  if (!registration) return setStatus({ offline: false });

  const review = () => {
    const { active, waiting, installing } = registration;
    installing?.addEventListener('statechange', review);
    if (active) setStatus({ offline: true, update: waiting ? () => update(waiting) : undefined });
    else if (!waiting && (!installing || installing.state === 'redundant')) tryAgain();
  };
  registration.addEventListener('updatefound', review);
  review();

  let checked = Date.now();
  document.addEventListener('visibilitychange', () => {
    if (document.hidden || Date.now() - checked < UPDATE_MS) return;
    checked = Date.now();
    registration.update().catch(() => {}); // there may be no network
  });
}

/** Reload into the version that is waiting. It refuses while another tab uses the present one. */
function update(waiting: ServiceWorker): Promise<boolean> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    const reload = () => location.reload();
    navigator.serviceWorker.addEventListener('controllerchange', reload);
    port1.onmessage = ({ data: isDone }: MessageEvent<boolean>) => {
      if (!isDone) navigator.serviceWorker.removeEventListener('controllerchange', reload);
      resolve(isDone);
    };
    waiting.postMessage('update', [port2]);
  });
}

let asked: Promise<void> | undefined;

/** Ask the browser never to clear what is stored. Firefox asks the person, so it waits for cause. */
export function keepStorage(): Promise<void> {
  remember(HAS_STORED, 'yes');
  asked ??= showPersistence(() => navigator.storage.persist());
  return asked;
}

/** Over plain HTTP there is nothing to `ask`, and so no promise. */
async function showPersistence(ask: () => Promise<boolean>): Promise<void> {
  setStatus({ persistent: await (async () => ask())().catch(() => false) });
}
