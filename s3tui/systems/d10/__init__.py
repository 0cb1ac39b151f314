"""The skill rules of the Infinite Horror role-playing game: pools of exploding d10s."""

from s3tui.engine.system import System
from s3tui.systems.d10.characters import Character, Feat
from s3tui.systems.d10.scene import Scene
from s3tui.systems.d10.table import ARGUMENTS, TALLIES, condition, read_roll

SYSTEM = System(
    id="d10",
    name="d10 skills",
    credit="An unofficial rendering of the skill rules of the Infinite Horror TRPG.",
    activities={"scene": Scene},
    decisions=("approach spend task"),
    tables={"feats": Feat, "characters": Character},
    arguments=ARGUMENTS,
    roll=read_roll,
    tallies=TALLIES,
    condition=condition,
)
