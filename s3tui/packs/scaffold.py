"""Starts a new pack from a small working one, with tests of its own."""

import json
import os
import tomllib
from collections.abc import Collection
from importlib.resources import files
from pathlib import Path
from string import Template

from s3tui.engine.errors import BadInput
from s3tui.packs.finding import SUFFIXES
from s3tui.packs.library import user_folder
from s3tui.packs.words import fold, id_fault, slug


def scaffold(path: Path, taken: Collection[str]) -> tuple[str, Path]:
    """Writes a starter pack with an ID that is not `taken`, and returns its ID and file.

    The pack is a folder unless `path` ends in `.toml` or `.json`.
    """
    is_file = path.suffix.lower() in SUFFIXES
    if path.suffix.lower() in (".yaml", ".yml", ".ini", ".xml", ".txt", ".zip"):
        raise BadInput(f"a pack is a `.toml` file, a `.json` file or a folder, not `{path.suffix}`")
    target = path if is_file else path / "pack.toml"
    stem = (target.absolute().parent.name if target.stem == "pack" else path.stem) or "my-pack"
    name = slug(stem)[:60]
    name = "my-pack" if id_fault(name) else name
    while fold(name) in map(fold, taken):
        name = f"my-{name}"
    text = _starter("starter.toml")
    # Only an ASCII key can go without quotes.
    fight = f"{name}-fight" if name.isascii() else f'"{name}-fight"'
    text = text.replace('"starter"', f'"{name}"').replace(".starter-fight", f".{fight}")
    text = text.replace('"Starter"', f'"{name.replace("-", " ").title()}"')
    if target.suffix.lower() == ".json":
        text = json.dumps(tomllib.loads(text), indent=2, ensure_ascii=False) + "\n"
    try:
        is_empty_folder = path.is_dir() and not is_file and not any(path.iterdir())
        if path.exists() and not is_empty_folder:
            raise BadInput(f"`{path}` already exists; choose a new name")
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise BadInput(f"cannot write `{target}`: {error.strerror}") from None
    return name, target


def scaffold_tests(name: str, file: Path) -> Path:
    """Writes the tests of a starter pack in a new folder, and returns it. Raises `BadInput`.

    `name` and `file` are what `scaffold` returned.
    """
    pack = "Path(__file__).parents[1]"
    is_loose = os.path.realpath(file.parent) == os.path.realpath(user_folder())
    if file.stem == "pack" and not is_loose:
        folder = file.with_name("tests")
    else:
        pack += f" / {_string_literal(file.name)}"
        # Among the user's packs, any folder that is not hidden would be read as one.
        folder = file.with_name(f".{name}-tests" if is_loose else f"{name}-tests")
    test = Template(_starter("starter_test.txt"))
    texts = {
        # Each pack's file has its own name, or pytest could not run two of them together.
        f"test_{name.replace('-', '_')}.py": test.substitute(
            pack=pack, fight=_string_literal(f"{name}-fight")
        ),
        "conftest.py": _starter("starter_conftest.txt"),
        ".gitignore": _starter("starter_gitignore.txt"),
    }
    try:
        folder.mkdir()
        for file_name, text in texts.items():
            (folder / file_name).write_text(text, encoding="utf-8")
    except FileExistsError:
        raise BadInput(f"`{folder}` already exists, and is left as it is") from None
    except OSError as error:
        raise BadInput(f"cannot write `{folder}`: {error.strerror}") from None
    return folder


def _starter(file_name: str) -> str:
    """Returns the text of one of the files that a new pack is made from."""
    return files("s3tui.packs").joinpath(file_name).read_text(encoding="utf-8")


def _string_literal(text: str) -> str:
    """Returns the text as Python source, in double quotes where that needs no escapes."""
    literal = repr(text)
    return f'"{text}"' if literal == f"'{text}'" and '"' not in text else literal
