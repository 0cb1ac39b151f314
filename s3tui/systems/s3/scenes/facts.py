"""What an adventure adds to the balance report, beside its fights and chases."""

from collections.abc import Iterator

from s3tui.engine.facts import Fact, Topic, Transcript
from s3tui.systems.s3.facts import RISK, TRICKS, Throws
from s3tui.systems.s3.scenes.events import CheckGraded, SceneOpened
from s3tui.systems.s3.scenes.plot import Plot

SCENES = Topic("scenes", "Scenes", "The share of playthroughs that reach each.")
TOPICS = (TRICKS, RISK, SCENES)


def facts(plot: Plot, played: Transcript) -> Iterator[Fact]:
    """Yields the facts of each graded check in a game, and whether each scene was seen."""
    throws, seen = Throws(plot), set()
    for event in throws.events(played):
        if isinstance(event, CheckGraded):
            yield from throws.settled(event.actor, "try", event.total > event.against)
        elif isinstance(event, SceneOpened):
            seen.add(event.scene)
    yield from (Fact(SCENES, scene, scene in seen) for scene in plot.scenario.scenes)
