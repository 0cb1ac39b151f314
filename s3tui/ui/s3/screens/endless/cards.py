"""What the Endless menu says of each mode."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from s3tui.engine.text import counted, percent
from s3tui.modes import gauntlet
from s3tui.modes.editing.files import editors_files
from s3tui.modes.generate import LEVELS
from s3tui.storage.records import Record
from s3tui.ui.text import BRASS, FAINT, JADE, bar, fit, joined, line, plain


class ModeSummary(NamedTuple):
    """The text and figures on one endless mode's card."""

    name: str
    gist: str
    prose: str
    figures: Sequence[Content]
    steps: Sequence[str]
    ids: str | tuple[str, ...]
    """How the scenario IDs of the mode's games begin."""


class ModeCard(Vertical):
    """The panel that describes one endless mode."""

    DEFAULT_CSS = """
    ModeCard { width: 1fr; height: 1fr; }
    ModeCard > .about { height: 1fr; }
    ModeCard > .steps { height: 7; display: none; }
    """

    def __init__(self, mode: ModeSummary) -> None:
        super().__init__(classes="panel")
        self.mode = mode
        self.border_title = mode.name

    def compose(self) -> ComposeResult:
        """Yields the mode's description and figures, and its numbered steps."""
        yield Static(joined("\n", [self.mode.prose, "", *self.mode.figures]), classes="about")
        steps = (line((f"{n} ", BRASS), step) for n, step in enumerate(self.mode.steps, 1))
        yield Static(joined("\n", [("How it goes", f"bold {BRASS}"), *steps]), classes="steps")

    def tally(self, records: Sequence[Record]) -> None:
        """Shows on the border how many of this mode's fights the player has won."""
        games = [each for each in records if each.scenario.startswith(self.mode.ids)]
        games = [each for each in games if not each.watched]
        won = sum(each.result == "Won" for each in games)
        played = f"won {won} of {counted(len(games), 'fight')}"
        self.border_subtitle = plain(played if games else "not played yet")


def generated_mode() -> ModeSummary:
    """Returns the menu's description of the generated skirmish mode."""
    return ModeSummary(
        "Generated skirmish",
        "a fight from a seed",
        "A new fight from a seed that you can share. It is played many times before you see it, "
        "so its difficulty is measured, not guessed.",
        _aims({level.title(): aim for level, aim in LEVELS.items()}),
        (
            "Pick a level, or type a seed.",
            "The seed draws both sides.",
            "The foes are tuned to the level.",
            "Read the odds, and fight.",
            "Send the seed to a friend.",
        ),
        "endless/seed-",
    )


def custom_mode(heroes: int, foes: int, grounds: int) -> ModeSummary:
    """Returns the menu's description of the custom skirmish mode, with these counts."""
    counts = {"Heroes": heroes, "Foes": foes, "Grounds": grounds}
    return ModeSummary(
        "Custom skirmish",
        "a fight of your own making",
        "Any fighters on any ground, in the editor. Each change is played out, to tell you how "
        "even the fight is, and is kept in the Workshop.",
        [
            line(fit(name, 12), (f"{n:>3}", JADE), (" to pick from", FAINT))
            for name, n in counts.items()
        ],
        (
            "Put anyone on either side.",
            "Pick the ground.",
            "Add events, if you like.",
            "Have the foes matched, or not.",
            "Choose an opponent, and fight.",
        ),
        ("endless/custom", "new-fight", *(f"{path.stem}/" for path in editors_files())),
    )


def gauntlet_mode() -> ModeSummary:
    """Returns the menu's description of the gauntlet mode."""
    return ModeSummary(
        "Gauntlet",
        "as many fights as you can stand",
        "Bout after bout, each harder, and wounds and spent Breath carry over. Retire and keep "
        "your score, or fall and keep half.",
        _aims(gauntlet.ROADS),
        (
            f"Bring up to {gauntlet.LARGEST_PARTY} heroes.",
            "Choose a road. Risk pays.",
            "Win the bout.",
            "Heal, rest or loot at camp.",
            "Press on, or retire.",
        ),
        "endless/gauntlet",
    )


def _aims(aims: Mapping[str, float]) -> list[Content]:
    """A bar for each level or road, showing the win rate that it aims at."""
    return [
        line(fit(name, 12), bar(aim, 1, 10, JADE), (f" {percent(aim)} wins", FAINT))
        for name, aim in aims.items()
    ]
