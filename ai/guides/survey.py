"""Who is winning a fight, what each fighter is worth to their side, and whom they threaten.

Each pair of enemies gets odds from the harm that they would trade. The sides' odds follow as they
do for gladiators who fight one after another, where a team is as strong as the sum of its members.
"""

import weakref
from collections.abc import Hashable, Iterable, Mapping
from math import log
from sys import maxsize
from typing import Any

from s3tui.engine.chances import logistic
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.reach import guarded
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.terms import helpers
from s3tui.systems.s3.combat.triggers import run_pending_effects
from s3tui.systems.s3.declaration import mean_roll

from .figures import Figure
from .impacts import forecast, linchpins
from .matchups import Footing, Matchup, Matchups

SHARPNESS = 0.38
"""From the ratio of harm traded to the odds of a duel."""
NUMBERS = 1.5
"""Numbers count for more than they would if the fighters queued."""
LUCK = 0.015
"""Harm that anyone may do in an exchange, however outclassed."""
DECISIVE = 0.5
"""The worth of a fighter whose fall ends an even fight."""
FORESIGHT = 3.0
"""Log odds for each unit of loss that the next round will bring. 4 would take it as certain."""
MOST_PAIRS = 120
"""Of a hero and a foe that one survey compares."""
FEWEST_TRIED, MOST_TRIED = 5, 40
"""The options of one decision that may each be given a survey of their own."""
_TRYING = 500_000
"""The work that those surveys may come to."""
_BLOW = 60
"""The work of weighing one weapon against one enemy."""
_SAMPLE = 10
_MEMORY = 30_000
_Duel = tuple[Matchup, Matchup, float]
"""The hero's attacks, the foe's, and the hero's odds from those alone."""


def outrolls(mean: float, against: float) -> float:
    """Roughly the chance that one roll beats another."""
    return logistic(0.4 * (mean - against))


class Surveyor:
    """Makes the surveys of one fight, and keeps what they have in common."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.matchups = Matchups(field)
        self._surveys: dict[object, Survey] = {}
        self._room = _MEMORY // max(10, len(field.sheets))
        self._figures: dict[object, Figure] = {}
        self.duels: dict[object, _Duel] = {}
        self._modified: dict[object, Matchup] = {}
        rounds = [twist.round or 0 for twist in field.scenario.events]
        self._last_round = maxsize if field.powers.clocked else max([1, *rounds])
        """Nothing in a survey tells later rounds from this one."""

    def survey(self, state: FightState) -> "Survey":
        number = state.round if state.round < self._last_round else self._last_round
        key = state.bodies, state.spots, number, state.holds, state.changes, state.used
        survey = self._surveys.get(key)
        if survey is None:
            if len(self._surveys) > self._room:
                self._surveys = {}
            if len(self._figures) + len(self.duels) > _MEMORY:
                self._figures, self.duels, self._modified = {}, {}, {}
            # Only what the key holds may count, or who asks first would change the answer.
            settled = FightState(*key[:4], changes=state.changes, used=state.used)
            survey = self._surveys[key] = Survey(self, settled)
        return survey

    def figures(self, state: FightState) -> dict[int, Figure]:
        """Of all who stand or have yet to arrive."""
        field, known, bodies = self.field, self._figures, state.bodies
        ground, kin, found = field.ground(state), field.kin, {}
        posted = field.lineup(state).posted
        for who, spot in enumerate(state.spots):
            if spot.status == "up" or spot.status == "waiting":
                assisted = bool(helpers(field, state, who, "assist")) if posted else False
                key = kin[who], bodies[who], spot, assisted, ground
                figure = known.get(key)
                if figure is None:
                    footing = self.matchups.footing(state, who, assisted)
                    figure = known.setdefault(key, Figure(field, state, who, footing))
                found[who] = figure
        return found

    def modified(self, state: FightState, own: Footing, theirs: Footing, modifier: int) -> Matchup:
        """Returns the matchup with that much added to the attacker's total and blow."""
        key = own, theirs, modifier
        matchup = self._modified.get(key)
        if matchup is None:
            fortitude, lift = own.condition
            lifted = Footing(own.setting, (fortitude, lift + modifier))
            matchup = self._modified[key] = self.matchups.between(state, lifted, theirs)
        return matchup

    def duel(self, state: FightState, hero: Footing, foe: Footing) -> _Duel:
        """Works out one that is not among the `duels`."""
        between = self.matchups.between
        attack, answer = between(state, hero, foe), between(state, foe, hero)
        ours, theirs = attack.dealt + answer.taken, answer.dealt + attack.taken
        # Effects can make an exchange a gain for whoever suffers it.
        ratio = (max(0.0, ours) + LUCK) / (max(0.0, theirs) + LUCK)
        duel = self.duels[hero, foe] = attack, answer, ratio**SHARPNESS
        return duel


