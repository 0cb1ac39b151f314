"""Choosing what to play, with whom, and against whom."""

from collections import Counter
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import Click, Resize
from textual.widgets import Static
from textual.widgets.option_list import Option

from s3tui.engine.entries import Scenario, full_id, other
from s3tui.engine.numbers import MOST_SEED, whole_number
from s3tui.engine.teaching import lessons_of
from s3tui.engine.text import counted
from s3tui.play.levels import LEVELS
from s3tui.play.seats import HUMAN
from s3tui.storage.records import load_records
from s3tui.systems import open_activity
from s3tui.ui import registry
from s3tui.ui.keys import bind
from s3tui.ui.levels import (
    highest_beaten,
    opponent_names,
    policy_summary,
    policy_title,
    progress,
)
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.dialogs import Question
from s3tui.ui.screens.opponents import pick_policy
from s3tui.ui.shelves import is_companion, shelved
from s3tui.ui.text import (
    BRASS,
    CINNABAR,
    FAINT,
    JADE,
    SIDE_STYLES,
    fit,
    joined,
    line,
    plain,
    reflowed,
)
from s3tui.ui.widgets.choices import Previews
from s3tui.ui.widgets.pane import Pane


def _briefing(scenario: Scenario, party: list[str], beaten: str | None) -> Content:
    """Returns a scenario's description, briefing and cast, for the pane beside the list.

    Notes on the best opponent `beaten`, and on any of `party` who is left out, come first.
    """
    activity = open_activity(scenario)
    facts = {}
    for side in ("heroes", "foes"):
        names = [name for name, on in activity.listed if on == side]
        kinds = Counter(name.rstrip("0123456789").rstrip() or name for name in names)
        singles = {name.rstrip("0123456789").rstrip() or name: name for name in names}
        listed = [f"{n}× {kind}" if n > 1 else singles[kind] for kind, n in kinds.items()]
        # Who stands in an adventure's way is for the story to tell.
        if listed and not (side == "foes" and activity.episodic):
            facts[side.title()] = plain(", ".join(listed), SIDE_STYLES[side])
    for heading, fact in registry.load(registry.BRIEFING_FACTS)(activity).items():
        facts[heading] = plain(fact)
    facts["ID"] = plain(full_id(scenario), FAINT)
    prose = [plain(reflowed(scenario.description), "italic"), plain(reflowed(scenario.briefing))]
    table = joined("\n", [line((f"{name:<7}", FAINT), fact) for name, fact in facts.items()])
    if beaten:
        prose.insert(0, plain(f"✓ {progress(beaten)}", JADE))
    present = [name for name, side in activity.cast if side == "heroes"]
    if absent := [hero for hero in party if not any(hero in name for name in present)]:
        prose.insert(0, plain(f"This one has no place for {', '.join(absent)}.", CINNABAR))
    return joined("\n\n", filter(None, [*prose, table]))


