"""A custom skirmish: pick both sides and the ground."""

from collections.abc import Callable, Sequence
from functools import partial

from s3tui.engine.entries import Side, other
from s3tui.engine.errors import BadInput
from s3tui.modes.briefing import ground_name
from s3tui.modes.custom import grounds, skirmish
from s3tui.modes.generate import LEVELS
from s3tui.modes.handicap import handicap_label, with_handicap
from s3tui.modes.matching import checked_handicap, find_handicap, likely_handicap, nearest
from s3tui.modes.trial import AfterGame, DifficultyTrial, try_out
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.fighters import Fighter
from s3tui.ui.base_app import BaseApp
from s3tui.ui.levels import policy_title
from s3tui.ui.s3.screens.endless.roster import (
    core_roster,
    fighter_facts,
    fighter_row,
    fighters_on_offer,
)
from s3tui.ui.s3.screens.endless.simulation import describe_trial
from s3tui.ui.s3.screens.endless.staging import StagingPage
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.screens.list_page import ListLine, heading
from s3tui.ui.screens.opponents import pick_policy
from s3tui.ui.text import FAINT, Part, fit, line

GAMES = 60
PROBE_GAMES = 40
AIM = LEVELS["even"]


class CustomScreen(StagingPage):
    """The page on which the player puts a skirmish together."""

    HELP = """
    ## Custom skirmish
    Add anyone to either side, as often as you like, and choose a fighter to remove them.
    The ground brings its zones, hazards and tricks, but not its scenario's events or objective.
    Each change is played out in the background, to tell you how even the fight is.
    **Match** raises or lowers the foes' skills and Fortitude until it is about even.
    """
    TITLE = "Custom skirmish"
    DEFAULT_CSS = """
    CustomScreen #listing #lines { width: 48; text-wrap: nowrap; text-overflow: ellipsis; }
    CustomScreen.-wide #listing #lines { width: 3fr; }
    CustomScreen.-wide #listing #detail { width: 2fr; }
    """

    def __init__(self, app: BaseApp) -> None:
        super().__init__()
        self.fighters = fighters_on_offer(app)
        self.grounds: list[Skirmish | None] = [*grounds(app.library.scenarios), None]
        self.ground = self.grounds[0]
        self.first: Side = "heroes"
        self.opponent = app.opponent
        roster = core_roster(app)
        self.common = roster.common
        heroes = self.fighters[:1]
        foes = nearest([(foe,) for foe in roster.foes], heroes, AIM)
        self.sides: dict[Side, list[Fighter]] = {"heroes": heroes, "foes": [*foes]}
        self.handicap = 0
        self._matching = False
        """Whether `handicap` is only a guess, which a match has yet to check."""
        self._last: dict[Side, int] = {
            side: self.fighters.index(band[0]) for side, band in self.sides.items()
        }
        self._balance = ""

    def on_mount(self) -> None:
        """Starts the search for a handicap that makes the first line-up an even fight."""
        self._match()

    def on_screen_resume(self) -> None:
        """Starts the search for an even handicap again, if it was interrupted."""
        if self._matching and not self._balance:
            self._match()  # it gave way to a fight

    def lines(self) -> list[ListLine]:
        """Returns the rows that start the fight, change its settings and edit each side."""
        match = (
            "Choose to put the foes back to their usual figures."
            if self.handicap
            else "Choose to raise or lower the foes' figures until the fight is about even."
        )
        handicap = f"foes' {handicap_label(self.handicap)}" if self.handicap else "foes as they are"
        settings: list[tuple[str, str, str, Callable[[], object]]] = [
            ("Ground", ground_name(self.ground), "Where it is fought.", self._pick_ground),
            ("First turn", f"the {self.first}", "Who starts the violence.", self._swap_first),
            ("Opponent", policy_title(self.opponent), "Who plays the foes.", self._pick_opponent),
            ("Match", handicap, match, self._unmatch if self.handicap else self._match),
        ]
        rows = [self._row(("Fight", "bold"), "Begin.", self._play)]
        for name, value, note, choose in settings:
            rows.append(self._row(line(fit((name, FAINT), 12), value), note, choose))
        for side, band in self.sides.items():
            rows.append(heading(side.title()))
            for index, fighter in enumerate(
                with_handicap(band, self.handicap if side == "foes" else 0)
            ):
                note = f"Choose to remove. {fighter_facts(fighter)}. {fighter.description}"
                row = fighter_row(fighter) if self.roomy else fighter.name
                remove = partial(self._remove, side, index)
                rows.append(self._row(line("  ", row), note, remove))
            rows.append(self._row("  + Add", f"One more of the {side}.", partial(self._add, side)))
        return rows

    def _row(self, text: Part, note: str, choose: Callable[[], object]) -> ListLine:
        """A list row whose detail is the note, followed by how even the fight is."""
        return ListLine(text, [" ".join(note.split()), "", (self._balance, FAINT)], choose)

    def _skirmish_factory(self) -> Callable[[int], Skirmish]:
        """A function from a handicap to the fight. It copies the sides, for use in a thread."""
        heroes, foes = tuple(self.sides["heroes"]), tuple(self.sides["foes"])
        fight = partial(skirmish, heroes, foes, self.ground, self.first, common=self.common)
        telegraph = not self.s3.settings.book_rule
        return lambda handicap: fight(handicap=handicap, telegraph=telegraph)

    def _match(self) -> None:
        """Searches in the background for the handicap that makes the fight even."""
        fight = self._skirmish_factory()
        fight(0)  # refuses an empty side

        def search(tick: AfterGame) -> tuple[int, DifficultyTrial]:
            return checked_handicap(
                lambda handicap: try_out(fight(handicap), 0, GAMES, tick=tick),
                AIM,
                lambda: find_handicap(fight, AIM, 0, PROBE_GAMES, tick),
            )

        def done(found: tuple[int, DifficultyTrial]) -> None:
            self.handicap, trial = found
            self._matching = False
            self.preview.show(fight(self.handicap))
            self._show_balance(trial)

        # The guess stands in for anyone who starts the fight without waiting.
        self.handicap = likely_handicap(self.sides["heroes"], self.sides["foes"], AIM)
        self._matching = True
        self._balance = "Matching the foes to the heroes…"
        self.preview.show(fight(self.handicap))
        self.simulate(search, done)
        self.relist()

    def _unmatch(self) -> None:
        """Puts the foes back to their usual figures."""
        self.handicap, self._matching = 0, False
        self._remeasure()

    def _remeasure(self) -> None:
        """Redraws the preview and measures the fight again, after a change to its set-up."""
        self.stop_simulating()
        try:
            scenario = self._skirmish_factory()(self.handicap)
        except BadInput as error:
            self._balance = f"Not yet: {error}."
            self.preview.show(None)
        else:
            if self.handicap or self._matching:
                self._match()  # a match holds only for the ground and the first turn that it had
                return
            self.preview.show(scenario)
            self._balance = "Playing it out…"
            self.simulate(lambda tick: try_out(scenario, 0, GAMES, tick=tick), self._show_balance)
        self.relist()

    def _show_balance(self, trial: DifficultyTrial) -> None:
        """Shows the result of the trial games as the fight's balance."""
        self._balance = describe_trial(trial)
        self.relist()

    def _pick(
        self, title: str, rows: Sequence[Part], start: int, take: Callable[[int], None]
    ) -> None:
        """Opens a list, passes the picked index to `take`, and measures the fight again."""

        def picked(index: int | None) -> None:
            if index is not None:
                take(index)
                self._remeasure()

        self.app.push_screen(Pick(title, rows, start), picked)

    def _add(self, side: Side) -> None:
        """Asks for a fighter, adds them to the side, and clears the foes' handicap."""

        def take(index: int) -> None:
            self._last[side] = index
            self.sides[side].append(self.fighters[index])
            self.handicap, self._matching = 0, False
            self.call_later(self.choices.action_cursor_down)  # stay on "Add"

        rows = [fighter_row(fighter) for fighter in self.fighters]
        self._pick(f"Add to the {side}", rows, self._last[side], take)

    def _remove(self, side: Side, index: int) -> None:
        """Removes a fighter from the side, and clears the foes' handicap."""
        del self.sides[side][index]
        self._unmatch()

    def _pick_ground(self) -> None:
        """Asks for the ground on which the skirmish is fought."""

        def take(index: int) -> None:
            self.ground = self.grounds[index]

        names = [ground_name(ground) for ground in self.grounds]
        self._pick("Ground", names, self.grounds.index(self.ground), take)

    def _swap_first(self) -> None:
        """Gives the first turn to the other side, and measures the balance again."""
        self.first = other(self.first)
        self._remeasure()

    def _pick_opponent(self) -> None:
        """Asks who is to play the foes in this skirmish."""

        def take(name: str) -> None:
            self.opponent = name
            self.relist()

        pick_policy(self.s3, "Opponent", self.opponent, take, or_person=True)

    def _play(self) -> None:
        """Stops any simulation that is under way, and starts the skirmish as it is set up."""
        scenario = self._skirmish_factory()(self.handicap)
        if "…" in self._balance:
            self.stop_simulating()
            self._balance = ""
        self.s3.start(scenario, opponent=self.opponent)
