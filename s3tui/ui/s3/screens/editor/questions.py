"""Asks for any value of a pack, by its shape: one dialog for each thing that it needs."""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace
from textual.screen import ModalScreen

from s3tui.engine.entries import Entry, Scenario
from s3tui.engine.errors import BadInput
from s3tui.modes.editing.document import Node, required_shape
from s3tui.modes.editing.recipes import RECIPES
from s3tui.modes.editing.session import Editing
from s3tui.packs.explanations import explain_table
from s3tui.packs.linker import MOST_NAME
from s3tui.packs.scalars import Misread, read_scalar
from s3tui.packs.shapes import (
    Either,
    Fixed,
    Flag,
    Keyed,
    Many,
    Number,
    OneOf,
    Shape,
    Table,
    Text,
    keys_of,
)
from s3tui.packs.words import noun
from s3tui.systems.s3.combat.spec import Twist, Zone
from s3tui.systems.s3.effects import Effect, Moment, Trait, Word
from s3tui.systems.s3.fighters import Fighter, Role
from s3tui.ui.base_app import BaseApp
from s3tui.ui.s3.screens.editor.choices import entries_on_offer, fixed_word_note, mention_choices
from s3tui.ui.s3.screens.editor.forms import key_help, label, spoken, table_noun, without_toml
from s3tui.ui.screens.dialogs import Question
from s3tui.ui.screens.prose_question import ProseQuestion
from s3tui.ui.screens.search import Search, SearchRow

R = TypeVar("R")
_NEW_FIGHTER = {"fortitude": 10, "skills": {"hand_to_hand": 7}}


class Cancelled(Exception):
    """The user went back from a dialog."""


