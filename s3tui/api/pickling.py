"""Pickling a policy's class for the worker processes."""

import sys
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from io import BytesIO
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

_CACHED_FUNCTION = type(cache(len))


def pickled(policy: object) -> bytes:
    """Pickles as cloudpickle does, and also copes with the caches of `functools`."""
    stream = BytesIO()
    _Pickler(stream).dump(policy)
    return stream.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, obj: Any) -> Any:
        """Pickles cached properties, and unimportable cached functions, without caches."""
        # A cached function pickles as its name, which a worker cannot find in a script or notebook.
        if isinstance(obj, _CACHED_FUNCTION) and not _is_importable(obj):
            return _with_empty_cache, (obj.__wrapped__, obj.cache_parameters())
        # In Python 3.11, a cached property holds a lock, which does not pickle.
        if type(obj) is cached_property:
            return cached_property, (obj.func,), {"attrname": obj.attrname}
        return super().reducer_override(obj)


def _with_empty_cache(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    """Returns the function wrapped in a new `lru_cache` with these parameters."""
    return lru_cache(**parameters)(function)


def _is_importable(function: Any) -> bool:
    """Whether another process could import a function by its module and name."""
    module = sys.modules.get(function.__module__)
    names = getattr(function, "__qualname__", "").split(".")
    found: object = module
    for name in names:
        found = getattr(found, name, None)
    return found is function and function.__module__ != "__main__"
