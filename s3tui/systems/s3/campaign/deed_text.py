"""Deeds and starts in words."""

from s3tui.engine.text import counted
from s3tui.systems.s3.campaign.deeds import Deed, Start
from s3tui.systems.s3.campaign.influence_text import describe_piece
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.grammar import join_phrases

_COUNTED = (
    ("wins", "win {}", "encounter"),
    ("losses", "lose {}", "encounter"),
    ("goals", "meet {}", "optional goal"),
    ("lessons", "have {}", "lesson"),
    ("scars", "take {}", "scar"),
    ("matters", "settle {}", "matter"),
    ("family", "hold {} of one family", "reward"),
)
RELATION_WORDS = {
    "friend": "befriended",
    "enemy": "wanting revenge",
    "cowed": "frightened",
    "spared": "spared",
    "dead": "dead",
}
"""How a person in each relation was left."""


def describe_deed(campaign: Campaign, deed: Deed) -> str:
    """What a deed asks of one run, as sentences."""
    stops = campaign.all_stops()
    asked = []
    if deed.act:
        asked.append(f"reach act {deed.act}")
    if deed.beat:
        asked.append(f"win at {' or '.join(stops[key].name for key in deed.beat)}")
    for key, clause, noun in _COUNTED:
        if count := getattr(deed, key):
            asked.append(clause.format(counted(count, noun)))
    for relation, count in deed.ties.items():
        people = "1 person" if count == 1 else f"{count} people"
        asked.append(f"leave {people} {RELATION_WORDS[relation]}")
    if deed.most_retreats == 0:
        asked.append("never retreat")
    elif deed.most_retreats:
        asked.append(f"retreat at most {counted(deed.most_retreats, 'time')}")
    if deed.rank:
        asked.append(f"play at rank {deed.rank} or higher")
    if deed.won:
        sentence = f"Win a run in which you {join_phrases(asked)}." if asked else "Win a run."
    else:
        sentence = f"In one run, {join_phrases(asked)}." if asked else ""
    return f"{sentence} {deed.hint}".strip()


def opened_by(campaign: Campaign, deed: Deed) -> str:
    """What a deed opens, as a sentence. It is empty if the deed opens nothing."""
    opened = [f"the start “{one.name}”" for one in campaign.starts if one.id in deed.starts]
    opened += [f"the reward “{one.name}”" for one in campaign.rewards() if one.id in deed.rewards]
    return f"Opens {join_phrases(opened)}." if opened else ""


def describe_start(campaign: Campaign, start: Start) -> list[str]:
    """A line for each way in which a start differs from the usual one."""
    rewards = {reward.id: reward for reward in campaign.rewards()}
    lines = []
    if start.company:
        lines.append(f"Only the first {start.company} of your heroes set out.")
    if start.fortune:
        more = "more" if start.fortune > 0 else "less"
        lines.append(f"You set out with {abs(start.fortune)} {more} Fortune.")
    for key in start.rewards:
        lines.append(f"{rewards[key].name}, in hand: {describe_piece(rewards[key])}")
    return lines + [f"{one.name}: {describe_piece(one)}" for one in start.influences]
