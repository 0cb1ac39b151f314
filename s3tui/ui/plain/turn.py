"""One decision of the player's: a draft in numbered lines, and what can be typed at it."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Ask, Option
from s3tui.engine.text import suggestion
from s3tui.ui.draft import Draft, Step
from s3tui.ui.hints import Tips, explanation, hint, warning
from s3tui.ui.plain.console import Console, index_of
from s3tui.ui.plain.outlook import Seer

MOST_ODDS = 12
"""So many options of a list have their odds worked out unasked."""


class Command(NamedTuple):
    purpose: str
    run: Callable[[str], object]
    """It is given the rest of the line."""
    short: str = ""


class Turn:
    def __init__(self, console: Console, draft: Draft, seer: Seer, tips: Tips) -> None:
        self.console, self.draft, self.seer, self.tips = console, draft, seer, tips
        self.commands = {
            "again": Command("say the decision again", lambda _: self.show(), "a"),
            "back": Command("close a list, or take back every change", self._back, "b"),
            "hint": Command("ask the coach, and set the turn to the advice", self._hint, "h"),
            "odds": Command("give every grade's chance; in a list, add a number", self._odds, "o"),
        }

    def answer(self, others: Mapping[str, Command]) -> bool:
        """Reads one line and acts on it. True once the draft is to be played."""
        typed = self.console.read().strip()
        word, _, rest = " ".join(typed.split()).partition(" ")
        try:
            if not typed:
                return self._confirm()
            if word[0].isdecimal():
                return self._number(word, rest)
            self._command(word.lower(), {**self.commands, **others}).run(rest)
        except BadInput as error:
            self.console.refuse(error)
        return False

    def show(self) -> None:
        draft, say = self.draft, self.console.say
        steps = [draft.step] if draft.listing else draft.rows
        say("", steps[-1].prompt)
        if draft.listing:
            self.console.numbered(self._options())
        else:
            say(*self._rows())
        say(*dict.fromkeys(reason for step in steps for reason in step.obstacles))
        notes = (warning(draft), self.tips.beside(draft), not draft.listing and explanation(draft))
        say(*(note.plain for note in notes if note))
        if draft.listing:
            number = draft.step.ask.options.index(draft.step.option) + 1
            say(f"Type a number. Enter takes {number}.")
        else:
            odds = self._chances(draft.step.option, full=False)
            say(*[f"Odds: {odds}"] * bool(odds), "Enter confirms. A number changes that part.")

    def _rows(self) -> Iterator[str]:
        draft = self.draft
        for number, step in enumerate(draft.rows, 1):
            yield f"{number}. {_name(step.ask)}: {step.label()}"
            if forced := draft.forced.get(draft.first + number - 1):
                yield f"{_name(forced.ask)}, forced: {forced.label}"

    def _options(self) -> Iterator[str]:
        step = self.draft.step
        for index, option in enumerate(step.ask.options):
            odds = self._chances(option, full=False) if index < MOST_ODDS else ""
            parts = (step.label(option), _explained(step, option), odds)
            yield " ".join(_stopped(part) for part in parts if part)

    def _chances(self, option: Option, full: bool) -> str:
        (end,) = self.draft.alternatives([option])
        return self.seer.odds(end, self.draft.events_before(end), full) if end else ""

    def _confirm(self) -> bool:
        if self.draft.confirm():
            return True
        self.show()
        return False

    def _number(self, first: str, second: str) -> bool:
        """Picks from a list, or opens a row's. A second number picks from that at once."""
        draft = self.draft
        if not draft.listing:
            row = index_of(first, len(draft.rows))
            options = draft.rows[row].ask.options
            option = options[index_of(second, len(options))] if second else None
            draft.cursor, draft.opened = draft.first + row, option is None
            if option is not None:
                draft.pick(option)
            self.show()
            return False
        if second:
            raise BadInput("a list takes one number")
        draft.pick(self._listed(first))
        return self._confirm()

    def _listed(self, number: str) -> Option:
        options = self.draft.step.ask.options
        return options[index_of(number, len(options))]

    def _command(self, word: str, commands: Mapping[str, Command]) -> Command:
        if word in ("help", "?"):
            return Command("", lambda _: self.console.say(*_help(commands)))
        for name, command in commands.items():
            if word in (name, command.short):
                return command
        fix = suggestion(word[:40], commands) or "; `help` lists them"
        raise BadInput(f"there is no command `{word[:40]}`{fix}")

    def _back(self, _: str) -> None:
        if self.draft.opened:
            self.draft.opened = False
        else:
            self.draft.reset()
        self.show()

    def _hint(self, _: str) -> None:
        draft = self.draft
        path, advice = hint(draft.rows[0].position, self.seer.foe.name)
        draft.follow(path, draft.first)
        self.console.say(advice.plain)
        self.show()

    def _odds(self, number: str) -> None:
        if number and not self.draft.listing:
            raise BadInput("`odds` takes a number only in a list")
        option = self._listed(number) if number else self.draft.step.option
        self.console.say(self._chances(option, full=True) or "No throw follows from that.")


def _help(commands: Mapping[str, Command]) -> Iterator[str]:
    yield "Enter confirms. A number picks an option, or opens a part of the turn."
    yield "Two numbers, such as 3 1, set that part to that option."
    for name, command in commands.items():
        yield f"{name}{f' or {command.short}' * bool(command.short)}: {command.purpose}."


def _name(ask: Ask) -> str:
    return ask.kind.replace("_", " ").capitalize()


def _explained(step: Step, option: Option) -> str:
    return step.position.activity.explain(step.position.state, step.ask, option)


def _stopped(text: str) -> str:
    return text if text.rstrip("”\"'").endswith((".", "?", "!")) else f"{text}."
