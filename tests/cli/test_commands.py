import pytest

from s3tui.cli import main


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
