"""An effect in words, made from its data."""

from collections.abc import Iterable, Sequence

from s3tui.engine.caches import owned_cache
from s3tui.engine.text import counted
from s3tui.systems.s3.combat.powers import given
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
    """Such as "when attacking on 3+ coins: +1 to the attack; on a hit, disarm them (1 Breath)"."""
    return _effect_text(effect, priced)


@owned_cache(maxsize=2)  # look-ahead logs each use too
def _effect_text(effect: Effect, priced: bool) -> str:
    clauses = [said(effect.do, effect.when)] * bool(effect.do)
    if effect.then:
        outcome = "on a hit" if effect.when == "attack" else "if they miss"
        clauses.append(f"{outcome}, {said(effect.then)}")
    limits = [f"{effect.breath} Breath"] * bool(effect.breath and priced)
    if effect.uses:
        times = {1: "once", 2: "twice"}.get(effect.uses, f"{effect.uses} times")
        limits.append(f"{times} a {effect.per}")
    occasion = _occasion(effect)
    text = f"{occasion}: " * bool(occasion) + "; ".join(clauses)
    return text + f" ({', '.join(limits)})" * bool(limits)


def source_text(source: Source) -> str:
    return "; ".join(map(effect_text, source.effects))


def said(words: Iterable[Word], when: Moment = "hit") -> str:
    return joined([word.says_at(when) for word in words])


def event_said(words: Iterable[Word]) -> str:
    """An event has no owner to leave out."""
    return said(words).replace("everyone else", "everyone")


def joined(parts: Sequence[str]) -> str:
    if len(parts) < 2:
        return "".join(parts)
    comma = "," * any(" and " in part or ", " in part for part in parts)
    return f"{', '.join(parts[:-1])}{comma} and {parts[-1]}"


def coins_text(need: Requirement) -> str:
    least, most = need.min_coins or 1, need.max_coins
    if most is None:
        return f"{least}+ coins"
    return counted(most, "coin") if least == most else f"{least}-{most} coins"


def _occasion(effect: Effect) -> str:
    when = _MOMENTS[effect.when]
    if effect.when == "hit" and effect.chosen:
        when = "on a hit, in place of the blow"
    if effect.when == "round" and effect.own.every:
        when = ""
    if effect.target != "self":
        when += f" on an {effect.target} {_RANGES[effect.range]}"
    own = [*given(effect.own), *(n for n in given(effect.against) if not KEYS[n[0]].tells)]
    phrases = [KEYS[key].says(value) for key, value in own if not key.endswith("_coins")]
    phrases = [f"on {coins_text(effect.own)}"] * effect.own.counts_coins + phrases
    states = [phrase.removeprefix("while ") for phrase in phrases if phrase.startswith("while ")]
    manners = [phrase for phrase in phrases if not phrase.startswith("while ")]
    text = " ".join(filter(None, [when, *manners, f"while {joined(states)}" * bool(states)]))
    theirs = [tells(n) for key, n in given(effect.against) if (tells := KEYS[key].tells)]
    return text + f", if the {_OTHERS.get(effect.when, 'target')} {joined(theirs)}" * bool(theirs)
