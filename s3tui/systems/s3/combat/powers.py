"""Who has which effects in a fight."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Any, get_args

from msgspec.structs import asdict, replace

from s3tui.engine.caches import Caches, owned_cache
from s3tui.engine.entries import MOST_POOL
from s3tui.systems.s3.combat.spec import Skirmish, Zone
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.counts import Count
from s3tui.systems.s3.effects import (
    OUTSIDE,
    Moment,
    Requirement,
    Source,
    Trait,
    Word,
    first_key,
    walk_parts,
)
from s3tui.systems.s3.fighters import Sheet, sources_of
from s3tui.systems.s3.gear import Armor, Talent, Weapon

_MOST_KEPT = 4096
UNTRAINED_BREATH = 1


class Power:
    """One effect of one source, as some fighter has it."""

    def __init__(self, source: Source, index: int, untrained: bool = False) -> None:
        self.source = source
        self.caches = Caches()
        self.effect = effect = source.effects[index]
        kind = next((name for kind, name in _KINDS if isinstance(source, kind)), "gear")
        self.key = f"{effect.per}/{kind}/{source.id}/{index}"
        """The effect's name in a state. The first part says when its uses come back."""
        self.once_key = f"once/{self.key}"
        self.shared = kind == "zone"
        self.weapon = source.id if kind == "weapon" else ""
        self.chosen = effect.chosen
        self.untrained = untrained
        self.breath = effect.breath + (UNTRAINED_BREATH if untrained else 0)
        self.own, self.against = required_keys(effect.own), required_keys(effect.against)
        self.trait = source.id.partition("#")[0] if kind == "trait" else ""
        """The pack's ID for the trait that has the effect, if a trait has it."""
        self.counts = bool(effect.counts)


_KINDS = (
    (Trait, "trait"),
    (Zone, "zone"),
    (Weapon, "weapon"),
    (Talent, "talent"),
    (Armor, "armor"),
)
ByMoment = dict[str, tuple[Power, ...]]


