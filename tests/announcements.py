"""An audit of a game under `telegraph`, from its events. The `depth` benchmark runs it too."""

from collections import Counter

from s3tui.engine.events import Round, Turn
from s3tui.play.game import Game
from s3tui.systems.s3.combat import events as e
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.telegraph import is_blow

FATES = ("As announced", "Drawn", "Stopped", "Spoiled", "Cut short", "Broken")
"""`Cut short` is a turn in which the foe fell, was stunned or ended the fight on the way."""


def turn_fates(game: Game) -> Counter[str]:
    """Counts the foes' turns of a finished fight by which of the `FATES` each met."""
    field, turns = _turns(game)
    fates: Counter[str] = Counter()
    for index, (_, events) in enumerate(turns):
        plans = [event for event in events if isinstance(event, e.Announced)]
        if plans and index + 2 < len(turns):
            last = index + 3 == len(turns)
            fates[_fate(field, plans[0], turns[index + 2][1], last)] += 1
    # Any other turn of the foes' is an announcement or an upkeep, in which nobody attacks.
    announced = {i + 2 for i, (_, events) in enumerate(turns) if _any(events, e.Announced)}
    for index, (who, events) in enumerate(turns):
        if index not in announced and field.sheets[who].side == "foes":
            fates["Broken"] += _any(events, e.Attacked)
    return +fates


def fell_before_a_turn(game: Game) -> bool:
    """Whether any hero who takes turns was put out of the fight before their first."""
    field, states = game.history[0].after.activity, []
    assert isinstance(field, Field)
    for entry in game.history:
        if entry.after.activity is field:
            states.append(entry.after.state)
    waiting = {who for who in field.sides["heroes"] if states[0].spots[who].status == "up"}
    waiting -= {*field.wards}
    for state in states:
        waiting -= state.acted
        if any(state.spots[who].status not in ("up", "fled") for who in waiting):
            return True
    return False


def _turns(game: Game) -> tuple[Field, list[tuple[int, list[object]]]]:
    """Returns the game's fight, and for each `Turn` its fighter and the events that follow it."""
    field = game.history[0].after.activity
    assert isinstance(field, Field)
    turns: list[tuple[int, list[object]]] = []
    events: list[object] = []
    for entry in game.history:
        for event in entry.events if entry.after.activity is field else ():
            if isinstance(event, Turn | Round):
                events = []
            if isinstance(event, Turn):
                turns.append((event.actor, events))
            events.append(event)
    return field, [turn for turn in turns if not _any(turn[1], e.ExtraAction)]


def _fate(field: Field, plan: e.Announced, events: list[object], last: bool) -> str:
    """Returns the fate of an announced turn, given its events and whether it ended the fight."""
    target, drawn, moved, acted = plan.action.target, False, plan.move is None, False
    for event in events:
        match event:
            case e.Foiled(stopped=stopped):
                return "Stopped" if stopped else "Spoiled"
            case e.Drawn(guard=guard):
                target, drawn = guard, True
            case e.Moved(who, zone) if who == plan.who and plan.move:
                moved |= zone == plan.move.what
            case e.Contested(who=who, won=False) if who == plan.who and not is_blow(plan.action):
                moved = True
        if isinstance(event, e.Attacked | e.Contested) and field.sheets[event.who].side == "foes":
            if event.who != plan.who and not (
                isinstance(event, e.Contested) and event.purpose == "land"
            ):
                return "Broken"
            verb, rival = (
                ("attack", event.target)
                if isinstance(event, e.Attacked)
                else (event.purpose, event.rival)
            )
            if verb in ("attack", "fast", "wreck", "finish") and plan.action.verb != "listen":
                if (verb, rival) != (plan.action.verb, target):
                    return "Broken"
                acted = True
    walked = moved or plan.move is None or plan.move.verb != "go"
    if acted or (walked and not is_blow(plan.action)):
        return "Drawn" if drawn else "As announced"
    return "Cut short" if last or any(_halts(event, plan.who) for event in events) else "Broken"


def _halts(event: object, who: int) -> bool:
    """Whether the event leaves the fighter unable to go on with their turn."""
    match event:
        case e.Hurt(severity="knockout") | e.Left() | e.Afflicted(what="stun"):
            return event.who == who
        case e.Affected(how="yielded" | "split" | "turned") | e.Passed(why="asleep"):
            return event.who == who
    return False


def _any(events: list[object], kind: type) -> bool:
    """Whether any of the events is of this kind."""
    return any(isinstance(event, kind) for event in events)
