"""One game in plain play, from its first line to its result."""

import asyncio
from itertools import product
from typing import get_args

from s3tui.engine.dice import Coins, Die, Faces
from s3tui.engine.display import Beat
from s3tui.engine.entries import Side
from s3tui.engine.routines import Asking, Order
from s3tui.engine.stages import RETREAT, Option
from s3tui.play.decision import Decision
from s3tui.play.game import HistoryEntry
from s3tui.play.labels import brief
from s3tui.play.position import Position, retreat_at
from s3tui.play.seats import Seats
from s3tui.storage.journals import journal_of
from s3tui.storage.records import verdict_of
from s3tui.systems import rules_sections
from s3tui.ui.base_session import HANDING_SPANS, BaseSession
from s3tui.ui.draft import Draft
from s3tui.ui.hints import Tips
from s3tui.ui.levels import opponent_names, policy_names, policy_summary, policy_title, record_notes
from s3tui.ui.plain.commands import Command
from s3tui.ui.plain.console import Console
from s3tui.ui.plain.journal import read_journal
from s3tui.ui.plain.outlook import OutlookReader
from s3tui.ui.plain.plans import prompt_for
from s3tui.ui.plain.position import PositionReport
from s3tui.ui.plain.ruling import ask_for_ruling
from s3tui.ui.play_loop import Thinking, run_game
from s3tui.ui.ruling_menu import first_menu


def pick_policy(
    console: Console, title: str, enter: str = "goes back", or_person: bool = False
) -> str | None:
    """Asks for a policy, or also a second person if `or_person`, and returns the name.

    It returns None for Enter alone, whose effect `enter` describes.
    """
    names = opponent_names() if or_person else policy_names()
    index = console.pick(title, [f"{policy_title(n)}: {policy_summary(n)}" for n in names], enter)
    return None if index is None else names[index]


def _players(seats: Seats) -> str:
    """Who plays, in the words of a game's first line."""
    if seats.two_people:
        return "with two people"
    against = f"against {policy_title(seats.opponent)}"
    return against if seats.side == "heroes" else f"as the foes {against}"


