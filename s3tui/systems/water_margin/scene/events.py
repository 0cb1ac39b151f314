"""What happens only in scenes."""

from s3tui.engine.events import Event


class Arrived(Event, frozen=True, tag="margin_arrived"):
    step: str


class Left(Event, frozen=True, tag="margin_left"):
    step: str
    way: int
    lost: bool


class Afflicted(Event, frozen=True, tag="margin_afflicted"):
    name: str
    over: bool = False


class Tired(Event, frozen=True, tag="margin_tired"):
    fatigue: int


class Hurt(Event, frozen=True, tag="margin_hurt"):
    cause: str
    damage: int


class Poisoned(Event, frozen=True, tag="margin_poisoned"):
    name: str
    attack: int
    defence: int
    weakened: int
    damage: int
    """The hero's total poison damage after this roll."""


class Sickened(Event, frozen=True, tag="margin_sickened"):
    name: str
    damage: int
    severity: str
    duration: int


class Healed(Event, frozen=True, tag="margin_healed"):
    severity: str
    points: int


class Contested(Event, frozen=True, tag="margin_contested"):
    what: str
    winner: int | None
    degree: int


class Learnt(Event, frozen=True, tag="margin_learnt"):
    skill: str
    experience: int
    bonus: int
    raised: bool


class Stumbled(Event, frozen=True, tag="margin_stumbled"):
    actor: int
