"""What a combat verb and a contest must define. The definitions are in `verbs/`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from inspect import get_annotations
from typing import ClassVar, NamedTuple, TypeVar

from msgspec.structs import replace

from s3tui.engine.stages import KindOf, Log, Option
from s3tui.systems.s3.combat.events import Contested, Tied
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.reach import reaching
from s3tui.systems.s3.combat.state import PURPOSES, Contest, FightState, Scores, Step
from s3tui.systems.s3.declaration import Declaration, skill_options, skills_thrown
from s3tui.systems.s3.gear import BARE_HANDS, Weapon
from s3tui.systems.s3.throws import Score, Throw


class Definition(ABC):
    name: ClassVar[str]
    """It is stored in saves and replays, so it never changes."""


class Verb(Definition):
    """Something that a fighter can choose to do."""

    order: ClassVar[int]
    """Its place among the options of its stage. A new verb goes last."""

    def applies(self, field: Field) -> bool:
        """Whether it could ever be offered in this scenario. It only saves asking."""
        return True

    def explain(self, option: Option) -> str:
        """A sentence on what it does, if its label does not say."""
        return ""

    @abstractmethod
    def label(self, field: Field, state: FightState, option: Option) -> str: ...


class Move(Verb):
    """It may come before the action."""

    advances: ClassVar[bool]
    """It counts as making for something, which a fighter with no action must do."""

    @abstractmethod
    def offers(self, field: Field, state: FightState, engaged: bool) -> list[Option]:
        """`engaged` is whether the actor could attack from here. The plain one comes first."""

    @abstractmethod
    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Step: ...


class Action(Verb):
    """The one action of a turn."""

    forced: ClassVar[bool]
    """A fighter who is offered any such action cannot end the turn without acting."""
    seeking: ClassVar[bool] = False
    """It is the plain choice of a fighter who has nobody to attack."""

    def urgent(self, state: FightState) -> bool:
        """Whether it goes ahead of the other options, as the plain choice."""
        return False

    @abstractmethod
    def offers(self, field: Field, state: FightState, marks: list[int]) -> list[Option]:
        """`marks` are the enemies whom the actor could attack, the plain one first.

        An action that is not `forced` is given none.
        """

    @abstractmethod
    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Step: ...


class Hit(Verb):
    """What the attacker makes of a hit."""

    @abstractmethod
    def offers(self, field: Field, state: FightState, weapon: Weapon) -> list[Option]: ...

    @abstractmethod
    def land(self, field: Field, state: FightState, option: Option, log: Log) -> FightState:
        """It may leave a contest to be thrown, which then ends in `after_effect`."""


class ContestRule(Definition):
    """A kind of throw. Each pair is for the actor and then the rival, or for a win and a loss."""

    aims: ClassVar[tuple[str, str]]
    """The prompts, with `{who}`, `{rival}` and `{goal}`."""
    uses: ClassVar[tuple[str, str]]
    """Which tricks can join the throws."""
    running: ClassVar[tuple[bool, bool]] = (False, False)
    """Whose rolls an injured leg halves."""
    armed: ClassVar[bool] = False
    """The actor declares a weapon, and gives their place away."""
    dodged: ClassVar[bool] = False
    """A rival who answers without a weapon's skill is dodging."""

    @abstractmethod
    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """What that party may throw."""

    def weapons(self, field: Field, state: FightState) -> list[str]:
        """What the actor may declare, if it is `armed`."""
        return [w.id for w in reaching(field, state, state.acting, state.pending.rival)]

    def answers(self, field: Field, state: FightState, who: int) -> tuple[str, tuple[Option, ...]]:
        """The kind of decision with which the rival answers, and its options."""
        return "skill", skill_options(field.sheets[who], self.skills(field, state, who))

    def equipped(self, field: Field, state: FightState, by: Declaration, throw: Throw) -> Throw:
        """One throw of a declaration, with its weapon's figures."""
        if not by.weapon:
            return throw
        weapon = field.arsenal(state, by.who)[by.weapon]
        if by.tricks and (weapon.improvised or throw.skill != weapon.skill):
            # A throw brings its own weapon if it has one, and otherwise borrows the stunt's first.
            linked = [throw.skill]
            if weapon.improvised:
                linked += skills_thrown(by, field.tricks(state, by.who, "attack"))
            own = (w for skill in linked for w in trick_weapons(field, state, by, skill))
            weapon = next(own, weapon)
        return replace(throw, bonus=weapon.offense, damage=weapon.damage)

    @abstractmethod
    def resolve(self, field: Field, state: FightState, scores: Scores, log: Log) -> Step: ...

    def alike(self, field: Field, state: FightState) -> KindOf:
        """Sorts the scores by all that `resolve` reads of them."""
        return lambda *scores: scores


