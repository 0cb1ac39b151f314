from s3tui import Decision, Option, instinct


class Veteran:
    """Plays by a trained instinct, and gives each fighter the temperament that the pack does."""

    def choose(self, decision: Decision) -> Option:
        return instinct(decision.position)
