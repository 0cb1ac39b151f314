"""The rule options that a scenario can set."""

from typing import Literal

from s3tui.engine.entries import Rounds, Spec


class Variants(Spec, frozen=True, kw_only=True):
    adrenaline: Literal["bonus", "off", "penalty"] = "bonus"
    """`penalty` is the older death spiral."""
    stunt_cost: Literal["breath", "fortune"] = "breath"
    """What each trick of a stunt costs 1 of."""
    foe_turns: Literal["any", "rotate"] = "any"
    """With `rotate`, each foe acts before any acts again."""
    grapples: bool = True
    """Whether a success may throw, pin or strangle."""
    injuries: bool = True
    """Whether a heavy wound may be an injury instead."""
    fast: Literal["off", "exchange", "fight", "only"] = "off"
    """What one throw of fast combat may decide. `only` allows nothing else."""
    teamwork: tuple[Literal["guard", "assist", "ready"], ...] = ()
    """The house rules for working together that are in play."""
    telegraph: bool = False
    """Whether the foes announce each turn before a hero's, and are held to it."""
    goal_first: bool = False
    """Whether a hero's plain choice in a `reach` or an `escape` is to make for the goal, and not to
    fight. In an `escort` it always is."""
    retreat: bool = False
    """Whether the heroes may give up on any turn of theirs. It ends at once, as a loss."""
    round_limit: Rounds = 100
    """After this many rounds it is a draw."""
