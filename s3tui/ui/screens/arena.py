"""Setting up an arena run."""

from collections.abc import Callable, Sequence
from math import comb

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from s3tui.arena.plan import MOST_GAMES, Plan, default_scenario, entrants, setups
from s3tui.arena.run import ArenaRun
from s3tui.arena.store import find_run
from s3tui.engine.errors import BadInput
from s3tui.play.policies import registered
from s3tui.play.seeds import fresh_seed
from s3tui.ui.levels import policy_summary
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.dialogs import Question, Tick
from s3tui.ui.screens.standings import StandingsScreen
from s3tui.ui.text import FAINT, fit, line, plain
from s3tui.ui.widgets.choices import Choices

ROWS = {
    "start": ("Start", "Every policy meets every other in each scenario, on all cores."),
    "policies": ("Policies", "Who takes part. Three or more also get ratings and a cross-table."),
    "scenarios": ("Scenarios", "What they play. Any fight, chase or adventure will do."),
    "games": ("Games", "For each pairing and scenario. Four times as many halves the error."),
    "fixed_seats": ("Fixed seats", "Off, the two sides swap after every game, which is fairer."),
    "balance": ("Balance report", "Events, phases, wind-ups, traits, talents, who falls and more."),
    "adjust_luck": ("Adjust for luck", "Also scores with the luck taken out, which are surer."),
    "resume": ("Last run", "Finish a run that was stopped, or read the last one again."),
}


class ArenaScreen(Page):
    TITLE = "Arena"
    HELP = """
    ## Arena
    Policies play each other in bulk, to show which is better or whether a fight is fair.
    Choose a line to change it, then **Start**.

    `s3tui arena --help` has more: your own policy files, sweeps and sequential tests.
    """
    DEFAULT_CSS = """
    ArenaScreen {
        align: center middle;
        Vertical { max-width: 80; height: auto; }
        Choices { height: auto; }
        Static { height: auto; padding: 1 3; color: $text-muted; }
        #note { height: 3; padding: 1 3 0 3; }
    }
    """

    def body(self) -> ComposeResult:
        """Sets the default match, and yields the list of its settings with a note below."""
        library = self.s3.library
        self.shelf = [*library.scenarios, *library.adventures, *library.campaigns]
        self.policies = ["steady", "gambler", "random"]
        self.scenarios = [default_scenario(library)]
        self.games = 500
        self.switches = {"fixed_seats": False, "balance": False, "adjust_luck": False}
        rows: list[Content | None] = [self._row(name) for name in ROWS]
        self.choices = Choices(rows[0], None, *rows[1:-1], None, rows[-1], classes="panel")
        self.choices.border_title = "Match"
        with Vertical():
            yield Static("Which policy is better? Is this fight fair? Let them play it out.")
            yield self.choices
            yield Static(id="note")

    def _row(self, name: str) -> Content:
        """Returns the list's line for one setting: its title and its current value."""
        pairings = max(comb(len(self.policies), 2), bool(self.policies)) * len(self.scenarios)
        value = {
            "start": f"{pairings * self.games:,} games",
            "policies": ", ".join(self.policies) or "none",
            "scenarios": ", ".join(scenario.name for scenario in self.scenarios) or "none",
            "games": f"{self.games:,}",
            **{switch: "on" if on else "off" for switch, on in self.switches.items()},
        }.get(name, "")
        return line(fit(ROWS[name][0], 18), (value, "bold"))

    def on_option_list_option_highlighted(self, event: Choices.OptionHighlighted) -> None:
        """Shows the note that explains the highlighted line."""
        self.query_one("#note", Static).update(plain([*ROWS.values()][event.option_index][1]))

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        """Flips a switch, opens the dialog for a setting, or starts or resumes a run."""
        name = [*ROWS][event.option_index]
        if not self.is_active:
            return
        if name in self.switches:
            self.switches[name] = not self.switches[name]
            self._redraw()
        elif name == "policies":
            names = list(registered())
            rows = [line(fit(each, 12), " ", (policy_summary(each), FAINT)) for each in names]
            self._tick(name, names, rows)
        elif name == "scenarios":
            rows = [line(fit(s.name, 38), (f" {s.kind:10}{s.pack}", FAINT)) for s in self.shelf]
            self._tick(name, self.shelf, rows)
        elif name == "games":
            question = Question("Games", _read_games, ROWS[name][1], str(self.games))
            self.app.push_screen(question, self._setter(name))
        else:
            self.s3.attempt(self._start if name == "start" else self._resume)

    def _tick(self, name: str, items: Sequence[object], rows: list[Content]) -> None:
        """Opens a checklist of `items`, whose answer becomes the attribute `name`."""

        def ticked(indexes: list[int] | None) -> None:
            if indexes is not None:
                self._setter(name)([items[index] for index in indexes])

        now = [items.index(item) for item in getattr(self, name)]
        self.app.push_screen(Tick(ROWS[name][0], rows, now, ROWS[name][1]), ticked)

    def _setter(self, name: str) -> Callable[[object], None]:
        """A dialog's callback, which stores its answer in the attribute `name`."""

        def answered(value: object) -> None:
            if value is not None:
                setattr(self, name, value)
                self._redraw()

        return answered

    def _redraw(self) -> None:
        """Rewrites every line of the list with its current value."""
        for index, name in enumerate(ROWS):
            self.choices.replace_option_prompt_at_index(index, self._row(name))

    def _start(self) -> None:
        """Starts a run with the chosen settings. Raises `BadInput` if a checklist is empty."""
        if not (self.policies and self.scenarios):
            raise BadInput("Tick at least one policy and one scenario.")
        plan = Plan(
            # A lone policy plays itself, which is how to ask whether a fight is fair.
            entrants=entrants(self.policies if self.policies[1:] else self.policies * 2),
            setups=setups(self.scenarios),
            games=self.games,
            seed=fresh_seed() if self.s3.seed is None else self.s3.seed,
            fixed_seats=self.switches["fixed_seats"],
            balance=self.switches["balance"],
            adjust_luck=self.switches["adjust_luck"],
        )
        self._watch(ArenaRun.of(plan))

    def _resume(self) -> None:
        """Opens an earlier run, unfinished ones first. Raises `BadInput` if there is none."""
        run = find_run(self.s3.warn, unfinished_first=True)
        if run is None:
            raise BadInput("There is no earlier run.")
        self._watch(run)

    def _watch(self, run: ArenaRun) -> None:
        """Checks the run's plan, and opens the standings screen that plays it."""
        run.plan.check()
        self.app.push_screen(StandingsScreen(run))


def _read_games(typed: str) -> int:
    """Returns the typed number of games. Raises `BadInput` unless it is 1 to `MOST_GAMES`."""
    digits = typed.strip().replace(",", "")
    if not (digits.isdecimal() and 1 <= int(digits) <= MOST_GAMES):
        raise BadInput(f"Type a whole number from 1 to {MOST_GAMES:,}.")
    return int(digits)
