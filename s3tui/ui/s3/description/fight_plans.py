"""The plans of a fight or a ride: which there are, their order, and what is said of one."""

from collections.abc import Callable, Hashable, Sequence
from typing import cast

from s3tui.engine.entries import other
from s3tui.engine.figures import Blow
from s3tui.engine.stages import Option
from s3tui.play import turns
from s3tui.play.advice import shown_options
from s3tui.play.forecast import Chooser
from s3tui.play.labels import bare
from s3tui.play.position import Answered, Position
from s3tui.systems.s3.combat.announcing import as_rehearsed
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.talents import chosen_power
from s3tui.systems.s3.combat.telegraph import is_blow
from s3tui.systems.s3.combat.terms import lingers
from s3tui.ui.draft import Draft, DraftStep
from s3tui.ui.plans import Figures, Plan, PlanDescriber, Remark, answers_of
from s3tui.ui.s3.description.fighters import rules_of
from s3tui.ui.s3.description.plan_figures import FightFigures
from s3tui.ui.s3.description.plan_labels import PlanParts, parts_of, plan_labels

_LEADING, _USUAL, _REST = range(3)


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
        """Returns the plans in three runs, each of which goes through the fighters in turn.

        First come each fighter's attacks and answers to the announced blow, then each other kind
        of move or action once, and then the remaining combinations.
        """
        found: dict[Hashable, tuple[turns.TurnPath, PlanParts]] = {}
        for path in self.walk(self._branches):
            parts = self._parts(answers_of(path), path[-1].state)
            # An action that may be taken in place of a move is offered again after staying.
            found.setdefault(_identity(parts), (path, parts))
        seen: set[Hashable] = set()
        ranked = []
        for path, parts in found.values():
            labels = plan_labels(self.field, parts, name_means=False)
            # A fighter's first weapon goes without saying, unless it is all that is being chosen.
            if (parts.actor, labels) in seen or not (parts.move or parts.action):
                labels = plan_labels(self.field, parts, name_means=True)
            seen.add((parts.actor, labels))
            plan = Plan(tuple(turns.options_of(path)), parts.actor, labels)
            ranked.append((self._run_of(parts, seen), plan))
        return [plan for _, plan in sorted(ranked, key=lambda pair: pair[0])]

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

    def _run_of(self, parts: PlanParts, seen: set[Hashable]) -> int:
        """Returns the run of the list that a plan goes in, and adds its move and deed to `seen`."""
        if parts.move is None and parts.action is None:
            return _LEADING
        action = _option(parts.action)
        deed = (parts.actor, action, _option(parts.talent))
        move = (parts.actor, _option(parts.move))
        new_deed = deed not in seen and not (parts.move and parts.verb in ("", "wait"))
        new_move = move not in seen and parts.move is not None
        seen.update((deed, move) if new_deed else (move,))
        if not (new_deed or new_move):
            return _REST
        if parts.talent or (parts.move and parts.move.option.verb == "talent"):
            return _USUAL
        attacks = new_deed and action is not None and is_blow(action)
        return _LEADING if attacks or self._answers_the_blow(parts, new_move) else _USUAL

    def _answers_the_blow(self, parts: PlanParts, new_move: bool) -> bool:
        """Whether the plan moves the announced blow's target away, or guards them."""
        announced = self._figures.announced
        if announced is None or announced.action.target is None:
            return False
        if new_move:
            return parts.actor == announced.action.target
        return parts.verb == "guard" and parts.target == announced.action.target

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
        """Returns the damage line, what the choices do, the target's traits and what is missing."""
        draft, presenter = self.draft, self.field.presenter
        steps = [draft.rows[0]] if self._stands_alone() else draft.rows
        parts, remarks = self._parts_of_steps(steps), []
        blows: Sequence[Blow] = ()
        if draft.throw and parts.end.contest:
            blows = presenter.blows(draft.throw.state, draft.side)[:1]
        remarks += [Remark(blow.brief) for blow in blows]
        for step in steps:
            state, ask, option = (
                as_rehearsed(self.field, step.position.state),
                step.ask,
                step.option,
            )
            if meaning := presenter.explain(state, ask, option):
                remarks.append(Remark(meaning, bare(step.label())))
            remarks += map(Remark, presenter.consequences(state, ask, option))
        if self.state.announcing is not None:
            remarks.append(Remark("The figures hold if the hero's turn changes nothing."))
        elif parts.verb == "wait" and parts.move is None:
            remarks.append(Remark("The turn passes with no attack, and so with no counter."))
        target = parts.target
        if target is not None and self.field.sheets[target].side != draft.side:
            remarks += self._traits_of(target)
        if any(blow.fell is not None and blow.most < blow.fell for blow in blows):
            remarks.append(Remark("One blow is not enough, but a critical can strike twice."))
        return remarks + [Remark(reason) for reason in steps[-1].obstacles]

    def _traits_of(self, enemy: int) -> list[Remark]:
        """Returns what each of an enemy's traits does."""
        if enemy not in self._traits:
            traits = (self.field.powers.traits[mark.id] for mark in self.state.spots[enemy].traits)
            rules = rules_of(traits, other(self.draft.side))
            self._traits[enemy] = [Remark(rule.text, rule.name) for rule in rules]
        return self._traits[enemy]


def _option(answered: Answered | None) -> Option | None:
    """Returns the option of an answer, if there is one."""
    return answered.option if answered else None


def _identity(parts: PlanParts) -> Hashable:
    """Returns a key that is equal for paths that make the same plan."""
    return parts.actor, *map(_option, (parts.move, parts.action, parts.means, parts.talent))