def trick_weapons(field: Field, state: FightState, by: Declaration, skill: str) -> list[Weapon]:
    """The weapons that a stunt's throw of this skill can bring, the best first.

    They must reach the rival, and bare hands do not count.
    """
    contest = state.pending
    rival = contest.rival if by.who == contest.first.who else contest.first.who
    return [
        weapon
        for weapon in reaching(field, state, by.who, rival)
        if weapon.skill == skill and not weapon.improvised and weapon.id != BARE_HANDS.id
    ]


class WonOrLost(ContestRule):
    results: ClassVar[tuple[str, str]]
    """Its stakes, as the odds name them."""
    lines: ClassVar[tuple[str, str]]
    """Its plain telling, with `{who}` and `{other}`."""
    mutual: ClassVar[bool] = False
    """The results read the same for either party."""


class Check(WonOrLost):
    """A throw against a number."""

    def needs(self, field: Field, state: FightState) -> int:
        return CHECK_TARGET + 1

    def resolve(self, field: Field, state: FightState, scores: Scores, log: Log) -> Step:
        contest, total, needs = state.pending, scores[0][0], self.needs(field, state)
        log.append(
            Contested(self.name, contest.first.who, contest.patient, total, needs, total >= needs)
        )
        return self.follow(field, replace(state, contest=None), contest, total - needs, log)

    @abstractmethod
    def follow(
        self, field: Field, state: FightState, contest: Contest, margin: int, log: Log
    ) -> Step:
        """It is won at a margin of 0 or more."""


class Opposed(WonOrLost):
    """A throw that the higher total wins."""

    breaks_ties: ClassVar[bool] = True
    """One more coin settles a tie. Otherwise the rival wins it."""

    def resolve(self, field: Field, state: FightState, scores: Scores, log: Log) -> Step:
        total, against = scores[0][0], scores[1][0]
        if total == against and self.breaks_ties:
            log.append(Tied(total))
            return "tie", replace(state, contest=replace(state.pending, tied=scores))
        return self.settle(field, state, scores, total > against, log)

    def settle(self, field: Field, state: FightState, scores: Scores, won: bool, log: Log) -> Step:
        contest = state.pending
        log.append(
            Contested(self.name, state.acting, contest.rival, scores[0][0], scores[1][0], won)
        )
        result = Settled(contest, won, scores[not won][1])
        return self.follow(field, replace(state, contest=None), result, log)

    def alike(self, field: Field, state: FightState) -> KindOf:
        return super().alike(field, state) if self.armed else by_winner

    @abstractmethod
    def follow(self, field: Field, state: FightState, result: "Settled", log: Log) -> Step: ...


def by_winner(first: Score, second: Score) -> Hashable:
    return first[0] > second[0], first[0] < second[0]


class Settled(NamedTuple):
    contest: Contest
    won: bool
    force: int
    """Of the winner's blow. Only an `armed` contest may read it."""


CHECK_TARGET = 3
"""What a roll must beat to put out a burn, or to find an enemy by ear."""
VERBS: dict[str, Verb] = {}
CONTESTS: dict[str, ContestRule] = {}
D = TypeVar("D", bound=type[Definition])


def register(kind: D) -> D:
    """Makes a definition known. One that lacks a part, or takes a name in use, is refused."""
    parts = [part for base in kind.__mro__ for part in get_annotations(base)]
    if missing := [part for part in parts if not hasattr(kind, part)]:
        raise TypeError(f"{kind.__name__} lacks {', '.join(missing)}")
    made = kind()
    if (isinstance(made, Verb) and made.name in VERBS) or (
        isinstance(made, ContestRule) and made.name in CONTESTS
    ):
        raise TypeError(f"{kind.__name__} takes the name `{made.name}`, which is in use")
    if isinstance(made, Verb):
        VERBS[made.name] = made
    if isinstance(made, ContestRule):
        CONTESTS[made.name] = made
        PURPOSES.append(made.name)
    return kind
