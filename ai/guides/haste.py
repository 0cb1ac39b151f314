"""The guide to fights with effects, for those who must be quick.

It leaves out the options that seldom win, and says which decisions repay a short search. The
figures are from counting, over many games, what each kind of option gained and what it cost.
"""

from collections.abc import Sequence

from s3tui.engine.caches import owned_cache
from s3tui.engine.chances import add_up
from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Position, Results
from s3tui.systems.s3.body import severity
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.verbs.attack import defences
from s3tui.systems.s3.temperament import Temperament

from .fight import FightGuide
from .guide import UNWEIGHED, Appeal, Guide
from .tactics import Tactics
from .wagers import ways

OUTCLASSED = 1.5
"""A defence whose mean roll is this far below the best one's is not weighed."""
UNLIKELY = 0.025
"""A result with less chance than this is not followed."""
_DOUBTS = {
    "who": (2, 0.05),
    "move": (2, 0.05),
    "action": (2, 0.15),
    "weapon": (2, 0.05),
    "defence": (2, 0.08),
    "talent": (2, 0.08),
    "stunt": (2, 0.05),
    "coins": (2, 0.08),
    "effect": (3, 0.6),
    "press": (2, 1.0),
}
"""For each kind of decision, the most options to follow, and how far behind the best."""


class HastyGuide(FightGuide):
    """It shares the thorough guide's surveys, and agrees with it on every value."""

    def __init__(self, thorough: FightGuide) -> None:
        self.field, self.survey = thorough.field, thorough.survey

    def appeal(self, position: Position, temperament: Temperament | None) -> Appeal:
        state, ask = position.state, position.ask
        assert ask is not None
        if ask.kind == "defence" and len(options := self._means(state, ask)) == 1:
            return _only(ask, options[0])
        if ask.kind == "effect" and _knocks_out(self.field, state):
            return _only(ask, Option("wound"))
        return super().appeal(position, temperament)

    def doubts(self, position: Position, appeal: Appeal) -> list[Option]:
        """The options that a search should settle between, the most appealing first."""
        contest, ask = position.state.contest, position.ask
        assert ask is not None
        ranked = sorted(appeal, key=appeal.__getitem__, reverse=True)
        most, margin = _DOUBTS.get(ask.kind, (1, 0.0))
        if contest and contest.purpose != "attack" and ask.kind == "coins":
            most = 1  # only winning counts, and the guide has the odds of that
        best = appeal[ranked[0]]
        # Declarations that look exactly alike nearly always are.
        others = [option for option in ranked[1:] if not (contest and appeal[option] == best)]
        return [ranked[0], *(o for o in others[: most - 1] if appeal[o] >= best - margin)]

    def _turn_appeal(self, tactics: Tactics, ask: Ask, options: Sequence[Option]) -> Appeal:
        # With any other objective, where fighters stand may count for more than their attacks.
        brawl = self.field.ground(tactics.state).objective.kind == "defeat"
        # Stepping away and guarding are how an announced blow is answered.
        if (
            brawl
            and not tactics.threatened()
            and any(option.verb in ("go", "guard") for option in options)
        ):
            attack = tactics.best_attack()
            if attack is None or attack > 0:
                options = [o for o in options if _in_the_running(tactics, ask, o, bool(attack))]
        if len(options) == 1:
            return _only(ask, options[0])
        return super()._turn_appeal(tactics, ask, options)

    def _means(self, state: FightState, ask: Ask) -> Sequence[Option]:
        field, options = self.field, super()._means(state, ask)
        if ask.kind != "defence":
            return options
        for moment in ("defend", "struck", "missed"):
            for power in field.powers.of(state, ask.actor, moment):
                if power.weapon or power.effect.own.skill:
                    return options
        rolls = defences(field, state, ask.actor)
        return [option for option in options if rolls[option] > rolls[options[0]] - OUTCLASSED]


def hasty(guide: Guide) -> Guide:
    """Plain fights and other activities are quick enough as they are."""
    if type(guide) is FightGuide and guide.field.reactive:
        return _hasty_guide(guide.field, guide)
    return guide


@owned_cache()
def _hasty_guide(field: Field, thorough: FightGuide) -> HastyGuide:
    return HastyGuide(thorough)


def likely_ways(throw: Position) -> Sequence[tuple[Results, float]]:
    """The results that are worth a survey each. They share the chance of the others."""
    found = ways(throw)
    likely = [way for way in found if way[1] > UNLIKELY]
    whole = add_up([chance for _, chance in likely])
    return [(results, chance / whole) for results, chance in likely] if whole > 0.9 else found


def _in_the_running(tactics: Tactics, ask: Ask, option: Option, engaged: bool) -> bool:
    """For a fighter who has an attack that pays, or else none at all."""
    if option.verb == "go":
        return not (engaged and tactics.survey.cornered(tactics.who)) or tactics.restless()
    if option.verb != "guard" or not (engaged or ask.kind == "move"):
        return True
    return option.target in tactics.field.wards


def _knocks_out(field: Field, state: FightState) -> bool:
    """Whether the hit in hand can fell its target, in a fight where no fall sets off an effect."""
    opening = state.opened
    felled = severity(opening.blow, state.bodies[opening.target].fortitude) == "knockout"
    return felled and "falls" not in field.powers.moments


def _only(ask: Ask, option: Option) -> Appeal:
    """With no rival, an option need not be weighed."""
    return {**dict.fromkeys(ask.options, UNWEIGHED), option: 0.0}
