"""The plans of a fight or a ride: which there are, their order, and what is said of one."""

from collections.abc import Callable, Hashable, Sequence
from typing import cast

from msgspec.structs import replace

from s3tui.engine.entries import other
from s3tui.engine.figures import Blow
from s3tui.engine.stages import Option
from s3tui.engine.text import percent
from s3tui.play import turns
from s3tui.play.advice import shown_options
from s3tui.play.forecast import Chooser
from s3tui.play.labels import bare
from s3tui.play.position import Answered, Position
from s3tui.systems.s3.combat.announcing import as_rehearsed
from s3tui.systems.s3.combat.effect_text import source_text
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.requirements import has_uses
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.talents import chosen_power
from s3tui.systems.s3.combat.terms import lingers
from s3tui.systems.s3.effects import Trait
from s3tui.systems.s3.grammar import IT, THIS_FIGHTER
from s3tui.ui.draft import Draft, DraftStep
from s3tui.ui.plans import Figures, Plan, PlanDescriber, Remark, answers_of
from s3tui.ui.s3.description.plan_figures import BY_DAMAGE, LIKELY_GAIN, FightFigures
from s3tui.ui.s3.description.plan_labels import PlanParts, parts_of, plan_labels
from s3tui.ui.s3.description.plan_order import PlanOrder


