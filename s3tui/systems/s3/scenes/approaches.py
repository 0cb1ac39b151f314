"""What can be tried in a parley, given the other party's manner and the story so far."""

from typing import NamedTuple

from s3tui.engine.stages import Ask, Option
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.results import applies, lacking
from s3tui.systems.s3.scenes.script import Approach, Manner, Offer, Parley, Person, Result
from s3tui.systems.s3.scenes.state import Attempt, AttemptPurpose, StoryState

LEVERAGE = 2
"""Added to an approach that plays on a known desire or fear."""
SECRETS: tuple[AttemptPurpose, ...] = ("desire", "fear")
LEAVE = Option("leave")
_NO_MANNER = Manner()


class Move(NamedTuple):
    """A question or an approach, whether it is a usual one or the parley's own."""

    label: str
    skills: tuple[str, ...]
    """The skills that a hero may throw. With none, there is no throw."""
    against: str
    plays_on: str = ""
    """The secret that helps, if any."""


USUAL_MOVES: dict[AttemptPurpose, Move] = {
    "desire": Move("Learn what they want", ("insight", "streetwise"), "deception"),
    "fear": Move("Learn what they fear", ("insight", "streetwise"), "deception"),
    "appeal": Move("Appeal to them", ("persuasion",), "persuasion", "desire"),
    "threaten": Move("Threaten them", ("bravado",), "bravado", "fear"),
}


def parley_of(plot: Plot, state: StoryState) -> Parley:
    """Returns the negotiation of the choice that is being played."""
    parley = plot.branch(state).parley
    assert parley is not None
    return parley


def person_of(plot: Plot, state: StoryState) -> Person:
    """Returns the other party."""
    return plot.scenario.people[parley_of(plot, state).person]


def manner_of(plot: Plot, state: StoryState) -> Manner:
    """Returns the other party's manner, or one that changes nothing."""
    return person_of(plot, state).manner or _NO_MANNER


def attempt_of(option: Option) -> Attempt:
    """Returns the attempt that an option of a parley starts."""
    if option.verb == "approach":
        return Attempt("approach", option.count)
    return Attempt(next(key for key in USUAL_MOVES if key == (option.what or option.verb)))


def own_approach(plot: Plot, state: StoryState, attempt: Attempt) -> Approach | None:
    """Returns the parley's own approach that is attempted, or None for a usual move."""
    if attempt.purpose != "approach":
        return None
    return parley_of(plot, state).approaches[attempt.subject]


def move_of(plot: Plot, state: StoryState, attempt: Attempt) -> Move:
    """Returns the label and the skills of an attempt."""
    if own := own_approach(plot, state, attempt):
        return Move(own.label, own.skills, own.against or "", own.plays_on or "")
    return USUAL_MOVES[attempt.purpose]


def tried_key(attempt: Attempt) -> str:
    """Returns the name under which `StoryState.probed` records an attempt."""
    return f"approach {attempt.subject}" if attempt.purpose == "approach" else attempt.purpose


def leverage(plot: Plot, state: StoryState, attempt: Attempt) -> int:
    """The bonus to an approach for knowing the secret that helps it."""
    secret = move_of(plot, state, attempt).plays_on
    return LEVERAGE if (parley_of(plot, state).person, secret) in state.secrets else 0


def unknown_secrets(plot: Plot, state: StoryState) -> list[AttemptPurpose]:
    """Returns the other party's secrets that the heroes have yet to learn."""
    key, person = parley_of(plot, state).person, person_of(plot, state)
    return [
        secret
        for secret in SECRETS
        if getattr(person, secret) and (key, secret) not in state.secrets
    ]


def listeners(state: StoryState) -> tuple[int, ...]:
    """The heroes who can take part in a parley: those present who are not deaf."""
    return tuple(who for who in state.present if not state.party[who].body.deaf)


def patience_left(plot: Plot, state: StoryState) -> int | None:
    """How many more questions and misses the other party allows, or None if there is no limit."""
    patience = manner_of(plot, state).patience
    return None if patience is None else max(0, patience - len(state.probed))


def is_safe(approach: Approach) -> bool:
    """Whether the talk goes on after the approach misses."""
    return bool(approach.skills) and approach.failure is None


def bribes(plot: Plot, state: StoryState, steep: bool) -> tuple[Offer, ...]:
    """The prices that the other party accepts: any Fortune, then the parley's alternatives."""
    parley = parley_of(plot, state)
    others = parley.steep_prices if steep else parley.prices
    if not manner_of(plot, state).takes_fortune:
        return others
    return (Offer(label="Pay handsomely" if steep else "Pay", fortune=-2 if steep else -1), *others)


def fixed_price(plot: Plot, state: StoryState) -> Offer | None:
    """The price of a successful appeal, if it is shown beforehand and paid without asking."""
    prices = bribes(plot, state, steep=False)
    return prices[0] if person_of(plot, state).manner and len(prices) == 1 else None


def prize(plot: Plot, state: StoryState, option: Option) -> Result | None:
    """The result of a plain success with an option. A question has none, nor has leaving."""
    parley = parley_of(plot, state)
    if option.verb == "approach":
        return parley.approaches[option.count]
    return {"appeal": parley.agreed, "threaten": parley.forced or parley.agreed}.get(option.verb)


def untried_approaches(plot: Plot, state: StoryState) -> dict[int, Approach]:
    """The parley's own approaches that have not been tried and that patience allows, by index."""
    patient = patience_left(plot, state) != 0
    return {
        index: approach
        for index, approach in enumerate(parley_of(plot, state).approaches)
        if tried_key(Attempt("approach", index)) not in state.probed
        and (patient or not is_safe(approach))
    }


def _open_approaches(plot: Plot, state: StoryState) -> list[Option]:
    """The appeal, the threat and the parley's own approaches, as far as each is open."""
    closed = manner_of(plot, state).closed
    usual = [Option(verb) for verb in ("appeal", "threaten") if verb not in closed]
    return usual + [
        Option("approach", count=index)
        for index, approach in untried_approaches(plot, state).items()
        if applies(state, approach) and not lacking(plot, state, approach)
    ]


def offer_approach(plot: Plot, state: StoryState) -> Ask:
    """Asks which question to put or which approach to make, or whether to leave."""
    if not listeners(state):
        return Ask("parley", "heroes", state.actor, (LEAVE,))
    approaches = _open_approaches(plot, state)
    # A secret that would help no open approach is not worth a question.
    useful = {move_of(plot, state, attempt_of(option)).plays_on for option in approaches}
    useful -= manner_of(plot, state).closed.keys()
    secrets = unknown_secrets(plot, state) if patience_left(plot, state) != 0 else []
    questions = [Option("learn", s) for s in secrets if s in useful and s not in state.probed]
    options = (*questions, *approaches, LEAVE)
    default = 0 if Option("learn", "desire") in questions else len(questions)
    return Ask("parley", "heroes", state.actor, options, default)
