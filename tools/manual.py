"""Writes the pages of the manual that are derived from the code."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from s3tui.packs.reference import shared_reference, system_reference
from s3tui.systems import load_system, rules_text, system_ids
from tools.api_reference import layout_reference, view_reference

DOCS = Path(__file__).parent.parent / "docs"
NOTICE = "<!-- Written by `make docs` from {}. -->\n\n"


def rules(system: str) -> str:
    """The manual's page of a system's rules, copied from its `reference.md`."""
    source = f"s3tui/systems/{system.replace('-', '_')}/reference.md"
    return NOTICE.format(source) + rules_text(system)


def flows() -> str:
    """The manual's page of flow diagrams, with one for each different state machine."""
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


def pack_reference(system: str | None = None) -> str:
    """Return the pack reference's page for `system`, or without one its first page."""
    page = system_reference(system) if system else shared_reference()
    return NOTICE.format("the pack types and their docstrings") + page


PAGES: dict[str, Callable[[], str]] = {
    "players/rules.md": partial(rules, "s3"),
    **{f"players/companions/{name}.md": partial(rules, name) for name in system_ids()[1:]},
    "developers/flows.md": flows,
    "authors/pack-reference/README.md": pack_reference,
    **{f"authors/pack-reference/{name}.md": partial(pack_reference, name) for name in system_ids()},
    "authors/view-reference.md": lambda: NOTICE.format("s3tui/engine/view.py") + view_reference(),
    "authors/learning-reference.md": lambda: NOTICE.format("the encoder") + layout_reference(),
}

if __name__ == "__main__":
    for name, write in PAGES.items():
        (DOCS / name).write_text(write(), encoding="utf-8", newline="\n")
