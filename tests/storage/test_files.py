import os
import stat

import pytest

from s3tui.cli import main
from s3tui.storage.files import Unwritable, write_atomically

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, FIFOs and modes")


@posix
@pytest.mark.parametrize("exists", [True, False])
def test_a_link_is_written_through(tmp_path, exists):
    link, target = tmp_path / "link.csv", tmp_path / "target.csv"
    link.symlink_to(target)
    if exists:
        target.write_bytes(b"old")
    write_atomically(link, b"new")
    assert (link.is_symlink(), target.read_bytes()) == (True, b"new")


@posix
def test_a_fifo_is_written_through(tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    with open(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(fifo, b"new")
        assert (reader.read(), fifo.is_fifo()) == (b"new", True)


@posix
def test_a_private_file_stays_private(tmp_path):
    (path := tmp_path / "mine").touch(0o600)
    write_atomically(path, b"new")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_failed_write_leaves_no_temporary_file(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(Unwritable, match="folder"):
        write_atomically(tmp_path / "folder", b"new")
    assert os.listdir(tmp_path) == ["folder"]


def test_a_tilde_means_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    assert main(["pack", "new", "~/mine.toml"]) == 0
    assert main(["odds", "10", "--pack=~/mine.toml"]) == 0
    assert (tmp_path / "mine.toml").is_file()
