"""Checks against a target number. The story goes on whether they succeed or fail."""

from s3tui.engine.stages import Log
from s3tui.systems.s3.scenes.events import SenseLacking
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.results import conclude
from s3tui.systems.s3.scenes.script import Check, Offer, Result
from s3tui.systems.s3.scenes.state import StoryState, Transition
from s3tui.systems.s3.scenes.trial import AttemptRules, ThrowSetup, announce
from s3tui.systems.s3.throws import Grade


def result_of(check: Check, grade: Grade) -> Result | None:
    """A check's result for a grade. None for a partial failure, which waits on its price."""
    return {
        "critical_success": check.critical_success or check.success,
        "success": check.success,
        "critical_failure": check.critical_failure or check.failure,
    }.get(grade)


def _check(plot: Plot, state: StoryState) -> Check:
    """The check of the choice that is being played out."""
    check = plot.branch(state).check
    assert check is not None
    return check


def _missing_sense(plot: Plot, state: StoryState) -> str:
    """The sense that the check needs and its thrower has lost. Talk needs hearing."""
    check, body = _check(plot, state), plot.body(state, state.pending.declared.who)
    if check.sense == "sight" and body.blind:
        return "sight"
    if body.deaf and (check.sense == "hearing" or check.use == "social"):
        return "hearing"
    return ""


def _setup(plot: Plot, state: StoryState) -> ThrowSetup:
    """Returns who may throw for the current check, with its skills, target and tricks."""
    check = _check(plot, state)
    return ThrowSetup(
        state.present,
        check.skills,
        check.target,
        check.use,
        check.tricks,
        hopeless=_fail_without_sense if _missing_sense(plot, state) else None,
    )


def _fail_without_sense(plot: Plot, state: StoryState, log: Log) -> Transition:
    """Fails the check without a throw, for a lost sense. Gives `move_on`."""
    log.append(SenseLacking(state.actor, _missing_sense(plot, state)))
    return _settle(plot, state, False, log)


def _judge(plot: Plot, state: StoryState, log: Log) -> Transition:
    """Applies the check's result (`move_on`), or offers its prices (`haggle`)."""
    result = result_of(_check(plot, state), announce(state, log))
    return conclude(plot, state, result, log) if result else ("haggle", state)


def _prices(plot: Plot, state: StoryState) -> tuple[Offer, ...]:
    """Returns the prices that the party may pay to pass the current check."""
    return _check(plot, state).prices


def _settle(plot: Plot, state: StoryState, paid: bool, log: Log) -> Transition:
    """Applies the check's `success` if a price was paid, or its `failure`. Gives `move_on`."""
    check = _check(plot, state)
    return conclude(plot, state, check.success if paid else check.failure, log)


CHECK = AttemptRules(_setup, _judge, _prices, _settle)
