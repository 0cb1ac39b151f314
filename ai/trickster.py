from s3tui import Decision, Option, Temperament, instinct

NATURE = Temperament(name="Trickster", thrift=0, guile=1)


class Trickster:
    """Lives on stunts, grapples, injuries and the lie of the ground."""

    def choose(self, decision: Decision) -> Option:
        return instinct(decision.position, NATURE)
