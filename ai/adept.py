from s3tui import Decision, Lookahead, Option


class Adept:
    """Searches many options to the end of the turn, and plays small positions perfectly."""

    def __init__(self) -> None:
        self.lookahead = Lookahead(3, solving=True)

    def choose(self, decision: Decision) -> Option:
        return self.lookahead.best(decision.position)
