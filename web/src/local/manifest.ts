/** What `cubeline site` has written into the page. A page that a server gives has none of it. */

import type { Packs } from './messages';

const written = globalThis.document?.getElementById('site')?.textContent;

/** Null where a server answers the page's requests. */
export const site: { readonly packs: Packs } | null = written ? JSON.parse(written) : null;
