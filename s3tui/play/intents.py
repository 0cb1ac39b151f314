"""What a foe would do if it acted now, and what that threatens."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from s3tui.engine.events import this_turn
from s3tui.engine.stages import Ask, Log, Option
from s3tui.engine.text import percent
from s3tui.play.forecast import Chooser, Forecaster, plainly, side_effects, turned
from s3tui.play.labels import bare
from s3tui.play.position import Position, unasked, unasked_after

_MOST_STEPS = 30


class Intent(Struct, frozen=True):
    actor: int
    deed: str
    """In a few words, such as "Attack Moth"."""
    verb: str = ""
    target: int | None = None
    place: str = ""
    """Where the foe would go first."""
    threat: str = ""
    """Against a plain defence, such as "38% hurt · 12% fall"."""
    danger: float = 0.0
    """The chance of the likeliest threat."""
    sure: bool = True
    """False if the policy cannot be foreseen, so that plain choices stand in as a guess."""


def intent_of(
    position: Position, who: int, reply: Chooser, between: Callable[[], None] = lambda: None
) -> Intent:
    """The turn up to its first throw. A hero who could block the way is taken to let it pass."""
    activity = position.activity
    log: Log = []
    phase, state = activity.turn_for(position.state, who)
    taken: list[tuple[Any, Ask, Option]] = unasked(activity, phase, state)
    position, sure = position.graph.at(phase, state, log), True
    for _ in range(_MOST_STEPS):
        ask = position.ask
        if ask is None or turned(log):
            break
        if ask.actor == who:
            foreseen = reply(position)
            option, sure = foreseen or plainly(position), sure and foreseen is not None
        elif passing := [each for each in ask.options if each.verb in activity.yielding]:
            option = passing[0]
        else:
            break
        taken += [(position.state, ask, option), *unasked_after(position, option)]
        position = position.after(option, log)
    deeds = [
        (state, ask, option)
        for state, ask, option in taken
        if ask.actor == who
        and ask.kind in activity.deeds
        and option.verb not in (*activity.unremarkable, *activity.idling)
    ]
    if not deeds:
        return Intent(who, "Wait", sure=sure)
    option = deeds[-1][2]
    chances: dict[str, float] = {}
    if sure:
        forecaster = Forecaster("heroes", reply, plainly, between)
        if not turned(log) and (odds := forecaster(position, log)):
            chances = {label: span.high for label, span in odds.effects}
        else:
            certain = side_effects(activity, this_turn(log), "heroes", option.target)
            chances = dict.fromkeys(certain, 1.0)
    threats = {word: chances.get(label, 0.0) for label, word in activity.threats.items()}
    places = [option.what for _, _, option in deeds if option.verb in activity.destinations]
    return Intent(
        who,
        bare(activity.label(*deeds[-1])),
        option.verb,
        option.target,
        places[0] if places else "",
        " · ".join(f"{percent(chance)} {word}" for word, chance in threats.items() if chance),
        max(threats.values(), default=0.0),
        sure,
    )
