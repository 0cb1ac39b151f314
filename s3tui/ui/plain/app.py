"""Plain play's menu, and its ways into a game."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from s3tui.engine.entries import Scenario, Side, full_id, other
from s3tui.engine.teaching import lessons_of
from s3tui.engine.text import counted
from s3tui.modes.campaigns import with_openings
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.seats import HUMAN, Seats, check_seats
from s3tui.play.seeds import fresh_seed
from s3tui.storage.old_files import prepare_home
from s3tui.storage.records import Record, load_records
from s3tui.storage.replays import read_replay, replay_of
from s3tui.storage.saves import SavedGame, latest, reopen
from s3tui.storage.settings import load_settings, save_settings
from s3tui.storage.slots import Slot, slots
from s3tui.systems import load_system
from s3tui.ui import registry
from s3tui.ui.base_session import BaseSession, opening_credit, with_chosen_rules
from s3tui.ui.levels import highest_beaten, policy_title, progress, record_summary
from s3tui.ui.plain.console import Console, Menu
from s3tui.ui.plain.game import PlainGame, pick_policy
from s3tui.ui.plain.puzzles import PuzzleMenu
from s3tui.ui.plain.review import ReviewMenu
from s3tui.ui.replayed import game_of_replay
from s3tui.ui.shelves import OTHER_GAMES, is_companion, shelved

MOST_RECORDS = 20
"""How many of the newest records are listed."""
_CAMP_NEEDS_THE_APP = "The gauntlet's camp needs the full screen: `s3tui play --continue` opens it."


class PlainApp:
    """Plain play as a whole. It plays the game that `opening` starts, or else offers the menu."""

    def __init__(
        self,
        console: Console,
        library: Library | None,
        opening: "Callable[[PlainApp], object] | None" = None,
        *,
        opponent: str | None = None,
        seed: int | None = None,
        side: Side = "heroes",
    ) -> None:
        self.console, self.library, self._opening = console, library or Library(), opening
        prepare_home(console.say)
        self.settings = load_settings(console.say)
        self.opponent, self.seed = opponent or self.settings.opponent, seed
        self.side = side
        """The side that the player takes in a fight or an adventure from the menu."""
        self.heard: Collection[str] = ()
        self._unsaved = ""

    def play(self) -> int:
        """Runs until the player is done, and gives the exit status."""
        # The player has quit, or the input has run out.
        with suppress(EOFError):
            (self._opening or PlainApp._offer_main_menu)(self)
        return 0

    def start(
        self,
        scenario: Scenario,
        seed: int | None = None,
        opponent: str | None = None,
        side: Side = "heroes",
    ) -> None:
        """Plays a new game. The seed and the opponent default to those of the app."""
        opponent = opponent or self.opponent
        check_seats(scenario, Seats(side, opponent))
        scenario = with_openings(scenario, seed is not None or self.seed is not None)
        if seed is None:
            seed, self.seed = fresh_seed() if self.seed is None else self.seed, None
        narration = self.library.narration(scenario)
        game = Game(with_chosen_rules(scenario, self.settings), seed)
        credit = opening_credit(game.scenario, self.library, self.settings)
        saved = SavedGame(game, opponent, set(), narration, side=side, credit=credit)
        self._play_game(saved, told=0)

    def resume(self, saved: SavedGame) -> None:
        """Plays a game on from where it was left."""
        self._warn(saved.notice)
        if not (saved.extra and saved.game.outcome):
            self._play_game(saved, len(saved.game.history))
        if saved.extra:
            self.console.say(_CAMP_NEEDS_THE_APP)

    def change_settings(self, **changes: Any) -> None:
        """Applies and stores new values of the named settings."""
        self.settings = replace(self.settings, **changes)
        self._warn(save_settings(self.settings, changes))

    def autosave(self, saved: SavedGame) -> None:
        """Saves the game. A failure that lasts is announced only once."""
        warning = saved.autosave()
        if not saved.unsaved or saved.unsaved != self._unsaved:
            self._warn(warning)
        self._unsaved = saved.unsaved

    def _warn(self, warning: str | None) -> None:
        """Prints the warning, if there is one."""
        if warning:
            self.console.say(warning)

    def _play_game(self, saved: SavedGame, told: int) -> None:
        """Plays a game whose first `told` history entries need no telling, then offers a review."""
        game = PlainGame(self.console, BaseSession(self, saved, told))
        try:
            game.play()
        except EOFError:
            kept = "Saved. `s3tui play --plain --continue` takes it up again."
            self.console.say(f"Not saved: {saved.unsaved}." if saved.unsaved else kept)
            raise
        if saved.extra:
            return
        menu: Menu = [("Review the game", ReviewMenu(self, saved, just_played=True).run)]
        if saved.game.scenario.kind == "campaign":
            menu.append(("Read the journal", game.say_journal))
            menu += registry.load(registry.PLAIN_RUN_SUMMARY)(self.console, saved)
        while self.console.offer("The game is over.", menu, "leaves it"):
            pass

    def _offer_main_menu(self) -> None:
        """Warns of packs that did not load, then offers the main menu until the player quits."""
        library = self.library
        if library.broken:
            self._warn(f"{counted(len(library.broken), 'pack')} did not load: see `pack list`.")
        games = [*library.scenarios, *library.adventures, *library.campaigns]
        games = [each for each in games if each.pack != "tutorial"]
        while self.console.offer("Silk, Steam, and Steel", self._main_menu(games), "quits"):
            pass

    def _main_menu(self, games: Sequence[Scenario]) -> Menu:
        """Returns the main menu's entries, with one for each shelf of S3's `games`."""
        shelves = shelved(game for game in games if not is_companion(game))
        others = list(filter(is_companion, games))
        return [
            ("Continue", lambda: self.resume(latest())),
            ("Tutorial", self._start_tutorial),
            *((name, partial(self._pick_game, name, on)) for name, on in shelves.items()),
            (OTHER_GAMES, partial(self._pick_other_game, others)),
            (f"Opponent: {policy_title(self.opponent)}", self._pick_opponent),
            ("Saves", self._pick_save),
            ("Records", self._pick_record),
            ("Puzzles", lambda: PuzzleMenu(self).run()),
            (f"Your side, except in campaigns: the {self.side}", self._change_side),
            self._switch("book_rule", "The book's rule, without announced turns, in new games"),
            self._switch("explain_new_words", "Explain new words"),
        ]

    def _switch(self, setting: str, title: str) -> tuple[str, Callable[[], None]]:
        """Returns a menu entry that says whether a setting is on, and turns it the other way."""
        is_on = getattr(self.settings, setting)
        toggle = partial(self.change_settings, **{setting: not is_on})
        return f"{title}: {'on' if is_on else 'off'}", toggle

    def _start_tutorial(self) -> None:
        """Plays the tutorial against the `steady` policy."""
        self.start(self.library.find("tutorial/tutorial"), opponent="steady")

    def _pick_other_game(self, games: Sequence[Scenario]) -> None:
        """Asks for a companion system, credits it, and asks which of its `games` to play."""
        menu: Menu = []
        for shelf in shelved(games).values():
            system = load_system(shelf[0].system)
            pick = partial(self._pick_game, f"{system.name}. {system.credit}", shelf)
            menu.append((f"{system.name}. {system.summary}", pick))
        self.console.offer(OTHER_GAMES, menu)

    def _pick_game(self, name: str, games: Sequence[Scenario]) -> None:
        """Asks which of `games` to play, and starts it or opens its campaign menu."""
        beaten = highest_beaten(load_records(), self.side)
        lines = [_game_line(game, beaten.get(full_id(game))) for game in games]
        index = self.console.pick(name, lines)
        if index is None:
            return
        if games[index].kind == "campaign":
            registry.load(registry.PLAIN_CAMPAIGN_MENU)(self, games[index]).run()
        else:
            self.start(games[index], side=self.side)

    def _pick_opponent(self) -> None:
        """Asks for the opponent, and saves the choice unless it is a second person."""
        if name := pick_policy(self.console, "Opponent", or_person=True):
            self.opponent = name
            if name != HUMAN:
                self.change_settings(opponent=name)

    def _change_side(self) -> None:
        """Switches the side that the player takes in new games, between heroes and foes."""
        self.side = other(self.side)

    def _pick_save(self) -> None:
        """Lists the saved games, and resumes the one that the player picks."""
        if not (found := slots()):
            self.console.say("There are no saves.")
        elif (index := self.console.pick("Saves", list(map(_save_line, found)))) is not None:
            self.resume(reopen(found[index]))

    def _pick_record(self) -> None:
        """Lists the newest finished games, and reviews the one that the player picks."""
        records = load_records(self.console.say)
        if not records:
            self.console.say("There are no finished games.")
            return
        shown = records[:MOST_RECORDS]
        title = f"The newest {len(shown)} of {counted(len(records), 'finished game')}."
        menu: Menu = [(record_summary(each), partial(self._review, each)) for each in shown]
        self.console.offer(f"{title} Pick one to review it.", menu)

    def _review(self, record: Record) -> None:
        """Loads a finished game's replay and opens its review menu."""
        replay = read_replay(replay_of(record))
        ReviewMenu(self, game_of_replay(replay, self.settings.opponent)).run()


def _game_line(game: Scenario, beaten: str | None) -> str:
    """Returns a game's menu line, with the best opponent `beaten` there or a note of lessons."""
    if beaten:
        return f"{game.name}. {progress(beaten)}"
    return f"{game.name}. Start here: it teaches the rules." if lessons_of(game) else game.name


def _save_line(slot: Slot) -> str:
    """Returns a save's menu line: its name, title, seed, sides and number of decisions."""
    label = slot.label
    progress = counted(label.decisions, "decision")
    name = label.name or "Unfinished"
    return f"{name}: {label.title}, {label.seed_words}, {label.sides}, {progress}"
