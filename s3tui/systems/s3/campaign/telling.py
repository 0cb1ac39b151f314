"""A run's events as a story."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from s3tui.engine.display import Beat, Stake
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, Thrown
from s3tui.engine.text import counted, paragraphs
from s3tui.systems.s3.campaign import events as ev
from s3tui.systems.s3.campaign.influence_text import describe_piece
from s3tui.systems.s3.campaign.influences import Keepsake
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.text import omen_title
from s3tui.systems.s3.declaration import Declared
from s3tui.systems.s3.scenes import telling as scenes
from s3tui.systems.s3.scenes.events import (
    CheckGraded,
    ItemMoved,
    PathTaken,
    PurseChanged,
    Rebalanced,
    SecretLearned,
    WoundTreated,
)

_SILENT = PathTaken("Go on")
_SECRETS = {"desire": "What they want", "fear": "What they fear"}
_MINOR_EVENTS = (Thrown, Declared, CheckGraded, PurseChanged, WoundTreated, Rebalanced)


def tell(route: CampaignActivity, events: Sequence[Event], rules: bool = True) -> list[Beat]:
    """The narration of a run's events. Without `rules`, rewards and omens are not explained."""
    beats: list[Beat] = []
    # With no road to choose, the company arrives at once, and no map shows what the omen does.
    mapped = not any(isinstance(event, ev.StopReached) for event in events)
    told = (_as_reward(route, event) for event in _merge_payments(events) if event != _SILENT)
    for own, run in groupby(told, _is_campaign_event):
        if own:
            beats += [beat for event in run for beat in _beats(route, event, rules, mapped)]
        else:
            beats += scenes.tell(route.company, list(run))
    return beats


def chronicle(route: CampaignActivity, events: Sequence[Event]) -> list[Beat]:
    """The narration for the journal, which leaves out throws, rules and minor events."""
    kept = [e for e in events if not isinstance(e, (*_MINOR_EVENTS, ev.ConsequenceFelt))]
    return tell(route, kept, rules=False)


def _is_campaign_event(event: Event) -> bool:
    """Whether this module narrates the event, and not the adventure's narrator."""
    paid = isinstance(event, PurseChanged) and bool(event.fortune)
    return paid or isinstance(event, SecretLearned) or type(event).__module__ == ev.__name__


def _merge_payments(events: Sequence[Event]) -> Iterator[Event]:
    """The events, with consecutive payments of Fortune merged into one."""
    for paying, run in groupby(events, lambda e: isinstance(e, PurseChanged) and e.fortune < 0):
        if paying:
            yield PurseChanged(0, sum(e.fortune for e in run if isinstance(e, PurseChanged)))
        else:
            yield from run


def _as_reward(route: CampaignActivity, event: Event) -> Event:
    """Turns a scene's gift of a keepsake into a `RewardTaken`. Other events are unchanged."""
    gained = event.item if isinstance(event, ItemMoved) and event.gained else ""
    return ev.RewardTaken(gained) if isinstance(route.rewards.get(gained), Keepsake) else event


def _beats(route: CampaignActivity, event: Event, rules: bool, mapped: bool) -> Iterator[Beat]:
    """The narration of one campaign event. `mapped` says that a map will explain the omen."""
    campaign, name = route.scenario, route.cast[getattr(event, "actor", 0)][0]
    match event:
        case ev.ActBegun():
            yield Beat(f"Act {event.act + 1}: {campaign.acts[event.act].name}", "heading")
        case ev.OmenCast() if campaign.omens:
            trigrams = campaign.omens.influences(event.hexagram)
            changes = tuple(
                f"{one.name}: {describe_piece(one) or 'No change.'}" for one in trigrams
            )
            line = campaign.omens.reading(event.hexagram).text
            yield Beat(f"Omen {omen_title(route, event.hexagram)}. {line}", detail=changes)
            yield from (Beat(change) for change in changes if rules and not mapped)
        case ev.EncounterEnded(retreated=True):
            yield Beat(f"The company retreats in round {event.rounds}.", "bad")
        case ev.EncounterEnded():
            how, rounds = "Won" if event.won else "Lost", counted(event.rounds, "round")
            yield Beat(f"{how} in {rounds}.", "good" if event.won else "bad")
        case ev.RewardTaken():
            reward = route.rewards[event.reward]
            who = "The company" if isinstance(reward, Keepsake) else name
            explanation = describe_piece(reward) if rules else ""
            yield Beat(f"{who} gains {reward.name}. {explanation}".rstrip(), "good")
        case PurseChanged():
            gained = event.fortune > 0
            text = f"The company {'gains' if gained else 'spends'} {abs(event.fortune)} Fortune."
            yield Beat(text, "good" if gained else "plain")
        case SecretLearned():
            secret = getattr(route.company.scenario.people[event.person], event.secret)
            yield Beat(f"{_SECRETS[event.secret]}: {secret}", "prose")
        case ev.ConsequenceFelt():
            felt = next(one for one in campaign.consequences() if one.id == event.consequence)
            yield Beat(f"{felt.name}: {describe_piece(felt)}", "prose")
        case ev.GoalMet():
            yield Beat(f"Goal met: {event.text}.", "good")
        case ev.AlarmRaised():
            limit = campaign.base.alarm
            warning = f" At {limit} the run is over." if rules and event.alarm < limit else ""
            yield Beat(f"The alarm stands at {event.alarm}.{warning}", "bad")
        case ev.TalentImproved():
            improvement = route.company.improvements[event.improvement]
            yield Beat(f"{name} improves {event.talent}: {improvement.name}.", "good")
        case ev.TalentSwapped():
            learned = route.rewards[event.reward].name
            yield Beat(f"{name} gives up {event.talent} for {learned}.", "good")
        case ev.Scarred():
            scar = route.company.scars[event.scar]
            told = f"{name} has a scar: {scar.name}. {_one_paragraph(scar.text)}"
            yield Beat(told.rstrip(), "prose")
        case ev.Benched():
            yield Beat(f"{name} sits this one out.")
        case ev.Remarked():
            yield Beat(f"{name}: '{_one_paragraph(event.text)}'", "prose")
        case ev.WoundClosed():
            yield Beat(f"One of {name}'s wounds closes.", "good")
        case ev.Recruited(joined=True):
            yield Beat(f"{name} joins the company.", "good")
        case ev.Recruited():
            yield Beat(f"There is no room for {name}, who leaves you a parting gift.")
        case ev.RivalReturned():
            rival = next(rival for rival in campaign.rivals if rival.id == event.rival)
            back = rival.returns[event.comeback]
            yield from (Beat(text, "prose") for text in paragraphs(back.text))
            if rules and (rule := describe_piece(back)):
                yield Beat(f"{back.name}: {rule}")


def _one_paragraph(text: str) -> str:
    """Returns a pack's text as one paragraph."""
    return " ".join(paragraphs(text))


def stakes(route: CampaignActivity, events: Sequence[Event], side: Side) -> Iterator[Stake]:
    """Yields the results that a preview counts in these events, as in an adventure."""
    return scenes.stakes(route.company, events, side)
