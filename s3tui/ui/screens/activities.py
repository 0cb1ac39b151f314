"""Which screen a game is on."""

from s3tui.ui import registry
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.play import PlayScreen
from s3tui.ui.screens.result import ResultScreen
from s3tui.ui.session import Session


def screen_for(session: Session) -> PlayScreen:
    """Returns a new play screen of the class that suits the session's current activity."""
    part = registry.PLAY_SCREENS.get(session.position.activity.flow.name)
    screen: type[PlayScreen] = registry.load(part) if part else PlayScreen
    return screen(session, _next)


def _next(session: Session) -> Page:
    """Returns the next activity's screen, or else finishes the game and returns its result."""
    if session.untold:
        session.tell()
        return screen_for(session)
    session.app.warn(session.saved.finish(session.app.settings.ally))
    part = registry.RESULT_SCREENS.get(session.position.activity.flow.name)
    result: type[ResultScreen] = registry.load(part) if part else ResultScreen
    return result(session)
