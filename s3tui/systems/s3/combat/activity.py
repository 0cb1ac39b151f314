"""A fight: its machine, and the stage that each phase runs."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from s3tui.engine.entries import Side, other
from s3tui.engine.machine import Flow
from s3tui.engine.routines import Routine
from s3tui.engine.stages import Ask, Auto, Choice, End, Link, Log, Option, Stage, Toss
from s3tui.systems.s3.body import Carried, bodies_of
from s3tui.systems.s3.combat import (
    announcing,
    contests,
    declaring,
    draws,
    endings,
    interruption,
    moves,
    openings,
    routines,
    telegraph,
    turns,
)
from s3tui.systems.s3.combat.awaited import MOURNED
from s3tui.systems.s3.combat.facts import TOPICS, facts
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.presenter import FightPresenter
from s3tui.systems.s3.combat.size import fight_size
from s3tui.systems.s3.combat.spec import Ride, Skirmish
from s3tui.systems.s3.combat.state import FightState, Mark, Spot, Status
from s3tui.systems.s3.combat.terms import counted_armor
from s3tui.systems.s3.combat.view import fight_view
from s3tui.systems.s3.combat.words import load_words
from s3tui.systems.s3.retreat import Retreated

load_words()
_SETTLED = {
    "ready": "move",
    "act": "action",
    "attack": "weapon",
    "contest": "skill",
    "done": "next",
}
_ROUND_CLOSED = {"again": "round", "draw": "recess_draw", "end": "aftermath"}
PHASES = {
    "round": {"begin": "next"},
    "next": {
        "turn": "who",
        "upkeep": "upkeep",
        "recess": "recess",
        "act": "action",
        "draw": "draw",
        "end": "aftermath",
        "announce": "announce_who",
        "announced": "announced",
    },
    "announce_who": {"act": "announce_move"},
    "announce_move": {"act": "announce_action", "done": "next"},
    "announce_action": {"done": "next"},
    "announced": {"act": "upkeep", "weak": "who"},
    "draw": {"done": "next"},
    "who": {"act": "upkeep"},
    "upkeep": {"ready": "move", "contest": "skill", "done": "next"},
    "move": {
        "act": "action",
        "attack": "weapon",
        "leave": "block",
        "contest": "skill",
        "done": "next",
    },
    "block": {"act": "action", "attack": "weapon", "contest": "skill", "done": "next"},
    "action": {"attack": "weapon", "contest": "skill", "done": "next"},
    "weapon": {"talent": "talent", "declare": "stunt"},
    "talent": {"declare": "stunt"},
    "skill": {"declare": "stunt"},
    "stunt": {"more": "stunt", "declare": "coins"},
    "coins": {"oppose": "defence", "throw": "throw"},
    "defence": {"talent": "defence_talent", "declare": "defence_stunt"},
    "defence_talent": {"declare": "defence_stunt"},
    "defence_stunt": {"more": "defence_stunt", "declare": "defence_coins"},
    "defence_coins": {"throw": "throw"},
    "throw": {"hit": "effect", "partial": "press", "tie": "tie_break", **_SETTLED},
    "tie_break": _SETTLED,
    "press": {"done": "next"},
    "effect": {"hit": "effect", "contest": "skill", "done": "next"},
    "recess": _ROUND_CLOSED,
    "recess_draw": {"done": "close"},
    "close": _ROUND_CLOSED,
    "aftermath": {"chase": "chase", "judge": "mercy", "over": "over"},
    "chase": {"resume": "aftermath"},
    "mercy": {"judged": "aftermath"},
    "over": {},
    "ruled": {"ready": "move", "act": "action", "done": "next"},
}
_OWN_TURN = ("who", "move", "action", "weapon", "talent", "skill", "stunt", "coins")
"""The phases in which the heroes may call the retreat. Each is named for its kind of decision."""
PHASES |= {phase: {**PHASES[phase], "retreat": "over"} for phase in _OWN_TURN}
_PLANNING = (*_OWN_TURN, "announce_who", "announce_move", "announce_action")
"""The phases in which a ruling may be made."""
PHASES |= {phase: {**PHASES[phase], "rule": "ruled"} for phase in _PLANNING}


class Fight(Field):
    flow = Flow("combat", PHASES)
    scenario_type = Skirmish
    state_type = FightState
    presenter_type = FightPresenter
    wager = "coins"
    actor_decision = "who"
    movement_verbs = ("go", "ride", "throw")
    passing_verbs = ("allow",)
    topics = TOPICS
    facts = facts
    view = fight_view
    armor = counted_armor
    stages: ClassVar[Mapping[str, Stage]] = {
        "round": Auto(turns.begin_round),
        "next": Auto(telegraph.next_turn),
        "draw": Toss(draws.declare_draw, draws.resolve_draw),
        "announce_who": Choice(announcing.offer_who, announcing.take_who),
        "announce_move": Choice(announcing.offer_move, announcing.take_move),
        "announce_action": Choice(announcing.offer_action, announcing.take_action),
        "announced": Auto(telegraph.begin_announced_turn),
        "who": Choice(turns.offer_who, turns.take_who),
        "upkeep": Auto(turns.upkeep),
        "move": Choice(telegraph.offer_move, telegraph.take_move),
        "block": Choice(moves.offer_block, moves.take_block),
        "action": Choice(telegraph.offer_action, telegraph.take_action),
        "weapon": Choice(declaring.offer_weapon, declaring.take_means),
        "skill": Choice(declaring.offer_skill, declaring.take_means),
        "talent": Choice(declaring.offer_talent, declaring.take_talent),
        "stunt": Choice(declaring.offer_stunt, declaring.take_stunt),
        "coins": Choice(declaring.offer_coins, declaring.take_coins),
        "defence": Choice(declaring.offer_defence, declaring.take_means),
        "defence_talent": Choice(declaring.offer_talent, declaring.take_talent),
        "defence_stunt": Choice(declaring.offer_stunt, declaring.take_stunt),
        "defence_coins": Choice(declaring.offer_coins, declaring.take_coins),
        "throw": Toss(contests.declare_throw, contests.resolve_throw, contests.alike),
        "tie_break": Toss(contests.declare_tie_break, contests.resolve_tie_break),
        "press": Choice(openings.offer_press, openings.take_press),
        "effect": Choice(openings.offer_effect, openings.take_effect),
        "recess": Auto(turns.end_round),
        "recess_draw": Toss(draws.declare_draw, draws.resolve_draw),
        "close": Auto(turns.close_round),
        "aftermath": Auto(endings.aftermath),
        "chase": Link(endings.enter_chase, endings.resume_from_chase),
        "mercy": Choice(endings.offer_mercy, endings.take_mercy),
        "over": End(endings.outcome),
        "ruled": Auto(interruption.resume),
    }

    def start(self, carried: Carried | None = None) -> FightState:
        """Returns the opening state, with each fighter placed and any carried wounds kept."""
        listed, reserves = self.sheets[: self.billed], self.sheets[self.billed :]
        brought = (*bodies_of(listed, carried), *bodies_of(reserves, None))
        mourns = "ally_falls" in self.powers.moments
        bodies = tuple(
            replace(body, fortitude=max(0, body.fortitude - sheet.role.wounded))
            for sheet, body in zip(self.sheets, brought, strict=True)
        )
        zones = list(self.links)
        spots = tuple(
            Spot(
                sheet.role.zone or zones[0 if sheet.side == "heroes" else -1],
                "down" if bodies[who].down else self._entrance(who),
                sheet.role.hidden,
                place=sheet.role.place if self.mounted else 0,
                mount=who if self.mounted and who not in self.bystanders else None,
                traits=tuple(map(Mark, self.powers.inborn(sheet))),
                used=(MOURNED,) if mourns and bodies[who].down else (),
            )
            for who, sheet in enumerate(self.sheets)
        )
        return FightState(bodies, spots, came_in=bodies if self.scenario.goals else ())

    def _entrance(self, who: int) -> Status:
        """Returns the status with which a conscious fighter starts the fight."""
        if who >= self.billed:
            return "absent"
        if who in self.bystanders:
            return "aside"
        return "up" if self.brought[who] is None else "waiting"

    def timeless(self, state: FightState) -> FightState:
        """Returns the state with its round capped at the last one that the scenario depends on."""
        if state.round <= 1 or state.ending or self.powers.clocked:
            return state
        rounds = [twist.round or 0 for twist in self.scenario.events]
        rounds += [goal.within + 1 for goal in self.scenario.goals if goal.within]
        # Under `telegraph` the first round has rules of its own.
        last = max(
            [2 if self.rules.telegraph else 1, self.ground(state).objective.rounds or 0, *rounds]
        )
        return replace(state, round=last) if state.round > last else state

    def opens_showdown(self, state: FightState, ask: Ask) -> bool:
        """Whether this is the first of two opposed choices of coins, and no effect needs them."""
        if len(self.powers.bands) > 1:
            return False  # the coins decide which effects hold
        return ask.kind == "coins" and bool(state.pending.second) and not state.pending.first.coins

    def solver_work(self, state: FightState) -> float:
        """Estimates the work of solving the fight from here, or infinity if it is hopeless."""
        return fight_size(self, state)

    def other_side_first(self) -> tuple[Side, Skirmish]:
        """Returns the side that moves second, and a copy of the scenario where it moves first."""
        side = other(self.scenario.first)
        return side, replace(self.scenario, first=side)

    def defending(self, state: FightState) -> bool:
        """Whether the decision falls to someone other than the actor, such as a defender."""
        contest = state.contest
        if contest is None:
            return False
        if contest.first.who != state.actor:
            return True
        return declaring.answering(contest) or (contest.purpose == "leave" and not contest.blocked)

    def recommended_option(self, state: FightState, ask: Ask) -> Option:
        """Returns the default option, unless another puts the foe out at no cost."""
        return routines.recommended_option(self, state, ask)

    def cancels(self, state: FightState, ask: Ask, option: Option) -> Option | None:
        """Returns the declared talent if this choice of coins would rule it out, else None."""
        return declaring.ruled_out_talent(self, state, option) if ask.kind == "coins" else None

    def routine(self, state: FightState, ask: Ask) -> Routine | None:
        """Returns the kind of routine that the decision is, or None if it is not routine."""
        return routines.routine(self, state, ask)

    def may_retreat(self, state: FightState, ask: Ask) -> bool:
        """Whether the `retreat` rule is on, and a hero is choosing what to do with their turn."""
        if not self.rules.retreat or ask.side != "heroes" or ask.kind not in _OWN_TURN:
            return False
        return not self.defending(state) and state.interrupted is None

    def retreat(self, state: FightState, log: Log) -> tuple[str, FightState]:
        """Ends the fight as a loss, with no chase. Gives `retreat`."""
        log.append(Retreated())
        between = replace(state, actor=None, contest=None, announced=None)
        return "retreat", endings.end_fight(between, "retreated")

    def may_rule(self, state: FightState, ask: Ask) -> bool:
        """Whether a side is planning a turn, and is not defending or in the middle of a throw."""
        return ask.kind in _OWN_TURN and interruption.can_interrupt(state)

    def is_decided(self, state: FightState) -> bool:
        """Whether the fight has ended, though a chase or the fate of the beaten may follow."""
        return bool(state.ending)

    def turn_start(self, state: FightState, who: int) -> tuple[str, FightState]:
        """Returns the `upkeep` phase and the state in which the fighter would start a turn now."""
        plan = state.announced
        if plan and plan.actor == who and (start := telegraph.announced_turn(self, state)):
            return start
        if plan and (plan.stage != "coming" or self.sheets[who].side == "foes"):
            plan = None
        return "upkeep", turns.turn_given(
            self, replace(state, announced=plan, announcing=None), who
        )

    def rehearsal(self, state: FightState) -> tuple[str, FightState] | None:
        """Returns where the choice that the foes are announcing would be made in a turn now."""
        return None if state.announcing is None else announcing.rehearsal(self, state)

    def throw_is_settled(self, state: FightState, ask: Ask | None) -> bool:
        """Whether the last throw is over, with no hit to apply or draw due between turns."""
        return not (state.opening or (state.draws and state.actor is None))


class MountedFight(Fight):
    flow = Flow("mounted", PHASES)
    scenario_type = Ride
