"""What programs can rely on, a line for each thing. It must run on a release's code as well."""

import inspect
import io
import json
from argparse import ArgumentParser, _SubParsersAction
from contextlib import redirect_stdout
from importlib import import_module
from pkgutil import iter_modules
from typing import get_args

import s3tui_ai
from msgspec import Struct
from msgspec.structs import fields

import s3tui
from s3tui import cli
from s3tui.packs.library import Library
from s3tui.systems import load_system, system_ids

PRINTERS = (
    "odds 10/2 8",
    "odds 10",
    "roll 10/2 8 --seed 1",
    "pack list",
    "pack new {folder}/new.toml",
    "pack check {folder}/new.toml",
    "policy list",
    "policy new {folder}/bot.py",
    "replay last",
    "solve mirror --pack {data}/proving-ground.toml",
    "arena gambler steady random --scenario mirror --pack {data}/proving-ground.toml --games 2"
    " --jobs 1 --seed 1 --balance",
)
DATA_KEYS = {"distribution", "events", "endings", "balance"}
"""What is below these depends on the game played."""


def exports():
    for name in s3tui.__all__:
        yield from described(f"s3tui.{name}", getattr(s3tui, name))
    for module in iter_modules(s3tui_ai.__path__):
        path = f"s3tui_ai.{module.name}"
        if policy := getattr(import_module(path), module.name.title(), None):
            yield from described(f"{path}.{policy.__name__}", policy)


def environment():
    return described("s3tui.arena.environment.env", import_module("s3tui.arena.environment").env)


def described(path, thing):
    yield path
    if inspect.isclass(thing):
        for name in dir(thing):
            if not name.startswith("_") and not hasattr(Exception, name):
                yield from described(f"{path}.{name}", getattr(thing, name))
    if inspect.isfunction(thing) or (inspect.isclass(thing) and not issubclass(thing, Exception)):
        for place, given in enumerate(inspect.signature(thing).parameters.values()):
            if given.kind not in (given.VAR_POSITIONAL, given.VAR_KEYWORD):
                where = "keyword" if given.kind is given.KEYWORD_ONLY else place
                yield f"{path}({given.name}) {where}"
                if given.default is not given.empty:
                    yield f"{path}({given.name}) optional"


def states():
    for system in map(load_system, system_ids()):
        for kind, activity in system.activities.items():
            yield from attributes(f"{system.id}/{kind} state", activity.state_type)


def attributes(path, hint, within=()):
    if type(hint) is type(Struct) and hint not in within:
        for field in fields(hint):
            yield f"{path}.{field.name}"
            yield from attributes(f"{path}.{field.name}", field.type, (*within, hint))
    for arg in get_args(hint):
        yield from attributes(path, arg, within)


def shipped():
    for pack in Library().packs:
        for table in pack.shelf:
            yield from (f"{pack.id} {table}.{entry.id}" for entry in pack.entries(table))


def commands():
    for name in cli.COMMANDS:
        parser = ArgumentParser()
        import_module(f"s3tui.cli.{name}").configure(parser)
        yield from flags(name, parser)


def flags(path, parser):
    for action in parser._actions:
        yield from (f"{path} {flag}" for flag in action.option_strings)
        if isinstance(action, _SubParsersAction):
            for name, command in action.choices.items():
                yield from flags(f"{path} {name}", command)


def json_keys(folder, data):
    for line in PRINTERS:
        words = [word.format(folder=folder, data=data) for word in line.split()]
        with redirect_stdout(io.StringIO()) as printed:
            assert cli.main([*words, "--json"]) == 0, line
        command = " ".join(words[: 2 if words[0] in ("pack", "policy") else 1])
        yield from keys(f"{command} json", json.loads(printed.getvalue()))


def keys(path, value):
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            if key not in DATA_KEYS:
                yield from keys(f"{path}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from keys(path, item)
