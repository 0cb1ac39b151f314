"""The screen of a campaign's run, between its fights."""

from typing import ClassVar

from textual.binding import BindingType

from s3tui.systems.s3.campaign.text import OWN
from s3tui.ui.keys import bind
from s3tui.ui.s3.screens.scene import SceneScreen
from s3tui.ui.s3.views.campaign import CampaignView

_LINE_SECONDS = 0.09
_BESIDE_PROSE = ("patient", "muster", "training")
"""The campaign's own decisions that have no map or cards to show in place of the prose."""


class RunScreen(SceneScreen):
    """The play screen for a campaign's roads, markets and events."""

    DEFAULT_CSS = """
    RunScreen {
        #page { height: 1fr; }
        Atlas { height: 1fr; padding: 0 2; }
        Wares { height: 1fr; padding: 0 0 0 2; }
        &.-tall Wares { height: auto; }
        &.-tall Atlas { padding: 1 1 0 2; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("others", "orders", purpose="Give standing orders", show=False),
        bind("delegate", show=False),
        bind("save", show=False),
    ]
    view: CampaignView

    def make_view(self) -> CampaignView:
        """Returns a new view of the campaign's prose, map, wares and company."""
        return CampaignView(self.session.position)

    @property
    def _kind(self) -> str:
        """The kind of the decision being made, or empty if there is none."""
        return self.draft.step.ask.kind if self.draft else ""

    @property
    def _reading(self) -> bool:
        """Whether prose is still to be read. The map and the wares wait, as they replace it."""
        if self._kind == "lesson":
            return False  # the prose was on show while the talent was picked
        if self._kind not in OWN or self._kind in _BESIDE_PROSE:
            return super()._reading
        return any(beat.tone == "prose" for beat in self.prose.unread)

    def draw(self) -> None:
        """Shows the new prose, or else the map or wares. A map that has just come is animated."""
        self._copy(self.session.told)
        mapped = self.view.atlas.display
        self.view.wanted = not self._reading
        super().draw()
        self.sub_title = self.view.draw(self.position, self.draft)
        # The cards say what each ware does, so the strip need not.
        if self._reading:
            self.advice.display = False
        elif self.view.wares.display:
            self.advice.show(self.draft, explained=True)
        if self.view.atlas.display and not mapped and self.s3.settings.animation:
            self._cast_line(0)

    def _cast_line(self, fallen: int) -> None:
        """Shows the omen's first `fallen` lines, and schedules the next."""
        self.view.atlas.cast = fallen
        self.view.atlas.redraw()
        if fallen < 6:
            self.set_timer(_LINE_SECONDS, lambda: self._cast_line(fallen + 1))

    def lay_out(self) -> None:
        """Sizes the panels, leaving out the coin tray at the campaign's own decisions."""
        super().lay_out()
        if self._kind in OWN:
            self.tray.display = False
            if not self.has_class("-tall"):
                self.lower.styles.height = max(6, min(self.panel.need + 2, 8))

    def on_prose_view_resized(self) -> None:
        """Redraws the screen, since the prose's new size changes how much of it fits."""
        self.show()

    def action_commit(self) -> None:
        """Dismisses the prose if its last page is being read, or else commits as usual."""
        if self._reading and not self.prose.more:
            self.prose.mark_read()
            self.show()
        else:
            super().action_commit()
