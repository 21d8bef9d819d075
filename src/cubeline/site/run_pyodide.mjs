// node run_pyodide.mjs PYODIDE PACKAGES SCRIPT ARGUMENT...
// Runs a Python script under Pyodide, with the folder PACKAGES as its site-packages.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [home, root, script, ...rest] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, 'pyodide.mjs')));
// Bytecode is a fifth smaller without the columns that a traceback underlines.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: '1' } });
pyodide.mountNodeFS('/lib/python3.14/site-packages', root);
pyodide.runPython(`import importlib, sys
importlib.invalidate_caches()
sys.argv[1:] = ${JSON.stringify(rest)}`);
try {
  pyodide.runPython(readFileSync(script, 'utf8'));
} catch (failure) {
  console.error(failure.message);
  process.exitCode = 1;
}
