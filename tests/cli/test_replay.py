import json
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from s3tui.cli import main
from s3tui.play.game import Game
from s3tui.storage.replays import write_replay
from s3tui.storage.story import escape_markdown
from tests.storage.playing import MIRROR, duel, play

AWKWARD = [
    "<script>alert(1)</script> &amp;",
    "[link](x) ![picture](x) http://a.example www.a.example a@a.example",
    "*a* _b_ `c` ~~d~~ | \\",
    "# heading #",
    "- item",
    "12. item",
    "> quote",
    "---",
]


@pytest.mark.parametrize("text", AWKWARD)
def test_escaped_text_renders_as_itself(text):
    opening, inline, _ = MarkdownIt("gfm-like").parse(escape_markdown(text))
    assert opening.type == "paragraph_open"
    assert [(token.type, token.content) for token in inline.children] == [("text", text)]


def test_the_story_as_markdown(tmp_path, capsys):
    fighter = replace(MIRROR.heroes[0].fighter, name="<b>铁</b>")
    game = play(Game(replace(MIRROR.starring([fighter]), name="*Duel*"), 1))
    write_replay(game, tmp_path / "duel.json", heroes="random", note="cut\x1b[2J short")
    assert main(["replay", str(tmp_path / "duel.json"), "--markdown"]) == 0
    story = capsys.readouterr().out
    assert story.startswith("# \\*Duel\\*\n\nHeroes: random. Seed: 1.\n")
    assert "## Round 1" in story and "&lt;b&gt;铁" in story
    assert "<b>" not in story and "\x1b" not in story


def test_the_last_game_as_json_without_textual():
    saved = duel(10_000, seed=2**64 - 1)
    saved.finish()
    code = "import sys, s3tui.cli as c; sys.exit(c.main() or 'textual' in sys.modules)"
    command = [sys.executable, "-c", code, "replay", "last", "--json"]
    document = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    game = saved.game
    assert (document["seed"], document["score"]) == (2**64 - 1, game.outcome.score)
    assert len(document["events"]) == sum(len(step.events) for step in game.history)


def test_bad_input(home, capsys):
    save = Path(__file__).parents[1] / "storage" / "format-1" / "save.json"
    write_replay(duel().game, home / "duel.json")
    for words, cause in [
        (["missing.json"], "cannot read `missing.json`"),
        ([home], "cannot read"),
        (["last"], "no game has been finished"),
        ([save], "is not a replay"),
        ([home / "duel.json"], "needs a terminal"),
        ([home / "duel.json", "--json", "--markdown"], "not both"),
    ]:
        assert main(["replay", *map(str, words)]) == 2
        assert cause in capsys.readouterr().err
