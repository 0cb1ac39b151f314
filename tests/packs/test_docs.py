"""The guide, the reference and the schema all agree with the loader."""

import re
import shlex
import tomllib
from itertools import combinations
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from s3tui.cli import main
from s3tui.packs.library import Library
from s3tui.packs.overrides import override
from s3tui.packs.reference import system_reference
from s3tui.packs.schema import pack_schema
from s3tui.systems import system_ids
from tests.packing import FORMAT_ONE, PROVING_GROUND, examples, faults_in, written

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "authors" / "packs.md").read_text(encoding="utf-8")
SCHEMA = pack_schema()
VALIDATOR = Draft202012Validator(SCHEMA)


def test_the_guides_packs_load_and_its_settings_apply(tmp_path):
    blocks = examples("authors/packs.md", "toml")
    sequel, house = [block for block in blocks if "depends" in block]
    first = written(tmp_path / "a.toml", "\n".join(b for b in blocks if "depends" not in b))
    library = Library([first, written(tmp_path / "b.toml", sequel)])
    chief = library.find("rematch").foes[0].fighter
    assert chief.skills == {"melee": 6, "evasion": 6}
    assert library.find("toll-at-night").heroes[0].fighter.armor is None
    patched = Library([first, written(tmp_path / "c.toml", house)]).find("toll-at-night")
    assert patched.heroes[0].fighter.weapons[0].damage == 3
    toll = library.find("toll")
    settings = re.findall(r"(?m)^\| `([\w.]+)=(\w+)`", GUIDE)
    assert settings and all(override(toll, {key: text}) != toll for key, text in settings)


def test_the_guides_fault_is_what_is_printed():
    (fault,) = faults_in(examples("authors/packs.md", "toml")[0].replace('["pole"]', '["ploe"]'))
    assert [fault.replace("test", "salt-road") + "\n"] == examples("authors/packs.md", "text")


def test_the_guides_commands_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = "".join(examples("authors/packs.md", "sh")).splitlines()
    assert {main(shlex.split(command.split(">")[0])[1:]) for command in commands} == {0}


@pytest.mark.parametrize("system", system_ids())
def test_the_reference_prints_each_table_once(system):
    sections = system_reference(system).split("\n## ")[1:]
    titles = [section.splitlines()[0] for section in sections]
    assert len(titles) == len(set(titles))
    tables = [set(re.findall(r"(?m)^\| `.*", section)) for section in sections]
    assert max(len(first & second) for first, second in combinations(tables, 2)) <= 5


def test_the_schema_accepts_every_shipped_file():
    assert SCHEMA["$defs"]["s3.Weapon"]["properties"]["offense"]["description"]
    for path in (*(ROOT / "content").rglob("*.toml"), PROVING_GROUND, FORMAT_ONE):
        assert VALIDATOR.is_valid(tomllib.loads(path.read_text(encoding="utf-8"))), path


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("format = 1", "format = 2"),
        ("damage = 2", "damge = 2"),
        ("melee = 8", "melee = 101"),
        ("melee = 8", "mele = 8"),
        ("fortitude = 10", ""),
        ('"combat"', '"chase"'),
        ('["brute"]', "[{ count = 2 }]"),
        ("[weapons.", "[weapon."),
    ],
)
def test_the_schema_refuses_slips(old, new):
    text = PROVING_GROUND.read_text(encoding="utf-8")
    assert not VALIDATOR.is_valid(tomllib.loads(text.replace(old, new)))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[weapons.x]\nname = "X"\nskill = "melee"\ndamge = 2', "'damge' was unexpected"),
        ('[weapon.x]\nname = "X"', "'weapon' was unexpected"),
        ("[characters.x]\nnmae = 1", "'system' is a required property"),
        ('system = "d10"\n[characters.x]\nextends = "y"\nnmae = 1', "'nmae' was unexpected"),
        (
            '[traits.x]\nname = "X"\neffects = [{ when = "hit", do = [{ hael = 1 }] }]',
            "'hael' is not",
        ),
        (
            '[traits.x]\nname = "X"\neffects = [{ when = "hit", do = [{ heal = 0 }] }]',
            "minimum of 1",
        ),
    ],
    ids=range(6),
)
def test_the_schema_names_the_slip_in_a_file_with_no_header(text, named):
    assert any(named in error.message for error in VALIDATOR.iter_errors(tomllib.loads(text)))


def test_the_schema_accepts_the_guides():
    for text in (
        *examples("authors/packs.md", "toml"),
        "\n".join(examples("authors/effects.md", "toml")),
    ):
        assert VALIDATOR.is_valid(tomllib.loads(text)), text
