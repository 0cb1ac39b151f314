"""An attack between two of the Table's characters, declared from what was typed."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import product
from math import prod
from random import Random
from typing import NamedTuple, cast

from msgspec.structs import replace

from s3tui.engine.dice import Result
from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Ask, Log, Option
from s3tui.modes.table.names import Named, only_one
from s3tui.modes.table.s3.checks import coins_for, with_bonus
from s3tui.modes.table.s3.figures import Figure
from s3tui.modes.table.s3.staging import Staging
from s3tui.modes.table.steps import Means, Risk, Step
from s3tui.play.position import Position, kinds_of
from s3tui.systems.s3.combat.awaited import run_pending_effects
from s3tui.systems.s3.combat.declaring import largest_pool
from s3tui.systems.s3.combat.effect_text import effect_text
from s3tui.systems.s3.combat.reach import reaching
from s3tui.systems.s3.combat.state import start_contest
from s3tui.systems.s3.combat.verbs.attack import defences
from s3tui.systems.s3.declaration import NO_MORE, Declaration
from s3tui.systems.s3.effects import Moment
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.skills import skill_name
from s3tui.systems.s3.throws import Effort

CIRCUMSTANCES = ("close", "hidden", "moved")
"""What may be typed after a comma, since the Table does not know where anybody stands."""


class _Plan(NamedTuple):
    """What one side means to declare."""

    means: Option
    additions: dict[Option, str]
    """Its talent and tricks, with their names."""
    coins: int | None


class Attack:
    """An attack that is ready for its defence to be chosen. Without a target, only it is thrown."""

    def __init__(self, attacker: Figure, weapon: Weapon, named: Named, target: Figure | None):
        extras = [word.casefold() for word in named.extras]
        distance = "close" if "close" in extras else weapon.range
        self._staging = staging = Staging(attacker, target, distance)
        self._named = named._replace(extras=tuple(w for w in extras if w not in CIRCUMSTANCES))
        self._weapon = weapon
        self._log: Log = []
        field, who = staging.field, staging.actor
        state = staging.turn()
        if target and field.reactive:
            state = run_pending_effects(field, state, self._log)
        state = replace(state, moved="moved" in extras)
        state = state.with_spot(who, hidden="hidden" in extras)
        if weapon.id not in [one.id for one in reaching(field, state, who, staging.rival)]:
            raise BadInput(f"{attacker.name} cannot attack with {weapon.name} now.")
        self._state = start_contest(state, "attack", staging.rival)

    def defences(self) -> list[tuple[Means, str, Option]]:
        """The target's defences, the best first, each with the name of its skill."""
        field, rival, weapon = self._staging.field, self._staging.rival, self._weapon
        declared = Declaration(self._staging.actor, weapon.skill, weapon.id)
        state = replace(self._state, contest=replace(self._state.pending, first=declared))
        options = tuple(defences(field, state, rival))
        ask, found = Ask("defence", field.sheets[rival].side, rival, options), []
        for option in options:
            parry = field.arsenal(state, rival)[option.what] if option.verb == "parry" else None
            skill = skill_name(parry.skill if parry else option.what)
            label = field.presenter.label(state, ask, option)
            found.append((Means(parry.name if parry else skill, label), skill, option))
        return found

    def declared(self, answer: Named | None) -> "DeclaredAttack":
        """Declares both sides' throws. Raises `BadInput` if the rules do not allow one."""
        staging, field, log = self._staging, self._staging.field, [*self._log]
        offered = self.defences()
        defence = offered[0][2]
        if answer and answer.means:
            names = [(name, one) for means, skill, one in offered for name in (means.name, skill)]
            defence = only_one(answer.means, names, f"{answer.character.name}'s defences here")
        sides = {staging.actor: self._named} | ({staging.rival: answer} if answer else {})
        plans = {
            staging.actor: self._plan(
                staging.actor, Option("weapon", self._weapon.id), self._named
            ),
            staging.rival: self._plan(staging.rival, defence, answer),
        }
        position = staging.graph.at("weapon", self._state, log)
        while ask := position.ask:
            position = position.after(_planned(plans[ask.actor], ask), log)
        contest = position.state.pending
        dice, titles = [], []
        for declared, die in zip((contest.first, contest.second), position.dice, strict=True):
            if named := sides.get(declared.who):
                plan = plans[declared.who]
                self._check_additions(plan, declared)
                coins_for(named, largest_pool(field, position.state, declared))
                dice.append(with_bonus(cast(Effort, die), named.bonus))
                weapon = field.arsenal(position.state, declared.who).get(declared.weapon)
                means = [weapon.name if weapon else skill_name(declared.skill)]
                means += plan.additions.values()
                titles.append(f"{named.character.name}, {' and '.join(means)}")
        return DeclaredAttack(staging, position, log, tuple(dice), " vs ".join(titles))

    def _plan(self, who: int, means: Option, named: Named | None) -> _Plan:
        """Finds the talent and tricks that one side's typed extras stand for."""
        if named is None:
            return _Plan(means, {}, None)
        field, attacking = self._staging.field, who == self._staging.actor
        powers = field.powers.of(self._state, who, "attack" if attacking else "defend")
        tricks = field.tricks(self._state, who, "attack" if attacking else "defence")
        names = {Option("talent", p.source.id): p.source.name for p in powers if p.chosen}
        names |= {Option("trick", trick.id): trick.name for trick in tricks}
        on_offer = [(name, option) for option, name in names.items()]
        what = f"{named.character.name}'s talents and tricks"
        chosen = [only_one(word, on_offer, what) for word in named.extras]
        return _Plan(means, {option: names[option] for option in chosen}, named.coins)

    def _check_additions(self, plan: _Plan, declared: Declaration) -> None:
        """Raises `BadInput` if the rules left one of the plan's talents or tricks out."""
        field, who = self._staging.field, declared.who
        for option, name in plan.additions.items():
            if option.verb == "trick" and option.what not in declared.tricks:
                reason = "Each trick needs 1 Breath and a skill of its own."
            elif option.verb == "talent" and option.what != declared.talent:
                moment: Moment = "attack" if who == self._staging.actor else "defend"
                powers = field.powers.of(self._state, who, moment)
                effect = next(p.effect for p in powers if p.chosen and p.source.id == option.what)
                reason = "A throw takes one talent." if declared.talent else effect_text(effect)
            else:
                continue
            raise BadInput(f"{field.name(who)} cannot use {name} here. {reason}")


