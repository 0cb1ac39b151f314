"""The main menu. It loads no packs and no rules until a door is opened."""

from importlib import import_module
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from s3tui.storage.slots import autosaves
from s3tui.ui.screens.base import Page
from s3tui.ui.text import plain
from s3tui.ui.widgets.choices import Choices
from s3tui.ui.widgets.emblem import Emblem


class Door(NamedTuple):
    name: str
    note: str
    screen: str = ""
    """As `module:Class`, where it simply opens a screen."""


CONTINUE = Door("Continue", "Take up your last game where you left it.")
TUTORIAL = Door("Tutorial", "Learn by playing, in about five minutes.")
SKIRMISH = Door(
    "Skirmish",
    "One fight, chase or ride, against an opponent of your choice.",
    "picker:SkirmishScreen",
)
QUIT = Door("Quit", "Games save themselves as you play.")
GROUPS = (
    (
        CONTINUE,
        TUTORIAL,
        SKIRMISH,
        Door("Adventure", "A story of scenes, bargains and fights.", "picker:AdventureScreen"),
        Door(
            "Endless",
            "Custom and generated skirmishes, and the gauntlet.",
            "endless.menu:EndlessScreen",
        ),
    ),
    (
        Door("Heroes", "Build a hero of your own.", "builder:BuilderScreen"),
        Door("Saves", "Open or delete saved games.", "saves:SavesScreen"),
        Door("Records", "Past results and their replays.", "records:RecordsScreen"),
    ),
    (
        Door("Table", "Odds, rolls and tallies for a game at a real table.", "table:TableScreen"),
        Door("Arena", "Pit policies against each other.", "arena:ArenaScreen"),
        Door("Packs", "The content that is installed.", "packs:PacksScreen"),
    ),
    (
        Door("Rules", "How throws, fights and chases work.", "rules:RulesScreen"),
        Door("Settings", "Look, pace, difficulty and keys.", "settings:SettingsScreen"),
        QUIT,
    ),
)


class MenuScreen(Page):
    HELP = """
    ## Silk, Steam, and Steel
    New here? The **Tutorial** teaches by playing. Every choice shows its exact odds first,
    and Enter always takes a sensible default. The mouse works everywhere.
    """
    DEFAULT_CSS = """
    MenuScreen {
        align-horizontal: center;
        #hall { height: 1fr; max-width: 104; }
        Emblem { width: 1fr; height: 100%; }
        #doors { width: 24; height: 100%; margin-right: 3; align-vertical: middle; }
        Choices { height: auto; max-height: 100%; }
        #note { height: 1; max-width: 104; text-align: center; color: $text-muted; }
        &.-tall #note { height: 3; }
    }
    """
    AUTO_FOCUS = "Choices"

    doors: tuple[Door, ...] = ()

    def body(self) -> ComposeResult:
        self.choices = Choices(classes="panel")
        self.note = Static(id="note")
        with Horizontal(id="hall"):
            yield Emblem()
            yield Vertical(self.choices, id="doors")
        yield self.note

    def on_mount(self) -> None:
        self._list_doors()

    def on_screen_resume(self) -> None:
        self._list_doors()

    def _list_doors(self) -> None:
        saved = bool(autosaves())
        groups = [[door for door in group if saved or door is not CONTINUE] for group in GROUPS]
        doors = tuple(door for group in groups for door in group)
        if doors != self.doors:
            self.doors = doors
            rows = [row for group in groups for row in (None, *(door.name for door in group))]
            self.choices.set_options(rows[1:])
            first = CONTINUE if saved else SKIRMISH if self.s3.settings.tutorial_seen else TUTORIAL
            self.choices.highlighted = doors.index(first)

    def on_option_list_option_highlighted(self) -> None:
        self.note.update(plain(self.doors[self.choices.highlighted or 0].note))

    def on_option_list_option_selected(self) -> None:
        self.enter(self.doors[self.choices.highlighted or 0])

    def enter(self, door: Door) -> None:
        if self.is_active:
            self.s3.attempt(lambda: self._open(door))

    def _open(self, door: Door) -> None:
        app = self.s3
        if door is CONTINUE:
            from s3tui.storage.saves import latest

            app.resume(latest())
        elif door is TUTORIAL:
            app.start(app.library.find("tutorial/tutorial"), opponent="steady")
            app.change_settings(tutorial_seen=True)
        elif door is QUIT:
            app.exit()
        else:
            module, _, name = door.screen.partition(":")
            app.push_screen(getattr(import_module(f"s3tui.ui.screens.{module}"), name)())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back"
