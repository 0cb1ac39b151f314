"""A hero for tests, from the frozen sample of the stored format."""

import json
from pathlib import Path

from s3tui.packs.reading import read_value
from s3tui.systems.s3.heroes.build import Build

STORED_HERO = Path(__file__).parent / "data" / "hero-format-1.json"
OLD_PINE = read_value(json.loads(STORED_HERO.read_bytes())["hero"], Build)
