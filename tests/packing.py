"""Small packs for tests, written in place."""

import re
from pathlib import Path
from textwrap import dedent

from s3tui.packs.library import Library
from s3tui.packs.problems import Broken
from s3tui.packs.source import PackSource

PROVING_GROUND = Path(__file__).parent / "data" / "proving-ground.toml"
FORMAT_ONE = PROVING_GROUND.with_name("format-1.toml")
RIDDLES = PROVING_GROUND.with_name("riddles.toml")
OBJECTIVES = PROVING_GROUND.with_name("objectives.toml")
SLUICE = PROVING_GROUND.with_name("sluice.toml")
_HEADER = {"format": "1", "id": '"test"', "name": '"Test"'}


def with_header(text):
    """The text, with whichever of `format`, `id` and `name` it lacks added on top."""
    text = dedent(text)
    top = re.split(r"(?m)^\s*\[", text)[0]
    missing = [key for key in _HEADER if not re.search(rf"(?m)^\s*{key}\s*=", top)]
    return "".join(f"{key} = {_HEADER[key]}\n" for key in missing) + text


def check(text):
    """A `Pack`, or a `Broken` with its faults."""
    source = PackSource(Path("test.toml"), with_header(text))
    return Library(checking=source).load(source)


def faults_in(text):
    """Each fault as `pack check` prints it."""
    pack = check(text)
    return [str(fault) for fault in pack.faults] if isinstance(pack, Broken) else []


def pack_from(text):
    pack = check(text)
    if isinstance(pack, Broken):
        raise pack.error()
    return pack


def scenario_from(text, id=None):
    """The scenario with that ID, or else the first adventure, or else the first scenario."""
    pack = pack_from(text)
    scenario = pack.playable(id) if id else (pack.adventures or pack.scenarios)[0]
    assert scenario, f"no scenario `{id}`"
    return scenario


class OnlyGiven(Library):
    """Leaves out the shipped packs, which are slow to load and will be rebalanced."""

    _built_in = ()


def library_of(*paths):
    return OnlyGiven(paths)


def written(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(with_header(text), encoding="utf-8")
    return path


def examples(page, language):
    """The code blocks of a page under docs/."""
    text = (Path(__file__).parents[1] / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)
