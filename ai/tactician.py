from s3tui import Decision, Lookahead, Option


class Tactician:
    """Settles close choices by searching them to the end of the turn."""

    def __init__(self) -> None:
        self.lookahead = Lookahead()

    def choose(self, decision: Decision) -> Option:
        return self.lookahead.best(decision.position)
