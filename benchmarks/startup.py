"""Times the first screen against an empty Textual app's. It may take at most twice as long.

Both start as new processes on a pseudo-terminal, so this needs Linux or macOS.

python benchmarks/startup.py [--runs N]
"""

import fcntl
import os
import struct
import subprocess
import sys
import termios
from argparse import ArgumentParser
from statistics import median
from tempfile import TemporaryDirectory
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


def first_screen(arguments: list[str], sign: bytes, home: str) -> float:
    """Seconds from launch until the sign is drawn."""
    ours, theirs = os.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    environment = {**os.environ, "S3TUI_HOME": home, "TERM": "xterm-256color"}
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


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=11)
    runs = parser.parse_args().runs
    with TemporaryDirectory() as home:
        pairs = [
            (
                first_screen(["-c", EMPTY], b"Ready", home),
                first_screen(["-m", "s3tui"], b"Tutorial", home),
            )
            for _ in range(runs)
        ]
    empty, ours = map(median, zip(*pairs, strict=True))
    print(f"Empty app {empty * 1000:.0f} ms, s3tui {ours * 1000:.0f} ms: {ours / empty:.2f} times")
    return int(ours > 2 * empty)


if __name__ == "__main__":
    sys.exit(main())
