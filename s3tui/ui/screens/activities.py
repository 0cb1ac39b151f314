"""Which screen a game is on."""

from s3tui.ui.s3.screens.run import RunScreen
from s3tui.ui.s3.screens.scene import SceneScreen
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.play import PlayScreen
from s3tui.ui.screens.result import ResultScreen
from s3tui.ui.session import Session


def screen_for(session: Session) -> PlayScreen:
    activity = session.position.activity
    if activity.scenario.kind == "campaign":
        return RunScreen(session, _next)
    return (SceneScreen if activity.episodic else PlayScreen)(session, _next)


def _next(session: Session) -> Page:
    """The next activity's screen, or the result."""
    if session.untold:
        session.tell()
        return screen_for(session)
    session.app.warn(session.saved.finish(session.app.settings.ally))
    return ResultScreen(session)
