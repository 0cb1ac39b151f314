"""What the arena's benchmarks share: running the command, as a user would."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

PROVING_GROUND = Path(__file__).parent.parent / "tests" / "data" / "proving-ground.toml"


def command(*arguments: object) -> list[str]:
    words = ["arena", *arguments, "--pack", PROVING_GROUND, "--seed", 1, "--json"]
    return [sys.executable, "-m", "s3tui", *map(str, words)]


def arena(*arguments: object) -> dict[str, Any]:
    """The JSON document of one run, which leaves nothing in the user's data folder."""
    with TemporaryDirectory() as home:
        output = subprocess.check_output(command(*arguments), env=os.environ | {"S3TUI_HOME": home})
    document: dict[str, Any] = json.loads(output)
    return document
