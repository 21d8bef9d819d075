"""Compiling the engine's functions with Numba, for the machine that runs them."""

import pickle
import sys
import threading
import warnings
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import binding, ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import caching, codegen, compiler, errors, event, serialize

from cubeline.engine import cache

F = TypeVar("F", bound=Callable[..., Any])

#: Numba's dispatcher of every kernel that has been defined.
KERNELS: list[Any] = []

_numba: Any = numba
_extending: Any = extending
_dumps: Callable[[object], bytes] = serialize.dumps
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


# Numba warns when it merely weighs passing a record as another that has its first fields. It then
# takes the version that it has compiled for the record itself.
warnings.filterwarnings("ignore", ".* considered a subtype", errors.NumbaExperimentalFeatureWarning)

_Library: Any = codegen.JITCodeLibrary
_Compiler: Any = compiler.Compiler


class _PartLibrary(_Library):  # type: ignore[misc]
    """The code of a function that only kernels call, which is optimised and assembled in them.

    Numba would do both for each function too, and again for each of its callers.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        # Numba goes on to set the function's environment, so that one variable must exist.
        names = (
            str(each) for each in self._final_module.global_variables if "NumbaEnv" in each.name
        )
        self._codegen._add_module(binding.parse_assembly("\n".join(names)))
        self._codegen._engine.finalize_object()
        self._finalized = True


class _PartCompiler(_Compiler):  # type: ignore[misc]
    def compile_extra(self, func: Any) -> Any:
        self.state.library = _PartLibrary(self.state.targetctx.codegen(), func.__qualname__)
        return super().compile_extra(func)


_PART_OPTIONS = {**_OPTIONS, "no_cpython_wrapper": True, "pipeline_class": _PartCompiler}


def intrinsic(function: Callable[..., Any]) -> Any:
    """Define an operation in LLVM's own terms. Callers leave out its first parameter."""
    return _extending.intrinsic(function)


class VectorType(types.Type):
    """A row of so many *lanes*, of ``float32`` or ``int16``, as one value."""

    def __init__(self, element: Any, lanes: int) -> None:
        self.element, self.lanes = element, lanes
        self.is_float = isinstance(element, types.Float)
        super().__init__(name=f"vector({element}, {lanes})")

    @property
    def llvm(self) -> Any:
        """The type in LLVM."""
        return ir.VectorType(ir.FloatType() if self.is_float else ir.IntType(16), self.lanes)


_extending.register_model(VectorType)(
    lambda manager, vector: _extending.models.PrimitiveModel(manager, vector, vector.llvm)
)


def inline(function: F) -> F:
    """Compile a function that only other compiled code calls, and inline it there."""
    return cast(F, _numba.njit(forceinline=True, **_PART_OPTIONS)(function))


def routine(function: F) -> F:
    """Like :func:`inline`, for a function too large or too rarely run to be worth inlining."""
    return cast(F, _numba.njit(**_PART_OPTIONS)(function))


def macro(function: F) -> F:
    """Like :func:`inline`, but pasted into its one caller before typing, so it compiles once."""
    return cast(F, _numba.njit(inline="always")(function))


@intrinsic
def noinline(context: Any) -> Any:
    """Keep the :func:`routine` that calls this from being inlined, which saves compile time."""

    def build(target: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.function.attributes.discard("alwaysinline")  # inherited from an inline caller
        builder.function.attributes.add("noinline")

    return types.void(), build


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    dispatcher = _numba.njit(nogil=True, **_OPTIONS)(function)
    if _numba.config.OPT:  # or it is being compiled only to be translated to WebAssembly
        dispatcher._cache = _KernelCache(function)
    KERNELS.append(dispatcher)
    return cast(F, dispatcher)


class _KernelCache(caching.NullCache):
    """Stands in for ``cache=True``, which runs whatever machine code it finds in its files."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        data = cache.load(self._key(sig, target_context.codegen()))
        result: Any = compiler.CompileResult
        return result._rebuild(target_context, *pickle.loads(data)) if data else None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not cres.library.has_dynamic_globals:  # addresses that hold in this process alone
            cache.save(self._key(sig, cres.codegen), _dumps(cres._reduce()))

    def _key(self, argument_types: Any, target: Any) -> bytes:
        """All that decides the machine code, but for the source, which names the folder."""
        function = self._function
        name = function.__module__, function.__qualname__, function.__code__.co_firstlineno
        versions = sys.implementation.cache_tag, numba.__version__, np.__version__
        key = name, [str(each) for each in argument_types], versions, target.magic_tuple()
        return repr(key).encode()


class _CompileListener(event.Listener):
    """Calls *notify* the first time that Numba compiles anything."""

    def __init__(self, notify: Callable[[], None]) -> None:
        self._notify, self.has_compiled = notify, False

    def on_start(self, event: object) -> None:
        if not self.has_compiled:
            self.has_compiled = True
            self._notify()

    def on_end(self, event: object) -> None:
        pass


def run_compiling(work: Callable[[], None], on_compile: Callable[[], None]) -> None:
    """Do *work*, and call *on_compile* in this thread if that turns out to need the compiler.

    Ctrl-C cannot safely interrupt the compiler. So the work has a thread of its own, where there
    are threads: Ctrl-C interrupts the wait, and the compiler finishes or ends with the process.
    """
    woken, failures = threading.Event(), []
    listener = _CompileListener(woken.set)

    def run() -> None:
        try:
            with event.install_listener("numba:compile", listener):
                work()
        except BaseException as failure:
            failures.append(failure)
        finally:
            woken.set()

    thread = threading.Thread(target=run, name="cubeline-compiler", daemon=True)
    try:
        thread.start()
    except RuntimeError:  # no threads
        with event.install_listener("numba:compile", _CompileListener(on_compile)):
            work()
        return
    woken.wait()
    if listener.has_compiled:
        on_compile()
    thread.join()
    if failures:
        raise failures[0]
