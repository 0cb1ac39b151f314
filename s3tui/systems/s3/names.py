"""What rules text calls the zones, fighters and traits that effects refer to by ID."""

from collections.abc import Mapping

_SMALL_WORDS = ("a", "an", "and", "in", "of", "on", "the", "to", "with")


def titled(id: str) -> str:
    """Turns an ID into a name in title case."""
    first, *rest = id.replace("-", " ").replace("_", " ").split() or [id]
    words = (word if word in _SMALL_WORDS else word.title() for word in rest)
    return " ".join([first.title(), *words])


class Names:
    """An author's names by ID. An ID that has none here is made into words."""

    def __init__(
        self, zones: Mapping[str, str], fighters: Mapping[str, str], traits: Mapping[str, str]
    ) -> None:
        self._zones = zones
        """Each as it reads in mid-sentence, with any article."""
        self._fighters = fighters
        self._traits = traits

    def zone(self, id: str) -> str:
        """Returns a zone's name for mid-sentence, such as "the timber yard"."""
        return self._zones.get(id) or f"the {titled(id).lower().removeprefix('the ')}"

    def fighter(self, id: str) -> str:
        """Returns the name of the fighters whom an effect calls by this ID or name."""
        return self._fighters.get(id) or titled(id)

    def trait(self, id: str) -> str:
        """Returns a trait's name."""
        return self._traits.get(id) or titled(id)


NO_NAMES = Names({}, {}, {})
"""For text that is made outside any fight."""
