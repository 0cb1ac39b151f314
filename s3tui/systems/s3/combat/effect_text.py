"""An effect in words, made from its data."""

from collections.abc import Iterable, Sequence

from s3tui.engine.caches import owned_cache
from s3tui.engine.text import counted
from s3tui.systems.s3.combat.powers import required_keys
from s3tui.systems.s3.combat.requirements import KEYS
from s3tui.systems.s3.effects import Effect, Moment, Requirement, Source, Word

_MOMENTS: dict[Moment, str] = {
    "always": "",
    "start": "at the start",
    "round": "each round",
    "turn": "each turn",
    "move": "as a move",
    "action": "as an action",
    "attack": "when attacking",
    "defend": "when defending",
    "hit": "after a hit",
    "miss": "after a miss",
    "struck": "after being hit",
    "missed": "after being missed",
    "enters": "on entering a zone",
    "approached": "when approached",
    "bloodied": "once bloodied",
    "alone": "once the last one standing",
    "falls": "on falling",
    "ends": "when it runs out",
}
_OTHERS = dict.fromkeys(("defend", "struck", "missed"), "attacker") | {"approached": "newcomer"}
_RANGES = {"close": "in the zone", "medium": "in the area", "long": "in sight"}


def effect_text(effect: Effect, priced: bool = True) -> str:
    """Returns an effect in words. Its cost in Breath is left out unless `priced`.

    For example: "when attacking on 3+ coins: +1 to the attack; on a hit, disarm them (1 Breath)".
    """
    return _effect_text(effect, priced)


@owned_cache(maxsize=2)  # look-ahead logs each use too
def _effect_text(effect: Effect, priced: bool) -> str:
    """Returns an effect's rule as text: when it applies, what it does, and its limits.

    The Breath cost is included only if `priced`.
    """
    clauses = [said(effect.do, effect.when)] if effect.do else []
    if effect.then:
        outcome = "on a hit" if effect.when == "attack" else "if they miss"
        clauses.append(f"{outcome}, {said(effect.then)}")
    limits = [f"{effect.breath} Breath"] if effect.breath and priced else []
    if effect.uses:
        times = {1: "once", 2: "twice"}.get(effect.uses, f"{effect.uses} times")
        limits.append(f"{times} a {effect.per}")
    occasion = _occasion(effect)
    text = "; ".join(clauses)
    if occasion:
        text = f"{occasion}: {text}"
    return f"{text} ({', '.join(limits)})" if limits else text


def source_text(source: Source) -> str:
    """Returns all the effects of a talent, trait, zone or piece of gear in words."""
    return "; ".join(map(effect_text, source.effects))


def said(words: Iterable[Word], when: Moment = "hit") -> str:
    """Returns what the words do, as one phrase."""
    return join_phrases([word.says_at(when) for word in words])


def event_said(words: Iterable[Word]) -> str:
    """Returns what an event's words do. An event has no owner for "everyone else" to leave out."""
    return said(words).replace("everyone else", "everyone")


def join_phrases(parts: Sequence[str]) -> str:
    """Joins phrases as a list in prose: "a, b and c"."""
    if len(parts) < 2:
        return "".join(parts)
    comma = "," if any(" and " in part or ", " in part for part in parts) else ""
    return f"{', '.join(parts[:-1])}{comma} and {parts[-1]}"


def coins_text(need: Requirement) -> str:
    """Returns the coins that a requirement allows, such as "3+ coins"."""
    least, most = need.min_coins or 1, need.max_coins
    if most is None:
        return f"{least}+ coins"
    return counted(most, "coin") if least == most else f"{least}-{most} coins"


def _occasion(effect: Effect) -> str:
    """Returns when an effect acts and what it requires, such as "when attacking while hurt"."""
    when = _MOMENTS[effect.when]
    if effect.when == "hit" and effect.chosen:
        when = "on a hit, in place of the blow"
    if effect.when == "round" and effect.own.every:
        when = ""
    if effect.target != "self":
        when += f" on an {effect.target} {_RANGES[effect.range]}"
    own = [
        *required_keys(effect.own),
        *(n for n in required_keys(effect.against) if not KEYS[n[0]].tells),
    ]
    phrases = [KEYS[key].says(value) for key, value in own if not key.endswith("_coins")]
    if effect.own.counts_coins:
        phrases.insert(0, f"on {coins_text(effect.own)}")
    states = [phrase.removeprefix("while ") for phrase in phrases if phrase.startswith("while ")]
    manners = [phrase for phrase in phrases if not phrase.startswith("while ")]
    if states:
        manners.append(f"while {join_phrases(states)}")
    text = " ".join(filter(None, [when, *manners]))
    theirs = [tells(n) for key, n in required_keys(effect.against) if (tells := KEYS[key].tells)]
    if theirs:
        text += f", if the {_OTHERS.get(effect.when, 'target')} {join_phrases(theirs)}"
    return text
