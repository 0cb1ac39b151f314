"""What the fights, markets and choices of a campaign's runs were like."""

from collections import Counter, defaultdict
from typing import cast

from benchmarks.shared.runs import new_run, rate, steps
from s3tui.play.decision import Policy
from s3tui.play.position import Position
from s3tui.systems.s3.campaign import dealing, rewards, wounds
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState


class RunFacts:
    """Plays runs, and counts what happens in them."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.ends: list[RunState] = []
        self.shares: dict[str, list[bool]] = defaultdict(list)
        """For each question about a fight or a market, its answers."""
        self.encounters: dict[str, list[bool]] = defaultdict(list)
        """For each stop with an encounter, whether each was won."""
        self.roads: dict[str, list[bool]] = defaultdict(list)
        """For each kind of stop, whether it was taken when another kind was on offer too."""
        self.asked: Counter[str] = Counter()
        """The campaign's own decisions, by kind."""

    def play(self, seed: int, heroes: Policy) -> None:
        """Plays one run."""
        game = new_run(self.campaign, seed)
        journey = cast(Journey, game.position.activity)
        fight: list[Position] = []
        entered: RunState = game.position.state
        before = game.position
        for position in steps(game, heroes):
            if before.activity is journey and before.ask and before.ask.kind == "road":
                self._note_road(journey, before.state, (game.waiting or [position])[0].state)
            if position.activity is journey or (fight and game.waiting[0].state is not entered):
                self._note_encounter(journey, entered, fight, (game.waiting or [position])[0].state)
                fight = []
            if position.activity is not journey:
                entered = game.waiting[0].state
                fight.append(position)
            elif position.ask:
                self.asked[position.ask.kind] += 1
                if position.ask.kind == "market" and not getattr(before.state, "shopping", False):
                    self._note_market(journey, position.state)
            before = position
        self._note_encounter(journey, entered, fight, game.position.state)
        self.ends.append(game.position.state)

    def _note_road(self, journey: Journey, fork: RunState, after: RunState) -> None:
        """Counts the kind of stop that was chosen, and those that were passed over."""
        kinds = {place.stop.kind for place in journey.roads(fork).values()}
        if len(kinds) > 1 and len(after.seen) > len(fork.seen):
            taken = journey.stops[after.seen[len(fork.seen)]].kind
            for kind in kinds:
                self.roads[kind].append(kind == taken)

    def _note_market(self, journey: Journey, state: RunState) -> None:
        """Counts whether the company could buy all that is of use to it, or any of it."""
        useful = [
            k for k in state.wares if dealing.bearers(journey, state.story, journey.rewards[k])
        ]
        prices, fortune = (
            [rewards.price(journey, state, key) for key in useful],
            state.story.fortune,
        )
        self.shares["markets where everything is affordable"].append(sum(prices) <= fortune)
        self.shares["markets where two wares are"].append(sum(sorted(prices)[:2]) <= fortune)

    def _note_encounter(
        self, journey: Journey, entered: RunState, played: list[Position], after: RunState
    ) -> None:
        """Counts an encounter's result and, if it is a fight, its goal and its heroes' state."""
        if not played:
            return
        stop = journey.stop(entered)
        ended_run = after.fallen and after.seen == entered.seen
        self.encounters[stop.id].append(after.alarm <= entered.alarm and not ended_run)
        field = played[0].activity
        if not isinstance(field, Field):
            return
        states: list[FightState] = [at.state for at in played if at.activity is field]
        goals = {field.ground(state).objective.kind for state in states}
        self.shares["fights whose only goal is to defeat every foe"].append(goals == {"defeat"})
        fighting = [who for who in entered.story.present if who not in entered.benched]
        unarmed = any(wounds.is_unarmed(journey, entered.story, who) for who in fighting)
        self.shares["fights begun with a hero who can use no weapon"].append(unarmed)
        self.shares["fights that a hero sits out"].append(bool(entered.benched))
        acted = {who for state in states for who in (*state.acted, state.actor)}
        early = [who for who in range(len(fighting)) if who not in acted]
        fell = any(states[-1].spots[who].status in ("down", "out") for who in early)
        self.shares["fights in which a hero falls before acting"].append(fell)

    def print_shares(self) -> None:
        """Prints the answers about fights and markets, the roads taken and the decisions asked."""
        for question, answers in self.shares.items():
            print(f"{question}: {rate(answers)}")
        taken = (f"{kind} {sum(r) / len(r):.0%}" for kind, r in sorted(self.roads.items()))
        print(f"taken when on offer beside another kind: {', '.join(taken)}")
        asked = (f"{kind} {count / len(self.ends):.1f}" for kind, count in self.asked.most_common())
        print(f"decisions a run outside fights: {', '.join(asked)}")
