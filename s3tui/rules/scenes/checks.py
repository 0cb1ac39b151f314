"""Checks against a target number. They fail forward."""

from s3tui.engine.stages import Log
from s3tui.rules.scenes.book import Book
from s3tui.rules.scenes.events import SenseLacking
from s3tui.rules.scenes.results import conclude
from s3tui.rules.scenes.script import Check, Offer, Result
from s3tui.rules.scenes.state import Step, StoryState
from s3tui.rules.scenes.trial import Terms, Trial, announce, anyone
from s3tui.rules.throws import Grade


def result_of(check: Check, grade: Grade) -> Result | None:
    """None for a partial failure, which waits on its price."""
    return {
        "critical_success": check.critical_success or check.success,
        "success": check.success,
        "critical_failure": check.critical_failure or check.failure,
    }.get(grade)


def _check(book: Book, state: StoryState) -> Check:
    check = book.branch(state).check
    assert check is not None
    return check


def _terms(book: Book, state: StoryState) -> Terms:
    check = _check(book, state)
    body = book.body(state, state.pending.declared.who)
    lacks = (check.sense == "sight" and body.blind) or (check.sense == "hearing" and body.deaf)
    return Terms(
        anyone(state),
        check.skills,
        check.target,
        check.use,
        check.tricks,
        hopeless=_senseless if lacks else None,
    )


def _senseless(book: Book, state: StoryState, log: Log) -> Step:
    log.append(SenseLacking(state.actor, _check(book, state).sense or ""))
    return _settle(book, state, False, log)


def _judge(book: Book, state: StoryState, log: Log) -> Step:
    result = result_of(_check(book, state), announce(state, log))
    return conclude(book, state, result, log) if result else ("haggle", state)


def _prices(book: Book, state: StoryState) -> tuple[Offer, ...]:
    return _check(book, state).prices


def _settle(book: Book, state: StoryState, paid: bool, log: Log) -> Step:
    check = _check(book, state)
    return conclude(book, state, check.success if paid else check.failure, log)


CHECK = Trial(_terms, _judge, _prices, _settle)
