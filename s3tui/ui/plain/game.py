"""One game in plain play, from its first line to its result."""

import asyncio
from collections.abc import Iterable
from itertools import product
from typing import get_args

from s3tui.engine.dice import Die, Faces
from s3tui.engine.display import Beat
from s3tui.engine.entries import Side
from s3tui.engine.routines import Asking, Order
from s3tui.engine.stages import Option
from s3tui.play.decision import Decision
from s3tui.play.game import HistoryEntry
from s3tui.play.labels import brief
from s3tui.play.position import Position
from s3tui.storage.records import verdict_of
from s3tui.systems import rules_sections
from s3tui.systems.s3.throws import Effort
from s3tui.ui.base_session import BaseSession
from s3tui.ui.draft import Draft
from s3tui.ui.hints import Tips
from s3tui.ui.levels import policy_names, policy_summary, policy_title, record_notes
from s3tui.ui.plain import boards
from s3tui.ui.plain.console import Console
from s3tui.ui.plain.outlook import Seer
from s3tui.ui.plain.turn import Command, Turn
from s3tui.ui.play_loop import Thinking, run_game
from s3tui.ui.s3.words import HANDING_SPANS, to_throw


def pick_policy(console: Console, title: str, blank: str = "goes back") -> str | None:
    names = policy_names()
    index = console.pick(title, [f"{policy_title(n)}: {policy_summary(n)}" for n in names], blank)
    return None if index is None else names[index]


