"""Translating the engine's kernels to WebAssembly, for :mod:`cubeline.engine.wasm` to call.

Numba compiles them without optimising, so that its LLVM code assumes nothing of this machine. That
code is then optimised for wasm32. Numba reads its setting as it is imported, so the work is done in
processes of their own: ``python -m cubeline.site.kernels FOLDER PART``.
"""

import hashlib
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from llvmlite import binding, ir  # type: ignore[import-untyped]
from numba import types
from numba.core import codegen

from cubeline import workers
from cubeline.engine import native, wasm
from cubeline.engine.warmup import PARTS, prepare_part
from cubeline.site.tools import run

_TRIPLE = "wasm32-unknown-emscripten"
# Every browser that can run Pyodide has these.
_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"
_LINK = (
    *(sys.executable, "-m", "ziglang", "wasm-ld", "--shared", "--experimental-pic", "--strip-all"),
    "--unresolved-symbols=import-dynamic",  # the solvers take exp from Python's own C library
)
_WORD = ir.IntType(64)
_codegen: Any = codegen


def build(folder: Path) -> None:
    """Write the library of kernels and its index into *folder*."""
    with tempfile.TemporaryDirectory(prefix="cubeline-") as scratch:

        def translate(part: int) -> None:
            own = Path(scratch, str(part))
            own.mkdir()
            run([sys.executable, "-m", __name__, own, str(part)], os.environ | {"NUMBA_OPT": "0"})

        with ThreadPoolExecutor(workers.cores()) as pool:
            list(pool.map(translate, range(len(PARTS))))
        index: dict[str, object] = {}
        for path in Path(scratch).glob("*/*.json"):
            index |= json.loads(path.read_bytes())
        objects = {path.name: path for path in Path(scratch).glob("*/*.o")}  # parts share a few
        run([*_LINK, "-o", folder / wasm.LIBRARY, *(objects[name] for name in sorted(objects))])
    (folder / wasm.INDEX).write_text(json.dumps(index, sort_keys=True), "ascii")


class _PortableLibrary(_codegen.JITCodeLibrary):  # type: ignore[misc]
    """Keeps its LLVM code as it was, since making machine code rewrites it for this processor."""

    _final_module: Any

    def _finalize_final_module(self) -> None:
        portable = self._final_module.clone()
        super()._finalize_final_module()
        self._assembled, self._final_module = self._final_module, portable


def _translate_part(folder: Path, part: int) -> None:
    """Write an object file for each kernel of one of the engine's parts, and their index."""
    _codegen.JITCPUCodegen._library_class = _PortableLibrary
    prepare_part(PARTS[part])
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    target = binding.Target.from_triple(_TRIPLE)
    machine = target.create_target_machine(features=_FEATURES, opt=3, reloc="pic")
    index = {}
    for kernel in native.KERNELS:
        for compiled in kernel.overloads.values():
            name = wasm.entry_name(kernel.py_func, map(_kind, compiled.signature.args))
            symbol = f"kernel_{hashlib.sha256(name.encode()).hexdigest()[:12]}"
            index[name] = symbol, "<" + "".join(map(_format, _results(compiled)))
            (folder / f"{symbol}.o").write_bytes(_object(compiled, symbol, machine))
    (folder / wasm.INDEX).write_text(json.dumps(index), "ascii")


def _kind(kind: Any) -> str:
    if isinstance(kind, types.Array):
        size = kind.dtype.size if isinstance(kind.dtype, types.Record) else None
        size = size or getattr(kind.dtype, "bitwidth", 8) // 8
        return f"array {kind.ndim} {size}"
    if isinstance(kind, types.Record):
        return f"record {kind.size}"
    return "float" if isinstance(kind, types.Float) else "int"


def _results(compiled: Any) -> list[Any]:
    kind = compiled.signature.return_type
    return [] if kind == types.none else list(getattr(kind, "types", [kind]))


def _format(kind: Any) -> str:
    if isinstance(kind, types.Integer):
        return "Q" if kind in types.unsigned_domain else "q"
    return "d" if isinstance(kind, types.Float) else "?7x"


def _object(compiled: Any, symbol: str, machine: Any) -> bytes:
    module = binding.parse_assembly(str(_entry_point(compiled, symbol)))
    module.link_in(binding.parse_assembly(compiled.library.get_llvm_str()))
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != symbol and not value.name.startswith("llvm."):
            value.linkage = "internal"
    tuning = binding.create_pipeline_tuning_options(speed_level=3)
    builder = binding.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))


def _entry_point(compiled: Any, symbol: str) -> Any:
    """A module with one function, which calls the kernel with the arguments in a block of words."""
    context, signature = compiled.target_context, compiled.signature
    module = context.create_module(symbol)
    entry = ir.Function(module, ir.FunctionType(ir.IntType(32), [_WORD.as_pointer()]), symbol)
    builder = ir.IRBuilder(entry.append_basic_block())

    def block() -> Iterator[Any]:
        return (builder.gep(entry.args[0], [_WORD(at)]) for at in range(len(wasm.BLOCK)))

    words = map(builder.load, block())
    arguments = [_argument(context, builder, kind, words) for kind in signature.args]
    kernel = context.declare_function(module, compiled.fndesc)
    status, value = context.call_conv.call_function(
        builder, kernel, signature.return_type, signature.args, arguments
    )
    kinds = _results(compiled)
    for at, (kind, word) in enumerate(zip(kinds, block(), strict=False)):
        part = builder.extract_value(value, at) if len(kinds) > 1 else value
        wide = types.float64 if isinstance(kind, types.Float) else types.int64
        builder.store(builder.bitcast(context.cast(builder, part, kind, wide), _WORD), word)
    builder.ret(builder.zext(status.is_error, ir.IntType(32)))
    return module


def _argument(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    word = next(words)
    if isinstance(kind, types.Record):
        return builder.inttoptr(word, context.get_value_type(kind))
    if isinstance(kind, types.Array):
        array = context.make_array(kind)(context, builder)
        shape = [next(words) for _ in range(kind.ndim)]
        strides = [_WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))]
        for length in shape[:0:-1]:
            strides.insert(0, builder.mul(strides[0], length))
        data = builder.inttoptr(word, array.data.type)
        context.populate_array(
            array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None
        )
        return array._getvalue()
    if isinstance(kind, types.Float):
        return context.cast(builder, builder.bitcast(word, ir.DoubleType()), types.float64, kind)
    return context.cast(builder, word, types.int64, kind)


if __name__ == "__main__":
    _translate_part(Path(sys.argv[1]), int(sys.argv[2]))
