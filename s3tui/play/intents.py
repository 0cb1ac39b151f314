"""What an opponent's fighter would do if it acted now, and what that threatens."""

from collections.abc import Callable

from msgspec import Struct

from s3tui.engine.entries import other
from s3tui.engine.events import this_turn
from s3tui.engine.stages import Option
from s3tui.engine.text import percent
from s3tui.play.forecast import Chooser, Forecaster, default_option, side_effects
from s3tui.play.labels import bare
from s3tui.play.position import Position
from s3tui.play.turns import TurnPath, events_of, follow_turn, start_in_phase

_MOST_STEPS = 30
_MOST_SHOWN = 3


class Intent(Struct, frozen=True):
    """What a fighter would do on a turn taken now, and the harm that it threatens."""

    actor: int
    deed: str
    """What the fighter would do, in a few words, such as "Attack Moth"."""
    verb: str = ""
    target: int | None = None
    place: str = ""
    """Where the foe would go first."""
    chances: tuple[tuple[str, float], ...] = ()
    """Each harm that the turn may do against a default defence, as a word and its chance."""
    sure: bool = True
    """False if the policy cannot be foreseen, so that default options stand in as a guess."""

    @property
    def threat(self) -> str:
        """The first few chances in words, such as "38% hurt, 12% out"."""
        return ", ".join(f"{percent(chance)} {word}" for word, chance in self.chances[:_MOST_SHOWN])


def intent_of(
    position: Position, who: int, reply: Chooser, between: Callable[[], None] = lambda: None
) -> Intent:
    """Returns what `who` would do up to a first throw, if nobody blocked the way."""
    activity = position.activity
    sure = True

    def choose(path: TurnPath) -> Option | None:
        nonlocal sure
        here, ask = path[-1].position, path[-1].ask
        if ask is None or len(path) > _MOST_STEPS:
            return None
        if ask.actor != who:
            return next((each for each in ask.options if each.verb in activity.passing_verbs), None)
        foreseen = reply(here)
        sure = sure and foreseen is not None
        return foreseen or default_option(here)

    start = start_in_phase(position.graph, *activity.turn_start(position.state, who))
    path = follow_turn(start, choose)
    last, log = path[-1], events_of(path)
    taken = [answered for step in path for answered in (step.choice, *step.forced) if answered]
    deeds = [
        (state, ask, option)
        for state, ask, option in taken
        if ask.actor == who
        and ask.kind in activity.presenter.intent_decisions
        and option.verb not in (*activity.presenter.implied_verbs, *activity.presenter.idle_verbs)
    ]
    if not deeds:
        return Intent(who, "Wait", sure=sure)
    option = deeds[-1][2]
    threatened = other(activity.cast[who][1])
    chances: dict[str, float] = {}
    if sure:
        forecaster = Forecaster(threatened, reply, default_option, between)
        if not last.turn_ended and (odds := forecaster(last.position, log)):
            chances = {label: span.high for label, span in odds.effects}
        else:
            certain = side_effects(activity, this_turn(log), threatened, option.target)
            chances = dict.fromkeys(certain, 1.0)
    threats = {
        word: chances.get(label, 0.0) for label, word in activity.presenter.threat_words.items()
    }
    places = [option.what for _, _, option in deeds if option.verb in activity.movement_verbs]
    return Intent(
        who,
        bare(activity.presenter.label(*deeds[-1])),
        option.verb,
        option.target,
        places[0] if places else "",
        tuple((word, chance) for word, chance in threats.items() if chance),
        sure,
    )
