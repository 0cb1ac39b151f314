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
from s3tui.systems.s3.combat.state import PURPOSES, Contest, FightState, Scores, Transition
from s3tui.systems.s3.declaration import Declaration, skill_options, skills_thrown
from s3tui.systems.s3.gear import BARE_HANDS, Weapon
from s3tui.systems.s3.throws import Score, Throw


class Definition(ABC):
    """A verb or a contest rule, which `register` makes known by its name."""

    name: ClassVar[str]
    """The name under which saves and replays store it, which must never change."""


class Verb(Definition):
    """Something that a fighter can choose to do."""

    order: ClassVar[int]
    """The verb's place among the options of its stage. A new verb goes last."""

    def applies(self, field: Field) -> bool:
        """Whether the verb could ever be offered in this scenario. If not, it is never asked."""
        return True

    def explain(self, option: Option) -> str:
        """Returns a sentence on what the option does, or "" if its label says enough."""
        return ""

    @abstractmethod
    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns the option's text in a menu."""


class Move(Verb):
    """A verb that may come before the turn's action."""

    advances: ClassVar[bool]
    """Whether the move heads for a goal. If such a move is offered, an idle fighter cannot stay."""

    @abstractmethod
    def offers(self, field: Field, state: FightState, engaged: bool) -> list[Option]:
        """Returns the options that the actor has for this move, the default first.

        `engaged` is whether the actor could attack from here.
        """

    @abstractmethod
    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Makes the chosen move, and gives the next trigger."""

    def succeed(self, field: Field, state: FightState, option: Option) -> FightState:
        """Returns the state if the move succeeded. A move that may need a throw overrides this."""
        return self.take(field, state, option, [])[1]


class Action(Verb):
    """The one action of a turn."""

    forced: ClassVar[bool]
    """A fighter who is offered any such action cannot end the turn without acting."""
    needs_hold: ClassVar[bool] = False
    """Whether a `forced` action is offered only in a hold, and so need not be asked without one."""
    seeking: ClassVar[bool] = False
    """Whether the action looks for an enemy, and so is the default with nobody to attack."""

    def urgent(self, state: FightState) -> bool:
        """Whether the action is listed ahead of the others, as the default."""
        return False

    @abstractmethod
    def offers(self, field: Field, state: FightState, targets: list[int]) -> list[Option]:
        """Returns the options that the actor has for this action.

        `targets` are the enemies whom the actor could attack, the default first. An action that is
        not `forced` is given none.
        """

    @abstractmethod
    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Takes the chosen action, and gives the next trigger."""


class Hit(Verb):
    """What the attacker makes of a hit."""

    @abstractmethod
    def offers(self, field: Field, state: FightState, weapon: Weapon) -> list[Option]:
        """Returns the options that a hit with this weapon gives."""

    @abstractmethod
    def land(self, field: Field, state: FightState, option: Option, log: Log) -> FightState:
        """Applies the option to the target. Any contest that it starts ends in `after_effect`."""


class ContestRule(Definition):
    """A kind of throw. Each pair is for the actor and then the rival, or for a win and a loss."""

    aims: ClassVar[tuple[str, str]]
    """The prompts, with `{who}`, `{rival}` and `{goal}`."""
    uses: ClassVar[tuple[str, str]]
    """The kind of trick that can join each party's throw."""
    running: ClassVar[tuple[bool, bool]] = (False, False)
    """Whose rolls an injured leg halves."""
    armed: ClassVar[bool] = False
    """The actor declares a weapon, and gives their place away."""
    dodged: ClassVar[bool] = False
    """A rival who answers without a weapon's skill is dodging."""

    @abstractmethod
    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns the skills that this party to the contest may throw."""

    def weapons(self, field: Field, state: FightState) -> list[str]:
        """Returns the IDs of the weapons that the actor may declare in an `armed` contest."""
        return [w.id for w in reaching(field, state, state.acting, state.pending.rival)]

    def answers(self, field: Field, state: FightState, who: int) -> tuple[str, tuple[Option, ...]]:
        """The kind of decision with which the rival answers, and its options."""
        return "skill", skill_options(field.sheets[who], self.skills(field, state, who))

    def equipped(self, field: Field, state: FightState, by: Declaration, throw: Throw) -> Throw:
        """Returns one throw of a declaration, with its weapon's Offense and Damage added."""
        if not by.weapon:
            return throw
        weapon = field.kit(state, by.who).weapons[by.weapon]
        if by.tricks and (weapon.improvised or throw.skill != weapon.skill):
            # A throw brings its own weapon if it has one, and otherwise borrows the stunt's first.
            linked = [throw.skill]
            if weapon.improvised:
                linked += skills_thrown(by, field.tricks(state, by.who, "attack"))
            own = (w for skill in linked for w in trick_weapons(field, state, by, skill))
            weapon = next(own, weapon)
        return replace(throw, bonus=weapon.offense, damage=weapon.damage)

    @abstractmethod
    def resolve(self, field: Field, state: FightState, scores: Scores, log: Log) -> Transition:
        """Applies the thrown scores, and gives the next trigger."""

    def alike(self, field: Field, state: FightState) -> KindOf:
        """Returns a function that gives one key to all scores that `resolve` treats the same."""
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
    """A contest with only two results, unlike an attack with its four grades."""

    results: ClassVar[tuple[str, str]]
    """The names of a win and a loss, as the odds show them."""
    lines: ClassVar[tuple[str, str]]
    """The default narration of a win and a loss, with `{who}` and `{other}`."""
    mutual: ClassVar[bool] = False
    """The results read the same for either party."""


