"""`s3tui replay`: step through a game, or export its story."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from s3tui.cli.common import add_common, say, say_json, warn, write
from s3tui.engine.display import Beat
from s3tui.engine.entries import full_id
from s3tui.engine.errors import BadInput
from s3tui.engine.home import user_path
from s3tui.storage.old_files import prepare_home
from s3tui.storage.replays import Replay, find_replay, read_replay
from s3tui.storage.story import closing, story_markdown, story_of
from s3tui.ui.narration import Narrator


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui replay` to its parser."""
    parser.add_argument(
        "file",
        type=user_path,
        metavar="FILE",
        help="a path, a name in your replays folder, or `last` for your latest game",
    )
    parser.add_argument("--markdown", action="store_true", help="print the story as Markdown")
    add_common(parser)


def run(args: Namespace) -> int:
    """Opens a replay in the viewer, or prints it as JSON or Markdown."""
    if args.json and args.markdown:
        raise BadInput("give `--json` or `--markdown`, not both")
    if str(args.file) == "last":
        prepare_home(warn)
    path = find_replay(args.file)
    replay = read_replay(path)
    if args.json:
        say_json(_document(replay))
    elif args.markdown:
        story = story_markdown(story_of(replay, _beats(replay)))
        if sys.stdout.isatty():
            say(story.rstrip())
        else:
            write(story.encode())  # a file is UTF-8, whatever the locale
    else:
        return _watch(path, args.pack)
    return 0


def _beats(replay: Replay) -> list[Beat]:
    """The narration of a replay's whole game, in order."""
    narrator = Narrator(replay.narration, replay.game.seed)
    return [beat for entry in replay.game.history for beat in narrator.tell(entry)]


def _document(replay: Replay) -> dict[str, object]:
    """The JSON document that `replay --json` prints."""
    game, outcome = replay.game, replay.game.outcome
    return {
        "scenario": full_id(game.scenario),
        "name": game.scenario.name,
        "seed": game.seed,
        "heroes": replay.heroes,
        "foes": replay.foes,
        "decisions": game.decisions,
        "score": outcome and outcome.score,
        "ending": outcome and outcome.ending,
        "rounds": outcome and outcome.rounds,
        "story": [beat.text for beat in _beats(replay)],
        "epilogue": closing(replay),
        "events": [event for entry in game.history for event in entry.events],
    }


def _watch(path: Path, packs: list[Path]) -> int:
    """Opens a replay in the app, and returns the exit status."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise BadInput("stepping through a replay needs a terminal; try `--markdown` or `--json`")
    from s3tui.packs.library import Library
    from s3tui.ui.app import S3App

    return S3App(Library(packs), lambda app: app.show_replay(path)).play()
