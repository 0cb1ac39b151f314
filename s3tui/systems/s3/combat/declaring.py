"""Each side of a contest declares its weapon or skill, its stunt and its coins."""

from msgspec.structs import replace

from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.combat.actions import reaching
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import Contest, FightState, Step
from s3tui.systems.s3.declaration import (
    NO_MORE,
    Declaration,
    announced,
    coin_options,
    expected,
    paid,
    purse,
    skill_options,
    skills_thrown,
    stunt_options,
    with_trick,
)
from s3tui.systems.s3.gear import Trick
from s3tui.systems.s3.skills import COVER_SKILLS, DODGE_SKILLS, PARRY_SKILLS, REMEDY_SKILLS

WRESTLING = ("hand_to_hand", "athletics")
_SKILLS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "leave": (("athletics",), ("athletics",)),
    "climb": (("acrobatics",), ()),
    "drop": (("acrobatics",), ()),
    "escape": (WRESTLING, ()),
    "break": (WRESTLING, ()),
    "hide": (("stealth",), ("awareness",)),
    "search": (("awareness",), ("stealth",)),
    "treat": (REMEDY_SKILLS, ()),
    "listen": (("awareness",), ()),
    "board": (("acrobatics",), ()),
}
"""For the actor and the rival, where they do not depend on a weapon, mount or hold."""
_USES = {
    **dict.fromkeys(("attack", "finish", "wreck"), ("attack", "defence")),
    **dict.fromkeys(("escape", "break"), ("defence", "attack")),
    **dict.fromkeys(("leave", "climb", "drop", "reposition", "board"), ("movement", "movement")),
    "fast": ("attack", "attack"),
    "hide": ("movement", "any"),
}


def answering(contest: Contest) -> bool:
    """Whether the actor has finished declaring, so that it is the rival's say."""
    return contest.first.coins > 0


def declarer(state: FightState) -> Declaration:
    contest = state.pending
    return contest.second if contest.second and answering(contest) else contest.first


def tricks_for(field: Field, state: FightState, who: int) -> tuple[Trick, ...]:
    contest = state.pending
    use = _USES.get(contest.purpose, ("any", "any"))[who != contest.first.who]
    return field.tricks(state, who, use)


def largest_pool(field: Field, state: FightState, declared: Declaration) -> int:
    who = declared.who
    tricks = tricks_for(field, state, who) if declared.tricks else ()
    return max(
        state.bodies[who].fortitude if skill == "fortitude" else field.sheets[who].pool(skill)
        for skill in skills_thrown(declared, tricks)
    )


def offer_weapon(field: Field, state: FightState) -> Ask:
    contest, who = state.pending, state.acting
    assert contest.second
    hold = state.holding(who) if contest.purpose == "finish" else None
    weapons = [w.id for w in reaching(field, state, who, contest.second.who)]
    options = tuple([Option("weapon", weapon) for weapon in ([hold.weapon] if hold else weapons)])
    return Ask("weapon", field.sheets[who].side, who, options)


def offer_skill(field: Field, state: FightState) -> Ask:
    who = declarer(state).who
    sheet = field.sheets[who]
    return Ask("skill", sheet.side, who, skill_options(sheet, _skills(field, state, who)))


def offer_defence(field: Field, state: FightState) -> Ask:
    who, purpose = declarer(state).who, state.pending.purpose
    side = field.sheets[who].side
    if purpose == "attack":
        return Ask("defence", side, who, _defences(field, state, who))
    if purpose == "fast":
        return Ask(
            "weapon", side, who, tuple(Option("weapon", w) for w in field.arsenal(state, who))
        )
    return offer_skill(field, state)


def take_means(field: Field, state: FightState, option: Option, log: Log) -> Step:
    """Takes the weapon, defence or skill to throw with."""
    who = declarer(state).who
    if option.verb in ("weapon", "parry"):
        weapon = field.arsenal(state, who)[option.what]
        return "declare", _declare(state, Declaration(who, weapon.skill, weapon.id))
    return "declare", _declare(state, Declaration(who, option.what))


def offer_stunt(field: Field, state: FightState) -> Ask:
    declared = declarer(state)
    who, body = declared.who, state.bodies[declared.who]
    options: tuple[Option, ...] = (NO_MORE,)
    if purse(body, field.rules):
        options = stunt_options(declared, tricks_for(field, state, who), body, field.rules)
    return Ask("stunt", field.sheets[who].side, who, options)


def take_stunt(field: Field, state: FightState, option: Option, log: Log) -> Step:
    if option.verb == "trick":
        return "more", _declare(state, with_trick(declarer(state), option))
    return "declare", state


def offer_coins(field: Field, state: FightState) -> Ask:
    declared = declarer(state)
    options = coin_options(largest_pool(field, state, declared))
    return Ask("coins", field.sheets[declared.who].side, declared.who, options, len(options) - 1)


def take_coins(field: Field, state: FightState, option: Option, log: Log) -> Step:
    contest = state.pending
    declared = replace(declarer(state), coins=option.count)
    log.append(announced(declared, largest_pool(field, state, declared)))
    if declared.tricks:
        state = state.with_body(
            declared.who, paid(state.bodies[declared.who], declared, field.rules)
        )
    trigger = "oppose" if contest.second and not answering(contest) else "throw"
    return trigger, _declare(state, declared)


def _declare(state: FightState, declared: Declaration) -> FightState:
    contest = state.pending
    if answering(contest):
        return replace(state, contest=replace(contest, second=declared))
    return replace(state, contest=replace(contest, first=declared))


def _defences(field: Field, state: FightState, who: int) -> tuple[Option, ...]:
    """The best first. An attack from hiding can only be dodged."""
    sheet, attack = field.sheets[who], state.pending.first
    rated = []
    if state.spots[attack.who].hidden:
        pass
    elif field.arsenal(state, attack.who)[attack.weapon].range == "close":
        rated += [
            (expected(sheet, weapon.skill) + weapon.defense, Option("parry", weapon.id))
            for weapon in field.arsenal(state, who).values()
            if weapon.skill in PARRY_SKILLS and weapon.skill in sheet.skills
        ]
    else:
        cover = field.zone(state, who).cover
        known = [skill for skill in COVER_SKILLS if skill in sheet.skills]
        rated += [(expected(sheet, skill) + cover, Option("cover", skill)) for skill in known]
    known = [skill for skill in DODGE_SKILLS if skill in sheet.skills]
    rated += [(expected(sheet, skill, geared=False), Option("dodge", skill)) for skill in known]
    rated.sort(key=lambda pair: -pair[0])
    return tuple([option for _, option in rated]) or (Option("dodge", DODGE_SKILLS[0]),)


def _skills(field: Field, state: FightState, who: int) -> tuple[str, ...]:
    contest = state.pending
    purpose, rival = contest.purpose, answering(contest)
    if skills := _SKILLS.get(purpose, ((), ()))[rival]:
        return skills
    if purpose == "finish":
        return ("fortitude",)
    if purpose == "douse":
        fire = state.bodies[who].burning == "fire"
        return ("acrobatics",) if fire else REMEDY_SKILLS
    if purpose in ("escape", "break"):
        hold = state.holding(who)
        assert hold
        return (field.weapon(who, hold.weapon).skill,)
    mount = field.mount(state, who)
    assert mount
    return (mount.skill,)