class SkirmishScreen(Page):
    TITLE = "Skirmish"
    HELP = """
    ## Choosing a game
    Pick from the list and start. Left and right change the opponent. No policy cheats or sees the
    coins, and the last choice is a second person at this keyboard. **Side** has you play the foes.
    **Heroes** puts ready heroes, or those you built, in place of the scenario's own. **Watch** has
    policies play both sides. **Seed** fixes the coins of the next game.

    Beside a name is the highest opponent that you have beaten there, on the side that you have
    chosen. Watched games and games between two people do not count.
    """
    DEFAULT_CSS = """
    SkirmishScreen {
        Choices { width: 34; height: 100%; }
        &.-wide Choices { width: 44; }
        #briefing { height: 1fr; }
        #opponent { height: 5; }
        &.-wide #opponent { height: 4; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("cast"),
        bind("others", "opponent", label="opponent", purpose="List all the opponents"),
        bind("side"),
        bind("watch"),
        bind("save", "seed", label="seed", purpose="Type the seed of the next game"),
    ]
    AUTO_FOCUS = "ScenarioList"

    def scenarios(self) -> list[Scenario]:
        """Returns the scenarios to list: all of S3's but the tutorial's."""
        installed = self.s3.library.scenarios
        return [each for each in installed if each.pack != "tutorial" and not is_companion(each)]

    def briefing(self, scenario: Scenario) -> Content:
        """Returns what the pane beside the list says of a scenario."""
        return _briefing(scenario, self.party.names, self._beaten(scenario))

    def body(self) -> ComposeResult:
        """Yields the grouped list of scenarios beside the briefing and the opponent's box."""
        self.rows: list[Scenario | str] = []
        for shelf, scenarios in shelved(self.scenarios()).items():
            self.rows += [shelf, *scenarios]
        self.party = registry.load(registry.PARTY)()
        self.beaten: dict[str, str] = {}
        self.choices = ScenarioList(
            *(
                Option(plain(row, f"bold {BRASS}"), disabled=True)
                if isinstance(row, str)
                else plain(f" {row.name}")
                for row in self.rows
            ),
            classes="panel",
        )
        with Horizontal():
            yield self.choices
            with Vertical():
                with Pane(id="briefing", classes="panel"):
                    yield Static("Nothing of this kind is installed.")
                yield Static(id="opponent", classes="panel")

    def on_mount(self) -> None:
        """Shows the current opponent, and warns if any pack did not load."""
        self._set_opponent(self.s3.opponent)
        if broken := self.s3.library.broken:
            self.s3.warn(f"{counted(len(broken), 'pack')} did not load. See Packs in the Workshop.")

    def on_screen_resume(self) -> None:
        """Reads the records again, and refreshes the beaten levels, the seed and the briefing."""
        self.beaten = highest_beaten(load_records(), self.s3.side)
        self._show_beaten()
        self._show_seed()
        self.on_option_list_option_highlighted()

    def on_resize(self, event: Resize) -> None:
        """Fits the labels of beaten levels to the list's new width."""
        self.call_after_refresh(self._show_beaten)

    def _show_beaten(self) -> None:
        """Labels each scenario with the highest level beaten there, or as one with lessons."""
        # The frame, the padding and the scrollbar take the rest.
        width = self.choices.outer_size.width - 8
        for index, row in enumerate(self.rows):
            if width <= 0 or isinstance(row, str):
                continue
            prompt = plain(f" {row.name}")
            beaten = self._beaten(row)
            if beaten or lessons_of(row):
                label = plain(LEVELS.get(beaten, "✓") if beaten else "start here", JADE)
                prompt = line(fit(prompt, width - label.cell_length - 1), " ", label)
            if prompt != self.choices.get_option_at_index(index).prompt:
                self.choices.replace_option_prompt_at_index(index, prompt)

    def _beaten(self, scenario: Scenario) -> str | None:
        """Returns the highest opponent beaten in this scenario on the chosen side, if any."""
        return self.beaten.get(full_id(scenario))

    def action_seed(self) -> None:
        """Asks for the seed of the next game. A blank answer clears it."""

        def take(text: str) -> None:
            self.s3.seed = whole_number(text, 0, MOST_SEED) if text.strip() else None

        note = "The next game starts on this seed's coins. Leave it blank for new ones."
        typed = "" if self.s3.seed is None else str(self.s3.seed)
        self.app.push_screen(Question("Seed", take, note, typed))

    def _show_seed(self) -> None:
        """Shows the next game's seed, if one is set, on the border of the opponent's box."""
        seed = self.s3.seed
        self.query_one("#opponent").border_subtitle = None if seed is None else f"seed {seed}"

    @property
    def scenario(self) -> Scenario | None:
        """The highlighted scenario, with the chosen heroes where its rules allow."""
        row = self.rows[self.choices.highlighted or 0] if self.rows else ""
        return None if isinstance(row, str) else self.party.cast_in(row, self.s3)

    def on_option_list_option_highlighted(self) -> None:
        """Shows the highlighted scenario's briefing."""
        if scenario := self.scenario:
            box = self.query_one("#briefing")
            box.border_title = plain(scenario.name)
            box.query_one(Static).update(self.briefing(scenario))
            box.scroll_home(animate=False)

    def on_option_list_option_selected(self) -> None:
        """Starts the highlighted scenario, with the player on the chosen side."""
        if (scenario := self.scenario) and self.is_active:
            self.s3.attempt(lambda: self.s3.start(scenario, side=self.s3.side))

    def action_side(self) -> None:
        """Switches the side that the player takes, between the heroes and the foes."""
        self.s3.side = other(self.s3.side)
        self._set_opponent(self.s3.opponent)
        self.on_screen_resume()

    def action_watch(self) -> None:
        """Asks which policy plays the heroes, and then starts a game to watch."""
        if self.is_active:
            title = "Who plays the heroes?"
            pick_policy(self.s3, title, self.s3.settings.ally, self._watch)

    def _watch(self, policy: str) -> None:
        """Starts the highlighted scenario with `policy`, now the ally, playing every hero."""
        self.s3.change_settings(ally=policy)
        if (scenario := self.scenario) and self.is_active:
            app = self.s3
            heroes = [name for name, side in open_activity(scenario).cast if side == "heroes"]
            foes = app.settings.opponent if app.opponent == HUMAN else app.opponent
            app.attempt(lambda: app.start(scenario, opponent=foes, delegated=heroes))

    def action_level(self, by: int) -> None:
        """Moves the opponent `by` places along the list of opponents, wrapping at the ends."""
        names = opponent_names(self.s3.opponent)
        self._set_opponent(names[(names.index(self.s3.opponent) + by) % len(names)])

    def action_opponent(self) -> None:
        """Opens the dialog that picks the opponent: a policy, or a second person."""
        pick_policy(self.s3, "Opponent", self.s3.opponent, self._set_opponent, or_person=True)

    def _set_opponent(self, name: str) -> None:
        """Makes `name` the opponent, and shows its title and summary in the opponent's box."""
        self.s3.choose_opponent(name)
        box = self.query_one("#opponent", Static)
        seat = "Opponent" if self.s3.side == "heroes" else "As the foes, against"
        box.border_title = plain(f"{seat} ◀ {policy_title(name)} ▶")
        box.update(plain(policy_summary(name)))

    def on_click(self, event: Click) -> None:
        """Opens the list of opponents if the click was on the opponent's box."""
        if event.widget and event.widget.id == "opponent":
            self.action_opponent()

    def action_cast(self) -> None:
        """Asks which heroes take the place of the scenario's own."""
        self.party.choose(self.s3, self._show_party)

    def _show_party(self) -> None:
        """Shows the chosen heroes in the title bar, and refreshes the briefing."""
        self.sub_title = ", ".join(self.party.names)
        self.on_option_list_option_highlighted()


class AdventureScreen(SkirmishScreen):
    TITLE = "Adventure"

    def scenarios(self) -> list[Scenario]:
        """Returns the installed adventures."""
        return self.s3.library.adventures


class ScenarioList(Previews):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("commit", "select", label="start"),
        bind("left", "screen.level(-1)", label="opponent"),
        bind("right", "screen.level(1)", label="opponent"),
    ]