class Powers:
    """An index of every effect in a fight, by fighter, trait, zone and moment."""

    def __init__(self, scenario: Skirmish, sheets: Sequence[Sheet]) -> None:
        parts = [part for _, part in scenario.parts()]
        effects = [e for part in parts if isinstance(part, Source) for e in part.effects]
        effects = [effect for effect in effects if effect.when not in OUTSIDE]
        needs = [need for effect in effects for need in effect.needs]
        self.words = [part for part in parts if isinstance(part, Word)]
        counts = [word.counting for word in self.words if word.counting]
        counted = {count.of for count in counts}
        self._namesakes = _namesakes(part for part in parts if isinstance(part, Trait))
        self.traits = {
            (key := self.mark_id(trait)): replace(trait, id=key)
            for namesakes in self._namesakes.values()
            for trait in namesakes
        }
        """Every trait in the fight, by its `mark_id`."""
        self.moments = {effect.when for effect in effects}
        self.choices = {effect.when for effect in effects if effect.chosen}
        twists = scenario.events
        self.any = bool(effects or self.words or self.traits) or not all(
            t.scheduled for t in twists
        )
        self.bands = _bands(needs, counts)
        """The numbers of coins at which some effect begins or ceases to hold, or counts anew."""
        self.counts_heads = "heads" in counted or any(need.blank is not None for need in needs)
        self.counts_tricks = "tricks" in counted or any(need.stunt is not None for need in needs)
        self.stops = {trait.stops for trait in self.traits.values()}
        keys = {first_key(kind) for kind in {type(word) for word in self.words}}
        self.lays, self.sleeps = "lay" in keys, "sleep" in keys
        needs += [need for twist in twists for need in twist.own.branches]
        self.clocked = "round" in counted or any(
            [*(need.every for need in needs), *(twist.every for twist in twists)]
        )
        """Whether any round, however late, may differ from the next."""
        self._traits = {key: _by_moment([trait]) for key, trait in self.traits.items()}
        self._zones = {zone.id: _by_moment([zone, *zone.weapons]) for zone in scenario.zones}
        roles = {id(sheet.role): sheet for sheet in sheets}
        own = {key: _own(sheet, scenario.untrained) for key, sheet in roles.items()}
        self._own = [own[id(sheet.role)] for sheet in sheets]
        self._sides = [sheet.side for sheet in sheets]
        self._by_moments: dict[object, tuple[Power, ...]] = {}
        self._at = {
            moment: (
                [held.get(moment, ()) for held in self._own],
                {key: held[moment] for key, held in self._traits.items() if moment in held},
                {key: held[moment] for key, held in self._zones.items() if moment in held},
            )
            for moment in get_args(Moment)
        }
        """For each moment, the effects of each fighter, trait and zone."""
        in_zones = {moment for held in self._zones.values() for moment in held}
        gained = {self.mark_id(part) for part in walk_parts(self.words) if isinstance(part, Trait)}
        gained |= self.traits.keys() & scenario.amendments.traits
        self.open_to_all = gained
        """The traits that any fighter may come to have."""
        anyone = in_zones.union(*(self._traits[trait] for trait in gained))
        open_to = {
            key: anyone.union(own[key], *(self._traits[trait] for trait in self.inborn(sheet)))
            for key, sheet in roles.items()
        }
        self.bearers = {
            moment: [who for who, sheet in enumerate(sheets) if moment in open_to[id(sheet.role)]]
            for moment in get_args(Moment)
        }
        """For each moment, the fighters who could ever have an effect at it."""
        shared = [*self._zones.values(), *(self._traits[trait] for trait in gained)]
        asked = {
            key: _heads_asked(
                [own[key], *shared, *map(self._traits.__getitem__, self.inborn(sheet))]
            )
            for key, sheet in roles.items()
            if "heads" in counted
        }
        self._heads_asked = [asked.get(id(sheet.role), set()) for sheet in sheets]

    def tells_heads(self, attacker: int, defender: int, side: int) -> bool:
        """Whether a deed may count the heads of this attacker (side 0) or defender (side 1)."""
        return (0, side) in self._heads_asked[attacker] or (1, side) in self._heads_asked[defender]

    def mark_id(self, trait: Trait) -> str:
        """The trait's ID in this fight's states.

        A campaign or a custom fight brings together entries that were checked apart, so two
        different traits may have one ID. Each but the first is then given a number.
        """
        namesakes = self._namesakes[trait.id]
        index = namesakes.index(trait) if len(namesakes) > 1 else 0
        return f"{trait.id}#{index + 1}" if index else trait.id

    def inborn(self, sheet: Sheet) -> list[str]:
        """The `mark_id` of each trait that the fighter starts with, in order."""
        return sorted({self.mark_id(t) for t in (*sheet.fighter.traits, *sheet.role.traits)})

    def of(self, state: FightState, who: int, moment: Moment) -> tuple[Power, ...]:
        """Returns the fighter's effects for a moment: their own, their traits' and the ground's."""
        own, traits, zones = self._at[moment]
        found = own[who]
        if traits:
            for mark in state.spots[who].traits:
                if mark.id in traits:
                    found += traits[mark.id]
            if self.lays:
                for trait in self.underfoot(state, who):
                    found += traits.get(trait, ())
        if zones:
            found += zones.get(state.spots[who].zone, ())
        return found

    def underfoot(self, state: FightState, who: int) -> list[str]:
        """Returns the traits laid on the fighter's zone that do not spare them, each once."""
        spot, side = state.spots[who], self._sides[who]
        laid = [mark.trait.id for mark in state.marks_on(spot.zone) if mark.spares != side]
        own = [mark.id for mark in spot.traits]
        return [trait for trait in dict.fromkeys(laid) if trait not in own]

    def of_moments(
        self, state: FightState, who: int, moments: tuple[Moment, ...]
    ) -> tuple[Power, ...]:
        """Returns the fighter's effects for each of the moments in turn."""
        spot = state.spots[who]
        key = who, spot.traits, spot.zone, moments, self.lays and state.changes
        found = self._by_moments.get(key)
        if found is None:
            if len(self._by_moments) > _MOST_KEPT:
                self._by_moments.clear()
            found = tuple(power for moment in moments for power in self.of(state, who, moment))
            self._by_moments[key] = found
        return found

    def of_trait(self, trait: str, moment: Moment) -> tuple[Power, ...]:
        """Returns the powers that the trait gives at this moment."""
        return self._traits[trait].get(moment, ())

    def keyed(self, who: int, key: str, moment: Moment) -> Power:
        """Finds an effect by its key, even if the fighter has lost its trait or left its zone."""
        own, traits, zones = self._at[moment]
        for held in (own[who], *traits.values(), *zones.values()):
            for power in held:
                if power.key == key:
                    return power
        raise LookupError(key)

    def band(self, coins: int) -> int:
        """Returns the fewest coins that every effect treats as it does `coins`.

        It is 0 if no effect asks about coins, or about a stunt, which is settled only with them.
        """
        bands = self.bands
        return bands[bisect_right(bands, coins) - 1] if len(bands) > 1 or self.counts_tricks else 0


