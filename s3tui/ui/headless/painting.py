"""Painting a screen once its app is at rest, since nobody sees the frames on the way there."""

from typing import Any

from rich.console import RenderableType
from textual._compositor import Compositor
from textual.app import App
from textual.screen import Screen


class PaintsAtRest(Compositor):
    """Lays a screen out as usual, but leaves what has changed unpainted until `paint`."""

    def render_update(
        self,
        full: bool = False,
        screen_stack: list[Screen[Any]] | None = None,
        simplify: bool = False,
    ) -> RenderableType | None:
        """Renders a screenshot, which asks for the `full` screen, and skips any other frame."""
        return super().render_update(full, screen_stack, simplify) if full else None


def paint(app: App[Any]) -> None:
    """Paints what has changed on the top screen. Widgets learn from this where clicks land."""
    with app._context():
        Compositor.render_update(app.screen._compositor, screen_stack=app._background_screens)
