"""The evaluator for fights, on foot or mounted."""

from collections.abc import Sequence

from msgspec.structs import replace

from s3tui.engine.chances import log_odds, logistic
from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Graph, Position, TurnEnd
from s3tui.play.turns import start_in_phase
from s3tui.systems.s3.combat.announcing import as_rehearsed
from s3tui.systems.s3.combat.endings import end_if_over
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.openings import take_effect
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.talents import use_talent
from s3tui.systems.s3.combat.telegraph import after_move
from s3tui.systems.s3.temperament import Temperament

from ..evaluator import UNWEIGHED
from ..temperaments import NEUTRAL
from .habits import preference, temperament_of
from .networks import (
    Board,
    Weights,
    board_arrays,
    policy_network,
    rounded,
    row_array,
    value_network,
)
from .objectives import objective_prior
from .options import Candidate, Describer, Gains, coins, hits, means
from .plans import plans, shortlist
from .probes import cost_of_fall
from .promises import extra_action_odds, ripened, ticking_counters
from .scenes import scene_of

POLICIES: dict[str, tuple[str, Describer]] = {
    **dict.fromkeys(("who", "move", "action"), ("plans", plans)),
    **dict.fromkeys(("weapon", "talent", "stunt", "defence", "skill", "block"), ("means", means)),
    "coins": ("coins", coins),
    **dict.fromkeys(("effect", "press"), ("hits", hits)),
}
"""For each kind of decision, the policy network that scores it and the function that feeds it."""
PATIENCE = 15
"""The round after which everyone stops manoeuvring and takes the default plan."""
QUARRY_CHANCE = 0.55
"""The chance of a side that has fled, in the chase that follows."""
_MOST_GAIN = 2.0
_TRIAL_WORK = 500
"""The most options of one decision that are priced by running them, times the fighters."""