class Check(WonOrLost):
    """A throw against a number."""

    def needs(self, field: Field, state: FightState) -> int:
        """Returns the lowest total that succeeds."""
        return CHECK_TARGET + 1

    def resolve(self, field: Field, state: FightState, scores: Scores, log: Log) -> Transition:
        """Logs the total against what it needs, ends the contest and calls `follow`."""
        contest, total, needs = state.pending, scores[0][0], self.needs(field, state)
        log.append(
            Contested(self.name, contest.first.who, contest.patient, total, needs, total >= needs)
        )
        return self.follow(field, replace(state, contest=None), contest, total - needs, log)

    @abstractmethod
    def follow(
        self, field: Field, state: FightState, contest: Contest, margin: int, log: Log
    ) -> Transition:
        """Applies the result, and gives the next trigger. A `margin` of 0 or more is a success."""


class Opposed(WonOrLost):
    """A throw that the higher total wins."""

    breaks_ties: ClassVar[bool] = True
    """One more coin settles a tie. Otherwise the rival wins it."""

    def resolve(self, field: Field, state: FightState, scores: Scores, log: Log) -> Transition:
        """Settles the contest for the higher total, or gives `tie` if a coin must decide."""
        total, against = scores[0][0], scores[1][0]
        if total == against and self.breaks_ties:
            log.append(Tied(total))
            return "tie", replace(state, contest=replace(state.pending, tied=scores))
        return self.settle(field, state, scores, total > against, log)

    def settle(
        self, field: Field, state: FightState, scores: Scores, won: bool, log: Log
    ) -> Transition:
        """Logs who won, ends the contest and hands the result to `follow`."""
        contest = state.pending
        log.append(
            Contested(self.name, state.acting, contest.rival, scores[0][0], scores[1][0], won)
        )
        winning_score = scores[0] if won else scores[1]
        result = OpposedResult(contest, won, winning_score[1])
        return self.follow(field, replace(state, contest=None), result, log)

    def alike(self, field: Field, state: FightState) -> KindOf:
        """Groups scores by who wins, unless the contest is `armed` and so damage matters too."""
        return super().alike(field, state) if self.armed else by_winner

    @abstractmethod
    def follow(
        self, field: Field, state: FightState, result: "OpposedResult", log: Log
    ) -> Transition:
        """Applies the result, and gives the next trigger."""


def by_winner(first: Score, second: Score) -> Hashable:
    """Groups the scores of an opposed throw into wins, losses and ties."""
    return first[0] > second[0], first[0] < second[0]


class OpposedResult(NamedTuple):
    """The result of an opposed throw. `won` is from the actor's side."""

    contest: Contest
    won: bool
    force: int
    """The damage of the winner's blow, before armor. Only an `armed` contest may read it."""


CHECK_TARGET = 3
"""What a roll must beat to put out a burn, or to find an enemy by ear."""
VERBS: dict[str, Verb] = {}
CONTESTS: dict[str, ContestRule] = {}
D = TypeVar("D", bound=type[Definition])


def register(kind: D) -> D:
    """Adds a class to `VERBS` or `CONTESTS`. It must be complete, and have an unused name."""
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
