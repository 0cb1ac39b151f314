"""Which patches a loaded scenario carries, for a match that is handed it without its packs."""

from hashlib import blake2b

import msgspec

from s3tui.engine.entries import Scenario
from s3tui.packs.patches import PatchSummary

_PATCHES: dict[bytes, tuple[PatchSummary, ...]] = {}
"""By the hash of the content, so that a copy is known too and no scenario is kept alive."""


def record_patches(scenario: Scenario, patches: tuple[PatchSummary, ...]) -> None:
    """Remembers the patches that were in force for a scenario, for `patches_of`."""
    if patches:
        _PATCHES[_digest(scenario)] = patches
    else:
        _PATCHES.pop(_digest(scenario), None)


def patches_of(scenario: Scenario) -> tuple[PatchSummary, ...]:
    """The patches that were in force when `load` last returned this scenario."""
    return _PATCHES.get(_digest(scenario), ())


def _digest(scenario: Scenario) -> bytes:
    """Returns a 16-byte hash of a scenario's whole content."""
    return blake2b(msgspec.json.encode(scenario), digest_size=16).digest()
