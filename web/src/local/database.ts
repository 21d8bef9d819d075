/**
 * The lasting copy of the database's file, in IndexedDB.
 *
 * Python works on a file in memory. Each step that uses it runs inside one IndexedDB transaction,
 * which first brings the file up to date, and then stores the blocks that the step has written.
 * The browser runs such transactions one at a time across all tabs, and keeps each whole or not at
 * all. So no tab can overwrite another's change, and one that is killed leaves nothing half done.
 */

import type { FileSystem } from './python';

/** The stored format's. It has two stores: `blocks` by their number, and one `state`. */
const VERSION = 1;
const BLOCK = 16_384;
const PATIENCE_MS = 30_000;

interface State {
  /** It tells this file from one that was begun after the site's data had been cleared. */
  readonly id: number;
  /** How many changes have been stored. */
  readonly revision: number;
  readonly size: number;
}

interface Block {
  readonly number: number;
  /** The change that last wrote it. */
  readonly revision: number;
  readonly bytes: Uint8Array;
}

export type Refusal = 'full' | 'failed';

/** A step's result, unless it could not be taken. With a refusal, what it wrote is not kept. */
export interface Stored<T> {
  readonly taken?: { readonly result: T };
  readonly refusal?: Refusal;
}

const result = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const refusalFor = (failure: unknown): Refusal =>
  (failure as Error | null)?.name === 'QuotaExceededError' ? 'full' : 'failed';

/** A browser may never answer, as when a tab that it has put to sleep holds the database. */
const inTime = <T>(waiting: Promise<T>) =>
  new Promise<T>((resolve, reject) => {
    const timer = setTimeout(reject, PATIENCE_MS);
    waiting.then(resolve, reject).finally(() => clearTimeout(timer));
  });

/** False only if the browser forbids storage. After any other failure there may be games in it. */
export const canStore = (name: string) =>
  inTime(connect(name)).then(
    (connection) => {
      connection.close();
      return true;
    },
    (failure) => !['SecurityError', 'InvalidStateError', 'ReferenceError'].includes(failure?.name),
  );

async function connect(name: string): Promise<IDBDatabase> {
  const opening = indexedDB.open(name, VERSION);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore('state');
    const blocks = opening.result.createObjectStore('blocks', { keyPath: 'number' });
    blocks.createIndex('revision', 'revision');
  };
  const connection = await result(opening);
  connection.onversionchange = () => connection.close();
  return connection;
}

export class StoredFile {
  /** The stored state that the file in memory matches, if any. */
  private known?: State;
  private connection?: IDBDatabase;
  private readonly written = new Set<number>();
  private queue: Promise<unknown> = Promise.resolve();

  /** `onChange` is called when the file has been changed to match what is stored. */
  constructor(
    private readonly name: string,
    private readonly files: FileSystem,
    private readonly path: string,
    private readonly onChange: () => void,
  ) {
    files.writeFile(path, new Uint8Array());
    const { node } = files.lookupPath(path);
    const { write } = node.stream_ops;
    node.stream_ops = {
      ...node.stream_ops,
      write: (stream, from, offset, length, at) => {
        for (let n = Math.floor(at / BLOCK); n * BLOCK < at + length; n++) this.written.add(n);
        return write(stream, from, offset, length, at);
      },
    };
  }

  /** Take a step that may read and write the file. It rejects only if the step throws. */
  transact<T>(step: () => T): Promise<Stored<T>> {
    const done = this.queue.then(() => this.alone(step));
    this.queue = done.catch(() => {});
    return done;
  }

  private async alone<T>(step: () => T): Promise<Stored<T>> {
    let transaction: IDBTransaction;
    let before: State;
    try {
      transaction = await inTime(this.begin());
      before = await this.refresh(transaction);
    } catch (failure) {
      return { refusal: refusalFor(failure) };
    }
    this.known = undefined;
    const taken = { result: step() };
    try {
      this.known = await this.save(transaction, before);
      return { taken };
    } catch (failure) {
      return { taken, refusal: refusalFor(failure) };
    }
  }

  private async begin(): Promise<IDBTransaction> {
    const begin = (connection: IDBDatabase) =>
      connection.transaction(['state', 'blocks'], 'readwrite', { durability: 'strict' });
    try {
      if (this.connection) return begin(this.connection);
    } catch {
      // The browser closes a connection when the site's data is cleared, and Safari at times.
    }
    this.connection = await connect(this.name);
    return begin(this.connection);
  }

  private async refresh(transaction: IDBTransaction): Promise<State> {
    const { files, path, known } = this;
    const stored: State | undefined = await inTime(result(transaction.objectStore('state').get(0)));
    const state = stored ?? { id: Math.random(), revision: 0, size: 0 };
    const since = known?.id === state.id ? known.revision : 0;
    if (since && since === state.revision) return state;

    const index = transaction.objectStore('blocks').index('revision');
    const blocks: Block[] = await result(index.getAll(IDBKeyRange.lowerBound(since, true)));
    if (!since) files.truncate(path, 0);
    files.truncate(path, state.size);
    const stream = files.open(path, 'r+');
    for (const { number, bytes } of blocks) {
      files.write(stream, bytes, 0, bytes.length, number * BLOCK);
    }
    files.close(stream);
    files.truncate(path, state.size);
    this.written.clear();
    this.onChange();
    return state;
  }

  private async save(transaction: IDBTransaction, before: State): Promise<State> {
    if (this.written.size === 0) return before;
    const { files, path } = this;
    const state = { id: before.id, revision: before.revision + 1, size: files.stat(path).size };
    const blocks = transaction.objectStore('blocks');
    const stream = files.open(path, 'r');
    try {
      for (const number of this.written) {
        const bytes = new Uint8Array(BLOCK);
        files.read(stream, bytes, 0, BLOCK, number * BLOCK);
        blocks.put({ number, revision: state.revision, bytes } satisfies Block);
      }
      blocks.delete(IDBKeyRange.lowerBound(Math.ceil(state.size / BLOCK)));
      transaction.objectStore('state').put(state, 0);
    } catch (failure) {
      transaction.abort(); // or the blocks so far would be kept without the rest
      throw failure;
    } finally {
      files.close(stream);
      this.written.clear();
    }
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(state);
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
