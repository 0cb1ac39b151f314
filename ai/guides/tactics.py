"""Rules of thumb for a turn in a fight: who acts, where they go, and what they attempt."""

from collections.abc import Callable
from functools import cached_property
from math import sqrt

from s3tui.engine.chances import add_up, logistic
from s3tui.engine.stages import Log, Option
from s3tui.play.position import Graph, Position
from s3tui.play.turns import TurnPath, follow_turn, start_at
from s3tui.systems.s3.combat.actions import may_hold_back
from s3tui.systems.s3.combat.endings import end_if_over
from s3tui.systems.s3.combat.kit import CLOSE, LONG, REACH
from s3tui.systems.s3.combat.moves import take_move
from s3tui.systems.s3.combat.reach import targets
from s3tui.systems.s3.combat.road import board_mount, reposition
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.talents import chosen_power, talent_options, use_talent
from s3tui.systems.s3.combat.telegraph import attack_modifier
from s3tui.systems.s3.combat.triggers import after_move, run_pending_effects
from s3tui.systems.s3.combat.turns import ready_fighters, turn_given
from s3tui.systems.s3.combat.verbs.walking import CLIMB_PER_STORY, DROP_PER_STORY, blocker_of
from s3tui.systems.s3.declaration import mean_roll
from s3tui.systems.s3.temperament import Temperament

from .announced import at_stake
from .guide import habit, shortlist
from .impacts import impact
from .objectives import prospects, way_out
from .survey import FEWEST_TRIED, MOST_TRIED, Survey, outrolls
from .wagers import trick_price, ways

INERTIA = 0.015
"""What a move must gain before it is worth making."""
PREFERENCE = 0.3
"""The pull of the kind of target that a temperament prefers."""
ANSWERABLE = 0.7
"""What an announced blow counts for, if its target has a turn in which to answer it."""
_SUREST = 0.8
"""The most that the chance of wounding an announced foe is taken to be."""


def caution(temper: Temperament) -> float:
    """What harm taken counts for, beside harm dealt."""
    return float(6 ** -habit(temper.aggression) if temper.aggression < 1 else 0.0)


def _default_in_contest(path: TurnPath) -> Option | None:
    """Returns the default option while a contest or an opening is unsettled, and else None."""
    state, ask = path[-1].state, path[-1].ask
    return ask.options[ask.default] if ask and (state.contest or state.opening) else None


def _stopping(survey: Survey, hero: int, foe: int) -> float:
    """Returns roughly the chance that the hero, without moving, wounds or fells the foe."""
    blows = survey.matchup(hero, foe).blows
    dealt = max([dealt for moves, dealt, _, _ in blows if not moves], default=0.0)
    # Any wound will do, and that is far likelier than the share of a knockout that it stands for.
    return min(_SUREST, sqrt(max(0.0, dealt)))


