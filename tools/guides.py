"""Follows a guide of the manual as a reader would: saves its files, and runs its commands."""

import re
import shlex
from collections.abc import Callable, Container
from pathlib import Path

GUIDES = Path(__file__).parent.parent / "docs" / "authors" / "guides"
NAMES = ("policy", "boss", "agent")
_TINY = {r"(--games |games=)\d+": r"\g<1>2", r"STEPS = \S+": "STEPS = 1"}


def blocks(name: str, tiny: bool = False) -> list[tuple[str, str]]:
    """The language and text of each code block in a guide. `tiny` shrinks the runs in them."""
    page = (GUIDES / f"{name}.md").read_text(encoding="utf-8")
    if tiny:
        for pattern, small in _TINY.items():
            page = re.sub(pattern, small, page)
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```", page)


def save_files(name: str, folder: Path, tiny: bool = False) -> None:
    """Writes to `folder` each of a guide's code blocks that opens with a file's name."""
    for _, text in blocks(name, tiny):
        if file := re.match(r"# (\w+\.\w+)\n", text):
            (folder / file[1]).write_text(text, encoding="utf-8")


def follow(
    name: str, folder: Path, run: Callable[[list[str]], object], extras: Container[str]
) -> int:
    """Runs a guide's commands in a tiny form, and returns how many were run.

    It stops where the guide installs an extra that is not in `extras`.
    """
    save_files(name, folder, tiny=True)
    script = "".join(text for language, text in blocks(name, tiny=True) if language == "sh")
    count = 0
    for line in script.replace("\\\n", "").splitlines():
        if extra := re.fullmatch(r'pip install "\.\[(\w+)\]"', line):
            if extra[1] not in extras:
                break
        else:
            run(shlex.split(line))
            count += 1
    return count
