"""A campaign's fixed data, and the look-ups that its rules share."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.engine.entries import Side
from s3tui.engine.view import View
from s3tui.systems.s3.campaign.company import Company
from s3tui.systems.s3.campaign.influences import Consequence, Influence, total
from s3tui.systems.s3.campaign.maps import ActMap, Place, dealer, draw_map
from s3tui.systems.s3.campaign.rivals import Comeback, Rival
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.campaign.stops import Prize, Stop
from s3tui.systems.s3.scenes.results import applies, has_ties


class CampaignActivity(Activity[Campaign, RunState]):
    def __init__(self, scenario: Campaign) -> None:
        super().__init__(scenario)
        self.company = Company(scenario)
        self.stops = scenario.all_stops()
        self.rewards = self.company.rewards
        self.voices = {voice.id: voice for voice in scenario.voices}
        self._figures = [(*scenario.base.influences(), act.figures()) for act in scenario.acts]
        self.exits = {key: stop.outline().endings for key, stop in self.stops.items()}

    @property
    def cast(self) -> Sequence[tuple[str, Side]]:
        """The name and side of every hero and person in the campaign."""
        return self.company.cast

    def roster(self, state: RunState) -> list[str]:
        """Returns the names of the heroes who are with the company now."""
        return [self.cast[who][0] for who in state.story.present]

    def view(self, state: RunState, actor: int) -> View:
        """Returns a policy's view of the run's story, marked as a campaign."""
        return replace(self.company.view(state.story, actor), kind=self.scenario.kind)

    def stop(self, state: RunState) -> Stop:
        """The stop that the company is at, or has just left."""
        return self.stops[state.seen[-1]]

    def map(self, state: RunState) -> ActMap:
        """Returns the map of the current act."""
        return self._drawn(state.lots, state.act)

    @owned_cache(maxsize=8)
    def _drawn(self, lots: int, act: int) -> ActMap:
        """The map of an act, as the lots decide it."""
        return draw_map(self.scenario.acts[act], dealer(lots, "map", act))

    def place(self, state: RunState) -> Place | None:
        """Where the company stands, once it is on the map."""
        return self.map(state)[len(state.path) - 1][state.path[-1]] if state.path else None

    def roads(self, state: RunState) -> dict[int, Place]:
        """The places that the company can go to next, by lane.

        A stop whose conditions hold replaces a dealt stop of its kind.
        """
        here, legs = self.place(state), self.map(state)
        if len(state.path) == len(legs):
            return {}
        leg = legs[len(state.path)]
        roads = {lane: leg[lane] for lane in (here.onward if here else range(len(leg)))}
        for stop in self.scenario.acts[state.act].stops:
            if stop.gated and stop.id not in state.seen and applies(state.story, stop):
                for lane, place in roads.items():
                    if place.stop.kind == stop.kind and not place.stop.gated:
                        roads[lane] = place._replace(stop=stop)
                        break
        return roads

    def prize_at(self, place: Place) -> Prize | None:
        """The kind of reward at a place, or None if its stop leads to no reward."""
        stop = place.stop
        if "reward" not in self.exits[stop.id] or self.is_last_fight(stop):
            return None
        return stop.reward or place.prize

    def is_last_fight(self, stop: Stop) -> bool:
        """Whether the stop is a boss after whom there is nothing to fight."""
        campaign = self.scenario
        if stop.kind != "boss" or (campaign.finale and campaign.finale.scenario):
            return False
        return not any(stop.id == one.id for act in campaign.acts[:-1] for one in act.stops)

    def comebacks(self, state: RunState) -> Iterator[tuple[Rival, Comeback]]:
        """The rivals who are waiting at this act's boss, each with how they return."""
        relations = dict(state.story.relations)
        for rival in self.scenario.rivals:
            if rival.id in relations and rival.id not in state.returned:
                fitting = (back for back in rival.returns if relations[rival.id] in back.after)
                if (back := next(fitting, None)) and back.act <= state.act + 1:
                    yield rival, back

    def consequences(self, state: RunState) -> list[Consequence]:
        """The campaign's and the act's consequences that hold now."""
        possible = (*self.scenario.influences, *self.scenario.acts[state.act].influences)
        return [influence for influence in possible if self._holds(state, influence)]

    def standing(self, state: RunState) -> list[Influence]:
        """The influences that last from stop to stop."""
        ranks = self.scenario.ranks[: self.scenario.rank]
        start = self.scenario.chosen_start
        chosen = (*ranks, *start.influences) if start else ranks
        return [*self.consequences(state), *chosen, *self.company.keepsakes(state.story)]

    def in_force(self, state: RunState) -> list[Influence]:
        """The standing influences, and then the omen's."""
        omens, found = self.scenario.omens, self.standing(state)
        found += omens.influences(state.omen) if omens and state.omen is not None else ()
        return found

    def influences(self, state: RunState, stop: Stop | None = None) -> list[Influence]:
        """All the influences that hold at a stop, which by default is the current one."""
        stop, found = stop or self.stop(state), [*self._figures[state.act], *self.in_force(state)]
        found += [influence for influence in stop.influences if self._holds(state, influence)]
        if helper := self.scenario.base.helper:
            found += [helper] * len(state.benched)
        found += [back for _, back in self.comebacks(state) if stop.kind == "boss"]
        return [one for one in found if not one.only or stop.kind in one.only]

    def figure(self, state: RunState, key: str) -> int:
        """The sum of one numeric field over the influences at the current stop."""
        return total(self.influences(state), key)

    def recasts_left(self, state: RunState) -> int:
        """Returns how many more times the omen may be cast again in this act."""
        allowed = self.scenario.base.recasts + total(self.standing(state), "recasts")
        return max(0, allowed - state.recasts) if self.scenario.omens else 0

    def is_caught(self, state: RunState) -> bool:
        """Whether the alarm has reached the limit at which a run ends."""
        return 0 < self.scenario.base.alarm <= state.alarm

    def _holds(self, state: RunState, influence: Consequence) -> bool:
        """Whether the run so far meets all of a consequence's conditions."""
        story = state.story
        if not has_ties(story, influence.ties):
            return False
        if influence.alike or influence.armored:
            sheets = [self.company.sheet(story, who) for who in story.present]
            alike = max(Counter(sheet.best_skill for sheet in sheets).values())
            armor = sum(sheet.protection() for sheet in sheets)
            if alike < influence.alike or armor < influence.armored * len(sheets):
                return False
        return state.alarm >= influence.alarm and applies(story, influence)
