"""The ways into endless play, and the way back into a gauntlet."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from s3tui.engine.errors import BadInput
from s3tui.modes import gauntlet
from s3tui.modes.custom import grounds
from s3tui.play.seeds import fresh_seed
from s3tui.storage.progress import best_scores
from s3tui.storage.records import load_records
from s3tui.storage.saves import SavedGame
from s3tui.ui.base_app import BaseApp
from s3tui.ui.s3.campaign_setup import hero_note
from s3tui.ui.s3.screens.endless.camp import CampScreen
from s3tui.ui.s3.screens.endless.cards import ModeCard, custom_mode, gauntlet_mode, generated_mode
from s3tui.ui.s3.screens.endless.generated import GeneratedScreen
from s3tui.ui.s3.screens.endless.scoreboards import BestRuns
from s3tui.ui.s3.screens.roster import (
    core_roster,
    fighter_row,
    fighters_on_offer,
    heroes_on_offer,
    unpatched_roster,
)
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.dialogs import Tick
from s3tui.ui.text import FAINT, fit, line
from s3tui.ui.widgets.choices import Choices


class EndlessScreen(Page):
    """The menu of the endless modes."""

    HELP = """
    ## Endless play
    Fights that no pack spells out. A **generated skirmish** is the same for everyone who has its
    seed. A gauntlet in progress is under **Continue** and **Saves**, like any other game.
    """
    TITLE = "Endless"
    AUTO_FOCUS = "Choices"
    DEFAULT_CSS = """
    EndlessScreen {
        #modes { height: 5; }
        #cards { height: 1fr; }
        ModeCard { display: none; }
        ModeCard.-lit { display: block; }
        BestRuns { height: 7; }
        &.-tall BestRuns { height: 12; }
        &.-tall ModeCard > .steps { display: block; }
        &.-wide ModeCard { display: block; }
        &.-wide ModeCard.-lit { border: round $primary; }
    }
    """

    def body(self) -> ComposeResult:
        """Yields the list of the three modes, a card for each, and the best gauntlet scores."""
        fighters = fighters_on_offer(self.s3)
        heroes = sum(fighter.hero for fighter in fighters)
        maps = len(grounds(self.s3.library.scenarios))
        modes = generated_mode(), custom_mode(heroes, len(fighters) - heroes, maps), gauntlet_mode()
        rows = (line(fit(mode.name, 22), (mode.gist, FAINT)) for mode in modes)
        yield Choices(*rows, id="modes", classes="panel")
        yield Horizontal(*map(ModeCard, modes), id="cards")
        yield BestRuns(classes="panel")

    def on_screen_resume(self) -> None:
        """Reloads each mode's tally of games, and the best gauntlet scores."""
        records = load_records()
        for card in self.query(ModeCard):
            card.tally(records)
        self.query_one(BestRuns).show(best_scores(self.s3.warn))

    def on_option_list_option_highlighted(self, event: Choices.OptionHighlighted) -> None:
        """Lights the card of the highlighted mode."""
        for index, card in enumerate(self.query(ModeCard)):
            card.set_class(index == event.option_index, "-lit")

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        """Opens the chosen mode."""
        if self.is_active:
            self.s3.attempt((self._generate, self._customise, self._pick_party)[event.option_index])

    def _generate(self) -> None:
        """Opens the page for a generated skirmish."""
        self.app.push_screen(GeneratedScreen(unpatched_roster(self.s3)))

    def _customise(self) -> None:
        """Opens the editor on a new fight, whose foes are matched to its hero."""
        from s3tui.ui.s3.screens.editor.opening import new_fight
        from s3tui.ui.s3.screens.editor.screen import EditorScreen

        self.app.push_screen(EditorScreen(new_fight(self.s3, with_ground=True), matched=True))

    def _pick_party(self) -> None:
        """Asks the player to tick a party, and starts a gauntlet run with it."""
        heroes, roster = heroes_on_offer(self.s3), core_roster(self.s3)

        def begin(ticked: list[int]) -> None:
            seed, self.s3.seed = self.s3.seed, None
            party = [heroes[index] for index in ticked]
            telegraph = not self.s3.settings.book_rule
            run = gauntlet.begin(party, fresh_seed() if seed is None else seed, telegraph)
            self.app.push_screen(CampScreen(run, roster))

        def picked(ticked: list[int] | None) -> None:
            if ticked is not None:
                self.s3.attempt(lambda: begin(ticked))

        note = f"Up to {gauntlet.LARGEST_PARTY}. The foes are matched to the party."
        rows, details = [fighter_row(hero) for hero in heroes], [hero_note(h) for h in heroes]
        dialog = Tick("Who runs the gauntlet?", rows, (), note, details, gauntlet.LARGEST_PARTY)
        self.app.push_screen(dialog, picked)


def resume_endless(app: BaseApp, saved: SavedGame) -> None:
    """Reopens the gauntlet's bout or camp that the player left."""
    try:
        camp = CampScreen(gauntlet.from_extra(saved.extra), core_roster(app), saved)
    except BadInput as error:
        app.warn(str(error))
        return
    app.push_screen(camp)
    if not saved.game.outcome:
        camp.rejoin()
