"""The help for tables and their keys, read from the docstrings of the structs."""

import ast
import inspect
from functools import cache
from importlib import import_module
from itertools import pairwise

from s3tui.engine.entries import Entry, Scenario
from s3tui.packs.shapes import Key, keys_of

EXTENDS = "The ID of an entry to start from. Its keys are the defaults here."
PATCHES = "The keys to change in entries of the packs in `depends`, by table and then by ID."
PATCHES_WITHIN = "Patches that apply only within one scenario, adventure or campaign, by its ID."
EDIT_ADD = "The items to add to the list that is inherited."
EDIT_REMOVE = "The items to take out of the list that is inherited, by ID or written out."
REMOVE_KEYS = "The inherited keys to drop, as if they had never been written."
WORDS = "What an effect does. Each is an inline table with one of these keys."
NARRATION = "Sentences for the log, with {blanks}, by key."


def explain_table(spec: type) -> str:
    """The docstring of a table's struct, on one line."""
    return " ".join((spec.__doc__ or "").split())


def explain_key(spec: type, key: Key) -> str:
    """The docstring of a key's field, from `spec` or its nearest base. Empty if there is none."""
    texts = (
        docstrings(base.__module__).get((base.__name__, key.attribute)) for base in spec.__mro__
    )
    return next(filter(None, texts), "")


def written_keys(spec: type) -> list[Key]:
    """The keys that an author writes, without those that the loader or a ruling fills in."""
    filled = ("pack", "system", "amendments") if issubclass(spec, Scenario) else ()
    keys = [key for key in keys_of(spec).values() if key.name not in filled]
    return sorted(keys, key=lambda key: issubclass(spec, Entry) and key.name == "id")


@cache
def docstrings(module: str) -> dict[tuple[str, str], str]:
    """The docstring of each field in a module, by class name and field name."""
    try:
        tree = ast.parse(inspect.getsource(import_module(module)))
    except (OSError, TypeError):
        return {}
    texts = {}
    for owner in (node for node in tree.body if isinstance(node, ast.ClassDef)):
        for pair in pairwise(owner.body):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    texts[owner.name, name] = " ".join(text.split())
    return texts
