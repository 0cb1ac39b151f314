"""How many of a campaign's rewards change what `tactician` does.

Each reward is handed to a company that `veteran` has led to some fork, and `tactician` plays the
next three fights. At each of the bearer's choices it is also asked about a twin position, in which
the reward does nothing and the traits that only the reward gives are gone. A reward passes if, in
some one of those fights, the answers differ in a tenth of the bearer's turns. A defence counts with
the turn before it, and the choice of a new weapon does not count. `+1 Damage` is a control.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from random import Random
from typing import NamedTuple, cast

from msgspec.structs import replace

from benchmarks.shared.printing import heading, row
from benchmarks.shared.runs import new_run, rate, steps
from s3tui.engine.stages import Option
from s3tui.modes.set_ups import as_s3_campaign
from s3tui.packs.library import Library
from s3tui.play.decision import Decision, Policy, decision_at
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph, Position
from s3tui.systems import open_activity
from s3tui.systems.s3.campaign import dealing, encounters, rewards
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.influences import Keepsake
from s3tui.systems.s3.campaign.spec import Campaign, Reward
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.effects import Requirement
from s3tui.systems.s3.gear import Armor, Weapon

FIGHTS, SHARE = 3, 0.1
CONTROL = Keepsake(
    id="control",
    name="+1 Damage",
    damage={"melee": 1, "hand_to_hand": 1, "sharpshooting": 1, "explosives": 1},
)
_NEVER = Requirement(zone="nowhere")
_UNCOMPARED = ("weapon", "press", "effect", "mercy")


class Turns(NamedTuple):
    """A bearer's turns in one fight, each known by its round and its hero."""

    taken: set[tuple[int, int]]
    changed: set[tuple[int, int]]
    replanned: set[tuple[int, int]]
    """The turns in which more than the number of coins changed."""

    def passes(self, turns: set[tuple[int, int]]) -> bool:
        """Whether these turns are enough of those taken."""
        return bool(self.taken) and len(turns) >= SHARE * len(self.taken)


def inert(reward: Reward, journey: Journey, state: RunState, who: int) -> Reward:
    """Returns the reward with effects that never hold, and no figures beyond what the hero had."""
    effects = tuple(replace(effect, own=_NEVER) for effect in reward.effects)
    fighter = journey.company.sheet(state.story, who).fighter
    if isinstance(reward, Armor):
        worn = fighter.armor or Armor(name="")
        return replace(reward, effects=effects, protection=worn.protection, penalty=worn.penalty)
    if isinstance(reward, Weapon):
        old = next((weapon for weapon in fighter.weapons if weapon.skill == reward.skill), reward)
        return replace(old, id=reward.id, effects=effects)
    return replace(reward, effects=effects, bonus={}, damage={}, protection=0)


def with_inert(campaign: Campaign, reward: Reward) -> Campaign:
    """Returns the campaign with this reward in place of the one that has its ID."""
    lists = {
        key: tuple(reward if one.id == reward.id else one for one in getattr(campaign, key))
        for key in ("talents", "weapons", "armor", "items", "keepsakes")
    }
    return replace(campaign, **lists)


class Comparer:
    """Plays as `tactician`, and notes where it would have played otherwise without the reward."""

    def __init__(self) -> None:
        self._tactician: Policy = load_policy("tactician")()
        self.fights: list[Turns] = []
        self.field: Field | None = None

    def begin(self, field: Field, twin: Graph, bearers: set[int], traits: set[str]) -> None:
        """Starts to compare a fight. `traits` are those that only the reward gives."""
        self.field, self._twin, self._bearers, self._traits = field, twin, bearers, traits
        self.fights.append(Turns(set(), set(), set()))

    def choose(self, decision: Decision) -> Option:
        option = self._tactician.choose(decision)
        if decision.activity is not self.field or decision.kind in _UNCOMPARED:
            return option
        state: FightState = decision.state
        who = option.target if decision.kind == "who" else decision.actor
        turns, turn = self.fights[-1], (state.round, who or 0)
        if who not in self._bearers or turn in turns.replanned:
            return option
        if decision.kind == "who" or state.actor == who:
            turns.taken.add(turn)
        if self._twin_choice(decision) != option:
            turns.changed.add(turn)
            if decision.kind != "coins":
                turns.replanned.add(turn)
        return option

    def _twin_choice(self, decision: Decision) -> Option | None:
        """Returns what `tactician` chooses in the twin position."""
        state: FightState = decision.state
        spots = tuple(
            replace(spot, traits=tuple(m for m in spot.traits if m.pack_id not in self._traits))
            for spot in state.spots
        )
        changes = tuple(
            change
            for change in state.changes
            if not (change.mark and change.mark.trait.pack_id in self._traits)
        )
        twin = self._twin.at(decision.position.phase, replace(state, spots=spots, changes=changes))
        if twin.phase != decision.position.phase or twin.ask is None:
            # Without the reward there was nothing to choose, so the default would have been taken.
            return decision.default
        return self._tactician.choose(decision_at(twin, twin.ask, decision.rng))


