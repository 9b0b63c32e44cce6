"""How kernels are compiled."""

import ctypes
import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from llvmlite import binding, ir
from numba import config, njit, types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from .sources import source_digest

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they can drop Numba's runtime. That removes the
# reference counting around every array that one kernel hands to another.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


def kernel(function: Function) -> Function:
    """Compile an entry point: it releases the GIL and is cached on disk."""
    # Numba names a cache file after the function, and checks only the function's own source
    # file. This name changes with everything that a kernel may call or read.
    function.__qualname__ += f"_{source_digest('**/kernels/*.py')}_{config.BOUNDSCHECK or 0}"
    try:
        compiled = njit(nogil=True, cache=True, **_OPTIONS)(function)
    except RuntimeError:  # No cache folder is writable.
        compiled = njit(nogil=True, **_OPTIONS)(function)
    compiled.compile = _collector_paused()(compiled.compile)
    return cast(Function, compiled)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Numba makes many objects, and to search them for garbage takes a seventh of its time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def step(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inline(function: Function) -> Function:
    """Compile a helper of a hot loop, to be inlined where it is called."""
    return cast(Function, njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def spliced(function: Function) -> Function:
    """Mark a long part of a hot loop with one caller. Compiling it only there saves a second."""
    return cast(Function, njit(inline="always", **_OPTIONS)(function))


def part_of(array: Any, start: Any, end: Any) -> Any:
    """Return a slice of an array, or None of None. Compiled, its type is as definite.

    It comes in a tuple, because without Numba's runtime a function cannot return a bare view.
    """
    return (None if array is None else array[start:end],)


@overload(part_of, jit_options=_OPTIONS | {"forceinline": True})  # type: ignore[untyped-decorator]
def _compiled_part_of(array: Any, start: Any, end: Any) -> Any:
    def nothing(array: Any, start: Any, end: Any) -> Any:
        return (None,)

    def part(array: Any, start: Any, end: Any) -> Any:
        return (array[start:end],)

    return nothing if isinstance(array, types.NoneType) else part


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Ask the processor to start loading ``array[index]``. It is only a hint, and never faults."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        view = context.make_array(array)(context, builder, arguments[0])
        row = context.cast(builder, arguments[1], index, types.intp)
        stride = builder.extract_value(view.strides, 0)
        address = cgutils.pointer_add(
            builder, view.data, builder.mul(row, stride), cgutils.voidptr_t
        )
        flags = [cgutils.int32_t(flag) for flag in (0, 3, 1)]  # read, keep close, data
        hint = ir.FunctionType(ir.VoidType(), [address.type, *(flag.type for flag in flags)])
        builder.call(
            cgutils.get_or_insert_function(builder.module, hint, "llvm.prefetch.p0"),
            [address, *flags],
        )

    return types.void(array, index), generate


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    view = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(view.data, [arguments[1]])


@intrinsic  # type: ignore[untyped-decorator]
def atomic_add(_: Any, counters: Any, index: Any, amount: Any) -> Any:
    """Add to ``counters[index]``, and return what it held. Earlier writes are seen with it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments)
        return builder.atomic_rmw("add", address, arguments[2], "seq_cst")

    return types.int64(counters, types.intp, types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def atomic_read(_: Any, counters: Any, index: Any) -> Any:
    """Return ``counters[index]`` as another thread last left it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load_atomic(_address(context, builder, signature, arguments), "seq_cst", 8)

    return types.int64(counters, types.intp), generate


@intrinsic  # type: ignore[untyped-decorator]
def atomic_swap(_: Any, counters: Any, index: Any, expected: Any, new: Any) -> Any:
    """Write to ``counters[index]`` if it still holds what is expected, and return whether so."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments)
        return builder.extract_value(builder.cmpxchg(address, *arguments[2:], "seq_cst"), 1)

    return types.boolean(counters, types.intp, types.int64, types.int64), generate


if sys.platform == "win32":
    _yield = ctypes.windll.kernel32.SwitchToThread
else:
    _yield = ctypes.CDLL(None).sched_yield
binding.add_symbol("nx_multires_yield", ctypes.cast(_yield, ctypes.c_void_p).value)
# Offers this thread's core to any other thread that is ready to run.
give_way = types.ExternalFunction("nx_multires_yield", types.int32())
