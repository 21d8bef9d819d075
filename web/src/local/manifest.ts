/** What `cubeline site` has written into the page. A page that a server gives has none of it. */

import type { Packs } from './messages';

const written = globalThis.document?.getElementById('site')?.textContent;

/** Null where a server answers the page's requests. */
export const site: { readonly packs: Packs } | null = written ? JSON.parse(written) : null;

/** The site's path on its host. It names the cache and the database, which a host's sites share. */
export const folder = site ? new URL('.', location.href).pathname : '';
