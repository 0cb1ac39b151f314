"""What changes in a fight."""

from msgspec import Struct
from msgspec.structs import replace

from s3tui.systems.cast import altered
from s3tui.systems.shock.body import Body


class Fighter(Struct, frozen=True):
    body: Body
    crawled: int = 0


class FightState(Struct, frozen=True):
    fighters: tuple[Fighter, ...]
    round: int = 0
    waiting: tuple[int, ...] = ()
    """Who has yet to act this round."""
    surprise: bool = False
    second: bool = False
    """The first fight is won, and the later foes have come."""
    actor: int = 0
    target: int = 0
    weapon: int = 0
    knockout: bool = False

    def body(self, who: int) -> Body:
        return self.fighters[who].body

    def with_body(self, who: int, body: Body) -> "FightState":
        return replace(self, fighters=altered(self.fighters, who, body=body))


Transition = tuple[str, FightState]
