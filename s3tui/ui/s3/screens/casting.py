"""S3's share of the picker: the heroes that a player brings, and a fight's goal and ground."""

from collections.abc import Callable
from typing import Any

from s3tui.engine.activity import Activity
from s3tui.engine.entries import Scenario
from s3tui.engine.errors import BadInput
from s3tui.storage.heroes import saved_builds
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.scenes.spec import Adventure
from s3tui.ui.base_app import BaseApp
from s3tui.ui.s3.campaign_setup import hero_note
from s3tui.ui.s3.screens.roster import fighter_row
from s3tui.ui.s3.words import bonuses, goal
from s3tui.ui.screens.dialogs import Tick

MOST_HEROES = 6


class ChosenHeroes:
    """The heroes whom the player has chosen in place of each scenario's own."""

    def __init__(self) -> None:
        self.heroes: list[Fighter] = []

    @property
    def names(self) -> list[str]:
        return [hero.name for hero in self.heroes]

    def cast_in(self, scenario: Scenario, app: BaseApp) -> Scenario:
        """The scenario with these heroes, or unchanged if it has no place for them."""
        if self.heroes and isinstance(scenario, Encounter | Adventure):
            try:
                return scenario.starring(app.library.as_guests(self.heroes, scenario))
            except BadInput as error:
                app.warn(f"Your heroes cannot enter {scenario.name}: {error}")
        return scenario

    def choose(self, app: BaseApp, changed: Callable[[], object]) -> None:
        """Asks the player to tick heroes, and calls `changed` unless they back out."""
        builds, warnings = saved_builds()
        for warning in warnings:
            app.warn(warning)
        on_offer = [build.fighter() for build in builds]
        on_offer += [fighter for fighter in app.library.entries("fighters") if fighter.hero]

        def take(ticked: list[int] | None) -> None:
            if ticked is not None:
                self.heroes = [on_offer[index] for index in ticked]
                changed()

        rows = [fighter_row(hero) for hero in on_offer]
        details = [hero_note(hero) for hero in on_offer]
        now = [on_offer.index(hero) for hero in self.heroes if hero in on_offer]
        note = f"Tick up to {MOST_HEROES}. With none ticked, each scenario has its own heroes."
        app.push_screen(Tick("Your heroes", rows, now, note, details, MOST_HEROES), take)


def briefing_facts(activity: Activity[Any, Any]) -> dict[str, str]:
    """A fight's goal and zones, by heading. Other activities have none."""
    if not isinstance(activity, Field):
        return {}
    facts = {"Goal": goal(activity)}
    if activity.scenario.goals:
        facts["Bonus"] = "; ".join(bonuses(activity))
    if len(activity.scenario.zones) > 1:
        facts["Ground"] = ", ".join(zone.name for zone in activity.scenario.zones)
    return facts
