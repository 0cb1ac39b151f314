"""Which of a conflict's decisions are routine, and when they matter all the same."""

from s3tui.engine.routines import Routine
from s3tui.engine.stages import Ask
from s3tui.systems.steamfunk.characters import free_slot
from s3tui.systems.steamfunk.dice import Sixes, grade
from s3tui.systems.steamfunk.setting import Setting
from s3tui.systems.steamfunk.state import ConflictState

_WORTH_VIGOR = 0.5
"""The chance of turning a check round at which a reroll is put to the player."""


def routine(setting: Setting, state: ConflictState, ask: Ask) -> Routine | None:
    """The kind of routine that a decision is, and whether it matters now. None if it is not one."""
    match ask.kind:
        case "stance":
            heroes = setting.standing(state, ask.side)
            return Routine("defence", any(_on_the_brink(setting, state, who) for who in heroes))
        case "defence":
            return Routine("defence", _on_the_brink(setting, state, ask.actor))
        case "move":
            return Routine("follow_up", _on_the_brink(setting, state, ask.actor))
        case "review" if state.pending.own.settled:
            check = state.pending
            struck = check.aim == "attack" and check.margin > 0
            grave = check.margin > 1 or _on_the_brink(setting, state, ask.actor)
            return Routine("defence", struck and grave)
        case "review":
            return Routine("follow_up", _reroll_win_chance(state) >= _WORTH_VIGOR)
    return None


def _on_the_brink(setting: Setting, state: ConflictState, who: int) -> bool:
    """Whether any hit at all would incapacitate the character."""
    return free_slot(state.figures[who].conditions, setting.sheets[who].slots, 1) is None


def _reroll_win_chance(state: ConflictState) -> float:
    """The chance that a reroll wins a check that is not won yet."""
    own, against = state.pending.own, state.pending.other.sixes
    if grade(own.sixes, against) == "win":
        return 0.0
    odds = Sixes(own.dice - own.sixes, kept=own.sixes).odds()
    return sum(chance for sixes, chance in odds if grade(sixes, against) == "win")
