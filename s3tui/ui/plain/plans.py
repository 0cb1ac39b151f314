"""A decision of a fight or a chase in plain play: whole plans in numbered lines."""

from collections.abc import Iterable
from functools import partial

from s3tui.engine.errors import BadInput
from s3tui.engine.text import counted
from s3tui.ui.draft import Draft
from s3tui.ui.hints import Tips, warning
from s3tui.ui.plain.commands import Command
from s3tui.ui.plain.console import Console, index_of
from s3tui.ui.plain.outlook import OutlookReader
from s3tui.ui.plain.turn import TurnPrompt
from s3tui.ui.planner import Planner, planner_for
from s3tui.ui.plans import NO_FIGURE

PLANS_AT_ONCE = 8


def prompt_for(console: Console, draft: Draft, outlook: OutlookReader, tips: Tips) -> TurnPrompt:
    """Returns a prompt that offers whole plans if the activity has them, and else its parts."""
    planner = planner_for(draft)
    if planner is None:
        return TurnPrompt(console, draft, outlook, tips)
    return PlanPrompt(console, planner, outlook, tips)


class PlanPrompt(TurnPrompt):
    """Reads out the plans with their figures. On request it reads the chosen plan's parts."""

    def __init__(
        self, console: Console, planner: Planner, outlook: OutlookReader, tips: Tips
    ) -> None:
        super().__init__(console, planner.draft, outlook, tips)
        self.planner = planner
        self._in_parts = False
        self._plans_read = 0
        self.commands |= {
            "more": Command("read the next plans", self._say_more),
            "wager": Command("change to the next named wager", self._change_wager),
            "coins": Command("throw the number of coins that follows", self._set_coins, "c"),
            "parts": Command("read the plan's parts, to change any one", self._say_parts, "p"),
        }
        for kind in planner.describer.extras:
            self.commands[kind] = Command(f"add a {kind}, or change it", partial(self._cycle, kind))

    def say(self) -> None:
        """Says the first plans and the chosen one, or else the chosen plan's parts."""
        if self.planner.first != self.draft.first:
            self.planner = planner_for(self.draft) or self.planner
        if self._in_parts:
            super().say()
            return
        self.console.say("", self.planner.describer.title())
        self._plans_read = 0
        self._say_plans()
        self._say_choice(with_figures=self.planner.index >= self._plans_read)

    def _say_plans(self) -> None:
        """Says the next few plans, and how many are left."""
        count = len(self.planner.plans)
        indexes = range(self._plans_read, min(count, self._plans_read + PLANS_AT_ONCE))
        self.console.say(*self._plan_lines(indexes))
        self._plans_read = indexes.stop
        if left := count - indexes.stop:
            self.console.say(f"{counted(left, 'more plan')}: type more.")

    def _plan_lines(self, indexes: Iterable[int]) -> list[str]:
        """Returns a numbered line for each plan with its figures, and then any caveat on them."""
        planner, lines, caveat = self.planner, [], ""
        for index in indexes:
            figures = planner.figures(index, self.outlook.foe)
            said = [
                f"{head[:1].upper()}{head[1:]}: {cell.forms[0]}."
                for head, cell in zip(planner.heads, figures.cells, strict=True)
                if cell != NO_FIGURE
            ]
            lines.append(" ".join([f"{index + 1}. {self._plan_name(index)}.", *said]))
            caveat = caveat or figures.caveat
        return [*lines, caveat] if caveat else lines

    def _plan_name(self, index: int) -> str:
        """Returns a plan in words, with who acts unless the heading has said so."""
        plan = self.planner.plans[index]
        name = self.draft.start.activity.cast[plan.actor][0]
        if len(self.planner.actors) == 1 and name in self.planner.describer.title():
            return plan.labels[0]
        return f"{name}: {plan.labels[0]}"

    def _say_choice(self, with_figures: bool = True) -> None:
        """Says what is known of the chosen plan, its wager and extras, and how to answer."""
        planner, say = self.planner, self.console.say
        if with_figures:
            say(*self._plan_lines([planner.index]))
        describer, figures = planner.describer, planner.figures(planner.index, self.outlook.foe)
        say(*(remark.whole for remark in (*describer.odds_remarks(figures), *describer.remarks())))
        settings = [f"{kind.capitalize()}: {value or 'none'}." for kind, value in planner.extras]
        if step := planner.wager_step:
            wagers = planner.wagers
            others = [words for option, words in wagers.items() if option != step.option]
            choice = f" Or {'; or '.join(others)}." if others else ""
            settings.insert(0, f"Wager: {wagers[step.option]}.{choice}")
        if settings:
            say(" ".join(settings))
        notes = (warning(self.draft), self.tips.beside(self.draft))
        say(*(note.plain for note in notes if note))
        another = " A number picks another." if len(planner.plans) > 1 else ""
        say(f"Enter takes plan {planner.index + 1}.{another}")

    def _take_numbers(self, first: str, second: str) -> bool:
        """Picks a plan, and takes it at once if there is nothing to add. Two numbers set a part."""
        if self._in_parts or second:
            return super()._take_numbers(first, second)
        self.planner.select(index_of(first, len(self.planner.plans)))
        if self.draft.listing:
            return self._confirm()
        self._say_choice()
        return False

    def _back(self, _: str) -> None:
        """Closes an open list, or leaves the parts, or else takes back every change."""
        if self._in_parts and not self.draft.opened:
            self._in_parts = False
            self.say()
        else:
            super()._back("")

    def _say_parts(self, _: str) -> None:
        """Reads the chosen plan as numbered parts, until the player goes back."""
        self._in_parts = True
        self.say()

    def _say_more(self, _: str) -> None:
        """Reads the next plans of the list."""
        if self._plans_read == len(self.planner.plans):
            raise BadInput("there are no more plans; `again` reads the first ones")
        self._say_plans()

    def _change_wager(self, _: str) -> None:
        """Sets the next named wager."""
        self._require_wager()
        self.planner.shift_wager(1)
        self._say_choice()

    def _set_coins(self, count: str) -> None:
        """Sets the typed number of coins."""
        most = self._require_wager()
        if not count:
            raise BadInput(f"`coins` needs a number from 1 to {most}")
        self.planner.set_coins(index_of(count, most) + 1)
        self._say_choice()

    def _require_wager(self) -> int:
        """Returns the most coins that the plan can throw. Raises `BadInput` if it has no wager."""
        step = self.planner.wager_step
        if step is None:
            raise BadInput("this plan has no coins to choose")
        return len(step.ask.options)

    def _cycle(self, kind: str, _: str) -> None:
        """Sets a talent or a stunt to its next option."""
        if not self.planner.cycle(kind):
            raise BadInput(f"no {kind} can be added to this plan")
        self._say_choice()
