"""Which screen shows which activity."""

from importlib import import_module

from s3tui.ui.screens.play import PlayScreen
from s3tui.ui.session import Session

_SCREENS = {
    "combat": "combat:CombatScreen",
    "mounted": "combat:RoadScreen",
    "chase": "chase:ChaseScreen",
    "adventure": "scene:SceneScreen",
}


def screen_for(session: Session) -> PlayScreen:
    """The screen of the machine that is running, or the generic board."""
    machine = session.position.activity.flow.name
    module, _, name = _SCREENS.get(machine, "board:BoardScreen").partition(":")
    screen: PlayScreen = getattr(import_module(f"s3tui.ui.screens.{module}"), name)(session)
    return screen
