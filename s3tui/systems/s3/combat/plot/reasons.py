"""Why an event did not happen in one game, or a trait was not gained.

A reason is a clause that follows "because". It is empty where the record cannot tell.
"""

from collections.abc import Iterable, Sequence

from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.plot.givers import EffectGiver, Giver
from s3tui.systems.s3.combat.plot.record import FightRecord
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.state import FALLEN
from s3tui.systems.s3.combat.word import fighters_named
from s3tui.systems.s3.effects import Requirement, Trait
from s3tui.systems.s3.fighters import sources_of
from s3tui.systems.s3.grammar import join_phrases

_UNMET = "before its `when` and `if` are both met"


def why_no_event(field: Field, record: FightRecord, number: int) -> str:
    """Returns why the event with this index did not happen."""
    twist = field.scenario.events[number]
    if twist.when == "round":
        if record.end.round < (twist.round or 0):
            return f"the fight is over before round {twist.round}"
        return "its `if` does not hold" if twist.own != Requirement() else ""
    watched = fighters_named(Occasion(field, None), record.end, twist.who)
    if twist.own != Requirement():
        return f"{_cut_short(field, record, twist.when, watched)} {_UNMET}"
    if twist.when == "enters":
        zone = field.zones(record.end)[twist.at].name
        return f"{'too few go' if twist.count > 1 else 'nobody whom it watches goes'} to {zone}"
    return f"{_cut_short(field, record, twist.when, watched)} first"


def why_not_gained(field: Field, record: FightRecord, givers: Sequence[Giver]) -> str:
    """Returns why none of the givers gave their trait, if the reason is the same for all."""
    reasons = set()
    for giver in givers:
        if isinstance(giver, EffectGiver):
            reasons.add(_why_no_effect(field, record, giver))
        else:
            reasons.add("" if giver in record.events else why_no_event(field, record, giver))
    return reasons.pop() if len(reasons) == 1 else ""


def _why_no_effect(field: Field, record: FightRecord, giver: EffectGiver) -> str:
    """Returns why an effect did not give its trait."""
    source, effect = giver
    if isinstance(source, Trait):
        key = field.powers.mark_id(source)
        trait = record.traits[key]
        if not (trait.at_start or trait.gained_in):
            return f"it needs {source.name}, which does not come"
        if effect.when == "ends" and not (trait.counts["landed"] or trait.counts["missed"]):
            return f"{source.name} does not get to run out"
        owners = trait.bearers
    else:
        key, sheets = source.id, field.sheets[: field.billed]
        owners = {who for who, sheet in enumerate(sheets) if source in sources_of(sheet.role)}
    if effect.chosen:
        return "" if key in record.chosen else f"nobody uses {source.name}"
    if effect.own != Requirement() or effect.against != Requirement():
        return f"{_cut_short(field, record, effect.when, owners)} {_UNMET}"
    if _was_bound_to_act(record, effect.when, owners):
        return ""  # the trait was resisted, reached nobody, or was left to a table
    return f"{_cut_short(field, record, effect.when, owners)} first"


def _was_bound_to_act(record: FightRecord, moment: str, owners: Iterable[int]) -> bool:
    """Whether the moment must have come to an owner, as far as the end of the fight shows."""
    if moment == "falls":
        return any(record.end.spots[who].status in FALLEN for who in owners)
    return moment in ("start", "round", "turn", "ends")


def _cut_short(field: Field, record: FightRecord, moment: str, fighters: Iterable[int]) -> str:
    """Returns what ended the wait for a moment to come to the fighters, such as "Warden falls"."""
    statuses = {who: record.end.spots[who].status for who in fighters}
    came = [who for who in sorted(statuses) if statuses[who] not in ("waiting", "absent")]
    if came and moment != "falls" and all(statuses[who] in FALLEN for who in came):
        names = list(dict.fromkeys(map(field.role_name, came)))
        if len(came) == 1:
            return f"{names[0]} falls"
        if len(names) == 1:
            return f"every {names[0]} falls"
        return f"{join_phrases(names)} fall" if len(names) == 2 else "all whom it waits on fall"
    return {1.0: "the heroes win", 0.0: "the heroes lose"}.get(record.score, "the fight ends")
