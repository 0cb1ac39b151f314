"""Who is winning a fight, what each fighter is worth to their side, and whom they threaten.

Each pair of enemies gets odds from the harm that they would trade. The sides' odds follow as they
do for gladiators who fight one after another, where a team is as strong as the sum of its members.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import log
from typing import Any

from s3tui.engine.chances import add_up, logistic
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.reach import guarded
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.declaration import expected, purse

from .impacts import TALENT, forecast, linchpins
from .matchups import Matchup, Matchups

SHARPNESS = 0.38
"""From the ratio of harm traded to the odds of a duel."""
NUMBERS = 1.5
"""Numbers count for more than they would if the fighters queued."""
LUCK = 0.015
"""Harm that anyone may do in an exchange, however outclassed."""
BREATH = 0.09
"""The share of a fighter's strength that each stunt in hand adds."""
STAMINA = 1.08
"""What each point of Fortitude multiplies it by, beyond the knockouts that it prevents."""
FADING = 0.55
"""What is left of a threat for each move beyond the first that it needs."""
DECISIVE = 0.5
"""The worth of a fighter whose fall ends an even fight."""
FORESIGHT = 3.0
"""Log odds for each unit of loss that the next round will bring. 4 would take it as certain."""


def outrolls(mean: float, against: float) -> float:
    """Roughly the chance that one roll beats another."""
    return logistic(0.4 * (mean - against))


