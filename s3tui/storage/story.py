"""A replay's story as Markdown."""

import re
from collections.abc import Iterable
from pathlib import Path

from s3tui.engine.display import Beat
from s3tui.engine.text import counted, single_spaced
from s3tui.storage.files import unused_path, write_atomically
from s3tui.storage.records import StoryText, verdict_of
from s3tui.storage.replays import Replay

_MARKUP = re.compile(r"[\\`*_\[\]#|~$]|:(?=//)|(?<=www)\.|@")
_BLOCK = re.compile(r"^(\d*)([-+=.)])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def story_of(replay: Replay, beats: Iterable[Beat]) -> StoryText:
    """Returns a replay's story: the given narration, with its title, briefing and verdict."""
    game = replay.game
    return StoryText(
        title=game.scenario.name,
        seed=str(game.seed),
        byline=byline(replay),
        briefing=game.scenario.briefing,
        beats=[Beat(beat.text, beat.tone) for beat in beats],
        verdict=verdict(replay),
        closing=closing(replay),
        finished=game.outcome is not None,
    )


def story_markdown(story: StoryText) -> str:
    """Returns a story as a Markdown document."""
    blocks = [f"# {escape_markdown(story.title)}", escape_markdown(story.byline)]
    if all(beat.text != story.briefing for beat in story.beats):
        blocks += [f"> {block}" for block in _paragraphs(story.briefing)]
    for beat in story.beats:
        if beat.tone == "heading":
            blocks.append(f"## {escape_markdown(beat.text)}")
        else:
            blocks += _paragraphs(beat.text)
    blocks += [f"## {story.verdict}", *_paragraphs(story.closing)]
    return "\n\n".join(blocks) + "\n"


def export_story(story: StoryText, beside: Path) -> Path:
    """Writes the story next to a file, under a name that overwrites nothing else."""
    path = unused_path(beside.with_suffix(".md"))
    write_atomically(path, story_markdown(story).encode())
    return path


def byline(replay: Replay) -> str:
    """Names the players of both sides, the seed, and how many rulings were made."""
    game = replay.game
    parts = {"Heroes": replay.heroes, "Foes": replay.foes, "Seed": str(game.seed)}
    if game.rulings:
        parts["Rulings"] = str(game.rulings)
    return " ".join(f"{part}: {name}." for part, name in parts.items() if name)


def verdict(replay: Replay) -> str:
    """Words the result and the length of the game, or returns "Unfinished"."""
    outcome = replay.game.outcome
    if outcome is None:
        return "Unfinished"
    unit = {"adventure": "scene", "campaign": "stop"}.get(replay.game.scenario.kind, "round")
    return f"{verdict_of(outcome.score, replay.seats)} after {counted(outcome.rounds, unit)}"


def closing(replay: Replay) -> str:
    """Returns the epilogue, followed by the replay's note."""
    game = replay.game
    epilogue = game.position.activity.presenter.epilogue(game.outcome) if game.outcome else ""
    return "\n\n".join(filter(None, (epilogue, replay.note)))


def escape_markdown(text: str) -> str:
    """Escapes text as one line of Markdown that has no emphasis, link, list or HTML."""
    line = _MARKUP.sub(r"\\\g<0>", single_spaced(text))
    return _BLOCK.sub(r"\1\\\2", line).translate(_ENTITIES)


def _paragraphs(text: str) -> list[str]:
    """Splits text at blank lines, and escapes each paragraph."""
    return [escape_markdown(block) for block in re.split(r"\n\s*\n", text) if block.strip()]
