"""Every verb and contest of a fight. Each module in this folder is imported automatically."""

from importlib import import_module
from pkgutil import iter_modules

from msgspec import Struct

from s3tui.engine.caches import owned_cache
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.verb import CONTESTS, VERBS, Action, Hit, Move

__all__ = ["CONTESTS", "VERBS", "repertoire"]

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


class Repertoire(Struct, frozen=True):
    """The verbs that a scenario could offer, in order."""

    moves: list[Move]
    forced: list[Action]
    forced_without_hold: list[Action]
    unforced: list[Action]
    hits: list[Hit]


@owned_cache()
def repertoire(field: Field) -> Repertoire:
    """Returns the verbs that apply to the scenario, in menu order and grouped by kind."""
    verbs = sorted((v for v in VERBS.values() if v.applies(field)), key=lambda verb: verb.order)
    forced = [verb for verb in verbs if isinstance(verb, Action) and verb.forced]
    return Repertoire(
        [verb for verb in verbs if isinstance(verb, Move)],
        forced,
        [action for action in forced if not action.needs_hold],
        [verb for verb in verbs if isinstance(verb, Action) and not verb.forced],
        [verb for verb in verbs if isinstance(verb, Hit)],
    )