def _planned(plan: _Plan, ask: Ask) -> Option:
    """The plan's answer to a question. What is not on offer is left out, and noticed later."""
    wanted = (plan.means, *plan.additions, Option("coins", count=plan.coins or 0))
    unplanned = NO_MORE if NO_MORE in ask.options else ask.options[ask.default]
    return next((option for option in ask.options if option in wanted), unplanned)


class DeclaredAttack(NamedTuple):
    """An attack whose coins are about to be thrown."""

    staging: Staging
    position: Position
    log: Log
    dice: tuple[Effort, ...]
    title: str

    def paid(self) -> Step:
        """What declaring it has cost, for an attack whose result the rules do not apply."""
        return Step(self.staging.told(self.log), self.staging.changes(self.position.state))

    def settle(self, results: tuple[Result, ...], rng: Random) -> Step:
        """Applies the thrown results, as far as the first choice."""
        log = [*self.log]
        return self.staging.follow(self.position.landed(results, log), log, rng)

    def risks(self) -> Sequence[Risk]:
        """The chances of harm to each, if a hit wounds and a partial failure disengages."""
        kind_of = kinds_of(self.position)
        samples: dict[Hashable, tuple[Result, ...]] = {}
        chances: dict[Hashable, float] = defaultdict(float)
        for landing in product(*[die.odds() for die in self.dice]):
            results = tuple(result for result, _ in landing)
            kind = kind_of(*results)
            samples.setdefault(kind, results)
            chances[kind] += prod(chance for _, chance in landing)
        hurt, out, before = [0.0, 0.0], [0.0, 0.0], self.position.state
        for kind, results in samples.items():
            position = self.position.landed(results)
            while ask := position.ask:
                position = position.after(ask.options[ask.default])
            for who in (0, 1):
                fell = position.state.spots[who].status != "up"
                lost = position.state.bodies[who].fortitude < before.bodies[who].fortitude
                hurt[who] += chances[kind] if fell or lost else 0
                out[who] += chances[kind] if fell else 0
        both = (self.staging.rival, self.staging.actor)
        name = self.staging.field.name
        return [Risk(name(who), min(1, hurt[who]), min(1, out[who])) for who in both]
