"""The fight that the editor starts from when there is nothing to copy."""

from s3tui.modes.editing.session import Editing
from s3tui.modes.editing.shortcuts import AIM, first_line_up
from s3tui.modes.matching import nearest
from s3tui.packs.pack import CORE
from s3tui.ui.base_app import BaseApp
from s3tui.ui.s3.screens.roster import core_roster, heroes_on_offer


def new_fight(app: BaseApp, with_ground: bool = False) -> Editing:
    """Returns a fight of the player's first hero against the foe who comes nearest to them."""
    roster, hero = core_roster(app), heroes_on_offer(app)[0]
    foes = nearest([(foe,) for foe in roster.foes], [hero], AIM)
    ground = roster.grounds[0] if with_ground else None
    document = first_line_up(hero, foes, ground, app.library.pack(CORE))
    return Editing(app.library, document)