class PlainGame:
    """Plain play's `GameDisplay`, which documents the methods that the play loop calls."""

    def __init__(self, console: Console, session: BaseSession) -> None:
        self.console, self.session, self.game = console, session, session.game
        self._outlook: OutlookReader | None = None
        self._tips = Tips({})
        self._heard: list[str] = []
        """The state as it was last said, so that only what has changed is said again."""
        self._first_new_beat = session.fresh
        """The index of the first beat since the player's last decision."""
        self._interrupted = False
        """Whether a command has made it necessary to ask the present decision from the start."""
        self._told_of_retreat = self._told_of_rulings = False
        self._commands = {
            "why": Command(
                "repeat the latest lines, with their arithmetic", self._explain_latest, "w"
            ),
            "rules": Command("read a section of the rules", self._read_rules, "r"),
            "save": Command("save under the name that follows", self._save, "s"),
            "orders": Command("change how often routine decisions are asked", self._change_order),
            "delegate": Command(
                "hand a fighter to your ally, or take one back", self._delegate, "d"
            ),
            "opponent": Command("change who plays the other side", self._change_opponent),
            "quit": Command("leave; the game is saved", self._quit, "q"),
        }
        if self.game.scenario.kind == "campaign":
            self._commands["journal"] = Command("read the story of the run", self.say_journal, "j")

    def play(self) -> None:
        """Plays the game and says its result. Raises `EOFError` if the player leaves."""
        session, game = self.session, self.game
        self.console.say("", f"{game.scenario.name}, {_players(session.seats)}, seed {game.seed}.")
        self.console.say("Type help at any decision for the commands.")
        self.console.say_beats(session.beats[session.fresh :])
        with asyncio.Runner() as runner:
            # `Runner.run` would catch Ctrl+C, which then could not interrupt a wait for input.
            runner.get_loop().run_until_complete(run_game(session, self))
        assert game.outcome
        epilogue = game.position.activity.presenter.epilogue(game.outcome)
        self.console.say("", f"{verdict_of(game.outcome.score, session.seats)}. {epilogue}")
        if warning := session.saved.finish(session.app.settings.ally):
            self.console.say(warning)
        self.console.say(*record_notes(session.saved))

    def say_journal(self, _: str = "") -> None:
        """Reads out the journal of the run so far. The game must be a campaign."""
        journal = journal_of(self.session.saved.as_replay())
        assert journal
        read_journal(self.console, journal)

    async def wait_until_visible(self) -> None:
        """Returns at once, since nothing can cover lines of text."""

    def can_show(self, entry: HistoryEntry) -> bool:
        """Returns True, since plain play can tell an entry of any activity."""
        return True

    async def show_entry(self, entry: HistoryEntry) -> None:
        """Prints the new narration, after any ended activity's epilogue and a new one's name."""
        left = self.session.position
        if left.outcome:
            self.console.say(left.activity.presenter.epilogue(left.outcome))
        if entry.before is None:
            self.console.say("", entry.after.activity.scenario.name)
        self.console.say_beats(self.session.tell())

    async def ask_person(self) -> None:
        """Asks the player for their choices, and plays them."""
        for option in self._ask_for_choices():
            self.game.choose(option)

    def show_standing_order(self, position: Position, option: Option) -> None:
        """Prints the choice that a standing order has made for a fighter."""
        assert position.ask
        name = position.activity.cast[position.ask.actor][0]
        self.console.say(f"By standing order, {name}: {brief(position, option)}.")

    async def wait_for_policy(self, decision: Decision, thinking: Thinking) -> Option:
        """Returns the policy's choice, shielding the console's streams while it thinks."""
        with self.console.shield_streams():
            return await thinking

    async def show_policy_failure(self, side: Side, message: str) -> None:
        """Prints why a policy failed, and asks which policy is to play its side now."""
        self.console.say(message)
        title = f"Who plays the {side} now?"
        if name := pick_policy(self.console, title, "lets plain choices stand in for it"):
            self.session.set_policy(side, name)

    async def ask_for_coins(self) -> list[Faces]:
        """Asks the player how each die of the pending throw fell, and returns the faces."""
        return [self._ask_for_faces(die) for die in self.game.position.dice]

    def _ask_for_faces(self, die: Die) -> Faces:
        """Asks how the player's real coins fell. The game throws any that they leave to it."""
        faces: Faces = ()
        if isinstance(die, Coins):
            name, coins = self.game.position.activity.cast[die.thrower][0], die
            question = f"{name} throws.\n{coins.instructions()}"
            faces = self.console.ask(question, lambda text: coins.typed(text) if text else ())
        return faces or die.cast(self.game.streams["coins"])

    def _ask_for_choices(self) -> list[Option]:
        """Asks the player for their next choices. Empty if a command has interrupted the asking."""
        session, position = self.session, self.game.position
        outlook = self._outlook
        if not outlook or outlook.activity is not position.activity:
            scenario = position.activity.scenario
            tips = scenario.tips | scenario.plain_tips
            self._tips = Tips(tips, session.introductions, session.lessons)
            self._heard = []
        wanted = (position.activity, session.opponent, session.viewer)
        if not outlook or (outlook.activity, outlook.foe.name, outlook.side) != wanted:
            outlook = self._outlook = OutlookReader(*wanted)
        report = PositionReport(self.console, position, outlook.intents(position))
        report.say_changes(
            [*self._heard, *(beat.text for beat in session.beats[self._first_new_beat :])]
        )
        self._heard = report.lines
        prompt = prompt_for(
            self.console, Draft(position, session.person_decides), outlook, self._tips
        )
        if session.seats.two_people:
            self.console.say("", f"The {session.viewer} decide.")
        commands = report.commands | self._commands
        if retreat_at(position):
            commands["retreat"] = Command("give up, once you have heard the price", self._retreat)
            if not self._told_of_retreat:
                self.console.say("Type retreat on any turn of yours to give up.")
                self._told_of_retreat = True
        if session.offers_rulings:
            commands["ruling"] = Command("change, move or add a fighter", self._make_ruling, "n")
            if not self._told_of_rulings:
                self.console.say("Type ruling on any turn to change, move or add a fighter.")
                self._told_of_rulings = True
        prompt.say()
        self._interrupted = False
        while not prompt.read_answer(commands):
            if self._interrupted:
                return []
        self._first_new_beat = len(session.beats)
        return prompt.draft.options

    def _retreat(self, _: str) -> None:
        """States the terms of a retreat, and gives up if the player then picks it."""
        position = self.game.position
        assert position.ask
        presenter, at = position.activity.presenter, (position.state, position.ask, RETREAT)
        if self.console.pick(presenter.explain(*at), [presenter.label(*at)], "plays on") == 0:
            self.game.choose(RETREAT)
        self._interrupted = True

    def _make_ruling(self, _: str) -> None:
        """Asks for a ruling, and makes it unless the player backs out."""
        menu = first_menu(self.game, self.session.app.library)
        if ruling := ask_for_ruling(self.console, self.game, menu):
            self._first_new_beat = len(self.session.beats)
            self.game.rule(ruling)
        self._interrupted = True

    def _explain_latest(self, _: str) -> None:
        """Prints the latest events again, with the arithmetic behind them."""
        beats = self.session.beats[self._first_new_beat :] or [Beat("Nothing has happened.")]
        self.console.say_beats(beats, with_arithmetic=True)

    def _read_rules(self, _: str) -> None:
        """Asks for a section of the game's rules, and prints it."""
        sections = rules_sections(self.game.scenario.system)
        if (index := self.console.pick("Rules", list(sections))) is not None:
            self.console.say(list(sections.values())[index].strip())
        self._interrupted = True

    def _save(self, name: str) -> None:
        """Saves the game as `name`, or under the scenario's name if that is empty."""
        self.session.saved.save_as(name or self.game.scenario.name)
        self.console.say(f"Saved as {name or self.game.scenario.name}.")

    def _change_order(self, _: str) -> None:
        """Asks for a fighter's standing order, and sets when the player is asked about it."""
        session, levels = self.session, get_args(Asking)
        orders = list(product(self.session.fighters, get_args(Order)))
        lines = [f"{h}, {o.replace('_', ' ')}: ask {session.asking(h, o)}" for h, o in orders]
        index = self.console.pick("Standing orders", lines)
        if index is not None and (level := self.console.pick("Ask", levels)) is not None:
            hero, order = orders[index]
            session.give_order(hero, order, levels[level])
        self._interrupted = True

    def _delegate(self, _: str) -> None:
        """Asks for a fighter to hand over to the ally policy, or to take back from it."""
        heroes, saved = self.session.fighters, self.session.saved
        ally = self.session.app.settings.ally
        lines = [f"{hero}: {ally if hero in saved.delegated else 'you'}" for hero in heroes]
        title = "Who changes hands? With everyone handed over, you watch."
        if (index := self.console.pick(title, lines)) is not None:
            names = saved.delegated.intersection(heroes) ^ {heroes[index]}
            span: int | None = 1
            if heroes[index] in names and self.session.in_linked_fight:
                span = self.console.pick("For how long?", HANDING_SPANS, "means the first")
            self.session.hand_over(names, until_fight_ends=not span)
        self._interrupted = True

    def _change_opponent(self, _: str) -> None:
        """Asks who is to play the opposing side, and hands it to them."""
        title = f"Who plays the {self.session.seats.opposing_side} now?"
        if name := pick_policy(self.console, title, or_person=self.session.saved.allows_two_people):
            self.session.set_opponent(name)
        self._interrupted = True

    def _quit(self, _: str) -> None:
        """Leaves the game by raising EOFError, as the end of input does."""
        raise EOFError
