"""Lays out a pack's data as TOML the way that authors write it: on one line where that fits.

`tomli_w` gives every item of a list a line of its own, so here it only quotes keys and values.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import toml

WIDTH = 100


def toml_text(header: Mapping[str, Any], tables: Mapping[str, Mapping[str, Any]]) -> str:
    """TOML for the keys at the top of a pack, and then for each table's entries by ID."""
    lines = list(_body("", header))
    for table, entries in tables.items():
        for name, entry in entries.items():
            path = f"{_key(table)}.{_key(name)}"
            lines += ["", f"[{path}]", *_body(path, entry)]
    return "\n".join(lines) + "\n"


def _body(path: str, table: Mapping[str, Any]) -> Iterator[str]:
    """The lines of the table at a dotted path. Tables too long for a line come after the rest."""
    sections: list[str] = []
    for name, value in table.items():
        line = f"{_key(name)} = {_inline(value)}"
        inner = f"{path}.{_key(name)}".removeprefix(".")
        if len(line) <= WIDTH or not isinstance(value, dict | list):
            yield line
        elif isinstance(value, dict):
            sections += ["", f"[{inner}]", *_body(inner, value)]
        elif _needs_sections(value):
            for item in value:
                sections += ["", f"[[{inner}]]", *_body(inner, item)]
        else:
            yield f"{_key(name)} = ["
            yield from (f"    {_inline(item)}," for item in value)
            yield "]"
    yield from sections


def _needs_sections(items: list[Any]) -> bool:
    """Whether a list holds only tables, and one of them is too long for a line."""
    all_tables = all(isinstance(item, dict) for item in items)
    return all_tables and any(len(f"    {_inline(item)},") > WIDTH for item in items)


def _inline(value: Any) -> str:
    """A value on one line."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(name)} = {_inline(item)}" for name, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return toml.encode({"value": value}).decode().removeprefix("value = ").rstrip("\n")


def _key(name: object) -> str:
    """A key, in quotes if it needs them."""
    return toml.encode({str(name): 0}).decode().removesuffix(" = 0\n")
