"""Writes the pages of the manual that are derived from the code."""

from importlib.resources import files
from pathlib import Path

from s3tui.packs.reference import reference
from s3tui.systems import load_system, system_ids

DOCS = Path(__file__).parent.parent / "docs"
NOTICE = "<!-- Written by `make docs` from {}. -->\n\n"


def rules() -> str:
    source = files("s3tui.rules").joinpath("reference.md").read_text(encoding="utf-8")
    return NOTICE.format("s3tui/rules/reference.md") + source


def flows() -> str:
    lines = [
        "# Flow diagrams",
        "",
        "Each activity's phases, and the triggers that lead between them. "
        "[The architecture](architecture.md) says how they are enforced.",
    ]
    for system in map(load_system, system_ids()):
        kinds: dict[str, list[str]] = {}
        for kind, activity in system.activities.items():
            kinds.setdefault(activity.flow.diagram(), []).append(kind)
        for diagram, names in kinds.items():
            lines += ["", f"## {system.name}: {' and '.join(names)}", ""]
            lines += ["```mermaid", diagram, "```"]
    return NOTICE.format("the machines") + "\n".join(lines) + "\n"


def pack_reference() -> str:
    return NOTICE.format("the pack types and their docstrings") + reference()


PAGES = {"rules.md": rules, "flows.md": flows, "pack-reference.md": pack_reference}

if __name__ == "__main__":
    for name, write in PAGES.items():
        (DOCS / name).write_text(write(), encoding="utf-8", newline="\n")
