"""What a process must do about NumPy before a policy imports it."""

import sys
from importlib import import_module

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
"""The environment that keeps NumPy to one core. The AI's matrices are too small to gain from more,
and idle threads spin."""


def preload_numpy() -> None:
    """Imports NumPy on Windows, where its first import hangs while a thread reads a piped stdin.

    See https://github.com/numpy/numpy/issues/24290. Elsewhere it is left until a policy needs it.
    """
    if sys.platform == "win32":
        import_module("numpy")