def forks(campaign: Campaign, seeds: range) -> Iterator[Position]:
    """Yields the forks of `veteran`'s runs, but for those of the last act's last legs."""
    for seed in seeds:
        for position in steps(new_run(campaign, seed), load_policy("veteran")()):
            if position.ask and position.ask.kind == "road":
                state = position.state
                if state.act + 1 < len(campaign.acts) or len(state.path) < 2:
                    yield position


def trial(campaign: Campaign, reward: Reward, fork: Position, seed: int) -> list[Turns]:
    """Hands out the reward at the fork, and returns its bearer's turns in the next fights."""
    game = new_run(campaign, seed)
    graph, journey = game.position.graph, cast(Journey, game.position.activity)
    who = Random(seed).choice(dealing.bearers(journey, fork.state.story, reward))
    twin_journey = Journey(with_inert(campaign, inert(reward, journey, fork.state, who)))
    story = rewards.give_reward(journey, fork.state.story, reward, who)
    game.position, comparer = graph.at(fork.phase, replace(fork.state, story=story)), Comparer()
    for position in steps(game, comparer):
        field = position.activity
        if len(game.waiting) != 1 or not isinstance(field, Field) or field is comparer.field:
            continue
        if len(comparer.fights) == FIGHTS:
            break
        run: RunState = game.waiting[0].state
        fighting = [hero for hero in run.story.present if hero not in run.benched]
        shared = isinstance(reward, Keepsake)
        bearers = {place for place, hero in enumerate(fighting) if shared or hero == who}
        twin = Graph(open_activity(encounters.enter(twin_journey, run)[0]))
        comparer.begin(field, twin, bearers, _own_traits(journey, run, field, reward))
    return comparer.fights


def _own_traits(journey: Journey, run: RunState, field: Field, reward: Reward) -> set[str]:
    """Returns the IDs of the traits that the reward can give, and that nothing else here can."""
    party = tuple(
        replace(
            member,
            kit=tuple(key for key in member.kit if key != reward.id),
            items=tuple(key for key in member.items if key != reward.id),
        )
        for member in run.story.party
    )
    without, _ = encounters.enter(journey, replace(run, story=replace(run.story, party=party)))
    others = cast(Field, open_activity(without)).powers.traits
    return {key.partition("#")[0] for key in field.powers.traits}.difference(others)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--campaign", default="late-governor")
    parser.add_argument("--reward", nargs="+", help="only the rewards with these IDs")
    parser.add_argument("--trials", type=int, default=2, help="for each reward")
    parser.add_argument("--runs", type=int, default=20, help="of `veteran`, to find forks")
    parser.add_argument("--seed", type=int, default=0, help="the first of the seeds")


def run(args: Namespace) -> None:
    campaign = as_s3_campaign(Library().find(args.campaign))
    starts = list(forks(campaign, range(args.seed, args.seed + args.runs)))
    campaign = replace(campaign, keepsakes=(*campaign.keepsakes, CONTROL))
    journey, rng = Journey(campaign), Random(args.seed)
    changed: list[bool] = []
    replanned: list[bool] = []
    heading("Reward", "Trials passed", "Without counting coins", "Turns changed")
    for reward in journey.company.pool.values():
        usable = [at for at in starts if dealing.bearers(journey, at.state.story, reward)]
        if not usable or reward.id not in (args.reward or [reward.id]):
            continue
        count = 10 * args.trials if reward is CONTROL else args.trials
        trials = [
            trial(campaign, reward, rng.choice(usable), rng.randrange(10**6)) for _ in range(count)
        ]
        passed = [any(fight.passes(fight.changed) for fight in fights) for fights in trials]
        strict = [any(fight.passes(fight.replanned) for fight in fights) for fights in trials]
        turns = sum(len(fight.taken) for fights in trials for fight in fights)
        differing = sum(len(fight.changed) for fights in trials for fight in fights)
        row(reward.name, f"{sum(passed)} of {count}", sum(strict), f"{differing} of {turns}")
        if reward is not CONTROL:
            changed += passed
            replanned += strict
    print(f"rewards that change a tenth of their bearer's turns: {rate(changed)}")
    print(f"without counting the number of coins: {rate(replanned)}")
