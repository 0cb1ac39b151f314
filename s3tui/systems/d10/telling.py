"""The story of a scene's events, and what they mean for a preview."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from s3tui.engine.display import Beat, Stake, Tone
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, Thrown
from s3tui.engine.text import counted
from s3tui.systems.d10.characters import titled
from s3tui.systems.d10.state import ActOpened, Bought, Ended, Helped, Refunded, Rewarded, Worked

if TYPE_CHECKING:
    from s3tui.systems.d10.scene import Scene

ENDINGS = {
    "success": "The work is done.",
    "ruined": "What had to be done is ruined.",
    "outdone": "The other side got there first.",
    "out_of_time": "Time has run out.",
}
_GRADES = {
    "done": "done",
    "stride": "good headway",
    "progress": "some headway",
    "nothing": "no headway",
    "drawn": "a draw",
    "failed": "a failure",
    "botched": "a botch",
    "collapsed": "too many 1s, and all the work is lost",
}
_SINGLE = ("Success", "Failure")
_EXTENDED = ("Done", "Gain 3+", "Gain 1-2", "No gain", "All lost")
_HELP = ("+3 or more", "+2 dice", "+1 die", "No help")


def tell(scene: "Scene", events: Sequence[Event]) -> Iterator[Beat]:
    names = [name for name, _ in scene.cast]
    rows = [row for event in events if isinstance(event, Thrown) for row in event.rows]
    detail = tuple(f"{r.label}: {' '.join(map(str, r.faces))}; {r.arithmetic}" for r in rows)
    for event in events:
        match event:
            case ActOpened(act=number):
                act = scene.scenario.acts[number]
                yield Beat(act.name, "heading")
                if act.opening:
                    yield Beat(act.opening, "prose")
            case Worked():
                yield from _worked(scene, event, detail)
            case Helped(actor=actor, ally=ally, dice=dice):
                gain = f"+{counted(dice, 'die', 'dice')}" if dice else "to no effect"
                yield Beat(f"{names[actor]} helps {names[ally]}: {gain}.", detail=detail)
            case Rewarded(xp=xp):
                yield Beat(f"Each hero earns {xp} XP.", "good")
            case Bought(actor=actor, what=what, price=price):
                yield Beat(f"{names[actor]} learns {what} for {price or 'no'} XP.")
            case Refunded(actor=actor, skill=skill, level=level, banked=banked):
                bank = f", with {banked} XP toward the next level" if banked else ""
                yield Beat(f"{names[actor]}'s lent {titled(skill)} fades, leaving {level}{bank}.")
            case Ended(ending=ending):
                yield Beat(ENDINGS[ending], "good" if ending == "success" else "bad")


def _worked(scene: "Scene", event: Worked, detail: tuple[str, ...]) -> Iterator[Beat]:
    act = scene.scenario.acts[event.act]
    task, progress = act.tasks[event.task], event.progress
    text = f"{scene.cast[event.actor][0]}, {task.name}: {_GRADES[event.grade]}"
    if task.extended and event.grade in ("stride", "progress", "nothing", "botched"):
        ones = f"; ones rolled: {progress.ones}, and {task.dc + 1} undo it" * bool(progress.ones)
        text += f" ({progress.successes} of {task.dc}{ones})"
    text += ". There is no second try." if progress.status == "ruined" else "."
    if event.rounds:
        change = "gains" if event.rounds > 0 else "loses"
        text += f" The clock {change} {counted(abs(event.rounds), act.interval)}."
    tone: Tone = "plain"
    if event.grade in ("done", "failed", "botched", "collapsed"):
        tone = "good" if (event.grade == "done") == (task.side == "heroes") else "bad"
    yield Beat(text, tone, detail)
    if event.grade == "done" and task.success:
        yield Beat(task.success, "prose")


def stakes(scene: "Scene", events: Sequence[Event], side: Side) -> Iterator[Stake]:
    for event in events:
        if isinstance(event, Helped):
            yield Stake(_HELP[max(0, 3 - event.dice)], _HELP)
        elif isinstance(event, Worked):
            task = scene.scenario.acts[event.act].tasks[event.task]
            scale = _EXTENDED if task.extended else _SINGLE
            places = {"done": 0, "stride": 1, "progress": 2, "collapsed": 4}
            label = scale[places.get(event.grade, 3) if task.extended else event.grade != "done"]
            yield Stake(label, scale if task.side == side else scale[::-1])
            if event.grade in ("drawn", "botched"):
                yield Stake(_GRADES[event.grade])
            if event.rounds < 0:
                yield Stake("time lost")
            if event.progress.status == "ruined":
                yield Stake("ruined for good")
        elif isinstance(event, Ended):
            won = (event.ending == "success") == (side == "heroes")
            yield Stake("you win the scene" if won else "you lose the scene")