class Questions:
    """The dialogs for one edit. Its coroutines run in a worker, and raise `Cancelled`."""

    def __init__(self, app: BaseApp, editing: Editing) -> None:
        self.app = app
        self.editing = editing
        self.document = editing.document

    async def pick(
        self, title: str, things: Sequence[SearchRow], start: int = 0, note: str = ""
    ) -> int:
        """Asks for one of some things, and returns its index."""
        if not things:
            raise BadInput(f"{title}: there is nothing to choose from yet.")
        return await self._ask(Search(title, things, start, note))

    async def value(self, node: Node) -> Any:
        """Asks for the whole value of a node. A table is asked only for what it needs at first."""
        match node.shape:
            case Flag():
                answers = [SearchRow("yes"), SearchRow("no")]
                return await self.pick(_title(node), answers, note=key_help(node)) == 0
            case OneOf(values):
                return await self._one_of(node, values)
            case Text(names=names) if names:
                return await self._mention(node, node.shape)
            case Number() | Text():
                return await self._typed(node, node.shape)
            case Fixed(items):
                return [await self.value(_item(node, *each)) for each in enumerate(items)]
            case Many(item, least):
                return [await self.value(_item(node, n, item)) for n in range(max(least, 1))]
            case Keyed():
                return dict([await self.new_item(node)])
            case Either(words=words):
                return await self._table(node, await self._word(node, [*words.values()]))
            case Table(spec) if issubclass(spec, Entry) and spec is not Zone:
                return await self._entry(node, spec)
        return await self._table(node, node.shape.spec)

    async def new_item(self, node: Node) -> tuple[str | int, Any]:
        """Asks for one more item of a list or of a table of chosen keys, with its place."""
        shape, held = node.shape, node.raw or ()
        assert isinstance(shape, Many | Keyed)
        if shape.most is not None and len(held) >= shape.most:
            raise BadInput(f"{label(node)}: the limit is {shape.most}.")
        step: str | int = len(held)
        if isinstance(shape, Keyed):
            names = shape.key
            if isinstance(names, OneOf):
                names = replace(names, values=tuple(v for v in names.values if v not in held))
            step = await self.value(node._replace(shape=names, raw=None))
        return step, await self.value(_item(node, step, shape.item))

    async def _ask(self, dialog: ModalScreen[R | None]) -> R:
        """Shows a dialog, and returns its answer."""
        answer = await self.app.push_screen_wait(dialog)
        if answer is None:
            raise Cancelled
        return answer

    async def _one_of(self, node: Node, values: Sequence[Any]) -> Any:
        """Asks for one of some fixed words."""
        things = [SearchRow(spoken(value), fixed_word_note(node, value)) for value in values]
        start = values.index(_now(node)) if _now(node) in values else 0
        return values[await self.pick(_title(node), things, start, key_help(node))]

    async def _mention(self, node: Node, shape: Text) -> str:
        """Asks for a zone, a fighter or a trait of this fight, or for a word such as `here`."""
        choices = mention_choices(self.document, node, shape)
        ids = list(choices)
        start = ids.index(_now(node)) if _now(node) in ids else 0
        return ids[await self.pick(_title(node), [*choices.values()], start)]

    async def _typed(self, node: Node, shape: Number | Text) -> Any:
        """Asks for a number or some text, and checks it as the loader would."""
        note = key_help(node)
        if isinstance(shape, Number):
            note = f"{note} From {shape.least} to {shape.most}.".strip()
        elif node.key and node.key.required:
            shape = replace(
                shape, least=1, most=MOST_NAME if node.key.name == "name" else shape.most
            )
        start = _now(node) if isinstance(_now(node), str | int | float) else ""
        dialog = ProseQuestion if isinstance(shape, Text) and shape.prose else Question
        return await self._ask(dialog(_title(node), partial(_read, shape), note, str(start)))

    async def _word(self, node: Node, words: Sequence[type]) -> type:
        """Asks for a word of the vocabulary, from those that can act where it is to go."""
        moment: Moment = "round"
        if node.owner is Effect and node.key:
            effect = self.document.table(self.document.at(node.path[:-2]))
            moment = Effect(when=effect["when"]).moment_of(node.key.name)
        fit = [word for word in words if issubclass(word, Word) and word.suits(moment)]
        fit.sort(key=noun)
        things = []
        for word in fit:
            text = without_toml(explain_table(word))
            things.append(SearchRow(table_noun(word), text, partial(list, [text])))
        return fit[await self.pick("What does it do?", things)]

    async def _entry(self, node: Node, spec: type[Entry]) -> Any:
        """Asks for an entry of this fight or of any pack, or for a new one."""
        offers = entries_on_offer(self.editing, node, spec)
        things = [thing for thing, _ in offers]
        if issubclass(spec, Scenario):
            return offers[await self.pick(_title(node), things)][1]
        # A recipe's trait acts on its owner, so it suits only a fighter's own list.
        recipes = RECIPES if spec is Trait and node.owner in (Fighter, Role) else ()
        new = [_new_row(noun(spec), "Make one for this fight.")]
        new += [_new_row(recipe.noun, f"{recipe.summary} Then change it.") for recipe in recipes]
        index = await self.pick(_title(node), [*new, *things])
        if index >= len(new):
            return offers[index - len(new)][1]
        blank = await self._table(node, spec)
        return recipes[index - 1].make(blank.name) if index else blank

    async def _table(self, node: Node, spec: type) -> Any:
        """Asks for the first keys of a new table, and returns it as a struct."""
        given: dict[str, Any] = dict(_NEW_FIGHTER) if spec is Fighter else {}
        keys = keys_of(spec)
        while name := next((key for key in self._first_keys(spec, given) if key not in given), ""):
            key = keys[name]
            child = Node((*node.path, name), required_shape(key.shape), None, key, spec)
            given[name] = await self.value(child)
        if spec is Role and isinstance(index := node.path[-1], int) and index:
            previous = self.document.table(self.document.at((*node.path[:-1], index - 1)))
            given |= {key: previous[key] for key in ("zone", "mount") if key in previous}
        return spec(**{keys[name].attribute: value for name, value in given.items()})

    def _first_keys(self, spec: type, given: dict[str, Any]) -> list[str]:
        """The keys to ask for in a new table, in view of the answers so far."""
        keys = keys_of(spec)
        needed = [name for name, key in keys.items() if key.required]
        if spec is Twist:
            waits = {"round": ["round"], "enters": ["who", "at"]}
            return ["when", *waits.get(given.get("when", ""), ["who"]), *needed]
        if spec is Zone and self.document.names["zones"]:
            return [*needed, "links"]
        return [*needed, "who"] if issubclass(spec, Word) and "who" in keys else needed


def _new_row(thing: str, detail: str) -> SearchRow:
    """The row that makes a new entry. It stays, since one who finds nothing will want it."""
    return SearchRow(f"New {thing}…", detail=lambda: [detail], stays=True)


def _item(node: Node, step: str | int, shape: Shape) -> Node:
    """A node for an item that a list does not have yet."""
    return Node((*node.path, step), required_shape(shape), None, node.key, node.owner)


def _now(node: Node) -> Any:
    """The value that a node has, whether it is given or the default."""
    if node.raw is None and node.key and not node.is_item:
        return node.key.default
    return node.raw


def _title(node: Node) -> str:
    """The title of the dialog for a node: its key, after the table that has it."""
    assert node.key and node.owner
    key = label(node) or spoken(node.key.name).capitalize()
    if issubclass(node.owner, Role | Scenario):
        return key
    table = table_noun(node.owner)
    return key if table == key.lower() else f"{table.capitalize()}: {key.lower()}"


def _read(shape: Number | Text, typed: str) -> Any:
    """Reads what was typed for a number or a text. Raises `BadInput`."""
    try:
        return read_scalar(shape, _number(typed) if isinstance(shape, Number) else typed)
    except Misread as misread:
        raise BadInput(str(misread)) from None


def _number(typed: str) -> float:
    """Reads a typed number. Raises `BadInput`."""
    try:
        number = float(typed)
    except ValueError:
        raise BadInput("type a number, in figures") from None
    return int(number) if number.is_integer() else number
