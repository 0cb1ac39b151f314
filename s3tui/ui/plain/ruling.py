"""Making a ruling in plain play."""

from collections.abc import Sequence

from s3tui.engine.errors import BadInput
from s3tui.engine.numbers import whole_number
from s3tui.engine.ruling import Ruling
from s3tui.play.game import Game
from s3tui.ui.plain.console import Console
from s3tui.ui.ruling_menu import RulingMenu, RulingRow, next_step

MOST_READ_OUT = 30
"""A longer list is searched before it is read out."""


def ask_for_ruling(console: Console, game: Game, first: RulingMenu) -> Ruling | None:
    """Asks one question after another. Returns a ruling that the rules allow, or None."""
    menus = [first]
    while menus:
        row = _ask(console, menus[-1])
        if row is None:
            menus.pop()
            continue
        try:
            following = next_step(game, menus[-1], row)
        except BadInput as error:
            console.refuse(error)
            continue
        if isinstance(following, Ruling):
            return following
        menus.append(following)
    return None


def _ask(console: Console, menu: RulingMenu) -> RulingRow | None:
    """Asks for one of a menu's rows. Returns None for Enter alone."""
    title = f"{menu.title}. {menu.note}".strip()
    rows = menu.rows
    if menu.of_figures:
        return _ask_for_figure(console, title, rows)
    if len(rows) > MOST_READ_OUT:
        console.say("", title)
        question = f"There are {len(rows)}. Type part of a name, or all. Enter alone goes back."
        rows = console.ask(question, lambda words: _search(menu, words))
        if not rows:
            return None
    lines = [". ".join(filter(None, (row.label, row.facts, row.detail.strip()))) for row in rows]
    index = console.pick(title, [" ".join(line.split()) for line in lines])
    return None if index is None else rows[index]


def _search(menu: RulingMenu, words: str) -> Sequence[RulingRow]:
    """Returns the rows that the words find, which for no words is none. Raises `BadInput`."""
    if not words:
        return ()
    found = menu.rows if words.lower() == "all" else menu.matching(words)
    if not found:
        raise BadInput(f"nothing matches `{words[:40]}`")
    return found


def _ask_for_figure(console: Console, title: str, rows: Sequence[RulingRow]) -> RulingRow | None:
    """Asks for a figure as itself, since in a numbered list "3" would mean the third."""
    by_figure = {int(row.label): row for row in rows}
    least, most = min(by_figure), max(by_figure)
    console.say("", title, *(f"It is {row.label} {row.facts}." for row in rows if row.facts))
    return console.ask(
        f"Type a number from {least} to {most}. Enter alone goes back.",
        lambda text: by_figure[whole_number(text, least, most)] if text else None,
    )
