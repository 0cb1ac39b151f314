from s3tui import Decision, Option, Temperament, instinct

NATURE = Temperament(
    name="Berserker", risk=1, aggression=1, thrift=0.75, guile=0, distance=0, target="nearest"
)


class Berserker:
    """Charges in, stakes all on one coin, and presses every opening."""

    def choose(self, decision: Decision) -> Option:
        return instinct(decision.position, NATURE)
