"""Caches that are stored on the object they serve, and so are freed with it."""

from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol, TypeVar, cast

_MISSING = object()


class Caches(defaultdict[object, dict[tuple[Any, ...], Any]]):
    """One owner's cached results, by function and then by arguments."""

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

    def decorate(function: Function) -> Function:
        @wraps(function)
        def cached(owner: Owner, *arguments: object) -> Any:
            results = owner.caches[function]
            result = results.get(arguments, _MISSING)
            if result is _MISSING:
                result = function(owner, *arguments)
                if len(results) >= maxsize:
                    results.clear()
                results[arguments] = result
            return result

        return cast(Function, cached)

    return decorate
