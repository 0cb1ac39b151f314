"""A replay, stepped both ways on the same views as the game itself."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from s3tui.engine.events import Thrown
from s3tui.play.game import HistoryEntry
from s3tui.play.position import Position
from s3tui.storage.journals import journal_of
from s3tui.storage.replays import read_replay
from s3tui.storage.saves import SavedGame
from s3tui.storage.story import byline, closing, export_story, story_of, verdict
from s3tui.ui.keys import bind
from s3tui.ui.narration import Narrator
from s3tui.ui.replayed import game_of_replay
from s3tui.ui.screens.explain import ExplainedPage
from s3tui.ui.screens.inspect import InspectScreen
from s3tui.ui.screens.journal import JournalScreen, has_journal
from s3tui.ui.screens.review import ReviewScreen
from s3tui.ui.text import BRASS, FAINT, SIDE_STYLES, bar, joined, line, plain
from s3tui.ui.views.registry import view_for
from s3tui.ui.widgets.coins import CoinTray
from s3tui.ui.widgets.log import StoryLog


class ReplayScreen(ExplainedPage):
    HELP = """
    ## The replay
    Step either way through each thing that happened, or jump by rounds and scenes.
    Home and End go to the start and the finish. The lower left panel lists the choices that led
    to this step. **Play from here** takes over at this step, on new coins. Such a game is practice,
    and leaves no record. **Export** writes the story as Markdown, beside the replay.
    """
    DEFAULT_CSS = """
    ReplayScreen {
        #upper { height: 1fr; }
        StoryLog { padding: 0 0 0 1; }
        #lower { height: 7; }
        &.-tall #lower { height: 10; }
        #choices { width: 11fr; height: 100%; }
        CoinTray { width: 9fr; height: 100%; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "step(-1)", label="step"),
        bind("right", "step(1)", label="step"),
        bind("up", "leap(-1)", label="round"),
        bind("down", "leap(1)", label="round"),
        bind("commit", "step(1)", show=False),
        Binding("home", "end(0)", show=False),
        Binding("end", "end(-1)", show=False),
        bind("back"),
        bind("delegate", "take_over", label="play from here", purpose="Take over at this step"),
        bind("hint", "review", label="review", purpose="Have the coach review the game"),
        bind("explain"),
        bind("export", purpose="Write the story as Markdown"),
        bind("log"),
        bind("survey"),
        bind("journal"),
    ]
    AUTO_FOCUS = ""

    def __init__(self, path: Path) -> None:
        """Raises `BadInput` if the file cannot be used."""
        super().__init__()
        self.path = path
        self.replay = read_replay(path)
        self.history = history = self.replay.game.history
        narrator = Narrator(self.replay.narration, self.replay.game.seed)
        told = [narrator.tell(entry) for entry in history]
        self.beats = list(chain.from_iterable(told))
        self._counts = [0, *accumulate(map(len, told))]
        """How many beats come before each history entry."""
        eventful = (n for n, entry in enumerate(history) if told[n] or _thrown(entry))
        self.stops = sorted({0, *eventful, len(history) - 1})
        """The history entries that a step can rest on."""
        self._chapters = [
            number
            for number, stop in enumerate(self.stops)
            if any(beat.tone == "heading" for beat in told[stop])
        ]
        self.at = 0
        self.title = f"Replay: {self.replay.game.scenario.name}"
        self.story = StoryLog()
        self.story.view_from(self.replay.side)
        self.tray = CoinTray(classes="panel")
        self._choices = Static(id="choices", classes="panel")
        self._position = history[0].after
        self.view = view_for(self._position)

    @property
    def position(self) -> Position:
        """The position at the step that is shown."""
        return self._position

    def body(self) -> ComposeResult:
        """Yields the activity's view and the log, over the step's choices and coins."""
        yield Vertical(self.view.widget, self.story, id="upper")
        yield Horizontal(self._choices, self.tray, id="lower")

    async def on_mount(self) -> None:
        """Shows the first step of the replay."""
        await self._go(0)

    async def _go(self, at: int) -> None:
        """Shows the game at the stop with this index."""
        self.at = at = max(0, min(at, len(self.stops) - 1))
        first, last = self.stops[at - 1] + 1 if at else 0, self.stops[at]
        entry = self.history[last]
        before, self._position = self._position, entry.after
        if before.activity is not entry.after.activity:
            await self.view.widget.remove()
            self.view = view_for(entry.after)
            await self.mount(self.view.widget, before=self.story)
        self.view.side = self.replay.side
        self.view.mark(entry)
        self.sub_title = self.view.draw(entry.after, None)
        self.story.wind(self.beats[: self._counts[last + 1]], self._counts[first])
        activity = entry.after.activity
        self.tray.show(_thrown(entry), activity.cast, die_names=activity.presenter.die_names)
        self.tray.display = bool(self.tray.thrown)
        self._choices.border_title = plain(f"Step {at + 1} of {len(self.stops)}")
        self._choices.border_subtitle = bar(at, len(self.stops) - 1, 24)
        self._choices.update(self._caption(self.history[first : last + 1]))

    def _caption(self, entries: Sequence[HistoryEntry]) -> Content:
        """The choices made in these entries. At either end, the byline or the verdict."""
        if self.at == len(self.stops) - 1:
            ending = " ".join(closing(self.replay).split())
            return line((f"{verdict(self.replay)}. ", f"bold {BRASS}"), ending)
        if self.at == 0:
            return plain(byline(self.replay), FAINT)
        chosen: dict[Content, list[str]] = {}
        for entry in entries:
            before = entry.before
            if (
                entry.option
                and before
                and (ask := before.ask)
                and ask.kind != before.activity.actor_decision
            ):
                name = plain(before.activity.cast[ask.actor][0], f"bold {SIDE_STYLES[ask.side]}")
                # Under later rules, an old choice may no longer be on offer.
                known = entry.option in ask.options
                label = known and before.activity.presenter.label(before.state, ask, entry.option)
                chosen.setdefault(name, []).append(label or entry.option.verb)
        return joined("\n", (line(name, "  ", " · ".join(made)) for name, made in chosen.items()))

    async def action_step(self, by: int) -> None:
        """Moves `by` steps through the replay, backwards if it is negative."""
        await self._go(self.at + by)

    async def action_leap(self, by: int) -> None:
        """Jumps to the next round or scene, or to the one before if `by` is negative."""
        marks = [0, *self._chapters, len(self.stops) - 1]
        index = bisect_right(marks, self.at) if by > 0 else bisect_left(marks, self.at) - 1
        await self._go(marks[max(0, min(index, len(marks) - 1))])

    async def action_end(self, which: int) -> None:
        """Jumps to the first step if `which` is 0, or to the last if it is -1."""
        await self._go(range(len(self.stops))[which])

    @property
    def _saved(self) -> SavedGame:
        """The replay as a saved game, which can be reviewed or taken over."""
        return game_of_replay(self.replay, self.s3.settings.opponent)

    def action_take_over(self) -> None:
        """Starts a practice game from the step that is shown."""
        if self.is_active:
            self.s3.take_over(self._saved, self.stops[self.at] + 1)

    def action_review(self) -> None:
        """Opens the coach's review of the replayed game."""
        if self.is_active:
            self.app.push_screen(ReviewScreen(self._saved))

    def action_log(self) -> None:
        """Gives the log the focus, or takes the focus from it."""
        self.set_focus(None if self.story.has_focus else self.story)

    def action_survey(self) -> None:
        """Opens the Inspect page, which shows this step's position in full."""
        self.app.push_screen(InspectScreen(self.view.in_full(self._position)))

    def action_journal(self) -> None:
        """Opens the replayed campaign's journal."""
        if journal := journal_of(self.replay):
            self.app.push_screen(JournalScreen(journal))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disables the journal key unless the replay is of a campaign."""
        return action != "journal" or has_journal(self.replay.game)

    def action_export(self) -> None:
        """Writes the game's story as Markdown beside the replay, and says where it is."""
        story = story_of(self.replay, self.beats)
        self.s3.attempt(lambda: self.s3.exported(export_story(story, self.path)))

    def action_back(self) -> None:
        """Leaves the log if it has the focus, and otherwise closes the replay."""
        if self.story.has_focus:
            self.set_focus(None)
        else:
            super().action_back()


def _thrown(entry: HistoryEntry) -> list[Thrown]:
    """Returns the throws among a history entry's events."""
    return [event for event in entry.events if isinstance(event, Thrown)]
