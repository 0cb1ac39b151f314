from s3tui import Decision, Option, Temperament, instinct

NATURE = Temperament(name="Guardian", risk=0.3, aggression=0.2, thrift=0.7, loyalty=1)


class Guardian:
    """Stands by the weakest ally or the objective, and strikes whoever comes near."""

    def choose(self, decision: Decision) -> Option:
        return instinct(decision.position, NATURE)
