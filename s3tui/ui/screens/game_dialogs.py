"""The dialogs that interrupt a game: pausing, saving, handing over, inspecting and real coins."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from s3tui.engine.dice import Faces
from s3tui.engine.text import counted
from s3tui.play.position import Position
from s3tui.systems.s3.skills import skill_name
from s3tui.systems.s3.throws import Effort, coin_worths
from s3tui.ui.keys import bind
from s3tui.ui.opponents import pick_policy
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.dialogs import Pick, Question, Tick
from s3tui.ui.widgets.sketch import Sketch

if TYPE_CHECKING:
    from s3tui.ui.screens.play import PlayScreen


def pause(screen: "PlayScreen") -> None:
    app = screen.s3
    actions: dict[str, Callable[[], object]] = {
        "Play on": lambda: None,
        "Leave (Continue brings you back here)": app.pop_screen,
        "Save under a name": screen.action_save,
        "Hand heroes to a policy, or take them back": screen.action_delegate,
        "Change the opponent": lambda: _change_opponent(screen),
        "Settings": app.action_settings,
        "Quit": app.exit,
    }

    def chosen(index: int | None) -> None:
        if index is not None:
            list(actions.values())[index]()

    note = f"Seed {screen.session.game.seed} · opponent {screen.saved.opponent}"
    app.push_screen(Pick("Paused", list(actions), note=note), chosen)


def _change_opponent(screen: "PlayScreen") -> None:
    def chosen(name: str) -> None:
        screen.saved.opponent = name
        screen.session.save(again=True)

    pick_policy(screen.s3, "Who plays the foes?", screen.saved.opponent, chosen)


def save_as(screen: "PlayScreen") -> None:
    def save(name: str) -> None:
        screen.saved.save_as(name)
        screen.notify(f"Saved as “{name.strip()}”.")

    note = "A save of the same name is replaced. The game also saves itself as you play."
    screen.app.push_screen(Question("Save as", save, note, screen.session.game.scenario.name))


def hand_over(screen: "PlayScreen") -> None:
    app, saved = screen.s3, screen.saved
    heroes = [name for name, side in screen.activity.cast if side == "heroes"]

    def hand(names: set[str]) -> None:
        saved.delegated = (saved.delegated - set(heroes)) | names
        screen.session.save(again=True)
        screen.reconsider()

    def ticked(indexes: list[int] | None) -> None:
        if indexes is None:
            return
        names = {heroes[index] for index in indexes}

        def picked(policy: str) -> None:
            app.change_settings(ally=policy)
            hand(names)

        if names - saved.delegated:
            pick_policy(app, "Who plays them?", app.settings.ally, picked)
        else:
            hand(names)

    now = [index for index, name in enumerate(heroes) if name in saved.delegated]
    note = "A policy plays the ticked heroes. Tick them all to watch."
    app.push_screen(Tick("Hand over", heroes, now, note), ticked)


class Sheets(Sketch):
    """Lines of any length. What runs over is indented."""

    DEFAULT_CSS = "Sheets { height: auto; }"

    def __init__(self, rows: list[Content]) -> None:
        super().__init__()
        self.rows = rows

    def room(self, container: int, screen: int) -> int:
        return sys.maxsize

    def lines(self, width: int, height: int) -> list[Content]:
        drawn = []
        for row in self.rows:
            indent = 10 if row.plain.startswith("  ") and width > 40 else 0
            first, *rest = row.wrap(width - indent) or [row]
            drawn += [first, *(more.pad_left(indent) for more in rest)]
        return drawn


class SurveyScreen(Page):
    TITLE = "Inspect"
    HELP = "All that the play screen had no room for. The arrow and page keys scroll."
    DEFAULT_CSS = "SurveyScreen VerticalScroll { padding: 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [bind("survey", "back", show=False)]

    def __init__(self, lines: list[Content]) -> None:
        super().__init__()
        self.lines = lines

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Sheets(self.lines)


def survey(screen: "PlayScreen") -> None:
    screen.app.push_screen(SurveyScreen(screen.survey()))


async def real_coins(screen: "PlayScreen", position: Position) -> list[Faces] | None:
    """Asks for each throw as it fell at the table. One that is left blank is thrown here.

    None if the player backs out.
    """
    coins = screen.session.game.streams["coins"]
    typed: list[Faces] = []
    for die in position.dice:
        answer: Faces | None = ()
        if isinstance(die, Effort):
            name = position.activity.cast[die.actor][0]
            answer = await screen.app.push_screen_wait(_coins_question(name, die))
        if answer is None:
            return None
        typed.append(answer)
    return [faces or die.cast(coins) for die, faces in zip(position.dice, typed, strict=True)]


def _coins_question(name: str, effort: Effort) -> Question[Faces]:
    rows = []
    for throw in effort.throws:
        *rest, last = coin_worths(throw.pool, throw.coins)
        uneven = f" of {rest[0]}, the last worth {last}" if rest and rest[0] != last else ""
        coins = counted(throw.coins, "coin")
        rows.append(f"{skill_name(throw.skill)}: {coins}{uneven or f' worth {last}'}")
    rows.append("\nType H or T for each coin, or the number of heads.")
    rows += ["Put a space between throws."] * (len(effort.throws) > 1)
    rows.append("Leave it blank to let the game throw.")
    return Question(
        f"{name} throws", lambda text: effort.typed(text) if text.strip() else (), "\n".join(rows)
    )
