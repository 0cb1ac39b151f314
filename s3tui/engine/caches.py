"""Caches that are stored on the object they serve, and so are freed with it."""

from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from inspect import CO_VARARGS
from typing import Any, Protocol, TypeVar, cast

_MISSING = object()


class Caches(defaultdict[object, Any]):
    """One owner's cached results, by function and then by any other arguments."""

    def __init__(self) -> None:
        super().__init__(dict)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle of the owner starts with nothing cached."""
        return Caches, ()


class Owner(Protocol):
    """An object that results can be cached on, such as an activity or a fighter's sheet."""

    @property
    def caches(self) -> Caches:
        """The caches that are stored on this object."""


Function = TypeVar("Function", bound=Callable[..., Any])


def owned_cache(maxsize: int = 1) -> Callable[[Function], Function]:
    """Caches a function's results on its first argument, which must be an `Owner`.

    Any other arguments must be hashable and passed by position. Each owner keeps up to `maxsize`
    results of the function, and drops them all to make room for one more.
    """

    def keep(results: dict[object, Any], key: object, result: Any) -> Any:
        if len(results) >= maxsize:
            results.clear()
        results[key] = result
        return result

    def decorate(function: Function) -> Function:
        # Packing and hashing a tuple of arguments is most of the cost of a hit, so the two
        # commonest shapes of call do without one.
        def with_no_argument(owner: Owner) -> Any:
            result = owner.caches.get(function, _MISSING)
            if result is _MISSING:
                result = owner.caches[function] = function(owner)
            return result

        def with_one_argument(owner: Owner, argument: object) -> Any:
            results = owner.caches[function]
            result = results.get(argument, _MISSING)
            if result is _MISSING:
                result = keep(results, argument, function(owner, argument))
            return result

        def with_any_arguments(owner: Owner, *arguments: object) -> Any:
            results = owner.caches[function]
            result = results.get(arguments, _MISSING)
            if result is _MISSING:
                result = keep(results, arguments, function(owner, *arguments))
            return result

        wrappers: dict[int | None, Callable[..., Any]] = {1: with_no_argument, 2: with_one_argument}
        cached = wrappers.get(_fixed_arity(function), with_any_arguments)
        return cast(Function, wraps(function)(cached))

    return decorate


def _fixed_arity(function: Callable[..., Any]) -> int | None:
    """Returns the number of arguments that the function takes, or None if it can vary."""
    code = function.__code__
    return None if function.__defaults__ or code.co_flags & CO_VARARGS else code.co_argcount
