from s3tui import Decision, Option


class Random:
    """Picks any option, each as likely as the next."""

    def choose(self, decision: Decision) -> Option:
        return decision.rng.choice(decision.options)
