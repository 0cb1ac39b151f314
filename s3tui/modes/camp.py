"""What a party can do at a gauntlet's camp: one thing, or nothing and press on."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.text import counted
from s3tui.modes.bands import sheet_of
from s3tui.modes.gauntlet import GauntletRun
from s3tui.systems.s3.fighters import Fighter, unique
from s3tui.systems.s3.scenes import recovery
from s3tui.systems.s3.scenes.script import Branch, Care, Person, Scene
from s3tui.systems.s3.scenes.spec import Adventure

BONESETTER = Person(name="The bonesetter", skills={"medicine": 10})


class CampAction(Struct, frozen=True):
    """One thing that the party can do at a camp, with the run that results."""

    label: str
    detail: str
    after: GauntletRun
    """At the `care` stage, `infirmary` is still to be played."""
    spoil: bool = False


def camp_actions(run: GauntletRun) -> list[CampAction]:
    """Lists the actions that would help the party. There are none once it has rested."""
    if run.rested:
        return []
    run = replace(run, rested=True)
    return [*_care(run), *_breath(run), *_spoils(run)]


def infirmary(run: GauntletRun) -> Adventure:
    """Builds the scene in which wounds are treated, so that the usual Medicine rules apply."""
    hold_still = Branch(label="Sit down", care=Care(healer="bonesetter"), to="done")
    return Adventure(
        id="gauntlet-camp",
        pack="endless",
        name="Gauntlet camp",
        heroes=run.heroes,
        start="mat",
        people={"bonesetter": BONESETTER},
        scenes={
            "mat": Scene(
                title="The bonesetter's mat",
                text="She has a kettle, a roll of needles, and time for one try at each wound.",
                choices=(hold_still,),
            ),
            "done": Scene(title="Back to the road", text="She rolls up her needles.", score=1),
        },
    )


def _care(run: GauntletRun) -> Iterator[CampAction]:
    """Offers a visit to the bonesetter, if anybody has an untreated wound."""
    if wounds := sum(len(recovery.untreated(body)) for body in run.bodies):
        detail = (
            f"One Medicine throw for each open wound, with her pool of "
            f"{BONESETTER.skills['medicine']} or your own. The party has "
            f"{counted(wounds, 'open wound')}. A bad throw adds another."
        )
        yield CampAction("See the bonesetter", detail, replace(run, stage="care"))


def _breath(run: GauntletRun) -> Iterator[CampAction]:
    """Offers to restore Breath, if anybody has spent some."""
    bodies = tuple(map(recovery.restore_breath, map(sheet_of, run.heroes), run.bodies))
    if gain := sum(new.breath - old.breath for new, old in zip(bodies, run.bodies, strict=True)):
        detail = f"All spent Breath returns: {gain} in all."
        yield CampAction("Catch your breath", detail, replace(run, bodies=bodies))


def _spoils(run: GauntletRun) -> Iterator[CampAction]:
    """Offers each hero the last foes' weapons that they can use, and any better armor."""
    weapons = unique(weapon for foe in run.foes for weapon in foe.weapons)
    armors = unique(foe.armor for foe in run.foes if foe.armor)
    for index, hero in enumerate(run.heroes):
        for weapon in weapons:
            carried = weapon.id in (own.id for own in hero.weapons)
            if weapon.skill in hero.skills and not (carried or weapon.unarmed or weapon.improvised):
                detail = (
                    f"{weapon.range}, Offense {weapon.offense:+}, "
                    f"Defense {weapon.defense:+}, Damage {weapon.damage:+}"
                )
                armed = replace(hero, weapons=(*hero.weapons, weapon))
                yield _spoil(run, index, armed, weapon.name, detail)
        worn = hero.armor.protection if hero.armor else 0
        for armor in armors:
            if armor.protection > worn:
                detail = f"armor {armor.protection} in place of {worn}, penalty {armor.penalty}"
                yield _spoil(run, index, replace(hero, armor=armor), armor.name, detail)


def _spoil(run: GauntletRun, index: int, hero: Fighter, name: str, detail: str) -> CampAction:
    """Builds the action that replaces the hero at `index` with the newly equipped `hero`."""
    heroes = (*run.heroes[:index], hero, *run.heroes[index + 1 :])
    return CampAction(f"{name} for {hero.name}", detail, replace(run, heroes=heroes), True)
