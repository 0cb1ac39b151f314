"""The fixed data of a fight, and the questions that its rules ask of it."""

from collections.abc import Iterable, Sequence
from itertools import product

from msgspec.structs import replace

from s3tui.engine.activity import Activity
from s3tui.engine.entries import Side, other
from s3tui.systems.s3.combat.ground import Ground
from s3tui.systems.s3.combat.powers import Powers
from s3tui.systems.s3.combat.spec import Skirmish, Zone
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.declaration import expected, usable_tricks
from s3tui.systems.s3.fighters import muster, unique
from s3tui.systems.s3.gear import BARE_HANDS, Mount, Trick, Weapon

CLOSE, MEDIUM, LONG, UNSEEN = range(4)
REACH = {"close": CLOSE, "medium": MEDIUM, "long": LONG}
_MOST_GROUNDS = 2000


class Field(Activity[Skirmish, FightState]):
    def __init__(self, scenario: Skirmish) -> None:
        super().__init__(scenario)
        self.rules = scenario.rules
        self.mounted = scenario.kind == "mounted"
        roles = list(scenario.roles())
        self.sheets = muster((role, side) for _, role, side in roles)
        paths = [path for path, role, _ in roles for _ in range(role.count)]
        self.brought = [int(path[1]) if path[0] == "events" else None for path in paths]
        """The event with which each fighter joins."""
        twists = scenario.events
        self.arrivals = [
            twists[n].round or 0 if n is not None and twists[n].scheduled else 0
            for n in self.brought
        ]
        """The round in which each joins, where nothing else decides it."""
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
        self._kin = [firsts.setdefault(id(sheet.role), i) for i, sheet in enumerate(self.sheets)]
        self.last_change = max((twist.round or 0 for twist in twists if twist.zone), default=0)
        """The last round that changes the ground by itself."""
        self._ground = Ground(scenario, 0, ())
        self._grounds: dict[object, Ground] = {(0, ()): self._ground}
        self.links = self._ground.links
        zones = self._ground.zones
        self.powers = Powers(scenario, self.sheets)
        self.reactive = self.powers.any or bool(self.rules.teamwork)
        """Whether there are effects to run. Most of the work is skipped without any."""
        self._ranges = {(a.id, b.id): _range(a, b) for a, b in product(zones.values(), repeat=2)}
        self._arsenals: dict[tuple[int, int, str, object], dict[str, Weapon]] = {}
        self._tricks: dict[tuple[int, str, int | None, str], tuple[Trick, ...]] = {}

    @property
    def cast(self) -> Sequence[tuple[str, Side]]:
        return [(sheet.name, sheet.side) for sheet in self.sheets]

    def name(self, who: int | None) -> str:
        return "" if who is None else self.sheets[who].name

    def ground(self, state: FightState) -> Ground:
        """As the events so far have left it."""
        if not (self.last_change or state.changes):
            return self._ground
        key = min(state.round, self.last_change), state.changes
        if key not in self._grounds:
            if len(self._grounds) > _MOST_GROUNDS:
                self._grounds = {}
            self._grounds[key] = Ground(self.scenario, *key)
        return self._grounds[key]

    def zones(self, state: FightState) -> dict[str, Zone]:
        return self.ground(state).zones

    def ways(self, state: FightState, who: int) -> dict[str, int]:
        """The zones that the fighter can reach in one move, and the stories up to each."""
        return self.ground(state).ways[state.spots[who].zone]

    def zone(self, state: FightState, who: int) -> Zone:
        return self.ground(state).zones[state.spots[who].zone]

    def standing(self, state: FightState, side: Side) -> list[int]:
        spots = state.spots
        return [who for who in self.sides[side] if spots[who].status == "up"]

    def enemies(self, state: FightState, who: int) -> list[int]:
        return self.standing(state, other(self.sheets[who].side))

    def distinct(self, state: FightState, fighters: list[int]) -> list[int]:
        """One of each set of fighters whom nothing tells apart, so that a mob is a short list."""
        if len(fighters) < 2:
            return fighters
        gripped = {who for hold in state.holds for who in (hold.holder, hold.victim)}
        if self.rules.teamwork:
            gripped |= {
                s.stance.ally for s in state.spots if s.stance and s.stance.ally is not None
            }
        seen: dict[object, int] = {}
        for who in fighters:
            kin = -1 - who if who in gripped else self._kin[who]
            turn = who in state.acted, who in state.rested
            seen.setdefault((kin, state.bodies[who], state.spots[who], turn), who)
        return list(seen.values())

    def gap(self, state: FightState, who: int, target: int) -> int:
        """CLOSE, MEDIUM, LONG or UNSEEN."""
        here, there = state.spots[who], state.spots[target]
        if self.mounted:
            return min(LONG, abs(here.place - there.place))
        return self._ranges[here.zone, there.zone]

    def crawls(self, state: FightState, who: int) -> bool:
        """Whether a move takes the fighter's action too."""
        return state.bodies[who].legs == 2 and not self.mounted

    def arsenal(self, state: FightState, who: int) -> dict[str, Weapon]:
        """The attacks at hand as the fighter's arms leave them, by ID and the best first."""
        spot = state.spots[who]
        key = self._kin[who], state.bodies[who].arms, spot.zone, spot.dropped
        if key not in self._arsenals:
            sheet, arms = self.sheets[who], key[1]
            local = [w for w in self.zone(state, who).weapons if w.skill in sheet.skills]
            gone = [mark.id for mark in spot.dropped]
            own = sheet.weapons if arms < 2 else sheet.handless
            held = [weapon for weapon in own if weapon.id not in gone] or [BARE_HANDS]
            weapons = unique(held + [w for w in local if arms < 2 or w.improvised])
            if arms:
                weapons = tuple(map(_without_bonuses, weapons))
            ranked = sorted(
                weapons,
                key=lambda w: -expected(sheet, w.skill, not w.improvised) - w.offense - w.damage,
            )
            self._arsenals[key] = {weapon.id: weapon for weapon in ranked}
        return self._arsenals[key]

    def weapon(self, who: int, weapon: str) -> Weapon:
        """A weapon that the fighter has used, as the pack gives it."""
        local = (w for zone in self.scenario.zones for w in zone.weapons)
        others = (w for sheet in self.sheets for w in sheet.weapons)
        for found in (self.sheets[who].weapons, local, others):
            for candidate in found:
                if candidate.id == weapon:
                    return candidate
        return BARE_HANDS

    def tricks(self, state: FightState, who: int, use: str) -> tuple[Trick, ...]:
        spot = state.spots[who]
        key = self._kin[who], spot.zone, spot.mount, use
        if key not in self._tricks:
            mount = self.mount(state, who)
            at_hand = self.zone(state, who).tricks + (mount.tricks if mount else ())
            self._tricks[key] = usable_tricks(self.sheets[who], at_hand, use)
        return self._tricks[key]

    def mount(self, state: FightState, who: int) -> Mount | None:
        owner = state.spots[who].mount
        return None if owner is None else self.sheets[owner].role.mount

    def aboard(self, state: FightState, who: int) -> list[int]:
        """Everyone on the fighter's mount, the driver first."""
        owner = state.spots[who].mount
        riders = [i for i, s in enumerate(state.spots) if s.mount == owner and s.status == "up"]
        return [] if owner is None else sorted(riders, key=lambda rider: rider != owner)

    def drives(self, state: FightState, who: int) -> bool:
        return state.spots[who].mount == who or self.aboard(state, who)[:1] == [who]

    def best_at(self, fighters: Iterable[int], skill: str) -> int | None:
        return max(fighters, key=lambda who: expected(self.sheets[who], skill), default=None)


def _without_bonuses(weapon: Weapon) -> Weapon:
    """A clumsy weapon stays clumsy."""
    figures = ("offense", "defense", "damage")
    return replace(weapon, **{key: min(0, getattr(weapon, key)) for key in figures})


def _range(here: Zone, there: Zone) -> int:
    if here.id == there.id:
        return CLOSE
    if here.area.casefold() == there.area.casefold():
        return MEDIUM
    return UNSEEN if here.enclosed or there.enclosed else LONG
