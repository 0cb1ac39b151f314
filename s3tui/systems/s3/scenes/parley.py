"""Negotiation: learning a desire or a fear, then soft or hard diplomacy."""

from msgspec.structs import replace

from s3tui.engine.stages import Log, Option
from s3tui.systems.s3.declaration import throw_of
from s3tui.systems.s3.scenes.approaches import (
    LEAVE,
    attempt_of,
    bribes,
    fixed_price,
    is_safe,
    leverage,
    listeners,
    move_of,
    own_approach,
    parley_of,
    person_of,
    tried_key,
    unknown_secrets,
)
from s3tui.systems.s3.scenes.events import GuardRaised, PathTaken, SecretLearned, SenseLacking
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.results import apply_result, conclude, lacking, open_menu, relate
from s3tui.systems.s3.scenes.script import Approach, Offer, Relation, Result
from s3tui.systems.s3.scenes.state import AttemptPurpose, StoryState, Transition
from s3tui.systems.s3.scenes.trial import AttemptRules, ThrowSetup, announce, grade_of
from s3tui.systems.s3.throws import Effort


def take_approach(plot: Plot, state: StoryState, option: Option, log: Log) -> Transition:
    """Starts the chosen throw (`attempt`), or ends the parley without one (`move_on`)."""
    if option == LEAVE:
        if not listeners(state):
            log.append(SenseLacking(state.actor, "hearing"))
        return conclude(plot, state, parley_of(plot, state).refused, log)
    attempt = attempt_of(option)
    log.append(PathTaken(move_of(plot, state, attempt).label))
    own = own_approach(plot, state, attempt)
    if own and not own.skills:
        return conclude(plot, state, own, log)
    return "attempt", replace(state, attempt=attempt, probed=state.probed | {tried_key(attempt)})


def _setup(plot: Plot, state: StoryState) -> ThrowSetup:
    """Returns the throw for the chosen approach, opposed by the other party's own throw."""
    parley = parley_of(plot, state)
    _, skills, opposed, _ = move_of(plot, state, state.pending)
    who = plot.places[parley.person]
    sheet = plot.sheet(state, who)
    coins = plot.scenario.people[parley.person].coins or sheet.pool(opposed)
    throw = throw_of(sheet, plot.body(state, who), plot.scenario.rules, opposed, coins)
    against = Effort((replace(throw, bonus=state.guard),), who)
    bonus = leverage(plot, state, state.pending)
    # An older save may be in the middle of a deaf hero's throw.
    return ThrowSetup(
        listeners(state) or state.present, skills, against, "social", parley.tricks, bonus
    )


def _learn_secrets(
    plot: Plot, state: StoryState, secrets: list[AttemptPurpose], log: Log
) -> StoryState:
    """Returns the state with these secrets of the other party known, and logs each."""
    person = parley_of(plot, state).person
    log += [SecretLearned(person, secret) for secret in secrets]
    return replace(state, secrets=state.secrets | {(person, secret) for secret in secrets})


def _raise_guard(plot: Plot, state: StoryState, log: Log) -> StoryState:
    """Adds 1 to the other party's throws for the rest of this parley."""
    log.append(GuardRaised(parley_of(plot, state).person))
    return replace(state, guard=state.guard + 1)


def _judge_probe(plot: Plot, state: StoryState, log: Log) -> Transition:
    """Reveals secrets or raises the guard (`talk`), or offers a price (`haggle`)."""
    match announce(state, log):
        case "critical_success":
            state = _learn_secrets(plot, state, unknown_secrets(plot, state), log)
        case "success":
            state = _learn_secrets(plot, state, [state.pending.purpose], log)
        case "partial_failure" if person_of(plot, state).manner:
            # Prying gains 2 and costs 1, so whoever asked would always do it.
            return _settle_probe(plot, state, True, log)
        case "partial_failure":
            return "haggle", state
        case "critical_failure":
            state = _raise_guard(plot, state, log)
    return open_menu("talk", state, log)


def _probe_prices(plot: Plot, state: StoryState) -> tuple[Offer, ...]:
    """Returns the one price of prying out a secret: putting the other party on guard."""
    return (Offer(label="Pry it out, and put them on guard (+1 to their throws)"),)


def _settle_probe(plot: Plot, state: StoryState, paid: bool, log: Log) -> Transition:
    """Reveals the secret and raises the guard, if the player pried. Gives `talk`."""
    if paid:
        state = _raise_guard(plot, _learn_secrets(plot, state, [state.pending.purpose], log), log)
    return open_menu("talk", state, log)


def _end_parley(
    plot: Plot, state: StoryState, result: Result, relation: Relation, log: Log
) -> Transition:
    """Applies a result, and the relation unless the result sets its own. Gives `move_on`."""
    person = parley_of(plot, state).person
    state = apply_result(plot, state, result, log)
    if person not in result.relations:
        state = relate(state, person, relation, log)
    return "move_on", state


