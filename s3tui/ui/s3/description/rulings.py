"""The rulings that can be made in a fight, as menus."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import cast, get_args

from s3tui.engine.entries import Side
from s3tui.engine.errors import BadInput
from s3tui.engine.text import counted
from s3tui.packs.library import Library
from s3tui.play.position import Position
from s3tui.storage.heroes import saved_builds
from s3tui.systems.s3.combat.effect_text import source_text
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.ruled_conditions import (
    CLEARABLE,
    CONDITIONS,
    ClearCondition,
    ClearTrait,
    GiveCondition,
    GiveHold,
    GiveTrait,
    usual_rounds,
)
from s3tui.systems.s3.combat.ruling_text import CONDITION_NAMES
from s3tui.systems.s3.combat.rulings import (
    GONE,
    PRESENT,
    AddFighter,
    FighterRuling,
    KnockOut,
    MoveFighter,
    Place,
    SetBreath,
    SetFortitude,
    place_name,
    place_of,
    places,
    room_left,
)
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.fighters import Fighter
from s3tui.ui.ruling_menu import RulingMenu, RulingRow
from s3tui.ui.s3.campaign_setup import fighter_figures
from s3tui.ui.s3.words import conditions

MOST_ADDED = 12
"""The most fighters that the menu adds at once."""
_NO_PROGRESS = "A ruling is told in the log, and its game then earns no progress."


class FightRulings:
    """Builds each menu of rulings for one position of a fight."""

    def __init__(self, position: Position, library: Library) -> None:
        self.field = cast(Field, position.activity)
        self.state: FightState = position.state
        self.library = library

    def first(self) -> RulingMenu:
        """Asks which fighter the ruling is on, with those who have left the fight last."""
        spots = list(enumerate(self.state.spots))
        present = [who for who, spot in spots if spot.status in PRESENT]
        gone = [who for who, spot in spots if spot.status in GONE]
        rows = [RulingRow("Add a fighter", self._newcomers)] if room_left(self.field) else []
        for who in (*present, *gone):
            menu = self._changes if who in present else self._fortitudes
            rows.append(RulingRow(self.field.name(who), partial(menu, who), self._standing(who)))
        full = "" if room_left(self.field) else " The fight is full, so nobody can be added."
        return RulingMenu("Make a ruling", rows, _NO_PROGRESS + full)

    def _standing(self, who: int) -> str:
        """Returns a fighter's side, Fortitude, place and conditions."""
        field, state = self.field, self.state
        role = "hero" if field.sheets[who].side == "heroes" else "foe"
        facts = ["bystander" if who in field.bystanders else role]
        if state.spots[who].status in PRESENT:
            facts.append(f"Fortitude {state.bodies[who].fortitude}")
            facts.append(place_name(field, place_of(field, state.spots[who])))
            return " · ".join(dict.fromkeys([*facts, *conditions(field, state, who)]))
        return " · ".join([*facts, state.spots[who].status])

    def _changes(self, who: int) -> RulingMenu:
        """Asks what is to change for a fighter. Only what can change is offered."""
        sheet, body = self.field.sheets[who], self.state.bodies[who]
        facts = f"{body.fortitude} of {sheet.fortitude}"
        rows = [RulingRow("Set Fortitude", partial(self._fortitudes, who), facts)]
        if sheet.breath:
            facts = f"{body.breath} of {sheet.breath}"
            rows.append(RulingRow("Set Breath", partial(self._breaths, who), facts))
        if self._gifts(who).rows:
            rows.append(RulingRow("Give a condition", partial(self._gifts, who)))
        if self._cures(who).rows:
            rows.append(RulingRow("Clear a condition", partial(self._cures, who)))
        if len(places(self.field)) > 1:
            rows.append(RulingRow("Move", partial(self._moves, who)))
        rows.append(RulingRow("Knock out", KnockOut(who)))
        return RulingMenu(sheet.name, rows, self._standing(who))

    def _fortitudes(self, who: int) -> RulingMenu:
        """Asks for a fighter's new Fortitude, which also brings back one who is gone."""
        name, most = self.field.name(who), self.field.sheets[who].fortitude
        values = range(most, -1, -1)
        if self.state.spots[who].status in GONE:
            rows = [RulingRow(str(value), SetFortitude(who, value)) for value in values]
            return RulingMenu(
                f"Bring back {name}", rows, "With how much Fortitude?", of_figures=True
            )
        now = min(most, self.state.bodies[who].fortitude)
        rows = [RulingRow(str(n), SetFortitude(who, n), _now_if(n == now)) for n in values]
        note = "At 0 a fighter still stands, and any damage knocks them out."
        return RulingMenu(f"Fortitude of {name}", rows, note, most - now, of_figures=True)

    def _breaths(self, who: int) -> RulingMenu:
        """Asks for a fighter's new Breath."""
        most = self.field.sheets[who].breath
        now = min(most, self.state.bodies[who].breath)
        values = range(most, -1, -1)
        rows = [RulingRow(str(n), SetBreath(who, n), _now_if(n == now)) for n in values]
        return RulingMenu(
            f"Breath of {self.field.name(who)}", rows, start=most - now, of_figures=True
        )

    def _gifts(self, who: int) -> RulingMenu:
        """Asks which condition, hold or trait a fighter is given."""
        field = self.field
        rows = [RulingRow(_titled(what), GiveCondition(who, what)) for what in CONDITIONS]
        for holder in field.enemies_within(self.state, who, CLOSE):
            name = field.name(holder)
            rows.append(RulingRow(f"Pinned by {name}", GiveHold(who, "pin", holder)))
            rows.append(RulingRow(f"Choked by {name}", GiveHold(who, "strangle", holder)))
        for key, trait in field.powers.traits.items():
            rounds = usual_rounds(field, key)
            facts = f"trait, for {counted(rounds, 'round')}" if rounds else "trait"
            rule = source_text(trait, names=field.rule_names) or trait.description
            rows.append(RulingRow(trait.name, GiveTrait(who, key), facts, rule))
        return RulingMenu(f"Give {field.name(who)} a condition", self._possible(rows))

    def _cures(self, who: int) -> RulingMenu:
        """Asks which of a fighter's conditions or traits is cleared."""
        rows = [RulingRow(_titled(what), ClearCondition(who, what)) for what in CLEARABLE]
        for mark in self.state.spots[who].traits:
            trait = self.field.powers.traits[mark.id]
            rule = source_text(trait, names=self.field.rule_names) or trait.description
            rows.append(RulingRow(trait.name, ClearTrait(who, mark.id), "trait", rule))
        return RulingMenu(f"Clear a condition of {self.field.name(who)}", self._possible(rows))

    def _possible(self, rows: Iterable[RulingRow]) -> list[RulingRow]:
        """Returns the rows whose rulings the rules would allow."""
        allowed = []
        for row in rows:
            assert isinstance(row.leads_to, FighterRuling)
            with suppress(BadInput):
                row.leads_to.apply(self.field, self.state, [])
                allowed.append(row)
        return allowed

    def _moves(self, who: int) -> RulingMenu:
        """Asks where a fighter is put."""
        field = self.field
        here, everywhere = place_of(field, self.state.spots[who]), places(field)
        rows = [
            RulingRow(place_name(field, place), MoveFighter(who, place), self._occupants(place))
            for place in everywhere
        ]
        note = "They meet no fall or hazard, and leave any hold."
        if field.mounted:
            note = "Their mount goes too, with all who ride it. Higher is further ahead."
        return RulingMenu(f"Move {field.name(who)}", rows, note, everywhere.index(here))

    def _occupants(self, place: Place) -> str:
        """Returns the names of those who are at a place."""
        return ", ".join(
            self.field.name(who)
            for who, spot in enumerate(self.state.spots)
            if spot.status in PRESENT and place_of(self.field, spot) == place
        )

    def _newcomers(self) -> RulingMenu:
        """Asks who is added, out of this fight's fighters, the player's heroes and the packs'."""
        builds, warnings = saved_builds()
        rows = []
        for source, fighters in self._sources([build.fighter() for build in builds]):
            for fighter in (fighter for fighter in fighters if not fighter.thing):
                fortitude, armor, weapons = fighter_figures(fighter)
                facts = f"{source} · Fortitude {fortitude} · armor {armor}"
                detail = f"{weapons}. {fighter.description}"
                rows.append(RulingRow(fighter.name, partial(self._sides, fighter), facts, detail))
        return RulingMenu("Add a fighter", rows, " ".join(warnings))

    def _sources(self, heroes: list[Fighter]) -> Iterator[tuple[str, Iterable[Fighter]]]:
        """Yields the name of each source of fighters, and its fighters."""
        own = {(s.fighter.id, s.fighter.name): s.fighter for s in self.field.sheets}
        yield "this fight", own.values()
        yield "your hero", heroes
        for pack in self.library.packs:
            if pack.system == "s3":
                yield pack.id, pack.entries("fighters")

    def _sides(self, fighter: Fighter) -> RulingMenu:
        """Asks which side a new fighter joins."""
        sides: tuple[Side, ...] = get_args(Side)
        rows = [RulingRow(f"The {side}", partial(self._entries, fighter, side)) for side in sides]
        return RulingMenu(f"Add {fighter.name}", rows, "To which side?", 0 if fighter.hero else 1)

    def _entries(self, fighter: Fighter, side: Side) -> RulingMenu:
        """Asks where a new fighter comes in. It starts on the place of one of their side."""
        field, everywhere = self.field, places(self.field)
        rows = [
            RulingRow(
                place_name(field, place),
                partial(self._counts, fighter, side, place),
                self._occupants(place),
            )
            for place in everywhere
        ]
        ally = self.state.spots[field.standing(self.state, side)[0]]
        start = everywhere.index(place_of(field, ally))
        return RulingMenu(f"Add {fighter.name} to the {side}", rows, "Where?", start)

    def _counts(self, fighter: Fighter, side: Side, place: Place) -> RulingMenu:
        """Asks how many of a new fighter come in."""
        counts = range(1, min(MOST_ADDED, room_left(self.field)) + 1)
        rows = [RulingRow(str(count), AddFighter(fighter, side, place, count)) for count in counts]
        return RulingMenu(f"Add {fighter.name} to the {side}", rows, "How many?", of_figures=True)


def _titled(condition: str) -> str:
    """Returns a condition's name as a row's label."""
    return CONDITION_NAMES[condition].capitalize()


def _now_if(is_current: bool) -> str:
    """Returns the word that marks the row of a figure's present value."""
    return "now" if is_current else ""