def _bands(needs: Sequence[Requirement], counts: Iterable[Count]) -> list[int]:
    """Returns, in order, each number of coins that some effect tells from one coin fewer."""
    bands = {1, *(need.min_coins or 1 for need in needs), *((n.max_coins or 0) + 1 for n in needs)}
    for count in counts:
        if count.of == "coins":
            steps = range(count.per, MOST_POOL + 1, count.per)
            bands.update([2, *steps[: count.most]])  # with one band, no coins would be kept
    return sorted(bands)


def _heads_asked(held: Iterable[ByMoment]) -> set[tuple[int, int]]:
    """Returns the owner's side of an attack and the thrower's, for each deed that counts heads."""
    asked = set()
    for effect in (power.effect for by in held for powers in by.values() for power in powers):
        side = int(effect.when in ("defend", "struck", "missed"))
        for word in (*effect.do, *effect.then):
            if (count := word.counting) and count.of == "heads" and not word.per_head:
                asked.add((side, side if count.who == "self" else 1 - side))
    return asked


def _namesakes(traits: Iterable[Trait]) -> dict[str, list[Trait]]:
    """The different traits that have each ID."""
    found: dict[str, list[Trait]] = {}
    for trait in traits:
        if trait not in found.setdefault(trait.id, []):
            found[trait.id].append(trait)
    return found


def _own(sheet: Sheet, untrained: Sequence[Talent]) -> ByMoment:
    """Returns the effects of a fighter's gear and talents, and a hero's untrained talents."""
    found = _by_moment([s for s in sources_of(sheet.role) if not isinstance(s, Trait)])
    known = {talent.id for talent in sheet.fighter.talents}
    for talent in untrained if sheet.side == "heroes" else ():
        if talent.id not in known and talent.suits(sheet.fighter.skills):
            for index, effect in enumerate(talent.effects):
                if effect.chosen:
                    found[effect.when] = (*found.get(effect.when, ()), Power(talent, index, True))
    return found


def _by_moment(sources: Iterable[Source]) -> ByMoment:
    """Groups the sources' effects as powers by when they apply, counting each source once."""
    found: ByMoment = {}
    for source in {(type(source), source.id): source for source in sources}.values():
        for index, effect in enumerate(source.effects):
            found[effect.when] = (*found.get(effect.when, ()), Power(source, index))
    return found


@owned_cache()
def required_keys(need: Requirement) -> tuple[tuple[str, Any], ...]:
    """Returns the keys that a requirement sets, with their values."""
    keys = {key: value for key, value in asdict(need).items() if value is not None}
    if need.stacks:
        keys["stacks"] = keys.pop("has"), need.stacks
    return tuple(keys.items())
