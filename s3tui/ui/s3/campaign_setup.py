"""What both front ends tell a player who is setting out on a campaign."""

from collections.abc import Sequence

from s3tui.engine.text import counted
from s3tui.modes.bands import sheet_of
from s3tui.modes.campaigns import best_of_runs
from s3tui.packs.library import Library
from s3tui.storage.heroes import saved_heroes
from s3tui.storage.records import Record
from s3tui.storage.slots import Slot
from s3tui.systems.s3.campaign.deed_text import describe_start
from s3tui.systems.s3.campaign.deeds import Start
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.grammar import join_phrases
from s3tui.ui.levels import policy_title

UNDER_WAY_ANSWERS = ("Go on with it", "Start again, which the record will mention")
RANKS_ADD_UP = "Each rank keeps the hardships of those before it."
OUTSIDE_BUDGETS = "outside the budgets"
EARNS_NOTHING = "Games with this hero open no rank or deed, and set no best score."
RUN_EARNS_NOTHING = "A hero is outside the budgets: no rank, deed or best score."
USUAL_START = "The usual"
NOT_ON_A_SEED = "Today's run and a typed seed leave out what your deeds have opened."


def packed_fighters(library: Library) -> list[Fighter]:
    """Every S3 fighter in the library's packs."""
    return [entry for entry in library.entries("fighters") if isinstance(entry, Fighter)]


def available_heroes(library: Library) -> list[Fighter]:
    """The player's own heroes, and then the ready-made ones."""
    return [*saved_heroes(), *(fighter for fighter in packed_fighters(library) if fighter.hero)]


def company_candidates(library: Library, campaign: Campaign) -> list[Fighter]:
    """The heroes who can be picked for the campaign's company, including its present members.

    They are as the patches within the campaign make them. Raises `BadInput`.
    """
    heroes = library.as_guests(available_heroes(library), campaign)
    return heroes + [hero for hero in campaign.heroes if hero not in heroes]


def fighter_figures(fighter: Fighter) -> tuple[int, int, str]:
    """The Fortitude, the armor and the weapons with their pools, by which fighters are compared."""
    sheet = sheet_of(fighter)
    arms = ", ".join(f"{weapon.name} {sheet.pool(weapon.skill)}" for weapon in sheet.weapons)
    return sheet.fortitude, sheet.protection(), arms or "no attack"


def hero_note(hero: Fighter) -> str:
    """The hero's description, after a warning if they are outside the budgets."""
    return f"{EARNS_NOTHING} {hero.description}" if hero.outside_budgets else hero.description


def talents_note(campaign: Campaign, hero: Fighter) -> str:
    """Which talents the hero sets out with, or nothing if they keep them all."""
    talents = campaign.setting_out(hero).talents
    if talents == hero.talents:
        return ""
    return f"Sets out with {join_phrases([talent.name for talent in talents]) or 'no talents'}."


def daily_note(library: Library, seed: int, runs: Sequence[Record]) -> str:
    """A note on today's run: its seed, and the player's earlier results on that seed."""
    note = f"Seed {seed}: the same maps for everyone who plays today."
    if library.is_patched:
        note = f"Seed {seed}. Patches are in force, so others may get another run."
    if results := [run.result.lower() for run in runs if run.seed == str(seed)]:
        note += f" You have played it: {', '.join(results)}."
    if (best := best_of_runs(runs).by_seed.get(str(seed))) is not None:
        note += f" Your best score is {best}."
    return note


def endings_note(campaign: Campaign, runs: Sequence[Record]) -> str:
    """How many of the campaign's endings these runs have reached."""
    found = {run.ending for run in runs} & {ending.id for ending in campaign.endings}
    return f"Endings found: {len(found)} of {len(campaign.endings)}."


def best_note(runs: Sequence[Record]) -> str:
    """The best score of these runs, or nothing if none has a score."""
    best = best_of_runs(runs).overall
    return "" if best is None else f"Best score: {best}."


def start_lines(campaign: Campaign, start: Start | None) -> list[str]:
    """What a start is, and how it differs from the usual one."""
    if start is None:
        return ["Nothing in hand, and nothing to pay."]
    description = " ".join(start.description.split())
    return [*filter(None, [description]), *describe_start(campaign, start)]


def open_starts_note(campaign: Campaign) -> str:
    """How many of the other starts the player may choose, and how to open more."""
    count = f"{len(campaign.open_starts())} of {len(campaign.starts)}"
    return f"Other starts open: {count}. The almanac lists the deeds that open them."


def open_ranks_note(highest: int) -> str:
    """Which ranks the player may choose, and how to open another."""
    return f"Ranks up to {highest} are open. Win at the highest to open the next."


def under_way_note(slot: Slot) -> str:
    """How far an unfinished run has got."""
    return f"You left it after {counted(slot.label.decisions, 'decision')}."


def run_note(run: Record) -> str:
    """Who went on a finished run, how far they got, and against whom."""
    start = f" Start: {run.summary.start}." if run.summary and run.summary.start else ""
    return (
        f"{', '.join(run.heroes)}: {counted(run.rounds, 'stop')} against "
        f"{policy_title(run.opponent)}, on seed {run.seed}.{start}"
    )
