"""Plain play's menu, and its ways into a game."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from s3tui.engine.entries import Scenario
from s3tui.engine.errors import BadInput
from s3tui.engine.text import counted
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.seeds import fresh_seed
from s3tui.storage.old_files import prepare_home
from s3tui.storage.records import load_records
from s3tui.storage.saves import SavedGame, latest, reopen
from s3tui.storage.settings import load_settings, save_settings
from s3tui.storage.slots import Slot, slots
from s3tui.ui.base_session import BaseSession
from s3tui.ui.levels import highest_beaten, policy_title, progress, record_summary
from s3tui.ui.plain.console import Console
from s3tui.ui.plain.game import PlainGame, pick_policy
from s3tui.ui.shelves import shelved

MOST_RECORDS = 20
_CAMP = "The gauntlet's camp needs the full screen: `s3tui play --continue` opens it."


class PlainApp:
    """It plays what `opening` opens and then ends. Without one, it offers the menu."""

    def __init__(
        self,
        console: Console,
        library: Library | None,
        opening: "Callable[[PlainApp], object] | None" = None,
        *,
        opponent: str | None = None,
        seed: int | None = None,
    ) -> None:
        self.console, self.library, self._opening = console, library or Library(), opening
        prepare_home(console.say)
        self.settings = load_settings(console.say)
        self.opponent, self.seed = opponent or self.settings.opponent, seed
        self.heard: Collection[str] = ()
        self._unsaved = ""

    def play(self) -> int:
        # The player has quit, or the input has run out.
        with suppress(EOFError):
            (self._opening or PlainApp._menu)(self)
        return 0

    def start(
        self, scenario: Scenario, seed: int | None = None, opponent: str | None = None
    ) -> None:
        if seed is None:
            seed, self.seed = fresh_seed() if self.seed is None else self.seed, None
        narration = self.library.narration(scenario)
        self._sit(SavedGame(Game(scenario, seed), opponent or self.opponent, set(), narration), 0)

    def resume(self, saved: SavedGame) -> None:
        self._warn(saved.notice)
        if not (saved.extra and saved.game.outcome):
            self._sit(saved, len(saved.game.history))
        if saved.extra:
            self.console.say(_CAMP)

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self._warn(save_settings(self.settings, changes))

    def autosave(self, saved: SavedGame) -> None:
        warning = saved.autosave()
        if not saved.unsaved or saved.unsaved != self._unsaved:
            self._warn(warning)
        self._unsaved = saved.unsaved

    def _warn(self, warning: str | None) -> None:
        if warning:
            self.console.say(warning)

    def _sit(self, saved: SavedGame, told: int) -> None:
        try:
            PlainGame(self.console, BaseSession(self, saved, told)).play()
        except EOFError:
            kept = "Saved. `s3tui play --plain --continue` takes it up again."
            self.console.say(f"Not saved: {saved.unsaved}." if saved.unsaved else kept)
            raise

    def _menu(self) -> None:
        library = self.library
        if library.broken:
            self._warn(f"{counted(len(library.broken), 'pack')} did not load: see `pack list`.")
        games = [*library.scenarios, *library.adventures, *library.campaigns]
        games = [each for each in games if each.pack != "tutorial"]
        while True:
            items: dict[str, Callable[[], object]] = {
                "Continue": lambda: self.resume(latest()),
                "Tutorial": lambda: self.start(library.find("tutorial/tutorial"), None, "steady"),
                **{name: partial(self._shelf, name, on) for name, on in shelved(games).items()},
                f"Opponent: {policy_title(self.opponent)}": self._pick_opponent,
                "Saves": self._saves,
                "Records": self._records,
            }
            index = self.console.pick("Silk, Steam, and Steel", list(items), "quits")
            if index is None:
                return
            try:
                list(items.values())[index]()
            except BadInput as error:
                self.console.refuse(error)

    def _shelf(self, name: str, games: Sequence[Scenario]) -> None:
        beaten = highest_beaten(load_records())
        won = [beaten.get(f"{game.pack}/{game.id}") for game in games]
        lines = [
            f"{g.name}. {progress(by)}" if by else g.name for g, by in zip(games, won, strict=True)
        ]
        if (index := self.console.pick(name, lines)) is not None:
            self.start(games[index])

    def _pick_opponent(self) -> None:
        if name := pick_policy(self.console, "Opponent"):
            self.opponent = name
            self.change_settings(opponent=name)

    def _saves(self) -> None:
        if not (found := slots()):
            self.console.say("There are no saves.")
        elif (index := self.console.pick("Saves", list(map(_described, found)))) is not None:
            self.resume(reopen(found[index]))

    def _records(self) -> None:
        records = load_records(self.console.say)
        self.console.say("", f"{counted(len(records), 'finished game')}, the newest first.")
        for record in records[:MOST_RECORDS]:
            self.console.say(record_summary(record))
        if older := records[MOST_RECORDS:]:
            self.console.say(f"And {len(older)} before those.")


def _described(slot: Slot) -> str:
    label = slot.label
    progress = counted(label.decisions, "decision")
    name = label.name or "Unfinished"
    return f"{name}: {label.title}, {label.seed_words}, {label.sides}, {progress}"
