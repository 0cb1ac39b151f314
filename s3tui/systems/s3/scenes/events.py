"""What happens in an adventure."""

from s3tui.engine.events import Event
from s3tui.systems.s3.body import Wound
from s3tui.systems.s3.scenes.recovery import Treatment
from s3tui.systems.s3.scenes.script import Relation
from s3tui.systems.s3.scenes.state import AttemptPurpose
from s3tui.systems.s3.throws import Grade


class SceneOpened(Event, frozen=True, tag="sceneopened"):
    scene: str
    title: str


class Recounted(Event, frozen=True, tag="recounted"):
    """The author's own prose."""

    text: str


class PathTaken(Event, frozen=True, tag="pathtaken"):
    """A choice was made, or a price was paid or refused."""

    label: str


class CheckGraded(Event, frozen=True, tag="checkgraded"):
    actor: int
    purpose: AttemptPurpose
    grade: Grade
    total: int
    against: int


class SenseLacking(Event, frozen=True, tag="senselacking"):
    actor: int
    sense: str


class SecretLearned(Event, frozen=True, tag="secretlearned"):
    person: str
    secret: str


class GuardRaised(Event, frozen=True, tag="guardraised"):
    person: str


class RelationChanged(Event, frozen=True, tag="relationchanged"):
    person: str
    relation: Relation


class ItemMoved(Event, frozen=True, tag="itemmoved"):
    actor: int
    item: str
    gained: bool


class PurseChanged(Event, frozen=True, tag="pursechanged"):
    actor: int
    fortune: int = 0
    breath: int = 0


class Mishap(Event, frozen=True, tag="mishap"):
    """A hero was hurt outside a fight."""

    actor: int
    wound: Wound
    reopened: bool


class WoundTreated(Event, frozen=True, tag="woundtreated"):
    healer: int
    patient: int
    wound: Wound
    result: Treatment
    total: int
    against: int


class Convalesced(Event, frozen=True, tag="convalesced"):
    actor: int


class Rebalanced(Event, frozen=True, tag="rebalanced"):
    actor: int
    lowered: str
    raised: str
