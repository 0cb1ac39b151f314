"""What became of a fight's events and traits in one game, read from its log."""

from collections import Counter, defaultdict

from s3tui.engine.events import Event, Round
from s3tui.engine.facts import Transcript
from s3tui.systems.s3.combat.events import Affected, Expired, Marked, Twisted, Used
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState

_NOT_OUT = ("up", "aside", "waiting", "absent")


class TraitRecord:
    """What became of one trait, on all the fighters and zones that had it."""

    def __init__(self) -> None:
        self.bearers: set[int] = set()
        """The fighters who had it at any time."""
        self.at_start = False
        """Whether somebody entered the fight with it."""
        self.gained_in = 0
        """The round in which it was first gained or laid, or 0."""
        self.counts: Counter[str] = Counter()
        """How often it was `gained`, `acted`, `landed`, `missed`, was `lost`, or `fell`.

        A trait that runs out has landed if its `ends` effects changed anything, and else missed. It
        fell if its bearer was out of the fight at the end, and still had it.
        """


class FightRecord:
    """The events that happened in a finished fight, and a record of each trait."""

    def __init__(self, field: Field, played: Transcript) -> None:
        self.end: FightState = played.steps[-1].after
        self.score = played.outcome.score
        self.events: dict[int, int] = {}
        """The round in which each event first happened, by its index."""
        self.traits: defaultdict[str, TraitRecord] = defaultdict(TraitRecord)
        """Each trait's record, by its ID in the fight."""
        self.chosen: set[str] = set()
        """The IDs of the talents and other sources whose effect somebody chose."""
        self._present = {w for w in range(field.billed) if self.end.spots[w].status != "waiting"}
        self._round = 1
        for step in played.steps:
            for event in step.events:
                self._read(event)
        for who in self._present:
            for trait in field.powers.inborn(field.sheets[who]):
                self.traits[trait].at_start = True
                self.traits[trait].bearers.add(who)
        for who, spot in enumerate(self.end.spots):
            for mark in spot.traits if self.is_out(who) else ():
                self.traits[mark.id].counts["fell"] += 1

    def is_out(self, who: int) -> bool:
        """Whether the fighter had fallen, fled or given up by the end."""
        return self.end.spots[who].status not in _NOT_OUT

    def _read(self, event: Event) -> None:
        """Adds one event of the log to the record."""
        if trait := trait_gained(event):
            record = self.traits[trait]
            record.counts["gained"] += 1
            record.gained_in = record.gained_in or self._round
            if isinstance(event, Affected):
                record.bearers.add(event.who)
        match event:
            case Round(number):
                self._round = number
            case Twisted(number=int(number)):
                self.events.setdefault(number, self._round)
            case Used():
                if event.chosen:
                    self.chosen.add(event.source)
                if event.of_trait:
                    self.traits[event.source].counts["acted"] += 1
            case Affected(how="absorbed" | "resisted"):
                self.traits[event.trait].counts["acted"] += 1
            case Affected(how="summoned"):
                self._present.add(event.who)
            case Affected(how="lost") | Marked(how="cleared") if event.trait:
                self.traits[event.trait].counts["lost"] += 1
            case Expired():
                counts = self.traits[event.trait].counts
                counts["landed" if event.acted else "missed"] += 1
                if event.zone:
                    counts["lost"] -= 1  # a mark that runs out is also logged as cleared


def trait_gained(event: Event) -> str:
    """Returns the fight's ID for the trait that the event gives a fighter or a zone, or ""."""
    match event:
        case Affected(how="gained" | "warned") | Marked(how="laid" | "spread"):
            return event.trait
    return ""
