"""A policy's keyword arguments, written as in a call: `mine.py:Mine(risk=0.8)`."""

import ast
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from inspect import signature
from typing import Any

from s3tui.engine.errors import BadInput
from s3tui.engine.text import suggestion

PolicyClass = Callable[[], Any]
"""Makes a policy. Decisions load policies, so their protocol cannot be named here."""

# A file's path may have brackets of its own.
_IN_FILE = re.compile(r"(.*?\.py:\w+) *(\(.*)?", re.DOTALL)
_BY_NAME = re.compile(r"([\w.:-]+) *(\(.*)", re.DOTALL)
_UNREADABLE = (ValueError, TypeError, SyntaxError, MemoryError, RecursionError)


def split_call(name: str) -> tuple[str, str]:
    """Splits `Name(risk=0.8)` into the name and the bracketed part, which may be empty."""
    if name.endswith(".py"):
        return name, ""
    call = _IN_FILE.fullmatch(name) or _BY_NAME.fullmatch(name)
    return (call[1], call[2] or "") if call else (name, "")


def keywords(brackets: str) -> dict[str, Any]:
    """Parses bracketed keyword arguments. Each value must be a literal, so no code is run."""
    if not brackets:
        return {}
    with suppress(*_UNREADABLE):
        call = ast.parse(f"policy{brackets}", mode="eval").body
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and not call.args:
            found = {each.arg: ast.literal_eval(each.value) for each in call.keywords if each.arg}
            if len(found) == len(call.keywords):
                return found
    raise BadInput(
        f"cannot read the arguments `{brackets}`: give each once, by name and as a literal, "
        "as in (risk=0.8, style='bold')"
    )


def literal(typed: str) -> Any:
    """Parses a value from `--set` as a Python literal, or else returns it as text."""
    with suppress(*_UNREADABLE):
        return ast.literal_eval({"true": "True", "false": "False"}.get(typed, typed))
    return typed


def with_arguments(
    name: str, policy: Callable[..., Any], arguments: Mapping[str, Any]
) -> PolicyClass:
    """Binds keyword arguments to a policy class. Raises `BadInput` for any it does not take."""
    if not arguments:
        return policy
    taken = signature(policy)
    try:
        taken.bind_partial(**arguments)
    except TypeError:
        known = list(taken.parameters)
        wrong = next((key for key in arguments if key not in known), next(iter(arguments)))
        fix = suggestion(wrong, known) or f"; it takes {', '.join(known) or 'none'}"
        raise BadInput(f"`{name}` has no argument `{wrong}`{fix}") from None
    return partial(policy, **arguments)
