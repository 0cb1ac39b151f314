"""What the moves of a parley are worth, found by playing each grade through the rules."""

from collections import defaultdict
from collections.abc import Callable

from msgspec.structs import replace

from s3tui.engine.chances import add_up
from s3tui.engine.stages import Log, Option
from s3tui.systems.s3.declaration import Declaration
from s3tui.systems.s3.scenes import approaches, attempts, parley
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.script import Result
from s3tui.systems.s3.scenes.state import StoryState, Transition
from s3tui.systems.s3.throws import Grade, grade

_LOOKAHEAD = 1
"""How many further menus of the parley are read."""


class ParleyPricer:
    """Prices a parley from one state, by the `worth` of the change that each end of it brings."""

    def __init__(self, plot: Plot, start: StoryState, worth: Callable[[Result], float]) -> None:
        self._plot, self._start, self._worth = plot, start, worth

    def best(self) -> float:
        """Returns the worth of the best move."""
        return self._follow(("talk", self._start), _LOOKAHEAD + 1)

    def move(self, option: Option) -> float:
        """Returns the worth of a question, an approach or leaving."""
        return self._move(self._start, option, _LOOKAHEAD)

    def price(self, option: Option) -> float:
        """Returns the worth of paying or refusing a price."""
        return self._follow(attempts.take_price(self._plot, self._start, option, []), _LOOKAHEAD)

    def _move(self, story: StoryState, option: Option, menus: int) -> float:
        """Returns the worth of an option of the menu, reading `menus` further ones."""
        return self._follow(parley.take_approach(self._plot, story, option, []), menus)

    def _follow(self, transition: Transition, menus: int) -> float:
        """Returns the worth of where a step of the parley leads."""
        plot, (trigger, story) = self._plot, transition
        if trigger == "attempt":
            return self._throw(story, menus)
        if trigger == "haggle":
            prices = attempts.offer_price(plot, story).options
            return max(self._follow(attempts.take_price(plot, story, p, []), menus) for p in prices)
        if trigger == "move_on":
            return self._worth(_change(self._start, story))
        options = approaches.offer_approach(plot, story).options if menus else (approaches.LEAVE,)
        return max(self._move(story, option, max(0, menus - 1)) for option in options)

    def _throw(self, story: StoryState, menus: int) -> float:
        """Returns the mean worth of the default throw. One pair of totals stands for each grade."""
        declared, totals = attempts.default_throw(self._plot, story)
        chances: dict[Grade, float] = defaultdict(float)
        examples: dict[Grade, tuple[int, int]] = {}
        for total, against, chance in totals:
            result = grade(total, against)
            chances[result] += chance
            examples[result] = total, against
        story = replace(story, actor=declared.who).with_attempt(declared=Declaration(declared.who))
        judge = attempts.ATTEMPT_RULES[story.pending.purpose].judge
        unread: Log = []
        worths = []
        for result, (total, against) in examples.items():
            judged = judge(self._plot, story.with_attempt(total=total, against=against), unread)
            worths.append(chances[result] * self._follow(judged, menus))
        return add_up(worths)


def _change(before: StoryState, after: StoryState) -> Result:
    """Returns one result that sums up what has changed between two states."""
    had, has = ({item for hero in story.party for item in hero.items} for story in (before, after))
    return Result(
        to=after.heading,
        set=tuple(sorted(after.flags - before.flags)),
        gain=tuple(sorted(has - had)),
        lose=tuple(sorted(had - has)),
        fortune=after.fortune - before.fortune,
        breath=_breath(after) - _breath(before),
        damage=_damage(after) - _damage(before),
        relations=dict(tie for tie in after.relations if tie not in before.relations),
    )


def _breath(story: StoryState) -> int:
    """Returns the Breath of the whole party."""
    return sum(hero.body.breath for hero in story.party)


def _damage(story: StoryState) -> int:
    """Returns the damage of all the party's wounds."""
    return sum(wound.damage for hero in story.party for wound in hero.body.wounds or ())
