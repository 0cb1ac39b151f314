"""The stat blocks of the characters, feats and scenes of d10 skills."""

from collections.abc import Iterator, Sequence

from s3tui.engine.blocks import Figure, Row, Section, StatBlock, facts
from s3tui.engine.entries import Entry
from s3tui.engine.text import counted, paragraphs
from s3tui.systems.blocks import (
    boxes,
    rule_block,
    rule_row,
    scenario_block,
    sheet_block,
    team,
    told,
)
from s3tui.systems.d10 import teaching, text
from s3tui.systems.d10.activity import Scene
from s3tui.systems.d10.characters import AVERAGE_ATTRIBUTE, Character, Check, Feat, titled
from s3tui.systems.d10.spec import Act, Approach, Script, Task
from s3tui.systems.d10.training import pool, training_of
from s3tui.systems.d10.vocabulary import VOCABULARY


def stat_block(entry: Entry) -> StatBlock | None:
    """Returns the block of one of the system's entries."""
    match entry:
        case Character():
            return _character(entry)
        case Feat():
            return rule_block(entry, "feat", _feat_on_offer(entry))
        case Script():
            return _scene(Scene(entry))
    return None


def _feat_on_offer(feat: Feat) -> str:
    """Returns a feat's rule and its price."""
    price = f"It costs {feat.cost} XP, and needs {titled(feat.skill)} {feat.level}."
    return f"{teaching.feat_rule(feat)} {price}"


def _character(sheet: Character) -> StatBlock:
    """Returns a character's block, with a blank for XP."""
    attributes = [f"{titled(name)} {value}" for name, value in sheet.attributes.items()]
    others = f"{'any other' if attributes else 'all'} {AVERAGE_ATTRIBUTE}"
    figures = {
        "Attributes": ", ".join([*attributes, others]),
        "Skills": ", ".join(text.ranks_in_words(training_of(sheet))) or "none",
        "XP": str(sheet.xp or ""),
    }
    feats = (rule_row(feat, teaching.feat_rule(feat)) for feat in sheet.feats)
    return sheet_block(sheet, (*facts(figures), *feats), [boxes("XP", 0)])


def _scene(scene: Scene) -> StatBlock:
    """Returns a scene's block: its acts, the feats on offer, and its cast."""
    script = scene.scenario
    acts = (_act(scene, act, number) for number, act in enumerate(script.acts, 1))
    feats = (rule_row(feat, _feat_on_offer(feat)) for feat in script.feats)
    sections = (
        Section("Acts", blocks=tuple(acts)),
        Section("Feats on offer between acts", tuple(feats)),
        team("Heroes", ((one.name, _character(one)) for one in script.heroes)),
        team("Foes", ((one.name, _character(one)) for one in script.foes)),
    )
    goal = "In each act, finish every task of the heroes' that is not optional, in time."
    rows = told({"Goal": goal, "Victory": script.victory})
    return scenario_block(script, rows, sections, VOCABULARY, ("task", "chance_die"))


def _act(scene: Scene, act: Act, number: int) -> StatBlock:
    """Returns an act's block, with boxes for its clock and for each extended task."""
    terms = {
        "Clock": counted(act.rounds, act.interval),
        "Reward": f"{act.xp} XP for each hero" if act.xp else "",
        "Afterwards": "lent levels fade" if act.ends_grants else "",
        "Defeat": act.defeat,
    }
    tasks = (_task(scene, act, task) for task in act.tasks.values())
    tracks = [boxes("Clock", act.rounds)]
    for task in act.tasks.values():
        if task.extended:
            tracks += [boxes(task.name, task.dc), boxes(f"{task.name}: 1s", task.dc + 1)]
    return StatBlock(
        act.name,
        f"act {number}",
        tuple(paragraphs(act.opening)),
        (*told(terms), *tasks),
        figures=(Figure(act.name, tuple(tracks)),),
    )


def _task(scene: Scene, act: Act, task: Task) -> Row:
    """Returns a task's row, with a row for each approach under it."""
    members = (scene.characters[who] for who in scene.teams[task.side])
    workers = [one for one in members if task.by in ("", one.id)]
    notes = ["for the foes"] if task.side == "foes" else []
    if task.optional:
        notes.append("optional")
    if task.by:
        notes.append(f"only {workers[0].name} rolls")
    if task.extended:
        successes = counted(task.dc, "success", "successes")
        notes.append(f"extended to {successes}, and lost if {task.dc + 1} dice show 1")
    notes += text.task_terms(act, task, task.after)
    ways = (
        Row(way.name, " ".join(_approach(scene, act, task, way, workers)))
        for way in task.approaches
    )
    return Row(task.name, "; ".join(notes), rows=(*ways, *told({"Done": task.success})))


def _approach(
    scene: Scene, act: Act, task: Task, way: Approach, workers: list[Character]
) -> Iterator[str]:
    """Yields what an approach rolls, each worker's dice by their sheet, and what it risks."""
    yield teaching.check_rule(way)
    yield f"{_pools(way, workers)}."
    if way.against:
        others = scene.scenario.foes if task.side == "heroes" else scene.scenario.heroes
        yield f"It is opposed by {_pools(way.against, others)}."
    if way.contest:
        yield "A tie is a draw."
    if way.setback:
        yield f"A failure costs {counted(way.setback, act.interval)}."


def _pools(check: Check, characters: Sequence[Character]) -> str:
    """Returns the dice that each character has for a check before anything is bought."""
    pools = ((one.name, pool(one, training_of(one), check)) for one in characters)
    return ", ".join(f"{name} ({dice.describe() if dice else 'untrained'})" for name, dice in pools)
