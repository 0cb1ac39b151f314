"""Words that change the ground or the objective, end the fight, or leave it to chance."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict, replace

from s3tui.engine.entries import Amount, Fault, Pool, Prose, Spec
from s3tui.engine.stages import Log
from s3tui.engine.text import counted
from s3tui.systems.s3.combat.counting import clause_of
from s3tui.systems.s3.combat.endings import end_fight
from s3tui.systems.s3.combat.harm import douse_if_in_water, expose_to_hazard
from s3tui.systems.s3.combat.objective import Objective
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.spec import Hazard, Zone
from s3tui.systems.s3.combat.state import Draw, FieldChange, FightState
from s3tui.systems.s3.combat.word import Deed, place_words, word, zone_of
from s3tui.systems.s3.effects import Trait, Word, Words, later_faults
from s3tui.systems.s3.grammar import Clause, Person, Voice, join_phrases
from s3tui.systems.s3.mentions import Place, ZoneId
from s3tui.systems.s3.phrases import mid_sentence

_HEROES = Person("the heroes", plural=True)


def _add_change(state: FightState, change: FieldChange) -> FightState:
    """Adds a change to the ground as the latest, dropping any earlier copy of it."""
    return replace(state, changes=(*(kept for kept in state.changes if kept != change), change))


def _hazard_text(hazard: Hazard) -> str:
    """Returns a hazard's name and damage, such as "a hazard (embers, 2 fire damage)"."""
    element = "" if hazard.element == "plain" else f"{hazard.element} "
    return f"a hazard ({mid_sentence(hazard.name)}, {hazard.damage} {element}damage)"


@word
class ChangeZone(Deed, frozen=True, kw_only=True):
    """Floods a zone, or changes its hazard, cover or exit. A key left out stays as it was."""

    silent = True
    change: Place
    """`here`, `there` or a zone's ID."""
    water: bool | None = None
    """Flooding it puts out everyone there who is on fire."""
    hazard: Hazard | None = None
    """Strikes everyone there, and stays."""
    cover: Amount | None = None
    """The zone's new cover."""
    edge: str | None = None
    """What someone can now be thrown over in the zone."""
    exit: Literal["none", "heroes", "foes", "both"] | None = None
    """Who can now flee from the zone."""
    distraction: bool | None = None
    """Whether anyone in the zone may now try to hide."""

    def zones(self) -> Iterable[str]:
        """Returns the one place that the word changes."""
        return (self.change,)

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "your zone will flood and have no cover"."""
        features = []
        if self.hazard is not None:
            features.append(_hazard_text(self.hazard))
        if self.cover is not None:
            features.append(f"cover {self.cover}" if self.cover else "no cover")
        if self.edge is not None:
            features.append("an edge" if self.edge else "no edge")
        if self.exit is not None:
            features.append("no exit" if self.exit == "none" else "an exit")
        if self.distraction is not None:
            features.append("a place to hide" if self.distraction else "nowhere to hide")
        changes = [] if self.water is None else ["flood" if self.water else "drain"]
        if features:
            changes.append(f"have {join_phrases(features)}")
        # "Will" agrees with a zone's name whether that is singular or plural.
        zone = Person(place_words(self.change, voice))
        return Clause(zone, f"will {' and '.join(changes)}")

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the word names a zone but nothing to change."""
        if self == ChangeZone(change=self.change):
            yield Fault((), "say what changes, such as `water = true`")

    def apply(self, on: Occasion, state: FightState, log: Log) -> FightState:
        """Changes the zone, then applies its water and any new hazard to everyone there."""
        field, zone = on.field, zone_of(on, state, self.change)
        if not zone:
            return state
        features = {key: value for key, value in asdict(self).items() if key != "change"}
        state = _add_change(state, FieldChange(zone, **features))
        for who, spot in enumerate(state.spots):
            if spot.zone == zone and state.spots[who].status in ("up", "aside"):
                state = douse_if_in_water(field, state, who, log)
                if self.hazard:
                    state = expose_to_hazard(field, state, who, self.hazard, log)
        return state


