"""The guide to fights, on foot or mounted."""

from collections.abc import Callable, Sequence

from s3tui.engine.chances import logistic
from s3tui.engine.entries import other
from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Position
from s3tui.systems.s3.combat.actions import may_hold_back
from s3tui.systems.s3.combat.announcing import as_rehearsed
from s3tui.systems.s3.combat.declaring import declarer
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.temperament import Temperament

from .clashes import coins_appeal, declaration_appeal, declaration_work, effect_appeal, press_appeal
from .guide import NEUTRAL, UNWEIGHED, Appeal, Work, means_weighed, shortlist
from .moods import temper_of
from .objectives import CHASE, prospects
from .survey import FEWEST_TRIED, Survey, Surveyor
from .tactics import Tactics

PATIENCE = 25
"""The round after which everyone stops manoeuvring and makes for the enemy."""
_MOST_EFFECTS = 32


class FightGuide:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.survey = Surveyor(field).survey

    def value(self, position: Position) -> float:
        state: FightState = position.state
        if position.phase == "chase":
            return (
                CHASE if getattr(self.field.scenario.chase, "quarry", "") == "heroes" else 1 - CHASE
            )
        return state.score if state.ending else logistic(prospects(self.survey(state), state))

    def appeal(self, position: Position, temperament: Temperament | None) -> Appeal:
        state, ask = as_rehearsed(self.field, position.state), position.ask
        assert ask is not None
        weary = state.round > PATIENCE and ask.kind in ("who", "move")
        if state.round > PATIENCE and ask.kind == "action" and may_hold_back(self.field, ask.actor):
            weary = True
        if weary or ask.kind in ("mercy", "block"):
            return {option: float(i == ask.default) for i, option in enumerate(ask.options)}
        if ask.kind == "who":
            return {
                option: self._tactics(state, option.target or 0, temperament).turn()
                for option in ask.options
            }
        if ask.kind in ("move", "action"):
            tactics = self._tactics(state, ask.actor, temperament)
            return self._turn_appeal(tactics, ask, _turn_options(tactics.survey, ask))
        survey, temper = self.survey(state), temperament or self._temper(state, ask.actor)
        if ask.kind == "press":
            gain = press_appeal(survey, state, temper)
            return {option: gain * (option.verb == "press") for option in ask.options}
        if ask.kind == "effect":
            return _weighed(
                ask,
                shortlist(ask.options, _MOST_EFFECTS),
                lambda option: effect_appeal(survey, state, option, temper),
            )
        if ask.kind == "coins":
            return coins_appeal(survey, state, ask, temper)
        return declaration_appeal(survey, position, self._means(state, ask), temper)

    def work(self, position: Position, choosing: bool) -> Work:
        state, ask = position.state, position.ask
        if state.ending:
            return {}
        survey = self.survey(state)
        own = survey.work
        if choosing and ask:
            own += len(ask.options) * len(state.spots)
            if ask.kind in ("move", "action"):
                # Each leads to another survey, in which at least one fighter has changed.
                dear = sum(option.verb != "attack" for option in _turn_options(survey, ask))
                own += dear * (survey.work + max(survey.pieces.values(), default=0))
            elif state.contest and ask.kind != "block":
                own += declaration_work(self.field, state, ask)
        return {(position, choosing): own, **survey.pieces}

    def turned(self, before: Position, after: Position) -> bool:
        was, now = before.state, after.state
        if was.announcing is None and now.announcing is not None:
            return True
        return bool(now.ending or now.round != was.round or was.actor not in (None, now.actor))

    def _turn_appeal(self, tactics: Tactics, ask: Ask, options: Sequence[Option]) -> Appeal:
        return _weighed(ask, options, tactics.option)

    def _means(self, state: FightState, ask: Ask) -> Sequence[Option]:
        return means_weighed(ask, len(declarer(state).tricks))

    def _tactics(self, state: FightState, who: int, temperament: Temperament | None) -> Tactics:
        return Tactics(self.survey, state, who, temperament or self._temper(state, who))

    def _temper(self, state: FightState, who: int) -> Temperament:
        field = self.field
        sheet = field.sheets[who]
        if not (sheet.temperament and sheet.temperament.moods):
            return sheet.temperament or NEUTRAL
        fallen = [
            state.spots[ally].status not in ("up", "waiting") for ally in field.sides[sheet.side]
        ]
        friends, enemies = (
            len(field.standing(state, side)) for side in (sheet.side, other(sheet.side))
        )
        return temper_of(sheet, state.bodies[who], friends, enemies, any(fallen))


def _turn_options(survey: Survey, ask: Ask) -> Sequence[Option]:
    """The moves or actions to weigh. Attacks cost little, so they all are."""
    if len(ask.options) <= FEWEST_TRIED:
        return ask.options
    attacks = [option for option in ask.options if option.verb == "attack"]
    others = [option for option in ask.options if option.verb != "attack"]
    return [*attacks, *shortlist(others, survey.most_tried())]


def _weighed(ask: Ask, options: Sequence[Option], weigh: Callable[[Option], float]) -> Appeal:
    appeal = dict.fromkeys(ask.options, UNWEIGHED)
    for option in options:
        appeal[option] = weigh(option)
    return appeal
