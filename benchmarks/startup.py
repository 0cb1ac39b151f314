"""The time to the first screen, beside an empty Textual app's.

Both start as new processes on a pseudo-terminal, so this needs Linux or macOS.
"""

import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from statistics import median
from time import perf_counter

EMPTY = """
from textual.app import App

class Empty(App):
    def render(self):
        return "Ready"

    def get_default_screen(self):
        screen = super().get_default_screen()
        screen.render = self.render
        return screen

Empty().run()
"""


def first_screen(arguments: list[str], sign: bytes) -> float:
    """Starts Python with these arguments, and returns the seconds until it draws `sign`."""
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    environment = {**os.environ, "TERM": "xterm-256color"}
    start = perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    )
    os.close(theirs)
    try:
        drawn = b""
        while sign not in drawn:
            drawn += os.read(ours, 65536)
        return perf_counter() - start
    finally:
        process.kill()
        process.wait()
        os.close(ours)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--runs", type=int, default=11)


def run(args: Namespace) -> None:
    pairs = [
        (first_screen(["-c", EMPTY], b"Ready"), first_screen(["-m", "s3tui"], b"Tutorial"))
        for _ in range(args.runs)
    ]
    empty, ours = map(median, zip(*pairs, strict=True))
    print(f"Empty app {empty * 1000:.0f} ms, s3tui {ours * 1000:.0f} ms: {ours / empty:.2f} times")
