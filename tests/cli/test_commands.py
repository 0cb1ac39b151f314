import os
import sys
from contextlib import redirect_stderr, redirect_stdout

import pytest

from s3tui.cli import main
from s3tui.cli.common import command_line


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("plya", "did you mean `play`"),
        ("--seed 3", "name a command, such as `play`, before `--seed`"),
        ("odds 5 --pack nope", "no such file"),
        ("pack schema --pack nope", "no such file"),
        ("policy list --pack nope", "no such file"),
        ("policy new mine.py --pack nope", "no such file"),
        (f"policy new {'x' * 300}", "cannot write"),
    ],
)
def test_bad_input_gets_one_line(capsys, monkeypatch, tmp_path, command, cause):
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), cause in err) == ("", 1, True)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["--help", "--version", "odds 5", "roll 5", "pack list --json"])
def test_output_that_cannot_be_written_fails_in_one_line(capsys, command):
    with open("/dev/full", "w", encoding="utf-8") as full, redirect_stdout(full):
        assert main(command.split()) == 2
    err = capsys.readouterr().err
    assert err == "s3tui: cannot write to standard output: No space left on device\n"


def test_a_closed_output_fails_in_one_line(capsys):
    with redirect_stdout(None):
        assert main(["odds", "5"]) == 2
    assert capsys.readouterr().err.startswith("s3tui: standard output is closed")


def test_with_standard_error_closed_no_warning_joins_the_output(capsys):
    with redirect_stderr(None):
        assert main(["plya"]) == 2
        sys.stderr.close()
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("platform", "quoted"),
    [("linux", r"'C:\a.py:A' 'R&D' 'my pack'"), ("win32", r'C:\a.py:A "R&D" "my pack"')],
)
def test_a_suggested_command_is_quoted_for_the_platform(monkeypatch, platform, quoted):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        line = command_line(r"C:\a.py:A", "R&D", "my pack")
    assert line == f"s3tui {quoted}"