class PlainGame:
    """Plain play's `Presenter`, which documents the methods that the play loop calls."""

    def __init__(self, console: Console, session: BaseSession) -> None:
        self.console, self.session, self.game = console, session, session.game
        self._seer: Seer | None = None
        self._tips = Tips({})
        self._heard: list[str] = []
        """The state as it was last said, so that only what has changed is said again."""
        self._since = session.fresh
        self._stale = False
        """The decision in hand has to be put afresh."""
        self._commands = {
            "look": Command("say how everyone stands, and the foes' intents", self._look, "l"),
            "map": Command("describe the ground or the route", self._map, "m"),
            "inspect": Command("read out everyone's sheet", self._inspect, "i"),
            "why": Command("repeat the latest lines, with their arithmetic", self._why, "w"),
            "rules": Command("read a section of the rules", self._rules, "r"),
            "save": Command("save under the name that follows", self._save, "s"),
            "orders": Command("change how often routine decisions are asked", self._orders),
            "delegate": Command("hand a hero to your ally, or take one back", self._delegate, "d"),
            "opponent": Command("change who plays the foes", self._opponent),
            "quit": Command("leave; the game is saved", self._quit, "q"),
        }

    def play(self) -> None:
        """Returns when the game has ended. Raises `EOFError` if the player leaves."""
        session, game = self.session, self.game
        opponent = policy_title(session.saved.opponent)
        self.console.say("", f"{game.scenario.name}, against {opponent}, seed {game.seed}.")
        self.console.say("Type help at any decision for the commands.")
        self._tell(session.beats[session.fresh :])
        with asyncio.Runner() as runner:
            # `Runner.run` would catch Ctrl+C, which then could not interrupt a wait for input.
            runner.get_loop().run_until_complete(run_game(session, self))
        assert game.outcome
        epilogue = game.position.activity.epilogue(game.outcome)
        self.console.say("", f"{verdict_of(game.outcome.score, session.seats)}. {epilogue}")
        if warning := session.saved.finish(session.app.settings.ally):
            self.console.say(warning)
        self.console.say(*record_notes(session.saved))

    def _tell(self, beats: Iterable[Beat], detail: bool = False) -> None:
        for beat in beats:
            paragraphs = (" ".join(part.split()) for part in beat.text.split("\n\n"))
            self.console.say(*[""] * (beat.tone == "heading"), *filter(None, paragraphs))
            self.console.say(*beat.detail * detail)

    async def wait_until_visible(self) -> None:
        """Returns at once, since nothing can cover lines of text."""

    def can_show(self, entry: HistoryEntry) -> bool:
        return True

    async def show_entry(self, entry: HistoryEntry) -> None:
        left = self.session.position
        if left.outcome:
            self.console.say(left.activity.epilogue(left.outcome))
        if entry.before is None:
            self.console.say("", entry.after.activity.scenario.name)
        self._tell(self.session.tell())

    async def ask_person(self) -> None:
        for option in self._ask():
            self.game.choose(option)

    def show_standing_order(self, position: Position, option: Option) -> None:
        assert position.ask
        name = position.activity.cast[position.ask.actor][0]
        self.console.say(f"By standing order, {name}: {brief(position, option)}.")

    async def wait_for_policy(self, decision: Decision, thinking: Thinking) -> Option:
        with self.console.hushed():
            return await thinking

    async def show_policy_failure(self, side: Side, message: str) -> None:
        self.console.say(message)
        title = f"Who plays the {side} now?"
        if name := pick_policy(self.console, title, "lets plain choices stand in for it"):
            self.session.set_policy(side, name)

    async def ask_for_coins(self) -> list[Faces]:
        return [self._by_hand(die) for die in self.game.position.dice]

    def _by_hand(self, die: Die) -> Faces:
        faces: Faces = ()
        if isinstance(die, Effort):
            name, effort = self.game.position.activity.cast[die.actor][0], die
            question = f"{name} throws.\n{to_throw(effort)}"
            faces = self.console.ask(question, lambda text: effort.typed(text) if text else ())
        return faces or die.cast(self.game.streams["coins"])

    def _ask(self) -> list[Option]:
        """Empty if the decision has passed to a policy, or the opponent has changed."""
        session, position = self.session, self.game.position
        seer = self._seer
        if not (seer and seer.activity is position.activity and seer.foe.name == session.opponent):
            seer = self._seer = Seer(position.activity, session.opponent)
            self._tips, self._heard = Tips(position.activity.scenario.tips), []
        heard, self._heard = self._heard, [*boards.standing(position), *seer.intents(position)]
        heard += [beat.text for beat in session.beats[self._since :]]
        self.console.say(*(line for line in self._heard if line not in heard))
        turn = Turn(self.console, Draft(position, session.mine), seer, self._tips)
        turn.show()
        self._stale = False
        while not turn.answer(self._commands):
            if self._stale:
                return []
        self._since = len(session.beats)
        return turn.draft.options

    def _look(self, _: str) -> None:
        self.console.say(*self._heard)

    def _map(self, _: str) -> None:
        self.console.say(*boards.ground(self.game.position) or ["There is no map here."])

    def _inspect(self, _: str) -> None:
        self.console.say(*boards.sheets(self.game.position) or self._heard)

    def _why(self, _: str) -> None:
        self._tell(self.session.beats[self._since :] or [Beat("Nothing has happened.")], True)

    def _rules(self, _: str) -> None:
        sections = rules_sections(self.game.scenario.system)
        if (index := self.console.pick("Rules", list(sections))) is not None:
            self.console.say(list(sections.values())[index].strip())
        self._stale = True

    def _save(self, name: str) -> None:
        self.session.saved.save_as(name or self.game.scenario.name)
        self.console.say(f"Saved as {name or self.game.scenario.name}.")

    def _orders(self, _: str) -> None:
        session, levels = self.session, get_args(Asking)
        orders = list(product(self.session.fighters, get_args(Order)))
        lines = [f"{h}, {o.replace('_', ' ')}: ask {session.asking(h, o)}" for h, o in orders]
        index = self.console.pick("Standing orders", lines)
        if index is not None and (level := self.console.pick("Ask", levels)) is not None:
            hero, order = orders[index]
            session.give_order(hero, order, levels[level])
        self._stale = True

    def _delegate(self, _: str) -> None:
        heroes, saved = self.session.fighters, self.session.saved
        ally = self.session.app.settings.ally
        lines = [f"{hero}: {ally if hero in saved.delegated else 'you'}" for hero in heroes]
        title = "Who changes hands? With every hero handed over, you watch."
        if (index := self.console.pick(title, lines)) is not None:
            names = saved.delegated.intersection(heroes) ^ {heroes[index]}
            span: int | None = 1
            if heroes[index] in names and self.session.in_linked_fight:
                span = self.console.pick("For how long?", HANDING_SPANS, "means the first")
            self.session.hand_over(names, until_fight_ends=not span)
        self._stale = True

    def _opponent(self, _: str) -> None:
        title = f"Who plays the {self.session.seats.opposing_side} now?"
        if name := pick_policy(self.console, title):
            self.session.set_opponent(name)
        self._stale = True

    def _quit(self, _: str) -> None:
        raise EOFError
