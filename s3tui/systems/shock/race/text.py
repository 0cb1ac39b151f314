"""A race in words: its questions, its story, its stakes and its board."""

from collections.abc import Iterator, Sequence

from s3tui.engine.display import Beat, Board, Card, Panel, Stake, Track
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.engine.stages import Ask, Option
from s3tui.systems.cast import favouring, graded, round_headline
from s3tui.systems.shock.body import BEST_PUSH, push, standing
from s3tui.systems.shock.dice import FAILURE, rating
from s3tui.systems.shock.events import Strain, Worsened
from s3tui.systems.shock.race.events import Hurdled, Lunged, Pushed, Ran
from s3tui.systems.shock.race.pushes import Pushes
from s3tui.systems.shock.race.state import RaceState
from s3tui.systems.shock.setting import body_notes, shock_track


def _gain(level: int) -> str:
    """Returns the multiplier of a Push of this rating as text, such as "×2"."""
    gain = f"×{push(level).of(1):g}"
    return f"{gain} and a bit" if level >= BEST_PUSH else gain


def _grade(level: int, extra: int) -> str:
    """Returns a Push's multiplier, or "Fails", and its Shock plus `extra`, as a label."""
    gain = "Fails" if level == FAILURE else f"×{push(level).of(1):g}"
    return f"{gain}, {push(level).shock + extra} Shock"


HEADLINES: dict[tuple[str, ...], str] = {
    (_grade(3, extra), _grade(2, extra)): "Any ×2" for extra in (0, 1)
}
EPILOGUES = {
    "won": "The heroes are first over the line.",
    "lost": "The other side is first over the line.",
    "dead_heat": "Nobody can put a hair between them: it is a dead heat.",
    "round_limit": "Time is called before anyone finishes.",
}


def prompt(race: Pushes, state: RaceState, ask: Ask) -> str:
    """Returns the heading for a runner's choice: the rating, the hurdle or the distance left."""
    name = race.names[ask.actor]
    if ask.kind == "rating":
        return f"{name} may take a lesser result"
    if hurdle := race.barrier(state.runner):
        return f"{name} at {hurdle.name}, {hurdle.weight} kg"
    return f"{name}: {race.scenario.distance - state.runner.at} m to go"


def label(race: Pushes, state: RaceState, ask: Ask, option: Option) -> str:
    """Returns a race option's menu text, with the distance, weight or Shock involved."""
    hurdle = race.barrier(state.runner)
    match option.verb:
        case "take" | "push":
            result, body = push(option.count), state.runner.engine
            gain = (
                f"{int(race.lift(state, option.count))} kg"
                if hurdle
                else f"{int(result.of(race.speed(state)))} m"
            )
            how = f"Take rating {option.count}" if option.verb == "take" else "Push without a roll"
            return f"{how}: {gain}, {body.with_shock(result.shock).shock - body.shock} Shock"
        case "roll" if hurdle:
            return f"Roll to lift ({race.lift(state):g} kg without a Push)"
        case "roll":
            return f"Roll a Push (Skill {race.skill(state)})"
        case "detour" if hurdle:
            return f"Go round: {hurdle.detour} m further"
        case "dismount":
            return f"Go on afoot, at {race.sheets[ask.actor].speed} m a round"
        case "drop":
            return f"Stop and drop the load of {race.load(state)} kg"
    return f"Keep pace: {race.speed(state)} m, no Shock"


def unavailable(race: Pushes, state: RaceState, ask: Ask) -> list[str]:
    """Returns the reason that a Push without a roll is not on offer, if it is not."""
    if ask.kind != "pace" or Option("push") in ask.options:
        return []
    if not state.runner.able:
        return ["The Incapacitated cannot Push."]
    if Option("roll") not in ask.options and state.runner.mount:
        return ["Nobody can lift it while mounted."]
    if Option("roll") not in ask.options:
        laden = f" with {race.load(state)} kg already carried" if race.load(state) else ""
        return [f"Too heavy to lift{laden}, even with a Push."]
    if race.training(state):
        return ["Too heavy to lift without a roll."]
    return ["The untrained must roll to Push."]


