"""The fixed data of a fight, and the questions that its rules ask of it."""

from collections.abc import Iterable, Sequence
from itertools import product

from msgspec.structs import replace

from s3tui.engine.activity import Activity
from s3tui.engine.entries import Side, other
from s3tui.systems.s3.combat.spec import Skirmish, Zone
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.declaration import expected, usable_tricks
from s3tui.systems.s3.fighters import muster, unique
from s3tui.systems.s3.gear import BARE_HANDS, Mount, Trick, Weapon

CLOSE, MEDIUM, LONG, UNSEEN = range(4)
REACH = {"close": CLOSE, "medium": MEDIUM, "long": LONG}


class Field(Activity[Skirmish, FightState]):
    def __init__(self, scenario: Skirmish) -> None:
        super().__init__(scenario)
        self.rules = scenario.rules
        self.mounted = scenario.kind == "mounted"
        roles = list(scenario.roles())
        self.sheets = muster((role, side) for _, role, side in roles)
        self.arrivals = [
            scenario.events[int(path[1])].round if path[0] == "events" else 0
            for path, role, _ in roles
            for _ in range(role.count)
        ]
        """The round in which each fighter joins."""
        self.sides: dict[Side, tuple[int, ...]] = {
            side: tuple(who for who, sheet in enumerate(self.sheets) if sheet.side == side)
            for side in ("heroes", "foes")
        }
        self.wards = tuple(who for who, sheet in enumerate(self.sheets) if sheet.role.ward)
        self.wanted = tuple(who for who, sheet in enumerate(self.sheets) if sheet.role.wanted)
        firsts: dict[int, int] = {}
        self._kin = [firsts.setdefault(id(sheet.role), i) for i, sheet in enumerate(self.sheets)]
        name = "Road" if self.mounted else "Open ground"
        zones = {zone.id: zone for zone in scenario.zones or [Zone(id="ground", name=name)]}
        self._grounds = [(0, zones)]
        for twist in sorted(scenario.events, key=lambda twist: twist.round):
            if twist.zone:
                zones = {**zones, twist.zone: replace(zones[twist.zone], **twist.changes)}
                self._grounds.insert(0, (twist.round, zones))
        self.links: dict[str, dict[str, int]] = {zone: {} for zone in zones}
        """For each zone, its neighbours and how many stories must be climbed to them."""
        for zone in zones.values():
            for path in zone.links:
                rise = 0 if path.stairs else zones[path.to].height - zone.height
                self.links[zone.id][path.to] = rise
                self.links[path.to][zone.id] = -rise
        self.distance = _distances(self.links)
        self._ranges = {(a.id, b.id): _range(a, b) for a, b in product(zones.values(), repeat=2)}
        self._arsenals: dict[tuple[int, int, str], dict[str, Weapon]] = {}
        self._tricks: dict[tuple[int, str, int | None, str], tuple[Trick, ...]] = {}

    @property
    def cast(self) -> Sequence[tuple[str, Side]]:
        return [(sheet.name, sheet.side) for sheet in self.sheets]

    def name(self, who: int | None) -> str:
        return "" if who is None else self.sheets[who].name

    def zones(self, state: FightState) -> dict[str, Zone]:
        """The ground as the events so far have left it."""
        for since, zones in self._grounds:
            if since <= state.round:
                return zones
        raise AssertionError("the first ground holds from round 0")

    def zone(self, state: FightState, who: int) -> Zone:
        return self.zones(state)[state.spots[who].zone]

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
        key = self._kin[who], state.bodies[who].arms, state.spots[who].zone
        if key not in self._arsenals:
            sheet, arms = self.sheets[who], key[1]
            local = [w for w in self.zone(state, who).weapons if w.skill in sheet.skills]
            held = list(sheet.weapons if arms < 2 else sheet.handless) or [BARE_HANDS]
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


def step_cost(rise: int) -> int:
    """How many plain moves a link is worth when finding the way. Climbs fail, and drops hurt."""
    return 1 + (2 * rise * rise if rise > 0 else max(0, -rise - 1))


def _distances(links: dict[str, dict[str, int]]) -> dict[tuple[str, str], float]:
    far = {(a, b): 0 if a == b else float("inf") for a, b in product(links, repeat=2)}
    for a, neighbours in links.items():
        far.update({(a, b): step_cost(rise) for b, rise in neighbours.items() if a != b})
    for via, a, b in product(links, repeat=3):
        far[a, b] = min(far[a, b], far[a, via] + far[via, b])
    return far
