"""The dialogs that interrupt a game: pausing, saving, handing over and real coins."""

from collections.abc import Callable
from functools import partial

from s3tui.engine.dice import Coins, Faces
from s3tui.engine.entries import Side
from s3tui.engine.ruling import Ruling
from s3tui.engine.stages import RETREAT
from s3tui.play.position import Position
from s3tui.storage.settings import Settings
from s3tui.ui.base_session import HANDING_SPANS, NO_FIGHTERS
from s3tui.ui.ruling_menu import first_menu
from s3tui.ui.screens.dialogs import Pick, Question, Tick
from s3tui.ui.screens.opponents import pick_policy
from s3tui.ui.screens.orders import OrdersDialog
from s3tui.ui.screens.ruling import RulingDialog
from s3tui.ui.session import Session


def pause(
    session: Session,
    handed: Callable[[], object],
    retreat: Callable[[], object] | None = None,
    ruling: Callable[[], object] | None = None,
) -> None:
    """Opens the pause menu, with a row for any `retreat` and `ruling`.

    `handed` is called if fighters are handed over or taken back.
    """
    app = session.app
    actions: dict[str, Callable[[], object]] = {
        "Play on": lambda: None,
        "Leave (Continue brings you back here)": app.pop_screen,
        "Save under a name": lambda: save_as(session),
        f"Hand {_fighters_word(session)} to a policy, or take them back": lambda: hand_over(
            session, handed
        ),
        "Standing orders": lambda: standing_orders(session),
        "Change the opponent": lambda: _change_opponent(session),
        **({"Make a ruling": ruling} if ruling else {}),
        **({"Retreat": retreat} if retreat else {}),
        "Settings": app.action_settings,
        "Quit": app.exit,
    }

    def chosen(index: int | None) -> None:
        if index is not None:
            list(actions.values())[index]()

    note = f"Seed {session.game.seed} · opponent {session.saved.opponent}"
    app.push_screen(Pick("Paused", list(actions), note=note), chosen)


def confirm_retreat(session: Session, position: Position, retreat: Callable[[], object]) -> None:
    """States the terms of a retreat, and calls `retreat` only if the player then picks it."""
    assert position.ask
    presenter, at = position.activity.presenter, (position.state, position.ask, RETREAT)

    def chosen(index: int | None) -> None:
        if index == 1:
            retreat()

    rows = ["Play on", presenter.label(*at)]
    session.app.push_screen(Pick("Retreat?", rows, note=presenter.explain(*at)), chosen)


def ask_for_ruling(session: Session, rule: Callable[[Ruling], object]) -> None:
    """Opens the dialog of rulings and passes its answer to `rule`, or says why it must wait."""
    app, game = session.app, session.game

    def answered(ruling: Ruling | None) -> None:
        if ruling is not None:
            rule(ruling)

    app.attempt(
        lambda: app.push_screen(RulingDialog(game, first_menu(game, app.library)), answered)
    )


def _fighters_word(session: Session) -> str:
    """What the dialogs call the fighters that people play in this game."""
    return "fighters" if session.seats.has_person("foes") else "heroes"


def standing_orders(session: Session) -> None:
    """Opens the dialog of standing orders, or says that there is nobody to give them to."""
    if not session.fighters:
        session.app.notify(NO_FIGHTERS)
        return
    session.app.push_screen(OrdersDialog(session.fighters, session.asking, session.give_order))


def _change_opponent(session: Session) -> None:
    """Asks who plays the opposing side, and makes the pick the game's opponent."""
    seats = session.seats
    title = f"Who plays the {seats.opposing_side}?"
    or_person = session.saved.allows_two_people
    pick_policy(session.app, title, seats.opponent, session.set_opponent, or_person=or_person)


def replace_policy(session: Session, side: Side, failure: str) -> None:
    """Reports that a side's policy has failed, and asks which policy replaces it."""
    note = f"{failure} Choose another, or go back to let plain choices stand in for it."
    chosen = partial(session.set_policy, side)
    pick_policy(session.app, f"Who plays the {side} now?", Settings().opponent, chosen, note)


def save_as(session: Session) -> None:
    """Asks for a name, and saves the game under it."""

    def save(name: str) -> None:
        session.saved.save_as(name)
        session.app.notify(f"Saved as “{name.strip()}”.")

    note = "A save of the same name is replaced. The game also saves itself as you play."
    session.app.push_screen(Question("Save as", save, note, session.game.scenario.name))


def hand_over(session: Session, handed: Callable[[], object]) -> None:
    """Asks which fighters a policy plays. `handed` is called after any change."""
    app, saved, fighters = session.app, session.saved, session.fighters
    if not fighters:
        app.notify(NO_FIGHTERS)
        return

    def hand(names: set[str], until_fight_ends: bool) -> None:
        session.hand_over(names, until_fight_ends)
        handed()

    def ask_how_long(names: set[str], policy: str) -> None:
        def answered(index: int | None) -> None:
            if index is not None:
                hand(names, until_fight_ends=index == 0)

        app.change_settings(ally=policy)
        if session.in_linked_fight:
            app.push_screen(Pick("For how long?", HANDING_SPANS), answered)
        else:
            hand(names, until_fight_ends=False)

    def ticked(indexes: list[int] | None) -> None:
        if indexes is None:
            return
        names = {fighters[index] for index in indexes}
        if names - saved.delegated:
            pick_policy(app, "Who plays them?", app.settings.ally, partial(ask_how_long, names))
        elif names != saved.delegated.intersection(fighters):
            hand(names, until_fight_ends=False)

    now = [index for index, name in enumerate(fighters) if name in saved.delegated]
    note = f"A policy plays the ticked {_fighters_word(session)}. Tick them all to watch."
    app.push_screen(Tick("Hand over", fighters, now, note), ticked)


async def real_coins(session: Session, position: Position) -> list[Faces] | None:
    """Asks for each throw as it fell at the table. One that is left blank is thrown here.

    None if the player backs out.
    """
    coins = session.game.streams["coins"]
    typed: list[Faces] = []
    for die in position.dice:
        answer: Faces | None = ()
        if isinstance(die, Coins):
            name = position.activity.cast[die.thrower][0]
            answer = await session.app.push_screen_wait(_coins_question(name, die))
        if answer is None:
            return None
        typed.append(answer)
    return [faces or die.cast(coins) for die, faces in zip(position.dice, typed, strict=True)]


def _coins_question(name: str, coins: Coins) -> Question[Faces]:
    """Returns the dialog that asks how a fighter's real coins fell. A blank answers `()`."""
    return Question(
        f"{name} throws",
        lambda text: coins.typed(text) if text.strip() else (),
        coins.instructions(),
    )
