"""The rules of a race: Pushes for speed and for lifting, and the competition at the line."""

from msgspec.structs import replace

from s3tui.engine.dice import Die, Result
from s3tui.engine.events import Round, Turn
from s3tui.engine.stages import Ask, Log, Option, Outcome
from s3tui.systems.shock.body import BEST_PUSH, Body, push
from s3tui.systems.shock.dice import FAILURE, Challenge, Total, rating
from s3tui.systems.shock.events import Acted
from s3tui.systems.shock.race.events import Hurdled, Lunged, Pushed, Ran
from s3tui.systems.shock.race.spec import Course, Hurdle
from s3tui.systems.shock.race.state import RaceState, Runner, Transition
from s3tui.systems.shock.setting import Setting, log_strain


class Pushes(Setting[Course, RaceState]):
    def start(self, carried: object = None) -> RaceState:
        """Returns the race's opening state, with every runner and mount unharmed at the start."""
        mounts = [Body(sheet.mount.endurance) if sheet.mount else None for sheet in self.sheets]
        return RaceState(tuple(map(Runner, [sheet.body() for sheet in self.sheets], mounts)))

    def timeless(self, state: RaceState) -> RaceState:
        """Returns the state with its round reset to 1, so that like positions compare equal."""
        return replace(state, round=1)

    def finishers(self, state: RaceState) -> list[int]:
        """Returns the indexes of the runners who have reached the finish line."""
        return [who for who, r in enumerate(state.runners) if r.at >= self.scenario.distance]

    def barrier(self, runner: Runner) -> Hurdle | None:
        """The hurdle that they stand before."""
        ahead = self.scenario.hurdles[runner.cleared : runner.cleared + 1]
        return ahead[0] if ahead and runner.at >= ahead[0].at else None

    def speed(self, state: RaceState) -> int:
        """Returns the metres that the actor, or their mount, covers in a round with no Push."""
        sheet, runner = self.sheets[state.actor], state.runner
        return runner.engine.pace(
            sheet.mount.speed if sheet.mount and runner.mount else sheet.speed
        )

    def load(self, state: RaceState) -> int:
        """Returns the kilograms that the actor still carries: 0 once the load is dropped."""
        sheet, runner = self.sheets[state.actor], state.runner
        # In older saves, only the end of Encumbrance shows that a load was dropped.
        dropped = runner.unladen or (sheet.body().encumbered and not runner.body.encumbered)
        return 0 if dropped else sheet.load

    def lift(self, state: RaceState, level: int = FAILURE) -> float:
        """The kilograms that a Push of this rating lifts, beside what is already carried."""
        if state.runner.mount:
            return 0
        return push(level).of(self.sheets[state.actor].max_carry) - self.load(state)

    def training(self, state: RaceState) -> int:
        """The actor's Riding if mounted, or else Athletics, before penalties."""
        sheet = self.sheets[state.actor]
        return sheet.riding if state.runner.mount else sheet.athletics

    def skill(self, state: RaceState) -> int:
        """Returns the actor's Riding or Athletics, less the worse penalty of rider and mount."""
        return self.training(state) - max(state.runner.body.penalty, state.runner.engine.penalty)

    def next_round(self, state: RaceState, log: Log) -> Transition:
        """Starts a round (`open`), unless somebody is home (`finish`) or time is up (`end`)."""
        if self.finishers(state):
            return "finish", state
        for who, runner in enumerate(state.runners):
            if (body := runner.engine).dying:
                state = replace(state, actor=who)
                later = log_strain(who, body, body.round_later(), "ebb", log, bool(runner.mount))
                state = (
                    state.with_runner(mount=later)
                    if runner.mount
                    else state.with_runner(body=later)
                )
        if state.round >= self.scenario.rounds:
            return "end", state
        log.append(Round(state.round + 1))
        return "open", RaceState(state.runners, state.round + 1, self.alternating(self.foes))

    def next_turn(self, state: RaceState, log: Log) -> Transition:
        """Gives `act` for the next runner, or `close` when all have moved."""
        if not state.waiting:
            return "close", state
        log.append(Turn(state.waiting[0]))
        return "act", RaceState(state.runners, state.round, state.waiting[1:], state.waiting[0])

    def offer_pace(self, state: RaceState) -> Ask:
        """Asks whether the actor runs, Pushes, goes round a hurdle, dismounts or drops the load."""
        who, runner = state.actor, state.runner
        hurdle = self.barrier(runner)
        options = [Option("detour" if hurdle else "run")]
        if runner.able and self._within_reach(state, hurdle, BEST_PUSH):
            options.append(Option("roll"))
            if self.training(state) and self._within_reach(state, hurdle, 0):
                options.append(Option("push"))
        if runner.mount:
            options.append(Option("dismount"))
        elif self.can_drop(who, runner.body) or (hurdle and self.load(state)):
            options.append(Option("drop"))
        # The plain choice is to Push for as long as that cannot Incapacitate.
        default = int(not hurdle and runner.able and runner.engine.with_shock(push(0).shock).able)
        if runner.mount and not runner.able:
            default = len(options) - 1
        return Ask("pace", self.sides[who], who, tuple(options), default)

    def _within_reach(self, state: RaceState, hurdle: Hurdle | None, level: int) -> bool:
        """Whether a Push of this rating lifts the hurdle. True if there is no hurdle."""
        return hurdle is None or (
            not state.runner.mount and self.lift(state, level) >= hurdle.weight
        )

    def take_pace(self, state: RaceState, option: Option, log: Log) -> Transition:
        """Gives `roll` for a rolled Push, `again` after a dismount or a detour, or else `done`."""
        who, runner = state.actor, state.runner
        match option.verb:
            case "roll":
                return "roll", state
            case "push":
                return "done", self._apply_push(state, 0, log)
            case "dismount":
                log.append(Acted(who, "dismount"))
                return "again", self._lift_light_hurdles(state.with_runner(mount=None), log)
            case "drop":
                log.append(Acted(who, "drop"))
                body = replace(runner.body, encumbered=self.sheets[who].cumbered)
                return "done", self._lift_light_hurdles(
                    state.with_runner(body=body, unladen=True), log
                )
        if hurdle := self.barrier(runner):
            log.append(Hurdled(who, runner.cleared, "detour"))
            return "again", state.with_runner(
                at=runner.at - hurdle.detour, cleared=runner.cleared + 1
            )
        return "done", self._move(state, self.speed(state), log)

    def declare_push(self, state: RaceState) -> tuple[tuple[Die, ...], RaceState]:
        """Returns the actor's roll for a Push, and the unchanged state."""
        return (Challenge(self.skill(state), "Push", state.actor, most=BEST_PUSH),), state

    def resolve_push(self, state: RaceState, results: tuple[Result, ...], log: Log) -> Transition:
        """Records the Push's rating. Gives `rated`."""
        return "rated", replace(state, rating=results[0][0])

    def offer_rating(self, state: RaceState) -> Ask:
        """Asks whether to keep the rolled rating, or take a lesser one that costs less Shock."""
        rolled = state.rating
        cheaper = [low for low in range(rolled) if push(low).shock < push(rolled).shock]
        options = tuple(Option("take", count=level) for level in (rolled, *cheaper))
        return Ask("rating", self.sides[state.actor], state.actor, options)

    def take_rating(self, state: RaceState, option: Option, log: Log) -> Transition:
        """Pushes at the chosen rating. Gives `done`."""
        return "done", self._apply_push(state, option.count, log)

    def _apply_push(self, state: RaceState, level: int, log: Log) -> RaceState:
        """Moves the actor or tries their hurdle with a Push of this rating, and adds its Shock."""
        who, runner, speed = state.actor, state.runner, self.speed(state)
        log.append(Pushed(who, level))
        hurdle = self.barrier(runner)
        if hurdle is None:
            state = self._move(state, int(push(level).of(speed)), log)
        elif self._within_reach(state, hurdle, level):
            log.append(Hurdled(who, runner.cleared, "lifted"))
            state = self._move(state.with_runner(cleared=runner.cleared + 1), speed, log)
        else:
            log.append(Hurdled(who, runner.cleared, "stuck"))
        return self._apply_shock(state, level, log)

    def _apply_shock(self, state: RaceState, level: int, log: Log) -> RaceState:
        """Adds the Shock of a Push of this rating to the actor's mount, or else to the actor."""
        body, riding = state.runner.engine, bool(state.runner.mount)
        body = log_strain(
            state.actor, body, body.with_shock(push(level).shock), "push", log, riding
        )
        return state.with_runner(mount=body) if riding else state.with_runner(body=body)

    def _move(self, state: RaceState, metres: int, log: Log) -> RaceState:
        """Moves the actor, who stops at the finish or at a hurdle too heavy to lift in passing."""
        start, finish = state.runner.at, self.scenario.distance
        state = state.with_runner(at=min(start + metres, finish))
        lifts: Log = []
        state = self._lift_light_hurdles(state, lifts)
        if hurdle := self.barrier(state.runner):
            state = state.with_runner(at=hurdle.at)
        log += [Ran(state.actor, state.runner.at - start, finish - state.runner.at), *lifts]
        return state

    def _lift_light_hurdles(self, state: RaceState, log: Log) -> RaceState:
        """Clears each hurdle right before the actor that they can lift without a Push."""
        while (hurdle := self.barrier(state.runner)) and hurdle.weight <= self.lift(state):
            log.append(Hurdled(state.actor, state.runner.cleared, "lifted"))
            state = state.with_runner(cleared=state.runner.cleared + 1)
        return state

    def next_lunge(self, state: RaceState, log: Log) -> Transition:
        """Gives `compete` for each able finisher if both sides reached the line, and then `end`."""
        home = self.finishers(state)
        if len({self.sides[who] for who in home}) > 1:
            for who in home:
                if state.runners[who].able and state.runners[who].total is None:
                    log.append(Turn(who))
                    return "compete", RaceState(state.runners, state.round, actor=who)
        return "end", state

    def declare_lunge(self, state: RaceState) -> tuple[tuple[Die, ...], RaceState]:
        """Returns the actor's roll to settle a shared finish, and the unchanged state."""
        return (Total(self.skill(state), "Finish", state.actor),), state

    def resolve_lunge(self, state: RaceState, results: tuple[Result, ...], log: Log) -> Transition:
        """Records the finisher's total, and applies its Shock. Gives `timed`."""
        log.append(Lunged(state.actor, results[0]))
        return "timed", self._apply_shock(
            state.with_runner(total=results[0]), rating(results[0]), log
        )

    def outcome(self, state: RaceState) -> Outcome:
        """Returns the race's result: won, lost, or drawn by a dead heat or the round limit."""
        leaders = self.finishers(state)
        if not leaders:
            return Outcome(0.5, "round_limit", state.round)
        if totals := [runner.total for runner in state.runners if runner.total is not None]:
            leaders = [who for who in leaders if state.runners[who].total == max(totals)]
        sides = {self.sides[who] for who in leaders}
        if len(sides) > 1:
            return Outcome(0.5, "dead_heat", state.round)
        won = "heroes" in sides
        return Outcome(float(won), "won" if won else "lost", state.round)
