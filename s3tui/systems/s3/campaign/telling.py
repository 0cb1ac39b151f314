"""A run's events as a story."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from s3tui.engine.display import Beat, Stake
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, Thrown
from s3tui.engine.text import counted
from s3tui.systems.s3.campaign import events as ev
from s3tui.systems.s3.campaign.influence_text import does
from s3tui.systems.s3.campaign.influences import Keepsake
from s3tui.systems.s3.campaign.route import Route
from s3tui.systems.s3.campaign.text import omen_title
from s3tui.systems.s3.declaration import Declared
from s3tui.systems.s3.scenes import telling as scenes
from s3tui.systems.s3.scenes.events import (
    CheckGraded,
    ItemMoved,
    PathTaken,
    PurseChanged,
    WoundTreated,
)

_SILENT = PathTaken("Go on")


def tell(route: Route, events: Sequence[Event]) -> list[Beat]:
    beats: list[Beat] = []
    told = (_as_reward(route, event) for event in events if event != _SILENT)
    for own, run in groupby(told, lambda event: type(event).__module__ == ev.__name__):
        if own:
            beats += [beat for event in run for beat in _beats(route, event)]
        else:
            beats += scenes.tell(route.company, list(run))
    return beats


def _as_reward(route: Route, event: Event) -> Event:
    """A keepsake that a scene gives is told as any other, with what it does."""
    gained = event.item if isinstance(event, ItemMoved) and event.gained else ""
    return ev.RewardTaken(gained) if isinstance(route.rewards.get(gained), Keepsake) else event


def _beats(route: Route, event: Event) -> Iterator[Beat]:
    campaign, name = route.scenario, route.cast[getattr(event, "actor", 0)][0]
    match event:
        case ev.ActBegun():
            yield Beat(f"Act {event.act + 1}: {campaign.acts[event.act].name}", "heading")
        case ev.OmenCast() if campaign.omens:
            rules = (
                f"{one.name}: {does(one)}" for one in campaign.omens.influences(event.hexagram)
            )
            line = campaign.omens.reading(event.hexagram).text
            yield Beat(f"Omen {omen_title(route, event.hexagram)}. {line}", detail=tuple(rules))
        case ev.EncounterEnded():
            how, rounds = "Won" if event.won else "Lost", counted(event.rounds, "round")
            yield Beat(f"{how} in {rounds}.", "good" if event.won else "bad")
        case ev.RewardTaken():
            reward = route.rewards[event.reward]
            who = "The company" if isinstance(reward, Keepsake) else name
            yield Beat(f"{who} gains {reward.name} ({does(reward)}).", "good")
        case ev.ConsequenceFelt():
            felt = next(one for one in campaign.consequences() if one.id == event.consequence)
            yield Beat(f"{felt.name}: {does(felt)}.", "prose")
        case ev.WoundClosed():
            yield Beat(f"One of {name}'s wounds closes.", "good")
        case ev.Recruited(joined=True):
            yield Beat(f"{name} joins the company.", "good")
        case ev.Recruited():
            yield Beat(f"There is no room for {name}, who leaves you a parting gift.")
        case ev.RivalReturned():
            rival = next(rival for rival in campaign.rivals if rival.id == event.rival)
            back = rival.returns[event.comeback]
            yield from (Beat(text, "prose") for text in scenes.paragraphs(back.text))
            if rule := does(back):
                yield Beat(f"{back.name}: {rule}.")


def stakes(route: Route, events: Sequence[Event], side: Side) -> Iterator[Stake]:
    return scenes.stakes(route.company, events, side)


def memorable(event: Event) -> bool:
    """Whether it belongs in the journal, which leaves out throws and small change."""
    return not isinstance(event, Thrown | Declared | CheckGraded | PurseChanged | WoundTreated)
