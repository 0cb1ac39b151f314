"""Effects as pack data: when, if, at what cost, and what they do."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import product
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta, field
from msgspec.structs import fields, replace

from s3tui.engine.entries import MOST_POOL, Amount, Entry, Fault, Pool, Prose, Rounds, Spec
from s3tui.engine.text import counted
from s3tui.systems.s3.counts import OF_A_THROW, Count
from s3tui.systems.s3.grammar import Clause, Voice
from s3tui.systems.s3.mentions import TraitId, ZoneId
from s3tui.systems.s3.skills import Skill
from s3tui.systems.s3.throws import Grade

MOST_WORDS = 16
MOST_EFFECTS = 16
Range = Literal["close", "medium", "long"]
Moment = Literal[
    "always",
    "start",
    "round",
    "turn",
    "move",
    "action",
    "attack",
    "defend",
    "hit",
    "miss",
    "struck",
    "missed",
    "fells",
    "throws",
    "foils",
    "arrives",
    "enters",
    "approached",
    "bloodied",
    "alone",
    "falls",
    "ally_falls",
    "ends",
    "chase",
    "parley",
]
DECLARED: tuple[Moment, ...] = ("attack", "defend")
"""The moments before the coins fall."""
THROWN: tuple[Moment, ...] = ("hit", "miss", "struck", "missed", "fells")
"""The moments after the coins fall."""
PAIRED: tuple[Moment, ...] = (*DECLARED, *THROWN, "approached", "throws", "foils", "ally_falls")
"""The moments at which there is always an `other`."""
OUTSIDE: tuple[Moment, ...] = ("chase", "parley")
"""The moments of a throw that is no part of a fight."""
_KNOWN_OUTSIDE = ("min_coins", "max_coins", "skill", "stunt", "hurt", "bloodied", "any")
_COUNTED_OUTSIDE = ("coins", "tricks", "fortitude_lost", "adrenaline", "breath", "breath_spent")


class Requirement(Spec, frozen=True, kw_only=True):
    """What must be true of a fighter. Every key given must hold, and `false` asks the opposite."""

    min_coins: Pool | None = None
    """Threw at least this many coins in the attack or defence."""
    max_coins: Pool | None = None
    """Threw at most this many."""
    blank: bool | None = None
    """Threw no heads, in any skill of the attack or defence."""
    grade: tuple[Grade, ...] | None = None
    """The attack had one of these grades."""
    skill: tuple[Skill, ...] | None = None
    """Attacked or defended with one of these."""
    ranged: bool | None = None
    """The attack was with a weapon of medium or long range."""
    lethal: bool | None = None
    """The attack was with a lethal weapon."""
    hurt: bool | None = None
    """Has lost any Fortitude."""
    bloodied: bool | None = None
    """Has half their Fortitude or less."""
    down: bool | None = None
    """Is out of the fight."""
    hidden: bool | None = None
    """An attack ends hiding, so only `attack` and `defend` see an attacker hidden."""
    held: bool | None = None
    """Is pinned or choked."""
    holding: bool | None = None
    """Pins, chokes or drags somebody."""
    burning: bool | None = None
    """From fire, acid or poison."""
    moved: bool | None = None
    """Is taking a turn, and has changed zone, place on the road or mount in it."""
    has: TraitId | None = None
    """Has the trait with this ID."""
    lacks: TraitId | None = None
    """Does not have the trait with this ID."""
    alone: bool | None = None
    """Has no ally in the same zone."""
    allies: Pool | None = None
    """Has at least this many allies in the same zone."""
    enemies: Pool | None = None
    """Has at least this many enemies in the same zone."""
    side: Literal["heroes", "foes"] | None = None
    """Is on this side."""
    zone: ZoneId | None = None
    """Stands in the zone with this ID."""
    water: bool | None = None
    """Stands in water."""
    cover: bool | None = None
    """Stands in a zone with cover."""
    edge: bool | None = None
    """Stands at an edge."""
    higher: bool | None = None
    """Stands higher than the other."""
    every: Rounds | None = None
    """The round's number is a multiple of this."""
    stunt: bool | None = None
    """Threw with a trick."""
    announced: bool | None = None
    """Is the foe whose turn is announced, or is taking that turn unspoiled."""
    targeted: bool | None = None
    """Is the target of the announced turn."""
    guarding: bool | None = None
    """Guards an ally or a zone."""
    armor: Pool | None = None
    """Has at least this much armor."""
    stacks: Pool | None = None
    """Has at least this many stacks of the trait in `has`."""
    ground: TraitId | None = None
    """Stands in a zone on which the trait with this ID is laid, even if it spares them."""
    either: Annotated[tuple["Requirement", ...], Meta(min_length=2, max_length=8)] | None = field(
        default=None, name="any"
    )
    """At least one of these holds."""

    @property
    def branches(self) -> tuple["Requirement", ...]:
        """The requirement itself, and each alternative in its `any`."""
        return (self, *(self.either or ()))

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for `stacks` without `has`, and for an empty or nested alternative."""
        if self.stacks and not self.has:
            yield Fault(("stacks",), "say which trait's stacks, with `has`")
        for index, option in enumerate(self.either or ()):
            if option.either:
                yield Fault(("any", index), "an `any` cannot hold another; make them one list")
            elif option == Requirement():
                yield Fault(("any", index), "this always holds; give it a key, or remove `any`")

    @property
    def counts_coins(self) -> bool:
        """Whether the requirement depends on the number of coins thrown."""
        return bool(self.min_coins or self.max_coins)

    @property
    def coins(self) -> str:
        """The coins that the requirement allows, in words, such as "3+ coins"."""
        least, most = self.min_coins or 1, self.max_coins
        if most is None:
            return f"{least}+ coins"
        return counted(most, "coin") if least == most else f"{least}-{most} coins"

    def mentions(self) -> Iterator[tuple[str, str, str]]:
        """The key, table and ID of each entry that the requirement refers to by ID."""
        for key in ("has", "lacks", "ground"):
            if id := getattr(self, key):
                yield key, "traits", id


class Word(Spec, frozen=True, kw_only=True):
    """One thing that an effect does. It is an inline table, known by its first key."""

    members: ClassVar[list[type["Word"]]] = []
    """Every registered word. The loader reads a `Word` as whichever of them fits."""
    moments: ClassVar[tuple[Moment, ...]] = ()
    """The only moments at which the word can be used. Empty if any will do."""
    chosen_only: ClassVar[bool] = False
    """Whether the word can be used only in an effect that its owner chooses."""
    outside: ClassVar[tuple[Moment, ...]] = ()
    """The moments outside a fight at which the word can be used too."""
    on_foot: ClassVar[str] = ""
    """If the word does nothing in a mounted fight, what nobody is there, such as "shoved"."""
    amount_key: ClassVar[str] = ""
    """The key that `each` multiplies, if it is not the first."""
    per_head: ClassVar[bool] = False
    """Whether the word, though it changes a throw, can count that throw's heads."""
    reaches: ClassVar[tuple[str, ...]] = ()
    """The statuses of the fighters whom the word is done to. Empty if it is not done to any."""

    @property
    def counting(self) -> Count | None:
        """The word's `each`. A word with an amount has only to declare that key."""
        return getattr(self, "each", None)

    @property
    def amount(self) -> int:
        """What `each` multiplies, in a word that has that key."""
        amount: int = getattr(self, self.amount_key or first_key(self))
        return amount

    def times(self, count: int) -> Self:
        """Returns the word with its amount multiplied, and nothing left to count."""
        amount = max(-MOST_POOL, min(MOST_POOL, self.amount * count))
        return replace(self, **{self.amount_key or first_key(self): amount, "each": None})

    @classmethod
    def suits(cls, moment: Moment) -> bool:
        """Whether the word can act at this moment of a fight."""
        return moment in cls.moments if cls.moments else moment != "always"

    @classmethod
    def noun(cls) -> str:
        """What an error message calls this kind of word."""
        return f"{first_key(cls)} word"

    def says(self, voice: Voice) -> Clause:
        """What the word does, as a clause of rules text about the people in `voice`."""
        raise NotImplementedError

    def notes(self, voice: Voice) -> Iterable[str]:
        """Whole sentences that follow the effect's own, to explain what the clause names."""
        return ()

    def parts(self) -> Iterable["Word | Source"]:
        """The words, traits and other sources of effects nested in this word."""
        return ()

    def fighters(self) -> Iterable[str]:
        """The groups and fighters that the word names."""
        return ()

    def misfits(self, zones: Sequence[Any]) -> Iterable[str]:
        """A message for each reason, other than an unknown name, that the word cannot work in these
        zones.
        """
        return ()

    def zones(self) -> Iterable[str]:
        """The places that the word names."""
        return ()


