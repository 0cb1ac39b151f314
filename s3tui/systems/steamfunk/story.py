"""A conflict's events as a story, and as stakes."""

from collections.abc import Iterator, Sequence

from s3tui.engine.display import Beat, Stake
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, Round
from s3tui.engine.text import counted
from s3tui.systems.cast import favouring
from s3tui.systems.steamfunk.checks import INVOCATION
from s3tui.systems.steamfunk.dice import GRADES
from s3tui.systems.steamfunk.events import (
    Advanced,
    Checked,
    Deed,
    Interlude,
    Invoked,
    Left,
    Marked,
    Paid,
    Stepped,
    Trained,
)
from s3tui.systems.steamfunk.troupe import Troupe

SEVERITIES = ("mild", "serious", "grave")
_SCALE = ("Succeeds", "Tie", "Fails")
_ATTACK_SCALE = ("Hits", "Tie", "Misses")
_DEFENCE_SCALE = ("Holds", "Tie", "Beaten")
_DEEDS = {
    "guard": "takes Full Defense",
    "wait": "holds back",
    "assist": "gives up a turn to help",
    "interpose": "steps into the way",
    "reroll": "spends 1 Vigor on a reroll",
    "opening": "sees an Opening",
    "spoiled": "loses this exchange's work",
    "return": "is back on their feet",
}
_EXITS = {"conceded": "concedes", "folded": "folds", "incapacitated": "is incapacitated"}
_CHECKS = {
    "attack": ("{actor} hits {target} ({subject}).", "{target} holds off {actor} ({subject})."),
    "ploy": ("{actor} gets the upper hand: {subject}.", "{actor} tries for {subject}, in vain."),
    "task": ("{subject}: {actor} makes headway.", "{subject}: {actor} gets nowhere."),
    "dash": ("{actor} wins through to {subject}.", "{actor} cannot get to {subject}."),
    "surmount": ("{actor} puts an end to {subject}.", "{actor} cannot undo {subject}."),
}
NARRATION = {
    f"steamfunk_{aim}_{result}": ("actor", "subject", "target")
    for aim in _CHECKS
    for result in ("done", "foiled")
}


def beats(troupe: Troupe, event: Event) -> Iterator[Beat]:
    names, scene = troupe.names, troupe.scenario
    match event:
        case Round(number):
            yield Beat(f"Exchange {number}", "heading")
        case Deed(who, verb):
            yield Beat(f"{names[who]} {_DEEDS[verb]}.")
        case Stepped(who, zone):
            yield Beat(f"{names[who]} moves to {scene.zones[zone].name}.")
        case Invoked(who, descriptor, paid):
            price = " for 1 Vigor" if paid else ""
            yield Beat(f"{names[who]} invokes {descriptor}{price}: +{INVOCATION}d.")
        case Checked():
            yield _check_beat(troupe, event)
        case Marked(who, slot):
            text = f"{names[who]} takes a {SEVERITIES[slot - 1]} condition: −1d."
            yield Beat(text, favouring(troupe.sides[who], False))
        case Left(who, how):
            yield Beat(f"{names[who]} {_EXITS[how]}.", favouring(troupe.sides[who], False))
        case Advanced(_, task, steps):
            yield Beat(f"{scene.tasks[task].name}: {steps} of {scene.tasks[task].steps}.", "good")
        case Paid(who, vigor):
            yield Beat(f"{names[who]} collects {vigor} Vigor.")
        case Trained(who, skill, rank):
            yield Beat(f"{names[who]} spends {rank} Vigor on {skill.title()} {rank}.")
        case Interlude():
            yield Beat(scene.interlude or "There is a lull before the next conflict.", "prose")


def _check_beat(troupe: Troupe, event: Checked) -> Beat:
    done = event.grade == "win" or (event.grade == "tie" and event.aim not in ("attack", "ploy"))
    words = {"actor": troupe.names[event.actor], "subject": event.subject}
    if event.opponent is not None:
        words["target"] = troupe.names[event.opponent]
    return Beat(
        _CHECKS[event.aim][not done].format_map(words),
        favouring(troupe.sides[event.actor]) if done else "plain",
        keys=(f"steamfunk_{event.aim}_{'done' if done else 'foiled'}",),
        words=words,
        tail=f"({counted(event.sixes, 'six', 'sixes')} to {event.against})",
    )


def stakes(troupe: Troupe, events: Sequence[Event], side: Side) -> Iterator[Stake]:
    for event in events:
        match event:
            case Checked(who, aim, grade=grade) if troupe.sides[who] == side:
                scale = _ATTACK_SCALE if aim == "attack" else _SCALE
                yield Stake(scale[GRADES.index(grade)], scale)
            case Checked(grade=grade):
                yield Stake(_DEFENCE_SCALE[::-1][GRADES.index(grade)], _DEFENCE_SCALE)
            case Marked(who):
                yield Stake(f"{troupe.names[who]} takes a condition")
            case Left(who, "incapacitated"):
                yield Stake(f"{troupe.names[who]} is out")
            case Deed(verb="spoiled"):
                yield Stake("the work is lost")
