"""Which reader describes which activity."""

from s3tui.play.position import Position
from s3tui.ui.reader import Reader
from s3tui.ui.s3.readers.campaign import CampaignReader
from s3tui.ui.s3.readers.chase import ChaseReader
from s3tui.ui.s3.readers.fight import FightReader
from s3tui.ui.s3.readers.story import StoryReader

_S3_READERS: dict[str, type[Reader]] = {
    "combat": FightReader,
    "mounted": FightReader,
    "chase": ChaseReader,
    "adventure": StoryReader,
    "campaign": CampaignReader,
}


def reader_for(position: Position) -> Reader:
    """The reader for the position's activity. One without its own is read from its board."""
    scenario = position.activity.scenario
    readers = _S3_READERS if scenario.system == "s3" else {}
    return readers.get(scenario.kind, Reader)(position)


def standing(position: Position) -> list[str]:
    """How things stand."""
    return reader_for(position).summary()


def ground(position: Position) -> list[str]:
    """The position's map."""
    return reader_for(position).map()


def sheets(position: Position) -> list[str]:
    """Everyone's sheets."""
    return [line for lines in reader_for(position).sheets().values() for line in lines]
