from s3tui import Decision, Lookahead, Option

from .retreating import retreat_if_lost


class Adept:
    """Follows close choices through the next turn too, and plays small positions perfectly."""

    def __init__(self) -> None:
        self.lookahead = Lookahead(3, solving=True)

    def choose(self, decision: Decision) -> Option:
        return retreat_if_lost(decision) or self.lookahead.best(decision.position)
