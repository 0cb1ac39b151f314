"""Copies of `tactician` that each have one habit in planning a turn."""

from msgspec.structs import replace

from s3tui import Decision, Lookahead, Option
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.moves import STAY, is_move
from s3tui.systems.s3.combat.reach import attackable
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.telegraph import after_move, announcement_status, is_blow

PLANNING = ("who", "move", "action")
"""The kinds of decision that make up a turn's plan."""


class Habit:
    """Plays as `tactician`, except where `habit` gives an option."""

    def __init__(self) -> None:
        self.lookahead = Lookahead()

    def choose(self, decision: Decision) -> Option:
        """Returns the habit's option, or else the best one."""
        in_fight = isinstance(decision.state, FightState)
        return (self.habit(decision) if in_fight else None) or self.lookahead.best(
            decision.position
        )

    def habit(self, decision: Decision) -> Option | None:
        """Returns the option that the habit dictates in a fight, if it dictates any."""
        raise NotImplementedError

    def best_of(self, decision: Decision, allowed: list[Option]) -> Option | None:
        """Returns `tactician`'s choice if it is allowed, else the first that is, or None."""
        if len(allowed) > 1 and (best := self.lookahead.best(decision.position)) in allowed:
            return best
        return allowed[0] if allowed else None


class NoPlan(Habit):
    """Takes the plain hero, move, action and target."""

    def habit(self, decision: Decision) -> Option | None:
        """Returns the default option of each planning decision."""
        return decision.default if decision.kind in PLANNING else None


class Unwarned(Habit):
    """Cannot see the announcement, and so expects the foes to take whichever turn suits them."""

    def habit(self, decision: Decision) -> Option | None:
        """Returns the best of the offered options in the same position without an announcement."""
        at, plan = decision.position, decision.state.announced
        if plan is None or plan.stage != "coming":
            return None
        blind = at.graph.at(at.phase, replace(at.state, announced=None))
        if blind.phase != at.phase:
            return None  # only the announcement told the options apart
        best = self.lookahead.best(blind)
        return best if best in decision.options else None


class HitsNext(Habit):
    """Attacks the announced foe whenever a hero can reach it."""

    def habit(self, decision: Decision) -> Option | None:
        """Returns an option that leads to an attack on the announced foe, if there is one."""
        field, state = decision.activity, decision.state
        assert isinstance(field, Field)
        if state.announced is None or decision.kind not in PLANNING:
            return None
        foe = state.announced.actor
        if decision.kind == "action":
            attack = Option("attack", target=foe)
            return attack if attack in decision.options else None
        if decision.kind == "who":
            leading = [o for o in decision.options if _reaches(field, state, o.target or 0, foe)]
        elif STAY in decision.options and _reaches(field, state, decision.actor, foe):
            return STAY
        else:
            moves = [o for o in decision.options if o != STAY and is_move(field, state, o)]
            leading = [o for o in moves if _reaches_after(field, state, o, foe)]
        return self.best_of(decision, leading)


class StepsAway(Habit):
    """Moves out of the way of an announced blow whenever its target can."""

    def habit(self, decision: Decision) -> Option | None:
        """Returns the threatened hero, or a move that would spoil the blow, if there is one."""
        field, state, plan = decision.activity, decision.state, decision.state.announced
        assert isinstance(field, Field)
        if plan is None or not is_blow(plan.action):
            return None
        if decision.kind == "who":
            return next((o for o in decision.options if o.target == plan.action.target), None)
        if decision.kind != "move" or decision.actor != plan.action.target:
            return None
        steps = [o for o in decision.options if o.verb == "go" and _spoils(field, state, o)]
        return self.best_of(decision, steps)


def _spoils(field: Field, state: FightState, move: Option) -> bool:
    """Whether the announced turn would be spoiled once the actor's move had succeeded."""
    status = announcement_status(field, after_move(field, state, move)[1])
    return status is not None and status.kind == "spoiled"


def _reaches(field: Field, state: FightState, who: int, foe: int) -> bool:
    """Whether the fighter could attack the foe without moving."""
    return foe in attackable(field, state, who)


def _reaches_after(field: Field, state: FightState, move: Option, foe: int) -> bool:
    """Whether the actor could attack the foe once the move had succeeded."""
    acts, after = after_move(field, state, move)
    return acts and _reaches(field, after, state.acting, foe)
