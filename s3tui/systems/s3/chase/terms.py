"""The terms of a way and of the finish, in words made from their data."""

from s3tui.systems.s3.chase.spec import Pursuit, Upshot, Way
from s3tui.systems.s3.skills import skill_name


def upshot_words(upshot: Upshot) -> str:
    """Returns the result of taking a way as a phrase, such as "gain 1, -2 Breath"."""
    parts = [
        (upshot.steps, f"{'gain' if upshot.steps > 0 else 'lose'} {abs(upshot.steps)}"),
        (upshot.carry, f"next roll {upshot.carry:+}"),
        (upshot.hinder, f"rival's next roll -{upshot.hinder}"),
        (upshot.breath, f"-{upshot.breath} Breath"),
        (upshot.damage, f"{upshot.damage} damage"),
    ]
    return ", ".join(words for amount, words in parts if amount)


def way_stakes(way: Way) -> list[str]:
    """A phrase for each thing that can be won or lost on a way."""
    made, missed = upshot_words(way.made), upshot_words(way.missed)
    parts = [
        (way.swing, f"Lead moves {way.swing} more"),
        (made, f"{way.need} or more: {made}" if way.need else made),
        (missed, f"under {way.need}: {missed}"),
    ]
    return [words for said, words in parts if said]


def way_terms(way: Way) -> str:
    """A way in one line, such as "Acrobatics +1 · quarry only · under 3: lose 1"."""
    skills = " or ".join(map(skill_name, way.skills)) + (f" {way.bonus:+}" if way.bonus else "")
    whose = []
    if way.fork:
        whose.append("fork")
    elif way.open_to != "both":
        whose.append(f"{way.open_to} only")
    return " · ".join([skills, *whose, *way_stakes(way)])


def finish_terms(chase: Pursuit) -> str:
    """The rule that decides the chase at the end of its route, in words."""
    if chase.finish == chase.gone:
        return "Dead end: a quarry who is not gone by then is caught"
    if chase.finish == 1:
        return "Haven: a quarry who is not caught by then is gone"
    return f"Finish: the quarry is gone with Lead {chase.finish} or more, and caught with less"
