"""What changes in a race."""

from msgspec import Struct
from msgspec.structs import replace

from s3tui.systems.cast import altered
from s3tui.systems.shock.body import Body


class Runner(Struct, frozen=True):
    body: Body
    mount: Body | None = None
    at: int = 0
    cleared: int = 0
    """How many hurdles lie behind."""
    total: int | None = None
    """The runner's Skill Total in the competition at the line."""
    unladen: bool = False
    """Whether the runner has dropped their load."""

    @property
    def engine(self) -> Body:
        """The body that takes the Shock of a Push: the mount's, or else the runner's."""
        return self.mount or self.body

    @property
    def able(self) -> bool:
        """Whether neither the runner nor their mount is Incapacitated."""
        return self.body.able and self.engine.able


class RaceState(Struct, frozen=True):
    runners: tuple[Runner, ...]
    round: int = 0
    waiting: tuple[int, ...] = ()
    """Who has yet to move this round."""
    actor: int = 0
    rating: int = 0
    """The Success Rating of the Push just rolled."""

    @property
    def runner(self) -> Runner:
        """The runner whose turn it is."""
        return self.runners[self.actor]

    def with_runner(self, **changes: object) -> "RaceState":
        """The state with these fields of the acting runner changed."""
        return replace(self, runners=altered(self.runners, self.actor, **changes))


Transition = tuple[str, RaceState]
