/** Getting the packs: from the cache that the service worker shares, or else from the host. */

import type { Pack, Packs, Progress } from './messages';

const GONE = 404;
/** A download that brings nothing for so long has failed. */
const SILENCE_MS = 20_000;

/** The host no longer has this version of the site. */
export class OutdatedError extends Error {}

export class Downloads {
  private readonly begun = new Map<Pack, Promise<Blob>>();
  /** The bytes so far of each pack that had to be downloaded. */
  private readonly loaded = new Map<Pack, number>();
  /** What each request that waits is waiting for. */
  private readonly awaited = new Set<readonly Pack[]>();
  private readonly cache: Promise<Cache | undefined>;

  constructor(
    private readonly folder: string,
    private readonly packs: Packs,
    private readonly onProgress: (progress: Progress | null) => void,
  ) {
    // There is none over plain HTTP, nor where storage is turned off.
    this.cache = (async () => caches.open(`cubeline ${folder}`))().catch(() => undefined);
  }

  /** The packs' contents, with news of their progress meanwhile. */
  async contents(packs: readonly Pack[]): Promise<ArrayBuffer[]> {
    this.awaited.add(packs);
    this.report();
    try {
      return await Promise.all(packs.map((pack) => this.unzipped(pack)));
    } finally {
      this.awaited.delete(packs);
      this.report();
    }
  }

  /** A pack as the host has it. One that has failed is tried again when it is next wanted. */
  get(pack: Pack): Promise<Blob> {
    const blob = this.begun.get(pack) ?? this.fetch(pack);
    this.begun.set(pack, blob);
    blob.catch(() => this.begun.delete(pack));
    return blob;
  }

  private async unzipped(pack: Pack): Promise<ArrayBuffer> {
    const zipped = (await this.get(pack)).stream();
    try {
      return await new Response(zipped.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
    } catch (damaged) {
      this.begun.delete(pack);
      await (await this.cache)?.delete(this.address(pack));
      throw damaged;
    }
  }

  private address(pack: Pack): string {
    return this.folder + this.packs[pack].path;
  }

  private async fetch(pack: Pack): Promise<Blob> {
    const [address, cache] = [this.address(pack), await this.cache];
    const kept = await cache?.match(address).catch(() => undefined);
    if (kept) return kept.blob();

    const stalled = new AbortController();
    const wait = () => setTimeout(() => stalled.abort(), SILENCE_MS);
    const parts: Uint8Array<ArrayBuffer>[] = [];
    let [size, timer] = [0, wait()];
    const response = await fetch(address, { signal: stalled.signal });
    if (response.status === GONE) throw new OutdatedError();
    const reader = response.body?.getReader();
    for (let read = await reader?.read(); read?.done === false; read = await reader?.read()) {
      clearTimeout(timer);
      timer = wait();
      parts.push(read.value);
      size += read.value.length;
      this.loaded.set(pack, size);
      this.report();
    }
    clearTimeout(timer);
    // Some hosts answer any address with their front page, and so does a hotel's network.
    if (size !== this.packs[pack].size) throw new Error(`${address} is missing`);
    const blob = new Blob(parts);
    await cache?.put(address, new Response(blob)).catch(() => {}); // it is of use all the same
    return blob;
  }

  private report(): void {
    const packs = [...new Set([...this.awaited].flat())];
    const sum = (size: (pack: Pack) => number) => packs.reduce((all, it) => all + size(it), 0);
    const loaded = sum((pack) => this.loaded.get(pack) ?? 0);
    const total = sum((pack) => (this.loaded.has(pack) ? this.packs[pack].size : 0));
    this.onProgress(loaded > 0 ? { loaded, total } : null);
  }
}