class Survey:
    """Fighters whom nothing tells apart are looked at once, through the first of them."""

    def __init__(self, field: Field, matchups: Matchups, state: FightState) -> None:
        self.field, self.state = field, state
        self.like: dict[int, int] = {}
        self.count: Counter[int] = Counter()
        self._group(matchups)
        self.heroes = [who for who in self.count if field.sheets[who].side == "heroes"]
        self.foes = [who for who in self.count if field.sheets[who].side == "foes"]
        stances = {who: matchups.stance(state, who) for who in self.count}
        self.against: dict[int, dict[int, Matchup]] = {
            who: {t: matchups.between(state, who, t, (stances[who], stances[t])) for t in targets}
            for side, targets in ((self.heroes, self.foes), (self.foes, self.heroes))
            for who in side
        }
        self.vigour = {who: self._vigour(who) for who in self.count}
        self.worth = dict.fromkeys(self.count, DECISIVE)
        """What each fighter's fall would cost their side, were the fight even."""
        self.odds = self._weigh()
        """The heroes' log odds of being the last ones standing."""
        self._threats: dict[int, float] = {}
        self.memory: dict[object, Any] = {}
        """For whoever works out more about this state."""
        if field.reactive and self.heroes and self.foes:
            self._allow_for_effects()

    def swing(self, losses: Mapping[int, float], who: int) -> float:
        """What those losses are worth to that fighter's side."""
        side, sheets = self.field.sheets[who].side, self.field.sheets
        return add_up(
            loss * self.worth_of(one) * (-1 if sheets[one].side == side else 1)
            for one, loss in losses.items()
            if one in self.like
        )

    def _allow_for_effects(self) -> None:
        field = self.field
        for who, more in linchpins(field).items():
            if who in self.worth:
                self.worth[who] = min(DECISIVE, self.worth[who] * (1 + more))
        if field.scenario.events or not field.powers.moments.isdisjoint(("ends", "round", "turn")):
            self.odds += FORESIGHT * self.swing(forecast(field, self.state), self.heroes[0])

    def up(self, fighters: Iterable[int]) -> list[int]:
        return [who for who in fighters if self.state.spots[who].status == "up"]

    def worth_of(self, who: int) -> float:
        return self.worth[self.like[who]]

    def gain(self, who: int, target: int, caution: float = 1.0, moves: float = 0) -> float | None:
        """The best that an attack offers, within so many moves. None if nothing reaches."""
        who, target = self.like[who], self.like[target]
        prize, risk = self.worth[target], caution * self.worth[who]
        blows = self.against[who][target].blows
        return max((d * prize - t * risk for far, d, t in blows if far <= moves), default=None)

    def threat(self, who: int) -> float:
        """What the fighter's next turn offers. A forced attack at poor odds is a loss."""
        who = self.like[who]
        if who not in self._threats:
            self._threats[who] = self._threat(who)
        return self._threats[who]

    def cornered(self, who: int) -> bool:
        """Whether an enemy is near enough to contest a move."""
        field, state = self.field, self.state
        enemies = self.up(self.against[self.like[who]])
        return field.mounted or any(field.gap(state, who, enemy) == CLOSE for enemy in enemies)

    def _threat(self, who: int) -> float:
        state = self.state
        body, hold = state.bodies[who], state.holds and state.held(who)
        if body.stunned:
            return 0.0
        ease = 0.0 if hold else 0.5 if self.cornered(who) else 0.9
        risk = self.worth[who]
        teamwork = self.field.rules.teamwork
        now: float | None = None
        later = 0.0
        for target, matchup in self.against[who].items():
            spot = state.spots[target]
            if spot.hidden or spot.status != "up" or (hold and hold.holder != target):
                continue
            if spot.stance is None and teamwork and guarded(self.field, state, target):
                continue
            prize = self.worth[target]
            for moves, dealt, taken in matchup.blows:
                gain = dealt * prize - taken * risk
                if moves:
                    later = max(later, gain * ease * FADING ** (moves - 1))
                elif now is None or gain > now:
                    now = gain
        best = later if now is None else max(now, later + (1 - ease) * now) if later else now
        return best / 2 if body.blind else best

    def _group(self, matchups: Matchups) -> None:
        state = self.state
        gripped = {who for hold in state.holds for who in (hold.holder, hold.victim)}
        firsts: dict[object, int] = {}
        for who, spot in enumerate(state.spots):
            if spot.status in ("up", "waiting"):
                key = who if who in gripped else (matchups.kin[who], state.bodies[who], spot)
                first = self.like[who] = firsts.setdefault(key, who)
                self.count[first] = self.count.get(first, 0) + 1

    def _vigour(self, who: int) -> float:
        """What the fighter's strength is multiplied by, for all that an exchange does not show."""
        field, state = self.field, self.state
        body, spot = state.bodies[who], state.spots[who]
        vigour = STAMINA**body.fortitude * 0.8 ** (body.arms + body.stunned)
        vigour *= 0.95 ** len(body.doses) * 1.05 ** (
            body.adrenaline * (field.rules.adrenaline == "bonus")
        )
        if funds := purse(body, field.rules):
            tricks = len(field.tricks(state, who, "attack") + field.tricks(state, who, "defence"))
            # One trick makes a stunt with each weapon and with a dodge, and pairs make more.
            stunts = min(funds, max(0, 3 * tricks // 2 - len(body.stunts)))
            vigour *= 1 + BREATH * (1 - 0.85**stunts) / 0.15
        if field.reactive:
            vigour *= self._talents(who)
        if body.burning:
            vigour *= 1.0 if body.fortitude > 2 else 0.7 if body.fortitude else 0.05
        if body.blind:
            vigour *= 0.9
        if spot.stranded:
            vigour *= 0.6
        if spot.status == "waiting":
            vigour *= 0.85 ** (field.arrivals[who] - state.round) if field.arrivals[who] else 0.4
        if hold := state.holds and state.held(who):
            vigour *= 0.98 if hold.kind == "pin" else 1 - self._choke(hold.holder, who, hold.weapon)
        return vigour

    def _talents(self, who: int) -> float:
        """What the fighter has left to choose from adds to their strength."""
        field, state = self.field, self.state
        spot, breath, paid, free = state.spots[who], state.bodies[who].breath, 0, 0
        for moment in field.powers.choices:
            for power in field.powers.of(state, who, moment):
                uses = power.effect.uses if power.effect.per == "fight" else None
                left = 9 if uses is None else uses - spot.used.count(power.key)
                if power.chosen and not power.shared:
                    paid += left * power.breath
                    free += min(3, left) * (not power.breath and uses is not None)
        return 1 + TALENT * (1 - 0.88 ** (min(paid, breath) + free)) / 0.12

    def _choke(self, holder: int, victim: int, weapon_id: str) -> float:
        """The chance that a stranglehold is neither broken nor outlasted."""
        field, bodies = self.field, self.state.bodies
        weapon = field.weapon(holder, weapon_id)
        grip = expected(field.sheets[holder], weapon.skill) + bodies[holder].adrenaline
        neck = bodies[victim].fortitude / 2 + bodies[victim].adrenaline
        return 0.55 * outrolls(grip + weapon.offense, neck + 0.5)

    def _weigh(self) -> float:
        field, count, vigour = self.field, self.count, self.vigour
        heroes = [who for who in self.heroes if who not in field.wards]
        if not heroes or not self.foes:
            return 0.0
        # For each fighter, the whole other side's strength in units of their own.
        across = dict.fromkeys(count, 0.0)

        for hero in heroes:
            for foe, attack in self.against[hero].items():
                answer = self.against[foe][hero]
                ours, theirs = attack.dealt + answer.taken, answer.dealt + attack.taken
                # Effects can make an exchange a gain for whoever suffers it.
                ratio = (max(0.0, ours) + LUCK) / (max(0.0, theirs) + LUCK)
                odds = ratio**SHARPNESS * vigour[hero] / vigour[foe]
                across[hero] += count[foe] / odds
                across[foe] += count[hero] * odds
        strengths = []
        for side in (heroes, self.foes):
            strengths.append(add_up(count[who] / across[who] for who in side))
            for who in side:
                left = max(0.0, 1 - 1 / across[who] / strengths[-1]) ** NUMBERS
                self.worth[who] = DECISIVE * (1 - left) / (1 + left)
        for who in self.up(field.wanted):
            self.worth[self.like[who]] = DECISIVE
        return NUMBERS * log(strengths[0] / strengths[1]) / 2
