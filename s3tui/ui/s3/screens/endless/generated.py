"""A generated skirmish: pick a level or type a seed, see the fight, play it."""

from functools import partial

from s3tui.modes.bands import FighterPool
from s3tui.modes.generate import (
    GAMES,
    LEVELS,
    PROBE_GAMES,
    Generated,
    generate,
    level_of,
    read_seed,
    seed_for,
)
from s3tui.ui.s3.screens.roster import band_rows, handicap_rows
from s3tui.ui.s3.screens.simulation import describe_trial
from s3tui.ui.s3.screens.staging import StagingPage
from s3tui.ui.screens.dialogs import Question
from s3tui.ui.screens.list_page import ListLine
from s3tui.ui.text import FAINT, Part, bar, line


class GeneratedScreen(StagingPage):
    """The page that generates a skirmish from a seed and previews it."""

    HELP = """
    ## Generated skirmish
    The seed fixes the heroes, foes, ground and first coins, so a friend with the same version of
    the game gets the same fight. The foes are hardened or worn down to suit the level. The
    difficulty shown is then measured on new games, against the opponent that you will face.
    Patches do not apply here.
    """
    TITLE = "Generated skirmish"
    DEFAULT_CSS = "GeneratedScreen #listing #lines { width: 25; }"

    def __init__(self, roster: FighterPool, seed: int | None = None) -> None:
        super().__init__()
        self.roster = roster
        self.seed = seed_for("even") if seed is None else seed
        self.fight: Generated | None = None

    def on_mount(self) -> None:
        """Starts generating the seed's fight, and a timer that shows the progress."""
        self._generate(self.seed)
        self.set_interval(0.2, self._show_progress)

    def lines(self) -> list[ListLine]:
        """Returns the rows to fight, to generate a new fight at each level, and to type a seed."""
        self.sub_title = f"seed {self.seed}"
        about = self._about()
        return [
            ListLine(
                "Fight" if self.fight else ("Fight (not ready yet)", FAINT), about, self._play
            ),
            *(ListLine(f"New {level} fight", about, partial(self._new, level)) for level in LEVELS),
            ListLine("Type a seed", about, self._ask_seed),
        ]

    def _about(self) -> list[Part]:
        """The detail pane: the fight and its difficulty, or the progress of the search."""
        if self.fight is None:
            aim = f"Looking for a fight that is {level_of(self.seed)}, by playing it."
            # A fight that misses its level is corrected and measured again.
            most = max(PROBE_GAMES + GAMES, self.played + 1)
            return [aim, "", line(bar(self.played, most, 40), f" {self.played} games")]
        scenario, trial = self.fight.scenario, self.fight.trial
        about: list[Part] = [line((f"{self.fight.difficulty}. ", "bold"), describe_trial(trial))]
        about += ["", scenario.briefing, ""]
        if self.roomy:
            about += band_rows([role.fighter for role in scenario.heroes], "heroes")
            about += band_rows([role.fighter for role in scenario.foes], "foes")
        return [*about, *handicap_rows(self.fight.handicap)]

    def _show_progress(self) -> None:
        """Redraws the list while the fight is still being generated."""
        if self.fight is None and self.is_active:
            self.relist()

    def _new(self, level: str) -> None:
        """Generates a fight of this level from a fresh seed."""
        self._generate(seed_for(level))

    def _generate(self, seed: int | None) -> None:
        """Generates the seed's fight in the background. Does nothing without a seed."""
        if seed is not None:
            self.seed, self.fight = seed, None
            self.preview.show(None)
            job = partial(generate, self.roster, seed, telegraph=not self.s3.settings.book_rule)
            self.simulate(job, self._show_fight)
            self.relist(from_top=True)

    def _show_fight(self, fight: Generated) -> None:
        """Keeps the newly generated fight, and shows its preview and description."""
        self.fight = fight
        self.preview.show(fight.scenario)
        self.relist()

    def _ask_seed(self) -> None:
        """Asks for a seed, and generates its fight."""
        self.app.push_screen(Question("Seed", read_seed, "The number of a fight."), self._generate)

    def _play(self) -> None:
        """Starts the generated fight, if it is ready, against the policy that measured it."""
        if self.fight:
            self.s3.start(self.fight.scenario, self.seed, self.fight.trial.policy)
