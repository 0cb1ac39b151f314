"""The two kinds of word in the vocabulary of effects. The words themselves are in `words/`."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, TypeVar

from msgspec import Struct

from s3tui.engine.caches import owned_cache
from s3tui.engine.entries import Fault, other
from s3tui.engine.stages import Log
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.combat.counting import times_counted
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.counts import Count
from s3tui.systems.s3.effects import Word, first_key
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.grammar import Clause, Person, Voice
from s3tui.systems.s3.mentions import PLACES, Place

UNCAPPED = 10**6
_GROUPS = {"heroes": "every hero", "foes": "every foe", "bystanders": "every bystander"}


class Adjustments(Struct, frozen=True, cache_hash=True):
    """The sum of what effects add to one fighter's throw, damage and armor."""

    bonus: int = 0
    power: int = 0
    pierce: int = 0
    armor: int = 0
    brace: int = 0
    cap: int = UNCAPPED
    immune: frozenset[str] = frozenset()
    skill: str = ""
    asleep: bool = False
    power_by_heads: tuple[int, ...] = ()
    """What each number of heads adds to the blow. Empty if they add nothing."""


class Modifier(Word, frozen=True, kw_only=True):
    """A word that changes a throw, or the harm that its owner takes."""

    def modify(self, terms: Adjustments) -> Adjustments:
        """Returns the adjustments with this word's own added."""
        raise NotImplementedError


class Deed(Word, frozen=True, kw_only=True):
    """A word that changes the state of the fight. It never sets off another effect by itself."""

    spreads: ClassVar[bool] = False
    """Whether the word needs the blow's force, to deal it to other fighters."""
    silent: ClassVar[bool] = False
    """Whether the word logs no event of its own, so that the log tells its clause instead."""

    def changed(self, sheet: Sheet, body: Body) -> Body:
        """Returns the body after the word. Only a word that works `outside` a fight needs this."""
        raise NotImplementedError

    def apply(self, on: Occasion, state: FightState, log: Log) -> FightState:
        """Carries out the word, and returns the new state."""
        raise NotImplementedError


class Aimed(Deed, frozen=True, kw_only=True):
    """A deed done to each of some fighters."""

    reaches: ClassVar[tuple[str, ...]] = ("up", "aside")
    at: Place = ""
    """Only those `here` (with the owner), `there` (with the other) or in the zone with this ID."""

    @property
    def whom(self) -> str:
        """The group or fighter that the word acts on: its `who`, or else its first key's value."""
        whom: str = getattr(self, "who", getattr(self, first_key(self)))
        return whom

    def targets(self, voice: Voice) -> Person:
        """Returns whom the word acts on, for rules text, such as "every foe in your zone"."""
        owner = voice.owner
        place = f" in {place_words(self.at, voice)}" if self.at else ""
        if self.whom in ("self", "other"):
            one = owner if self.whom == "self" else voice.other
            return one._replace(noun=f"{one.noun}, if{place},", pronoun="") if place else one
        groups = _GROUPS | {
            "allies": "every ally",
            "enemies": "every hero" if voice.ownerless else f"every {owner.enemy}",
            "everyone": "everyone" if voice.ownerless else "everyone else",
        }
        return Person((groups.get(self.whom) or voice.names.fighter(self.whom)) + place)

    def clause(self, voice: Voice, predicate: str) -> Clause:
        """Returns the clause in which the word's targets do `predicate`, such as "be stunned"."""
        return Clause(self.targets(voice), predicate)

    def fighters(self) -> Iterable[str]:
        """Returns the name of the one group or fighter that the word targets."""
        return (self.whom,)

    def zones(self) -> Iterable[str]:
        """Returns the place in `at`, which is "" if the word is not limited to one."""
        return (self.at,)

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if `who` is empty."""
        if getattr(self, "who", None) == "":
            yield Fault(("who",), "this cannot be empty; name a group or a fighter, or remove it")

    def apply(self, on: Occasion, state: FightState, log: Log) -> FightState:
        """Calls `touch` on each target whom the word `reaches`, with its amount counted."""
        count, before = self.counting, state
        for who in fighters_named(on, state, self.whom, self.at):
            # Whoever changes sides by this word must not be reached again as their twin.
            if state.spots[who].status not in self.reaches or before.spots[who].status == "absent":
                continue
            if count is None:
                state = self.touch(on, state, who, log)
            elif times := times_counted(count, on, before, who):
                state = self.times(times).touch(on, state, who, log)
        return state

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Carries out the word on one of its targets."""
        raise NotImplementedError


