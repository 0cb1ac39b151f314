"""What the editor's lists offer: entries to use, things to mention, and fixed words."""

from functools import partial
from typing import Any

from s3tui.engine.entries import Entry, Scenario
from s3tui.modes.editing.document import TABLE_NAMES, Document, Node
from s3tui.modes.editing.session import Editing
from s3tui.packs.shapes import Text
from s3tui.storage.heroes import saved_heroes
from s3tui.systems.s3.combat.occasion_text import occasion
from s3tui.systems.s3.combat.spec import Twist
from s3tui.systems.s3.effects import Effect
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.grammar import THIS_FIGHTER, Voice
from s3tui.ui.s3.screens.editor.wording import block_lines
from s3tui.ui.s3.screens.roster import fighter_facts
from s3tui.ui.screens.search import SearchRow
from s3tui.ui.text import Part

_WORD_NOTES = {
    "self": "whoever has the effect, or whom the event watches",
    "other": "the target, or the attacker",
    "allies": "the others on the same side",
    "enemies": "the opposing side",
    "here": "where self stands",
    "there": "where the other stands",
    "away": "the linked zone with the fewest enemies",
}
_EVENT_NOTES = {
    "round": "as a set round begins",
    "falls": "when somebody is knocked out",
    "bloodied": "when somebody is down to half their Fortitude",
    "enters": "when somebody comes into a zone",
    "alone": "when somebody is the last of their side",
}


def entries_on_offer(
    editing: Editing, node: Node, spec: type[Entry]
) -> list[tuple[SearchRow, Any]]:
    """The fight's own entries of a type, the user's heroes, and then those of every pack.

    Each comes with the value that puts it in the fight.
    """
    document, offers = editing.document, list[tuple[SearchRow, Any]]()
    own = {n.raw: n for n in document.nodes if document.is_own(n) and n.shape == node.shape}
    for name, used in own.items():
        detail = partial(_own_lines, editing, used)
        offers.append((SearchRow(document.table(used)["name"], "this fight", detail), name))
    loaded: list[tuple[Entry, str]] = []
    if spec is Fighter:
        loaded += [(hero, "your hero") for hero in saved_heroes()]
    for pack in editing.other_packs:
        if pack.listed and issubclass(spec, Scenario):
            loaded += [(one, pack.name) for one in pack.scenarios if one.kind == "chase"]
        elif pack.listed:
            loaded += [(entry, pack.name) for entry in pack.entries(TABLE_NAMES[spec])]
    if spec is Fighter:
        for_heroes = "heroes" in node.path or "allies" in node.path
        loaded.sort(key=lambda pair: getattr(pair[0], "hero", False) != for_heroes)
    for entry, source in loaded:
        notes = ["boss"] if getattr(entry, "boss", False) else []
        notes += [] if source == document.core.name else [source]
        notes += [fighter_facts(entry)] if isinstance(entry, Fighter) else []
        offers.append(
            (SearchRow(entry.name, " · ".join(notes), partial(block_lines, entry)), entry)
        )
    return offers


def mention_choices(document: Document, node: Node, shape: Text) -> dict[str, SearchRow]:
    """The zones, fighters or traits that a key can name, and its fixed words, by their IDs."""
    words = list(shape.words)
    if node.path[0] == "events" and "effects" not in node.path:
        # An event has no other, and has a self only if it watches somebody.
        events = document.fight.get("events", [])
        watches = "who" in events[node.path[1]] if int(node.path[1]) < len(events) else False
        absent = ["other", "there", "allies", "enemies", *([] if watches else ["self", "here"])]
        words = [word for word in words if word not in absent]
    named = {id: SearchRow(name) for id, name in document.names[shape.names].items()}
    return {word: SearchRow(word, _WORD_NOTES.get(word, "")) for word in words} | named


def fixed_word_note(node: Node, value: Any) -> str:
    """What a value of `when` means. The other fixed words are explained by their key's help."""
    if node.path[-1] != "when":
        return ""
    if node.owner is Twist:
        return _EVENT_NOTES[value]
    if node.owner is Effect:
        text = occasion(Effect(when=value), Voice(THIS_FIGHTER), "when this trait runs out")
        return text or "all the time"
    return ""


def _own_lines(editing: Editing, node: Node) -> list[Part]:
    """The stat block of one of the fight's own entries, unless it has a fault."""
    entry = editing.checked.value(node)
    return block_lines(entry) if entry else ["It has a fault."]
