"""The stat block of a chase."""

from s3tui.engine.blocks import Figure, Row, Section, StatBlock, facts, filled, prose_of
from s3tui.engine.display import Track
from s3tui.engine.text import single_spaced
from s3tui.systems.s3.chase.activity import Chase
from s3tui.systems.s3.chase.spec import Pursuit, Stretch
from s3tui.systems.s3.chase.terms import finish_terms
from s3tui.ui.s3.description.blocks.fighters import alike, sheet_block
from s3tui.ui.s3.description.chase import StretchDescription, chase_goal, describe_route
from s3tui.ui.statblocks.generic import changed_rows, reference


def chase_block(chase: Pursuit) -> StatBlock:
    """Returns the block of a chase, with its route and its runners."""
    course = Chase(chase)
    ending, _, finish = finish_terms(chase).partition(": ")
    rows = {
        "Goal": chase_goal(chase),
        "Lead at the start": str(chase.lead),
        ending: finish if chase.finish else "",
        "After a catch": reference(chase.fight) if chase.fight else "",
    }
    route = zip(chase.route, describe_route(course), strict=True)
    sections = [
        Section("Route", tuple(_stretch_row(n, *each) for n, each in enumerate(route, 1))),
        Section("Rule options", changed_rows(chase.rules)),
    ]
    for side in ("foes", "heroes"):
        members = (who for who, sheet in enumerate(course.sheets) if sheet.side == side)
        groups = ([course.sheets[who] for who in group] for group in alike(course.sheets, members))
        blocks = tuple(sheet_block(sheets, chase.rules) for sheets in groups)
        sections.append(Section(side.title(), blocks=blocks))
    return StatBlock(
        title=chase.name,
        kind="chase",
        prose=prose_of(chase),
        rows=facts(rows),
        sections=filled(*sections),
        figures=(Figure("Quarry", (Track(f"Lead, from {chase.lead}", chase.gone, chase.gone),)),),
    )


def _stretch_row(number: int, stretch: Stretch, described: StretchDescription) -> Row:
    """Returns a stretch's skills, above its tricks, its mount and its other ways."""
    taker = "" if stretch.mount_for == "both" else f" for the {stretch.mount_for}"
    offers = {
        "Tricks": ", ".join(f"{trick} ({skill})" for trick, skill in described.tricks),
        "Mount": described.mount and described.mount + taker,
    }
    rows = (*facts(offers), *(Row(way.name, way.text) for way in described.ways.values()))
    skills = ", ".join(described.skills)
    return Row(f"{number}. {stretch.name}", skills, single_spaced(stretch.description), rows)
