"""Rules of thumb for a campaign: roads, rewards, markets and scenes.

A run is far too long to search, so everything is priced in one currency. A middling talent is
worth 1.
"""

from math import exp, sqrt

from msgspec.structs import replace

from s3tui.engine.chances import add_up
from s3tui.engine.stages import Option
from s3tui.play.position import Position
from s3tui.systems.s3.campaign import rewards
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.company import scene_key
from s3tui.systems.s3.campaign.influences import total
from s3tui.systems.s3.campaign.maps import Place
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.campaign.stops import ENCOUNTERS, EXITS
from s3tui.systems.s3.campaign.training import room_to_train
from s3tui.systems.s3.scenes import attempts, parley, recovery
from s3tui.systems.s3.scenes.results import applies, lacking
from s3tui.systems.s3.scenes.script import Branch, Parley, Result
from s3tui.systems.s3.scenes.state import Attempt, StoryState
from s3tui.systems.s3.temperament import Temperament

from .guide import Appeal, Work
from .worth import BREATH, FORTITUDE, FORTUNE, SKILL, menace, worth, wounds_cost

_PRIZES = {None: 0.0, "talent": 1.2, "gear": 1.1, "keepsake": 1.6, "any": 1.6}
_TIES = {"friend": 0.9, "spared": 0.3, "cowed": 0.4, "enemy": -0.6, "dead": 0.0}
_TOLLS = (0.0, 0.2, 0.5, 0.8, 1.5)
"""What an encounter costs a sound company, by its risk."""
_FORESIGHT = 0.6
"""How much each further leg counts, beside the one before."""
_DEPTH = 3
_POINTS = 0.05
"""The chance to win that a worth of 1 stands for."""