Words = Annotated[tuple[Word, ...], Meta(max_length=MOST_WORDS)]


class Effect(Spec, frozen=True, kw_only=True):
    """Something that its owner can do, or that happens to them. See the guide to effects."""

    when: Moment
    """The moment at which it acts, or is offered."""
    own: Requirement = field(default=Requirement(), name="if")
    """What must be true of its owner."""
    against: Requirement = Requirement()
    """What must be true of the other: the target, the attacker or whoever approached."""
    breath: Amount = 0
    """Its cost. An effect with a cost is chosen, never automatic."""
    optional: bool = False
    """It is chosen although it is free."""
    uses: Pool | None = None
    """How many times it works."""
    per: Literal["fight", "round"] = "fight"
    """When its `uses` come back."""
    target: Literal["self", "ally", "enemy"] = "self"
    """Whom a `move` or an `action` is aimed at. That fighter is the other."""
    range: Range = "close"
    """How far away that target may be."""
    text: Prose = ""
    """What is told, in place of its name."""
    do: Words = ()
    """What it does, in order."""
    then: Words = ()
    """What follows if the `attack` hits, or if the attack that `defend` meets does not."""

    @property
    def chosen(self) -> bool:
        """Whether the owner chooses to use the effect, which otherwise acts by itself."""
        return bool(self.breath) or self.optional or self.when in ("move", "action")

    @cached_property
    def needs_footing(self) -> bool:
        """Whether none of its words does anything in a mounted fight."""
        return all(word.on_foot for word in (*self.do, *self.then))

    @cached_property
    def needs(self) -> tuple[Requirement, ...]:
        """Its `if`, its `against`, and the alternatives in either."""
        return (*self.own.branches, *self.against.branches)

    @cached_property
    def counts(self) -> list[Count]:
        """The `each` of all its words."""
        return [word.counting for word in (*self.do, *self.then) if word.counting]

    @cached_property
    def asks_armor(self) -> bool:
        """Whether it requires or counts anybody's armor."""
        return any(need.armor for need in self.needs) or "armor" in [c.of for c in self.counts]

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the effect does nothing, or a part does not suit its `when`."""
        when = self.when
        if not (self.do or self.then):
            yield Fault((), "this effect does nothing; give it a `do`")
        if when in OUTSIDE:
            yield from self._outside_faults()
            return
        if self.chosen and when not in ("move", "action", "hit", *DECLARED):
            fix = "only `move`, `action`, `attack`, `defend` and `hit` can be chosen or cost Breath"
            yield Fault(("when",), f"nobody is asked at `{when}`; {fix}")
        if when in ("move", "action") and not (self.breath or self.uses):
            yield Fault((), f"`{when}` needs `breath` or `uses`, or it could stall for ever")
        if when == "always" and self.uses:
            yield Fault(("uses",), "`always` cannot run out; try `defend` or `attack`")
        if self.then and when not in DECLARED:
            yield Fault(("then",), "`then` follows `attack` or `defend`; put these under `do`")
        if self.target != "self" and when not in ("move", "action"):
            yield Fault(("target",), "only a `move` or an `action` picks a target")
        yield from self._requirement_faults()
        for key, words in (("do", self.do), ("then", self.then)):
            for index, word in enumerate(words):
                if message := self._misplaced(word, key) or self._uncountable(word):
                    yield Fault((key, index), message)

    def _outside_faults(self) -> Iterator[Fault]:
        """A fault for each part that a chase or a parley has no use for."""
        place = f"in a {self.when}"
        plain = Effect(when=self.when, own=self.own, text=self.text, do=self.do)
        for key in fields(self):
            if getattr(self, key.name) != getattr(plain, key.name):
                fix = "an effect there has only `if`, `do` and `text`"
                yield Fault((key.encode_name,), f"`{key.encode_name}` does nothing {place}; {fix}")
        for need, key in product(self.own.branches, fields(Requirement)):
            if getattr(need, key.name) is not None and key.encode_name not in _KNOWN_OUTSIDE:
                fix = f"the keys there are {', '.join(_KNOWN_OUTSIDE)}"
                yield Fault(("if",), f"`{key.encode_name}` is not known {place}; {fix}")
        for index, word in enumerate(self.do):
            name, count = f"`{first_key(word)}`", word.counting
            if self.when not in word.outside:
                fit = sorted(first_key(kind) for kind in Word.members if self.when in kind.outside)
                fix = f"the words there are {', '.join(fit)}"
                yield Fault(("do", index), f"{name} does nothing {place}; {fix}")
            elif {*word.fighters(), *word.zones()} - {"self", ""}:
                yield Fault(("do", index), f"{name} reaches only the thrower {place}")
            elif count and (count.of not in _COUNTED_OUTSIDE or count.who != "self"):
                fix = f"count the thrower's {', '.join(_COUNTED_OUTSIDE)}"
                yield Fault(("do", index, "each"), f"this cannot be counted {place}; {fix}")

    def _requirement_faults(self) -> Iterator[Fault]:
        """A fault for each key of `if` or `against` that is not known at the effect's moment."""
        when = self.when
        for name, need in (("if", self.own), ("against", self.against)):
            unknown = [] if when in THROWN else ["blank", "grade"]
            if when not in (*DECLARED, *THROWN):
                unknown += ["min_coins", "max_coins", "skill", "stunt", "ranged", "lethal"]
            elif (when, name) == ("attack", "against"):
                unknown += ["min_coins", "max_coins", "skill", "stunt"]
            for key in unknown:
                for branch in need.branches:
                    if getattr(branch, key) is not None:
                        path = name, key if branch is need else "any"
                        yield Fault(path, f"`{key}` is not known at `{when}`")
        if self.against != Requirement() and not self._paired:
            yield Fault(("against",), f"there is no other at `{when}`")
        if any(need.higher is not None for need in self.own.branches) and not self._paired:
            yield Fault(("if", "higher"), f"there is no other at `{when}` to be higher than")

    def doubts(self) -> Iterator[Fault]:
        """Yields a warning for `per` without `uses`, or `range` without a `target`."""
        if self.per == "round" and not self.uses:
            yield Fault(("per",), "`per` does nothing without `uses`")
        if self.range != "close" and self.target == "self":
            yield Fault(("range",), "`range` does nothing without a `target`")

    @property
    def _paired(self) -> bool:
        """Whether the effect has an `other` fighter."""
        # A trait remembers the other of the effect that gave it.
        return self.when in (*PAIRED, "ends") or self.target != "self"

    def moment_of(self, key: str) -> Moment:
        """The moment at which the words of the effect's `do` or `then` act."""
        if key == "do":
            return self.when
        return "hit" if self.when == "attack" else "missed"

    def _misplaced(self, word: Word, key: str) -> str:
        """Why the word cannot be in the effect's `do` or `then`. Empty if it can."""
        name = f"`{first_key(word)}`"
        if not word.suits(self.moment_of(key)):
            if not word.moments:
                return f"{name} cannot happen `always`; give the effect a moment"
            fits = [f"`{moment}`" for moment in word.moments]
            if "hit" in word.moments:
                fits.append("the `then` of an `attack`")
            return f"{name} works only in {' or '.join(fits)}"
        if word.chosen_only and (not self.chosen or any(n.counts_coins for n in self.own.branches)):
            return f"{name} needs an effect that is chosen, whatever the coins"
        if word.chosen_only and any(need.stunt is not None for need in self.own.branches):
            return f"{name} is settled before the stunt, so its effect cannot ask for `stunt`"
        if not self._paired and {"other", "there"} & {*word.fighters(), *word.zones()}:
            return f"there is no other at `{self.when}`; say `who`, or give the effect a `target`"
        return ""

    def _uncountable(self, word: Word) -> str:
        """Why the word's `each` cannot be counted at the effect's moment. Empty if it can."""
        count, name = word.counting, f"`{first_key(word)}`"
        if count is None:
            return ""
        if count.of in OF_A_THROW and self.when not in (*DECLARED, *THROWN):
            return f"there are no `{count.of}` to count at `{self.when}`"
        changes_throw = self.when in word.moments
        if count.of == "heads" and changes_throw and not (word.per_head and count.who == "self"):
            return f"{name} is settled before the coins fall; only `power` counts its own `heads`"
        if count.who == "other" and not self._paired:
            return f"there is no other at `{self.when}` whose `{count.of}` could be counted"
        if count.who == "target" and not word.reaches:
            return f"{name} is not done to anyone, so it has no `target`; count `self` or `other`"
        return ""


