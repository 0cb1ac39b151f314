"""Who can be picked for endless play, and how they are listed."""

from collections.abc import Sequence

from textual.content import Content

from s3tui.engine.entries import Side
from s3tui.modes.bands import FighterPool, roster_of
from s3tui.modes.briefing import roll_call
from s3tui.modes.handicap import handicap_label
from s3tui.packs.pack import CORE
from s3tui.systems.s3.combat.naming import fight_names
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.fighters import Fighter, unique
from s3tui.ui.base_app import BaseApp
from s3tui.ui.s3.campaign_setup import (
    OUTSIDE_BUDGETS,
    available_heroes,
    fighter_figures,
    packed_fighters,
)
from s3tui.ui.s3.widgets.terrain import features, heading
from s3tui.ui.text import EMBER, FAINT, SIDE_MARKS, SIDE_STYLES, clip, fit, joined, line, plain


def core_roster(app: BaseApp) -> FighterPool:
    """The core pack's fighters, with the player's patches applied."""
    return roster_of(app.library.pack(CORE))


def unpatched_roster(app: BaseApp) -> FighterPool:
    """The core roster without the player's patches, so that a seed is the same for everyone."""
    return roster_of(app.library.unpatched().pack(CORE))


def fighters_on_offer(app: BaseApp) -> list[Fighter]:
    """The player's own heroes, then the ready ones, then everyone else in S3's packs."""
    return [
        *heroes_on_offer(app),
        *(each for each in packed_fighters(app.library) if not each.hero),
    ]


def heroes_on_offer(app: BaseApp) -> list[Fighter]:
    """Returns the player's own heroes, and then the ready-made ones from the packs."""
    return available_heroes(app.library)


def fighter_row(fighter: Fighter, name: str = "") -> Content:
    """Returns a list row with the fighter's name, or `name`, and their main figures."""
    mark = f"{OUTSIDE_BUDGETS}  " if fighter.outside_budgets else ""
    return line(fit(name or fighter.name, 22), " ", (mark, EMBER), (fighter_facts(fighter), FAINT))


def fighter_facts(fighter: Fighter) -> str:
    """The fighter's Fortitude, armor and weapons on one line."""
    fortitude, armor, weapons = fighter_figures(fighter)
    return f"Fortitude {fortitude:<2} armor {armor}  {weapons}"


def band_rows(band: Sequence[Fighter], side: Side) -> list[Content]:
    """A row for each kind of fighter in the band, with how many there are."""
    mark = (f"{SIDE_MARKS[side]} ", SIDE_STYLES[side])
    rows = (fighter_row(kind, roll_call([kind] * band.count(kind))) for kind in unique(band))
    return [clip(line(mark, row), 75) for row in rows]


def handicap_rows(handicap: int) -> list[Content]:
    """A row that states the foes' handicap, or no rows if they have none."""
    if not handicap:
        return []
    return [plain(f"  Matched to the heroes: {handicap_label(handicap)}.", FAINT)]


def zone_rows(fight: Skirmish) -> list[Content]:
    """A row for each zone, with its features."""
    names = fight_names(fight)
    rows = (
        line(fit(heading(zone), 24), " ", joined(", ", features(zone, names=names)))
        for zone in fight.zones
    )
    return [clip(row, 75) for row in rows]