def beats(race: Pushes, event: Event) -> Iterator[Beat]:
    """Yields the lines of narration for one event of a race."""
    match event:
        case Pushed(who, level) if level == FAILURE:
            yield Beat(f"{race.names[who]} Pushes, and finds nothing more.")
        case Pushed(who, level):
            name = race.names[who]
            tail = f"(rating {level}, {_gain(level)})"
            yield Beat(f"{name} Pushes.", keys=("shock_push",), words={"actor": name}, tail=tail)
        case Ran(who, metres, left):
            rest = f", with {left} m to go." if left else " and reaches the line."
            yield Beat(f"{race.names[who]} covers {metres} m{rest}")
        case Hurdled(who, index, how):
            verb = {"lifted": "lifts", "stuck": "cannot shift", "detour": "goes round"}[how]
            text = f"{race.names[who]} {verb} {race.scenario.hurdles[index].name}."
            yield Beat(text, favouring(race.sides[who], how == "lifted"))
        case Lunged(who, total):
            worth = standing(rating(total))
            yield Beat(f"{race.names[who]} finishes with a total of {total}, like {worth}.")
        case _:
            yield from race.common_beats(event)


def stakes(race: Pushes, events: Sequence[Event], side: Side) -> Iterator[Stake]:
    """Yields the labels under which a Push's events count in a side's preview of the odds."""
    level = FAILURE
    for event in events:
        match event:
            case Strain(cause="ebb"):
                return
            case Pushed():
                level = event.rating
            case Lunged():
                level = rating(event.total)
            case Strain(who, "push", shock):
                extra = shock - push(level).shock  # for being Encumbered
                scale = tuple(_grade(each, extra) for each in (3, 2, 1, 0, FAILURE))
                yield graded(_grade(level, extra), scale, race.sides[who] == side)
            case Hurdled(_, _, "lifted"):
                yield Stake("lifts it")
            case Ran(left=0):
                yield Stake("reaches the line")
            case Worsened():
                yield race.condition_stake(event)


def board(race: Pushes, state: RaceState) -> Board:
    """Returns the race's board: the heroes, their rivals and the hurdles on the way."""
    sides = (("Heroes", race.heroes), ("Rivals", race.foes))
    panels = [Panel(title, tuple(_card(race, state, w) for w in side)) for title, side in sides]
    hurdles = [f"{h.name} at {h.at} m ({h.weight} kg)" for h in race.scenario.hurdles]
    prose = f"On the way: {'; '.join(hurdles)}." if hurdles else ""
    headline = round_headline("Round", state.round, race.scenario.rounds)
    return Board(headline, tuple(panels), prose, _goal(race, state))


def _goal(race: Pushes, state: RaceState) -> str:
    """Returns the distance, and how far each side's leader has yet to go."""
    distance = race.scenario.distance
    ours, theirs = (
        max(0, distance - max(state.runners[who].at for who in side))
        for side in (race.heroes, race.foes)
    )
    return f"Be first over the line: {ours} m to go, and {theirs} m for the rivals."


def _card(race: Pushes, state: RaceState, who: int) -> Card:
    """Returns a runner's card, with the metres run and their own or their mount's Shock."""
    runner, mount = state.runners[who], race.sheets[who].mount
    tracks = (Track("Metres", runner.at, race.scenario.distance), shock_track(runner.engine))
    notes = [f"on the {mount.name}"] if mount and runner.mount else []
    notes += body_notes(runner.engine)
    limit = () if runner.engine.conditions else (f"Impaired above {runner.engine.endurance} Shock",)
    return Card(race.names[who], tracks, tuple(notes), race.sides[who], who, sheet=limit)
