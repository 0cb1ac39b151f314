"""The base class for putting a position into sentences, for plain play and the glossary."""

from collections.abc import Callable, Iterable, Mapping

from s3tui.engine.display import Card
from s3tui.engine.stages import Option
from s3tui.engine.teaching import Term
from s3tui.play.forecast import Chooser
from s3tui.play.intents import Intent, intent_of
from s3tui.play.position import Position
from s3tui.ui import registry


def sentence(subject: str, facts: Iterable[str], separator: str = ", ") -> str:
    """A line of the form "Subject: fact, fact." Empty facts are left out."""
    listed = separator.join(filter(None, facts))
    text = " ".join((f"{subject}: {listed}" if listed else subject).split())
    return text if text.rstrip("”\"'").endswith((".", "?", "!")) else f"{text}."


class Reader:
    """Reads a position from its activity's board. An activity with more to say has a subclass."""

    def __init__(self, position: Position) -> None:
        self.position = position

    def summary(self) -> list[str]:
        """How things stand. Before a decision, only the lines that have changed are read."""
        board = self.position.activity.presenter.board(self.position.state)
        lines = [text for text in (board.headline, " ".join(board.prose.split())) if text]
        if board.goal:
            lines.append(f"The heroes' goal: {board.goal}")
        for panel in board.panels:
            if panel.cards and panel.title:
                lines.append(f"{panel.title}:")
            lines += map(_card_sentence, panel.cards)
        return lines

    def intent(
        self, who: int, reply: Chooser, between: Callable[[], None] = lambda: None
    ) -> Intent:
        """What an enemy would do on a turn taken now. `between` is called often meanwhile."""
        return intent_of(self.position, who, reply, between)

    def next_turn(self, intents: Mapping[int, Intent]) -> list[str]:
        """What the enemy will or may do next, given the intents that could be worked out."""
        return []

    def details(self) -> list[str]:
        """What `look` adds to the summary, because it is too long to repeat unasked."""
        return []

    def map(self) -> list[str]:
        """The places of the position and the ways between them. Empty if there is no map."""
        return []

    def sheets(self) -> dict[str, list[str]]:
        """The lines of `inspect`, grouped under the names by which a player can ask for them."""
        return {}

    def terms(self) -> Iterable[Term]:
        """The words and names that can be explained at this position."""
        presenter = self.position.activity.presenter
        return [*presenter.vocabulary, *presenter.named_terms(self.position.state)]

    def option_notes(self, option: Option) -> list[str]:
        """What an option of the position's decision does, beyond what its label says."""
        position = self.position
        assert position.ask
        return [position.activity.presenter.explain(position.state, position.ask, option)]


def reader_for(position: Position) -> Reader:
    """The reader for the position's activity. One without its own is read from its board."""
    part = registry.READERS.get(position.activity.flow.name)
    reader: type[Reader] = registry.load(part) if part else Reader
    return reader(position)


def _card_sentence(card: Card) -> str:
    """Returns a board card as a sentence: its title, its tracks' values and its notes."""
    facts = ["out"] if card.out else []
    for track in card.tracks:
        figure = f"{track.value} of {track.most}" if track.most else str(track.value)
        facts.append(f"{track.label} {figure}")
    title = f"{card.title}, foe" if card.side == "foes" else card.title
    return sentence(title, [*facts, *card.notes, *card.sheet])
