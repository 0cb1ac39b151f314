"""The fixed data of a fight, and the questions that its rules ask of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from math import inf

from s3tui.engine.activity import Activity
from s3tui.engine.entries import Side, other
from s3tui.systems.s3.combat.cast import Cast
from s3tui.systems.s3.combat.ground import Ground
from s3tui.systems.s3.combat.kit import CLOSE, LONG, MEDIUM, REACH, UNSEEN, Kit, at_hand
from s3tui.systems.s3.combat.lineup import Lineup
from s3tui.systems.s3.combat.naming import fight_names
from s3tui.systems.s3.combat.powers import Powers
from s3tui.systems.s3.combat.spec import Skirmish, Zone
from s3tui.systems.s3.combat.state import FightState, Spot
from s3tui.systems.s3.declaration import mean_roll, usable_tricks
from s3tui.systems.s3.gear import BARE_HANDS, Mount, Trick, Weapon
from s3tui.systems.s3.names import Names

__all__ = ["CLOSE", "LONG", "MEDIUM", "REACH", "UNSEEN", "Field"]

_MOST_GROUNDS = 2000
_MOST_LINEUPS = 2000


class Field(Activity[Skirmish, FightState]):
    """A fight's fighters, ground and effects, with the queries that its rules share."""

    def __init__(self, scenario: Skirmish) -> None:
        super().__init__(scenario)
        self.rules = scenario.rules
        self.first: Side = "heroes" if self.rules.telegraph else scenario.first
        """The side that takes each round's first turn."""
        self.mounted = scenario.kind == "mounted"
        roles = list(scenario.roles())
        paths = [path for path, role, _ in roles for _ in range(role.count)]
        self.billed = len(paths)
        """How many fighters the scenario lists. The rest are reserves, or added by rulings."""
        cast = Cast(scenario)
        self.sheets = tuple(cast.sheets)
        self.summonable = cast.summonable
        """Each fighter who can be summoned, with the word that does it."""
        self.twins = cast.twins
        """Who each fighter becomes on changing sides."""
        self.added = cast.added
        """The fighters whom each ruling has added."""
        paths += [("reserves",)] * (len(self.sheets) - self.billed)
        self.brought = [int(path[1]) if path[0] == "events" else None for path in paths]
        """The event with which each fighter joins."""
        twists = scenario.events
        self.arrivals = [
            twists[n].round or 0 if n is not None and twists[n].scheduled else 0
            for n in self.brought
        ]
        """The round in which each fighter joins, or 0 unless a scheduled event brings them."""
        self.bystanders = tuple(who for who, path in enumerate(paths) if path[0] == "bystanders")
        self.sides: dict[Side, tuple[int, ...]] = {
            side: tuple(
                who
                for who, sheet in enumerate(self.sheets)
                if sheet.side == side and who not in self.bystanders
            )
            for side in ("heroes", "foes")
        }
        self.wards = tuple(who for who, sheet in enumerate(self.sheets) if sheet.role.ward)
        self.wanted = tuple(who for who, sheet in enumerate(self.sheets) if sheet.role.wanted)
        firsts: dict[int, int] = {}
        self.kin = [firsts.setdefault(id(sheet.role), i) for i, sheet in enumerate(self.sheets)]
        """For each fighter, the first who has the same role."""
        sizes = Counter(self.kin)
        self._in_mobs = {who for who, kin in enumerate(self.kin) if sizes[kin] > 1}
        self._opposite = [other(sheet.side) for sheet in self.sheets]
        self.last_change = max((twist.round or 0 for twist in twists if twist.zone), default=0)
        """The last round that changes the ground by itself."""
        self._ground = Ground(scenario, 0, ())
        self._grounds: dict[object, Ground] = {(0, ()): self._ground}
        self.links = self._ground.links
        self.unchanged_zones = zones = self._ground.zones
        self.powers = Powers(scenario, self.sheets)
        self.reactive = self.powers.any or bool(self.rules.teamwork)
        """Whether there are effects to run. Most of the work is skipped without any."""
        self.gaps = {a.id: {b.id: _range(a, b) for b in zones.values()} for a in zones.values()}
        """The range from each zone to each other zone."""
        self._lineups: dict[tuple[Spot, ...], Lineup] = {}
        self._latest: tuple[tuple[Spot, ...], Lineup] = (), Lineup({}, ())
        """The spots last asked about and their lineup, as one value since threads share it."""
        self._kits: list[dict[object, Kit]] = [{} for _ in self.sheets]
        self._kits_made: dict[object, Kit] = {}
        self._tricks: dict[tuple[int, str, int | None, str], tuple[Trick, ...]] = {}

    @property
    def listed(self) -> Sequence[tuple[str, Side]]:
        """The cast without its reserves."""
        return self.cast[: self.billed]

    def armor(self, state: FightState, who: int) -> int:
        """Returns the fighter's armor as effects count it. The effects themselves add to it."""
        raise NotImplementedError

    @property
    def cast(self) -> Sequence[tuple[str, Side]]:
        """The name and side of every fighter, in order of index."""
        return [(sheet.name, sheet.side) for sheet in self.sheets]

    def name(self, who: int | None) -> str:
        """Returns the fighter's name, or "" for None."""
        return "" if who is None else self.sheets[who].name

    @property
    def rule_names(self) -> Names:
        """What rules text calls the fight's zones, fighters and traits."""
        return fight_names(self.scenario)

    def role_name(self, who: int) -> str:
        """Returns the name that the fighter's role has, or else the fighter's own."""
        return self.sheets[who].role.name or self.sheets[who].fighter.name

    def ground(self, state: FightState) -> Ground:
        """Returns the zones, links and objective as events and effects have left them."""
        if not (self.last_change or state.changes):
            return self._ground
        key = min(state.round, self.last_change), state.changes
        ground = self._grounds.get(key)
        if ground is None:
            if len(self._grounds) > _MOST_GROUNDS:
                self._grounds = {}
            # Marks come and go often, and change nothing that a `Ground` works out.
            bare = key[0], tuple(change for change in state.changes if not change.mark)
            ground = self._grounds.get(bare) or Ground(self.scenario, *bare)
            self._grounds[key] = self._grounds[bare] = ground
        return ground

    def zones(self, state: FightState) -> dict[str, Zone]:
        """Returns the zones by ID, with any changes made during the fight."""
        return self.ground(state).zones

    def ways(self, state: FightState, who: int) -> dict[str, int]:
        """The zones that the fighter can reach in one move, and the stories up to each."""
        return self.ground(state).ways[state.spots[who].zone]

    def zone(self, state: FightState, who: int) -> Zone:
        """Returns the zone that the fighter is in."""
        ground = self.ground(state) if self.last_change or state.changes else self._ground
        return ground.zones[state.spots[who].zone]

    def lineup(self, state: FightState) -> Lineup:
        """Returns who is standing, hidden or in a teamwork stance."""
        spots, latest = self._latest
        if spots is state.spots:
            return latest
        lineup = self._lineups.get(state.spots)
        if lineup is None:
            if len(self._lineups) > _MOST_LINEUPS:
                self._lineups = {}
            lineup = self._lineups[state.spots] = Lineup(self.sides, state.spots)
        self._latest = state.spots, lineup
        return lineup

    def standing(self, state: FightState, side: Side) -> list[int]:
        """Returns the side's fighters who are still up."""
        return [*self.lineup(state).standing[side]]

    def enemies(self, state: FightState, who: int) -> Sequence[int]:
        """Returns the fighter's enemies who are still up."""
        return self.lineup(state).standing[self._opposite[who]]

    def enemy_zones(self, state: FightState, who: int) -> frozenset[str]:
        """Returns the zones that hold any of the fighter's enemies who are still up."""
        side, lineup = self._opposite[who], self.lineup(state)
        zones = lineup.zones.get(side)
        if zones is None:
            zones = lineup.zones[side] = _zones_of(state, lineup.standing[side])
        return zones

    def enemies_within(self, state: FightState, who: int, gap: int) -> Sequence[int]:
        """Returns the fighter's enemies who are still up, and at most `gap` away."""
        lineup = self.lineup(state)
        near = lineup.enemies_within.get((who, gap))
        if near is None:
            near = self.within(state, who, lineup.standing[self._opposite[who]], gap)
            lineup.enemies_within[who, gap] = near
        return near

    def distinct(self, state: FightState, fighters: list[int]) -> list[int]:
        """Keeps one of each set of interchangeable fighters, so that a mob is a short list."""
        if len(fighters) < 2 or self._in_mobs.isdisjoint(fighters):
            return fighters
        kins, bodies, spots, acted, rested = (
            self.kin, state.bodies, state.spots, state.acted, state.rested
        )  # fmt: skip
        singled: set[int | None] = set()
        for hold in state.holds:
            singled.update((hold.holder, hold.victim))
        if plan := state.announced:
            singled.update(
                (plan.actor, plan.action.target, plan.move.target if plan.move else None)
            )
        for spot in spots if self.rules.teamwork else ():
            if spot.stance:
                singled.add(spot.stance.ally)
        kept, seen = [], set()
        for who in fighters:
            if who in self._in_mobs and who not in singled:
                looks = kins[who], bodies[who], spots[who], who in acted, who in rested
                if looks in seen:
                    continue
                seen.add(looks)
            kept.append(who)
        return kept

    def gap(self, state: FightState, who: int, target: int) -> int:
        """Returns the range between two fighters: CLOSE, MEDIUM, LONG or UNSEEN."""
        spots = state.spots
        if self.mounted:
            return min(LONG, abs(spots[who].place - spots[target].place))
        return self.gaps[spots[who].zone][spots[target].zone]

    def within(self, state: FightState, who: int, others: Iterable[int], gap: int) -> list[int]:
        """Returns the fighters in `others` who are at most `gap` away from `who`."""
        if self.mounted:
            return [one for one in others if self.gap(state, who, one) <= gap]
        spots = state.spots
        gaps, near = self.gaps[spots[who].zone], []
        for one in others:
            if gaps[spots[one].zone] <= gap:
                near.append(one)
        return near

    def crawls(self, state: FightState, who: int) -> bool:
        """Whether a move takes the fighter's action too."""
        return state.bodies[who].legs == 2 and not self.mounted

    def kit(self, state: FightState, who: int) -> Kit:
        """Returns the weapons that the fighter can use now, and how far they reach."""
        spot, body = state.spots[who], state.bodies[who]
        key: object = spot.zone
        if body.arms or body.blind or spot.dropped:
            key = spot.zone, body.arms, body.blind, spot.dropped
        kit = self._kits[who].get(key)
        if kit is None:
            kit = self._kits[who][key] = self._new_kit(state, who)
        return kit

    def _new_kit(self, state: FightState, who: int) -> Kit:
        """Works out the fighter's kit, and returns the fight's one copy of it."""
        kin, body = self.kin[who], state.bodies[who]
        sheet, lying = self.sheets[kin], self.zone(state, who).weapons
        weapons = at_hand(sheet, body.arms, lying, [mark.id for mark in state.spots[who].dropped])
        kit = Kit(sheet, weapons, body.blind, self.rules.fast == "only")
        return self._kits_made.setdefault((kin, body.arms, body.blind, *weapons), kit)

    def arsenal(self, state: FightState, who: int) -> dict[str, Weapon]:
        """Returns the weapons that the fighter can use now, by ID and the best first."""
        return self.kit(state, who).weapons

    def weapon(self, who: int, weapon: str) -> Weapon:
        """A weapon that the fighter has used, as the pack gives it."""
        for candidate in self.sheets[who].weapons:
            if candidate.id == weapon:
                return candidate
        local = (w for zone in self.scenario.zones for w in zone.weapons)
        others = (w for sheet in self.sheets for w in sheet.weapons)
        return next((w for w in chain(local, others) if w.id == weapon), BARE_HANDS)

    def tricks(self, state: FightState, who: int, use: str) -> tuple[Trick, ...]:
        """Returns the fighter's, the zone's and the mount's tricks that suit this kind of throw."""
        spot = state.spots[who]
        key = self.kin[who], spot.zone, spot.mount, use
        tricks = self._tricks.get(key)
        if tricks is None:
            mount = self.mount(state, who)
            nearby = self.zone(state, who).tricks + (mount.tricks if mount else ())
            tricks = self._tricks[key] = usable_tricks(self.sheets[who], nearby, use)
        return tricks

    def mount(self, state: FightState, who: int) -> Mount | None:
        """Returns the mount that the fighter is on now, which may be another's, or None."""
        owner = state.spots[who].mount
        return None if owner is None else self.sheets[owner].role.mount

    def aboard(self, state: FightState, who: int) -> list[int]:
        """Everyone on the fighter's mount, the driver first."""
        owner = state.spots[who].mount
        riders = [i for i, s in enumerate(state.spots) if s.mount == owner and s.status == "up"]
        return [] if owner is None else sorted(riders, key=lambda rider: rider != owner)

    def drives(self, state: FightState, who: int) -> bool:
        """Whether the fighter steers the mount that they are on."""
        return state.spots[who].mount == who or self.aboard(state, who)[:1] == [who]

    def best_at(self, fighters: Iterable[int], skill: str) -> int | None:
        """Returns the fighter with the highest mean roll in the skill, if there is any."""
        best, top = None, -inf
        for who in fighters:
            if (mean := mean_roll(self.sheets[who], skill)) > top:
                best, top = who, mean
        return best


def _zones_of(state: FightState, fighters: Iterable[int]) -> frozenset[str]:
    """Returns the zones that the fighters are in."""
    return frozenset([state.spots[who].zone for who in fighters])


def _range(here: Zone, there: Zone) -> int:
    """Returns the range between two zones: `CLOSE`, `MEDIUM`, `LONG` or `UNSEEN`."""
    if here.id == there.id:
        return CLOSE
    if here.area.casefold() == there.area.casefold():
        return MEDIUM
    return UNSEEN if here.enclosed or there.enclosed else LONG
