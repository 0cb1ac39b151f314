"""Asking somebody's policy what it would choose, and noticing when the answer proves nothing."""

import io
import pickle
import random
import sys
from collections.abc import Callable, Hashable
from functools import lru_cache
from inspect import unwrap
from types import CodeType, FunctionType, ModuleType
from typing import Any

from msgspec import Struct

from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.engine.stages import Option
from s3tui.play.policies import is_instance, new_policy
from s3tui.play.position import Position

_OWN_PACKAGES = ("s3tui", "s3tui_ai")
_STATELESS_PACKAGES = (*_OWN_PACKAGES, "builtins", "typing", "abc")
_LIBRARIES = sys.stdlib_module_names.union(_OWN_PACKAGES)
_PLAIN_TYPES = frozenset({type(None), bool, int, float, str, tuple, list, dict, Option})
_MOST_ANSWERS = 20_000


class _Fingerprint(Struct, frozen=True):
    """All of a policy that its choices may depend on."""

    state: bytes
    code: tuple[object, ...] | None
    """The classes, functions and modules that it uses, or None if they may hide more state."""


class StatelessCopy:
    """Asks a copy of a policy for choices, and discards those that rest on memory or chance.

    An answer counts only if choosing left the copy's state and the global random generators as
    they were, and a second copy gives the same one. A copy that has changed is replaced.
    An answer that counts is remembered for every policy with the same code and state.
    """

    def __init__(self, given: Any) -> None:
        """`given` is a policy's name or class, or an instance, which stands for both copies."""
        self._given = given
        if is_instance(given):
            self._copies, self._alike = [given, given], True
            return
        generators = _generator_states()
        self._copies = [new_policy(given), new_policy(given)]
        first, second = map(_fingerprint, self._copies)
        self._alike = not _rewind(generators) and _same_state(first, second)

    def choose(self, position: Position, ask: Callable[[Any], Option]) -> Option | None:
        """Returns what `ask` gets from the policy here, or None if memory or chance had a part."""
        before = _fingerprint(self._copies[0]) if self._alike else None
        if before is None:
            return None
        if before.code is None:
            return self._checked(ask, before)
        answers, key = _answers(position.activity), (before, position.phase, position.state)
        answer = answers.get(key)
        if answer is None and (answer := self._checked(ask, before)):
            if len(answers) > _MOST_ANSWERS:
                answers.clear()
            answers[key] = answer
        return answer

    def _checked(self, ask: Callable[[Any], Option], before: _Fingerprint) -> Option | None:
        """Asks both copies, and returns their answer if it counts."""
        generators = _generator_states()
        try:
            first, second = map(ask, self._copies)
        finally:
            changed = not _same_state(before, _fingerprint(self._copies[0]))
            if changed:
                self._copies = [new_policy(self._given), new_policy(self._given)]
            drew = _rewind(generators)
        return None if changed or drew or first != second else first


@owned_cache()
def _answers(activity: Activity[Any, Any]) -> dict[Hashable, Option]:
    """Returns the activity's store of answers, by fingerprint, phase and state."""
    return {}


def _same_state(first: _Fingerprint | None, second: _Fingerprint | None) -> bool:
    """Whether both fingerprints could be taken, and show the same state."""
    return first is not None and second is not None and first.state == second.state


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

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.named: list[object] = []
        """Everything for which only a name was written."""

    def persistent_id(self, value: object) -> str | None:
        """Returns a name to stand for code and s3tui's objects, or None to pickle a value."""
        kind = type(value)
        if kind in _PLAIN_TYPES:
            return None
        if isinstance(value, type | FunctionType | ModuleType | property):
            self.named.append(value)
            return getattr(value, "__qualname__", kind.__name__)
        if _package(kind.__module__) in _OWN_PACKAGES or hasattr(kind, "__get__"):
            self.named.append(value)
            return kind.__qualname__
        return None


def _fingerprint(policy: object) -> _Fingerprint | None:
    """Returns the policy's fingerprint, or None if some of its state cannot be read."""
    written = io.BytesIO()
    pickler = _StatePickler(written)
    try:
        values, functions = _shared_state(type(policy))
        pickler.dump([object.__getstate__(policy), *values])
    except (pickle.PicklingError, TypeError, AttributeError, ValueError, RecursionError):
        return None
    if not all(map(_is_library_code, pickler.named)):
        return _Fingerprint(written.getvalue(), None)
    return _Fingerprint(written.getvalue(), (type(policy), *functions, *pickler.named))


def _is_library_code(value: object) -> bool:
    """Whether the value is a module, class or plain function of s3tui's or of Python's own."""
    if isinstance(value, ModuleType):
        return _package(value.__name__) in _LIBRARIES
    if isinstance(value, type) or (isinstance(value, FunctionType) and not value.__closure__):
        return _package(value.__module__) in _LIBRARIES
    return False


def _shared_state(policy: type) -> tuple[list[object], list[FunctionType]]:
    """Returns the class's attributes with the variables that its code uses, and that code."""
    classes = [c for c in policy.__mro__ if _package(c.__module__) not in _STATELESS_PACKAGES]
    modules = {each.__module__ for each in classes}
    waiting = [
        value
        for each in classes
        for name, value in vars(each).items()
        if callable(value) or not name.startswith(("__", "_abc_"))
    ]
    values: list[object] = []
    functions: list[FunctionType] = []
    while waiting:
        value = waiting.pop()
        if callable(value):
            value = unwrap(value)
        if not isinstance(value, FunctionType) or value.__module__ not in modules:
            values.append(value)
        elif value not in functions:
            functions.append(value)
            scope = value.__globals__
            waiting += [scope[name] for name in _names(value.__code__) if name in scope]
            waiting += [cell.cell_contents for cell in value.__closure__ or ()]
            waiting += value.__defaults__ or ()
    return values, functions


def _package(module: str | None) -> str:
    """Returns the name of the module's top-level package."""
    return str(module).partition(".")[0]


@lru_cache(maxsize=1024)
def _names(code: CodeType) -> tuple[str, ...]:
    """Returns the global and attribute names that the code and its nested functions use."""
    names = code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names += _names(constant)
    return names
