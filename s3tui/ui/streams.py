"""Keeping the terminal, or a tab's pipes, for the app alone while it runs."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any


class _Output(io.FileIO):
    """An output file that survives the closing of its terminal."""

    def write(self, data: Any) -> int:
        """Drops what a closed terminal refuses. Textual would wait for ever on its dead writer."""
        try:
            return super().write(data)
        except OSError:
            return len(data)


@contextmanager
def private_streams() -> Iterator[None]:
    """Reserves the standard streams for the app. A policy can neither read nor print."""
    with ExitStack() as stack:

        def swap(name: str, stream: object) -> None:
            stack.callback(setattr, sys, name, getattr(sys, name))
            setattr(sys, name, stream)

        swap("stdin", io.StringIO())
        nowhere = stack.enter_context(open(os.devnull, "wb"))
        # A Windows console is found by its standard handles, which have to stay.
        redirected = ("stdout", "stderr") if os.name == "posix" else ()
        for name in redirected:
            old = getattr(sys, f"__{name}__")
            old.flush()
            copy = io.BufferedWriter(_Output(os.dup(old.fileno()), "w"))
            stack.enter_context(new := io.TextIOWrapper(copy, old.encoding, old.errors))
            stack.callback(os.dup2, new.fileno(), old.fileno())
            stack.callback(old.flush)
            os.dup2(nowhere.fileno(), old.fileno())
            swap(name, new)
            swap(f"__{name}__", new)
        yield
