"""The words and cards that scenes and chases share."""

from collections.abc import Iterator, Sequence

from s3tui.engine.display import Beat, Card, Stake, Track
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.systems.cast import arithmetic, favouring, graded
from s3tui.systems.water_margin.characters import titled
from s3tui.systems.water_margin.dice import meaning
from s3tui.systems.water_margin.events import Changed, Ended, Rolled
from s3tui.systems.water_margin.vitals import CharacterState

Cast = Sequence[tuple[str, Side]]
_HARMS = ("bad_joss", "fatigue", "shock", "wounds")
_DEGREES = ("Degree 7+", "Degree 5-6", "Degree 1-4", "Failure")
HEADLINES: dict[tuple[str, ...], str] = {_DEGREES[:-1]: "Success", _DEGREES[-1:]: "Failure"}
_MARKS = ("Enough", "Falls short", "Failure")


def dice_lines(events: Sequence[Event]) -> tuple[str, ...]:
    """Returns a line for each row of dice in these events, with its faces and arithmetic."""
    return arithmetic(
        events, lambda r: f"{r.label}: {' and '.join(map(str, r.faces))}, {r.arithmetic}"
    )


def tell(cast: Cast, event: Event, detail: tuple[str, ...]) -> Iterator[Beat]:
    """Yields the narration of a roll or a change of vitals, which scenes and chases share."""
    if isinstance(event, Rolled):
        name, side = cast[event.actor]
        result = f"{meaning(event.degree)} success, degree {event.degree}"
        words = [result if event.degree else "failure", *filter(None, [event.result])]
        if event.enough is False and event.degree > 0:
            words.append("not enough")
        good = bool(event.degree) and event.enough is not False
        eyes = " Snake-eyes!" if event.snake_eyes else ""
        yield Beat(
            f"{name}, {event.what}: {'; '.join(words)}.{eyes}", favouring(side, good), detail
        )
    elif isinstance(event, Changed):
        changes = [f"{track.replace('_', ' ')} {by:+}" for track, by in event.changes]
        yield Beat(f"{cast[event.actor][0]}: {', '.join(changes)}.")


def stakes(cast: Cast, event: Event, side: Side) -> Iterator[Stake]:
    """Yields the labels for a roll, a harm or an ending in a side's preview of the odds."""
    if isinstance(event, Rolled):
        ours, degree = cast[event.actor][1] == side, event.degree
        if event.enough is None:
            yield graded(_degree_label(degree), _DEGREES, ours)
        elif event.enough:
            yield graded("Enough", _MARKS, ours)
        else:
            yield graded("Falls short" if degree else "Failure", _MARKS, ours)
    elif isinstance(event, Changed) and cast[event.actor][1] == side:
        harms = [track for track, by in event.changes if by > 0 and track in _HARMS]
        yield from (Stake(track.replace("_", " ")) for track in harms)
    elif isinstance(event, Ended) and event.score != 0.5:
        yield Stake("you win" if (event.score > 0.5) == (side == "heroes") else "you lose")


def _degree_label(degree: int) -> str:
    """Returns the label for a degree's band: 7 or more, 5 to 6, 1 to 4, or failure."""
    superb, good, modest, failure = _DEGREES
    if degree >= 7:
        return superb
    if degree >= 5:
        return good
    return modest if degree >= 1 else failure


def first_grade(found: Sequence[Stake]) -> list[Stake]:
    """The stakes without any grade but the first."""
    return [s for s in found if s.scale][:1] + [s for s in found if not s.scale]


def bonuses_in_words(person: CharacterState) -> list[str]:
    """Returns each bonus on a character's sheet, the highest first, such as "Leaping +2"."""
    names = dict.fromkeys((*person.character.skills, *person.character.aptitudes))
    ranked = sorted(names, key=lambda name: -person.bonus(name))
    return [f"{titled(name)} {person.bonus(name):+}" for name in ranked]


def card(person: CharacterState, side: Side, actor: int, notes: Sequence[str] = ()) -> Card:
    """Returns a character's card, with energy, body, motivation, condition and these notes."""
    character, now = person.character, person.vitals
    tracks = (
        Track("Energy", person.energy, character.energy + now.calm),
        Track("Body", max(0, person.body), character.body),
        Track("Motivation", now.motivation),
    )
    figures = {
        "fatigue": now.fatigue,
        "shock": now.shock,
        "bad joss": now.bad_joss,
        "cups": now.cups,
        "inspiration": now.inspiration,
    }
    shown = [person.condition, *notes, *(f"{name} {n}" for name, n in figures.items() if n)]
    sheet = tuple(bonuses_in_words(person))
    return Card(character.name, tracks, tuple(filter(None, shown)), side, actor, sheet=sheet)