def _judge_appeal(plot: Plot, state: StoryState, log: Log) -> Transition:
    """Offers prices (`haggle`), or ends the parley (`move_on`) if there are none to weigh."""
    parley = parley_of(plot, state)
    match announce(state, log):
        case "critical_success":
            return _end_parley(plot, state, parley.charmed or parley.agreed, "friend", log)
        case "critical_failure":
            return _end_parley(plot, state, parley.insulted or parley.refused, "enemy", log)
        case "success" if price := fixed_price(plot, state):
            if not lacking(plot, state, price):
                log.append(PathTaken(price.label))
                return _settle_appeal(plot, apply_result(plot, state, price, log), True, log)
    if _appeal_prices(plot, state):
        return "haggle", state
    return _settle_appeal(plot, state, grade_of(state) == "success", log)


def _appeal_prices(plot: Plot, state: StoryState) -> tuple[Offer, ...]:
    """Returns the prices that settle an appeal, which are steep after a partial failure."""
    return bribes(plot, state, steep=grade_of(state) == "partial_failure")


def _settle_appeal(plot: Plot, state: StoryState, paid: bool, log: Log) -> Transition:
    """Ends the parley as `agreed` if a price was paid, or `refused`. Gives `move_on`."""
    parley = parley_of(plot, state)
    return conclude(plot, state, parley.agreed if paid else parley.refused, log)


def _judge_threat(plot: Plot, state: StoryState, log: Log) -> Transition:
    """Offers prices on a partial failure (`haggle`), or ends the parley (`move_on`)."""
    parley, grade = parley_of(plot, state), announce(state, log)
    if grade == "critical_success":
        return _end_parley(
            plot, state, parley.cowed or parley.forced or parley.agreed, "cowed", log
        )
    if grade == "partial_failure" and _threat_prices(plot, state):
        return "haggle", state
    return _settle_threat(plot, state, grade == "success", log)


def _threat_prices(plot: Plot, state: StoryState) -> tuple[Offer, ...]:
    """Returns the prices that settle a threat, which are never the steep ones."""
    return bribes(plot, state, steep=False)


def _settle_threat(plot: Plot, state: StoryState, gives_in: bool, log: Log) -> Transition:
    """Ends the parley as `forced`, `provoked` or `refused`. Gives `move_on`."""
    parley = parley_of(plot, state)
    if gives_in:
        return _end_parley(plot, state, parley.forced or parley.agreed, "enemy", log)
    if parley.provoked:
        return _end_parley(plot, state, parley.provoked, "enemy", log)
    return conclude(plot, state, parley.refused, log)


def _attempted(plot: Plot, state: StoryState) -> Approach:
    """Returns the parley's own approach that is being thrown for."""
    approach = own_approach(plot, state, state.pending)
    assert approach is not None
    return approach


def _judge_own(plot: Plot, state: StoryState, log: Log) -> Transition:
    """Goes on after a safe miss (`talk`), offers prices (`haggle`), or ends it (`move_on`)."""
    approach, grade = _attempted(plot, state), announce(state, log)
    if grade == "critical_success":
        relation: Relation = "cowed" if approach.plays_on == "fear" else "friend"
        return _end_parley(plot, state, approach, relation, log)
    if grade != "success" and is_safe(approach):
        if grade == "critical_failure":
            state = _raise_guard(plot, state, log)
        return open_menu("talk", state, log)
    if grade == "partial_failure" and _own_prices(plot, state):
        return "haggle", state
    return _settle_own(plot, state, grade == "success", log)


def _own_prices(plot: Plot, state: StoryState) -> tuple[Offer, ...]:
    """Returns the steep prices that the party could pay on top of what the approach takes."""
    approach = _attempted(plot, state)
    spare = state.fortune + min(0, approach.fortune)
    return tuple(
        price
        for price in bribes(plot, state, steep=True)
        if -price.fortune <= spare and set(price.lose).isdisjoint(approach.lose)
    )


def _settle_own(plot: Plot, state: StoryState, works: bool, log: Log) -> Transition:
    """Ends the parley with the approach's result, or with its `failure`. Gives `move_on`."""
    approach = _attempted(plot, state)
    if not works:
        assert approach.failure is not None
        return conclude(plot, state, approach.failure, log)
    if approach.plays_on == "fear":
        return _end_parley(plot, state, approach, "enemy", log)
    return conclude(plot, state, approach, log)


OWN_APPROACH = AttemptRules(_setup, _judge_own, _own_prices, _settle_own)
PROBE = AttemptRules(_setup, _judge_probe, _probe_prices, _settle_probe)
APPEAL = AttemptRules(_setup, _judge_appeal, _appeal_prices, _settle_appeal)
THREAT = AttemptRules(_setup, _judge_threat, _threat_prices, _settle_threat)
