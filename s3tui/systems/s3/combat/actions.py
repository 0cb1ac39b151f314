"""The one action of a turn: what is on offer, and how each begins."""

from typing import cast

from msgspec.structs import replace

from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.combat.events import Passed
from s3tui.systems.s3.combat.field import CLOSE, REACH, UNSEEN, Field
from s3tui.systems.s3.combat.harm import released
from s3tui.systems.s3.combat.state import Contest, FightState, Purpose, Step, contest
from s3tui.systems.s3.declaration import Declaration
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.skills import REMEDY_SKILLS

WAIT = Option("wait")


def reaching(field: Field, state: FightState, who: int, target: int) -> list[Weapon]:
    """The weapons with which one fighter could attack another, the best first."""
    weapons = field.arsenal(state, who).values()
    if field.rules.fast == "only":
        return list(weapons)
    gap = field.gap(state, who, target)
    if state.bodies[who].blind:
        return [weapon for weapon in weapons if weapon.range == "close" and gap == CLOSE]
    return [weapon for weapon in weapons if REACH[weapon.range] >= gap]


def targets(field: Field, state: FightState, who: int) -> list[int]:
    """The enemies whom the fighter can attack from here."""
    hold = state.held(who) if state.holds else None
    enemies = [hold.holder] if hold else field.enemies(state, who)
    if state.bodies[who].blind and not hold and not (state.heard and who == state.actor):
        enemies = [enemy for enemy in enemies if enemy in state.spots[who].felt]
    return [
        enemy
        for enemy in field.distinct(state, enemies)
        if not state.spots[enemy].hidden and reaching(field, state, who, enemy)
    ]


def can_attack(field: Field, state: FightState, who: int) -> bool:
    return bool(targets(field, state, who))


def attacks(field: Field, state: FightState, who: int) -> list[Option]:
    """The actions of which a fighter must take one, if any. The first is the plain one."""
    # The plain target is the nearest, and among those the closest to falling.
    marks = targets(field, state, who)
    if len(marks) > 1:
        marks.sort(key=lambda mark: (field.gap(state, who, mark), state.bodies[mark].fortitude))
    fast = field.rules.fast
    options = [Option("attack", target=mark) for mark in marks if fast != "only"]
    if fast != "off":
        options += [Option("fast", target=mark) for mark in marks]
    if field.mounted:
        mount = state.spots[who].mount
        options += [
            Option("wreck", target=mark)
            for mark in marks
            if field.drives(state, mark) and state.spots[mark].mount != mount
        ]
    if state.holds:
        grip = state.holding(who)
        if grip and grip.kind == "strangle":
            options.insert(0, Option("finish" if grip.finishable else "hold", target=grip.victim))
        elif grip and grip.kind == "pin":
            options.append(Option("hold", target=grip.victim))
        if (hold := state.held(who)) and hold.kind == "strangle":
            options.append(Option("break", target=hold.holder))
    return options


def chores(field: Field, state: FightState, who: int) -> list[Option]:
    """The actions that nobody is forced to take after a move."""
    body, spot, sheet = state.bodies[who], state.spots[who], field.sheets[who]
    options = [Option("douse")] if body.burning else []
    if state.holds and state.held(who):
        return options
    if not sheet.skills.keys().isdisjoint(REMEDY_SKILLS):
        patients = [
            ally
            for ally in field.standing(state, sheet.side)
            if state.bodies[ally].burning in ("acid", "poison")
            and ally != who
            and field.gap(state, who, ally) == CLOSE
        ]
        options += [Option("treat", target=ally) for ally in field.distinct(state, patients)]
    enemies = field.enemies(state, who)
    if not body.blind:
        hidden = [e for e in enemies if state.spots[e].hidden and field.gap(state, who, e) < UNSEEN]
        options += [Option("search", target=enemy) for enemy in field.distinct(state, hidden)]
    elif not body.deaf and state.heard is None:
        near = (e for e in enemies if field.gap(state, who, e) == CLOSE and e not in spot.felt)
        options += [Option("listen")] * any(not state.spots[enemy].hidden for enemy in near)
    if "stealth" in sheet.skills and not spot.hidden and not field.mounted and not body.burning:
        covered = sheet.hides or field.zone(state, who).distraction
        options += [Option("hide")] * (covered or (sheet.distracts and not spot.distracted))
    return options


def offer_action(field: Field, state: FightState) -> Ask:
    who = state.acting
    options = attacks(field, state, who)
    others = chores(field, state, who)
    if options:
        return Ask("action", field.sheets[who].side, who, (*options, *others))
    options = [*others, WAIT]
    seeking = (i for i, option in enumerate(options) if option.verb in ("search", "listen", "wait"))
    return Ask("action", field.sheets[who].side, who, tuple(options), next(seeking))


def take_action(field: Field, state: FightState, option: Option, log: Log) -> Step:
    who, verb = state.acting, option.verb
    grip = state.holding(who) if state.holds else None
    if verb in ("wait", "hold"):
        if verb == "hold" or not state.moved:
            log.append(Passed(who, "holding" if verb == "hold" else "waiting"))
        return "done", state
    if grip and grip.kind != "drag" and option.target != grip.victim:
        state = released(state, grip, log)
    if verb == "hide":
        return _hide(field, state, who)
    if verb == "treat":
        treatment = Contest("treat", Declaration(who), patient=option.target)
        return "contest", replace(state, contest=treatment)
    state = contest(state, cast(Purpose, verb), option.target)
    return "attack" if verb in ("attack", "finish", "fast", "wreck") else "contest", state


def _hide(field: Field, state: FightState, who: int) -> Step:
    if not (field.sheets[who].hides or field.zone(state, who).distraction):
        state = state.with_spot(who, distracted=True)
    watchers = [
        enemy
        for enemy in field.enemies(state, who)
        if not state.bodies[enemy].blind and field.gap(state, enemy, who) < UNSEEN
    ]
    if not watchers:
        return "done", state.with_spot(who, hidden=True)
    return "contest", contest(state, "hide", field.best_at(watchers, "awareness"))
