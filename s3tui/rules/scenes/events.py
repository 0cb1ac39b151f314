"""What happens in an adventure."""

from s3tui.engine.events import Event
from s3tui.rules.body import Wound
from s3tui.rules.scenes.recovery import Treatment
from s3tui.rules.scenes.script import Relation
from s3tui.rules.scenes.state import Purpose
from s3tui.rules.throws import Grade


class SceneOpened(Event, frozen=True):
    scene: str
    title: str


class Recounted(Event, frozen=True):
    """The author's own prose."""

    text: str


class PathTaken(Event, frozen=True):
    """A choice was made, or a price was paid or refused."""

    label: str


class CheckGraded(Event, frozen=True):
    actor: int
    purpose: Purpose
    grade: Grade
    total: int
    against: int


class SenseLacking(Event, frozen=True):
    actor: int
    sense: str


class SecretLearned(Event, frozen=True):
    person: str
    secret: str


class GuardRaised(Event, frozen=True):
    person: str


class RelationChanged(Event, frozen=True):
    person: str
    relation: Relation


class ItemMoved(Event, frozen=True):
    actor: int
    item: str
    gained: bool


class PurseChanged(Event, frozen=True):
    actor: int
    fortune: int = 0
    breath: int = 0


class Mishap(Event, frozen=True):
    """A hero was hurt outside a fight."""

    actor: int
    wound: Wound
    reopened: bool


class WoundTreated(Event, frozen=True):
    healer: int
    patient: int
    wound: Wound
    result: Treatment
    total: int
    against: int


class Convalesced(Event, frozen=True):
    actor: int


class Rebalanced(Event, frozen=True):
    actor: int
    lowered: str
    raised: str
