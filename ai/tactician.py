from s3tui import Decision, Lookahead, Option


class Tactician:
    """Weighs the exact outcome of the next exchange."""

    def __init__(self) -> None:
        self.lookahead = Lookahead()

    def choose(self, decision: Decision) -> Option:
        return self.lookahead.best(decision.position)
