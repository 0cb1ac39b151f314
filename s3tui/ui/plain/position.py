"""Reading out a position: what has changed before each decision, and the rest on request."""

from collections.abc import Collection, Mapping

from s3tui.engine.errors import BadInput
from s3tui.engine.text import suggestion
from s3tui.play.intents import Intent
from s3tui.play.position import Position
from s3tui.ui.glossary import Glossary
from s3tui.ui.plain.commands import Command
from s3tui.ui.plain.console import Console
from s3tui.ui.reader import reader_for


class PositionReport:
    """One position as it is told to the player, with the commands that ask for more of it."""

    def __init__(self, console: Console, position: Position, intents: Mapping[int, Intent]) -> None:
        self._console, self._reader = console, reader_for(position)
        self._next_turn = self._reader.next_turn(intents)
        self.lines = self._reader.summary()
        """How things stand. Before a decision, only the lines not yet heard are said."""
        self.commands = {
            "look": Command("say how everyone stands, and who is next", self._look, "l"),
            "map": Command("describe the ground, the route or the roads ahead", self._map, "m"),
            "inspect": Command("read the sheets; add a name to hear only one", self._inspect, "i"),
            "explain": Command("explain the word or the name that follows", self._explain, "g"),
        }

    def say_changes(self, heard: Collection[str] = ()) -> None:
        """Says the lines of the summary that have not been heard, and always who acts next."""
        self._console.say(*(line for line in self.lines if line not in heard), *self._next_turn)

    def _look(self, _: str) -> None:
        """Prints the position's summary, its details and who acts next."""
        self._console.say(*self.lines, *self._reader.details(), *self._next_turn)

    def _map(self, _: str) -> None:
        """Prints the map in words, or says that there is none."""
        self._console.say(*self._reader.map() or ["There is no map here."])

    def _inspect(self, name: str) -> None:
        """Prints each sheet whose title contains `name`, or the position if it has no sheets."""
        sheets = self._reader.sheets()
        if not sheets:
            self._look("")
            return
        wanted = [lines for title, lines in sheets.items() if name.casefold() in title.casefold()]
        if not wanted:
            raise BadInput(f"there is no `{name[:40]}` to inspect; try {'; '.join(sheets)}")
        for lines in wanted:
            self._console.say("", *lines)

    def _explain(self, words: str) -> None:
        """Explains each term that `words` names. Without any words, it lists the terms."""
        glossary = Glossary(self._reader.terms())
        if not glossary.names:
            raise BadInput("no word has an explanation here; `rules` reads the rules")
        if not words:
            self._console.say(f"Add one of these: {', '.join(glossary.names)}.")
            return
        terms = [mention.term for mention in glossary.mentions(words)]
        if not terms:
            fix = suggestion(words[:40], glossary.names) or "; `explain` alone lists the words"
            raise BadInput(f"there is no explanation of `{words[:40]}`{fix}")
        for term in terms:
            self._console.say(*f"{term.name}. {term.text}".splitlines())
