"""The types of the keys that name a zone, a fighter or a trait of their own fight.

Each is text to the loader. The editor reads `names` and `words` to offer the right choices, and to
keep a mention in step when what it names is renamed.
"""

from typing import Annotated

from msgspec import Meta

SIDES = ("heroes", "foes", "bystanders")
GROUPS = ("self", "other", "allies", "enemies", *SIDES, "everyone")
PLACES = ("", "here", "there")

ZoneId = Annotated[str, Meta(extra={"names": "zones"})]
Place = Annotated[str, Meta(extra={"names": "zones", "words": ("here", "there")})]
ShoveGoal = Annotated[str, Meta(extra={"names": "zones", "words": ("here",)})]
LeapGoal = Annotated[str, Meta(extra={"names": "zones", "words": ("there", "away")})]
Whom = Annotated[str, Meta(extra={"names": "fighters", "words": GROUPS})]
Watched = Annotated[str, Meta(extra={"names": "fighters", "words": SIDES})]
TraitId = Annotated[str, Meta(extra={"names": "traits"})]