class FightEvaluator:
    """Scores options with the policy networks, and positions with the value network."""

    def __init__(self, field: Field, weights: Weights) -> None:
        self._field, self._weights, self._graph = field, weights, Graph(field)

    def priors(self, position: Position, temperament: Temperament | None) -> list[float]:
        """Gives each option the score of its best candidate, as the temperament bends it."""
        ask, field = position.ask, self._field
        assert ask is not None
        priors = [UNWEIGHED] * len(ask.options)
        network, candidates = self.candidates(position)
        if not candidates:
            priors[ask.default] = 0.0
            return priors
        rows = row_array([candidate.row for candidate in candidates])
        scores = rounded(policy_network(self._weights, network, rows))
        guided = network == "plans" and (bool(field.wards) or field.rules.goal_first)
        state = as_rehearsed(field, position.state)
        for candidate, score in zip(candidates, scores, strict=True):
            if guided:
                score += objective_prior(field, state, ask, candidate)
            habits = temperament or temperament_of(field, position.state, candidate.who)
            if habits is not NEUTRAL:
                score += preference(habits, ask, candidate)
            if score > priors[candidate.place]:
                priors[candidate.place] = score
        return priors

    def candidates(self, position: Position) -> tuple[str, list[Candidate]]:
        """Returns the name of a decision's policy network and its input, if it has one."""
        ask, state = position.ask, as_rehearsed(self._field, position.state)
        assert ask is not None
        network, describe = POLICIES.get(ask.kind, ("", None))
        if describe is None or (network == "plans" and state.round > PATIENCE):
            return "", []
        gains = self._gains(state, ask) if ask.kind in ("move", "action", "effect") else {}
        return network, describe(self._field, state, ask, gains)

    def values(self, leaves: Sequence[TurnEnd]) -> list[float]:
        """Values the leaves. One with counters still ticking is half valued as they leave it."""
        values = self._values_now(leaves)
        if not ticking_counters(self._field):
            return values
        later = {}
        for index, (phase, state) in enumerate(leaves):
            if state.ending or phase == "chase":
                continue
            if (after := ripened(self._field, state, [])).bodies != state.bodies:
                # Whoever was about to act may have fallen, so no turn is taken to be under way.
                later[index] = TurnEnd("next", replace(after, extra=False))
        for index, value in zip(later, self._values_now([*later.values()]), strict=True):
            values[index] = (values[index] + value) / 2
        return values

    def _values_now(self, leaves: Sequence[TurnEnd]) -> list[float]:
        """Values the leaves as they stand, in one batch."""
        seen = [self.board(leaf) for leaf in leaves]
        boards = [board for board in seen if isinstance(board, Board)]
        odds = iter(rounded(value_network(self._weights, board_arrays(boards))) if boards else ())
        values = [
            self._chance(next(odds), leaf.state) if isinstance(one, Board) else one
            for leaf, one in zip(leaves, seen, strict=True)
        ]
        if self._field.wards:
            for index, leaf in enumerate(leaves):
                if isinstance(seen[index], Board):
                    values[index] = min(values[index], self._bearers_chance(leaf.state))
        return values

    def _bearers_chance(self, state: FightState) -> float:
        """Returns the chance that the heroes of an escort get through themselves, or else 1.

        The network takes a sturdy ward for a hero who could finish the journey alone.
        """
        field = self._field
        if field.ground(state).objective.kind != "escort":
            return 1.0
        board = scene_of(field, state).board(left_out=field.wards)
        (odds,) = rounded(value_network(self._weights, board_arrays([board])))
        return logistic(self.corrected(odds, state))

    def _chance(self, odds: float, state: FightState) -> float:
        """Returns the heroes' chance in a state, given the value network's log odds."""
        if state.extra:
            odds += extra_action_odds(self._field, state)
        return logistic(self.corrected(odds, state))

    def corrected(self, odds: float, state: FightState) -> float:
        """Returns the value network's log odds for a state, which a subclass may correct."""
        return odds

    def board(self, leaf: TurnEnd) -> Board | float:
        """Returns the value network's input for a leaf, or the score if the fight is over."""
        field, (phase, state) = self._field, leaf
        if phase == "announced":
            # The foes are held to this turn, so it is played up to its first choice or throw.
            step = start_in_phase(self._graph, phase, state)
            phase, state = step.phase, step.state
        if phase == "chase":
            heroes_fled = getattr(field.scenario.chase, "quarry", None) == "heroes"
            return QUARRY_CHANCE if heroes_fled else 1 - QUARRY_CHANCE
        if state.ending:
            return float(state.score)
        if phase not in ("who", "announce_who") and (over := end_if_over(field, state)):
            return over.score
        return scene_of(field, state).board()

    def _gains(self, state: FightState, ask: Ask) -> Gains:
        """Prices the options that only the rules can describe, such as talents, by running them.

        Each is valued as if the turn ended there. A hit's options are compared with a plain wound,
        and any other with doing nothing.
        """
        field, offered = self._field, [ask.options[index] for index in shortlist(ask.options)]
        tried = [option for option in offered if option.verb in ("talent", "flee")]
        if state.opening and any(cost_of_fall(field, field.kin[state.opening.target])):
            tried = offered
        tried = tried[: _TRIAL_WORK // len(field.cast)]
        if not tried:
            return {}
        plain = self._tried(state, ask.options[0]) if state.opening else state
        leaves = []
        for after in (plain, *(self._tried(state, option) for option in tried)):
            step = start_in_phase(self._graph, "next", replace(after, opening=None, contest=None))
            leaves.append(TurnEnd(step.phase, step.state))
        without, *with_each = map(log_odds, self.values(leaves))
        sign = 1 if ask.side == "heroes" else -1
        gains = [max(-_MOST_GAIN, min(_MOST_GAIN, sign * (odds - without))) for odds in with_each]
        return {option: round(gain, 3) for option, gain in zip(tried, gains, strict=True)}

    def _tried(self, state: FightState, option: Option) -> FightState:
        """Returns the state after a hit's option, a talent, or a flight that nobody stops."""
        if state.opening:
            return take_effect(self._field, state, option, [])[1]
        if option.verb == "talent":
            return use_talent(self._field, state, option, [])
        return after_move(self._field, state, option)[1]