class CampaignGuide:
    """It is its own judge too, since looking one step further would only see the same prices."""

    def __init__(self, journey: Journey) -> None:
        self.journey = journey
        self.company = journey.company

    def value(self, position: Position) -> float:
        if position.outcome:
            return position.outcome.score
        state: RunState = position.state
        story = state.story
        gained = sum(len(m.kit) for m in story.party) + len(self.company.keepsakes(story))
        lead = gained - len(state.seen) / 2 + FORTUNE * story.fortune - add_up(self._wounds(story))
        return 1 / (1 + exp(0.5 - 4 * _POINTS * lead))

    def work(self, position: Position, choosing: bool) -> Work:
        return {}

    def turned(self, before: Position, after: Position) -> bool:
        return True

    def after(self, before: Position, position: Position) -> float:
        return self.value(position)

    def margin(self, chance: float) -> float:
        return sqrt(chance * (1 - chance))

    def scores(self, position: Position, also: Option | None = None) -> dict[Option, float]:
        appeal, value = self.appeal(position, None), self.value(position)
        # Training pays only in later fights, so it is for those who look ahead to prize it.
        for option in appeal:
            if option.verb == "rebalance":
                appeal[option] = SKILL * self._trainable(position.state.story)
        best = max(appeal.values())
        return {o: value * exp(_POINTS * (gain - best) / value) for o, gain in appeal.items()}

    def appeal(self, position: Position, temperament: Temperament | None) -> Appeal:
        ask = position.ask
        assert ask is not None
        plain = ask.options[ask.default]
        if ask.kind == "road":
            return self._roads(position.state, ask.options)
        if ask.kind == "coins":
            return {option: self._wager(position.after(option)) for option in ask.options[::-1]}
        weigh = getattr(self, f"_at_{ask.kind}", None)
        options = (plain, *ask.options)
        return {o: weigh(position.state, o) if weigh else 0.2 * (o == plain) for o in options}

    def _wounds(self, story: StoryState) -> list[float]:
        return [wounds_cost(story.party[who].body) for who in range(len(story.party))]

    def _winded(self, story: StoryState) -> float:
        spent = (
            self.company.sheet(story, w).breath - story.party[w].body.breath for w in story.present
        )
        return BREATH * sum(spent)

    def _roads(self, state: RunState, options: tuple[Option, ...]) -> Appeal:
        journey, omens = self.journey, self.journey.scenario.omens
        threat = 0.0
        if omens and state.omen is not None:
            usual = add_up(map(menace, (*omens.ground.values(), *omens.foes.values()))) / 8
            threat = add_up(map(menace, omens.influences(state.omen))) - usual
        appeal, boss = {}, False
        for lane, place in journey.roads(state).items():
            boss = place.stop.kind == "boss"
            ahead = self._way(state, place, len(state.path))
            option = next(option for option in options if option.what and option.count == lane)
            appeal[option] = ahead - threat * _TOLLS[place.stop.danger]
        # A second cast is kept for the boss, where most hangs on it.
        spare = boss or journey.recasts_left(state) > 1
        best = max(appeal.values())
        return appeal | {o: best + (threat - 0.01 if spare else -1) for o in options if not o.what}

    def _way(self, state: RunState, place: Place, leg: int) -> float:
        """A place, and the best of what lies beyond it."""
        story, stop = state.story, place.stop
        wounds, exits = self._wounds(story), self.journey.exits[stop.id]
        gain = _PRIZES[self.journey.prize_at(place)] * (0.9 if stop.kind in ENCOUNTERS else 0.6)
        if stop.kind in ENCOUNTERS:
            gain += FORTUNE * total(self.journey.influences(state, stop), "spoils")
        gain -= _TOLLS[stop.danger] * (1 + add_up(wounds) / len(story.present) / 1.5)
        if "market" in exits:
            gain += min(story.fortune, 12) / 6 - 0.3
        if "recover" in exits:
            gain = max(gain, max(wounds)) + self._winded(story)
        gain += 1.2 * ("join" in exits) + 0.3 * (stop.kind in ("scene", "parley"))
        following = [self.journey.map(state)[leg + 1][lane] for lane in place.onward]
        return gain + _FORESIGHT * max((self._way(state, p, leg + 1) for p in following), default=0)

    def _ware(self, state: RunState, key: str) -> float:
        story, reward = state.story, self.journey.rewards[key]
        able = rewards.bearers(self.journey, story, reward)
        return max(worth(reward, self.company.sheet(story, who)) for who in able)

    def _at_reward(self, state: RunState, option: Option) -> float:
        return self._ware(state, option.what) if option.what else FORTUNE * rewards.CONSOLATION

    def _at_market(self, state: RunState, option: Option) -> float:
        if option == rewards.LEAVE:
            return 0.0
        gain = self._ware(state, option.what) if option.what else self._at_patient(state, option)
        last = state.act + 1 == len(self.journey.scenario.acts)
        return gain - FORTUNE * rewards.price(self.journey, state, option.what) / (1 + 3 * last)

    def _at_bearer(self, state: RunState, option: Option) -> float:
        who = option.target or 0
        sheet = self.company.sheet(state.story, who)
        return (
            worth(self.journey.rewards[option.what], sheet) - len(state.story.party[who].kit) / 20
        )

    def _at_patient(self, state: RunState, option: Option) -> float:
        return self._wounds(state.story)[option.target or 0]

    def _at_downtime(self, state: RunState, option: Option) -> float:
        """By instinct, a hero trains only when there is nothing to heal."""
        story = state.story
        if option.verb == "recover":
            return self._wounds(story)[story.actor]
        return 0.01 * (option.verb == "rebalance" and self._trainable(story) > 0)

    def _trainable(self, story: StoryState) -> int:
        return room_to_train(self.company.sheet(story, story.actor))

    def _at_choice(self, state: RunState, option: Option) -> float:
        return self._branch(state, replace(state.story, choice=option.count), _DEPTH)

    def _branch(self, state: RunState, story: StoryState, depth: int) -> float:
        choice: Branch = self.company.branch(story)
        gain = self._changes(state, choice)

        def then(result: Result) -> float:
            return self._changes(state, result) + self._onward(state, result.to or choice.to, depth)

        if choice.check:
            _, chance = attempts.default_chance(
                self.company, replace(story, attempt=Attempt("check"))
            )
            return (
                gain
                + chance * then(choice.check.success)
                + (1 - chance) * then(choice.check.failure)
            )
        if choice.parley:
            return gain + 0.7 * then(choice.parley.agreed) + 0.3 * then(choice.parley.refused)
        if choice.care:
            open_wounds = sum(len(recovery.untreated(member.body)) for member in story.party)
            gain += 0.5 * FORTITUDE * open_wounds
        if choice.downtime:
            gain += add_up(self._wounds(story))
        return gain + self._onward(state, choice.to, depth)

    def _changes(self, state: RunState, result: Result) -> float:
        story, known = state.story, self.journey.rewards

        def item(key: str) -> float:
            return worth(known[key], self.company.sheet(story, 0)) if key in known else 0.4

        gain = FORTUNE * result.fortune + BREATH * result.breath - FORTITUDE * result.damage / 3
        gain += add_up(item(key) for key in result.gain) - add_up(item(key) for key in result.lose)
        gain += add_up(_TIES[relation] for relation in result.relations.values())
        return gain + self._winded(story) * result.rest + 0.2 * len(result.set)

    def _onward(self, state: RunState, way: str, depth: int) -> float:
        story, stop = state.story, self.journey.stop(state)
        if way == "fight":
            return 1 - _TOLLS[max(2, stop.danger)]
        if way == "recover":
            return max(self._wounds(story))
        if way in EXITS:
            return {"reward": 1.2, "join": 2.0, "market": 1.0}.get(way, 0.0)
        if not way:
            return 2.0  # a choice that leaves all the others open
        if not depth:
            return 0.0
        story = replace(story, scene=scene_key(stop.id, way))
        return max(
            self._branch(state, replace(story, choice=index), depth - 1)
            for index, choice in enumerate(self.company.scenario.scenes[story.scene].choices)
            if applies(story, choice) and not lacking(self.company, story, choice)
        )

    def _at_parley(self, state: RunState, option: Option) -> float:
        story = state.story
        if option.verb == "leave":
            return -1.0
        purpose = parley.purpose_of(option)
        _, chance = attempts.default_chance(self.company, replace(story, attempt=Attempt(purpose)))
        if option.verb == "learn":
            return 2.0 * (purpose == "desire" and chance > 0.3) - 0.5
        talk: Parley = parley.parley_of(self.company, story)
        result = talk.agreed if purpose == "appeal" else talk.forced or talk.agreed
        grudge = _TIES["enemy"] * (purpose == "threaten")
        return chance * (1 + self._changes(state, result) + grudge) + grudge / 2

    def _at_price(self, state: RunState, option: Option) -> float:
        story = state.story
        if option == attempts.REFUSE:
            return 0.0
        choice, purpose = self.company.branch(story), story.pending.purpose
        price = self._changes(state, attempts.prices_of(self.company, story)[option.count])
        if choice.check:
            results = choice.check.success, choice.check.failure
        elif choice.parley and purpose not in parley.SECRETS:
            results = choice.parley.agreed, choice.parley.refused
        else:
            return price + FORTITUDE
        paid, refused = (
            self._changes(state, r) + self._onward(state, r.to or choice.to, _DEPTH)
            for r in results
        )
        return price + paid - refused

    def _wager(self, throw: Position) -> float:
        """The chance of a success, with a little for one that could still be bought."""
        against, chance = attempts.setup_of(self.company, throw.state.story).against, 0.0
        inclusive = throw.state.story.pending.purpose == "treat"
        for results, odds in throw.results():
            target = against if isinstance(against, int) else results[1][0]
            total = results[0][0] + inclusive
            chance += odds * (1 if total > target else 0.4 * (2 * total > target))
        return chance
