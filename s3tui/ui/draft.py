"""A player's run of decisions, tried out ahead of the game so that all of it can be taken back."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from s3tui.engine.display import Beat
from s3tui.engine.events import this_turn
from s3tui.engine.routines import OBVIOUS
from s3tui.engine.stages import Ask, Log, Option
from s3tui.play import turns
from s3tui.play.advice import starting_option
from s3tui.play.forecast import default_option, leads_on
from s3tui.play.orders import routine_at
from s3tui.play.position import Position, cancelled_by

MOST_STEPS = 12
"""Rules may let a player go round in circles, and a draft must end."""
MOST_REPLIES = 20
_Key = tuple[str, int]
_Wishes = dict[_Key, Option]


class DraftStep(NamedTuple):
    """One decision of a draft, with the option that is chosen for now."""

    key: _Key
    """The kind of decision, and how many of that kind came before it."""
    position: Position
    ask: Ask
    option: Option

    @property
    def wager(self) -> bool:
        """Whether this step is the activity's wager, such as how many coins to throw."""
        return self.ask.kind == self.position.activity.wager

    @property
    def prompt(self) -> str:
        """Returns the question that this step puts to the player."""
        return self.position.activity.presenter.prompt(self.position.state, self.ask)

    @property
    def obstacles(self) -> Sequence[str]:
        """Returns the reasons why some choices are not on offer at this step."""
        return self.position.activity.presenter.unavailable(self.position.state, self.ask)

    def label(self, option: Option | None = None) -> str:
        """Returns the text shown for `option`, or by default for the chosen option."""
        return self.position.activity.presenter.label(
            self.position.state, self.ask, option or self.option
        )


class Forced(NamedTuple):
    """A part of the turn that the player has no say in, and must see all the same."""

    ask: Ask
    option: Option
    label: str


