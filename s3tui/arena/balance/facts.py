"""What one recorded game adds to the report. It only counts events: no rule is applied here."""

from collections.abc import Iterator

from s3tui.arena.balance.throws import throw_notes
from s3tui.arena.balance.topics import ALL
from s3tui.arena.results import Facts, Note, points_of
from s3tui.engine.entries import Side
from s3tui.engine.events import Turn
from s3tui.play.game import Game
from s3tui.systems.s3.chase.course import Course
from s3tui.systems.s3.chase.events import Ran
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.scenes.events import SceneOpened
from s3tui.systems.s3.scenes.spec import Adventure

BEHIND = 0.2
"""A side is behind when its share of its Fortitude trails the other side's by this much."""
SETBACKS = {"Wounded first": 1e-6, ALL: BEHIND - 1e-6, "Twice as far behind": 2 * BEHIND - 1e-6}


def facts_of(game: Game) -> Facts:
    assert game.outcome
    points = points_of(game.outcome.score)
    scores: dict[Side, int] = {"heroes": points, "foes": 2 - points}
    if game.scenario.system == "s3":
        notes = [*throw_notes(game), *_falls(game), *_scenes(game)]
        notes += [("comebacks", label, 2 * (scores[side] == 2)) for label, side in _setbacks(game)]
    else:
        notes = [*_companion_notes(game, scores)]
    facts: Facts = {}
    for topic, label, halves in notes:
        hits, tries = facts.setdefault(topic, {}).get(label, (0, 0))
        facts[topic][label] = hits + halves, tries + 2
    return facts


def _setbacks(game: Game) -> Iterator[tuple[str, Side]]:
    """Who first suffered each setback with the game still to play."""
    activity, waiting = game.position.activity, dict(SETBACKS)
    for step in game.history:
        if step.after.activity is not activity or step.after.outcome:
            continue
        if isinstance(activity, Course):
            for event in step.events:
                if isinstance(event, Ran) and event.lead != event.before:
                    loser = event.pursuer if event.lead > event.before else event.quarry
                    if step.after.link() is None:
                        yield ALL, activity.sheets[loser].side
                    return
        elif isinstance(activity, Field) and any(type(event) is Turn for event in step.events):
            state = step.after.state
            lead = _strength(activity, state, "heroes") - _strength(activity, state, "foes")
            for label in [label for label, gap in waiting.items() if abs(lead) >= gap]:
                del waiting[label]
                yield label, "foes" if lead > 0 else "heroes"


def _strength(field: Field, state: FightState, side: Side) -> float:
    """The share of a side's Fortitude that it still has."""
    members = [who for who, sheet in enumerate(field.sheets) if sheet.side == side]
    left = sum(state.bodies[who].fortitude for who in members if not _fallen(state, who))
    return left / max(1, sum(field.sheets[who].fortitude for who in members))


def _fallen(state: FightState, who: int) -> bool:
    return state.spots[who].status not in ("up", "waiting", "fled")


def _falls(game: Game) -> Iterator[Note]:
    """In every fight of the game. Those who share a sheet share a line."""
    for step in game.history:
        field = step.after.activity
        if step.after.outcome and isinstance(field, Field):
            for who, sheet in enumerate(field.sheets):
                label = f"{sheet.side.title()}: {sheet.fighter.name}"
                yield "falls", label, 2 * _fallen(step.after.state, who)


def _scenes(game: Game) -> Iterator[Note]:
    if isinstance(game.scenario, Adventure):
        events = (event for step in game.history for event in step.events)
        seen = {event.scene for event in events if isinstance(event, SceneOpened)}
        yield from (("scenes", scene, 2 * (scene in seen)) for scene in game.scenario.scenes)


def _companion_notes(game: Game, scores: dict[Side, int]) -> Iterator[Note]:
    """What any system can tell: who is out at the end, and what each side chose."""
    for panel in game.position.activity.board(game.position.state).panels:
        for card in panel.cards:
            if card.side:
                yield "falls", f"{card.side.title()}: {card.title}", 2 * card.out
    chosen = {
        (ask.side, f"{step.option.verb} {step.option.what}".strip())
        for step in game.history
        if step.option and step.before and (ask := step.before.ask)
    }
    for side, choice in sorted(chosen):
        yield "choices", f"{side.title()}: {choice}", scores[side]
