"""What the system declares about itself."""

from s3tui.engine.system import System
from s3tui.systems.steamfunk.activity import Conflict
from s3tui.systems.steamfunk.blocks import stat_block
from s3tui.systems.steamfunk.characters import Character, Weapon
from s3tui.systems.steamfunk.doubts import doubts
from s3tui.systems.steamfunk.notation import ARGUMENTS, TALLIES, condition, read_roll
from s3tui.systems.steamfunk.sheets import SHEETS
from s3tui.systems.steamfunk.spec import Ploy
from s3tui.systems.steamfunk.text import NARRATION

SYSTEM = System(
    id="steamfunk",
    name="Steamfunkateers",
    credit="An unofficial rendering of the conflict rules of Balogun Ojetade's Steamfunkateers.",
    summary=(
        "Steam-age heroes of Africa and its diaspora fight as a team, "
        "rolling handfuls of dice for sixes."
    ),
    activities={"combat": Conflict},
    decisions=("action defence move muster review stance training"),
    tables={"weapons": Weapon, "ploys": Ploy, "characters": Character},
    arguments=ARGUMENTS,
    roll=read_roll,
    sheets=SHEETS,
    stat_block=stat_block,
    tallies=TALLIES,
    condition=condition,
    doubts=doubts,
    narration=lambda entries: NARRATION,
)