class Survey:
    """Fighters whom nothing tells apart are looked at once, through the first of them."""

    def __init__(self, surveyor: Surveyor, state: FightState) -> None:
        field = self.field = surveyor.field
        self.matchups, self.state = surveyor.matchups, state
        self._surveyor = weakref.proxy(surveyor)  # it keeps this survey, and a cycle would linger
        self.like: dict[int, int] = {}
        self.count: dict[int, int] = {}
        self.heroes: list[int] = []
        self.foes: list[int] = []
        figures = self._figures = surveyor.figures(state)
        self._group(figures)
        self.against: dict[int, dict[int, Matchup]] = {who: {} for who in self.count}
        self.worth = dict.fromkeys(self.count, DECISIVE)
        """What each fighter's fall would cost their side, were the fight even."""
        self._plain_odds = self._weigh(surveyor, figures)
        self._odds: float | None = None
        self._looming: Mapping[int, float] | None = None
        self._threats: dict[tuple[int, int], float] = {}
        self._pieces: dict[Hashable, int] | None = None
        self._guarded: list[int] = []
        lineup = field.lineup(state)
        self.standing = lineup.standing
        for who in self.count if lineup.posted else ():
            if state.spots[who].stance is None and guarded(field, state, who):
                self._guarded.append(who)
        each = 10 if field.powers.moments else 4
        self.work = 50 + each * len(state.spots) + 5 * len(self.heroes) * len(self.foes)
        """Of making it, given its `pieces`."""
        self.memory: dict[object, Any] = {}
        """For whoever works out more about this state."""
        if field.reactive and self.heroes and self.foes:
            for who, more in linchpins(field).items():
                if who in self.worth:
                    self.worth[who] = min(DECISIVE, self.worth[who] * (1 + more))
        else:
            self._looming = {}

    @property
    def looming(self) -> Mapping[int, float]:
        """The losses that the next round will bring if nobody does anything."""
        if self._looming is None:
            self._looming = forecast(self.field, self.state)
        return self._looming

    @property
    def odds(self) -> float:
        """The heroes' log odds of being the last ones standing."""
        if self._odds is None:
            swing = self.swing(self.looming, self.heroes[0]) if self.looming else 0.0
            self._odds = self._plain_odds + FORESIGHT * swing
        return self._odds

    @property
    def pieces(self) -> dict[Hashable, int]:
        """The work of each fighter's matchups."""
        if self._pieces is not None:
            return self._pieces
        pieces: dict[Hashable, int] = {}
        for who, matchups in self.against.items():
            blows = 0
            for enemy, matchup in matchups.items():
                blows += len(matchup.blows) + len(self.against[enemy][who].blows)
            pieces[self._figures[who].footing] = _BLOW * blows
        self._pieces = pieces
        return pieces

    def most_tried(self) -> int:
        """An option may change everyone, so the larger the survey, the fewer are tried."""
        whole = self.work + sum(self.pieces.values()) / 2
        return max(FEWEST_TRIED, min(MOST_TRIED, int(_TRYING / whole)))

    def swing(self, losses: Mapping[int, float], who: int) -> float:
        """What those losses are worth to that fighter's side."""
        sheets, like, swing = self.field.sheets, self.like, 0.0
        for one, loss in losses.items():
            if one in like:
                worth = loss * self.worth[like[one]]
                swing += -worth if sheets[one].side == sheets[who].side else worth
        return swing

    def fatal(self, who: int) -> bool:
        """Whether felling the fighter sets off something that loses the fight for the feller."""
        field, key = self.field, ("fatal", who)
        if "falls" not in field.powers.moments:
            return False
        if key not in self.memory:
            after = run_pending_effects(field, self.state.with_spot(who, status="down"), [])
            theirs = (after.score > 0.5) == (field.sheets[who].side == "heroes")
            self.memory[key] = bool(after.ending) and theirs
        return bool(self.memory[key])

    def up(self, fighters: Iterable[int]) -> list[int]:
        return [who for who in fighters if self.state.spots[who].status == "up"]

    def worth_of(self, who: int) -> float:
        return self.worth[self.like[who]]

    def vigour(self, who: int) -> float:
        return self._figures[who].vigour

    def matchup(self, who: int, target: int, modifier: int = 0) -> Matchup:
        """Returns how the fighter's attacks fare, with `modifier` added to total and blow."""
        who, target = self.like[who], self.like[target]
        if not modifier:
            return self.against[who][target]
        own, theirs = self._figures[who].footing, self._figures[target].footing
        matchup: Matchup = self._surveyor.modified(self.state, own, theirs, modifier)
        return matchup

    def gain(
        self, who: int, target: int, caution: float = 1.0, moves: float = 0, modifier: int = 0
    ) -> float | None:
        """The best that an attack offers, within so many moves. None if nothing reaches."""
        who, target = self.like[who], self.like[target]
        prize, risk = self.worth[target], caution * self.worth[who]
        best = None
        matchup = self.matchup(who, target, modifier) if modifier else self.against[who][target]
        for far, dealt, taken, _ in matchup.blows:
            if far <= moves and (best is None or dealt * prize - taken * risk > best):
                best = dealt * prize - taken * risk
        return best

    def threat(self, who: int, modifier: int = 0) -> float:
        """What the fighter's next turn offers. A forced attack at poor odds is a loss."""
        key = self.like[who], modifier
        threat = self._threats.get(key)
        if threat is None:
            threat = self._threats[key] = self._threat(*key)
        return threat

    def cornered(self, who: int) -> bool:
        """Whether an enemy is near enough to contest a move."""
        spots = self.state.spots
        for enemy in self.against[self.like[who]]:
            if spots[enemy].zone == spots[who].zone and spots[enemy].status == "up":
                return True
        return self.field.mounted

    def _threat(self, who: int, modifier: int) -> float:
        state = self.state
        body, hold = state.bodies[who], state.holds and state.held(who)
        if body.stunned:
            return 0.0
        ease = 0.0 if hold else 0.5 if self.cornered(who) else 0.9
        spots, worth = state.spots, self.worth
        risk = worth[who]
        now: float | None = None
        later = 0.0
        for target, matchup in self.against[who].items():
            spot = spots[target]
            if spot.hidden or spot.status != "up" or (hold and hold.holder != target):
                continue
            if target in self._guarded:
                continue
            prize = worth[target]
            blows = self.matchup(who, target, modifier).blows if modifier else matchup.blows
            for moves, dealt, taken, fading in blows:
                gain = dealt * prize - taken * risk
                if moves:
                    if gain * ease * fading > later:
                        later = gain * ease * fading
                elif now is None or gain > now:
                    now = gain
        best = later if now is None else max(now, later + (1 - ease) * now) if later else now
        return best / 2 if body.blind else best

    def _group(self, figures: dict[int, Figure]) -> None:
        sheets, like, count = self.field.sheets, self.like, self.count
        gripped: list[int] = []
        for hold in self.state.holds:
            gripped += hold.holder, hold.victim
        firsts: dict[Figure, int] = {}
        for who, figure in figures.items():
            first = like[who] = who if who in gripped else firsts.setdefault(figure, who)
            if first == who:
                count[who] = 1
                (self.heroes if sheets[who].side == "heroes" else self.foes).append(who)
            else:
                count[first] += 1
        if len(self.heroes) * len(self.foes) > MOST_PAIRS:
            self.heroes = self._sample(self.heroes, max(_SAMPLE, MOST_PAIRS // len(self.foes)))
            self.foes = self._sample(self.foes, MOST_PAIRS // len(self.heroes))

    def _sample(self, side: list[int], most: int) -> list[int]:
        """Lets a few of a motley crowd stand for those near them."""
        spots, wards = self.state.spots, self.field.wards
        side = sorted(
            side, key=lambda i: (i in wards, spots[i].status, spots[i].zone, spots[i].place)
        )
        step = -(-len(side) // most)
        proxies = {who: side[index - index % step] for index, who in enumerate(side)}
        for who, proxy in proxies.items():
            if proxy != who:
                self.count[proxy] += self.count.pop(who)
        for who, first in self.like.items():
            self.like[who] = proxies.get(first, first)
        return side[::step]

    def _vigour(self, who: int, vigour: float) -> float:
        field, state = self.field, self.state
        if state.spots[who].status == "waiting":
            vigour *= 0.85 ** (field.arrivals[who] - state.round) if field.arrivals[who] else 0.4
        if hold := state.holds and state.held(who):
            vigour *= 0.98 if hold.kind == "pin" else 1 - self._choke(hold.holder, who, hold.weapon)
        return vigour

    def _choke(self, holder: int, victim: int, weapon_id: str) -> float:
        """The chance that a stranglehold is neither broken nor outlasted."""
        field, bodies = self.field, self.state.bodies
        weapon = field.weapon(holder, weapon_id)
        grip = mean_roll(field.sheets[holder], weapon.skill) + bodies[holder].adrenaline
        neck = bodies[victim].fortitude / 2 + bodies[victim].adrenaline
        return 0.55 * outrolls(grip + weapon.offense, neck + 0.5)

    def _weigh(self, surveyor: Surveyor, figures: dict[int, Figure]) -> float:
        field, state, count, against = self.field, self.state, self.count, self.against
        vigour, duels = {}, surveyor.duels
        for who in count:
            vigour[who] = figures[who].vigour
            if state.holds or state.spots[who].status == "waiting":
                vigour[who] = self._vigour(who, vigour[who])
        # For each fighter, the whole other side's strength in units of their own.
        across, heroes = dict.fromkeys(count, 0.0), []
        for hero in self.heroes:
            footing, attacks = figures[hero].footing, against[hero]
            if fights := hero not in field.wards:
                heroes.append(hero)
            for foe in self.foes:
                pair = footing, figures[foe].footing
                duel = duels.get(pair) or surveyor.duel(state, *pair)
                attacks[foe], against[foe][hero], edge = duel
                if fights:
                    odds = edge * vigour[hero] / vigour[foe]
                    across[hero] += count[foe] / odds
                    across[foe] += count[hero] * odds
        if not heroes or not self.foes:
            return 0.0
        ours, theirs = self._share_out(heroes, across), self._share_out(self.foes, across)
        for who in field.wanted:
            if state.spots[who].status == "up":
                self.worth[self.like[who]] = DECISIVE
        return NUMBERS * log(ours / theirs) / 2

    def _share_out(self, side: list[int], across: dict[int, float]) -> float:
        """Sets each fighter's worth, and gives the side's strength."""
        strength = 0.0
        for who in side:
            strength += self.count[who] / across[who]
        for who in side:
            rest = 1 - 1 / across[who] / strength
            left = rest**NUMBERS if rest > 0 else 0.0
            self.worth[who] = DECISIVE * (1 - left) / (1 + left)
        return strength
