from s3tui import Decision, Option, instinct

from .retreating import retreat_if_lost


class Veteran:
    """Plays by a trained instinct, and gives each fighter the temperament that the pack does."""

    def choose(self, decision: Decision) -> Option:
        return retreat_if_lost(decision) or instinct(decision.position)