@word
class SetLink(Deed, frozen=True, kw_only=True):
    """Opens or closes a link. Give one that starts shut `closed = true` among the zone's links."""

    silent = True
    link: tuple[ZoneId, ZoneId]
    """The IDs of the two zones."""
    open: bool = True
    """Whether the link can be used from now on."""

    def zones(self) -> Iterable[str]:
        """Returns the IDs of the zones at the two ends of the link."""
        return self.link

    def misfits(self, zones: Sequence[Zone]) -> Iterable[str]:
        """Yields an error message if the scenario has no link between the two zones."""
        if all({zone.id, path.to} != {*self.link} for zone in zones for path in zone.links):
            yield "`{}` and `{}` have no link; add one, with `closed = true`".format(*self.link)

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "the way from the loft to the store closes"."""
        ends = " to ".join(map(voice.names.zone, self.link))
        return Clause(Person(f"the way from {ends}"), "open" if self.open else "close")

    def apply(self, on: Occasion, state: FightState, log: Log) -> FightState:
        """Records the link as open or closed from now on."""
        return _add_change(state, FieldChange(self.link[0], link=self.link[1], open=self.open))


@word
class SetObjective(Deed, frozen=True, kw_only=True):
    """Gives the heroes another objective. Any ward or wanted foe still counts."""

    silent = True
    objective: Objective
    """Any kind but `capture`. Its `rounds` count from the current round."""

    def zones(self) -> Iterable[str]:
        """Returns the zone that the new objective names, or "" if it names none."""
        return (self.objective.zone,)

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for `capture`, or for `hold_out` without `rounds`."""
        kind = self.objective.kind
        if kind == "capture":
            yield Fault(("objective",), f"a fight can only begin with `{kind}`")
        if kind == "hold_out" and not self.objective.rounds:
            yield Fault(("objective",), "`hold_out` needs `rounds`")

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "the heroes must now hold out for 3 rounds"."""
        goal, aims = self.objective, {"defeat": "defeat every foe", "hold_out": "hold out"}
        aim = (
            f"reach {voice.names.zone(goal.zone)}" if goal.zone else aims.get(goal.kind, goal.kind)
        )
        if goal.kind in ("protect", "escort"):
            aim = (
                f"bring their ward to {voice.names.zone(goal.zone)}"
                if goal.zone
                else "protect their ward"
            )
        span = "for" if goal.kind in ("hold_out", "protect") else "within"
        rounds = f" {span} {counted(goal.rounds, 'round')}" if goal.rounds else ""
        return Clause(_HEROES, f"must now {aim}{rounds}")

    def apply(self, on: Occasion, state: FightState, log: Log) -> FightState:
        """Replaces the heroes' objective, counting its `rounds` from the current round."""
        rounds = self.objective.rounds
        objective = replace(self.objective, rounds=rounds and min(1000, state.round + rounds - 1))
        kept = tuple(change for change in state.changes if not change.objective)
        return replace(state, changes=(*kept, FieldChange(objective=objective)))


@word
class EndFight(Deed, frozen=True, kw_only=True):
    """Ends the fight once the turn is over."""

    silent = True
    end: Literal["victory", "defeat"]
    """The result for the heroes."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "the heroes win the fight"."""
        return Clause(_HEROES, "win the fight" if self.end == "victory" else "lose the fight")

    def apply(self, on: Occasion, state: FightState, log: Log) -> FightState:
        """Sets the ending to `achieved` or `thwarted`, unless the fight already has one."""
        name = "achieved" if self.end == "victory" else "thwarted"
        return state if state.ending else end_fight(state, name)


class TableRow(Spec, frozen=True, kw_only=True):
    """One result of a random table."""

    weight: Pool = 1
    """The row's share of the chance."""
    text: Prose
    """What is told."""
    do: Words = ()
    """What the row does, in order."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for each word that works only at certain moments, such as a hit."""
        yield from later_faults(self.do, "do", "a table")


@word
class RandomTable(Deed, frozen=True, kw_only=True):
    """Throws for one of its rows as the turn or round ends, with the game's seeded coins."""

    table: Annotated[tuple[TableRow, ...], Meta(min_length=2, max_length=20)]
    """The rows."""

    def parts(self) -> Iterable[Word | Trait]:
        """Returns the words of every row."""
        return [word for row in self.table for word in row.do]

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "chance decides whether you hide (1 in 3), or ..."."""
        total = sum(row.weight for row in self.table)
        rows = []
        for row in self.table:
            deeds = join_phrases(voice.tell(clause_of(word, voice) for word in row.do))
            rows.append(f"{deeds or 'nothing happens'} ({row.weight} in {total})")
        return Clause(Person("chance"), f"decide whether {', or '.join(rows)}")

    def notes(self, voice: Voice) -> Iterable[str]:
        """Returns the notes of the words in every row."""
        return [note for row in self.table for word in row.do for note in word.notes(voice)]

    def fighters(self) -> Iterable[str]:
        """Returns the groups and fighters that the words of any row name."""
        return [name for row in self.table for word in row.do for name in word.fighters()]

    def zones(self) -> Iterable[str]:
        """Returns the places that the words of any row name."""
        return [name for row in self.table for word in row.do for name in word.zones()]

    def apply(self, on: Occasion, state: FightState, log: Log) -> FightState:
        """Queues a draw on this table, to be thrown as the turn or round ends."""
        draw = Draw(on.field.powers.words.index(self), on.me, on.other, on.source)
        return replace(state, draws=(*state.draws, draw))
