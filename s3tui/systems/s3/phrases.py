"""Words that fights, chases and scenes share when they tell of a throw."""

from collections.abc import Iterable, Sequence

from s3tui.engine.display import Beat
from s3tui.engine.events import Event, Thrown
from s3tui.systems.s3.declaration import Declared
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.gear import Trick
from s3tui.systems.s3.skills import skill_name


def mid_sentence(name: str) -> str:
    """A name as it reads in mid-sentence. One with capitals further in is a proper name."""
    return name[:1].lower() + name[1:] if name[1:] == name[1:].lower() else name


def the(name: str) -> str:
    """A name with its article: "Common room" gives "the common room". Proper names get none."""
    plain = mid_sentence(name)
    if plain == name or plain.startswith(("the ", "a ", "an ")):
        return plain
    return f"the {plain}"


def arithmetic(sheets: Sequence[Sheet], events: Iterable[Event]) -> tuple[str, ...]:
    """A line for each handful of coins among the events."""
    return tuple(
        f"{sheets[event.actor].name}, {row.label}: "
        f"{''.join('●' if face else '○' for face in row.faces)} {row.arithmetic}"
        for event in events
        if isinstance(event, Thrown)
        for row in event.rows
    )


def stunt_beats(sheet: Sheet, declared: Declared, at_hand: Iterable[Trick]) -> list[Beat]:
    """A line of narration for each trick of a declared throw."""
    tricks = {trick.id: trick for trick in (*at_hand, *sheet.tricks)}
    return [
        Beat(
            f"{sheet.name} tries a stunt: {mid_sentence(trick.name)}.",
            detail=("A stunt throws one more skill, and the best throw counts.",),
            keys=(f"stunt.{trick.id}", f"stunt.{trick.skill}", "stunt"),
            words={"who": sheet.name, "trick": mid_sentence(trick.name)},
            tail=f"(stunt: {skill_name(trick.skill)})",
        )
        for trick in map(tricks.__getitem__, declared.tricks)
    ]