def later_faults(words: Words, key: str, holder: str) -> Iterator[Fault]:
    """Yields a fault for each word that cannot wait, apart from its effect, in `holder`."""
    for index, word in enumerate(words):
        count = word.counting
        if word.moments:
            yield Fault((key, index), f"`{first_key(word)}` cannot be left to {holder}")
        elif count and count.of in OF_A_THROW:
            yield Fault((key, index), f"there are no `{count.of}` to count in {holder}")
        elif count and count.of_own_trait:
            yield Fault((key, index), WHICH_STACKS)


WHICH_STACKS = 'say whose stacks are counted: `each = { of = "stacks", trait = "..." }`'
Effects = Annotated[tuple[Effect, ...], Meta(max_length=MOST_EFFECTS)]


class Source(Entry, frozen=True, kw_only=True):
    """Anything that can have effects."""

    effects: Effects = ()
    """What it does. Only one of these may be an effect that its owner chooses to use."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for each chosen effect after the first, and for unnamed stacks."""
        for index, effect in enumerate(self.effects):
            if any(count.of_own_trait for count in effect.counts) and not isinstance(self, Trait):
                yield Fault(("effects", index), WHICH_STACKS)
        chosen = [index for index, effect in enumerate(self.effects) if effect.chosen]
        for index in chosen[1:]:
            yield Fault(("effects", index), "only one effect here can be chosen; split them up")

    def doubts(self) -> Iterator[Fault]:
        """Yields a warning for each `ends` effect on anything but a trait."""
        for index, effect in enumerate(self.effects):
            if effect.when == "ends" and not isinstance(self, Trait):
                yield Fault(("effects", index, "when"), "`ends` comes only to a trait")


class Trait(Source, frozen=True, kw_only=True):
    """A foe's nature, a boss's phase, a wind-up or a passing condition. It is always on show."""

    threat: bool = False
    """It is a wind-up, and is marked as a warning."""
    most: Pool = 1
    """The most stacks of it that a fighter can have. Above 1, gaining it again adds to them."""
    stops: Literal["nothing", "damage", "affliction"] = "nothing"
    """Each stack stops 1 damage that has passed armor, or one affliction, and is then lost."""


def first_key(word: Word | type[Word]) -> str:
    """The first required key of a word, by which packs name it."""
    return _first_key(word if isinstance(word, type) else type(word))


@cache
def _first_key(kind: type[Word]) -> str:
    """Returns the first required key of an effect word, as a pack spells it."""
    return next(key.encode_name for key in fields(kind) if key.required)


def walk_parts(parts: Iterable[Word | Source]) -> Iterator[Word | Source]:
    """Each word and source, followed by all that are nested in it and can act in a fight."""
    for part in parts:
        yield part
        if isinstance(part, Word):
            yield from walk_parts(part.parts())
        else:
            effects = [effect for effect in part.effects if effect.when not in OUTSIDE]
            yield from walk_parts(w for effect in effects for w in (*effect.do, *effect.then))
