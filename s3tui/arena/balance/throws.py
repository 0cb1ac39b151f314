"""How the weapons, tricks and risk levels of a recorded S3 game fared."""

from collections.abc import Iterator
from typing import Any

from s3tui.arena.balance.topics import ALL, NO_STUNT
from s3tui.arena.results import Note
from s3tui.engine.activity import Activity
from s3tui.engine.events import Event
from s3tui.play.game import Game
from s3tui.systems.s3.chase.events import Ran
from s3tui.systems.s3.combat.events import Attacked, Contested, Hurt
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.scenes.events import CheckGraded
from s3tui.systems.s3.throws import TIE_BREAK, Effort

_FOUGHT_OUT = ("won", "beaten")


def throw_notes(game: Game) -> Iterator[Note]:
    declared: dict[int, list[str]] = {}
    thrown: dict[int, tuple[str, list[str]]] = {}
    """Each actor's latest throw: its risk and its tricks."""
    last: list[str] = []
    for step in game.history:
        before = step.before or step.after
        activity, ask = before.activity, before.ask
        if ask and step.option and step.option.verb == "trick":
            name = activity.label(before.state, ask, step.option).rpartition(" (")[0]
            declared.setdefault(ask.actor, []).append(name or step.option.what)
        for die in before.dice if step.before else ():
            if isinstance(die, Effort) and die.throws != (TIE_BREAK,):
                thrown[die.actor] = _risk(die), declared.pop(die.actor, [NO_STUNT])
        for event in step.events:
            for who, role, won in _settled(event):
                if who in thrown:
                    risk, tricks = thrown[who]
                    side = _side(activity, who)
                    yield "risk", f"{side} {role}: {risk}", 2 * won
                    yield from (("tricks", f"{side} {role}: {name}", 2 * won) for name in tricks)
            if isinstance(activity, Field):
                if isinstance(event, Attacked):
                    weapon = activity.weapon(event.who, event.weapon).name
                    label = f"{_side(activity, event.who)}: {weapon}"
                    yield "weapons", label, 2 * (event.total > event.against)
                elif isinstance(event, Hurt) and event.severity == "knockout":
                    last = _decider(activity, event, thrown)
    assert game.outcome
    if last and isinstance(game.position.activity, Field) and game.outcome.ending in _FOUGHT_OUT:
        yield from (("deciders", label, 2) for label in (ALL, *last))


def _risk(effort: Effort) -> str:
    throw = effort.throws[0]
    if throw.coins == throw.pool:
        return "all coins"
    return "one coin" if throw.coins == 1 else "some coins"


def _settled(event: Event) -> list[tuple[int, str, bool]]:
    """Whose throws an event settles, what they were for, and whether they succeeded."""
    match event:
        case Attacked():
            hit = event.total > event.against
            return [(event.who, "attack", hit), (event.target, "defend", not hit)]
        case Contested():
            rivals = [] if event.rival is None else [(event.rival, "try", not event.won)]
            return [(event.who, "try", event.won), *rivals]
        case Ran():
            gained = event.lead - event.before
            return [(event.quarry, "run", gained > 0), (event.pursuer, "run", gained < 0)]
        case CheckGraded():
            return [(event.actor, "try", event.total > event.against)]
    return []


def _decider(field: Field, hurt: Hurt, thrown: dict[int, tuple[str, list[str]]]) -> list[str]:
    labels = [f"Cause: {hurt.cause}"]
    if hurt.by is not None and hurt.by in thrown and hurt.source:
        risk, tricks = thrown[hurt.by]
        labels += [f"Weapon: {field.weapon(hurt.by, hurt.source).name}", f"Risk: {risk}"]
        labels += [f"Trick: {name}" for name in tricks if name != NO_STUNT]
    return labels


def _side(activity: Activity[Any, Any], who: int) -> str:
    return activity.cast[who][1].title()
