"""The order of a fight's plans: by what each is for, and never by how good it is."""

from collections.abc import Hashable, Sequence
from enum import IntEnum, auto

from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import Announcement, FightState
from s3tui.systems.s3.combat.telegraph import is_blow
from s3tui.ui.s3.description.plan_labels import PlanParts


class Purpose(IntEnum):
    """What a plan is for, in the order of the list. The first three answer the announced turn."""

    STRIKE_FIRST = auto()
    STEP_AWAY = auto()
    GUARD_TARGET = auto()
    ATTACK = auto()
    OTHER_ACTION = auto()
    ADVANCE = auto()
    OTHER_MOVE = auto()
    TEAMWORK = auto()
    HOLD_BACK = auto()


class PlanOrder:
    """Sorts the plans of one decision."""

    def __init__(self, field: Field, state: FightState, announced: Announcement | None) -> None:
        self.field, self.state = field, state
        self._announcer = announced.actor if announced else None
        self._threatened = announced.action.target if announced else None

    def of(self, plans: Sequence[PlanParts], in_hand: int | None) -> list[int]:
        """Returns the plans' indexes: the one in hand, and then by purpose, target and fighter.

        A plan that does much the same as an earlier one goes after all those that do not.
        """
        indexes = range(len(plans))
        if not any(parts.move or parts.action for parts in plans):
            return list(indexes)
        seen: set[Hashable] = set()
        targets = [self._announcer]
        keys = {}
        # Of several like plans, the one in hand or else one without a move stands for the rest.
        for index in sorted(indexes, key=lambda at: (at != in_hand, bool(plans[at].move))):
            parts = plans[index]
            purpose = self._purpose(parts)
            likeness = parts.actor, purpose, self._likeness(parts, purpose)
            target = parts.target if purpose == Purpose.ATTACK else self._announcer
            if target not in targets:
                targets.append(target)
            keys[index] = (
                index != in_hand,
                likeness in seen,
                purpose,
                targets.index(target),
                parts.actor,
                _has_talent(parts),
            )
            seen.add(likeness)
        return sorted(indexes, key=keys.__getitem__)

    def _purpose(self, parts: PlanParts) -> Purpose:
        """Returns what a plan is for."""
        if parts.action and is_blow(parts.action.option):
            answers = self._announcer is not None and parts.target == self._announcer
            return Purpose.STRIKE_FIRST if answers and not _has_talent(parts) else Purpose.ATTACK
        if parts.verb == "guard" and parts.target is not None and parts.target == self._threatened:
            return Purpose.GUARD_TARGET
        if parts.verb in self.field.rules.teamwork:
            return Purpose.TEAMWORK
        if parts.verb not in ("", "wait"):
            return Purpose.OTHER_ACTION
        if parts.move is None:
            return Purpose.HOLD_BACK
        if parts.actor == self._threatened and not _has_talent(parts):
            return Purpose.STEP_AWAY
        return Purpose.ADVANCE if self._advances(parts) else Purpose.OTHER_MOVE

    def _advances(self, parts: PlanParts) -> bool:
        """Whether the plan's move takes the fighter towards the goal."""
        assert parts.move
        option, ground = parts.move.option, self.field.ground(self.state)
        if option.verb != "go":
            return option.verb == "flee" and ground.objective.kind == "escape"
        here, goals = self.state.spots[parts.actor].zone, self._goal_zones(parts.actor)
        return any(ground.distance[option.what, to] < ground.distance[here, to] for to in goals)

    def _goal_zones(self, who: int) -> list[str]:
        """Returns the zones that a fighter's goal lies in, which are the enemies' by default."""
        field, state = self.field, self.state
        ground, enemies = field.ground(state), field.enemies(state, who)
        kind = ground.objective.kind if field.sheets[who].side == "heroes" else "defeat"
        if kind in ("reach", "escort"):
            return [ground.objective.zone]
        if kind == "escape":
            return [zone.id for zone in ground.zones.values() if zone.exit in ("heroes", "both")]
        return [state.spots[foe].zone for foe in (field.wanted if kind == "capture" else enemies)]

    def _likeness(self, parts: PlanParts, purpose: Purpose) -> Hashable:
        """Returns a key that is equal for a fighter's plans that serve a purpose in one way."""
        if purpose in (Purpose.STRIKE_FIRST, Purpose.STEP_AWAY, Purpose.GUARD_TARGET):
            return None
        talents = _talents(parts)
        if purpose in (Purpose.ADVANCE, Purpose.OTHER_MOVE):
            assert parts.move
            return parts.move.option.verb, talents
        if parts.move and parts.move.option.verb == "talent":
            return parts.move.option.what
        what = parts.action.option.what if parts.action else ""
        return parts.verb, what, parts.target, talents


def _talents(parts: PlanParts) -> tuple[str, ...]:
    """Returns the IDs of the talents that a plan moves by or adds to its action."""
    options = (answered.option for answered in (parts.move, parts.talent) if answered)
    return tuple(option.what for option in options if option.verb == "talent")


def _has_talent(parts: PlanParts) -> bool:
    """Whether the plan moves by a talent, or adds one to its action."""
    return bool(_talents(parts))
