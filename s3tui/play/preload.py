"""What a process must import before one of its threads waits on piped input."""

import sys
from importlib import import_module


def preload_numpy() -> None:
    """Imports NumPy on Windows, where its first import hangs while a thread reads a piped stdin.

    See https://github.com/numpy/numpy/issues/24290. Elsewhere it is left until a policy needs it.
    """
    if sys.platform == "win32":
        import_module("numpy")
