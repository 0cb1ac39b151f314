from s3tui import Decision, Lookahead, Option

from .retreating import retreat_if_lost


class Master:
    """Learns each fight, searches many options for two turns, and solves small positions."""

    effort = 10

    def __init__(self) -> None:
        self.lookahead = Lookahead(self.effort, solving=True)

    def choose(self, decision: Decision) -> Option:
        return retreat_if_lost(decision) or self.lookahead.best(decision.position)
