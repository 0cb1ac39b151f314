"""A fight's values in words: a summary for each row of a form, and the details beside it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from rich.cells import cell_len

from s3tui.engine.entries import Entry
from s3tui.engine.text import counted, percent
from s3tui.modes.editing.checking import Checked, Finding
from s3tui.modes.editing.document import Node
from s3tui.modes.editing.rehearsal import Milestone, Rehearsal
from s3tui.packs.shapes import Text
from s3tui.packs.words import KeyPath
from s3tui.systems.s3.combat.effect_text import effect_text, event_said, said
from s3tui.systems.s3.combat.plot.facts import EVENTS
from s3tui.systems.s3.combat.spec import Twist
from s3tui.systems.s3.effects import Effect, Trait, Word
from s3tui.systems.s3.fighters import Role
from s3tui.systems.s3.grammar import THIS_FIGHTER, sentence
from s3tui.systems.s3.names import Names
from s3tui.systems.s3.phrases import the
from s3tui.ui.s3.screens.editor.forms import (
    form_path,
    is_list,
    key_help,
    label,
    spoken,
    table_noun,
    without_toml,
)
from s3tui.ui.statblocks import stat_block
from s3tui.ui.text import CINNABAR, EMBER, FAINT, JADE, Part

RARE = EVENTS.bounds[0].least
"""What happens in fewer of the games than this is marked, as an event is in a balance report."""
_SHORT = 20
"""A value of up to this many characters always fits its row."""


def block_lines(entry: Entry) -> list[Part]:
    """An entry's stat block for a narrow pane, without its title or blank lines."""
    return [text for text in stat_block(entry).lines()[1:] if text]


def share_note(rehearsal: Rehearsal, milestone: Milestone) -> tuple[str, str]:
    """How often the games came to a milestone, with a style that marks a rare one."""
    share, games = rehearsal.share(milestone), rehearsal.trial.games
    text = f"in {percent(share)} of {games} games" if share else f"in none of {games} games"
    return text, JADE if share >= RARE else EMBER


