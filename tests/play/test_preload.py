import subprocess
import sys

import pytest

# Runs a module as a program on a pretended platform, up to where it would begin to read its pipe.
SCRIPT = """
import os, runpy, sys, threading
import s3tui.arena.heartbeat, s3tui.arena.games, s3tui.ui.app

def report(*_):
    os._exit(10 + ("numpy" in sys.modules))

threading.Thread.start = s3tui.ui.app.S3App.__init__ = report
s3tui.arena.heartbeat.open_heartbeat = s3tui.arena.heartbeat.unlink_heartbeat = str
module, sys.platform = sys.argv[1:]
sys.argv[1:] = ["heartbeat"] if module.endswith("worker") else []
runpy.run_module(module, run_name="__main__")
"""


@pytest.mark.parametrize("module", ["s3tui.arena.worker", "s3tui.ui.web"])
@pytest.mark.parametrize(("platform", "loaded"), [("win32", True), ("linux", False)])
def test_on_windows_numpy_is_loaded_before_a_pipe_is_read(module, platform, loaded):
    assert subprocess.call([sys.executable, "-c", SCRIPT, module, platform]) == 10 + loaded
