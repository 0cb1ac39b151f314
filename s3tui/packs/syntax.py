"""From a file's bytes to plain data, as TOML or JSON."""

import json
import re
import tomllib
from typing import Any

from s3tui.packs.lines import STRING_OR_COMMENT, json_keys
from s3tui.packs.problems import Unreadable
from s3tui.packs.words import MOST_DEPTH, quoted

# What a line that will not parse may hold, and the fix.
_COMMON_MISTAKES = (
    ("^```", "remove the ``` lines around the pack"),
    ("[“”‘’]", "use straight quotes"),
    ("[\u2212\u2013]\\s*[0-9]", "use a plain hyphen as the minus sign"),
    (r"\b(True|False|TRUE|FALSE)\b", "write true or false in lower case"),
)
_TOML_MISTAKES = (
    *_COMMON_MISTAKES,
    (
        r"^\s*(\[[^=]*[^\x00-\x7f][^=]*$|[^=]*[^\x00-\x7f][^=]*=)",
        "put a key that is not ASCII in quotes",
    ),
    (r"^\s*[\w-]+\s*:", "TOML writes `key = value`"),
    (r"(^|[{,\[.])\s*[\w-]+ +[\w-][\w -]*[=\]]", "put a key with spaces in quotes"),
    (r"=\s*\[?\s*(?!true|false)[^\W\d]", "put text in quotes"),
    (r"\{[^}]*$", "a table in { } must fit on one line"),
    (r",\s*\}", "remove the comma before }"),
)
_JSON_MISTAKES = (
    *_COMMON_MISTAKES,
    (r"//|/\*|#", "JSON has no comments"),
    (r",\s*[}\]]|^\s*[}\]]", "JSON allows no comma after the last entry"),
    ("'", "JSON needs double quotes"),
)
_JSON_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?')


def decode(data: bytes) -> str:
    """Decodes UTF-8, UTF-16 or UTF-32 to text with plain line feeds. Raises `Unreadable`."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise Unreadable("this is not Unicode text; save the file as UTF-8", line) from None
    return re.sub("\r+\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def is_json(text: str, suffix: str) -> bool:
    """Whether a file is to be parsed as JSON: its suffix says so, or it starts with `{`."""
    return suffix.lower() == ".json" or text.lstrip().startswith("{")


def parse(text: str, as_json: bool) -> dict[str, Any]:
    """Parses TOML or JSON. Raises `Unreadable` with the line and, if it can, a likely fix."""
    if not text.strip():
        return {}
    strings = _JSON_STRING if as_json else STRING_OR_COMMENT
    text = _plain_spaces(text, strings)
    _check_depth(strings.sub(lambda match: "s" + "\n" * match[0].count("\n"), text))
    try:
        data = _parse_json(text) if as_json else tomllib.loads(text)
    except json.JSONDecodeError as error:
        message = f"not valid JSON at column {error.colno}: {error.msg.lower()}"
        fix = _advice_for_line(text, error.lineno, _JSON_MISTAKES, strings)
        raise Unreadable(message + fix, error.lineno) from None
    except tomllib.TOMLDecodeError as error:
        raise _toml_fault(str(error), text) from None
    except ValueError:
        raise Unreadable("a number has far too many digits") from None
    if not isinstance(data, dict):
        raise Unreadable("this must be one JSON object, in { }", 1)
    return data


def _plain_spaces(text: str, strings: re.Pattern[str]) -> str:
    """The text with unusual Unicode spaces made plain, except within `strings`.

    Such spaces come with text that is pasted from a page or typed with an input method.
    """
    odd = "[\xa0\u2000-\u200b\u202f\u3000\ufeff]"
    if not re.search(odd, text):
        return text
    return re.sub(f"({strings.pattern})|{odd}", lambda match: match[1] or " ", text)


def _check_depth(bare: str) -> None:
    """Raises `Unreadable` if text, with its strings removed, is nested too deeply.

    Parsers recurse on brackets, and take quadratic time over a long dotted key.
    """
    depth = dots = 0
    for match in re.finditer(r"[\[\]{}.,=\n]", bare):
        mark = match[0]
        if mark in "[{":
            depth += 1
        elif mark in "]}":
            depth -= 1
        dots = dots + 1 if mark == "." else 0
        if max(depth, dots) > MOST_DEPTH:
            line = bare.count("\n", 0, match.start()) + 1
            raise Unreadable(f"nested too deeply; the limit is {MOST_DEPTH} levels", line)


def _parse_json(text: str) -> Any:
    """Parses JSON, and raises `Unreadable` if an object repeats a key."""
    repeats = False

    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal repeats
        values = dict(pairs)
        repeats = repeats or len(values) < len(pairs)
        return values

    data = json.loads(text, object_pairs_hook=table)
    if not repeats:
        return data
    seen = set()
    for trail, line in json_keys(text):
        if trail in seen:
            raise Unreadable(f"the key {quoted(str(trail[-1]))} is given twice; keep one", line)
        seen.add(trail)
    return data


def _toml_fault(error: str, text: str) -> Unreadable:
    """Rewords an error from `tomllib` for an author, with its line and a likely fix."""
    place = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)$", error)
    line = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
    cause = error[: place.start()] if place else error
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return Unreadable("this key or table is given twice; keep one", line)
    column = f" at column {place[2]}" if place and place[2] else ""
    fix = _advice_for_line(text, line, _TOML_MISTAKES, STRING_OR_COMMENT)
    return Unreadable(f"not valid TOML{column}: {cause[:1].lower()}{cause[1:200]}{fix}", line)


def _advice_for_line(
    text: str, line: int, mistakes: tuple[tuple[str, str], ...], strings: re.Pattern[str]
) -> str:
    """Advice on the first of the common `mistakes` that a line shows, or an empty string."""
    bare = strings.sub('""', text.split("\n")[line - 1][:200])
    return next((f"; {fix}" for pattern, fix in mistakes if re.search(pattern, bare)), "")
