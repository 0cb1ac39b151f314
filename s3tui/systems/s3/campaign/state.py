"""All that changes in a run."""

from msgspec import Struct

from s3tui.systems.s3.scenes.state import StoryState


class RunState(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    story: StoryState
    """The company, and all that scenes remember."""
    lots: int = 0
    """What was drawn as the run began. The maps, the rewards and the markets follow from it."""
    act: int = 0
    """The index of the current act, from 0."""
    path: tuple[int, ...] = ()
    """The lane taken at each leg of this act."""
    seen: tuple[str, ...] = ()
    """Every stop so far, the current one last."""
    omen: int | None = None
    """This leg's hexagram, with the lowest line as the lowest bit."""
    recasts: int = 0
    """The omens cast again in this act."""
    returned: frozenset[str] = frozenset()
    """The rivals who have had their return."""
    noted: frozenset[str] = frozenset()
    """The consequences that hold, and have been told of."""
    wares: tuple[str, ...] = ()
    """The rewards on offer, the goods for sale, or a talent's lessons."""
    picked: str = ""
    """The ID of the reward that is waiting for a bearer, or of the talent for a lesson."""
    shopping: bool = False
    """Whether the wares are a market's, and not a reward."""
    fallen: bool = False
    """A boss has won, or the alarm has reached its limit."""
    retries: int = 0
    """The fights at this stop whose result could lead back to the fight."""
    alarm: int = 0
    """What this act's losses and retreats have added up to."""
    benched: tuple[int, ...] = ()
    """The heroes who sit out the coming fight."""
    after_fight: bool = False
    """The company is seeing to the wounds of the fight that has just ended."""
    pupils: tuple[int, ...] = ()
    """The heroes who may still have a lesson here."""
    downtime: bool = False
    """Every hero may have a lesson, and those who have none recover."""
    said: tuple[tuple[int, str], ...] = ()
    """The hero and the cue of each line said so far."""


Transition = tuple[str, RunState]
"""A trigger, and the state that goes with it."""