class Draft:
    """A player's uncommitted choices, up to a throw, somebody else's decision or a new turn.

    A decision that the activity has `listed`, or one that stands alone, is shown as a list and
    confirmed by itself. Other steps are shown together, one to a row.
    """

    def __init__(
        self,
        start: Position,
        person_decides: Callable[[Position], bool],
        start_on: Callable[[Position], Option] = starting_option,
    ) -> None:
        assert start.ask
        self.start = start
        self.start_on = start_on
        """Gives the option that a step has until the player picks another."""
        self.side = start.ask.side
        """The side whose choices these are. A draft never takes in the other side's."""
        self._person_decides = person_decides
        self.steps: list[DraftStep] = []
        self.forced: dict[int, Forced] = {}
        """The forced choices to show, by the index of the step that each follows."""
        self.end = start
        self.turned = False
        """Whether `end` belongs to a later turn."""
        self.throw: Position | None = None
        """The throw that plain choices would lead to from `end`."""
        self.asked_again = False
        """Whether the player has another say before that throw."""
        self._wishes: _Wishes = {}
        self._known: dict[tuple[Position, Option], turns.TurnStep] = {}
        self._events: dict[Position, Log] = {start: []}
        self.first = 0
        """The first step on show. Those before it have been confirmed."""
        self.cursor = 0
        self.opened = False
        """Whether the row under the cursor has been opened into a list."""
        self.alone = False
        self.reset()

    @property
    def step(self) -> DraftStep:
        """Returns the step under the cursor."""
        return self.steps[self.cursor]

    @property
    def options(self) -> list[Option]:
        """Returns the option chosen at each step, in order."""
        return [step.option for step in self.steps]

    @property
    def touched(self) -> bool:
        """Whether the player has changed or confirmed any step."""
        return self.first > 0 or self.options != self._plain

    @property
    def listing(self) -> bool:
        """Whether one step is shown as a list, rather than all the steps as rows."""
        return self.alone or self.opened

    @property
    def last(self) -> bool:
        """Whether confirming now commits the draft."""
        return not self.opened and not (self.alone and self.first + 1 < len(self.steps))

    def reset(self) -> None:
        """Forgets the player's picks and confirmations, and goes back to the default choices."""
        self._wishes.clear()
        self.first = 0
        self._walk()
        self._plain = self.options
        self._choose_layout()

    def pick(self, option: Option) -> None:
        """Changes the step under the cursor. Later steps keep their values while still offered."""
        key = self.step.key
        self._wishes = self._wishes_with(key, option)
        self._walk()
        # An earlier choice that had to give way may have added a step, or removed one.
        self.cursor = [step.key for step in self.steps].index(key)

    def _wishes_with(self, key: _Key, option: Option) -> _Wishes:
        """The wishes with one more. They are kept in order, the latest last."""
        return {k: wish for k, wish in self._wishes.items() if k != key} | {key: option}

    def shift(self, by: int, wrap: bool = True) -> None:
        """Picks a neighbouring option. One step may go round the ends. A leap stops at them."""
        options = self.step.ask.options
        index = options.index(self.step.option) + by
        last = len(options) - 1
        wrap &= abs(by) == 1
        self.pick(options[index % len(options) if wrap else max(0, min(index, last))])

    def move(self, by: int) -> None:
        """Moves the cursor by that many rows, or in a list by that many options."""
        if self.listing:
            self.shift(by)
        else:
            self.cursor = self.first + (self.cursor - self.first + by) % len(self.rows)

    @property
    def rows(self) -> list[DraftStep]:
        """Returns the steps that have not been confirmed yet."""
        return self.steps[self.first :]

    def number(self, number: int) -> None:
        """Handles a number key: wagers that many coins, or picks that entry of a list."""
        coins = [index for index, step in enumerate(self.steps) if step.wager]
        if not self.listing and coins and coins[-1] >= self.first:
            self.cursor = coins[-1]
        if number <= len(options := self.step.ask.options):
            self.pick(options[number - 1])

    def confirm(self) -> bool:
        """Closes a list or goes on from it. Returns True once the draft is to be played."""
        if self.last:
            return True
        if self.opened:
            self.opened = False
        else:
            self.first += 1
            self._choose_layout()
        return False

    def follow(self, path: Sequence[Option], first: int = 0) -> None:
        """Sets the steps from index `first` on to the options of `path`. Earlier steps stay."""
        self._wishes = self._wishes_along([*self.options[:first], *path])
        self._walk()
        self.first = first
        self._choose_layout()

    def completed(self, path: Sequence[Option]) -> list[DraftStep]:
        """Returns the steps that the draft would have if it began with the options of `path`."""
        return self._follow_wishes(self._wishes_along(path))[0]

    def _wishes_along(self, path: Sequence[Option]) -> _Wishes:
        """Returns the wishes that take the path's options in turn, as far as they are offered."""
        wishes: _Wishes = {}
        seen: Counter[str] = Counter()
        step = turns.start_at(self.start)
        for option in path:
            if step.ask is None or option not in step.ask.options:
                break
            wishes[step.ask.kind, seen[step.ask.kind]] = option
            seen[step.ask.kind] += 1
            step = self.take(step.position, option)
        return wishes

    def _choose_layout(self) -> None:
        """Chooses between a list and rows for the unconfirmed steps, and places the cursor."""
        rows = self.rows
        kind = rows[0].ask.kind
        self.opened = False
        self.alone = kind in self.start.activity.presenter.list_decisions or (
            len(rows) == 1 and not rows[0].wager
        )
        on_coins = not self.alone and rows[-1].wager
        self.cursor = len(self.steps) - 1 if on_coins else self.first

    @property
    def harm(self) -> list[Beat]:
        """What the side suffers for these choices before any coin falls, as from a set spear."""
        activity = self.start.activity
        kinds = (
            activity.actor_decision,
            *activity.presenter.intent_decisions,
        )  # the pick may bring a forced move
        deeds = [step for step in self.steps if step.ask.kind in kinds]
        events = (event for step in deeds for event in self.take(step.position, step.option).events)
        own = this_turn(events)
        return [
            beat for beat in activity.presenter.tell(own) if beat.seen_by(self.side).tone == "bad"
        ]

    def alternatives(self, options: Sequence[Option]) -> list[Position | None]:
        """Where the draft would end with each option here, or None if no throw follows."""
        walks = (
            self._follow_wishes(self._wishes_with(self.step.key, option)) for option in options
        )
        return [end if self._may_throw(steps, turned) else None for steps, end, turned in walks]

    def events_before(self, end: Position) -> Log:
        """What happens between the start and the draft's end, or one of its `alternatives`."""
        return self._events[end]

    def is_mine(self, position: Position) -> bool:
        """Whether the person who is making this draft also answers the position's decision."""
        ask = position.ask
        return ask is not None and ask.side == self.side and self._person_decides(position)

    def _may_throw(self, steps: Sequence[DraftStep], turned: bool) -> bool:
        """Whether a throw after these steps would still be part of the player's own turn."""
        return not turned and leads_on(self.start.activity, [step.option for step in steps])

    def _walk(self) -> None:
        """Works out the steps again from the player's picks."""
        self.steps, self.end, self.turned = self._follow_wishes(self._wishes)
        self.forced = {
            index: Forced(ask, option, step.position.activity.presenter.label(state, ask, option))
            for index, step in enumerate(self.steps)
            if not step.wager
            for state, ask, option in self.take(step.position, step.option).forced
            if ask.kind in step.position.activity.presenter.always_shown_decisions
            and option.verb not in step.position.activity.presenter.implied_verbs
        }
        self._look_ahead()

    def _follow_wishes(self, wishes: _Wishes) -> tuple[list[DraftStep], Position, bool]:
        """Returns the steps that the wishes lead to, where they end, and if the turn ends too."""
        seen: Counter[str] = Counter()
        steps: list[DraftStep] = []
        overruled: list[_Key] = []

        def choose(path: turns.TurnPath) -> Option | None:
            position, ask = path[-1].position, path[-1].ask
            if ask is None or len(steps) >= MOST_STEPS:
                return None
            if steps and (not self.is_mine(position) or routine_at(position) == OBVIOUS):
                return None
            key = (ask.kind, seen[ask.kind])
            seen[ask.kind] += 1
            wish = wishes.get(key)
            option = wish if wish is not None and wish in ask.options else self.start_on(position)
            if rival := _cancelled_step(steps, position, option):
                # Of two choices that rule each other out, the one that was picked last stands.
                picked_last = next((k for k in reversed(wishes) if k in (key, rival.key)), None)
                fitting = _nearest_fitting(position, option)
                if fitting and picked_last != key:
                    option = fitting
                elif rival.key in wishes:
                    overruled.append(rival.key)
                    return None
            steps.append(DraftStep(key, position, ask, option))
            return option

        path = turns.follow_turn(turns.start_at(self.start), choose, self.take)
        if overruled:
            return self._follow_wishes(
                {key: wish for key, wish in wishes.items() if key not in overruled}
            )
        last = path[-1]
        self._events[last.position] = turns.events_of(path)
        return steps, last.position, last.turn_ended

    def take(self, position: Position, option: Option) -> turns.TurnStep:
        """Takes an option and remembers it, so that the same choices end on the same position."""
        if (position, option) not in self._known:
            self._known[position, option] = turns.take_option(position, option)
        return self._known[position, option]

    def _look_ahead(self) -> None:
        """Sets `throw` and `asked_again`, by taking default options from the draft's end."""
        self.asked_again, self.throw = False, None
        if not self._may_throw(self.steps, self.turned):
            return

        def choose(path: turns.TurnPath) -> Option | None:
            if len(path) > MOST_REPLIES:
                return None
            self.asked_again |= self.is_mine(path[-1].position)
            return default_option(path[-1].position)

        self.throw = turns.follow_turn(turns.start_at(self.end), choose, self.take)[-1].throw


def _cancelled_step(
    steps: Sequence[DraftStep], position: Position, option: Option
) -> DraftStep | None:
    """The earlier step whose choice the option would leave without effect."""
    cancelled = cancelled_by(position, option)
    return next((step for step in reversed(steps) if step.option == cancelled), None)


def _nearest_fitting(position: Position, option: Option) -> Option | None:
    """The option nearest to this one in the list that cancels no earlier choice."""
    assert position.ask
    options = position.ask.options
    fitting = [each for each in options if not cancelled_by(position, each)]
    here = options.index(option)
    return min(fitting, key=lambda each: abs(options.index(each) - here), default=None)
