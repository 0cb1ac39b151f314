"""How an optional goal stands while the fight goes on."""

from typing import Literal

from s3tui.engine.caches import owned_cache
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.goal import Goal
from s3tui.systems.s3.combat.goals import (
    bearers_of,
    has_fallen,
    is_hurt,
    is_injured,
    named,
    passes_now,
    tested_by,
)
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.words.conditions import ChangeBreath, Heal
from s3tui.systems.s3.combat.words.people import RISEN, Rise
from s3tui.systems.s3.combat.words.traits import Lose
from s3tui.systems.s3.effects import Word

Progress = Literal["open", "met", "failed"]


def progress(field: Field, state: FightState, goal: Goal) -> Progress:
    """Returns how a goal stands. While the fight goes on, `met` still depends on winning it."""
    passes = passes_now(field, state, goal)
    if state.ending:
        return "met" if passes and state.score == 1 else "failed"
    if goal.felled or goal.has:
        gone = any(state.spots[who].status == "fled" for who in named(field, goal.felled))
        return "met" if passes else "failed" if gone else "open"
    return "open" if passes or _can_recover(field, state, goal) else "failed"


def _can_recover(field: Field, state: FightState, goal: Goal) -> bool:
    """Whether the fight has the means to make a test hold again that does not hold now."""
    if goal.within:
        return False
    if goal.lacks:
        return all(
            _can_shed(field, state, who, goal.lacks) for who in bearers_of(state, goal.lacks)
        )
    for who in tested_by(field, state, goal):
        was, now, words = state.came_in[who], state.bodies[who], _remedies(field, who)
        if goal.keep_breath:
            rests = any(isinstance(word, ChangeBreath) and word.breath > 0 for word in words)
            if now.breath < was.breath and not (rests and _can_stand(field, state, who)):
                return False
        elif has_fallen(state, who) and not _can_stand(field, state, who):
            return False
        elif goal.unhurt and is_hurt(state, who):
            heals = any(isinstance(word, Heal) for word in words)
            if is_injured(state, who) or not heals:
                return False
    return True


def _can_shed(field: Field, state: FightState, who: int, trait: str) -> bool:
    """Whether the fighter's trait can still run out, be spent or be taken away."""
    if not _can_stand(field, state, who):
        return False
    if any(isinstance(word, Lose) and word.lose == trait for word in field.powers.words):
        return True
    marks = [mark for mark in state.spots[who].traits if mark.pack_id == trait]
    return all(mark.rounds or field.powers.traits[mark.id].stops != "nothing" for mark in marks)


def _can_stand(field: Field, state: FightState, who: int) -> bool:
    """Whether the fighter is standing, or is knocked out and could be raised by another."""
    spot = state.spots[who]
    if spot.status != "down" or field.mounted or RISEN in spot.used:
        return spot.status in ("up", "aside")
    return any(isinstance(word, Rise) and word.who != "self" for word in _remedies(field, who))


@owned_cache(maxsize=64)
def _remedies(field: Field, who: int) -> list[Word]:
    """Returns the fight's words that could help the fighter: all but those of their enemies."""
    enemies = {"foes"} if field.sheets[who].side == "heroes" else {"heroes", "allies"}
    if who in field.bystanders:
        enemies = set()
    parts = field.scenario.parts()
    return [part for path, part in parts if isinstance(part, Word) and enemies.isdisjoint(path)]
