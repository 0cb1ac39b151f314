from s3tui import Decision, Option

from .judges import MASTERLY, Judges


class Adept:
    """Searches ahead by rules of thumb, and plays perfectly where the position is small enough."""

    def __init__(self) -> None:
        self.judges = Judges(MASTERLY, solving=True, studying=False)

    def choose(self, decision: Decision) -> Option:
        return self.judges.best(decision.position)
