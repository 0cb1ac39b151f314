"""The stages at which a contest's coins are thrown."""

from msgspec.structs import replace

from s3tui.engine.dice import Die
from s3tui.engine.stages import KindOf, Log
from s3tui.systems.s3.combat.declaring import tricks_for
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import sense_attacker
from s3tui.systems.s3.combat.road import DRAG_PENALTY
from s3tui.systems.s3.combat.state import FightState, Scores, Transition
from s3tui.systems.s3.combat.telegraph import attack_modifier
from s3tui.systems.s3.combat.terms import attack_effects
from s3tui.systems.s3.combat.verb import Opposed
from s3tui.systems.s3.combat.verbs import CONTESTS
from s3tui.systems.s3.declaration import Declaration, skills_thrown, throw_of
from s3tui.systems.s3.skills import WEAPON_SKILLS
from s3tui.systems.s3.throws import TIE_BREAK, CountedEffort, Effort, Throw, WatchedEffort


def declare_throw(field: Field, state: FightState) -> tuple[tuple[Die, ...], FightState]:
    """Returns the contest's dice, and the state without the details that only the dice need."""
    contest, band = state.pending, field.powers.band
    first, second = contest.first, contest.second
    tricks = second.tricks if second and field.powers.counts_tricks else ()
    answer = second and replace(second, tricks=tricks, coins=band(second.coins))
    contest = replace(contest, first=replace(first, coins=band(first.coins)), second=answer)
    # No effect tells this state from the declared one, and `resolve` will ask the same of it.
    state = replace(state, contest=contest)
    dice: tuple[Effort, ...] = (effort_of(field, state, first),)
    if second:
        dice += (effort_of(field, state, second),)
    if field.powers.counts_heads and contest.purpose == "attack":
        dice = tuple([_watched(field, state, die, side) for side, die in enumerate(dice)])
    return dice, state


def _watched(field: Field, state: FightState, die: Effort, side: int) -> Effort:
    """Returns the attacker's (0) or defender's (1) effort, with what effects ask of its heads."""
    forces = attack_effects(field, state).terms[side].power_by_heads
    told = field.powers.tells_heads(state.acting, state.pending.rival, side)
    if forces or told:
        return CountedEffort(die.throws, die.actor, forces, told)
    return WatchedEffort(die.throws, die.actor)


def resolve_throw(field: Field, state: FightState, scores: Scores, log: Log) -> Transition:
    """Applies the scores by the contest's rule, and gives the trigger that the rule gives."""
    contest = state.pending
    rule = CONTESTS[contest.purpose]
    trigger, state = rule.resolve(field, state, scores, log)
    if rule.armed:
        # An attack gives the attacker away, even to the blind.
        if state.spots[state.acting].hidden:
            state = state.with_spot(state.acting, hidden=False)
        state = sense_attacker(state, contest.rival, state.acting)
    return trigger, state


def alike(field: Field, state: FightState) -> KindOf:
    """Returns a function that gives one key to all scores that lead to the same result."""
    return CONTESTS[state.pending.purpose].alike(field, state)


def declare_tie_break(field: Field, state: FightState) -> tuple[tuple[Die, ...], FightState]:
    """Returns the one coin that settles a tie, and the unchanged state."""
    return (Effort((TIE_BREAK,), state.acting),), state


def resolve_tie_break(field: Field, state: FightState, coin: Scores, log: Log) -> Transition:
    """Settles a tie, which the actor wins on a head. Gives the rule's trigger."""
    rule = CONTESTS[state.pending.purpose]
    assert isinstance(rule, Opposed)
    return rule.settle(field, state, state.pending.tied, coin[0][0] == 1, log)


def effort_of(field: Field, state: FightState, declared: Declaration) -> Effort:
    """Returns the throws that a declaration makes, with gear, injuries and mount counted."""
    contest, who = state.pending, declared.who
    rule, sheet, body = CONTESTS[contest.purpose], field.sheets[who], state.bodies[who]
    tricks = tricks_for(field, state, who) if declared.tricks else ()
    actor_runs, rival_runs = rule.running
    running = actor_runs if who == contest.first.who else rival_runs
    # A dodge, and an attack with a non-weapon skill, owe nothing to gear.
    plain = (declared.weapon or rule.dodged) and declared.skill not in WEAPON_SKILLS
    throws = []
    for skill in skills_thrown(declared, tricks):
        throw = throw_of(sheet, body, field.rules, skill, declared.coins, running)
        if plain and skill == declared.skill:
            throw = replace(throw, gear=sheet.knack.get(skill, 0))
        if field.mounted:
            throw = _add_mount(field, state, who, throw)
        throw = rule.equipped(field, state, declared, throw)
        if state.announced and rule.armed and who == contest.first.who:
            more = attack_modifier(field, state)
            throw = replace(throw, bonus=throw.bonus + more, damage=throw.damage + more)
        throws.append(throw)
    return Effort(tuple(throws), who)


def _add_mount(field: Field, state: FightState, who: int, throw: Throw) -> Throw:
    """Adds the mount's speed, and any penalty for dragging, to a throw of the riding skill."""
    mount, hold = field.mount(state, who), state.holding(who)
    if mount is None or throw.skill != mount.skill:
        return throw
    drag = DRAG_PENALTY if hold and hold.kind == "drag" else 0
    return replace(throw, gear=throw.gear + mount.speed, penalty=throw.penalty + drag)
