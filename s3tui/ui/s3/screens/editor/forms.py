"""Which rows a form has. Keys, limits and help all come from the pack schema.

A form shows the keys that are needed or given, and a few usual ones. The rest are one row away.
"""

import re
from collections.abc import Iterator

from s3tui.engine.entries import Entry, Scenario
from s3tui.modes.editing.document import Document, Node
from s3tui.packs.explanations import explain_key, written_keys
from s3tui.packs.shapes import Fixed, Keyed, Many, Text
from s3tui.packs.words import KeyPath, noun
from s3tui.systems.s3.combat.spec import Path, Skirmish, Twist, Zone
from s3tui.systems.s3.effects import Effect, Requirement, Source, Trait, Word, first_key
from s3tui.systems.s3.fighters import Fighter, Role
from s3tui.systems.s3.gear import Armor, Weapon
from s3tui.systems.s3.skills import skill_name

_USUAL: dict[type, str] = {
    Skirmish: "name heroes foes zones events objective",
    Role: "fighter count zone",
    Fighter: "name fortitude breath skills weapons armor talents traits",
    Zone: "name links cover height water hazard exit",
    Twist: "when round who text do foes",
    Effect: "when if do uses breath",
    Requirement: "",
    Trait: "name effects threat",
    Weapon: "name skill range offense defense damage",
    Armor: "name protection penalty",
    Source: "name effects",
}
"""The keys that a form always shows, in order. A table that is not here shows all of its keys."""
_FOR_OBJECTIVE: dict[tuple[object, object], list[str]] = {
    ("protect", "heroes"): ["ward"],
    ("escort", "heroes"): ["ward"],
    ("capture", "foes"): ["wanted"],
}
"""The keys that a side's roles also show, under each objective that needs one of them."""
_LABELS: dict[tuple[type, str], str] = {
    (Role, "fighter"): "Who",
    (Role, "name"): "Alias",
    (Role, "traits"): "Extra traits",
    (Role, "temperament"): "Temperament here",
    (Twist, "foes"): "Foes arrive",
    (Twist, "allies"): "Allies arrive",
}
_NOUNS: dict[type, str] = {Twist: "event", Path: "link", Requirement: "condition"}
_NAMED = {"zones": "Zone", "fighters": "Who", "traits": "Trait"}
_HELP = {
    "fighter": "Who plays this part. Choose to put somebody else in it.",
    "name": "What players see.",
    "armor": "What is worn.",
    "items": "What is carried.",
    "talents": "What has been learnt.",
    "tricks": "The stunts that this makes possible.",
}
"""For the keys that the schema leaves without help."""
_REWORDINGS = (
    (r"`(\w+) = true`", r"`\1` set to yes"),
    (r'`(\w+) = "?(\w+)"?`', r"`\1` set to \2"),
    (r"'s ID( or name)?|(?<=[Tt]he )IDs? of the ", ""),
    (r"(with|of) (this|the) ID", "picked here"),
    (r"`([^`]*)`", r"“\1”"),
)


def is_list(node: Node) -> bool:
    """Whether the node's row is followed by a row for each of its items."""
    return isinstance(node.shape, Many | Keyed | Fixed)


def can_remove(node: Node) -> bool:
    """Whether a node is an item of a list of any length, or a given key that is not needed."""
    if node.key is None or node.raw is None:
        return False
    return not isinstance(node.key.shape, Fixed) if node.is_item else not node.key.required


def has_form(document: Document, node: Node) -> bool:
    """Whether a node opens as a form. A role's fighter shares the role's, and a chase has none."""
    spec = document.spec(node)
    if spec is None or (node.path and issubclass(spec, Scenario)):
        return False
    return not (node.owner is Role and spec is Fighter)


def form_path(document: Document, path: KeyPath) -> KeyPath:
    """The path of the form that has the row for `path`, or of the nearest one that exists."""
    node, form = document.root, document.root.path
    for step in path[:-1]:
        child = document.children(node).get(step)
        if child is None or (child.raw is None and child.key and child.key.default is None):
            break
        node = child
        form = node.path if has_form(document, node) else form
    return form


def form_rows(document: Document, form: Node) -> Iterator[Node]:
    """Yields the node of each row of a form."""
    for node, shown in _keys(document, form):
        if shown:
            yield node
            if is_list(node):
                yield from document.children(node).values()
            if node.owner is Zone and node.path[-1] == "links":
                yield from _links_to(document, form)


def other_keys(document: Document, form: Node) -> list[Node]:
    """The keys of a form that have no row until they are given."""
    return [node for node, shown in _keys(document, form) if not shown]


def label(node: Node) -> str:
    """A key as a form names it. For an item, it is the key that the author chose, if any."""
    step = node.path[-1]
    if node.is_item:
        return skill_name(step) if isinstance(step, str) else ""
    owner = node.owner or Node
    if issubclass(owner, Word) and step == first_key(owner) and isinstance(node.shape, Text):
        # The form's title has the word already, so its row says what the word is done to.
        return _NAMED.get(node.shape.names, "") or spoken(step).capitalize()
    return _LABELS.get((owner, str(step)), spoken(step).capitalize())


def table_noun(spec: type) -> str:
    """What the editor calls a type of table. A word of the vocabulary goes by its key."""
    return _NOUNS.get(spec) or noun(spec).removesuffix(" word")


def spoken(word: object) -> str:
    """A key or a fixed word with spaces for its underscores."""
    return str(word).replace("_", " ")


def key_help(node: Node) -> str:
    """What the schema says of the node's key."""
    if node.key is None or node.owner is None:
        return ""
    return without_toml(explain_key(node.owner, node.key)) or _HELP.get(node.key.name, "")


def without_toml(text: str) -> str:
    """Rewords help or a fault, written for somebody who types TOML, for somebody who does not."""
    for pattern, words in _REWORDINGS:
        text = re.sub(pattern, words, text)
    return text


def _keys(document: Document, form: Node) -> Iterator[tuple[Node, bool]]:
    """Yields each key of a form in order, with whether it is shown."""
    spec = document.spec(form)
    assert spec
    children = document.children(form)
    fixed = ("id", "kind") if issubclass(spec, Entry) else ()
    nodes = {key.name: children[key.name] for key in written_keys(spec) if key.name not in fixed}
    listed = next((_USUAL[base] for base in spec.__mro__ if base in _USUAL), None)
    needed = [name for name, node in nodes.items() if node.key and node.key.required]
    usual = [*needed, *nodes] if listed is None else [*listed.split(), *needed]
    if spec is Role:
        objective = document.table(document.at(("objective",))).get("kind")
        usual += _FOR_OBJECTIVE.get((objective, form.path[0]), [])
    for name in dict.fromkeys([*usual, *nodes]):
        yield nodes[name], name in usual or nodes[name].raw is not None
    if spec is Role:
        yield from _keys(document, nodes["fighter"])


def _links_to(document: Document, zone: Node) -> Iterator[Node]:
    """Yields the links that other zones have to this one, since a link runs both ways."""
    for node in document.own_fight_nodes:
        leads_here = document.spec(node) is Path and document.table(node)["to"]
        if leads_here == document.entry_id(zone) and node.path[:2] != zone.path:
            yield node
