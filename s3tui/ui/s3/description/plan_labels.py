"""A fight's plans in a few plain words, such as "Climb to the loft, and shoot Hatchet 1"."""

from collections.abc import Sequence
from typing import NamedTuple

from s3tui.play.labels import bare
from s3tui.play.position import Answered
from s3tui.systems.s3.combat.announcing import as_rehearsed
from s3tui.systems.s3.combat.escort import taken_along
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.moves import STAY, is_move
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.grammar import join_phrases
from s3tui.systems.s3.phrases import mid_sentence, the
from s3tui.systems.s3.skills import skill_name
from s3tui.ui.plans import short_name


class PlanParts(NamedTuple):
    """The choices that a plan is made of. Any of them may be missing."""

    actor: int
    move: Answered | None
    action: Answered | None
    means: Answered | None
    """The weapon, skill or defence, or else what is done with a hit or a beaten foe."""
    talent: Answered | None
    end: FightState
    """The state after the plan's last choice."""

    @property
    def verb(self) -> str:
        """The verb of the plan's action, which may have been settled before the plan began."""
        if self.action:
            return self.action.option.verb
        return self.end.contest.purpose if self.end.contest and not self.move else ""

    @property
    def only_moves(self) -> bool:
        """Whether the plan ends with a move, which may have been begun before the plan."""
        contest = self.end.contest
        if self.action or self.move:
            return self.action is None
        moving = contest and contest.goal and contest.purpose != "land"
        return bool(moving) and _leads(self)

    @property
    def target(self) -> int | None:
        """The other fighter in the plan's action, throw or hit."""
        if self.action:
            return self.action.option.target
        state = self.means.state if self.means else self.end
        if state.opening and state.opening.target != self.actor:
            return state.opening.target
        contest = state.contest
        if contest is None or contest.second is None:
            return None
        return contest.first.who if contest.rival == self.actor else contest.rival


def parts_of(field: Field, answers: Sequence[Answered], actor: int, end: FightState) -> PlanParts:
    """Sorts one side's answers into the parts of a plan. `actor` acts unless they name another."""
    found: dict[str, Answered] = {}
    for answered in answers:
        state, ask, option = answered
        if ask.side != field.sheets[actor].side or ask.kind in ("stunt", "coins"):
            continue
        if ask.kind == "who":
            actor = actor if option.target is None else option.target
        elif ask.kind == "move" and is_move(field, as_rehearsed(field, state), option):
            if option != STAY:
                found.setdefault("move", answered)
        elif ask.kind in ("move", "action"):
            found.setdefault("action", answered)
        elif ask.kind != "talent":
            found.setdefault("means", answered)
        elif option.verb == "talent":
            found.setdefault("talent", answered)
    move, action, means, talent = map(found.get, ("move", "action", "means", "talent"))
    return PlanParts(actor, move, action, means, talent, end)


def plan_labels(field: Field, parts: PlanParts, name_means: bool) -> tuple[str, ...]:
    """Returns the plan in words, the longest form first.

    With `name_means`, the words include the weapon or skill, to tell the plan from another.
    """
    deeds = _deed_forms(field, parts, name_means)
    if parts.talent:
        talent = bare(_label(field, parts.talent))
        whole, brief = deeds[0], deeds[-1]
        target = "" if parts.target is None else f" on {field.name(parts.target)}"
        attacking = parts.end.contest and parts.end.contest.first.who == parts.actor
        deeds = [f"{whole}: {talent}", f"{brief}: {talent}"]
        if attacking:
            deeds.append(f"{talent}{target}")
        if attacking and parts.target is not None:
            deeds.append(f"{short_name(field, parts.target)}: {talent}")
    if parts.move is None:
        return tuple(deeds) or ("Go on",)
    move, place = _move_forms(field, parts.move, parts.end)
    if not deeds:
        return move, place
    joined = [f"{move}, and {_lowered(deeds[0], parts)}"]
    joined += [f"{place}, {_lowered(deed, parts)}" for deed in deeds]
    means, _, aim = place.partition(" on ")
    if parts.move.option.verb == "talent" and aim:
        joined.append(f"{means}, {_lowered(deeds[-1], parts)}")
    return tuple(joined)