class Tactics:
    """One fighter's view of their turn. Appeal is in units of the most valuable fighter."""

    def __init__(
        self,
        survey_of: Callable[[FightState], Survey],
        state: FightState,
        who: int,
        temper: Temperament,
    ) -> None:
        self._survey_of = survey_of
        self.survey = survey_of(state)
        self.field, self.state, self.who, self.temper = self.survey.field, state, who, temper
        self.side = self.field.sheets[who].side
        self.unit = max(self.survey.worth.values())
        self._sign = 1 if self.side == "heroes" else -1
        self._caution = caution(temper)
        self._staying: dict[bool, float] = {}
        self._modifier = attack_modifier(self.field, state)

    def turn(self) -> float:
        """How much there is to be said for giving this fighter the turn."""
        state, who, survey = self.state, self.who, self.survey
        appeal = survey.threat(who, self._modifier) / self.unit
        if self.field.rules.telegraph:
            appeal = self._telegraphed_turn(appeal)
        if state.bodies[who].stunned:
            return -0.3
        if (grip := state.holding(who)) and grip.kind == "strangle":
            finish = Option("finish", target=grip.victim)
            appeal = self.option(finish) if grip.finishable else -0.05
        if (hold := state.held(who)) and hold.kind == "strangle":
            appeal = max(appeal, self.option(Option("break", target=hold.holder)))
        if state.spots[who].stranded:
            appeal += 0.4 * self._own()
        if self._runs() and (moves := way_out(survey, who)) is not None:
            appeal += 0.6 * 0.8**moves
        if self.side == "foes":
            # Each turn stokes a fire. And a fight in which one foe does everything is a dull one.
            appeal -= 0.1 * bool(state.bodies[who].burning) + 0.01 * (who in state.acted)
        return appeal

    def option(self, option: Option) -> float:
        """A move or an action."""
        state, who, target = self.state, self.who, option.target
        guile = habit(self.temper.guile)
        prize = 0.0 if target is None or target not in self.survey.like else self._worth(target)
        match option.verb:
            case "stay":
                chosen = talent_options(self.field, state, who, "action")
                if len(chosen) > FEWEST_TRIED:
                    chosen = [*shortlist(chosen, self.survey.most_tried())]
                return max([self._stay(True), *map(self._talent, chosen)])
            case "go" | "ride" | "board":
                return self._move(option)
            case "flee":
                return 2.0 if self._runs() else -2.0
            case "attack" if target is not None:
                return self._attack(self.survey, state, target)
            case "fast" if target is not None:
                chance = self._outrolls(self._best_skill(who), target, self._best_skill(target))
                if self.field.rules.fast == "exchange":
                    return 0.4 * (chance * prize - (1 - chance) * self._own())
                return (chance - self._chance()) / self.unit
            case "wreck" if target is not None:
                mount = self.field.mount(state, target)
                chance = self._outrolls(self._best_skill(who), target, mount.skill if mount else "")
                return (-1 if target in self.field.wanted else 0.4) * chance * prize + 0.1 * guile
            case "finish":
                return 0.5 * prize + 0.1
            case "hold":
                choking = any(h.kind == "strangle" and h.holder == who for h in state.holds)
                return 0.5 if target in self.field.wanted else 0.3 * prize if choking else 0.0
            case "break":
                return 0.22 * self._own() - 0.2 * habit(self.temper.aggression)
            case "douse" | "treat":
                patient = who if target is None else target
                relief = 0.3 if state.bodies[patient].fortitude <= 2 else 0.08
                return relief * self._worth(patient) - 0.2 * habit(self.temper.aggression)
            case "hide":
                return 0.02 + 0.35 * guile + 0.1 * habit(self.temper.distance)
            case "search" | "listen":
                return 0.03
            case "talent":
                return self._talent(option)
            case "ready":
                coming = any(
                    self.survey.gain(who, foe, moves=1)
                    for foe in self.survey.against[self.survey.like[who]]
                )
                return 0.05 * coming - 0.01
            case "wait" | "release":
                return -0.01
        return self._tried(option)

    def best_attack(self) -> float | None:
        """From where the fighter stands. None if there is nobody to attack."""
        return self._best_attack(self.survey, self.state)

    def threatened(self) -> bool:
        """Whether an announced turn worth answering comes from, or is aimed at, this zone."""
        plan, spots = self.state.announced, self.state.spots
        if plan is None or plan.action.target is None or at_stake(self.survey, self.state) <= 0:
            return False
        return spots[self.who].zone in (spots[plan.action.target].zone, spots[plan.actor].zone)

    def restless(self) -> bool:
        """Whether the fighter has any reason to move besides finding a better attack."""
        who, temper = self.who, self.temper
        if temper.distance > 0.5 or temper.loyalty > 0.5 or self.state.bodies[who].burning:
            return True
        if self.field.zone(self.state, who).edge or self._runs():
            return True
        return self.survey.looming.get(who, 0.0) > 0.1

    def _telegraphed_turn(self, plain: float) -> float:
        """Returns the appeal of giving the fighter the turn, with the announcement allowed for."""
        field, state, who, survey = self.field, self.state, self.who, self.survey
        plan = state.announced
        if plan is None or plan.stage == "weak":
            return plain
        if plan.stage == "trial":
            # A blow is worth less from a foe whom a hero can stop first.
            heroes = ready_fighters(field, state, "heroes")
            stopped = max([_stopping(survey, hero, who) for hero in heroes], default=0.0)
            return plain * (1 - stopped) if plain > 0 else plain
        turn = Tactics(self._survey_of, turn_given(field, state, who), who, self.temper)
        answers = [plain, turn.best_attack() or 0.0]
        if plan.action.target == who and not state.held(who):
            chance = 0.5 if field.mounted or blocker_of(field, state, who) is not None else 1.0
            answers.append(chance * at_stake(survey, state) / self.unit + plain / 2)
        return max(answers)

    def _talent(self, option: Option) -> float:
        # An action is weighed once as a reason to stay, and again when it is offered.
        key, memory = (option, self.state, self.temper), self.survey.memory
        appeal: float | None = memory.get(key)
        if appeal is None:
            appeal = memory[key] = self._talent_used(option)
        return appeal

    def _talent_used(self, option: Option) -> float:
        field, state, who = self.field, self.state, self.who
        moving = chosen_power(field, state, who, option.what).effect.when == "move"
        log: Log = []
        after = run_pending_effects(field, use_talent(field, state, option, log), log)
        if over := end_if_over(field, after):
            return 5 * self._sign * (over.score - 0.5)
        thrift = trick_price(0.0, self.temper)
        losses = impact(field, state, after, log)
        if after.spots[who].status != "up":
            return self.survey.swing(losses, who) / self.unit
        if moving:
            return self._from_here(after) - INERTIA - thrift
        # The two estimates miss different things.
        seen = self._from_here(after, acts=False)
        return (seen + self.survey.swing(losses, who) / self.unit) / 2 - thrift

    def _tried(self, option: Option) -> float:
        """Where there is no rule of thumb, the option is run to the end of the turn."""
        field, state = self.field, self.state
        trigger, after = take_move(field, state, option, [])
        position = Graph(field).at(field.flow.look_up("action", trigger), after)
        return self._sign * (self._outlook(position) - self._idle) / self.unit - INERTIA

    @cached_property
    def _idle(self) -> float:
        return self._outlook(Graph(self.field).at("next", self.state))

    def _outlook(self, position: Position, throws: int = 2) -> float:
        """It follows only so many throws, since each turn of the pinned opens with another."""
        state = position.state
        if state.ending:
            return float(state.score)
        if not (throws and (state.contest or state.opening)):
            return logistic(prospects(self._survey_of(state), state))
        if position.ask:
            path = follow_turn(start_at(position), _default_in_contest)
            return self._outlook(path[-1].position, throws)
        landings = ((position.landed(way), odds) for way, odds in ways(position))
        return add_up(odds * self._outlook(after, throws - 1) for after, odds in landings)

    def _move(self, option: Option) -> float:
        field, state, who = self.field, self.state, self.who
        chance, cost = 1.0, INERTIA
        if option.verb == "go":
            moved = state.with_spot(who, zone=option.what)
            rise = field.links[state.spots[who].zone][option.what]
            agility = self._mean(who, "acrobatics") / (1 << state.bodies[who].legs)
            if rise > 0:
                chance = outrolls(agility, CLIMB_PER_STORY * rise - 0.5)
            elif (drop := -rise - field.sheets[who].safe_fall) > 0:
                cost += 0.15 * drop * self._own() * outrolls(DROP_PER_STORY * drop - 1, agility)
            if field.rules.telegraph:
                chance /= 1 if blocker_of(field, state, who) is None else 2
            elif self.survey.cornered(who) and not state.spots[who].hidden:
                chance /= 2
        elif option.target is None:
            moved, chance = reposition(field, state, option.what, []), 0.5
        else:
            moved = board_mount(state, option.target, [])
            chance = 1.0 if field.sheets[option.target].side == self.side else 0.5
        if field.reactive and option.verb == "go":
            log: Log = []
            losses = impact(field, moved, after_move(field, moved, who, log), log)
            cost -= chance * self.survey.swing(losses, who) / self.unit
        if (grip := state.holding(who)) and grip.kind != "drag":
            cost += 0.5
        acts = not field.crawls(state, who)
        there, here = self._from_here(moved, acts), self._stay(acts)
        return chance * there + (1 - chance) * here - cost

    def _stay(self, acts: bool) -> float:
        if acts not in self._staying:
            self._staying[acts] = self._from_here(self.state, acts)
        return self._staying[acts]

    def _from_here(self, state: FightState, acts: bool = True) -> float:
        """The best attack from where the fighter stands in that state, and the place itself."""
        survey = self._survey_of(state)
        attack = (self._best_attack(survey, state) or 0.0) if acts else 0.0
        if attack < 0 and may_hold_back(self.field, self.who):
            attack = 0.0
        shift = prospects(survey, state) - prospects(self.survey, self.state)
        ground = self._ground(survey)
        if self.field.rules.telegraph:
            # Only the change counts, or holding back would beat every step towards a distant goal.
            ground -= self._ground(self.survey)
        return attack + self._sign * shift / 4 / self.unit + ground

    def _best_attack(self, survey: Survey, state: FightState) -> float | None:
        marks = targets(self.field, state, self.who)
        if len(marks) > MOST_TRIED:
            marks = list({survey.like[mark]: mark for mark in marks}.values())
        return max([self._attack(survey, state, target) for target in marks]) if marks else None

    def _attack(self, survey: Survey, state: FightState, target: int) -> float:
        gain = survey.gain(self.who, target, self._caution, 0, self._modifier) or 0.0
        if plan := state.announced:
            if plan.stage == "coming" and plan.actor == target:
                gain += _stopping(survey, self.who, target) * at_stake(survey, state)
            elif (
                plan.stage == "trial"
                and gain > 0
                and target not in (*state.acted, *self.field.wards)
            ):
                gain *= ANSWERABLE
        if survey.fatal(target):
            gain = -abs(gain)
        return gain / self.unit + self._preference(survey, target)

    def _preference(self, survey: Survey, target: int) -> float:
        field, state, temper = self.field, survey.state, self.temper
        liking = 0.0
        if temper.target != "best":
            enemies = survey.up(survey.against[survey.like[self.who]])
            ranks = {enemy: self._rank(survey, enemy) for enemy in enemies}
            marked = ranks[survey.like[target]] == min(ranks.values())
            liking += PREFERENCE * marked
        if temper.loyalty != 0.5:
            friends = [a for a in field.standing(state, self.side) if a != self.who]
            menace = any(field.gap(state, target, a) == CLOSE for a in self._charges(friends))
            liking += PREFERENCE * habit(temper.loyalty) * menace
        return liking

    def _rank(self, survey: Survey, enemy: int) -> float:
        """The lower, the more to the temperament's taste."""
        return {
            "weakest": survey.state.bodies[enemy].fortitude,
            "strongest": -survey.worth[enemy],
            "nearest": self.field.gap(survey.state, self.who, enemy),
            "ward": enemy not in self.field.wards + self.field.wanted,
        }[self.temper.target]

    def _ground(self, survey: Survey) -> float:
        """What the temperament makes of where the fighter stands."""
        field, state, who, temper = self.field, survey.state, self.who, self.temper
        appeal = 0.0
        if self._runs():
            pull = 0.8 if temper.flee else 0.3 if field.ground(state).objective.zone else 0.1
            appeal -= pull * (way_out(survey, who) or 0)
        if state.bodies[who].burning == "fire" and field.zone(state, who).water:
            appeal += 0.15 * self._own()
        if pull := habit(temper.distance):
            gap = min(field.gap(state, who, enemy) for enemy in field.enemies(state, who))
            reach = max(REACH[weapon.range] for weapon in field.arsenal(state, who).values())
            cover = min(2, field.zone(state, who).cover) * (gap <= reach)
            kept = min(gap, LONG) if pull < 0 else gap * (gap <= reach) + cover / 2
            appeal += 0.3 * pull * kept
        friends = [ally for ally in field.standing(state, self.side) if ally != who]
        if (pull := habit(temper.loyalty)) > 0 and friends:
            appeal += (
                0.3 * pull * any(field.gap(state, who, a) == CLOSE for a in self._charges(friends))
            )
        return appeal

    def _charges(self, friends: list[int]) -> list[int]:
        """The friends who most need protecting."""
        prized = [who for who in friends if who in self.field.wards + self.field.wanted]
        return prized or sorted(friends, key=lambda who: self.state.bodies[who].fortitude)[:1]

    def _runs(self) -> bool:
        """Whether the fighter wants to reach an exit."""
        scenario = self.field.scenario
        if self.temper.flee or self.who in self.field.wanted:
            return True
        objective = self.field.ground(self.state).objective
        if self.side == "heroes" and objective.kind in ("escape", "reach"):
            return not scenario.chase or bool(objective.rounds) or self._chance() < 0.55
        return getattr(scenario.chase, "quarry", None) == self.side and self._chance() < 0.2

    def _chance(self) -> float:
        return logistic(self._sign * self.survey.odds)

    def _worth(self, who: int) -> float:
        return self.survey.worth_of(who) / self.unit

    def _own(self) -> float:
        return self._worth(self.who)

    def _best_skill(self, who: int) -> str:
        return next(iter(self.field.arsenal(self.state, who).values())).skill

    def _mean(self, who: int, skill: str) -> float:
        return mean_roll(self.field.sheets[who], skill) + self.state.bodies[who].adrenaline

    def _outrolls(self, skill: str, rival: int, answer: str) -> float:
        return outrolls(self._mean(self.who, skill), self._mean(rival, answer))
