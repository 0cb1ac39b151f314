"""What the system declares about itself."""

from s3tui.engine.system import System
from s3tui.systems.shock.blocks import stat_block
from s3tui.systems.shock.characters import Armor, Character, Mount, Weapon
from s3tui.systems.shock.doubts import doubts
from s3tui.systems.shock.fight.activity import Fight
from s3tui.systems.shock.notation import ARGUMENTS, TALLIES, condition, read_roll
from s3tui.systems.shock.race.activity import Race
from s3tui.systems.shock.sheets import SHEETS

NARRATION = {
    "shock_hit": ("actor", "target", "weapon"),
    "shock_miss": ("actor", "target", "weapon"),
    "shock_graze": ("target",),
    "shock_push": ("actor",),
}

SYSTEM = System(
    id="shock",
    name="Shock",
    credit="An unofficial rendering of the Shock rules of Daddy Warpig's Infinity Gaming System.",
    summary=("Action-film fights and races, where exhaustion stops as many people as wounds do."),
    activities={"combat": Fight, "chase": Race},
    decisions=("action attack pace rating"),
    tables={"weapons": Weapon, "armor": Armor, "mounts": Mount, "characters": Character},
    arguments=ARGUMENTS,
    roll=read_roll,
    sheets=SHEETS,
    stat_block=stat_block,
    tallies=TALLIES,
    condition=condition,
    doubts=doubts,
    narration=lambda entries: NARRATION,
)
