"""The one place where the generic front ends name the parts that know a particular system.

Each part is named as `module:name`, and is imported only when `load` is asked for it.
"""

from pkgutil import resolve_name
from typing import Any

VIEWS = {
    "combat": "s3.views.combat:CombatView",
    "mounted": "s3.views.combat:RoadView",
    "chase": "s3.views.chase:ChaseView",
}
"""The view of an activity, by the name of its flow. Any other is drawn from its board."""

PLAY_SCREENS = {
    "adventure": "s3.screens.scene:SceneScreen",
    "campaign": "s3.screens.run:RunScreen",
}
"""The screen of an activity, by the name of its flow. Any other is played on `PlayScreen`."""

RESULT_SCREENS = {"campaign": "s3.screens.summary:RunResultScreen"}
"""The result of a game, by the name of its flow. Any other ends on `ResultScreen`."""

PLANS = {
    "combat": "s3.description.fight_plans:FightPlans",
    "mounted": "s3.description.fight_plans:FightPlans",
    "chase": "s3.description.chase_plans:ChasePlans",
}
"""What describes an activity's decisions as whole plans. Any other is put one step at a time."""

READERS = {
    "combat": "s3.readers.fight:FightReader",
    "mounted": "s3.readers.fight:FightReader",
    "chase": "s3.readers.chase:ChaseReader",
    "adventure": "s3.readers.story:StoryReader",
    "campaign": "s3.readers.campaign:CampaignReader",
}
"""Plain play's reader of an activity, by the name of its flow. Any other is read from its board."""

RULINGS = {
    "combat": "s3.description.rulings:FightRulings",
    "mounted": "s3.description.rulings:FightRulings",
}
"""What builds the menus of an activity's rulings, by the name of its flow. Others have none."""

WORDS_MET = {"s3": "s3.description.words_met:words_met"}
"""What finds the words of the game that a draft brings up, by the system's ID.
Any other system's are found by its presenters."""

STAT_BLOCKS = {"s3tui.systems.s3": "s3.description.blocks.dispatch:s3_block"}
"""What makes the stat blocks of a package's entries. Any other entry's is made from its schema."""

TABLE_RULES = {"s3": "s3.table:S3Table"}
"""The Table's rules, by the system's ID. Any other system's sheets only fill in its notation."""

PLAIN_CAMPAIGN_MENU = "s3.plain_campaign:CampaignMenu"
PLAIN_RUN_SUMMARY = "s3.plain_summary:sum_up"
CAMPAIGN_SCREEN = "s3.screens.campaign:CampaignScreen"
ENDLESS_SCREEN = "s3.screens.endless.menu:EndlessScreen"
WORKSHOP_SCREEN = "s3.screens.editor.workshop:WorkshopScreen"
HERO_BUILDER = "s3.screens.builder:BuilderScreen"
RESUME_ENDLESS = "s3.screens.endless.menu:resume_endless"
ORACLE = "s3.screens.oracle:open_oracle"
PARTY = "s3.screens.casting:ChosenHeroes"
BRIEFING_FACTS = "s3.screens.casting:briefing_facts"


def load(part: str) -> Any:
    """Imports a class or function that is named as `module:name`, relative to `s3tui.ui`."""
    return resolve_name(f"s3tui.ui.{part}")
