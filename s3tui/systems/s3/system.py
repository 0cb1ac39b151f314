"""S3's declaration to the engine: its activities, pack tables and throw notation."""

from collections.abc import Iterable

from s3tui.engine.entries import Fault
from s3tui.engine.system import System
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.deeds import Deed, Start
from s3tui.systems.s3.campaign.growth import Improvement, Scar
from s3tui.systems.s3.campaign.influences import Keepsake
from s3tui.systems.s3.campaign.omens import Omens
from s3tui.systems.s3.campaign.rivals import Rival
from s3tui.systems.s3.campaign.stops import Stop
from s3tui.systems.s3.campaign.voices import Voice
from s3tui.systems.s3.chase.activity import Chase
from s3tui.systems.s3.combat.activity import Fight, MountedFight
from s3tui.systems.s3.effects import Trait
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.gear import Armor, Item, Mount, Poison, Talent, Trick, Weapon
from s3tui.systems.s3.heroes.build import Build
from s3tui.systems.s3.heroes.pairings import Pairings
from s3tui.systems.s3.narration import narration_keys
from s3tui.systems.s3.notation import ARGUMENTS, TALLIES, condition, read_roll
from s3tui.systems.s3.scenes.activity import Story
from s3tui.systems.s3.temperament import Temperament


def _doubts(table: object) -> Iterable[Fault]:
    """Returns the warnings about a pack's table. Their code is loaded only by `pack check`."""
    from s3tui.systems.s3.doubts.dispatch import doubts

    return doubts(table)


SYSTEM = System(
    id="s3",
    name="Silk, Steam, and Steel",
    credit="An unofficial rendering of Silk, Steam, and Steel and its I Ching System.",
    activities={
        "combat": Fight,
        "mounted": MountedFight,
        "chase": Chase,
        "adventure": Story,
        "campaign": Journey,
    },
    decisions=(
        "who move block action weapon skill stunt coins defence press effect mercy talent "
        "choice price parley care downtime lower raise road reward market bearer patient "
        "muster training lesson"
    ),
    tables={
        "weapons": Weapon,
        "armor": Armor,
        "tricks": Trick,
        "poisons": Poison,
        "items": Item,
        "talents": Talent,
        "traits": Trait,
        "mounts": Mount,
        "temperaments": Temperament,
        "fighters": Fighter,
        "pairings": Pairings,
        "builds": Build,
        "stops": Stop,
        "keepsakes": Keepsake,
        "improvements": Improvement,
        "scars": Scar,
        "voices": Voice,
        "deeds": Deed,
        "starts": Start,
        "rivals": Rival,
        "omens": Omens,
    },
    arguments=ARGUMENTS,
    roll=read_roll,
    tallies=TALLIES,
    condition=condition,
    doubts=_doubts,
    narration=narration_keys,
)
