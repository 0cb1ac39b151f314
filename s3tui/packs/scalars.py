"""Reads single values: flags, numbers, words and text."""

import re
import unicodedata
from typing import Any

from s3tui.engine.text import printable, suggestion
from s3tui.packs.shapes import Flag, Number, OneOf, Text
from s3tui.packs.words import fold, listed, quoted

_MOST_LISTED = 8


class Misread(Exception):
    """A value is not what its key takes. The message says how to mend it."""


def found(raw: object) -> str:
    """Describes a parsed value for an error message, such as "a list" or "the text `x`"."""
    match raw:
        case None:
            return "null"
        case bool():
            return str(raw).lower()
        case int() | float():
            return "a huge number" if abs(raw) >= 1e15 else str(raw)
        case str():
            return f"the text {quoted(raw)}" if raw else "empty text"
        case dict():
            return "a table"
        case list() | tuple():
            return "a list"
    return "a date or time"


def read_scalar(shape: Flag | Number | Text | OneOf, raw: object) -> Any:
    """Checks a parsed value against its shape and returns it tidied. Raises `Misread`."""
    if raw is None:
        raise Misread("this cannot be null; give it a value, or leave it out")
    match shape:
        case Text():
            return _read_text(shape, raw)
        case Number():
            return _read_number(shape, raw)
        case OneOf():
            return _read_choice(shape, raw)
    if not isinstance(raw, bool):
        fix = "; remove the quotes" if raw in ("true", "false") else ""
        raise Misread(f"expected true or false, not {found(raw)}{fix}")
    return raw


def _read_number(shape: Number, raw: object) -> float:
    """Checks a number against its shape's limits, and converts it. Raises `Misread`."""
    wanted = "a whole number" if shape.whole else "a number"
    if isinstance(raw, bool) or not isinstance(raw, int | float):
        in_quotes = isinstance(raw, str) and re.fullmatch(r"\s*[+-]?[0-9.]+\s*", raw)
        fix = "; remove the quotes" if in_quotes else ""
        raise Misread(f"expected {wanted}, not {found(raw)}{fix}")
    if not shape.least <= raw <= shape.most:
        raise Misread(f"{found(raw)} is outside the limits of {shape.least} to {shape.most}")
    if shape.whole and raw != int(raw):
        raise Misread(f"expected {wanted}, not {raw}")
    return int(raw) if shape.whole else float(raw)


def _read_choice(shape: OneOf, raw: object) -> Any:
    """The one of the shape's fixed values that `raw` spells. Raises `Misread`."""
    spelling = fold(raw) if isinstance(raw, str) else raw
    if isinstance(spelling, str | int) and spelling in shape.spellings:
        value = shape.spellings[spelling]
        if type(value) is type(raw):
            return value
    known = [value for value in shape.values if isinstance(value, str)]
    fix = suggestion(spelling[:80], known) if isinstance(spelling, str) else ""
    if fix and len(shape.values) > _MOST_LISTED:
        raise Misread(f"unknown word {quoted(str(raw))}{fix}")
    shown = quoted(raw) if isinstance(raw, str) else found(raw)
    raise Misread(f"expected {listed(shape.values)}, not {shown}{fix}")


def _read_text(shape: Text, raw: object) -> str:
    """Checks text against its shape, and returns it trimmed and normalised. Raises `Misread`."""
    if not isinstance(raw, str):
        fix = "" if isinstance(raw, dict | list | tuple) else "; put it in quotes"
        raise Misread(f"expected text, not {found(raw)}{fix}")
    text = raw.strip()
    if len(text) > shape.most:
        raise Misread(f"{len(text)} characters; the limit is {shape.most}")
    if not (text.isascii() and text.isprintable()):
        text = re.sub("\r\n?|[\u2028\u2029]", "\n", text).replace("\t", " ")
        if printable(text) != text:
            code = ord(next(c for c in text if printable(c) != c))
            raise Misread(f"the text holds the control character U+{code:04X}; remove it")
        if "\n" in text and not shape.prose:
            raise Misread("this must fit on one line; remove the line break")
        text = unicodedata.normalize("NFC", text)
    if len(text) < shape.least:
        raise Misread("this cannot be empty" if not text else f"needs {shape.least} characters")
    if shape.pattern and not re.search(shape.pattern, text):
        raise Misread(f"{quoted(text)} does not have the form `{shape.pattern}`")
    return text
