"""Fast combat: one opposed throw for the exchange, or for the whole fight."""

from s3tui.engine.stages import Log, Option
from s3tui.systems.s3.body import Wound
from s3tui.systems.s3.combat.endings import end_fight
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import knock_out_outright, land_blow
from s3tui.systems.s3.combat.reach import reaching
from s3tui.systems.s3.combat.state import FightState, Transition, start_contest
from s3tui.systems.s3.combat.terms import soak
from s3tui.systems.s3.combat.verb import Action, Opposed, OpposedResult, register
from s3tui.systems.s3.skills import WEAPON_SKILLS


@register
class Fast(Action, Opposed):
    name, order, forced, armed = "fast", 30, True, True
    aims = ("One throw against {rival}", "One throw against {who}")
    uses = ("attack", "attack")
    results = ("You win", "You lose")
    lines = (
        "One pass decides it, and {who} is quicker than {other}.",
        "One pass decides it, and {other} is quicker than {who}.",
    )
    mutual = True

    def applies(self, field: Field) -> bool:
        """Whether the rules allow fast combat."""
        return field.rules.fast != "off"

    def offers(self, field: Field, state: FightState, targets: list[int]) -> list[Option]:
        """Offers fast combat with each target."""
        return [Option("fast", target=target) for target in targets]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Fast combat with" and the target's name."""
        return f"Fast combat with {field.name(option.target)}"

    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Starts one opposed weapon throw against the target. Gives `attack`."""
        return "attack", start_contest(state, self.name, option.target)

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns every weapon skill, for either party."""
        return WEAPON_SKILLS

    def answers(self, field: Field, state: FightState, who: int) -> tuple[str, tuple[Option, ...]]:
        """Offers every weapon of the rival's, with those that could strike back first."""
        near = [weapon.id for weapon in reaching(field, state, who, state.acting)]
        weapons = dict.fromkeys([*near, *field.arsenal(state, who)])
        return "weapon", tuple(Option("weapon", weapon) for weapon in weapons)

    def follow(
        self, field: Field, state: FightState, result: OpposedResult, log: Log
    ) -> Transition:
        """Lands the winner's blow if their weapon reaches. Gives `done`.

        Unless the rule is `exchange`, the blow is a knockout that ends the fight.
        """
        first, second = result.contest.first, result.contest.second
        assert second
        winner, loser = (first, second.who) if result.won else (second, first.who)
        weapon = field.arsenal(state, winner.who)[winner.weapon]
        if weapon not in reaching(field, state, winner.who, loser):
            return "done", state
        blow = soak(field, state, loser, weapon.element).of(result.force)
        if field.rules.fast == "exchange":
            return "done", land_blow(field, state, winner.who, loser, weapon, blow, log)
        wound = Wound("heavy", max(1, blow), weapon.lethal)
        state = knock_out_outright(state, loser, winner, wound, "blow", log)
        return "done", end_fight(state, "won" if field.sheets[loser].side == "foes" else "beaten")
