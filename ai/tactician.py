from s3tui import Decision, Lookahead, Option

from .retreating import retreat_if_lost


class Tactician:
    """Settles close choices by searching them to the end of the turn."""

    def __init__(self) -> None:
        self.lookahead = Lookahead()

    def choose(self, decision: Decision) -> Option:
        return retreat_if_lost(decision) or self.lookahead.best(decision.position)
