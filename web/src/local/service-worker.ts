/**
 * The service worker, which serves one version of the site from the cache.
 *
 * A version is installed only once all its files are there, and waits until no tab uses the one
 * before. Its page is part of this script, and each other file is cached under an address that
 * changes with its content. So two versions never mix, and an update fetches only what has changed.
 */

declare const self: ServiceWorkerGlobalScope;

/** `cubeline site` puts this before the script. */
declare const SITE: {
  readonly page: string;
  /** For each file's path, its address in the cache, and its digest as `integrity` takes it. */
  readonly files: Readonly<Record<string, readonly [string, string]>>;
};

const folder = new URL(self.registration.scope).pathname;
const files = new Map(Object.entries(SITE.files).map(([path, file]) => [folder + path, file]));
const openCache = () => caches.open(`cubeline ${folder}`);

async function install(): Promise<void> {
  const cache = await openCache();
  for (const [address, integrity] of files.values()) {
    if (await cache.match(address)) continue;
    await cache.put(address, await fetch(address, { integrity, cache: 'no-cache' }));
  }
}

async function activate(): Promise<void> {
  await self.clients.claim();
  // A later version may have begun to fill the cache.
  if (self.registration.installing || self.registration.waiting) return;
  const cache = await openCache();
  const ours = new Set([...files.values()].map(([address]) => self.registration.scope + address));
  for (const { url } of await cache.keys()) if (!ours.has(url)) await cache.delete(url);
}

async function updateIfAlone(): Promise<boolean> {
  const tabs = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const isAlone = tabs.filter(({ url }) => isPage(new URL(url).pathname)).length <= 1;
  if (isAlone) await self.skipWaiting();
  return isAlone;
}

const isPage = (path: string) => path === folder || path === `${folder}index.html`;

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('message', (event) => {
  event.waitUntil(updateIfAlone().then((isDone) => event.ports[0]?.postMessage(isDone)));
});
self.addEventListener('fetch', (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const [address] = files.get(pathname) ?? [];
  if (isPage(pathname)) {
    const headers = { 'content-type': 'text/html; charset=utf-8' };
    event.respondWith(new Response(SITE.page, { headers }));
  } else if (address) {
    event.respondWith(openCache().then(async (it) => (await it.match(address)) ?? fetch(request)));
  }
});

export {};
