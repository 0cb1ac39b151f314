"""Negotiation: learning a desire or a fear, then soft or hard diplomacy."""

from msgspec.structs import replace

from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.declaration import throw_of
from s3tui.systems.s3.scenes.events import GuardRaised, PathTaken, SecretLearned, SenseLacking
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.results import apply_result, conclude, open_menu, relate
from s3tui.systems.s3.scenes.script import Offer, Parley, Relation, Result
from s3tui.systems.s3.scenes.state import Attempt, AttemptPurpose, StoryState, Transition
from s3tui.systems.s3.scenes.trial import AttemptRules, ThrowSetup, announce, grade_of
from s3tui.systems.s3.throws import Effort

LEVERAGE = 2
"""Added to an appeal to a known desire, or a threat that plays on a known fear."""
SECRETS: tuple[AttemptPurpose, ...] = ("desire", "fear")
APPROACHES = {
    "desire": "Learn what they want",
    "fear": "Learn what they fear",
    "appeal": "Appeal to them",
    "threaten": "Threaten them",
}
_PROBE = (("insight", "streetwise"), "deception", "")
THROWN: dict[AttemptPurpose, tuple[tuple[str, ...], str, str]] = {
    "desire": _PROBE,
    "fear": _PROBE,
    "appeal": (("persuasion",), "persuasion", "desire"),
    "threaten": (("bravado",), "bravado", "fear"),
}
"""For each approach: the hero's skills, the opposing skill, and the secret that helps."""


def parley_of(plot: Plot, state: StoryState) -> Parley:
    """Returns the negotiation of the choice that is being played."""
    parley = plot.branch(state).parley
    assert parley is not None
    return parley


def leverage(plot: Plot, state: StoryState, purpose: AttemptPurpose) -> int:
    """The bonus to an approach for knowing the secret that helps it."""
    _, _, secret = THROWN[purpose]
    return LEVERAGE if (parley_of(plot, state).person, secret) in state.secrets else 0


def _unknown_secrets(plot: Plot, state: StoryState) -> list[AttemptPurpose]:
    """Returns the other party's secrets that the heroes have yet to learn."""
    key = parley_of(plot, state).person
    person = plot.scenario.people[key]
    return [s for s in SECRETS if getattr(person, s) and (key, s) not in state.secrets]


def listeners(state: StoryState) -> tuple[int, ...]:
    """The heroes who can take part in a parley: those present who are not deaf."""
    return tuple(who for who in state.present if not state.party[who].body.deaf)


def offer_approach(plot: Plot, state: StoryState) -> Ask:
    """Asks whether to probe for a secret, appeal, threaten or leave."""
    if not listeners(state):
        return Ask("parley", "heroes", state.actor, (Option("leave"),))
    probes = [Option("learn", s) for s in _unknown_secrets(plot, state) if s not in state.probed]
    options = (*probes, Option("appeal"), Option("threaten"), Option("leave"))
    plain = probes[0] if probes and probes[0].what == "desire" else Option("appeal")
    return Ask("parley", "heroes", state.actor, options, options.index(plain))


def purpose_of(option: Option) -> AttemptPurpose:
    """Returns the purpose of the throw that a negotiation option calls for."""
    return next(purpose for purpose in THROWN if purpose == (option.what or option.verb))


def take_approach(plot: Plot, state: StoryState, option: Option, log: Log) -> Transition:
    """Starts the chosen approach's throw (`attempt`), or walks away (`move_on`)."""
    if option.verb == "leave":
        if not listeners(state):
            log.append(SenseLacking(state.actor, "hearing"))
        return conclude(plot, state, parley_of(plot, state).refused, log)
    purpose = purpose_of(option)
    log.append(PathTaken(APPROACHES[purpose]))
    return "attempt", replace(state, attempt=Attempt(purpose), probed=state.probed | {purpose})


def _setup(plot: Plot, state: StoryState) -> ThrowSetup:
    """Returns the throw for the chosen approach, opposed by the other party's own throw."""
    parley, purpose = parley_of(plot, state), state.pending.purpose
    skills, opposed, _ = THROWN[purpose]
    who = plot.places[parley.person]
    sheet = plot.sheet(state, who)
    coins = plot.scenario.people[parley.person].coins or sheet.pool(opposed)
    throw = throw_of(sheet, plot.body(state, who), plot.scenario.rules, opposed, coins)
    against = Effort((replace(throw, bonus=state.guard),), who)
    bonus = leverage(plot, state, purpose)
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
            state = _learn_secrets(plot, state, _unknown_secrets(plot, state), log)
        case "success":
            state = _learn_secrets(plot, state, [state.pending.purpose], log)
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


def _bribes(parley: Parley, steep: bool) -> tuple[Offer, ...]:
    """The prices that the other party accepts: Fortune, or the parley's alternatives."""
    bribe = Offer(label="Pay handsomely" if steep else "Pay", fortune=-2 if steep else -1)
    return (bribe, *(parley.steep_prices if steep else parley.prices))


def _judge_appeal(plot: Plot, state: StoryState, log: Log) -> Transition:
    """Ends the parley on a critical result (`move_on`), or offers prices (`haggle`)."""
    parley = parley_of(plot, state)
    match announce(state, log):
        case "critical_success":
            return _end_parley(plot, state, parley.charmed or parley.agreed, "friend", log)
        case "critical_failure":
            return _end_parley(plot, state, parley.insulted or parley.refused, "enemy", log)
    return "haggle", state


def _appeal_prices(plot: Plot, state: StoryState) -> tuple[Offer, ...]:
    """Returns the prices that settle an appeal, which are steep after a partial failure."""
    return _bribes(parley_of(plot, state), steep=grade_of(state) == "partial_failure")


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
    if grade == "partial_failure":
        return "haggle", state
    return _settle_threat(plot, state, grade == "success", log)


def _threat_prices(plot: Plot, state: StoryState) -> tuple[Offer, ...]:
    """Returns the prices that settle a threat, which are never the steep ones."""
    return _bribes(parley_of(plot, state), steep=False)


def _settle_threat(plot: Plot, state: StoryState, gives_in: bool, log: Log) -> Transition:
    """Ends the parley as `forced`, `provoked` or `refused`. Gives `move_on`."""
    parley = parley_of(plot, state)
    if gives_in:
        return _end_parley(plot, state, parley.forced or parley.agreed, "enemy", log)
    if parley.provoked:
        return _end_parley(plot, state, parley.provoked, "enemy", log)
    return conclude(plot, state, parley.refused, log)


PROBE = AttemptRules(_setup, _judge_probe, _probe_prices, _settle_probe)
APPEAL = AttemptRules(_setup, _judge_appeal, _appeal_prices, _settle_appeal)
THREAT = AttemptRules(_setup, _judge_threat, _threat_prices, _settle_threat)
