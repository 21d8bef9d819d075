/** The web worker: it starts Python, steps each request, and does what the steps' events ask. */

import { canStore, type Stored, StoredFile } from './database';
import { Downloads, OutdatedError } from './downloads';
import {
  type Asked,
  FIRST_PACKS,
  type FromWorker,
  LATER_PACKS,
  type Pack,
  type Packs,
  type ToWorker,
} from './messages';
import { DATABASE_FILE, Python, type PythonEvent, type Steps } from './python';

const ALIVE_MS = 1000;
const RETRY_MS = 5000;
const SETTLE_MS = 2000;

const tell = (message: FromWorker) => postMessage(message);

/** Let other messages in. A timer would wait 4 ms, and far longer in a tab that is hidden. */
const pause = () =>
  new Promise<void>((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

class Runner {
  private readonly unpacked = new Map<Pack, Promise<void>>();

  private constructor(
    private readonly downloads: Downloads,
    private readonly python: Python,
    private readonly file?: StoredFile,
  ) {}

  static async start(folder: string, packs: Packs): Promise<Runner> {
    const downloads = new Downloads(folder, packs, (progress) =>
      tell({ kind: 'progress', progress }),
    );
    const name = `cubeline ${folder}`;
    const isAllowed = canStore(name);
    const python = await Python.start(await downloads.contents(FIRST_PACKS));
    const forget = () => python.forget();
    const file = (await isAllowed)
      ? new StoredFile(name, python.files, DATABASE_FILE, forget)
      : undefined;
    if (!file) tell({ kind: 'unstored' });
    const runner = new Runner(downloads, python, file);
    void runner.downloadTheRest();
    return runner;
  }

  private async downloadTheRest(): Promise<void> {
    try {
      for (const pack of LATER_PACKS) await this.downloads.get(pack);
      tell({ kind: 'downloaded' });
      // Once the first screen has its answers. From then on no module is ever missing.
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
      for (const pack of ['search', 'library'] as const) await this.unpack(pack);
    } catch (failure) {
      if (failure instanceof OutdatedError) tell({ kind: 'outdated' });
      else setTimeout(() => this.downloadTheRest(), RETRY_MS);
    }
  }

  async answer({ id, method, target, language, body }: Asked): Promise<void> {
    // A file that was chosen may have been moved since.
    const bytes = await body.arrayBuffer().catch(() => undefined);
    if (!bytes) return tell({ id, kind: 'failed' });
    const steps = this.python.answer(method, target, language, new Uint8Array(bytes));
    let event = steps.next();
    while (event && wanted.has(id)) event = await this.follow(id, event, steps);
    steps.close();
    tell({ id, kind: 'end' });
  }

  /** Do what an event asks, and take the next step. */
  private async follow(id: number, event: PythonEvent, steps: Steps) {
    switch (event[0]) {
      case 'store': {
        const step = () => steps.next();
        const { taken, refusal }: Stored<PythonEvent | undefined> = this.file
          ? await this.file.transact(step)
          : { taken: { result: step() } };
        // Work that has raised an error goes straight on to say so.
        return taken && taken.result?.[0] !== 'keep' ? taken.result : steps.next(refusal);
      }
      case 'load':
        if (await this.unpack(event[1])) break;
        tell({ id, kind: 'failed' });
        return undefined;
      case 'fail':
        tell({ id, kind: 'failed' });
        break;
      case 'head':
        tell({ id, kind: 'head', status: event[1], headers: event[2] });
        break;
      case 'body':
        tell({ id, kind: 'body', bytes: event[1] });
        break;
      default:
        await pause();
    }
    return steps.next();
  }

  /** Whether a pack's files are there, or it could not be downloaded. */
  private async unpack(pack: Pack): Promise<boolean> {
    const unpack = async () => {
      for (const archive of await this.downloads.contents([pack])) this.python.unpack(archive);
    };
    const unpacking = this.unpacked.get(pack) ?? unpack();
    this.unpacked.set(pack, unpacking);
    try {
      await unpacking;
      return true;
    } catch {
      this.unpacked.delete(pack);
      return false;
    }
  }
}

/** The requests that the page has not left. */
const wanted = new Set<number>();
let runner: Promise<Runner>;

/** Python answers its own errors, so what it throws is fatal. */
function crash(failure: unknown): void {
  console.warn(failure);
  if (failure instanceof OutdatedError) tell({ kind: 'outdated' });
  tell({ kind: failure instanceof WebAssembly.CompileError ? 'unsupported' : 'crashed' });
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === 'start') {
    setInterval(() => tell({ kind: 'alive' }), ALIVE_MS);
    runner = Runner.start(data.folder, data.packs);
    runner.catch(crash);
  } else if (data.kind === 'leave') {
    wanted.delete(data.id);
  } else {
    wanted.add(data.id);
    runner
      .then((ready) => ready.answer(data))
      .catch(crash)
      .finally(() => wanted.delete(data.id));
  }
};
