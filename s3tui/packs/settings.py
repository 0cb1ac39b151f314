"""Works out which parts of an entry a patch changes, so that two patches can be compared."""

from collections.abc import Iterator, Mapping
from typing import Any, Final

from msgspec import Struct

from s3tui.engine.entries import Entry
from s3tui.packs.edits import REMOVE, ListEdit, is_listed_once, label_of, removal_key
from s3tui.packs.patches import Place, Setting
from s3tui.packs.shapes import Keyed, OneOf, Shape, keys_of
from s3tui.packs.words import KeyPath, fold

REMOVED: Final = object()
"""The value of a setting that takes away an item or a key."""
_APPENDED: Final = object()
"""The value of a setting that adds an item of which a list may have several."""
_Found = Iterator[tuple[Place, Setting]]


class SettingFinder:
    """Compares what a patch typed with the entry before and after it."""

    def __init__(self, list_edits: Mapping[KeyPath, ListEdit]) -> None:
        self._list_edits = list_edits

    def in_struct(
        self, raw: Mapping[str, Any], old: Any, new: Any, keys: tuple[str, ...], trail: KeyPath
    ) -> _Found:
        """Yields each place in a struct that is changed, with its new value."""
        spec: type = type(new)
        fields = keys_of(spec)
        for typed, item in raw.items():
            here = (*trail, typed)
            if field := fields.get(fold(typed)):
                before, after = getattr(old, field.attribute, None), getattr(new, field.attribute)
                yield from self._in(field.shape, item, before, after, (*keys, field.name), here)
            elif fold(typed) == REMOVE:
                for field in (fields[fold(name)] for name in item):
                    value = getattr(new, field.attribute)
                    yield Place((*keys, field.name)), Setting(value, raw, here)

    def _in(
        self, shape: Shape, raw: Any, old: Any, new: Any, keys: tuple[str, ...], trail: KeyPath
    ) -> _Found:
        """Yields the places that one key changes. Only tables and edited lists have several."""
        if edit := self._list_edits.get(trail):
            yield from _in_list(edit, raw, keys, trail)
        elif isinstance(raw, dict) and isinstance(new, Struct) and not isinstance(new, Entry):
            yield from self.in_struct(raw, old, new, keys, trail)
        elif isinstance(raw, dict) and isinstance(shape, Keyed):
            yield from self._in_keyed(shape, raw, old or {}, new, keys, trail)
        else:
            yield Place(keys), Setting(new, raw, trail)

    def _in_keyed(
        self, shape: Keyed, raw: Any, old: Any, new: Any, keys: tuple[str, ...], trail: KeyPath
    ) -> _Found:
        """Yields the places that are changed in a table such as `skills`."""
        removal = removal_key(shape, raw)
        for typed in raw[removal] if removal else ():
            name = _key_of(shape, typed)
            name = next((key for key in old if label_of(key) == label_of(name)), name)
            setting = Setting(new.get(name, REMOVED), raw, (*trail, str(removal)))
            yield Place((*keys, str(name))), setting
        for typed, item in raw.items():
            if typed == removal:
                continue
            name, here = _key_of(shape, typed), (*trail, typed)
            inner, value = (*keys, str(name)), new.get(name, item)
            if name in old or here in self._list_edits:
                yield from self._in(shape.item, item, old.get(name), value, inner, here)
            else:
                yield Place(inner), Setting(value, item, here)


def _in_list(edit: ListEdit, raw: Any, keys: tuple[str, ...], trail: KeyPath) -> _Found:
    """Yields a place for each item that an edit removes or adds. Of two alike, the later holds."""
    for label in edit.removed:
        yield Place(keys, label), Setting(REMOVED, raw, trail)
    for item in edit.added:
        label = label_of(item)
        if isinstance(item, str):
            value: Any = label
        else:
            value = item if is_listed_once(item) or label in edit.removed else _APPENDED
        yield Place(keys, label), Setting(value, raw, trail)


def _key_of(shape: Keyed, typed: Any) -> Any:
    """The key that a table such as `skills` has for what was typed."""
    if isinstance(shape.key, OneOf):
        return shape.key.spellings.get(fold(str(typed)), typed)
    return typed
