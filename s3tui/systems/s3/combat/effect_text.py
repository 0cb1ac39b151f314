"""An effect in words, made from its data."""

from collections.abc import Iterable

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
    "attack": "attacking",
    "defend": "defending",
    "hit": "after a hit",
    "miss": "after a miss",
    "struck": "when hit",
    "missed": "when missed",
    "enters": "on entering a zone",
    "approached": "when approached",
    "bloodied": "once bloodied",
    "alone": "once the last one standing",
    "falls": "on falling",
    "ends": "when it runs out",
}
_OTHERS = dict.fromkeys(("defend", "struck", "missed"), "attacker") | {"approached": "newcomer"}


def effect_text(effect: Effect, priced: bool = True) -> str:
    """Such as "attacking on 3+ coins: +1 Offense; on a hit, disarm them (1 Breath)"."""
    when = (
        "in place of the blow" if effect.when == "hit" and effect.chosen else _MOMENTS[effect.when]
    )
    if effect.target != "self":
        when += f" on an {effect.target} {_RANGES[effect.range]}"
    occasion = " ".join(filter(None, [when, _needs(effect.own)]))
    if against := _needs(effect.against):
        occasion += f", {_OTHERS.get(effect.when, 'target')} {against}"
    clauses = [said(effect.do)] * bool(effect.do)
    if effect.then:
        clauses.append(
            f"{'on a hit' if effect.when == 'attack' else 'if missed'}, {said(effect.then)}"
        )
    limits = [f"{effect.breath} Breath"] * bool(effect.breath and priced)
    if effect.uses:
        times = {1: "once", 2: "twice"}.get(effect.uses, f"{effect.uses} times")
        limits.append(f"{times} a {effect.per}")
    text = f"{occasion}: " * bool(occasion) + "; ".join(clauses)
    return text + f" ({', '.join(limits)})" * bool(limits)


_RANGES = {"close": "beside you", "medium": "in the area", "long": "in sight"}


def source_text(source: Source) -> str:
    return "; ".join(map(effect_text, source.effects))


def said(words: Iterable[Word]) -> str:
    return ", ".join(word.says() for word in words)


def _needs(need: Requirement) -> str:
    return " ".join(KEYS[key].says(value) for key, value in given(need))
