"""Choosing a scenario of one of the companion systems."""

from textual.content import Content

from s3tui.engine.entries import Scenario
from s3tui.engine.teaching import lessons_of
from s3tui.systems import load_system
from s3tui.ui.screens.picker import SkirmishScreen
from s3tui.ui.shelves import OTHER_GAMES, is_companion
from s3tui.ui.text import BRASS, FAINT, joined, line


class CompanionsScreen(SkirmishScreen):
    TITLE = OTHER_GAMES
    HELP = """
    ## Other games
    Each heading is another tabletop game, with dice and rules of its own. The first scenario under
    it teaches those rules as you play, in a few minutes. The rest come from the built-in packs and
    from any that you have added.

    Left and right change the opponent. **Side** has you play the foes, **Watch** has policies play
    both sides, and **Seed** fixes the dice of the next game.
    """

    def scenarios(self) -> list[Scenario]:
        """Returns the installed scenarios of every companion system."""
        return list(filter(is_companion, self.s3.library.scenarios))

    def briefing(self, scenario: Scenario) -> Content:
        """Returns the briefing with what the game is, which comes first if there are lessons."""
        system = load_system(scenario.system)
        game = line((f"{system.name}. ", f"bold {BRASS}"), system.summary)
        about = joined("\n", [game, line((system.credit, FAINT))])
        own = super().briefing(scenario)
        return joined("\n\n", [about, own] if lessons_of(scenario) else [own, about])

    @property
    def system_id(self) -> str:
        """The ID of the highlighted scenario's system, whose rules the rules key opens."""
        return self.scenario.system if self.scenario else super().system_id

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disables the choice of heroes, since those of S3 cannot play another game."""
        return action != "cast"
