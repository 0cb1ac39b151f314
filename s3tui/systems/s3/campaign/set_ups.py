"""What each part of a reward waits for, and what it brings about, worked out from its data."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from s3tui.engine.caches import owned_cache
from s3tui.systems.s3.campaign.growth import Improvement, main_effect
from s3tui.systems.s3.campaign.influences import Influence
from s3tui.systems.s3.combat.words.marking import Lay
from s3tui.systems.s3.combat.words.traits import Gain, Grow
from s3tui.systems.s3.effects import Effect, Requirement, Source, Word, first_key, walk_parts
from s3tui.systems.s3.gear import Trick, Weapon
from s3tui.systems.s3.names import titled


class SetUp(NamedTuple):
    """A state of affairs that one piece can bring about and another can wait for."""

    name: str
    """What a card calls it."""
    on_foe: bool = False


BURN, HOLD = SetUp("a burn", on_foe=True), SetUp("a hold", on_foe=True)
THROW = SetUp("a throw or a shove", on_foe=True)
HIDING, TRICK, NEWCOMER = SetUp("hiding"), SetUp("a trick"), SetUp("another ally")
_BY_WORD = {
    "hide": HIDING,
    "grapple": HOLD,
    "shove": THROW,
    "summon": NEWCOMER,
    "convert": NEWCOMER,
}
_BURNS = ("fire", "acid", "poison")
_OWN_SIDE = ("self", "allies")


class Part(NamedTuple):
    """One effect of a piece, or all that the piece does without effects."""

    gives: frozenset[SetUp]
    needs: tuple[frozenset[SetUp], ...] = ()
    """The part does nothing without one set-up from each of these."""
    likes: frozenset[SetUp] = frozenset()
    """All that it gains from, needed or not."""


@owned_cache()
def parts_of(piece: Source) -> tuple[Part, ...]:
    """Returns the parts of a piece. Plain figures, such as Protection, are not among them."""
    parts = [_part(effect, foe=False) for effect in piece.effects]
    gives = set(_gear_gives(piece))
    if isinstance(piece, Improvement) and piece.changes_effect:
        main = main_effect(piece.of[0])
        aids = main is not None and main.target == "ally"
        parts.append(Part(frozenset(_words_give((*piece.do, *piece.then), False, aids))))
    if isinstance(piece, Influence):
        traits = (*piece.foes, *piece.leader)
        parts += [_part(effect, foe=True) for trait in traits for effect in trait.effects]
        parts += [_part(effect, foe=False) for effect in piece.ground]
        gives.update(SetUp(titled(one.id), on_foe=True) for one in traits if _is_a_condition(one))
        gives.update(_words_give((word for twist in piece.events for word in twist.do), True))
    if gives:
        parts.append(Part(frozenset(gives)))
    return tuple(parts)


def joins_attacks(tricks: Iterable[Trick]) -> bool:
    """Whether any of the tricks can make an attack a stunt."""
    return any(trick.use in ("any", "attack") for trick in tricks)


def _is_a_condition(trait: Source) -> bool:
    """Whether a trait only changes figures, as Off Balance does, and so needs no setting up."""
    return all(effect.when == "always" for effect in trait.effects)


def _gear_gives(piece: Source) -> Iterator[SetUp]:
    """Yields what a piece brings about as a weapon, a source of tricks or a distraction."""
    if any(getattr(piece, key, False) for key in ("hides", "distracts", "distraction")):
        yield HIDING
    if joins_attacks(getattr(piece, "tricks", ())):
        yield TRICK
    for weapon in (piece,) if isinstance(piece, Weapon) else getattr(piece, "weapons", ()):
        if weapon.element in _BURNS or (weapon.poison and "burning" in weapon.poison.effects):
            yield BURN
        if weapon.allows("pin"):
            yield HOLD
        if weapon.allows("throw"):
            yield THROW


def _part(effect: Effect, foe: bool) -> Part:
    """Returns an effect as a part. `foe` says whether a foe owns it."""
    aids = effect.target == "ally"
    other_is_foe = foe == aids
    words = (*effect.do, *effect.then)
    needs = [frozenset({THROW})] if effect.when == "throws" and not foe else []
    likes = {NEWCOMER} if effect.when == "ally_falls" and not foe else set()
    for need, on_foe in ((effect.own, foe), (effect.against, other_is_foe)):
        needs += [frozenset({one}) for one in _asked(need, on_foe)]
        options = [frozenset(_asked(option, on_foe)) for option in need.either or ()]
        likes.update(*options)
        if options and all(options):
            needs.append(frozenset().union(*options))
        if need.allies and not on_foe:
            likes.add(NEWCOMER)
    counted = [frozenset(_counted(word, foe, aids)) for word in words]
    likes.update(*counted)
    if all(counted) and not any(NEWCOMER in one for one in counted):
        needs.append(frozenset().union(*counted))
    gives = frozenset(_words_give(words, foe, aids))
    return Part(gives, tuple(needs), frozenset(likes).union(*needs))


def _asked(need: Requirement, on_foe: bool) -> Iterator[SetUp]:
    """Yields the set-ups that a requirement asks of a fighter, apart from its `any`."""
    if need.burning and on_foe:
        yield BURN
    if need.held if on_foe else need.holding:
        yield HOLD
    if need.hidden and not on_foe:
        yield HIDING
    if need.stunt and not on_foe:
        yield TRICK
    if need.has:
        yield SetUp(titled(need.has), on_foe)
    if need.ground:
        yield SetUp(titled(need.ground))


def _counted(word: Word, foe: bool, aids: bool) -> Iterator[SetUp]:
    """Yields the set-up that a word counts or adds to."""
    if isinstance(word, Grow):
        yield SetUp(titled(word.grow), _is_foe(word.who, foe, aids))
    if (count := word.counting) is None:
        return
    whose = next(iter(word.fighters()), "self") if count.who == "target" else count.who
    on_foe = _is_foe(whose, foe, aids)
    if count.trait:
        yield SetUp(titled(count.trait), on_foe)
    elif count.of == "tricks" and not on_foe:
        yield TRICK
    elif count.of in ("allies", "fallen") and not on_foe:
        yield NEWCOMER


def _words_give(words: Iterable[Word], foe: bool, aids: bool = False) -> Iterator[SetUp]:
    """Yields what the words bring about. With `aids`, their `other` is the owner's ally."""
    for word in words:
        on_foe = _is_foe(next(iter(word.fighters()), "self"), foe, aids)
        if isinstance(word, Gain):
            yield SetUp(titled(word.gain.id), on_foe)
        if isinstance(word, Lay):
            yield SetUp(titled(word.lay.id))
        set_up = _BY_WORD.get(first_key(word))
        if set_up and (set_up.on_foe == on_foe or set_up == NEWCOMER):
            yield set_up
        if on_foe and _burns(word):
            yield BURN
        if any(map(_burns, walk_parts(word.parts()))):
            yield BURN


def _burns(part: Word | Source) -> bool:
    """Whether a word or a weapon sets somebody burning."""
    return getattr(part, "afflict", None) in _BURNS or getattr(part, "element", None) in _BURNS


def _is_foe(who: str, foe: bool, aids: bool) -> bool:
    """Whether a group is on the foes' side, given whether a `foe` owns the effect that names it."""
    if who in ("heroes", "foes"):
        return who == "foes"
    own_side = who in _OWN_SIDE or (who == "other" and aids)
    return foe == own_side
