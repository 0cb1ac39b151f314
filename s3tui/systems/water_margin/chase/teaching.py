"""What a chase explains to a player: its names, and the words that come up."""

from collections.abc import Iterator

from s3tui.engine.stages import Ask
from s3tui.engine.teaching import Term
from s3tui.systems.water_margin import teaching as shared
from s3tui.systems.water_margin.chase.running import chance_of
from s3tui.systems.water_margin.chase.setting import Setting
from s3tui.systems.water_margin.chase.state import State


def named_terms(chase: Setting, state: State) -> Iterator[Term]:
    """Yields an explanation of each runner, of the shout, and of the paces of this leg."""
    for actor in range(len(chase.cast)):
        yield from shared.character_terms(chase.person(state, actor))
    for route in chase.scenario.legs[state.leg].routes:
        yield from map(shared.task_term, route.paces)
    if chase.scenario.shout:
        yield shared.task_term(chase.scenario.shout)


def words_met(chase: Setting, state: State, ask: Ask) -> Iterator[str]:
    """Yields the words that bear on a decision, the most pressing first."""
    yield from ("separation", "opposed")
    if ask.kind == "effort":
        chance = chance_of(chase, state, ask.actor)
        yield from shared.words_of_a_roll(chase.person(state, ask.actor), chance)
    else:
        yield ask.kind
