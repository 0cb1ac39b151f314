"""An effect as the sentences of a card, made from its data.

Each word of the vocabulary gives a clause, and each key of a requirement gives a phrase. This
module puts them in order: the occasion, what happens, the cost, and the rules of any trait given.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.entries import MOST_POOL, Side
from s3tui.systems.s3.combat.counting import clause_of
from s3tui.systems.s3.combat.naming import names_within
from s3tui.systems.s3.combat.occasion_text import attack_subject, choice_of_target, occasion
from s3tui.systems.s3.combat.spec import Zone
from s3tui.systems.s3.effects import Effect, Moment, Source, Trait, Word
from s3tui.systems.s3.grammar import (
    ANYONE_HERE,
    IT,
    THIS_FIGHTER,
    THIS_FOE,
    YOU,
    Person,
    Voice,
    join_phrases,
    sentence,
    with_article,
)
from s3tui.systems.s3.names import NO_NAMES, Names

_WATCHED = Person("that fighter", "they")


def owner_on(side: Side) -> Person:
    """Returns whom a card of this side speaks of: "you" for a hero, and "this foe" for a foe."""
    return YOU if side == "heroes" else THIS_FOE


def effect_text(
    effect: Effect, priced: bool = True, owner: Person = YOU, names: Names | None = None
) -> str:
    """Returns an effect as sentences about `owner`. Its Breath is left out unless `priced`.

    For example: "Your attacks on a burning foe have +2 to hit and +2 Damage."
    """
    if names:  # the effect may outlive the fight, so nothing of that is cached on it
        return " ".join(_sentences(effect, Voice(owner, names=names), priced))
    return _effect_text(effect, priced, owner)


@owned_cache(maxsize=8)  # look-ahead logs each use too
def _effect_text(effect: Effect, priced: bool, owner: Person) -> str:
    """Returns the text of `effect_text` outside any fight, which is kept for each effect."""
    return " ".join(_sentences(effect, Voice(owner), priced))


def source_text(
    source: Source,
    owner: Person | None = None,
    beside: Iterable[Source] = (),
    explained: Collection[str] = (),
    names: Names | None = None,
) -> str:
    """Returns all the effects of a talent, trait, zone or piece of gear as sentences.

    Without an `owner`, a zone speaks of "anyone here", a trait of "this fighter", and the rest of
    "you". `owner_on` gives the owner for a fighter's side. The traits `beside` it are shown too, so
    their rules are not repeated. Those whose IDs are in `explained` are only named.
    Without a fight's `names`, only those within the source are known.
    """
    if isinstance(source, Trait):
        voice = Voice(owner or THIS_FIGHTER, trait_names={source.id: "this trait"})
        voice.own_trait = source.name
    else:
        voice = Voice(owner or (ANYONE_HERE if isinstance(source, Zone) else YOU))
    voice.explained = explained
    voice.names = names or names_within([source])
    texts = [text for effect in source.effects for text in _sentences(effect, voice)]
    told: set[str] = set()
    for other in beside:
        if isinstance(other, Trait):
            rules = trait_sentences(other, voice.owner, "when it runs out", voice.names)
            told.update(_stack_rules(other) if other == source else rules)
    texts = [text for text in texts if text not in told]
    return " ".join([*texts, *_stack_rules(source)] if isinstance(source, Trait) else texts)


def road_note(source: Source) -> str:
    """Returns a sentence on what the source cannot do in a mounted fight, or "" if nothing."""
    words = (word for effect in source.effects for word in (*effect.do, *effect.then))
    undone = list(dict.fromkeys(word.on_foot for word in words if word.on_foot))
    return f"Nobody is {' or '.join(undone)} in a mounted fight." if undone else ""


def mark_text(trait: Trait, affected: str = "", names: Names = NO_NAMES) -> str:
    """Returns the rules of a trait on the ground, for an `affected` kind of fighter or anyone."""
    noun = with_article(affected) if affected else "anyone"
    enemy = {"hero": "foe", "foe": "hero"}.get(affected, "enemy")
    sentences: list[str] = []
    for effect in trait.effects:
        bearer = Person(f"{noun} there", "they", enemy)
        voice = Voice(bearer, trait_names={trait.id: trait.name}, here="that zone", names=names)
        sentences += _sentences(effect, voice, ending="when it runs out")
    return " ".join(sentences)


def _stack_rules(trait: Trait) -> Iterator[str]:
    """Yields what the trait's stacks stop, and how many of them there can be."""
    each = f"Each {trait.name}" if trait.most > 1 else trait.name
    if trait.stops == "damage":
        yield f"{each} absorbs 1 damage that gets past armor, and is then lost."
    elif trait.stops == "affliction":
        ills = "injury, stun, burn, poison or trait from an enemy"
        yield f"{each} stops one {ills}, and is then lost."
    if 1 < trait.most < MOST_POOL:
        yield f"{trait.name} stacks up to {trait.most}."


def trait_sentences(trait: Trait, bearer: Person, ending: str, names: Names) -> Iterator[str]:
    """Yields the rules of a trait that `bearer` has just gained. `ending` words its `ends`."""
    voice = Voice(bearer, trait_names={trait.id: trait.name}, mentioned={bearer}, names=names)
    voice.own_trait = trait.name
    for effect in trait.effects:
        loses_it = any(getattr(word, "lose", "") == trait.id for word in effect.do)
        loses_it = loses_it and trait.most == 1
        opening = "" if effect.when == "ends" or loses_it else f"with {trait.name}"
        yield from _sentences(effect, voice, opening=opening, ending=ending)
    yield from _stack_rules(trait)


