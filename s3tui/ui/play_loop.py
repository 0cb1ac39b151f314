"""The play loop that the app and plain play share. It does not import Textual."""

from collections.abc import Coroutine
from typing import Any, Protocol

from msgspec.structs import replace

from s3tui.engine.dice import Faces
from s3tui.engine.entries import Side
from s3tui.engine.stages import Option
from s3tui.play.decision import Decision, reason_given
from s3tui.play.game import HistoryEntry
from s3tui.play.position import Position
from s3tui.ui.base_session import BaseSession, PolicyFailed

Thinking = Coroutine[Any, Any, Option]
"""A policy's choice that is still to be worked out."""


class GameDisplay(Protocol):
    """What the play loop needs from a front end."""

    async def wait_until_visible(self) -> None:
        """Returns when nothing hides the game from the player."""

    def can_show(self, entry: HistoryEntry) -> bool:
        """Whether this display shows the entry's activity. If not, the loop returns."""

    async def show_entry(self, entry: HistoryEntry) -> None:
        """Shows the next entry of the history. It must call `session.tell` once."""

    async def ask_person(self) -> None:
        """Puts the decision to the person on `session.viewer`'s side, and plays their choices.

        It may return without playing, as when the fighter is handed to a policy.
        """

    def show_standing_order(self, position: Position, option: Option) -> None:
        """Says that a standing order is about to take this option."""

    async def wait_for_policy(self, decision: Decision, thinking: Thinking) -> Option | None:
        """Awaits a policy's choice. Returns None if the policy was replaced in the meantime."""

    async def show_policy_failure(self, side: Side, message: str) -> None:
        """Reports that the side's policy has failed, and offers to replace it."""

    async def ask_for_coins(self) -> list[Faces] | None:
        """Asks how the real coins fell. Returns None if the player backs out."""


async def run_game(session: BaseSession, display: GameDisplay) -> None:
    """Plays until the game ends, or reaches an activity that the display does not show."""
    game = session.game
    while True:
        session.save()
        await display.wait_until_visible()
        if entry := session.untold:
            if not display.can_show(entry):
                return
            await display.show_entry(entry)
        elif game.outcome:
            return
        elif session.person_decides(game.position):
            await _play_person(session, display)
        elif decision := game.decision:
            await _play_policy(session, display, decision)
        elif session.app.settings.real_coins and not session.watching:
            if faces := await display.ask_for_coins():
                game.throw(faces)
        else:
            game.throw()


async def _play_person(session: BaseSession, display: GameDisplay) -> None:
    """Answers a person's decision by their standing orders, or else asks them."""
    game = session.game
    if answers := await session.standing_answer():
        display.show_standing_order(game.position, answers[0])
        for option in answers:
            game.choose(option, delegated=True)
    elif session.person_decides(game.position):  # the fighter may just have been handed over
        session.turn_to_decider()
        await display.ask_person()
        session.introductions.mark_read()


async def _play_policy(session: BaseSession, display: GameDisplay, decision: Decision) -> None:
    """Plays a policy's choice. Nothing is played if the policy fails or is replaced."""
    for_a_person = session.seats.has_person(decision.side)
    if for_a_person:
        decision = replace(decision, own_game=False)  # only the person may call the retreat
    try:
        option = await display.wait_for_policy(decision, session.consult(decision))
    except PolicyFailed as failure:
        await display.show_policy_failure(decision.side, str(failure))
        return
    if option is not None:
        session.game.choose(option, reason_given(decision), delegated=for_a_person)
