"""An adventure as a policy is shown it."""

from msgspec.structs import replace

from s3tui.engine.view import Fighter, View, by_id
from s3tui.systems.s3.combat.view import ability_view, weapon_view
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.state import StoryState
from s3tui.systems.s3.view import declared_view, fighter_view


def story_view(plot: Plot, state: StoryState, actor: int) -> View:
    """Returns a policy's view of an adventure: its cast, and any throw being declared."""
    return View(
        system=plot.scenario.system,
        kind=plot.scenario.kind,
        actor=actor,
        fighters=tuple(_fighter(plot, state, who) for who in range(len(plot.sheets))),
        round=state.steps,
        declared=declared_view([state.attempt.declared] if state.attempt else []),
    )


def _fighter(plot: Plot, state: StoryState, who: int) -> Fighter:
    """One member of the cast as a policy sees them."""
    sheet = plot.sheet(state, who)
    plain = fighter_view(who, sheet, plot.body(state, who), sheet.tricks)
    status = plain.status
    if who >= len(state.party):
        status = "aside"
    elif state.party[who].away:
        status = "waiting"
    return replace(
        plain,
        status=status,
        weapons=by_id(weapon_view(sheet, weapon) for weapon in sheet.weapons),
        talents=by_id(map(ability_view, sheet.fighter.usable_talents)),
        items=by_id(map(ability_view, sheet.fighter.items)),
    )
