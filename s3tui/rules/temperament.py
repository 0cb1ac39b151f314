"""How an author scripts a fighter without Python. The rules ignore it; policies read it."""

from typing import Annotated

from msgspec import Meta

from s3tui.engine.entries import Entry

Weight = Annotated[float, Meta(ge=0, le=1)]


class Temperament(Entry, frozen=True, kw_only=True):
    risk: Weight = 0.5
    """From throwing every coin (0) to staking all on one (1)."""
