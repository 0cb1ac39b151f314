"""Finds where the patches of two packs disagree, and whether a third pack settles it."""

from collections.abc import Iterable, Iterator

from s3tui.engine.entries import Fault
from s3tui.packs.patches import Patch, Place
from s3tui.packs.settings import REMOVED
from s3tui.packs.words import quoted


def clashes(
    patches: Iterable[Patch], earlier: Iterable[Patch], everyone: Iterable[Patch]
) -> Iterator[Fault]:
    """Yields a fault for each place where `patches` disagree with an `earlier` pack's.

    A pack may overrule those that it depends on. So a disagreement is no clash if a pack among
    `everyone` depends on both, and patches that place too.
    """
    rivals, settlers = _by_target(earlier), _by_target(everyone)
    for patch in patches:
        target = (patch.within, patch.target)
        for rival in rivals.get(target, ()):
            if rival.by in patch.follows:
                continue
            above = [one for one in settlers[target] if {patch.by, rival.by} <= one.follows]
            settled = [place for settler in above for place in settler.settings]
            for ours, theirs in _disagreements(patch, rival):
                inner = theirs if ours.covers(theirs) else ours
                if not any(place.covers(inner) for place in settled):
                    yield Fault(patch.settings[ours].trail, _message(patch, ours, rival, theirs))


def _by_target(patches: Iterable[Patch]) -> dict[tuple[str, str], list[Patch]]:
    """Patches by the scenario that they are confined to, and the entry that they change."""
    grouped: dict[tuple[str, str], list[Patch]] = {}
    for patch in patches:
        grouped.setdefault((patch.within, patch.target), []).append(patch)
    return grouped


def _disagreements(patch: Patch, rival: Patch) -> Iterator[tuple[Place, Place]]:
    """Yields each pair of overlapping places to which two patches do different things."""
    wholes = [place for place in rival.settings if not place.item]
    for ours in patch.settings:
        if ours in rival.settings and not _agree(patch, rival, ours):
            yield ours, ours
        # An item can overlap only with itself or with a whole, which keeps long lists quick.
        for theirs in wholes if ours.item else rival.settings:
            if ours != theirs and (ours.covers(theirs) or theirs.covers(ours)):
                yield ours, theirs


def _agree(patch: Patch, rival: Patch, place: Place) -> bool:
    """Whether two patches put the same in one place."""
    ours, theirs = patch.settings[place], rival.settings[place]
    if ours.value == theirs.value:
        return True
    # An entry that both name may look different to them, if one depends on a pack that patches it.
    shared = patch.references.keys() & rival.references.keys()
    owners = ((patch.references[key].owner, rival.references[key].owner) for key in shared)
    return ours.raw == theirs.raw and all(first.id == second.id for first, second in owners)


def _message(patch: Patch, ours: Place, rival: Patch, theirs: Place) -> str:
    """Says what another pack does to the same place, and the ways out."""
    item = "the same item" if theirs.item.startswith(("{", "[")) else _shown(theirs.item)
    values = (patch.settings[ours].value, rival.settings[theirs].value)
    if not theirs.item:
        does = "replaces this whole list" if ours.item else "gives this another value"
    elif rival.settings[theirs].value is REMOVED:
        does = f"removes {item} here"
    else:
        does = f"adds {item} here"
    if ours == theirs and ours.item and REMOVED not in values:
        does += ", with other keys"
    ways = "disable one, or settle it by patching this in a pack that depends on both"
    return f"the pack `{rival.by}` {does}; add `{rival.by}` to `depends` to overrule it, {ways}"


def _shown(label: str) -> str:
    """An item's label as authors spell IDs."""
    return quoted(label.replace("_", "-"))
