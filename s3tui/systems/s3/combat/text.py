"""A fight's questions and options in words."""

from s3tui.engine.stages import Ask, Option
from s3tui.engine.text import counted
from s3tui.systems.s3.body import severity
from s3tui.systems.s3.combat.attacks import opening_of
from s3tui.systems.s3.combat.declaring import answering, declarer, largest_pool, tricks_for
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import FALL_DAMAGE
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.declaration import coins_label, skill_label, trick_label
from s3tui.systems.s3.phrases import lowered, the

SEVERITIES = {
    "scratch": "a scratch",
    "light": "a light wound",
    "heavy": "a heavy wound",
    "knockout": "a knockout",
}
_AIMS = {
    "attack": ("Attack {rival}", "{who} attacks {rival}"),
    "finish": ("Finish the choke on {rival}", "Resist {who}'s choke"),
    "fast": ("One throw against {rival}", "One throw against {who}"),
    "wreck": ("Wreck {rival}'s mount", "Swerve from {who}"),
    "leave": ("Break away from {rival}", "Stop {who} leaving"),
    "climb": ("Climb to {goal}", ""),
    "drop": ("Drop to {goal}", ""),
    "escape": ("Escape {rival}'s pin", "Keep {who} pinned"),
    "break": ("Break {rival}'s choke", "Keep the choke on {who}"),
    "douse": ("Stop the burning", ""),
    "treat": ("Treat {rival}'s burn", ""),
    "hide": ("Hide from {rival}", "Keep {who} in sight"),
    "search": ("Search for {rival}", "Stay hidden from {who}"),
    "listen": ("Listen for an enemy", ""),
    "reposition": ("Outride {rival}", "Match {who}'s riding"),
    "board": ("Leap onto {rival}'s mount", "Shake off {who}"),
}
_LABELS = {
    "stay": "Stay",
    "flee": "Flee the fight",
    "wait": "End the turn",
    "block": "Block the way",
    "allow": "Let them go",
    "douse": "Stop the burning",
    "hide": "Hide",
    "listen": "Listen for an enemy",
    "disengage": "Disengage",
    "pin": "Pin",
    "strangle": "Strangle: a knockout if it holds next round",
    "dismount": "Pull from the saddle: out",
    "drag": "Drag behind: out, but −2 to your riding",
    "act": "{}",
    "attack": "Attack {}",
    "fast": "Fast combat with {}",
    "wreck": "Wreck {}'s mount",
    "finish": "Finish the choke on {}",
    "hold": "Keep hold of {}",
    "break": "Break {}'s choke",
    "treat": "Treat {}'s burn",
    "search": "Search for {}",
    "board": "Leap onto {}'s mount",
    "release": "Let go of {}",
    "spare": "Spare {}",
    "kill": "Kill {}",
}
_INJURIES = {
    "arm": "Injure an arm: no weapon bonuses",
    "leg": "Injure a leg: movement rolls halved",
    "blind": "Blind",
    "deaf": "Deafen",
    "stun": "Stun: loses the next turn",
}


def prompt(field: Field, state: FightState, ask: Ask) -> str:
    name = field.sheets[ask.actor].name
    if state.contest:
        return _aim(field, state, rival=answering(state.contest) or ask.kind == "block")
    if ask.kind == "press":
        return f"No clean opening on {field.sheets[opening_of(state).target].name}"
    if ask.kind == "effect":
        opening = opening_of(state)
        target = field.sheets[opening.target].name
        return f"Critical on {target}: first effect" if opening.effects > 1 else f"Hit on {target}"
    return {"who": "Who acts?", "mercy": "Mercy?"}.get(ask.kind, f"{name}'s turn")


def label(field: Field, state: FightState, ask: Ask, option: Option) -> str:
    who, verb, what = ask.actor, option.verb, option.what
    sheet = field.sheets[who]
    if verb in _LABELS:
        return _LABELS[verb].format(
            "" if option.target is None else field.sheets[option.target].name
        )
    match verb:
        case "go":
            rise = field.links[state.spots[who].zone][what]
            zone = the(field.zones(state)[what].name)
            stories = counted(abs(rise), "story", "stories")
            return (
                f"{'Climb' if rise > 0 else 'Drop'} {stories} to {zone}" if rise else f"To {zone}"
            )
        case "ride":
            return "Pull ahead" if what == "ahead" else "Drop back"
        case "weapon":
            weapon = field.arsenal(state, who)[what]
            pool = f"{sheet.pool(weapon.skill)}{_plus(weapon.offense)}"
            return f"{weapon.name} ({pool}, damage {weapon.damage:+})"
        case "parry":
            weapon = field.arsenal(state, who)[what]
            pool = f"{sheet.pool(weapon.skill)}{_plus(weapon.defense)}"
            return f"Parry, {lowered(weapon.name)} ({pool})"
        case "cover":
            return f"Cover ({skill_label(sheet, what)}{_plus(field.zone(state, who).cover)})"
        case "dodge":
            return f"Dodge ({skill_label(sheet, what, geared=False)})"
        case "skill":
            return skill_label(sheet, what)
        case "trick" | "plain":
            return trick_label(sheet, tricks_for(field, state, who), declarer(state), option)
        case "coins":
            return coins_label(largest_pool(field, state, declarer(state)), option.count)
        case "injure":
            return _INJURIES[what]
    return _effect(field, state, option)


def _effect(field: Field, state: FightState, option: Option) -> str:
    opening = opening_of(state)
    blow = SEVERITIES[severity(opening.blow, state.bodies[opening.target].fortitude)]
    if option.verb == "wound":
        return f"Strike for {opening.blow}: {blow}"
    if option.verb == "press":
        counter = SEVERITIES[severity(opening.counter, state.bodies[state.acting].fortitude)]
        return f"Press: deal {blow}, take {counter}"
    here = field.zone(state, opening.target)
    if option.verb == "edge":
        return f"Throw over {here.edge}: out"
    zone = field.zones(state)[option.what]
    stories = -field.links[here.id][zone.id] - field.sheets[opening.target].safe_fall
    perils = [f"fall {FALL_DAMAGE * stories}"] if stories > 0 else []
    perils += [f"{lowered(zone.hazard.name)} {zone.hazard.damage}"] if zone.hazard else []
    return f"Throw to {the(zone.name)}" + (f": {', '.join(perils)}" if perils else "")


def _aim(field: Field, state: FightState, rival: bool) -> str:
    contest = state.pending
    first, goal = contest.first, field.zones(state).get(contest.goal)
    other = contest.second.who if contest.second else contest.patient
    aim = _AIMS[contest.purpose][rival].format(
        who=field.sheets[first.who].name,
        rival="" if other is None else field.sheets[other].name,
        goal=the(goal.name) if goal else "",
    )
    if first.weapon and contest.purpose == "attack":
        aim += f" with {lowered(field.weapon(first.who, first.weapon).name)}"
    return f"{aim} on {counted(first.coins, 'coin')}" if first.coins else aim


def _plus(bonus: int) -> str:
    return f"{bonus:+}" if bonus else ""
