"""Compiling kernels. Like `cache.py`, this uses numba's private interface."""

from collections.abc import Callable
from copy import copy
from functools import cache
from graphlib import TopologicalSorter
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.types.misc import unliteral

from solver.defaults import BEFORE_COMPILING
from solver.kernels.cache import DiskCache

F = TypeVar("F", bound=Callable[..., Any])
Record = Any  # one numpy record, such as a workspace's whole memory, which numba passes by pointer
Array = Any


class _KernelCode(JITCodeLibrary):  # type: ignore[misc]
    """A kernel's code, which is linked, optimised and made into machine code only within an entry.

    numba would do all that for each function, and again for each function that calls it.
    """

    def _optimize_functions(self, _: object) -> None:
        """The entry's passes do this too."""

    def finalize(self) -> None:
        self._finalized = True


class _EntryCode(_KernelCode):
    """An entry's code, which links in every kernel that it can reach."""

    _linking_libraries: list[Any]

    def finalize(self) -> None:
        callers: dict[Any, list[Any]] = {}
        for library in (reached := [self]):
            is_unlinked = library is self or type(library) is _KernelCode
            for called in library._linking_libraries if is_unlinked else ():
                reached += [called] * (called not in callers)
                callers.setdefault(called, []).append(library)
        # The linker drops a function that nothing calls yet, so each must come after its callers.
        self._linking_libraries = list(TopologicalSorter(callers).static_order())[1:]
        JITCodeLibrary.finalize(self)


@cache
def _memoised(context: Any) -> Any:
    """A copy of a typing context that works out the type of each call, such as `a & b`, only once."""
    own, known = copy(context), {}

    def resolve(function: Any, types: Any, named: Any) -> Any:
        if any(isinstance(each, slice) for each in types):  # Python 3.11 cannot hash a slice.
            return context.resolve_function_type(function, types, named)
        if (call := (function, *types, *dict(named).items())) not in known:
            known[call] = context.resolve_function_type(function, types, named)
        return known[call]

    own.resolve_function_type = resolve
    return own


# Kernels have no closures, no expressions on whole arrays, and no references to release.
_NEEDLESS_PASSES = ("InlineClosureLikes", "NopythonRewrites", "IRLegalization")


class _Compiler(Compiler):  # type: ignore[misc]
    """numba's compiler without the work that kernels do not need. It takes about half as long.

    Most of the gain is from `_KernelCode`. `_memoised` and the passes left out save about a tenth each.
    """

    def define_pipelines(self) -> Any:
        state, target = self.state, self.state.targetctx  # This target is a copy for the one function.
        state.typingctx = target.typing_context = _memoised(state.typingctx)
        if state.flags.no_cpython_wrapper:
            codegen = copy(target.codegen())
            codegen.set_env = lambda *_: None  # It would write to machine code, and a kernel has none.
            state.library = _KernelCode(codegen, state.func_id.func_qualname)
        else:
            state.library = _EntryCode(target.codegen(), state.func_id.func_qualname)
            state.library.enable_object_caching()
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0].__name__ not in _NEEDLESS_PASSES]
        pipeline.finalize()
        return [pipeline]


# Kernels never allocate: callers own all memory, which is how it is capped. That lets us switch off
# numba's reference counting, whose atomic operations would otherwise dominate the small functions.
_OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "pipeline_class": _Compiler,
}
KERNEL_OPTIONS = {**_OPTIONS, "no_cpython_wrapper": True}


def kernel(function: F) -> F:
    """Compile a function that only other kernels call."""
    return cast(F, _without_literals(numba.njit(**KERNEL_OPTIONS)(function)))


def entry(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    if numba.config.DISABLE_JIT:
        return cast(F, _refuse_to_interpret)
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = DiskCache(dispatcher)
    return cast(F, _without_literals(dispatcher))


def _without_literals(dispatcher: Any) -> Any:
    """numba would compile a function anew for each constant that it is called with."""
    if template_of := getattr(dispatcher, "get_call_template", None):
        dispatcher.get_call_template = lambda types, named: template_of(tuple(map(unliteral, types)), named)
    return dispatcher


def _refuse_to_interpret(*_: object) -> None:
    """Kernels use machine instructions and 64-bit overflow, which Python lacks."""
    raise OSError("NUMBA_DISABLE_JIT is set, but the engines only run compiled: unset it")


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        while BEFORE_COMPILING:
            BEFORE_COMPILING.pop()()

    def on_end(self, _: object) -> None:
        """Only the start is news."""


event.register("numba:compile", _Announcer())
