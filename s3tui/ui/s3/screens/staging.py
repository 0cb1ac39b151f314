"""A page that sets up a fight, with its ground and sides drawn below."""

from textual.app import ComposeResult
from textual.events import Resize

from s3tui.ui.s3.screens.simulation import SimulationPage
from s3tui.ui.s3.widgets.ground import GroundPreview


class StagingPage(SimulationPage):
    """A page that sets up a fight, above a preview of its ground."""

    DEFAULT_CSS = """
    StagingPage {
        #listing { layout: horizontal; height: 13; }
        &.-tall #listing { height: 16; }
        #listing #lines { height: 100%; max-height: 100%; }
        #listing #detail { width: 1fr; height: 100%; }
        GroundPreview { height: 1fr; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.preview = GroundPreview()

    @property
    def roomy(self) -> bool:
        """Whether a fighter's figures fit on one line with their name."""
        return self.app.size.width >= 110

    def on_resize(self, event: Resize) -> None:
        """Builds the list's rows again for the new size."""
        self.relist()

    def body(self) -> ComposeResult:
        """Yields the list page's widgets, and then the preview of the ground."""
        yield from super().body()
        yield self.preview
