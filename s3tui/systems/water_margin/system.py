"""What the system declares about itself."""

from s3tui.engine.system import System
from s3tui.systems.water_margin.blocks import stat_block
from s3tui.systems.water_margin.characters import Character
from s3tui.systems.water_margin.chase.activity import Chase
from s3tui.systems.water_margin.doubts import doubts
from s3tui.systems.water_margin.notation import ARGUMENTS, TALLIES, condition, read_roll
from s3tui.systems.water_margin.presets import preset
from s3tui.systems.water_margin.scene.activity import Scene
from s3tui.systems.water_margin.scene.spec import Disease, Gait, Poison
from s3tui.systems.water_margin.sheets import SHEETS
from s3tui.systems.water_margin.tasks import Task

SYSTEM = System(
    id="water-margin",
    name="Outlaws of the Water Margin",
    credit="An unofficial rendering of Outlaws of the Water Margin, by Paul Mason.",
    summary=("One outlaw of Song China climbs, bluffs and flees, on two dice that must roll low."),
    activities={"scene": Scene, "chase": Chase},
    decisions=(
        "way strategy mend subject attempt notice save fall breath surface opposed rally recovery "
        "poison treatment disease claim study regime lesson route pace effort"
    ),
    tables={
        "tasks": Task,
        "gaits": Gait,
        "poisons": Poison,
        "diseases": Disease,
        "characters": Character,
    },
    arguments=ARGUMENTS,
    roll=read_roll,
    presets={"tasks": preset},
    sheets=SHEETS,
    stat_block=stat_block,
    tallies=TALLIES,
    condition=condition,
    doubts=doubts,
)