class FightPlans(PlanDescriber):
    """Describes whole turns, defences, and what can be made of a hit."""

    extras = ("talent", "stunt")

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.field = cast(Field, self.start.activity)
        self.state: FightState = self.start.state
        self._figures = FightFigures(self.field, self.state, draft.side, draft.start_on)
        self.stages = self._figures.stages
        self._traits: dict[int, list[Remark]] = {}

    def plans(self) -> list[Plan]:
        """Returns the plans, in the order that `PlanOrder` gives them."""
        found: dict[Hashable, tuple[turns.TurnPath, PlanParts]] = {}
        for path in self.walk(self._branches):
            parts = self._parts(answers_of(path), path[-1].state)
            # An action that may be taken in place of a move is offered again after staying.
            found.setdefault(_identity(parts), (path, parts))
        seen: set[Hashable] = set()
        plans: list[Plan] = []
        in_hand = None
        chosen = tuple(self.draft.options[self.draft.first :])
        for path, parts in found.values():
            labels = plan_labels(self.field, parts, name_means=False)
            # A fighter's first weapon goes without saying, unless it is all that is being chosen.
            if (parts.actor, labels) in seen or not (parts.move or parts.action):
                labels = plan_labels(self.field, parts, name_means=True)
            seen.add((parts.actor, labels))
            plan = Plan(tuple(turns.options_of(path)), parts.actor, labels)
            if plan.path == chosen[: len(plan.path)]:
                in_hand = len(plans)
            plans.append(plan)
        order = PlanOrder(self.field, self.state, self._figures.announced)
        return [plans[at] for at in order.of([parts for _, parts in found.values()], in_hand)]

    def _branches(self, position: Position, first: bool) -> Sequence[Option]:
        """Returns the options at which plans part ways. With none, the plan is complete."""
        ask = position.ask
        assert ask
        if ask.kind == "talent":
            acting = [each for each in ask.options if self._changes_the_plan(position, each)]
            return [ask.options[ask.default], *acting] if acting else ()
        if ask.kind in ("stunt", "coins") or (ask.kind == "skill" and not first):
            return ()
        return shown_options(position)

    def _changes_the_plan(self, position: Position, option: Option) -> bool:
        """Whether the option is a talent that does more than change the throw, such as a shove."""
        assert position.ask
        if option.verb != "talent":
            return False
        return lingers(chosen_power(self.field, position.state, position.ask.actor, option.what))

    def _parts(self, answers: Sequence[Answered], end: FightState) -> PlanParts:
        """Returns the parts of the plan that these answers make."""
        assert self.start.ask
        return parts_of(self.field, answers, self.start.ask.actor, end)

    def title(self) -> str:
        """Returns the heading: what is being answered, or else whose plan this is."""
        assert self.start.ask
        if self.state.announcing is not None:
            return "Announce a turn"
        return "Your plan" if self.start.ask.kind == "who" else super().title()

    def heads(self) -> tuple[str, ...]:
        """Returns the headings of the gain, the risk and, if a turn is announced, its fate."""
        return self._figures.heads()

    def figures(
        self, steps: Sequence[DraftStep], stage: int, reply: Chooser, between: Callable[[], None]
    ) -> Figures:
        """Works out what a completed plan gains, risks, and does to the announced turn."""
        return self._figures.of(steps, self._parts_of_steps(steps), stage, reply, between)

    def _parts_of_steps(self, steps: Sequence[DraftStep]) -> PlanParts:
        """Returns the parts of the plan that a draft's steps make."""
        path = tuple(self.draft.take(step.position, step.option) for step in steps)
        return self._parts(answers_of(path), path[-1].state)

    def remarks(self) -> list[Remark]:
        """Returns the damage line, the target's traits, what the choices do and what is missing."""
        draft, presenter = self.draft, self.field.presenter
        steps = [draft.rows[0]] if self._stands_alone() else draft.rows
        parts, remarks = self._parts_of_steps(steps), []
        blows = self._blows() if parts.end.contest else ()
        remarks += [Remark(blow.brief, vital=True) for blow in blows]
        target = parts.target
        if target is not None and self.field.sheets[target].side != draft.side:
            remarks += self._traits_of(target)
        for step in steps:
            state, ask, option = (
                as_rehearsed(self.field, step.position.state),
                step.ask,
                step.option,
            )
            if meaning := presenter.explain(state, ask, option):
                remarks.append(Remark(meaning, bare(step.label()), vital=option.verb == "talent"))
            remarks += map(Remark, presenter.consequences(state, ask, option))
        if self.state.announcing is not None:
            remarks.append(Remark("The figures hold if the hero's turn changes nothing."))
        elif parts.verb == "wait" and parts.move is None:
            remarks.append(Remark("The turn passes with no attack, and so with no counter."))
        if any(blow.fell is not None and blow.most < blow.fell for blow in blows):
            remarks.append(Remark("One blow is not enough, but a critical can strike twice."))
        return remarks + [Remark(reason) for reason in steps[-1].obstacles]

    def _blows(self) -> Sequence[Blow]:
        """Returns the blow of the chosen plan's throw, if it has one."""
        throw = self.draft.throw
        return self.field.presenter.blows(throw.state, self.draft.side)[:1] if throw else ()

    def odds_remarks(self, figures: Figures) -> list[Remark]:
        """Returns the marks that will strike, and the ways in which an enemy is put out."""
        return [*figures.warnings, *self._ways_out(figures)]

    def _ways_out(self, figures: Figures) -> list[Remark]:
        """Returns where the chance to put an enemy out comes from, unless it is the blow alone."""
        causes = dict(figures.causes)
        if sum(causes.values()) < LIKELY_GAIN:
            return []
        words = {cause: cause for cause in causes}
        own = (b for b in self._blows() if self.field.sheets[b.target].side != self.draft.side)
        if BY_DAMAGE in causes and any(b.fell is None or b.most < b.fell for b in own):
            words[BY_DAMAGE] = "by a critical's second effect or other added damage"
        if list(words.values()) == [BY_DAMAGE]:
            return []
        ways = "; ".join(f"{percent(chance)} {words[cause]}" for cause, chance in causes.items())
        return [Remark(f"Out: {ways}.", vital=True)]

    def _unspent(self, trait: Trait, who: int) -> Trait:
        """Returns a fighter's trait without the effects that are used up for this fight."""
        spent = [
            power.effect
            for moment in {effect.when for effect in trait.effects}
            for power in self.field.powers.of_trait(trait.id, moment)
            if power.once_key in self.state.spots[who].used
            or (power.effect.per != "round" and not has_uses(self.state, power, who))
        ]
        return replace(trait, effects=tuple(each for each in trait.effects if each not in spent))

    def _traits_of(self, enemy: int) -> list[Remark]:
        """Returns tersely what each of an enemy's traits can still do."""
        if enemy not in self._traits:
            owner = IT if other(self.draft.side) == "foes" else THIS_FIGHTER
            remarks = self._traits[enemy] = []
            held = dict.fromkeys(mark.id for mark in self.state.spots[enemy].traits)
            traits = [self.field.powers.traits[mark_id] for mark_id in held]
            names = self.field.rule_names
            for trait in traits:
                text = trait.description
                if source_text(trait, owner):
                    text = source_text(
                        self._unspent(trait, enemy), owner, beside=traits, names=names
                    )
                if text:
                    remarks.append(Remark(text, trait.name, vital=True))
        return self._traits[enemy]


def _option(answered: Answered | None) -> Option | None:
    """Returns the option of an answer, if there is one."""
    return answered.option if answered else None


def _identity(parts: PlanParts) -> Hashable:
    """Returns a key that is equal for paths that make the same plan."""
    return parts.actor, *map(_option, (parts.move, parts.action, parts.means, parts.talent))
