"""Stopping a burn, one's own or an ally's."""

from msgspec.structs import replace

from s3tui.engine.stages import Log, Option
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.state import Contest, FightState, Transition
from s3tui.systems.s3.combat.verb import Action, Check, register
from s3tui.systems.s3.declaration import Declaration
from s3tui.systems.s3.skills import REMEDY_SKILLS


class Remedy(Action, Check):
    """An action that stops a burn if its check succeeds."""

    forced = False
    uses = ("any", "any")

    def follow(
        self, field: Field, state: FightState, contest: Contest, margin: int, log: Log
    ) -> Transition:
        """Stops the patient's burn if the check succeeded. Gives `done`."""
        patient = state.acting if contest.patient is None else contest.patient
        cured = state.with_body(patient, replace(state.bodies[patient], burning=""))
        return "done", cured if margin >= 0 else state

    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Starts the check to stop the target's burn, or the actor's own. Gives `contest`."""
        treatment = Contest(self.name, Declaration(state.acting), patient=option.target)
        return "contest", replace(state, contest=treatment)


@register
class Douse(Remedy):
    """Stopping one's own burn."""

    name, order = "douse", 110
    aims = ("Stop the burning", "")
    results = ("Put out", "Still burns")
    lines = ("{who} stops the burning.", "{who} is still burning.")

    def offers(self, field: Field, state: FightState, targets: list[int]) -> list[Option]:
        """Offers to stop the actor's burn, if they have one."""
        return [Option("douse")] if state.bodies[state.acting].burning else []

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Stop the burning"."""
        return "Stop the burning"

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns Acrobatics for fire, and the remedy skills for any other burn."""
        return ("acrobatics",) if state.bodies[who].burning == "fire" else REMEDY_SKILLS


@register
class Treat(Remedy):
    """Stopping an ally's acid or poison burn."""

    name, order = "treat", 120
    aims = ("Treat {rival}'s burn", "")
    results = ("Stopped", "Still burns")
    lines = (
        "{who} finds the remedy for {other}'s burn.",
        "{who}'s remedy does nothing for {other}.",
    )

    def applies(self, field: Field) -> bool:
        """Whether any fighter has a remedy skill."""
        return any(skill in sheet.skills for sheet in field.sheets for skill in REMEDY_SKILLS)

    def offers(self, field: Field, state: FightState, targets: list[int]) -> list[Option]:
        """Offers each close ally with an acid or poison burn, to a free and trained actor."""
        who = state.acting
        sheet = field.sheets[who]
        if sheet.skills.keys().isdisjoint(REMEDY_SKILLS) or state.held(who):
            return []
        patients = [
            ally
            for ally in field.standing(state, sheet.side)
            if state.bodies[ally].burning in ("acid", "poison")
            and ally != who
            and field.gap(state, who, ally) == CLOSE
        ]
        return [Option("treat", target=ally) for ally in field.distinct(state, patients)]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Treat NAME's burn"."""
        return f"Treat {field.name(option.target)}'s burn"

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns the skills that can treat an acid or poison burn."""
        return REMEDY_SKILLS
