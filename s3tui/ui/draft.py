"""A player's run of decisions, tried out ahead of the game so that all of it can be taken back."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from s3tui.engine.events import Turn
from s3tui.engine.stages import Ask, Log, Option
from s3tui.play.forecast import leads_on
from s3tui.play.position import Position

MOST_STEPS = 12
"""Rules may let a player go round in circles, and a draft must end."""
MOST_REPLIES = 20


class Step(NamedTuple):
    key: tuple[str, int]
    """The kind of decision, and how many of that kind came before it."""
    position: Position
    ask: Ask
    option: Option

    @property
    def wager(self) -> bool:
        return self.ask.kind == self.position.activity.wager

    @property
    def prompt(self) -> str:
        return self.position.activity.prompt(self.position.state, self.ask)

    @property
    def obstacles(self) -> Sequence[str]:
        return self.position.activity.unavailable(self.position.state, self.ask)

    def label(self, option: Option | None = None) -> str:
        return self.position.activity.label(self.position.state, self.ask, option or self.option)


class Draft:
    """It runs until a throw, somebody else's decision, or a new turn.

    A decision that the activity has `listed`, or one that stands alone, is shown as a list and
    confirmed by itself. Other steps are shown together, one to a row.
    """

    def __init__(self, start: Position, mine: Callable[[Position], bool]) -> None:
        self.start = start
        self._mine = mine
        self.steps: list[Step] = []
        self.end = start
        self.turned = False
        """Whether `end` belongs to a later turn."""
        self.throw: Position | None = None
        """The throw that plain choices would lead to from `end`."""
        self.asked_again = False
        """Whether the player has another say before that throw."""
        self._wishes: dict[tuple[str, int], Option] = {}
        self.first = 0
        """The first step on show. Those before it have been confirmed."""
        self.cursor = 0
        self.opened = False
        """Whether the row under the cursor has been opened into a list."""
        self.alone = False
        self.reset()

    @property
    def step(self) -> Step:
        return self.steps[self.cursor]

    @property
    def options(self) -> list[Option]:
        return [step.option for step in self.steps]

    @property
    def touched(self) -> bool:
        return self.first > 0 or self.options != self._plain

    @property
    def listing(self) -> bool:
        return self.alone or self.opened

    @property
    def last(self) -> bool:
        """Whether confirming now commits the draft."""
        return not self.opened and not (self.alone and self.first + 1 < len(self.steps))

    def reset(self) -> None:
        self._wishes.clear()
        self.first = 0
        self._walk()
        self._plain = self.options
        self._present()

    def pick(self, option: Option) -> None:
        """Changes the step under the cursor. Later steps keep their values while still offered."""
        self._wishes[self.step.key] = option
        self._walk()

    def shift(self, by: int, wrap: bool = True) -> None:
        """Picks a neighbouring option. One step may go round the ends. A leap stops at them."""
        options = self.step.ask.options
        index = options.index(self.step.option) + by
        last = len(options) - 1
        wrap &= abs(by) == 1
        self.pick(options[index % len(options) if wrap else max(0, min(index, last))])

    def move(self, by: int) -> None:
        if self.listing:
            self.shift(by)
        else:
            self.cursor = self.first + (self.cursor - self.first + by) % len(self.rows)

    @property
    def rows(self) -> list[Step]:
        return self.steps[self.first :]

    def number(self, number: int) -> None:
        """That many coins, or that entry of a list."""
        coins = [index for index, step in enumerate(self.steps) if step.wager]
        if not self.listing and coins and coins[-1] >= self.first:
            self.cursor = coins[-1]
        if number <= len(options := self.step.ask.options):
            self.pick(options[number - 1])

    def confirm(self) -> bool:
        """Closes a list or goes on from it. True once the whole draft is to be played."""
        if self.last:
            return True
        if self.opened:
            self.opened = False
        else:
            self.first += 1
            self._present()
        return False

    def follow(self, path: Sequence[Option]) -> None:
        """Takes up somebody's advice, which starts from the first step."""
        self.reset()
        for index, option in enumerate(path):
            if index < len(self.steps):
                self._wishes[self.steps[index].key] = option
                self._walk()
        self.cursor = min(self.cursor, len(self.steps) - 1)

    def _present(self) -> None:
        rows = self.rows
        kind = rows[0].ask.kind
        self.opened = False
        self.alone = kind in self.start.activity.listed or (len(rows) == 1 and not rows[0].wager)
        on_coins = not self.alone and rows[-1].wager
        self.cursor = len(self.steps) - 1 if on_coins else self.first

    def _walk(self) -> None:
        position = self.start
        seen: Counter[str] = Counter()
        self.steps, self.turned = [], False
        while (ask := position.ask) and not self.turned and len(self.steps) < MOST_STEPS:
            if self.steps and not self._mine(position):
                break
            key = (ask.kind, seen[ask.kind])
            seen[ask.kind] += 1
            wish = self._wishes.get(key)
            option = wish if wish is not None and wish in ask.options else ask.options[ask.default]
            self.steps.append(Step(key, position, ask, option))
            log: Log = []
            position = position.after(option, log)
            self.turned = any(type(event) is Turn for event in log)
        self.end = position
        self._look_ahead()

    def _look_ahead(self) -> None:
        position, self.asked_again, self.throw = self.end, False, None
        if self.turned or not leads_on(self.start.activity, self.options):
            return
        for _ in range(MOST_REPLIES):
            if ask := position.ask:
                self.asked_again |= self._mine(position)
                position = position.after(ask.options[ask.default])
        self.throw = position if position.dice else None
