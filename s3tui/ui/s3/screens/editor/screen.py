"""The fight editor: its forms, with the map, the faults and the win rate as they change."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.timer import Timer
from textual.widgets import Static
from textual.worker import WorkType, get_current_worker

from s3tui.modes.editing import shortcuts
from s3tui.modes.editing.rehearsal import Rehearsal
from s3tui.modes.editing.session import Editing
from s3tui.modes.handicap import handicap_label
from s3tui.modes.matching import likely_handicap
from s3tui.modes.trial import Abandoned
from s3tui.play.policies import DEFAULT_POLICY, describe
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.ui.background import in_background
from s3tui.ui.base_session import with_chosen_rules
from s3tui.ui.keys import bind
from s3tui.ui.levels import policy_title
from s3tui.ui.s3.screens.editor import tools
from s3tui.ui.s3.screens.editor.form_page import LABEL_WIDTH, FormPage
from s3tui.ui.s3.screens.editor.forms import has_form
from s3tui.ui.s3.screens.editor.map import path_of
from s3tui.ui.s3.screens.editor.status import status_line
from s3tui.ui.s3.screens.editor.wording import finding_text, findings_note
from s3tui.ui.s3.screens.simulation import describe_trial
from s3tui.ui.screens.list_page import LazyLine
from s3tui.ui.screens.opponents import pick_policy
from s3tui.ui.text import CINNABAR, FAINT, Part, fit, line, plain
from s3tui.ui.widgets.drawing import Clickable

GAMES = 200
POLICY = DEFAULT_POLICY
_BATCH = 10
"""The figures on screen change after this many games."""
QUIET_SECONDS = 0.25
"""The games wait this long after an edit, since another often follows."""
_SOUND = "The fight passes every check that a pack gets."
_MATCH = "Raises or lowers the foes' skills and Fortitude until neither side is much the stronger."


class EditorScreen(FormPage):
    """The page on which a fight is made, tried and played."""

    HELP = """
    ## The fight editor
    Choose a row to open it or change it, and go back to close it. A click on the map opens a zone
    or a fighter. Changing a ready-made fighter, weapon or trait changes only this fight's copy.

    Every change is saved at once as a pack, and can be undone. **×** marks a fault, and **!** a
    warning. A fight without faults is played out in the background, and each event and each trait
    that is gained then says how often it happens.

    A fighter's **Traits** has a second phase and a wind-up to start from.
    """
    DEFAULT_CSS = """
    EditorScreen {
        #listing #lines { width: 44; padding: 0; }
        #listing #lines > .option-list--option { padding: 0; }
        &.-wide #listing #lines { width: 1fr; }
        &.-tall #listing { height: 22; }
        #status { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [bind("play", purpose="Play the fight as it is now")]

    def __init__(self, editing: Editing, matched: bool = False) -> None:
        """With `matched`, the foes of a new fight are first made even with its heroes."""
        super().__init__(editing)
        self._status = Static(id="status")
        self._opens_matched = matched
        self._matching = False
        self._delay: Timer | None = None

    def body(self) -> ComposeResult:
        """Yields the form and its details, a line for the win rate or a fault, and the map."""
        for widget in super().body():
            if widget is self.preview:
                yield self._status
            yield widget

    def on_mount(self) -> None:
        """Draws the fight, and starts to play it out or to match it."""
        self.opponent = self.s3.opponent
        self.revised()
        if self._opens_matched:
            self._open_matched()

    def on_screen_resume(self) -> None:
        """Goes on with the trial games, if they gave way to a game or a report."""
        if not self._matching:
            self._rehearse()

    def on_unmount(self) -> None:
        """Has the packs read again, so that the other screens find this one."""
        if self.editing.path:
            self.s3.reload_packs()

    def revised(self) -> None:
        """Redraws the title and the map, and starts the trial games afresh."""
        super().revised()
        editing, fight = self.editing, self.editing.checked.fight
        self.title = self.document.name
        self.sub_title = f"saved as {editing.path.name}" if editing.path else "not changed yet"
        if editing.unsaved:
            self.sub_title = f"Not saved: {editing.unsaved}"
        self.preview.show(editing.checked.sketch, with_goal=fight is not None)
        self.rehearsal = Rehearsal(self._as_played(fight), POLICY) if fight else None
        self._rehearse()

    def commands(self) -> tuple[list[LazyLine], list[LazyLine]]:
        """Returns the rows that try the fight, and the tools that follow the fight's own rows."""
        checked = self.editing.checked
        findings = "\n".join(map(finding_text, checked.faults or checked.warnings))
        check = tools.Tool("Check", findings_note(checked), findings or _SOUND, tools.go_to_finding)
        opponent = policy_title(self.opponent)
        play = _command("Play", "", self._about_play, self.action_play)
        above = [play, self._tool(check), self._tool(tools.WHAT_HAPPENS)]
        below = [
            self._tool(tools.GROUND),
            _command("Match", "even the odds", lambda: [_MATCH], self._match),
            _command("Opponent", opponent, lambda: ["Who plays the foes."], self._pick_opponent),
            *map(self._tool, tools.OUTPUTS),
        ]
        return above, below

    def action_play(self) -> None:
        """Starts a game of the fight, or goes to its first fault."""
        if fight := self.sound_fight():
            self.stop_simulating()
            self.s3.attempt(lambda: self.s3.start(fight, opponent=self.opponent))

    def stop_simulating(self) -> None:
        """Cancels the trial games or the match, and any that are about to start."""
        super().stop_simulating()
        self._matching = False
        if self._delay:
            self._delay.stop()

    def on_clickable_picked(self, event: Clickable.Picked) -> None:
        """Opens the zone or the fighter that was clicked on the map."""
        sketch = self.editing.checked.sketch
        path = path_of(sketch, event.pick) if sketch and self.is_active else None
        if path and has_form(self.document, self.document.at(path)):
            self.show(path, inside=True)

    def _tool(self, tool: tools.Tool) -> LazyLine:
        """The row for a tool."""
        choose = partial(self.ask, partial(tool.run, self))
        return _command(tool.name, tool.gist, lambda: [tool.help], choose)

    def _about_play(self) -> list[Part]:
        """The details of the Play row: how the trial games have gone."""
        rehearsal = self.rehearsal
        if rehearsal is None or not rehearsal.trial.games:
            return ["Play the fight as it is now."]
        rounds = rehearsal.rounds / rehearsal.trial.games
        length = f"A game lasted {rounds:.1f} rounds on average."
        return [
            "Play the fight as it is now.",
            "",
            (f"{describe_trial(rehearsal.trial)} {length}", FAINT),
        ]

    def _pick_opponent(self) -> None:
        """Asks who is to play the foes."""

        def take(name: str) -> None:
            self.opponent = name
            self.relist()

        pick_policy(self.s3, "Opponent", self.opponent, take, or_person=True)

    def _open_matched(self) -> None:
        """Matches the foes of a new fight, which is not an edit and so is not saved."""
        document, fight = self.document, self.editing.checked.fight
        assert fight

        def take(handicap: int) -> None:
            self.editing.start_from(shortcuts.with_foes_handicapped(document, fight, handicap))
            self.revised()
            self.relist()

        # A guess stands in for anyone who starts the fight without waiting.
        heroes, foes = ([role.fighter for role in side] for side in (fight.heroes, fight.foes))
        take(likely_handicap(heroes, foes, shortcuts.AIM))
        self._find_handicap(fight, take)

    def _match(self) -> None:
        """Changes the foes' figures so that the fight is about even."""
        if (fight := self.sound_fight()) is None:
            return

        def take(handicap: int) -> None:
            label = handicap_label(handicap)
            self.notify(f"The foes now have {label}." if label else "No change is nearer even.")
            self.change(shortcuts.with_foes_handicapped(self.document, fight, handicap), ("foes",))

        self._find_handicap(fight, take)

    def _find_handicap(self, fight: Skirmish, take: Callable[[int], None]) -> None:
        """Searches in the background for an even handicap. Any edit calls the search off."""
        self.stop_simulating()
        self._matching = True
        self.simulate(partial(shortcuts.even_handicap, self._as_played(fight), POLICY, GAMES), take)
        self._status.update(plain("Matching the foes to the heroes…", FAINT))

    def _as_played(self, fight: Skirmish) -> Skirmish:
        """The fight under the player's choice of rules."""
        return cast(Skirmish, with_chosen_rules(fight, self.s3.settings))

    def _rehearse(self) -> None:
        """Plays the rest of the trial games, in place of any other work in the background."""
        self.stop_simulating()
        self._show_status()
        if self.rehearsal and self.rehearsal.trial.games < GAMES:
            self._delay = self.set_timer(QUIET_SECONDS, self._start_games)

    def _start_games(self) -> None:
        """Starts the worker that plays the trial games."""
        if self.rehearsal and not self._matching:
            work: WorkType[None] = partial(self._play_games, self.rehearsal)
            self.run_worker(work, group="trial", exclusive=True)

    async def _play_games(self, rehearsal: Rehearsal) -> None:
        """Plays games on a thread, one at a time, and shows the figures as they grow."""
        worker = get_current_worker()

        def check() -> None:
            if worker.is_cancelled:
                raise Abandoned

        while rehearsal.trial.games < GAMES:
            try:
                game = await in_background(partial(rehearsal.play, check))
            except Exception as error:  # it must not take the editor down with it
                self._status.update(plain(f"A trial game failed: {describe(error)}", CINNABAR))
                return
            rehearsal.count(game)
            if rehearsal.trial.games % _BATCH == 0 or rehearsal.trial.games == GAMES:
                self._show_status()
                self.on_option_list_option_highlighted()

    def _show_status(self) -> None:
        """Shows the first fault, or else the win rate with any warnings or rare event."""
        self._status.update(status_line(self.wording, self.rehearsal, GAMES))


def _command(
    name: str, value: str, details: Callable[[], Sequence[Part]], choose: Callable[[], object]
) -> LazyLine:
    """The row for something that the editor does."""
    text = line("  ", fit((name, "bold"), LABEL_WIDTH), " ", (value, FAINT))
    return LazyLine(lambda: text, details, choose)
