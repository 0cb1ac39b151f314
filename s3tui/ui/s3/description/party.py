"""The heroes of an adventure or a campaign between fights, and the people they have met."""

from typing import NamedTuple

from s3tui.systems.s3.declaration import skill_label
from s3tui.systems.s3.gear_text import effects
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.state import StoryState
from s3tui.systems.s3.scenes.text import WOUND_NAMES, wound_label
from s3tui.ui.s3.description.fighters import Gauge, fortitude_of


class WoundDescription(NamedTuple):
    """A wound that a hero still has."""

    text: str
    patched: bool


class ItemDescription(NamedTuple):
    """An item that a hero carries."""

    name: str
    effects: str
    description: str


class MemberDescription(NamedTuple):
    """One hero of the party."""

    name: str
    fortitude: Gauge
    breath: Gauge
    fortune: Gauge
    adrenaline: Gauge
    skills: list[str]
    """The hero's skills with their pools, the strongest first."""
    wounds: list[WoundDescription]
    injuries: list[str]
    """The names of the open wounds that hamper the hero. Other wounds show in the Fortitude."""
    items: list[ItemDescription]


class Acquaintance(NamedTuple):
    """Somebody whom the party has a relation with, or has learned about."""

    name: str
    relation: str
    secrets: list[str]


def describe_member(plot: Plot, state: StoryState, who: int) -> MemberDescription:
    """The hero at this index of the party, as the story has left them."""
    sheet, body = plot.sheet(state, who), state.party[who].body
    skills = sorted(sheet.skills, key=sheet.pool, reverse=True)
    wounds = []
    for wound in body.wounds or ():
        text = f"patched {wound_label(wound)}" if wound.patched else wound_label(wound)
        wounds.append(WoundDescription(text, wound.patched))
    items = [plot.items[key] for key in state.party[who].items]
    return MemberDescription(
        name=sheet.name,
        fortitude=fortitude_of(sheet, body),
        breath=Gauge("Breath", body.breath, sheet.breath),
        fortune=Gauge("Fortune", body.fortune),
        adrenaline=Gauge("Adrenaline", body.adrenaline),
        skills=[skill_label(sheet, skill) for skill in skills],
        wounds=wounds,
        injuries=[WOUND_NAMES[w.kind] for w in body.wounds or () if not (w.toll or w.patched)],
        items=[ItemDescription(item.name, effects(item), item.description) for item in items],
    )


def describe_acquaintances(plot: Plot, state: StoryState) -> list[Acquaintance]:
    """The people whom the party knows anything of, in the order of the adventure's list."""
    relations = dict(state.relations)
    known = []
    for key, person in plot.scenario.people.items():
        secrets = [getattr(person, secret) for who, secret in sorted(state.secrets) if who == key]
        if secrets or key in relations:
            known.append(Acquaintance(person.name, relations.get(key, ""), secrets))
    return known
