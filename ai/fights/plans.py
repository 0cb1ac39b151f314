"""The features of a turn's plan: who acts, where they go, and what they attempt."""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from s3tui.engine.stages import Ask, Option
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.moves import STAY, is_move
from s3tui.systems.s3.combat.reach import attackable
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.telegraph import after_move
from s3tui.systems.s3.combat.verbs.walking import blocker_of
from s3tui.systems.s3.declaration import mean_roll

from .exchanges import moves_to_reach
from .options import Candidate, Gains, nearest_enemies
from .rows import Row, cached_row, one_hot, scaled
from .scenes import Scene, scene_of

_MOVES = ("stay", "go", "flee", "ride", "board", "release")
_BLOWS = ("attack", "fast", "wreck", "finish", "hold", "break")
_OTHER_ACTIONS = ("douse", "treat", "search", "listen", "hide", "guard", "assist", "ready", "wait")
_VERBS = ("act", *_MOVES, *_BLOWS, *_OTHER_ACTIONS, "talent")
MOST_OPTIONS = 16
_MOST_RIVALS = 4
_NO_MOVE = cached_row(*[0] * 6)
_NO_ALLY = cached_row(*[0] * 5)


def plans(field: Field, state: FightState, ask: Ask, gains: Gains) -> list[Candidate]:
    """Describes a `who`, `move` or `action` decision."""
    before, candidates = scene_of(field, state), []
    for index in shortlist(ask.options):
        option = ask.options[index]
        who = (option.target or 0) if ask.kind == "who" else ask.actor
        scene, after, acts = before, state, True
        move, ally = _NO_MOVE, _NO_ALLY
        moves = ask.kind == "move" and option != STAY and is_move(field, state, option)
        if moves:
            acts, after = after_move(field, state, option)
            acts = acts and not field.crawls(state, who)
            scene = scene_of(field, after)
            move = _move_row(before, scene, who, option)
        in_reach = attackable(field, after, who) if acts else []
        target = None if moves or ask.kind == "who" else option.target
        if target is not None and field.sheets[target].side == ask.side:
            ally, target = _ally_row(scene, target), None
        rivals = _rivals(scene, who, in_reach) if target is None else [target]
        shared = one_hot(option.verb, _VERBS) + move + ally + _company(field, after, who)
        for rival in rivals:
            details = cached_row(
                index == ask.default,
                ask.kind == "action",
                rival in in_reach,
                gains.get(option, 0),
                _beside_a_prize(field, after, rival),
            )
            row = scene.facing(who, rival) + shared + details
            candidates.append(Candidate(index, row, scene, who, rival))
    return candidates


def shortlist(options: Sequence[Option]) -> Sequence[int]:
    """Returns the places of the options to weigh. In a long list, each kind gets its share."""
    places = range(len(options))
    if len(options) <= MOST_OPTIONS:
        return places
    kinds = groupby(places, lambda place: (options[place].verb, options[place].what))
    in_turn = [place for turn in zip_longest(*[list(kind) for _, kind in kinds]) for place in turn]
    return sorted([place for place in in_turn if place is not None][:MOST_OPTIONS])


def _rivals(scene: Scene, who: int, in_reach: list[int]) -> list[int]:
    """Returns the enemies against whom an option is weighed, if it names none."""
    field, state = scene.field, scene.state
    rivals = field.distinct(state, in_reach or nearest_enemies(field, state, who))
    rivals = rivals[: _MOST_RIVALS if in_reach else 2]
    enemies = field.enemies(state, who)
    for enemy in (scene.announcer, *field.wards[:1], *field.wanted[:1]):
        if enemy is not None and enemy in enemies and enemy not in rivals:
            rivals.append(enemy)
    return rivals


def _company(field: Field, state: FightState, who: int) -> Row:
    """Returns how many heroes and foes are close to the fighter, and whether a prize is."""
    standing = field.lineup(state).standing.values()
    counts = [min(4, len(field.within(state, who, side, CLOSE))) for side in standing]
    return cached_row(*counts, _beside_a_prize(field, state, who))


def _beside_a_prize(field: Field, state: FightState, who: int) -> bool:
    """Whether the fighter is close to a ward or a wanted foe."""
    prizes = field.wards + field.wanted
    return bool(prizes and field.within(state, who, prizes, CLOSE))


def _move_row(before: Scene, after: Scene, who: int, option: Option) -> Row:
    """Returns what stands in a move's way, and what it gains if it succeeds."""
    field, state = before.field, before.state
    blocker = blocker_of(field, state, who) if option.verb in ("go", "flee") else None
    lead = 0.0
    if blocker is not None:
        own, theirs = (mean_roll(field.sheets[one], "athletics") for one in (who, blocker))
        (lead,) = scaled(field, own - theirs)
    rise = field.links[state.spots[who].zone][option.what] if option.verb == "go" else 0
    return cached_row(
        blocker is not None,
        lead,
        max(0, rise),
        max(0, -rise - field.sheets[who].safe_fall),
        after.figures[who].to_goal - before.figures[who].to_goal,
        _to_enemy(after, who) - _to_enemy(before, who),
    )


def _to_enemy(scene: Scene, who: int) -> float:
    """Returns the moves between the fighter and the nearest enemy."""
    nearest = nearest_enemies(scene.field, scene.state, who)[0]
    return moves_to_reach(scene.field, scene.state, who, nearest, CLOSE)


def _ally_row(scene: Scene, ally: int) -> Row:
    """Returns the features of the ally whom an option would help."""
    (fortitude,) = scaled(scene.field, scene.state.bodies[ally].fortitude)
    return cached_row(
        fortitude,
        scene.figures[ally].strength,
        ally in scene.field.wards or ally in scene.field.wanted,
        ally == scene.threatened,
        ally not in scene.state.acted,
    )
