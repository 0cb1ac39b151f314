"""A replay's story as Markdown."""

import os
import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from s3tui.engine.display import Beat
from s3tui.engine.text import counted, printable
from s3tui.storage.files import write_atomically
from s3tui.storage.records import result_of
from s3tui.storage.replays import Replay

_MARKUP = re.compile(r"[\\`*_\[\]#|~$]|:(?=//)|(?<=www)\.|@")
_BLOCK = re.compile(r"^(\d*)([-+=.)])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def story_markdown(replay: Replay, beats: Iterable[Beat]) -> str:
    game = replay.game
    beats = list(beats)
    blocks = [f"# {escaped(game.scenario.name)}", escaped(byline(replay))]
    if all(beat.text != game.scenario.briefing for beat in beats):
        blocks += [f"> {block}" for block in _paragraphs(game.scenario.briefing)]
    for beat in beats:
        if beat.tone == "heading":
            blocks.append(f"## {escaped(beat.text)}")
        else:
            blocks += _paragraphs(beat.text)
    blocks += [f"## {verdict(replay)}", *_paragraphs(closing(replay))]
    return "\n\n".join(blocks) + "\n"


def export_story(replay: Replay, beats: Iterable[Beat], beside: Path) -> Path:
    """Writes the story next to a file, under a name that overwrites nothing else."""
    story = story_markdown(replay, beats).encode()
    for number in count(1):
        path = beside.with_name(f"{beside.stem}{f'-{number}' * (number > 1)}.md")
        if not os.path.exists(path):
            break
    write_atomically(path, story)
    return path


def byline(replay: Replay) -> str:
    players = (("Heroes", replay.heroes), ("Foes", replay.foes), ("Seed", str(replay.game.seed)))
    return " ".join(f"{part}: {name}." for part, name in players if name)


def verdict(replay: Replay) -> str:
    outcome = replay.game.outcome
    if outcome is None:
        return "Unfinished"
    unit = {"adventure": "scene", "campaign": "stop"}.get(replay.game.scenario.kind, "round")
    return f"{result_of(outcome.score)} after {counted(outcome.rounds, unit)}"


def closing(replay: Replay) -> str:
    game = replay.game
    epilogue = game.position.activity.epilogue(game.outcome) if game.outcome else ""
    return "\n\n".join(filter(None, (epilogue, replay.note)))


def escaped(text: str) -> str:
    """One line that renders as exactly this text: no emphasis, link, list or HTML."""
    line = _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))
    return _BLOCK.sub(r"\1\\\2", line).translate(_ENTITIES)


def _paragraphs(text: str) -> list[str]:
    return [escaped(block) for block in re.split(r"\n\s*\n", text) if block.strip()]