def span_words(rounds: int | None, voice: Voice, one_round: str) -> str:
    """Returns how long something lasts, to follow its name. `one_round` words the present round."""
    spans = {None: "", 1: f" {one_round}", 2: " through the next round"}
    if voice.when == "ends":  # this round is already over
        spans = {None: "", 1: " for the next round"}
    return spans.get(rounds, f" for {rounds} rounds")


def place_words(place: str, voice: Voice) -> str:
    """Returns `here`, `there` or a zone's ID as rules text, such as "your zone"."""
    if place == "here" and voice.here:
        return voice.here
    if place == "here":
        owner = voice.owner
        if owner.pronoun == "they":
            return "the same zone"
        known = owner.pronoun == owner.noun or (owner.pronoun and owner in voice.mentioned)
        return f"{owner.their} zone" if known else f"{owner.noun}'s zone"
    return f"{voice.other.noun}'s zone" if place == "there" else voice.names.zone(place)


def fighters_named(on: Occasion, state: FightState, whom: str, at: str = "") -> list[int]:
    """Returns the fighters, fallen or not, whom a group or a name stands for.

    With `at`, only those in that place are returned.
    """
    field, me = on.field, on.me
    side = "foes" if me is None else field.sheets[me].side
    found: Iterable[int | None]
    match whom:
        case "self":
            found = [me]
        case "other":
            found = [on.other]
        case "allies":
            found = [who for who in field.sides[side] if who != me]
        case "enemies":
            found = field.sides[other(side)]
        case "heroes" | "foes":
            found = field.sides[whom]
        case "bystanders":
            found = field.bystanders
        case "everyone":
            found = [who for who in range(len(field.sheets)) if who != me or not on.source]
        case _:
            found = _fighters_called(field, whom)
    chosen = []
    for who in found:
        if who is not None and (not at or _is_at(on, state, who, at)):
            chosen.append(who)
    return chosen


@owned_cache(maxsize=256)
def _fighters_called(field: Field, name: str) -> list[int]:
    """Returns the fighters who have this ID or name."""
    return [who for who, s in enumerate(field.sheets) if name in (s.fighter.id, s.role.name)]


def zone_of(on: Occasion, state: FightState, place: str) -> str:
    """Returns the zone ID for `here`, `there` or an ID. It is "" if the place needs a missing
    fighter.
    """
    if place not in PLACES:
        return place
    if place == "here" and on.zone:
        return on.zone
    who = on.me if place == "here" else on.other
    return "" if who is None else state.spots[who].zone


def _is_at(on: Occasion, state: FightState, who: int, place: str) -> bool:
    """Whether the fighter is at `place`: close to `here` or `there`, or in the zone of that ID."""
    if place == "here" and on.zone:
        return state.spots[who].zone == on.zone
    anchor = {"here": on.me, "there": on.other}.get(place)
    if anchor is not None:
        return on.field.gap(state, who, anchor) == CLOSE
    return state.spots[who].zone == place


W = TypeVar("W", bound=type[Word])


def word(kind: W) -> W:
    """Adds a class to the vocabulary of effects. It must be complete, and have an unused key."""
    rule = next((name for base, name in _RULES if issubclass(kind, base)), "a base")
    missing = [part for part in ("says", rule) if part not in vars(kind)]
    if not kind.__doc__:
        missing.append("a docstring")
    if missing:
        raise TypeError(f"{kind.__name__} lacks {', '.join(missing)}")
    if any(first_key(known) == first_key(kind) for known in Word.members):
        raise TypeError(f"{kind.__name__} takes the key `{first_key(kind)}`, which is in use")
    Word.members.append(kind)
    return kind


_RULES = ((Aimed, "touch"), (Deed, "apply"), (Modifier, "modify"))
Each = Count | None
"""The type of a word's `each`."""