class Wording:
    """Puts the values of one revision of a fight into words."""

    def __init__(self, checked: Checked) -> None:
        self.checked = checked
        self.document = checked.document

    def summary(self, node: Node) -> str:
        """The value at a node in a few words, or its default if it is not given."""
        document, spec = self.document, self.document.spec(node)
        if is_list(node):
            return ", ".join(map(self.summary, document.children(node).values()))
        if node.raw is None and node.owner is Role and node.path[-1] == "zone":
            return self._usual_zone(node)
        if node.raw is None and (spec is None or node.key is None or node.key.default is None):
            return self._scalar(node, node.key.default if node.key else None) or "—"
        if spec is None:
            return self._scalar(node, node.raw)
        table = document.table(node)
        if spec is Role:
            return self._role(node)
        if spec is Twist:
            return f"{self._trigger(node)}: {' '.join(table['text'].split())}"
        if issubclass(spec, Entry):
            return str(table.get("name", node.raw))
        if issubclass(spec, Effect | Word) and (value := self.checked.value(node)):
            return self._rule(node, value)
        return self._keys(node) or "—"

    def title(self, form: KeyPath, width: int) -> str:
        """The way to a form, as in "Event 2 › Gain › Fury". Its start gives way to `width`."""
        document, steps = self.document, []
        while form:
            node = document.at(form)
            spec = document.spec(node) or Node
            if spec is Role:
                steps.append(self.summary(document.at((*form, "fighter"))))
            elif issubclass(spec, Entry):
                steps.append(self.summary(node))
            elif issubclass(spec, Word):
                steps.append(table_noun(spec).capitalize())
            elif node.is_item:
                steps.append(f"{table_noun(spec).capitalize()} {int(form[-1]) + 1}")
            else:
                steps.append(label(node))
            form = form_path(document, form)
        for count in range(len(steps), 1, -1):
            shown = [*steps[:count], *(["…"] if steps[count:] else [])]
            if cell_len(title := " › ".join(reversed(shown))) <= width:
                return title
        return "".join(steps[:1])

    def link_from(self, node: Node) -> str:
        """The row of a link as the zone that it leads to lists it."""
        return f"{self.summary(self.document.at(node.path[:2]))} (its link)"

    def details(self, node: Node, rehearsal: Rehearsal | None) -> Iterator[Part]:
        """Yields the lines about a row: its faults, how often it happens, its help and rules."""
        for findings, style in ((self.checked.faults, CINNABAR), (self.checked.warnings, EMBER)):
            yield from ((finding_text(one), style) for one in _within(node, findings))
        if rehearsal and rehearsal.trial.games and (milestone := self.milestone(node)):
            text, style = share_note(rehearsal, milestone)
            yield f"{'Happens' if milestone.kind == 'event' else 'Gained'} {text}.", style
        if not (node.is_item and self.document.spec(node)) and (text := key_help(node)):
            yield text, FAINT
        yield from self._contents(node)
        if self.document.spec(node) is None and len(node.path) > 1:
            # A figure is easier to judge beside the rest of its fighter, weapon or zone.
            holder = self.document.at(node.path[: -2 if node.is_item else -1])
            if isinstance(entry := self.checked.value(holder), Entry) and holder.path:
                yield from ("", *block_lines(entry))

    def milestone(self, node: Node) -> Milestone | None:
        """What the trial games count for a row: an event, or a trait that an effect gives."""
        spec = self.document.spec(node)
        if spec is Twist:
            return Milestone("event", node.path[-1])
        for name, paths in self.given_traits.items():
            if any(node.path in (path, path[:-1]) for path in paths):
                return Milestone("trait", name)
        return None

    @cached_property
    def given_traits(self) -> dict[str, list[KeyPath]]:
        """The paths at which each trait is given, by its ID, other than by a hero or a talent."""
        given: dict[str, list[KeyPath]] = {}
        for node in self.document.own_fight_nodes:
            is_given = self.document.spec(node) is Trait and issubclass(node.owner or Node, Word)
            if is_given and node.path[0] != "heroes" and "talents" not in node.path:
                given.setdefault(self.document.entry_id(node), []).append(node.path)
        return given

    @cached_property
    def milestones(self) -> dict[Milestone, str]:
        """The fight's events and the traits that it can give, each in a few words."""
        document = self.document
        events = document.children(document.at(("events",)))
        names = {Milestone("event", index): self.summary(node) for index, node in events.items()}
        for trait in self.given_traits:
            names[Milestone("trait", trait)] = f"{document.names['traits'][trait]} is gained"
        return names

    def marks(self, node: Node) -> tuple[str, str]:
        """The sign and style for a row that has a fault or a warning within it."""
        for findings, mark in (
            (self.checked.faults, ("×", CINNABAR)),
            (self.checked.warnings, ("!", EMBER)),
        ):
            if _within(node, findings):
                return mark
        return " ", ""

    def _contents(self, node: Node) -> Iterator[Part]:
        """Yields the whole of a value that its row may have cut short."""
        spec = self.document.spec(node)
        if spec is Role:
            node = self.document.at((*node.path, "fighter"))
        if spec is Twist:
            yield self.summary(node)
            for key in ("do", "foes", "allies"):
                child = self.document.at((*node.path, key))
                if child.raw:
                    yield f"{label(child)}: {self.summary(child)}."
        elif spec and isinstance(value := self.checked.value(node), Entry):
            yield from block_lines(value)
        elif len(summary := self.summary(node)) > _SHORT and not is_list(node):
            yield summary

    def _scalar(self, node: Node, value: Any) -> str:
        """A flag, number, word or text. An ID is given as the name of what it stands for."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if not isinstance(value, str | int | float):
            return ""
        if isinstance(node.shape, Text):
            names = self.document.names.get(node.shape.names, {})
            return names.get(str(value)) or " ".join(str(value).split())
        return spoken(value)

    def _keys(self, node: Node) -> str:
        """The keys that are given in a small table, as in "hold out, rounds 5"."""
        spec = self.document.spec(node)
        parts: list[str] = []
        for name, child in self.document.children(node).items():
            if name in (getattr(spec, "shorthand", ""), "name", "text"):
                parts.insert(0, self.summary(child))
            elif child.raw is True:
                parts.append(spoken(name))
            elif child.raw is not None:
                parts.append(f"{spoken(name)} {self.summary(child)}")
        return ", ".join(part for part in parts if part != "—")

    def _role(self, node: Node) -> str:
        """A role, as in "3× Pirate · Deck"."""
        keys, table = self.document.children(node), self.document.table(node)
        name = table.get("name") or self.summary(keys["fighter"])
        count = f"{table['count']}× " if "count" in table else ""
        return count + name + (f" · {self.summary(keys['zone'])}" if "zone" in table else "")

    def _usual_zone(self, node: Node) -> str:
        """The zone in which a role starts if it names none."""
        zones = [*self.document.names["zones"].values()] or ["—"]
        is_hero = "heroes" in node.path or "allies" in node.path
        return zones[0 if is_hero else -1]

    def _trigger(self, node: Node) -> str:
        """When an event happens, as in "Round 3" or "Abbot bloodied"."""
        keys, table = self.document.children(node), self.document.table(node)
        if "when" not in table:
            again = f"+{table['every']}…" if "every" in table else ""
            return f"Round {table.get('round', '?')}{again}"
        who = self.summary(keys["who"])
        count = f"{table['count']} " if "count" in table else ""
        return f"{count}{who[:1].upper()}{who[1:]} {table['when']}"

    @cached_property
    def _names(self) -> Names:
        """The fight's names for rules text. They are read from the document, which may not load."""
        names = self.document.names
        zones = {id: the(name) for id, name in names["zones"].items()}
        return Names(zones, names["fighters"], names["traits"])

    def _rule(self, node: Node, value: Effect | Word) -> str:
        """An effect or a word in the game's own rules text."""
        if isinstance(value, Effect):
            return effect_text(value, owner=THIS_FIGHTER, names=self._names)
        holder = self.document.table(self.document.at(node.path[:-2]))
        if node.owner is Twist:
            watched = self.document.names["fighters"].get(holder.get("who", ""), "")
            return event_said([value], watched, self._names)
        return said([value], holder.get("when", "hit"), names=self._names)


def _within(node: Node, findings: list[Finding]) -> list[Finding]:
    """The findings that belong on a node's row. A fighter's own keys have rows beside it."""
    if node.owner is Role and node.path[-1] == "fighter":
        return [one for one in findings if one.path == node.path]
    return [one for one in findings if one.path[: len(node.path)] == node.path]


def finding_text(finding: Finding) -> str:
    """A fault or a warning as a sentence."""
    return sentence(without_toml(finding.message))


def findings_note(checked: Checked) -> str:
    """How a fight fares in `pack check`, as in "2 faults"."""
    if checked.faults:
        return counted(len(checked.faults), "fault")
    return counted(len(checked.warnings), "warning") if checked.warnings else "no faults"
