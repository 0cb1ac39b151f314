"""The settings, and the keys."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.events import Key
from textual.widgets import Static

from s3tui.ui.key_spelling import read_key
from s3tui.ui.keys import KEYS, RESERVED, key_name, keymap, swapped
from s3tui.ui.levels import policy_title
from s3tui.ui.screens.base import Dialog, Page
from s3tui.ui.screens.opponents import pick_policy
from s3tui.ui.screens.orders import ASKINGS, next_asking
from s3tui.ui.text import fit, line, plain
from s3tui.ui.widgets.choices import Choices

SWITCHES = {
    "ascii": ("ASCII only", "Draw with plain characters, for fonts that lack the rest."),
    "animation": ("Animation", "Let the coins spin, and pause to show the opponent's moves."),
    "auto_defence": ("Auto-defence", "Leave your defences to your ally."),
    "real_coins": ("Real coins", "Throw coins on your own table, and type in how they fell."),
    "book_rule": ("The book's rule", "In new games, foes act without announcing their turns."),
    "explain_new_words": ("Explain new words", "Explain each word once, when you first meet it."),
}
_OPTIONS = {
    "theme": ("Theme", "Black lacquer, or rice paper."),
    "opponent": ("Opponent", "The policy that plays the foes. It sets the difficulty."),
    "ally": ("Ally", "The policy that plays the heroes you hand over, and auto-defence."),
    "ask": (
        "Ask about routine decisions",
        "Defences, blocks and the like. Orders can differ by hero.",
    ),
    **SWITCHES,
}


class KeyPrompt(Dialog[str]):
    """A dialog that answers with the next key pressed."""

    def __init__(self, purpose: str) -> None:
        super().__init__()
        self.purpose = purpose

    def compose(self) -> ComposeResult:
        """Yields a box that names the key's purpose and asks for the new key."""
        note = "Press the new key, or the old one to keep it. A key that is in use is swapped."
        yield Static(plain(f"{self.purpose}\n\n{note}"), classes="dialog")

    def on_key(self, event: Key) -> None:
        """Answers with the pressed key, and keeps it from doing its usual job."""
        event.stop()
        event.prevent_default()
        self.answer(event.key)

    def on_click(self) -> None:
        """Closes the dialog without choosing a key."""
        self.answer(None)


class SettingsScreen(Page):
    TITLE = "Settings"
    HELP = "Choose a line to change it. Changes apply at once, and are kept."
    DEFAULT_CSS = """
    SettingsScreen {
        align-horizontal: center;
        Choices { height: 1fr; }
        Vertical { max-width: 80; }
        #note { height: 1; padding: 0 2; color: $text-muted; text-wrap: nowrap; }
    }
    """

    def body(self) -> ComposeResult:
        """Yields the list of settings and keys, and a line for the highlighted one's note."""
        self.names = [*_OPTIONS, *KEYS, "reset"]
        rows: list[Content | None] = [self._row(name) for name in self.names]
        rows.insert(len(_OPTIONS), None)
        self.choices = Choices(*rows, classes="panel")
        with Vertical():
            yield self.choices
            yield Static(id="note")

    def _row(self, name: str) -> Content:
        """Returns the line for a setting or a key with its current value, or the reset line."""
        settings = self.s3.settings
        if name == "reset":
            return plain("Put all keys back as they were")
        if name in KEYS:
            title, value = KEYS[name].purpose, key_name(keymap(settings.keys)[name])
        else:
            title, now = _OPTIONS[name][0], getattr(settings, name)
            if name in SWITCHES:
                value = "on" if now else "off"
            elif name == "ask":
                value = ASKINGS[now]
            else:
                value = policy_title(now)
        return line(fit(title, 40), (value, "bold"))

    def on_option_list_option_highlighted(self, event: Choices.OptionHighlighted) -> None:
        """Shows the note that explains the highlighted line."""
        name = self.names[event.option_index]
        note = _OPTIONS[name][1] if name in _OPTIONS else "Choose a key's line to rebind it."
        self.query_one("#note", Static).update(plain(note))

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        """Changes the chosen setting or resets the keys, or opens a dialog for the new value."""
        name, app = self.names[event.option_index], self.s3
        if not self.is_active:
            return
        if name in SWITCHES:
            self._change(**{name: not getattr(app.settings, name)})
        elif name == "theme":
            self._change(theme="light" if app.settings.theme == "dark" else "dark")
        elif name == "ask":
            self._change(ask=next_asking(app.settings.ask))
        elif name == "opponent":
            pick_policy(
                app, "Opponent", app.settings.opponent, lambda new: self._change(opponent=new)
            )
        elif name == "ally":
            pick_policy(app, "Ally", app.settings.ally, lambda new: self._change(ally=new))
        elif name == "reset":
            self._change(keys={})
        else:
            app.push_screen(KeyPrompt(KEYS[name].purpose), lambda key: self._rebind(name, key))

    def _rebind(self, name: str, key: str | None) -> None:
        """Binds `key` to the action `name`, swapping if it is in use. Refuses a reserved key."""
        key = key and (read_key(key) or key)  # as it will be when the settings are next read
        if key and key in RESERVED:
            self.s3.warn(f"{key_name(key)} has a fixed use, so it cannot be bound.")
        elif key:
            keys = swapped(keymap(self.s3.latest_keys()), name, key)
            self._change(keys={n: held for n, held in keys.items() if held != KEYS[n].default})

    def _change(self, **changes: object) -> None:
        """Applies and stores changes to the settings, and rewrites every line of the list."""
        self.s3.change_settings(**changes)
        for index, name in enumerate(self.names):
            self.choices.replace_option_prompt_at_index(index, self._row(name))
