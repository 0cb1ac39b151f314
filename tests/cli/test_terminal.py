"""The game on a real pseudo-terminal."""

import os
import signal
import subprocess
import sys
from select import select

import pytest

from s3tui.storage.settings import Settings, save_settings
from tests.packing import PROVING_GROUND

pty = pytest.importorskip("pty")
ENTERED, LEFT = b"\x1b[?1049h", b"\x1b[?1049l"
NOISY = """
import os

class Noisy:
    def choose(self, decision):
        os.write(1, b"NOISE")
        os.write(2, b"NOISE")
        input("which? ")
"""


@pytest.fixture
def launch():
    master, slave = pty.openpty()
    games = []

    def start(*words):
        command = [sys.executable, "-m", "s3tui", *words]
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), slave)
        games.append(subprocess.Popen(command, **ends, start_new_session=True))
        os.close(slave)
        return games[0], terminal

    with open(master, "r+b", buffering=0) as terminal:
        yield start
    games[0].kill()
    games[0].wait()


def read_until(terminal, text):
    seen = b""
    while text not in seen:
        assert select([terminal], [], [], 60)[0], f"{text} never came"
        seen += terminal.read(65536)
    return seen


def test_a_stray_byte_a_noisy_policy_a_suspension_and_a_kill(launch, tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY, encoding="utf-8")
    save_settings(Settings(animation=False))
    policy = f"{tmp_path / 'noisy.py'}:Noisy"
    game, terminal = launch("play", "mirror", "--pack", PROVING_GROUND, "--opponent", policy)
    read_until(terminal, b"you get")
    terminal.write(b"\xe9\r")
    assert b"NOISE" not in read_until(terminal, b"Who plays the foes now?")
    terminal.write(b"\x1a")
    read_until(terminal, LEFT)
    os.waitpid(game.pid, os.WUNTRACED)
    game.send_signal(signal.SIGCONT)
    assert ENTERED in read_until(terminal, b"Who plays the foes now?")
    game.terminate()
    assert b"\x1b[?1000l" in read_until(terminal, LEFT)
    assert game.wait(60) == 128 + signal.SIGTERM


def test_it_exits_when_the_terminal_closes_without_a_signal(launch):
    game, terminal = launch()
    read_until(terminal, b"Skirmish")
    terminal.close()
    assert game.wait(60) == 128 + signal.SIGHUP