def _deed_forms(field: Field, parts: PlanParts, name_means: bool) -> list[str]:
    """Returns the forms of what the plan does after any move. Empty if it does nothing more."""
    contest, means = parts.end.contest, parts.means
    if parts.action is None and parts.move:
        return []
    if parts.action is None and not (contest and contest.purpose == "attack" and _leads(parts)):
        return _answer_forms(field, parts)
    if parts.verb == "wait":
        return [] if parts.move else ["Hold back"]
    if parts.verb == "attack":
        weapon = (
            field.weapon(parts.actor, contest.first.weapon)
            if contest and contest.first.weapon
            else None
        )
        verb = "Shoot" if weapon and weapon.range != "close" else "Attack"
        assert parts.target is not None
        forms = [f"{verb} {field.name(parts.target)}", f"{verb} {short_name(field, parts.target)}"]
    else:
        assert parts.action
        label = _label(field, parts.action)
        forms = [label, bare(label)]
    if name_means and means:
        tool = mid_sentence(bare(_label(field, means)))
        forms = [
            f"{forms[0]} with {tool}",
            f"{forms[-1]}, {tool}",
            f"{forms[-1]}, {tool.split()[-1]}",
        ]
    return forms


def _leads(parts: PlanParts) -> bool:
    """Whether the plan's fighter began the contest that it ends in."""
    return parts.end.pending.first.who == parts.actor


def _answer_forms(field: Field, parts: PlanParts) -> list[str]:
    """Returns the forms of a plan that has no move or action, such as a defence or a hit."""
    contest = parts.end.contest
    if parts.means:
        label = _label(field, parts.means)
        return [label, label.partition(": ")[0], bare(label)]
    if contest is None:
        return []
    declared = contest.first if _leads(parts) else contest.second
    assert declared
    if declared.weapon:
        weapon = field.weapon(declared.who, declared.weapon).name
        return [f"Parry with {mid_sentence(weapon)}" if contest.purpose == "attack" else weapon]
    skill = skill_name(declared.skill)
    return [f"Defend with {skill}" if contest.purpose == "attack" else f"Use {skill}"]


def _move_forms(field: Field, move: Answered, end: FightState) -> tuple[str, str]:
    """Returns a move in full, and in brief."""
    state, ask, option = move
    if option.verb != "go":
        label = bare(_label(field, move))
        return label, label
    name = field.zones(state)[option.what].name
    rise = field.links[state.spots[ask.actor].zone][option.what]
    verb = "Go"
    if end.contest and end.contest.purpose == "leave":
        verb = "Break away"
    elif field.crawls(state, ask.actor):
        verb = "Crawl"
    elif rise:
        verb = "Climb" if rise > 0 else "Drop"
    place = the(name).removeprefix("the ")
    if wards := taken_along(field, state, ask.actor, option.what):
        ward = short_name(field, wards[0]) if len(wards) == 1 else "Wards"
        names = join_phrases([field.name(who) for who in wards])
        return f"{verb} to {the(name)} with {names}", f"{ward} to {place}"
    return f"{verb} to {the(name)}", f"To {place}"


def _lowered(deed: str, parts: PlanParts) -> str:
    """Returns the deed as it reads after a move. A talent's name keeps its capitals."""
    if parts.verb == "talent" or (parts.talent and not deed.startswith(("Attack ", "Shoot "))):
        return deed
    return deed[:1].lower() + deed[1:]


def _label(field: Field, answered: Answered) -> str:
    """Returns the text that a menu has for an answer."""
    state, ask, option = answered
    return field.presenter.label(state, ask, option)
