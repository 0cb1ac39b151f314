"""An adventure's events as a story, and as what is at stake."""

from collections.abc import Iterator, Sequence

from s3tui.engine.display import Beat, Stake, Tone
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.engine.text import paragraphs
from s3tui.systems.s3.aids import Aided, aided_beat
from s3tui.systems.s3.declaration import Declared
from s3tui.systems.s3.gear_text import effects
from s3tui.systems.s3.phrases import arithmetic, stunt_beats
from s3tui.systems.s3.scenes import events as ev
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.recovery import TREATMENTS
from s3tui.systems.s3.scenes.text import WOUND_NAMES
from s3tui.systems.s3.skills import skill_name
from s3tui.systems.s3.throws import GRADES, SUCCESSES

_CHECK = ("Critical", "Success", "At a price", "Disaster")
_PROBE = ("Learn both", "Learn it", "At a price", "Noticed")
_SCALES = {
    "check": _CHECK,
    "craft": _CHECK,
    "desire": _PROBE,
    "fear": _PROBE,
    "appeal": ("For nothing", "Fair price", "Steep price", "Insulted"),
    "threaten": ("Cowed", "Gives in", "Wants a bribe", "Defiant"),
    "approach": ("Won over", "Works", "Falls short", "Fails badly"),
}
_CARE = ("Healed", "Patched", "For Breath", "Botched")
_TREATED = {
    "healed": "{healer} works a small miracle: the {wound} is gone.",
    "patched": "{healer} patches the {wound}.",
    "short": "{healer} cannot quite close the {wound}.",
    "botched": "{healer} makes the {wound} worse.",
}
_RELATIONS: dict[str, tuple[str, Tone]] = {
    "friend": ("is now a friend", "good"),
    "enemy": ("is now an enemy", "bad"),
    "cowed": ("is too frightened for revenge", "good"),
    "spared": ("lives, and knows why", "plain"),
    "dead": ("is dead", "plain"),
}


def tell(plot: Plot, events: Sequence[Event]) -> list[Beat]:
    """Returns the narration of an adventure's events, with the arithmetic of their throws."""
    coins = arithmetic(plot.sheets, events)
    return [beat for event in events for beat in _beats(plot, event, coins)]


def _beats(plot: Plot, event: Event, coins: tuple[str, ...]) -> Iterator[Beat]:
    """The narration of one event. `coins` is the arithmetic of the throws around it."""
    people = plot.scenario.people
    name = plot.cast[getattr(event, "actor", 0)][0]
    match event:
        case ev.SceneOpened():
            yield Beat(event.title, "heading")
        case ev.Recounted():
            yield from (Beat(text, "prose") for text in paragraphs(event.text))
        case ev.PathTaken():
            yield Beat(f"› {event.label}")
        case Declared():
            yield from stunt_beats(plot.sheets[event.who], event, plot.tricks)
        case Aided(who=who):
            yield aided_beat(event, plot.cast[who][0])
        case ev.CheckGraded():
            tone: Tone = "good" if event.grade in SUCCESSES else "bad"
            verdict = event.grade.replace("_", " ")
            text = f"{name} throws {event.total} against {event.against}: {verdict}."
            yield Beat(text, tone, coins)
        case ev.WoundTreated():
            healer, wound = plot.cast[event.healer][0], WOUND_NAMES[event.wound.kind]
            text = _TREATED[event.result].format(healer=healer, wound=wound)
            tone = "good" if event.result in TREATMENTS[:2] else "bad"
            yield Beat(f"{text} ({event.total} against {event.against})", tone, coins)
        case ev.SenseLacking():
            yield Beat(f"Without {event.sense}, {name} has no chance.", "bad")
        case ev.SecretLearned():
            yield Beat(getattr(people[event.person], event.secret), "prose")
        case ev.GuardRaised():
            yield Beat(f"{people[event.person].name} notices, and is on guard.", "bad")
        case ev.RelationChanged():
            text, tone = _RELATIONS[event.relation]
            yield Beat(f"{people[event.person].name} {text}.", tone)
        case ev.ItemMoved():
            verb = "gains" if event.gained else "gives up"
            tone = "good" if event.gained else "bad"
            item = plot.items[event.item]
            yield Beat(f"{name} {verb}: {item.name}. {effects(item)}".rstrip(), tone)
        case ev.PurseChanged():
            change, what = (event.fortune, "Fortune") if event.fortune else (event.breath, "Breath")
            verb = "gains" if change > 0 else "spends"
            yield Beat(f"{name} {verb} {abs(change)} {what}.", "good" if change > 0 else "plain")
        case ev.Mishap():
            wound = WOUND_NAMES[event.wound.kind]
            text = f"{name} takes {'an' if wound[0] in 'ie' else 'a'} {wound}"
            if event.reopened:
                text += ", and a patched wound reopens"
            yield Beat(f"{text}.", "bad")
        case ev.Convalesced():
            yield Beat(f"{name} rests until nothing hurts.", "good")
        case ev.Rebalanced():
            lowered, raised = skill_name(event.lowered), skill_name(event.raised)
            yield Beat(f"{name} lets {lowered} slip, and works at {raised}.")


def stakes(plot: Plot, events: Sequence[Event], side: Side) -> Iterator[Stake]:
    """The results that a preview counts in these events."""
    for event in events:
        match event:
            case ev.CheckGraded():
                scale = _SCALES[event.purpose]
                yield Stake(scale[GRADES.index(event.grade)], scale)
            case ev.WoundTreated():
                yield Stake(_CARE[TREATMENTS.index(event.result)], _CARE)
            case ev.Mishap():
                yield Stake("you are hurt")
            case ev.RelationChanged(relation="enemy"):
                yield Stake("makes an enemy")
