"""The story of a scene's events, and what they mean for a preview."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from s3tui.engine.display import Beat, Stake
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.systems.water_margin import events as shared
from s3tui.systems.water_margin.characters import titled
from s3tui.systems.water_margin.scene.state import (
    Afflicted,
    Arrived,
    Contested,
    Healed,
    Hurt,
    Learnt,
    Left,
    Poisoned,
    Sickened,
    Tired,
)

if TYPE_CHECKING:
    from s3tui.systems.water_margin.scene.scene import Scene

_POISON = ("It weakens", "It is held", "It gains")
_FATIGUE = ("Fresh", "Fatigue 1-2", "Fatigue 3+")
_HARM = ("Damage 1-3", "Damage 4-6", "Damage 7+")
_CONTEST = ("Ahead", "Level", "Behind")


def tell(scene: "Scene", events: Sequence[Event]) -> Iterator[Beat]:
    detail, hero, steps = shared.arithmetic(events), scene.cast[0][0], scene.scenario.steps
    departed = ""
    for event in events:
        yield from shared.tell(scene.cast, event, detail)
        match event:
            case Arrived(step=step) if step != departed:
                yield Beat(steps[step].name, "heading")
            case Left(step=departed, way=index, lost=lost):
                way = steps[departed].ways[index]
                yield Beat(
                    (way.failure if lost else way.success) or _summary(way.name, lost), "prose"
                )
            case Afflicted(name=name, over=True):
                yield Beat(f"{hero} is rid of {name}.", "good")
            case Afflicted(name=name):
                yield Beat(f"{name} takes hold of {hero}.", "bad")
            case Tired(fatigue=fatigue):
                text = f"The miles tell on {hero}." if fatigue else f"{hero} takes the miles well."
                yield Beat(text, "bad" if fatigue else "good", detail)
            case Hurt(cause=cause, damage=damage):
                yield Beat(f"The {cause} does {damage} damage.", "bad", detail)
            case Poisoned(name=name, attack=attack, defence=defence, weakened=weakened):
                after = f"It weakens by {weakened}" if weakened else f"Its damage is {event.damage}"
                text = f"{name} attacks with {attack}, and {hero} answers with {defence}. {after}."
                yield Beat(text, "bad" if attack > defence else "good", detail)
            case Sickened(name=name, damage=damage, severity=severity, duration=duration):
                harm = f"{damage} {severity} damage" if damage else "no damage"
                text = f"{name} does {harm} today, with {duration} of its duration left."
                yield Beat(text, "bad" if damage else "plain")
            case Healed(severity=severity, points=points):
                yield Beat(f"{hero} heals {points} {severity} damage.", "good")
            case Contested(what=what, winner=None):
                yield Beat(f"{what}: neither gives way.", detail=detail)
            case Contested(what=what, winner=int(winner), degree=degree):
                text = f"{what}: {scene.cast[winner][0]} prevails, by {degree or 'a hair'}."
                yield Beat(text, "bad" if winner else "good", detail)
            case Learnt(skill=skill, experience=experience, bonus=bonus, raised=raised):
                rise = f", which raises it to {bonus:+}" * raised
                yield Beat(
                    f"{hero} gains {experience} experience in {titled(skill)}{rise}.", "good"
                )


def _summary(way: str, lost: bool) -> str:
    return f"{way}: {'it comes to nothing' if lost else 'done'}."


def stakes(scene: "Scene", events: Sequence[Event], side: Side) -> list[Stake]:
    found: list[Stake] = []
    for event in events:
        found += shared.stakes(scene.cast, event, side)
        match event:
            case Poisoned(attack=attack, defence=defence, weakened=weakened):
                scale, place = _POISON, (not weakened) + (attack > defence)
            case Tired(fatigue=fatigue):
                scale, place = _FATIGUE, (fatigue > 0) + (fatigue > 2)
            case Hurt(damage=damage):
                scale, place = _HARM, (damage > 3) + (damage > 6)
            case Contested(winner=winner):
                scale, place = _CONTEST, (winner != 0) + bool(winner)
            case _:
                continue
        found.append(shared.graded(scale[place], scale, side == "heroes"))
    return shared.first_grade(found)
