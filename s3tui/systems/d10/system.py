"""What the system declares about itself."""

from s3tui.engine.system import System
from s3tui.systems.d10.activity import Scene
from s3tui.systems.d10.blocks import stat_block
from s3tui.systems.d10.characters import Character, Feat
from s3tui.systems.d10.doubts import doubts
from s3tui.systems.d10.notation import ARGUMENTS, TALLIES, condition, read_roll
from s3tui.systems.d10.sheets import SHEETS

SYSTEM = System(
    id="d10",
    name="d10 skills",
    credit="An unofficial rendering of the skill rules of the Infinite Horror TRPG.",
    summary=("A team of specialists works against the clock, rolling pools of ten-sided dice."),
    activities={"scene": Scene},
    decisions=("approach spend task"),
    tables={"feats": Feat, "characters": Character},
    arguments=ARGUMENTS,
    roll=read_roll,
    sheets=SHEETS,
    stat_block=stat_block,
    tallies=TALLIES,
    condition=condition,
    doubts=doubts,
)
