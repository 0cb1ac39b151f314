"""Hiding, and finding an enemy by eye or by ear."""

from msgspec.structs import replace

from s3tui.engine.stages import Log, Option
from s3tui.systems.s3.combat.field import CLOSE, LONG, UNSEEN, Field
from s3tui.systems.s3.combat.state import Contest, FightState, Transition, start_contest
from s3tui.systems.s3.combat.verb import Action, Check, Opposed, OpposedResult, register


@register
class Search(Action, Opposed):
    name, order, forced, seeking = "search", 130, False, True
    aims = ("Search for {rival}", "Stay hidden from {who}")
    uses = ("any", "any")
    results = ("Found", "Not found")
    lines = ("{who} finds {other}.", "{who} finds no trace of {other}.")

    def offers(self, field: Field, state: FightState, targets: list[int]) -> list[Option]:
        """Offers each hidden enemy within long range, unless the actor is blind or held."""
        who, hidden = state.acting, field.lineup(state).hidden
        if not hidden or state.bodies[who].blind or state.held(who):
            return []
        hidden = [enemy for enemy in field.enemies_within(state, who, LONG) if enemy in hidden]
        return [Option("search", target=enemy) for enemy in field.distinct(state, hidden)]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Search for" with the enemy's name."""
        return f"Search for {field.name(option.target)}"

    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Starts the contest to find the hidden enemy. Gives `contest`."""
        return "contest", start_contest(state, self.name, option.target)

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns Awareness for the searcher, and Stealth for the hidden enemy."""
        return ("awareness",) if who == state.actor else ("stealth",)

    def follow(
        self, field: Field, state: FightState, result: OpposedResult, log: Log
    ) -> Transition:
        """Reveals the hidden enemy if the actor won. Gives `done`."""
        return "done", state.with_spot(result.contest.rival, hidden=False) if result.won else state


@register
class Listen(Action, Check):
    """A blind fighter's check to find the enemies in the zone. It leaves them their action."""

    name, order, forced, seeking = "listen", 140, False, True
    aims = ("Listen for an enemy", "")
    uses = ("any", "any")
    results = ("Heard", "Not heard")
    lines = ("{who} hears a footfall.", "{who} hears nothing useful.")

    def offers(self, field: Field, state: FightState, targets: list[int]) -> list[Option]:
        """Offers a blind actor one try a turn to hear a close enemy whom they have not found."""
        who = state.acting
        body = state.bodies[who]
        if not body.blind or body.deaf or state.heard is not None or state.held(who):
            return []
        near = field.enemies_within(state, who, CLOSE)
        felt = state.spots[who].felt
        audible = any(not (state.spots[enemy].hidden or enemy in felt) for enemy in near)
        return [Option("listen")] if audible else []

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Listen for an enemy"."""
        return "Listen for an enemy"

    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Starts the check to hear nearby enemies. Gives `contest`."""
        return "contest", start_contest(state, self.name, None)

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns Awareness, the only skill for listening."""
        return ("awareness",)

    def follow(
        self, field: Field, state: FightState, contest: Contest, margin: int, log: Log
    ) -> Transition:
        """Records in `state.heard` whether the check succeeded. Gives `act`."""
        return "act", replace(state, heard=margin >= 0)


@register
class Hide(Action, Opposed):
    name, order, forced = "hide", 150, False
    aims = ("Hide from {rival}", "Keep {who} in sight")
    uses = ("movement", "any")
    results = ("Hidden", "Seen")
    lines = ("{who} vanishes from {other}'s sight.", "{other} keeps {who} in sight.")

    def applies(self, field: Field) -> bool:
        """Whether the fight is on foot and any fighter has Stealth."""
        return not field.mounted and any("stealth" in sheet.skills for sheet in field.sheets)

    def offers(self, field: Field, state: FightState, targets: list[int]) -> list[Option]:
        """Offers hiding to an actor with Stealth and a way to hide, unless burning or held."""
        who = state.acting
        sheet, spot = field.sheets[who], state.spots[who]
        if "stealth" not in sheet.skills or spot.hidden or state.bodies[who].burning:
            return []
        covered = _covered(field, state) or (sheet.distracts and not spot.distracted)
        return [Option("hide")] if covered and not state.held(who) else []

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Hide"."""
        return "Hide"

    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Starts a contest with the keenest watching enemy, or hides the actor if unwatched.

        It uses up the actor's distraction if they have no other way to hide.
        """
        who = state.acting
        if not _covered(field, state):
            state = state.with_spot(who, distracted=True)
        watchers = [
            enemy
            for enemy in field.enemies(state, who)
            if not state.bodies[enemy].blind and field.gap(state, enemy, who) < UNSEEN
        ]
        if not watchers:
            return "done", state.with_spot(who, hidden=True)
        return "contest", start_contest(state, self.name, field.best_at(watchers, "awareness"))

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns Stealth for the actor, and Awareness for the watcher."""
        return ("stealth",) if who == state.actor else ("awareness",)

    def follow(
        self, field: Field, state: FightState, result: OpposedResult, log: Log
    ) -> Transition:
        """Hides the actor if they won. Gives `done`."""
        return "done", state.with_spot(state.acting, hidden=True) if result.won else state


def _covered(field: Field, state: FightState) -> bool:
    """Whether the actor can hide without using anything up."""
    return field.sheets[state.acting].hides or field.zone(state, state.acting).distraction