def trait_gist(trait: Trait, names: Names) -> str:
    """Returns a trait such as "-2 to hit and defend" in brief, or "" if it needs sentences."""
    plain = Effect(when="always")
    if any(replace(effect, do=(), text="") != plain for effect in trait.effects):
        return ""
    if trait.stops != "nothing":
        return ""
    brief = gist([word for effect in trait.effects for word in effect.do], "always", names)
    return f"{brief}, up to {trait.most} stacks" if brief and 1 < trait.most < MOST_POOL else brief


def gist(modifiers: Iterable[Word], when: Moment, names: Names) -> str:
    """Returns what modifiers do, with no subject: "+2 to hit, ignore armor"."""
    predicates = (
        clause_of(word, Voice(YOU, when=when, names=names)).predicate for word in modifiers
    )
    return ", ".join(text.removeprefix("have ").removeprefix("be ") for text in predicates)


def said(
    words: Iterable[Word],
    when: Moment = "hit",
    owner: Person = THIS_FIGHTER,
    names: Names = NO_NAMES,
) -> str:
    """Returns what the words do as one clause, with no capital or full stop."""
    return _in_one_clause(list(words), Voice(owner, when=when, names=names))


def event_said(words: Iterable[Word], watched: str = "", names: Names = NO_NAMES) -> str:
    """Returns what an event's words do as one clause. `watched` names the fighter it waits on."""
    owner = Person(watched) if watched else _WATCHED
    return _in_one_clause(list(words), Voice(owner, ownerless=True, names=names))


def _in_one_clause(words: Sequence[Word], voice: Voice) -> str:
    """Returns what the words do, followed in brackets by the rules of any trait that they give."""
    text = join_phrases(voice.tell(clause_of(word, voice) for word in words))
    notes = " ".join(note for word in words for note in word.notes(voice))
    if not notes:
        return text
    traits = tuple(part.name for word in words for part in word.parts() if isinstance(part, Trait))
    initial = notes[0] if notes.startswith(traits) else notes[0].lower()
    return f"{text} ({initial}{notes[1:-1]})"


def _sentences(
    effect: Effect,
    voice: Voice,
    priced: bool = True,
    opening: str = "",
    ending: str = "when this trait runs out",
) -> Iterator[str]:
    """Yields an effect's sentences. The first begins with `opening`. `ending` words `ends`."""
    voice = replace(voice, when=effect.when, other=_other(effect, voice.owner))
    lead = [opening] if effect.chosen else [opening, _uses(effect)]
    if effect.target != "self":
        yield sentence(*lead, occasion(effect, voice, ending), choice_of_target(effect, voice))
        lead = []
    elif _is_about_the_attack(effect, voice):
        proviso, voice.attack = attack_subject(effect, voice)
        lead.append(proviso)
    else:
        lead.append(occasion(effect, voice, ending))
    if effect.do:
        yield from _deeds(lead, effect.do, voice)
        lead = []
    if effect.then:
        attacking = effect.when == "attack"
        lead.append("on a hit" if attacking else "if the attack misses")
        yield from _deeds(lead, effect.then, replace(voice, when="hit", attack=None))
    if effect.chosen:
        yield from _terms(effect, priced, terse=voice.owner == IT)
    yield from dict.fromkeys(n for word in (*effect.do, *effect.then) for n in word.notes(voice))


def _other(effect: Effect, owner: Person) -> Person:
    """Returns the effect's second fighter, who is "they" only if the owner cannot be."""
    attacked = effect.when in ("defend", "struck", "missed")
    noun = "the attacker" if attacked else "the target"
    if effect.when == "approached":
        noun = "the newcomer"
    noun = {"ally_falls": "that ally", "foils": "that foe"}.get(effect.when, noun)
    return Person(noun, "" if owner.pronoun == "they" else "they")


def _is_about_the_attack(effect: Effect, voice: Voice) -> bool:
    """Whether the effect changes only the attack, so that it can read "Your attacks have ..."."""
    if effect.when != "attack" or not effect.do:
        return False
    trial = Voice(voice.owner, when="attack", attack=Person("the attack"))
    return all(word.says(trial).subject == trial.attack for word in effect.do)


def _deeds(lead: Sequence[str], words: Iterable[Word], voice: Voice) -> Iterator[str]:
    """Yields what the words do, after the `lead`. A sentence has two subjects at most."""
    parts = voice.tell(clause_of(word, voice) for word in words)
    for start in range(0, len(parts), 2):
        yield sentence(*(("then",) if start else lead), ", and ".join(parts[start : start + 2]))


def _uses(effect: Effect) -> str:
    """Returns how often the effect works, such as "twice a fight", or "" if it has no limit."""
    if not effect.uses:
        return ""
    times = {1: "once", 2: "twice"}.get(effect.uses, f"{effect.uses} times")
    return f"{times} a {effect.per}"


def _terms(effect: Effect, priced: bool, terse: bool) -> Iterator[str]:
    """Yields what it costs to choose the effect, and how often it may be chosen."""
    if effect.when == "hit":
        yield "This replaces the blow."
    uses = _uses(effect)
    if effect.breath and priced and terse:
        yield f"({effect.breath} Breath, {uses})" if uses else f"({effect.breath} Breath)"
    elif effect.breath and priced:
        price = f"{effect.breath} Breath"
        yield sentence(uses, f"for {price}") if uses else f"Costs {price}."
    elif priced and effect.when not in ("move", "action"):
        yield sentence("optional", uses)
    elif uses:
        yield sentence(uses)
