"""Starts a new pack from a small working one."""

import json
import tomllib
from collections.abc import Collection
from importlib.resources import files
from pathlib import Path

from s3tui.engine.errors import BadInput
from s3tui.packs.finding import SUFFIXES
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
    text = files("s3tui.packs").joinpath("starter.toml").read_text(encoding="utf-8")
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
