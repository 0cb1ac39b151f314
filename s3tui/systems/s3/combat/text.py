"""A fight's questions and options in words."""

from s3tui.engine.stages import Ask, Option
from s3tui.engine.text import counted
from s3tui.systems.s3.combat.actions import may_hold_back
from s3tui.systems.s3.combat.announcing import as_rehearsed
from s3tui.systems.s3.combat.declaring import answering, declarer, largest_pool, tricks_for
from s3tui.systems.s3.combat.effect_text import effect_text, owner_on
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import wound_name
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.talents import chosen_power, talent_label
from s3tui.systems.s3.combat.verbs import CONTESTS, VERBS
from s3tui.systems.s3.declaration import coins_label, skill_label, trick_label
from s3tui.systems.s3.grammar import YOU
from s3tui.systems.s3.phrases import mid_sentence, the
from s3tui.systems.s3.retreat import retreat_terms

_ANSWERS = {
    "act": "{}",
    "stay": "Stay",
    "wait": "End the turn",
    "block": "Block the way",
    "allow": "Let them go",
    "disengage": "Disengage",
    "retreat": "Retreat",
    "spare": "Spare {}",
    "kill": "Kill {}",
}
"""The labels of options that only steer the flow. Verbs give their own."""


def prompt(field: Field, state: FightState, ask: Ask) -> str:
    """Returns the heading of a decision."""
    name = field.sheets[ask.actor].name
    if state.contest:
        return _aim(field, state, rival=answering(state.contest) or ask.kind == "block")
    if state.announcing is not None:
        return "Announce: who acts next?" if ask.kind == "who" else f"Announce {name}'s turn"
    if ask.kind == "press":
        return f"No clean opening on {field.sheets[state.opened.target].name}"
    if ask.kind == "effect":
        opening = state.opened
        target = field.sheets[opening.target].name
        return f"Critical on {target}: first effect" if opening.effects > 1 else f"Hit on {target}"
    return {"who": "Who acts?", "mercy": "Mercy?"}.get(ask.kind, f"{name}'s turn")


def label(field: Field, state: FightState, ask: Ask, option: Option) -> str:
    """Returns an option's text in a menu."""
    who, verb, what = ask.actor, option.verb, option.what
    sheet, state = field.sheets[who], as_rehearsed(field, state)
    match verb:
        case "wait" if may_hold_back(field, who) and not (state.moved or state.set_off):
            return "Hold back"
        case "weapon":
            weapon = field.arsenal(state, who)[what]
            pool = f"{sheet.pool(weapon.skill)}{_plus(weapon.offense)}"
            return f"{weapon.name} ({pool}, damage {weapon.damage:+})"
        case "parry":
            weapon = field.arsenal(state, who)[what]
            pool = f"{sheet.pool(weapon.skill)}{_plus(weapon.defense)}"
            return f"Parry, {mid_sentence(weapon.name)} ({pool})"
        case "cover":
            return f"Cover ({skill_label(sheet, what)}{_plus(field.zone(state, who).cover)})"
        case "dodge":
            return f"Dodge ({skill_label(sheet, what, geared=False)})"
        case "skill":
            return skill_label(sheet, what)
        case "talent":
            return talent_label(field, state, who, option)
        case "plain" if ask.kind == "talent":
            return "No talent"
        case "trick" | "plain":
            return trick_label(sheet, tricks_for(field, state, who), declarer(state), option)
        case "coins":
            return coins_label(largest_pool(field, state, declarer(state)), option.count)
        case "press":
            opening = state.opened
            blow = wound_name(state, opening.target, opening.blow)
            return f"Press: deal {blow}, take {wound_name(state, who, opening.counter)}"
    if verb in _ANSWERS:
        return _ANSWERS[verb].format(field.name(option.target))
    return VERBS[verb].label(field, state, option)


def explain(field: Field, state: FightState, ask: Ask, option: Option) -> str:
    """Returns a sentence on what the option does, or "" if its label says enough."""
    if option.verb == "retreat":
        return retreat_terms(field.scenario)
    if option.verb == "talent":
        effect = chosen_power(field, as_rehearsed(field, state), ask.actor, option.what).effect
        enemy = owner_on(field.sheets[ask.actor].side).enemy
        return effect_text(
            effect, priced=False, owner=YOU._replace(enemy=enemy), names=field.rule_names
        )
    return VERBS[option.verb].explain(option) if option.verb in VERBS else ""


def _aim(field: Field, state: FightState, rival: bool) -> str:
    """Returns the heading of a contest, worded for the rival or else for the actor."""
    contest = state.pending
    first, goal = contest.first, field.zones(state).get(contest.goal)
    other = contest.second.who if contest.second else contest.patient
    actor_aim, rival_aim = CONTESTS[contest.purpose].aims
    aim = (rival_aim if rival else actor_aim).format(
        who=field.sheets[first.who].name,
        rival=field.name(other),
        goal=the(goal.name) if goal else "",
    )
    if contest.purpose == "leave":
        aim += f" {'for' if rival else 'to'} {the(goal.name) if goal else 'the exit'}"
    elif contest.purpose == "enter" and goal:
        aim += f" {'of' if rival else 'into'} {the(goal.name)}"
    elif contest.purpose == "reposition":
        aim += f", to {'pull ahead' if contest.goal == 'ahead' else 'drop back'}"
    if first.weapon and contest.purpose == "attack":
        aim += f" with {mid_sentence(field.weapon(first.who, first.weapon).name)}"
    if first.talent and rival:
        aim += f", {chosen_power(field, state, first.who, first.talent).source.name},"
    return f"{aim} on {counted(first.coins, 'coin')}" if first.coins else aim


def _plus(bonus: int) -> str:
    """Returns a bonus with its sign, or "" for 0."""
    return f"{bonus:+}" if bonus else ""
