from s3tui import Decision, Option


class Steady:
    """Closes in, uses its best weapon and defence, throws every coin, and takes no chances."""

    def choose(self, decision: Decision) -> Option:
        return decision.default
