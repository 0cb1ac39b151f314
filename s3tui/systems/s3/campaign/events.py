"""What happens in a run, besides all that can happen in an adventure."""

from s3tui.engine.events import Event


class ActBegun(Event, frozen=True, tag="actbegun"):
    act: int


class OmenCast(Event, frozen=True, tag="omencast"):
    hexagram: int


class StopReached(Event, frozen=True, tag="stopreached"):
    stop: str


class EncounterEnded(Event, frozen=True, tag="encounterended"):
    stop: str
    won: bool
    rounds: int
    retreated: bool = False


class RewardTaken(Event, frozen=True, tag="rewardtaken"):
    reward: str
    actor: int = 0
    gift: bool = False


class ConsequenceFelt(Event, frozen=True, tag="consequencefelt"):
    consequence: str


class WoundClosed(Event, frozen=True, tag="woundclosed"):
    actor: int


class Recruited(Event, frozen=True, tag="recruited"):
    actor: int
    joined: bool = True
    """False if the company was full."""


class RivalReturned(Event, frozen=True, tag="rivalreturned"):
    rival: str
    comeback: int


class GoalMet(Event, frozen=True, tag="rungoalmet"):
    text: str
    fortune: int


class AlarmRaised(Event, frozen=True, tag="alarmraised"):
    alarm: int


class TalentImproved(Event, frozen=True, tag="talentimproved"):
    actor: int
    talent: str
    """The talent's name."""
    improvement: str


class TalentSwapped(Event, frozen=True, tag="talentswapped"):
    actor: int
    talent: str
    """The name of the talent that was given up."""
    reward: str


class Scarred(Event, frozen=True, tag="scarred"):
    actor: int
    scar: str


class Benched(Event, frozen=True, tag="benched"):
    actor: int


class Remarked(Event, frozen=True, tag="remarked"):
    actor: int
    text: str
