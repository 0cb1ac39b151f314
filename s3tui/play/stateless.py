"""Asking somebody's policy what it would choose, and noticing when the answer proves nothing."""

import io
import pickle
import random
import sys
from collections.abc import Callable, Iterator
from inspect import unwrap
from types import CodeType, FunctionType, ModuleType
from typing import Any

from s3tui.engine.stages import Option

_OWN_PACKAGES = ("s3tui", "s3tui_ai")
_STATELESS_PACKAGES = (*_OWN_PACKAGES, "builtins", "typing", "abc")


class StatelessCopy:
    """Asks a copy of a policy for choices, and discards those that rest on memory or chance.

    An answer counts only if choosing left the copy's state and the global random generators as
    they were, and a second copy gives the same one. A copy that has changed is replaced.
    """

    def __init__(self, make: Callable[[], Any]) -> None:
        self._make = make
        generators = _generator_states()
        self._copies = [make(), make()]
        first, second = map(_fingerprint, self._copies)
        self._alike = not _rewind(generators) and first is not None and first == second

    def choose(self, ask: Callable[[Any], Option]) -> Option | None:
        """Returns what `ask` gets from the policy, or None if memory or chance had a part."""
        if not self._alike:
            return None
        generators, before = _generator_states(), _fingerprint(self._copies[0])
        try:
            first, second = map(ask, self._copies)
        finally:
            changed = _fingerprint(self._copies[0]) != before
            if changed:
                self._copies = [self._make(), self._make()]
            drew = _rewind(generators)
        return None if changed or drew or before is None or first != second else first


def _generator_states() -> tuple[Any, bytes]:
    """The states of the global generators of `random` and, if it is loaded, of NumPy."""
    numpy = sys.modules.get("numpy.random")
    return random.getstate(), pickle.dumps(numpy.get_state(legacy=False)) if numpy else b""


def _rewind(states: tuple[Any, bytes]) -> bool:
    """Puts the global generators back to those states. True if one had moved."""
    if _generator_states() == states:
        return False
    random.setstate(states[0])
    if states[1]:
        sys.modules["numpy.random"].set_state(pickle.loads(states[1]))
    return True


class _StatePickler(pickle.Pickler):
    """Writes only a name for code, and for s3tui's own objects, whose caches change no choice."""

    def persistent_id(self, value: object) -> str | None:
        """Returns a name to stand for code and s3tui's objects, or None to pickle a value."""
        if isinstance(value, type | FunctionType | ModuleType | property):
            return getattr(value, "__qualname__", type(value).__name__)
        kind = type(value)
        if kind is not Option and _package(kind) in _OWN_PACKAGES:
            return kind.__qualname__
        return kind.__qualname__ if hasattr(kind, "__get__") else None


def _fingerprint(policy: object) -> bytes | None:
    """Returns all of the policy's state as bytes, or None if some of it cannot be read."""
    written = io.BytesIO()
    try:
        _StatePickler(written).dump([object.__getstate__(policy), *_shared_state(type(policy))])
    except (pickle.PicklingError, TypeError, AttributeError, ValueError, RecursionError):
        return None
    return written.getvalue()


def _shared_state(policy: type) -> Iterator[object]:
    """Yields the class's attributes, and the variables that its methods and helpers use."""
    classes = [each for each in policy.__mro__ if _package(each) not in _STATELESS_PACKAGES]
    modules = {each.__module__ for each in classes}
    waiting = [
        value
        for each in classes
        for name, value in vars(each).items()
        if callable(value) or not name.startswith(("__", "_abc_"))
    ]
    seen: set[FunctionType] = set()
    while waiting:
        value = waiting.pop()
        if callable(value):
            value = unwrap(value)
        if not isinstance(value, FunctionType):
            yield value
        elif value.__module__ in modules and value not in seen:
            seen.add(value)
            scope = value.__globals__
            waiting += [scope[name] for name in _names(value.__code__) if name in scope]
            waiting += [cell.cell_contents for cell in value.__closure__ or ()]
            waiting += value.__defaults__ or ()


def _package(kind: type) -> str:
    """Returns the name of the top-level package that defines the class."""
    return kind.__module__.partition(".")[0]


def _names(code: CodeType) -> Iterator[str]:
    """Yields the global and attribute names that the code and its nested functions use."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
