"""One decision of the player's: a draft in numbered lines, and what can be typed at it."""

from collections.abc import Iterator, Mapping

from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Ask, Option
from s3tui.ui.draft import Draft
from s3tui.ui.hints import Tips, explanation, hint, start_preparing_coach, warning
from s3tui.ui.plain.commands import Command, find_command, help_lines
from s3tui.ui.plain.console import Console, index_of
from s3tui.ui.plain.outlook import OutlookReader
from s3tui.ui.reader import reader_for

MOST_OPTIONS_WITH_ODDS = 12
"""How many options of a list have their odds worked out without being asked for."""


class TurnPrompt:
    """Reads a draft out as numbered lines, and changes it as the player types."""

    def __init__(self, console: Console, draft: Draft, outlook: OutlookReader, tips: Tips) -> None:
        self.console, self.draft, self.outlook, self.tips = console, draft, outlook, tips
        self.commands = {
            "again": Command("say the decision again", lambda _: self.say(), "a"),
            "back": Command("close a list, or take back every change", self._back, "b"),
            "hint": Command("ask the coach, and set the turn to the advice", self._hint, "h"),
            "odds": Command(
                "give every grade's chance; in a list, add a number", self._say_odds, "o"
            ),
        }

    def read_answer(self, other_commands: Mapping[str, Command]) -> bool:
        """Reads one line and acts on it. True once the draft is to be played."""
        typed = self.console.read().strip()
        word, _, rest = " ".join(typed.split()).partition(" ")
        try:
            if not typed:
                return self._confirm()
            if word[0].isdecimal():
                return self._take_numbers(word, rest)
            commands = {**self.commands, **other_commands}
            if word.lower() in ("help", "?"):
                self.console.say(*help_lines(commands))
            else:
                find_command(word.lower(), commands).run(rest)
        except BadInput as error:
            self.console.refuse(error)
        return False

    def say(self) -> None:
        """Says the decision: its options or its parts, any notes, and how to answer."""
        draft, say = self.draft, self.console.say
        say("", self._heading())
        if draft.listing:
            self.console.say_numbered(self._option_lines())
        else:
            say(*self._part_lines())
        # An earlier part's obstacles may be gone by the last, as when a move brings a foe in reach.
        say(*dict.fromkeys((draft.step if draft.listing else draft.rows[-1]).obstacles))
        notes = (warning(draft), self.tips.beside(draft), not draft.listing and explanation(draft))
        say(*(note.plain for note in notes if note))
        if draft.listing:
            number = draft.step.ask.options.index(draft.step.option) + 1
            say(f"Type a number. Enter takes {number}.")
        else:
            if odds := self._odds_with(draft.step.option, full=False):
                say(f"Odds: {odds}")
            say("Enter confirms. A number changes that part.")

    def _heading(self) -> str:
        """What is being decided, and for whom, unless a line of the decision names them anyway."""
        draft = self.draft
        if draft.opened:
            return f"{_part_name(draft.step.ask)}:"
        if draft.listing:
            return draft.step.prompt
        last = draft.rows[-1]
        name = last.position.activity.cast[last.ask.actor][0]
        named = any(name in line for line in (last.prompt, *self._part_lines()))
        return last.prompt if named else f"{name}: {last.prompt}"

    def _part_lines(self) -> Iterator[str]:
        """Yields a numbered line for each unconfirmed step, and one for each forced choice."""
        draft = self.draft
        for number, step in enumerate(draft.rows, 1):
            yield f"{number}. {_part_name(step.ask)}: {step.label()}"
            if forced := draft.forced.get(draft.first + number - 1):
                yield f"{_part_name(forced.ask)}, forced: {forced.label}"

    def _option_lines(self) -> Iterator[str]:
        """Yields a line for each option of the current step, with its notes and brief odds."""
        step = self.draft.step
        reader = reader_for(step.position)
        for index, option in enumerate(step.ask.options):
            odds = self._odds_with(option, full=False) if index < MOST_OPTIONS_WITH_ODDS else ""
            parts = (step.label(option), *reader.option_notes(option), odds)
            yield " ".join(_with_full_stop(part) for part in parts if part)

    def _odds_with(self, option: Option, full: bool) -> str:
        """The odds if the part under the cursor were set to this option. Empty without a throw."""
        (end,) = self.draft.alternatives([option])
        return self.outlook.odds(end, self.draft.events_before(end), full) if end else ""

    def _confirm(self) -> bool:
        """Accepts what is shown. True if that ends the draft; otherwise the next part is said."""
        if self.draft.confirm():
            return True
        self.say()
        return False

    def _take_numbers(self, first: str, second: str) -> bool:
        """Picks from a list, or opens a row's. A second number picks from that at once."""
        draft = self.draft
        if not draft.listing:
            row = index_of(first, len(draft.rows))
            options = draft.rows[row].ask.options
            option = options[index_of(second, len(options))] if second else None
            draft.cursor, draft.opened = draft.first + row, option is None
            if option is not None:
                draft.pick(option)
            self.say()
            return False
        if second:
            raise BadInput("a list takes one number")
        draft.pick(self._option_numbered(first))
        return self._confirm()

    def _option_numbered(self, number: str) -> Option:
        """Returns the current step's option that has the typed number, counting from 1."""
        options = self.draft.step.ask.options
        return options[index_of(number, len(options))]

    def _back(self, _: str) -> None:
        """Closes the open list, or else resets the draft, and prints the draft again."""
        if self.draft.opened:
            self.draft.opened = False
        else:
            self.draft.reset()
        self.say()

    def _hint(self, _: str) -> None:
        """Sets the draft to the coach's choices, and prints the advice and the draft."""
        draft = self.draft
        path, advice = hint(draft.rows[0].position, self.outlook.foe.name)
        start_preparing_coach(draft.rows[0].position)
        draft.follow(path, draft.first)
        self.console.say(advice.plain)
        self.say()

    def _say_odds(self, number: str) -> None:
        """Prints the full odds of the numbered option, or by default of the chosen one."""
        if number and not self.draft.listing:
            raise BadInput("`odds` takes a number only in a list")
        option = self._option_numbered(number) if number else self.draft.step.option
        self.console.say(self._odds_with(option, full=True) or "No throw follows from that.")


def _part_name(ask: Ask) -> str:
    """Returns the kind of decision as a capitalized label, with spaces for underscores."""
    return ask.kind.replace("_", " ").capitalize()


def _with_full_stop(text: str) -> str:
    """Returns the text with a full stop added, unless it already ends a sentence."""
    return text if text.rstrip("”\"'").endswith((".", "?", "!")) else f"{text}."
