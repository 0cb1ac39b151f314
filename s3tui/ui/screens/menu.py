"""The main menu. It loads no packs and no rules until an item is opened."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from s3tui.engine.errors import BadInput
from s3tui.storage.slots import autosaves
from s3tui.ui import registry
from s3tui.ui.screens.base import Page
from s3tui.ui.text import plain
from s3tui.ui.widgets.choices import Choices
from s3tui.ui.widgets.emblem import Emblem


class MenuItem(NamedTuple):
    name: str
    note: str
    screen: str = ""
    """The screen that the item opens, if any, as `module:Class` under `s3tui.ui`."""


CONTINUE = MenuItem("Continue", "Take up your last game where you left it.")
TUTORIAL = MenuItem("Tutorial", "Learn by playing, in about five minutes.")
SKIRMISH = MenuItem(
    "Skirmish",
    "One fight, chase or ride, against an opponent of your choice.",
    "screens.picker:SkirmishScreen",
)
CAMPAIGN = MenuItem(
    "Campaign",
    "Lead a company along a road that is never the same. About an hour.",
    registry.CAMPAIGN_SCREEN,
)
QUIT = MenuItem("Quit", "Games save themselves as you play.")
GROUPS = (
    (
        CONTINUE,
        TUTORIAL,
        CAMPAIGN,
        SKIRMISH,
        MenuItem(
            "Adventure", "A story of scenes, bargains and fights.", "screens.picker:AdventureScreen"
        ),
        MenuItem(
            "Endless",
            "Custom and generated skirmishes, and the gauntlet.",
            registry.ENDLESS_SCREEN,
        ),
        MenuItem(
            "Puzzles", "One position, and one line that is best.", "screens.puzzles:PuzzlesScreen"
        ),
        MenuItem(
            "Other games",
            "Four more tabletop games, each with a scenario that teaches it.",
            "screens.companions:CompanionsScreen",
        ),
    ),
    (
        MenuItem("Heroes", "Build a hero of your own.", registry.HERO_BUILDER),
        MenuItem("Saves", "Open or delete saved games.", "screens.saves:SavesScreen"),
        MenuItem("Records", "Past results and their replays.", "screens.records:RecordsScreen"),
        MenuItem(
            "Workshop",
            "Make your own fights. The packs, the arena and the Table are here too.",
            registry.WORKSHOP_SCREEN,
        ),
    ),
    (
        MenuItem("Rules", "How throws, fights and chases work.", "screens.rules:RulesScreen"),
        MenuItem("Settings", "Look, pace, difficulty and keys.", "screens.settings:SettingsScreen"),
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
        #items { width: 24; height: 100%; margin-right: 3; align-vertical: middle; }
        Choices { height: auto; max-height: 100%; }
        #note { height: 1; max-width: 104; text-align: center; color: $text-muted; }
        &.-tall #note { height: 3; }
    }
    """
    AUTO_FOCUS = "Choices"

    items: tuple[MenuItem, ...] = ()
    _suggested: MenuItem | None = None
    """The item that the menu last moved the highlight to. It moves again when this changes."""

    def body(self) -> ComposeResult:
        """Yields the emblem beside the menu, and a line for the highlighted item's note."""
        self.choices = Choices(classes="panel")
        self.note = Static(id="note")
        with Horizontal(id="hall"):
            yield Emblem()
            yield Vertical(self.choices, id="items")
        yield self.note

    def on_mount(self) -> None:
        """Fills the menu for the first time."""
        self._list_items()

    def on_screen_resume(self) -> None:
        """Refreshes the menu, since a game may have been saved or finished meanwhile."""
        self._list_items()

    def _list_items(self) -> None:
        """Lists the items (Continue only with an autosave), and highlights the suggested one."""
        try:
            saved = bool(autosaves())
        except BadInput:
            saved = True  # choosing Continue then says what is wrong
        groups = [[item for item in group if saved or item is not CONTINUE] for group in GROUPS]
        items = tuple(item for group in groups for item in group)
        if items != self.items:
            self.items = items
            rows = [row for group in groups for row in (None, *(item.name for item in group))]
            self.choices.set_options(rows[1:])
        new_game = CAMPAIGN if self.s3.settings.tutorial_seen else TUTORIAL
        suggested = CONTINUE if saved else new_game
        if suggested is not self._suggested:
            self._suggested = suggested
            self.choices.highlighted = items.index(suggested)

    def on_option_list_option_highlighted(self) -> None:
        """Shows the highlighted item's note below the menu."""
        self.note.update(plain(self.items[self.choices.highlighted or 0].note))

    def on_option_list_option_selected(self) -> None:
        """Opens the highlighted item."""
        self.enter(self.items[self.choices.highlighted or 0])

    def enter(self, item: MenuItem) -> None:
        """Opens a menu item if the menu is on top, and reports any bad input to the player."""
        if self.is_active:
            self.s3.attempt(lambda: self._open(item))

    def _open(self, item: MenuItem) -> None:
        """Resumes the latest game, starts the tutorial, quits, or opens the item's screen."""
        app = self.s3
        if item is CONTINUE:
            from s3tui.storage.saves import latest

            app.resume(latest())
        elif item is TUTORIAL:
            app.start(app.library.find("tutorial/tutorial"), opponent="steady")
            self._suggested = None  # the highlight moves on afterwards, even on a second visit
        elif item is QUIT:
            app.exit()
        else:
            app.push_screen(registry.load(item.screen)())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disables the back key, as there is no page behind the menu."""
        return action != "back"
