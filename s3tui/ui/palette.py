"""What the command palette offers: the keys of the current screen, then the app's own commands."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, ClassVar

from textual.await_complete import AwaitComplete
from textual.binding import BindingType
from textual.command import CommandList, CommandPalette
from textual.screen import Screen

from s3tui.ui.base_app import BaseApp
from s3tui.ui.keys import bind, key_name
from s3tui.ui.screens.menu import MenuScreen
from s3tui.ui.screens.settings import SWITCHES
from s3tui.ui.widgets.choices import PAGING, can_page

_MOVEMENT = {"commit", "up", "down", "left", "right", "palette"}


class Palette(CommandPalette):
    HELP = "Type part of a command's name, and choose it from the list."
    BINDINGS: ClassVar[list[BindingType]] = [bind("help", "app.help", show=False)]

    def dismiss(self, result: None = None) -> AwaitComplete:
        """Closes the palette only once, since a second call would close the screen below."""
        return super().dismiss() if self.is_active else AwaitComplete()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disables the paging keys until the list of commands has room on screen."""
        paging = action == "command_list" and parameters[0] in PAGING
        return not paging or any(map(can_page, self.query(CommandList)))


def commands(app: BaseApp, screen: Screen[Any]) -> Iterator[tuple[str, str, Callable[[], Any]]]:
    """Yields the title, note and action of each command that the palette offers on a screen."""
    seen = set()
    for key, (node, binding, enabled, tooltip) in screen.active_bindings.items():
        title = tooltip or binding.description.capitalize()
        wanted = (binding.show or binding.id) and binding.id not in _MOVEMENT
        if enabled and wanted and title and title not in seen and node in (app, screen):
            seen.add(title)
            yield title, f"Key: {key_name(key)}", partial(app.run_action, binding.action, node)
    if isinstance(screen, MenuScreen):
        for item in screen.items:
            yield item.name, item.note, partial(screen.enter, item)
    else:
        yield "Settings", "Look, pace and keys", app.action_settings
        yield "Main menu", "A game in progress is saved", app.screen_stack[0].pop_until_active
        yield "Quit", "A game in progress is saved", app.exit
    other = "light" if app.settings.theme == "dark" else "dark"
    yield f"Theme: {other}", "Change the colours", partial(app.change_settings, theme=other)
    for name, (title, note) in SWITCHES.items():
        now = getattr(app.settings, name)
        change = partial(app.change_settings, **{name: not now})
        yield f"{title}: turn {'off' if now else 'on'}", note, change
