"""What changes in a scene."""

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.stages import Log
from s3tui.systems.water_margin.effort import Effort
from s3tui.systems.water_margin.events import replace_vitals
from s3tui.systems.water_margin.tasks import Chance
from s3tui.systems.water_margin.vitals import Vitals


class Poisoning(Struct, frozen=True):
    name: str
    chance: int
    """The poison's chance. At 1 or less it is neutralised, and only its damage remains."""
    rapidity: int
    due: int


class Sickness(Struct, frozen=True):
    name: str
    virulence: int
    duration: int
    due: int
    lingering: bool = False
    """This is the last roll, at death's door."""


class Circumstances(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """What the hero has going on, beyond their vitals."""

    taken: tuple[tuple[str, int], ...] = ()
    """The ways that can only be taken once, and have been."""
    poisoning: Poisoning | None = None
    resisted: tuple[str, ...] = ()
    """A poison's name for each time that it was neutralised."""
    sickness: Sickness | None = None
    antidote: int = 0
    venom: int = 0
    tried: tuple[str, ...] = ()
    """What cannot be rolled for again: a refinement, sobriety once drunk, inspiration."""
    walked: int = 0
    """The seconds walked since the last sleep."""
    run: int = 0
    """The seconds run since the last sleep."""
    ill_slept: int = 0
    calm_until: int = 0
    inspired_until: int = 0
    edges: tuple[tuple[int, int], ...] = ()
    """The flaws spotted in others: whose, and the bonus."""
    studied: tuple[str, ...] = ()
    """The skills studied this year."""
    lessons: str = ""
    """The most demanding pace of teaching had this year."""
    winded: bool = False
    """A rolled run or row has called for the day's fatigue roll."""
    tired_until: int = 0
    """The last fatigue roll covers the time until then, or until sleep."""
    refined: int = 0
    """The degree by which the venom was refined."""
    frozen_until: int = 0
    fallen: bool = False


class UnderWay(Struct, frozen=True, omit_defaults=True):
    """The deed, or the roll against an ailment, that is under way."""

    effort: Effort = Effort()
    chance: Chance | None = None
    """The roll's chance before any motivation was spent on it."""
    part: int = 0
    """Which of the combined actions, which turn of a contest, or which spell under water."""
    spent: int = 0
    progress: float = 0.0
    ease: int = 0
    """The ease that an earlier roll or choice has set, or a doctor's aid."""
    points: tuple[int, int] = (0, 0)
    """Each side's points in a bout, or the degrees of a patient and a disease."""
    feet: int = 0
    dice: int = 0
    skill: str = ""
    healed: tuple[str, ...] = ()
    failed: bool = False
    """The theft was bungled, the breath has run out, or the special training was too much."""


class State(Struct, frozen=True):
    vitals: tuple[Vitals, ...]
    step: str
    way: int = 0
    deed: int = 0
    doing: UnderWay = UnderWay()
    lost: bool = False
    """A deed has failed, so the way ends at its `otherwise`."""
    affairs: Circumstances = Circumstances()
    clock: int = 0
    owed: int = 0
    """Seconds that have yet to pass."""
    rounds: int = 0
    ending: str = ""


Transition = tuple[str, State]


def with_doing(state: State, **changes: object) -> State:
    """The state with these fields of the deed under way changed."""
    return replace(state, doing=replace(state.doing, **changes))


def with_affairs(state: State, **changes: object) -> State:
    """The state with these fields of the hero's circumstances changed."""
    return replace(state, affairs=replace(state.affairs, **changes))


def with_vitals(state: State, vitals: Vitals, log: Log, actor: int = 0) -> State:
    """The state with a character's vitals replaced. The difference is logged."""
    if vitals is state.vitals[actor]:
        return state
    return replace(state, vitals=replace_vitals(state.vitals, actor, vitals, log))


def add(state: State, log: Log, **amounts: int) -> State:
    """Adds to the hero's tracks, none of which goes below zero."""
    now = state.vitals[0]
    changes = {track: max(0, getattr(now, track) + by) for track, by in amounts.items() if by}
    return with_vitals(state, replace(now, **changes), log) if changes else state


def finish(state: State, seconds: int = 0, lost: bool = False) -> Transition:
    """Ends the deed, leaving its `seconds` still to pass. Gives `onward`."""
    owed = state.owed + seconds
    return "onward", replace(state, deed=state.deed + 1, doing=UnderWay(), owed=owed, lost=lost)
