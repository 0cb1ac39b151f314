"""The reference pages of the view and of the learning layout, from the types and docstrings."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import get_type_hints

from msgspec import Struct
from msgspec.structs import fields

from s3tui.engine import view
from s3tui.packs.explanations import docstrings, explain_table
from s3tui.play.odds import Odds
from s3tui.systems.s3.combat.encoding import observation, rows
from s3tui.systems.s3.combat.encoding.actions import ACTIONS

VIEWED = [
    "View",
    "Fighter",
    "Weapon",
    "Trick",
    "Ability",
    "Zone",
    "Objective",
    "Event",
    "Declared",
    "Opening",
]


def view_reference() -> str:
    """The Markdown page that lists every field of the view and the odds."""
    lines = ["# The view and the odds", "", "What `decision.view` and `decision.odds` return. "]
    lines[-1] += "[Policies](policies.md#the-view-and-the-odds) says how to use them."
    for kind in (*(getattr(view, name) for name in VIEWED), Odds):
        lines += ["", f"## {kind.__name__}", "", explain_table(kind), ""]
        lines += ["| Field | Type | |", "|---|---|---|"]
        for field in fields(kind) if issubclass(kind, Struct) else ():
            lines.append(
                f"| `{field.name}` | `{_type_name(field.type)}` | {_field_doc(kind, field.name)} |"
            )
        for name, member in vars(kind).items():
            if isinstance(member, property):
                hint, about = (
                    get_type_hints(member.fget)["return"],
                    " ".join(member.__doc__.split()),
                )
                lines.append(f"| `{name}` | `{_type_name(hint)}` | {about} |")
    return "\n".join(lines) + "\n"


def layout_reference() -> str:
    """The Markdown page that lists the features and actions of `fight_v1`."""
    features = observation.FEATURES
    lines = [
        "# The layout of `fight_v1`",
        "",
        "`fight_v1.FEATURES` and `fight_v1.ACTIONS` hold these names in order. "
        "[Learning agents](learning.md) says what fills each slot.",
        "",
        "## Observation",
        "",
        f"{len(features)} numbers, clipped to −1 to 1. A flag is 0 or 1. An empty slot is all 0.",
        "",
        f"It opens with a flag for each `kind` of decision ({_code_list(observation.KINDS)}) "
        f"and each `objective` ({_code_list(observation.OBJECTIVES)}).",
    ]
    titles = {rows.Situation: ["The situation"]}
    for block, row, count in observation.BLOCKS:
        titles.setdefault(row, []).append(f"`{block}.0` to `{block}.{count - 1}`")
    for row, names in titles.items():
        lines += ["", f"### {', then '.join(names)}", "", "| Feature | |", "|---|---|"]
        lines += [f"| `{name}` | {_field_doc(row, name)} |" for name in row.__struct_fields__]
    lines += ["", "## Actions", "", "| Numbers | Names |", "|---|---|", *_action_rows()]
    return "\n".join(lines) + "\n"


def _type_name(hint: object) -> str:
    """A type annotation as the manual shows it: without modules, and with "or" for `|`."""
    text = hint.__name__ if type(hint) in (type, type(Struct)) else str(hint)
    return re.sub(r"(\w+\.)+(?=\w)", "", text).replace("|", "or")


def _action_rows() -> Iterator[str]:
    """Yields a Markdown table row for each group of actions, with its numbers."""
    first = 0
    for _, group in groupby(ACTIONS, key=lambda name: name.rpartition(".")[0]):
        names = list(group)
        shown = f"`{names[0]}` to `{names[-1]}`" if names[-1][-1].isdigit() else _code_list(names)
        numbers = f"{first}-{first + len(names) - 1}" if len(names) > 1 else str(first)
        yield f"| {numbers} | {shown} |"
        first += len(names)


def _field_doc(kind: type, name: str) -> str:
    """The docstring of a class's field, or an empty string."""
    return docstrings(kind.__module__).get((kind.__name__, name), "")


def _code_list(names: Iterable[str]) -> str:
    """Names in backticks, separated by commas."""
    return ", ".join(f"`{name}`" for name in names)
