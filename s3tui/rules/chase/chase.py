"""A chase: its machine, and its words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from s3tui.engine.display import Beat, Stake, Tone
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, Round
from s3tui.engine.machine import Flow
from s3tui.engine.stages import Ask, Auto, Choice, End, Link, Option, Outcome, Stage, Toss
from s3tui.engine.text import counted
from s3tui.rules.body import Carried, bodies_of
from s3tui.rules.chase import running
from s3tui.rules.chase.pursuit import Pursuit
from s3tui.rules.chase.running import CAUGHT, GONE, ChaseState, Course, Ran, Remounted
from s3tui.rules.declaration import Declared, coins_label, skill_label, stunt_obstacle, trick_label
from s3tui.rules.phrases import arithmetic, stunt_beats, the

LINES = {
    "chase.caught": "{pursuer} catches {quarry}.",
    "chase.gone": "{quarry} is gone, and {pursuer} has lost the trail.",
    "chase.closes": "{pursuer} closes on {quarry}.",
    "chase.pulls": "{quarry} pulls away from {pursuer}.",
    "chase.holds": "{pursuer} keeps pace with {quarry}.",
}
_LEADS = ("Caught", "Lead 1", "Lead 2", "Gone")


class Chase(Course):
    flow = Flow(
        "chase",
        {
            "round": {"run": "runner", "fight": "fight", "over": "over"},
            "runner": {"declare": "skill"},
            "skill": {"declare": "stunt"},
            "stunt": {"more": "stunt", "declare": "coins"},
            "coins": {"answer": "runner", "throw": "throw"},
            "throw": {"ran": "round"},
            "fight": {"over": "over"},
            "over": {},
        },
    )
    scenario_type = Pursuit
    state_type = ChaseState
    stages: ClassVar[Mapping[str, Stage]] = {
        "round": Auto(running.next_round),
        "runner": Choice(running.offer_runner, running.take_runner),
        "skill": Choice(running.offer_skill, running.take_skill),
        "stunt": Choice(running.offer_stunt, running.take_stunt),
        "coins": Choice(running.offer_coins, running.take_coins),
        "throw": Toss(running.declare_throw, running.resolve_throw),
        "fight": Link(running.enter_fight, running.resume_from_fight),
        "over": End(running.outcome),
    }

    def start(self, carried: Carried | None = None) -> ChaseState:
        mounts = tuple(sheet.role.mount.id if sheet.role.mount else "" for sheet in self.sheets)
        return ChaseState(bodies_of(self.sheets, carried), mounts, self.scenario.lead)

    def timeless(self, state: ChaseState) -> ChaseState:
        return replace(state, round=min(state.round, len(self.scenario.route)))

    def prompt(self, state: ChaseState, ask: Ask) -> str:
        stretch = self.stretch(state.round).name
        if ask.side == self.scenario.quarry:
            return f"{stretch}: get away"
        quarry = state.declared[0]
        return f"{stretch}: {self.sheets[quarry.who].name} throws {counted(quarry.coins, 'coin')}"

    def label(self, state: ChaseState, ask: Ask, option: Option) -> str:
        sheet = self.sheets[ask.actor if option.target is None else option.target]
        match option.verb:
            case "act":
                return sheet.name
            case "skill":
                return skill_label(sheet, option.what)
            case "mount":
                mount = self.mounts[option.what]
                speed = f"{mount.speed:+}" if mount.speed else ""
                return f"{mount.name} ({skill_label(sheet, mount.skill)}{speed})"
            case "coins":
                return coins_label(self.largest_pool(state, state.declared[-1]), option.count)
        return trick_label(sheet, self.tricks(state, ask.actor), state.declared[-1], option)

    def unavailable(self, state: ChaseState, ask: Ask) -> Sequence[str]:
        who, stretch = ask.actor, self.stretch(state.round)
        if ask.kind == "coins":
            tricks = self.tricks(state, who)
            return stunt_obstacle(state.declared[-1], tricks, state.bodies[who], self.rules)
        mount = self.mount(state, who)
        if ask.kind == "skill" and mount and mount.skill not in stretch.skills:
            return [f"{mount.name} cannot go this way."]
        return ()

    def tell(self, events: Sequence[Event]) -> list[Beat]:
        coins = arithmetic(self.sheets, events)
        return [beat for event in events for beat in self._beats(event, coins)]

    def stakes(self, events: Sequence[Event], side: Side) -> Iterable[Stake]:
        scale = _LEADS[::-1] if side == self.scenario.quarry else _LEADS
        return [Stake(_LEADS[event.lead], scale) for event in events if isinstance(event, Ran)]

    def epilogue(self, outcome: Outcome) -> str:
        if outcome.ending == "fight":
            won = {1.0: "won", 0.0: "lost"}.get(outcome.score, "drew")
            return f"The chase ended in a fight, and you {won} it."
        return {
            ("gone", 1.0): "You are clear away.",
            ("gone", 0.0): "Your quarry is gone.",
            ("caught", 1.0): "You have run your quarry down.",
            ("caught", 0.0): "They have run you down.",
        }.get((outcome.ending, outcome.score), "Both sides have run themselves out.")

    def _beats(self, event: Event, coins: tuple[str, ...]) -> Iterator[Beat]:
        match event:
            case Round(number):
                stretch = self.stretch(number)
                yield Beat(f"Round {number}: {stretch.name}", "heading")
                if stretch.description and number <= len(self.scenario.route):
                    yield Beat(stretch.description, "prose")
            case Declared(who=who):
                at_hand = [trick for stretch in self.scenario.route for trick in stretch.tricks]
                at_hand += [trick for mount in self.mounts.values() for trick in mount.tricks]
                yield from stunt_beats(self.sheets[who], event, at_hand)
            case Remounted(who, mount):
                name = self.sheets[who].name
                does = f"takes {the(self.mounts[mount].name)}" if mount else "goes on by foot"
                yield Beat(f"{name} {does}.")
            case Ran():
                yield self._ran(event, coins)

    def _ran(self, ran: Ran, coins: tuple[str, ...]) -> Beat:
        moved = (
            "holds" if ran.lead == ran.before else "pulls" if ran.lead > ran.before else "closes"
        )
        key = "chase." + {CAUGHT: "caught", GONE: "gone"}.get(ran.lead, moved)
        words = {"quarry": self.sheets[ran.quarry].name, "pursuer": self.sheets[ran.pursuer].name}
        gained = (moved == "pulls") == (self.scenario.quarry == "heroes")
        tone: Tone = "plain" if moved == "holds" else "good" if gained else "bad"
        rule = "The higher roll moves Lead by 1, or by 2 with more than double."
        totals = f"{words['quarry']} {ran.quarry_total}, {words['pursuer']} {ran.pursuer_total}"
        change = "stays at" if moved == "holds" else f"goes from {ran.before} to"
        tail = f"({totals}: Lead {change} {ran.lead})"
        return Beat(LINES[key].format(**words), tone, (*coins, rule), (key,), words, tail)
