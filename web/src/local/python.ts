/** Starting Pyodide from the packs, and running `cubeline.browser` in it. */

/** As much as we use of Emscripten's file system. */
export interface FileSystem {
  mkdirTree(path: string): void;
  writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
  truncate(path: string, size: number): void;
  open(path: string, flags: string): object;
  close(stream: object): void;
  read(stream: object, into: Uint8Array, offset: number, length: number, at: number): number;
  write(stream: object, from: Uint8Array, offset: number, length: number, at: number): number;
  stat(path: string): { size: number };
  lookupPath(path: string): { node: { stream_ops: Pick<FileSystem, 'write'> } };
}

/** A Python object, which is freed only when it is destroyed. */
interface PyProxy<T = unknown> {
  toJs(): T;
  destroy(): void;
}

interface Pyodide {
  readonly FS: FileSystem;
  runPython(code: string): unknown;
  toPy(bytes: Uint8Array): PyProxy;
}

/** `cubeline/browser/jobs.py` says what each asks of the worker. */
export type PythonEvent =
  | readonly ['store' | 'keep' | 'pause' | 'fail']
  | readonly ['load', 'search' | 'library' | 'assistant' | 'pdf']
  | readonly ['head', number, [string, string][]]
  | readonly ['body', Uint8Array];

interface Host {
  answer(...request: [string, string, string, PyProxy]): Generator<PyProxy<PythonEvent>> & PyProxy;
  forget(): void;
}

/** A request's work. Each step gives its next event, or nothing at the end. */
export interface Steps {
  next(answer?: string): PythonEvent | undefined;
  close(): void;
}

const LIBRARY = '/lib/python3.14';
const DATA = '/data';
export const DATABASE_FILE = `${DATA}/cubeline.sqlite3`;

const addressOf = (bytes: ArrayBuffer, type = '') =>
  URL.createObjectURL(new Blob([bytes], { type }));

/** Add the files of a tar archive to Python's library. Python cannot start without some. */
function untar(files: FileSystem, archive: ArrayBuffer): void {
  const bytes = new Uint8Array(archive);
  const decoder = new TextDecoder();
  for (let at = 0; bytes[at]; ) {
    const field = (start: number, length: number) =>
      decoder.decode(bytes.subarray(at + start, at + start + length)).replace(/\0.*/s, '');
    const path = `${LIBRARY}/${field(345, 155)}/${field(0, 100)}`;
    const size = Number.parseInt(field(124, 12), 8);
    files.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    files.writeFile(path, bytes.subarray(at + 512, at + 512 + size), { canOwn: true });
    at += 512 + Math.ceil(size / 512) * 512;
  }
}

export class Python {
  private readonly host: Host;

  private constructor(private readonly pyodide: Pyodide) {
    this.files.mkdirTree(DATA);
    const made = pyodide.runPython(`from cubeline.browser.host import Host; Host("${DATA}")`);
    this.host = made as Host;
  }

  /** `packs` are the contents of `FIRST_PACKS`. A `CompileError` means too old a browser. */
  static async start(packs: ArrayBuffer[]): Promise<Python> {
    type Four = [ArrayBuffer, ArrayBuffer, ArrayBuffer, ArrayBuffer];
    const [loader, runtime, wasm, core] = packs as Four;
    const scripts = [loader, runtime].map((script) => addressOf(script, 'text/javascript'));
    const binary = addressOf(wasm, 'application/wasm');
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
      scripts.map((address) => import(/* @vite-ignore */ address)),
    );
    const loading: Promise<Pyodide> = loadPyodide({
      createPyodideModule,
      indexURL: `${binary}#/`, // it adds the file's name, which a blob's address then ignores
      lockFileContents: { info: { abi_version: '2026_0' }, packages: {} },
      // Python's library is plain files in place of its zip, so that the rest can come later.
      stdLibURL: 'data:,',
      env: { PYTHONPATH: LIBRARY },
      fsInit: (files: FileSystem) => untar(files, core),
    });
    // Pyodide would wait for ever if its code did not compile.
    if (!WebAssembly.validate(wasm)) throw new WebAssembly.CompileError();
    const pyodide = await loading;
    for (const address of [...scripts, binary]) URL.revokeObjectURL(address);
    return new Python(pyodide);
  }

  get files(): FileSystem {
    return this.pyodide.FS;
  }

  unpack(archive: ArrayBuffer): void {
    untar(this.files, archive);
    this.pyodide.runPython('import importlib; importlib.invalidate_caches()');
  }

  answer(method: string, target: string, language: string, body: Uint8Array): Steps {
    const given = this.pyodide.toPy(body);
    const steps = this.host.answer(method, target, language, given);
    given.destroy();
    return {
      next(answer) {
        const { done, value } = steps.next(answer);
        if (done) return undefined;
        const event = value.toJs();
        value.destroy();
        return event;
      },
      close() {
        steps.return(undefined);
        steps.destroy();
      },
    };
  }

  /** Say that the database's file has been changed from outside. */
  forget(): void {
    this.host.forget();
  }
}
