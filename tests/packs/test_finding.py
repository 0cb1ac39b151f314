"""Zipped packs, skipped files, and packs with one file that does not parse."""

from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from s3tui.cli import main
from s3tui.packs.library import user_folder
from tests.packing import PROVING_GROUND, library_of

GROUND = PROVING_GROUND.read_text(encoding="utf-8")
HEAD = 'format = 1\nid = "mine"\nname = "Mine"\n'
CLUB = '[weapons.club]\nname = "Club"\nskill = "melee"\ndamage = 2\n'


def install(files):
    for name, text in files.items():
        (path := user_folder() / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def zipped(files, method=ZIP_DEFLATED):
    user_folder().mkdir(parents=True)
    with ZipFile(user_folder() / "mine.zip", "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)


def faults():
    (broken,) = library_of().broken
    return [str(fault) for fault in broken.faults]


@pytest.mark.parametrize(
    "files",
    [
        {"ground.toml": GROUND},
        {"pack.toml": GROUND, "a/more.toml": "", "README.md": ""},
        {"mine/": "", "mine/pack.toml": GROUND, "mine/a.json": "{}", "__MACOSX/mine/a.json": "?"},
    ],
)
def test_a_zipped_pack_loads(files):
    zipped(files)
    assert library_of().find("mirror").pack == "proving-ground"


@pytest.mark.parametrize(
    ("files", "method", "cause"),
    [
        ({"pack.toml": "#" * 10_000_001}, ZIP_DEFLATED, "limit is 10 MB"),
        ({"a/pack.toml": HEAD, "b/pack.toml": HEAD}, ZIP_DEFLATED, "must hold one pack"),
        ({"pack.toml": HEAD}, ZIP_BZIP2, "unpack it"),
        ({"pack.toml": HEAD, "a.toml": "\nx = 1"}, ZIP_DEFLATED, "a.toml:2: x: unknown key"),
    ],
)
def test_a_faulty_zip_says_why(files, method, cause):
    zipped(files, method)
    assert cause in faults()[0]


@pytest.mark.parametrize(
    ("name", "fix"),
    [
        ("mine.toml.txt", "rename it to `mine.toml`"),
        ("mine.rar", "unpack it"),
        ("mine.zip", "not a sound zip"),
        ("mine.yaml", "as TOML or JSON"),
        ("mine/pack.toml.txt", "rename it to `pack.toml`"),
        ("outer/mine/pack.toml", "move `mine` out of it"),
    ],
)
def test_what_is_skipped_is_named_with_the_fix(name, fix):
    install({name: GROUND, "Thumbs.db": ""})
    assert fix in faults()[-1]


def test_a_skipped_part_of_a_pack_is_a_warning(capsys):
    install({"mine/pack.toml": HEAD, "mine/foes.toml.txt": "", "mine/README.txt": ""})
    assert main(["pack", "check", str(user_folder() / "mine")]) == 0
    (warning,) = capsys.readouterr().err.splitlines()
    assert warning.endswith("foes.toml.txt: skipped; to load it, rename it to `foes.toml`")


@pytest.mark.parametrize("illegible", ["gear.toml", "pack.toml"])
def test_a_syntax_error_hides_no_other_fault_and_invents_none(illegible):
    files = {
        "pack.toml": HEAD + 'system = "s3"\n',
        "gear.toml": CLUB,
        "foes.toml": '[fighters.ox]\nname = "Ox"\nfortitude = 800\nweapons = ["club", "pike"]',
    }
    files[illegible] += "oops\n"
    install({f"mine/{name}": text for name, text in files.items()})
    found = faults()
    assert f"{illegible}:" in found[0] and "not valid TOML" in found[0]
    assert [fault for fault in found if "800" in fault or "`pike`" in fault] == found[1:]
    assert len(found) == 3


def test_a_zip_that_is_damaged_at_any_byte_loads_or_is_named_as_broken():
    zipped({"mine/pack.toml": HEAD, "mine/a.toml": CLUB})
    path = user_folder() / "mine.zip"
    sound = path.read_bytes()
    for index in range(len(sound)):
        for byte in (b"\x00", b"\xff"):
            path.write_bytes(sound[:index] + byte + sound[index + 1 :])
            library = library_of()
            assert [each.path for each in (*library.packs, *library.broken)] == [path]
