from s3tui import Decision, Option


class Gambler:
    """Plays like steady, but stakes every throw on one coin."""

    def choose(self, decision: Decision) -> Option:
        return decision.options[0] if decision.kind == "coins" else decision.default
