"""A fight's cast: those whom the scenario lists, its reserves, and those whom rulings add."""

from collections.abc import Sequence
from itertools import count, islice

from msgspec.structs import replace

from s3tui.engine.entries import MOST_FIGHTERS, Side, other
from s3tui.systems.s3.combat.reserves import Reserves
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.effects import Word
from s3tui.systems.s3.fighters import Role, Sheet, muster


class Cast:
    """Everyone's sheet, with as many reserves as there is room for.

    Each addition comes after all who were there before it, so nobody's index or name changes.
    """

    def __init__(self, scenario: Skirmish) -> None:
        self.sheets: list[Sheet] = []
        self.summonable: list[tuple[int, Word]] = []
        """Each fighter who can be summoned, with the word that does it."""
        self.twins: dict[int, int] = {}
        """Who each fighter becomes on changing sides."""
        self.added: list[range] = []
        """The fighters of each addition."""
        self._roles: list[Role] = []
        """Each fighter's role, as `Reserves` knows it."""
        self._converters: list[Reserves] = []
        self._enlist([(role, side) for _, role, side in scenario.roles()], scenario.reserves)
        for addition in scenario.amendments.fighters:
            first, roles = len(self.sheets), [(addition.role, addition.side)]
            self.added.append(range(first, first + addition.role.count))
            on_foot = roles if scenario.kind != "mounted" else []
            self._enlist(roles, Reserves(on_foot, (), scenario.summoned))

    def _enlist(self, roles: Sequence[tuple[Role, Side]], reserves: Reserves) -> None:
        """Adds the roles' fighters, then those whom they can summon, and then any new twins."""
        self._roles += [role for role, _ in roles for _ in range(role.count)]
        places = list(islice(reserves.places(), max(0, MOST_FIGHTERS - len(self._roles))))
        self.summonable += enumerate((word for word, _, _ in places), len(self._roles))
        self._roles += [role for _, role, _ in places]
        singles = {id(role): replace(role, count=1) for _, role, _ in places}
        self._add(muster([*roles, *((singles[id(role)], side) for _, role, side in places)]))
        if reserves.converts:
            self._converters.append(reserves)
        if self._converters:
            self._add_twins()

    def _add(self, sheets: Sequence[Sheet]) -> None:
        """Appends the sheets, and numbers on from any earlier fighters of the same name."""
        if not self.sheets:
            self.sheets += sheets
            return
        taken = {sheet.name for sheet in self.sheets}
        for sheet in sheets:
            stem = sheet.role.name or sheet.fighter.name
            if not taken.isdisjoint((stem, f"{stem} 1", sheet.name)):
                names = (f"{stem} {number}" for number in count(2))
                sheet.name = next(name for name in names if name not in taken)
            taken.add(sheet.name)
            self.sheets.append(sheet)

    def _add_twins(self) -> None:
        """Gives a twin on the other side to each fighter who can change sides, and has none."""
        turned: dict[int, Role] = {}
        for who, (role, sheet) in enumerate(list(zip(self._roles, self.sheets, strict=True))):
            place = len(self.sheets)
            if place >= MOST_FIGHTERS or who in self.twins:
                continue
            if any(reserves.can_turn(role, sheet.side) for reserves in self._converters):
                self.twins |= {who: place, place: who}
                twin = turned.setdefault(id(role), replace(role, mercy=False))
                self._roles.append(twin)
                self.sheets.append(Sheet(twin, other(sheet.side), f"Turncoat {sheet.name}"))
