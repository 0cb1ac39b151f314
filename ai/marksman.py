from s3tui import Decision, Option, Temperament, instinct

NATURE = Temperament(
    name="Marksman", risk=0.25, aggression=0.3, guile=0.2, distance=1, target="weakest"
)


class Marksman:
    """Keeps range and cover, spreads the risk, and picks off the weakest."""

    def choose(self, decision: Decision) -> Option:
        return instinct(decision.position, NATURE)
