"""How the Table uses the characters' sheets in any rule system."""

import re
from collections.abc import Callable, Sequence

import msgspec

from s3tui.engine.entries import MOST_POOL, Entry
from s3tui.engine.errors import BadInput
from s3tui.engine.system import System
from s3tui.modes.table.names import Named, is_named, only_one, read_named, split_sides
from s3tui.modes.table.steps import Action, Means, Offer, Step, TableRoll
from s3tui.packs.library import Library
from s3tui.packs.reading import read_value
from s3tui.play.rolls import roll_from
from s3tui.storage.files import decoding
from s3tui.storage.table_state import Change, TableCharacter

Party = Named | str
"""One side of a roll: a character, or notation."""


class TableRules:
    """Turns names into the system's notation. A system that does more has a subclass."""

    example = "NAME SKILL+1 vs NAME SKILL"
    """A roll by names, for the line of advice."""
    keeps_rounds = False

    def __init__(self, system: System, library: Library) -> None:
        self.system = system
        self.library = library
        self._sheets: dict[bytes, Entry] = {}

    @property
    def table(self) -> str:
        """The pack table that holds the system's characters, or "" if there is none."""
        return self.system.sheets.table if self.system.sheets else ""

    def offers(self, warn: Callable[[str], object]) -> list[Offer]:
        """Every character in the listed packs, including those written inside a scenario."""
        for broken in self.library.broken:
            warn(f"A pack's characters are not listed, as it did not load: {broken.error()}")
        spec, offers = self.system.tables.get(self.table), []
        for pack in self.library.listed:
            if spec and pack.system == self.system.id:
                shelved = pack.entries(self.table)
                ids = {entry.id for entry in shelved}
                inline = {e.name: e for _, e in pack.written if type(e) is spec and e.id not in ids}
                offers += [Offer(entry, pack.name) for entry in (*shelved, *inline.values())]
        return offers

    def sheet(self, character: TableCharacter) -> Entry:
        """The character's sheet. Raises `BadInput` if they are blank, or it cannot be read."""
        if not character.sheet:
            raise BadInput(f"{character.name} is blank, with no sheet. Type a number instead.")
        if character.sheet not in self._sheets:
            with decoding(f"the sheet of {character.name}"):
                data = msgspec.json.decode(character.sheet)
            spec = self.system.tables[self.table]
            self._sheets[character.sheet] = read_value(data, spec, self.system.id)
        return self._sheets[character.sheet]

    def starting_tallies(self, sheet: Entry) -> dict[str, int]:
        """The tracks of an unhurt character with this sheet."""
        return self.system.sheets.tallies(sheet) if self.system.sheets else {}

    def summary(self, sheet: Entry) -> str:
        """The sheet's main figures on one line."""
        tallies = self.starting_tallies(sheet)
        return ", ".join(f"{t.name} {n}" for t in self.system.tallies if (n := tallies.get(t.id)))

    def in_brief(self, character: TableCharacter) -> list[str]:
        """A few paragraphs that sum up the character. Without any, their stat block is shown."""
        return []

    def state(self, character: TableCharacter) -> list[str]:
        """Phrases for the character's condition, the most pressing first."""
        return [self.system.condition(character.values(self.system))]

    def is_out(self, character: TableCharacter) -> bool:
        """Whether the character is known to be out of the fight."""
        return False

    def means(self, character: TableCharacter) -> list[Means]:
        """What the character can roll."""
        return [Means(name, f"{name} {text}") for name, text in self._notations(character).items()]

    def rivals(
        self, character: TableCharacter, characters: Sequence[TableCharacter]
    ) -> list[TableCharacter]:
        """The others who could roll against the character, the likeliest first."""
        return [
            one for one in characters if one != character and one.sheet and not self.is_out(one)
        ]

    def answers(self, first: Named, character: TableCharacter) -> list[Means]:
        """What the character can roll against `first`."""
        return self.means(character)

    def actions(
        self, character: TableCharacter, characters: Sequence[TableCharacter]
    ) -> dict[str, Action]:
        """What can be done to one character with a sheet, by label."""
        tallies = {tally.id: tally.start for tally in self.system.tallies}
        tallies |= self.starting_tallies(self.sheet(character))
        before = msgspec.structs.replace(character, tallies=character.values(self.system))
        change = Change(before, msgspec.structs.replace(character, tallies=tallies))
        return {"Reset the tracks to the sheet's": lambda rng: Step(changes=[change])}

    def next_round(self, characters: Sequence[TableCharacter]) -> Action:
        """What happens to everybody between rounds. It is asked for only if `keeps_rounds`."""
        raise NotImplementedError

    def shared_actions(self, characters: Sequence[TableCharacter]) -> dict[str, Action]:
        """What can be done to everybody at once, by label."""
        return {}

    def read(self, typed: Sequence[str], characters: Sequence[TableCharacter]) -> TableRoll:
        """Parses the typed arguments, each a name or notation. Raises `BadInput`."""
        sides = split_sides(typed[0])
        texts = sides if len(sides) > 1 else list(typed)
        while texts and not texts[-1].strip():
            texts.pop()
        if not any(map(is_named, texts)):
            return TableRoll(roll_from(self.system, texts))
        parties = [read_named(t, characters, self.is_out) if is_named(t) else t for t in texts]
        if any(isinstance(one, Named) and abs(one.bonus) > MOST_POOL for one in parties):
            raise BadInput(f"The limit for a bonus is {MOST_POOL}.")
        return self.roll_of(parties)

    def roll_of(self, parties: Sequence[Party]) -> TableRoll:
        """The roll between one or two parties, of whom at least one is a character."""
        words, titles = [], []
        for index, party in enumerate(parties):
            word, title = (party, party) if isinstance(party, str) else self._as_notation(party)
            if index and isinstance(party, Named) and self.system.sheets:
                word = self.system.sheets.opposing + word
            words.append(word)
            titles.append(title)
        return TableRoll(roll_from(self.system, words), " vs ".join(titles))

    def _as_notation(self, named: Named) -> tuple[str, str]:
        """The notation for a character's roll, and a title for it."""
        character, rolls = named.character, self._notations(named.character)
        if named.coins is not None or named.extras:
            raise BadInput(f"In {self.system.name}, only a bonus can follow the words, as +1.")
        name = only_one(named.means, [(name, name) for name in rolls], f"{character.name}'s rolls")
        bonus = f"{named.bonus:+}" if named.bonus else ""
        notation = re.sub("^[-+0-9]+", lambda figure: figure[0] + bonus, rolls[name])
        return notation, f"{character.name}, {name} {notation}"

    def _notations(self, character: TableCharacter) -> dict[str, str]:
        """The notation of each roll that the character can make now, by name."""
        sheet, sheets = self.sheet(character), self.system.sheets
        assert sheets  # without them, nobody has a sheet
        tasks = [e for t in self.system.presets for e in self.library.entries(t, self.system.id)]
        return sheets.rolls(sheet, character.values(self.system), tasks)
