"""The rule systems, one package each. A package is imported only when it is asked for."""

import re
from functools import cache
from importlib import import_module
from importlib.resources import files
from pkgutil import iter_modules
from typing import Any

from s3tui.engine.activity import Activity
from s3tui.engine.entries import Entry, Scenario
from s3tui.engine.errors import BadInput
from s3tui.engine.system import System
from s3tui.engine.text import suggestion


@cache
def system_ids() -> tuple[str, ...]:
    """The ID of every rule system, with S3 first."""
    found = [module.name.replace("_", "-") for module in iter_modules(__path__) if module.ispkg]
    return tuple(sorted(found, key=lambda name: (name != "s3", name)))


@cache
def load_system(name: str) -> System:
    known = system_ids()
    if name not in known:
        fix = suggestion(name, known) or f"; the systems are {', '.join(known)}"
        raise BadInput(f"no system `{name}`{fix}")
    system: System = import_module(f"{_package(name)}.system").SYSTEM
    return system


def system_of(entry: Entry) -> System | None:
    """Returns the system that defines an entry's type, or None if all systems share the type."""
    module = type(entry).__module__
    owners = (name for name in system_ids() if module.startswith(f"{_package(name)}."))
    return next(map(load_system, owners), None)


def rules_text(name: str) -> str:
    """A system's rules as Markdown, for the app and the manual."""
    return files(_package(name)).joinpath("reference.md").read_text(encoding="utf-8")


def _package(name: str) -> str:
    return f"{__name__}.{name.replace('-', '_')}"


def open_activity(scenario: Scenario) -> Activity[Any, Any]:
    return load_system(scenario.system).activities[scenario.kind](scenario)


def rules_sections(system: str) -> dict[str, str]:
    """A system's rules text by second-level heading, with any opening text as "Introduction"."""
    opening, *rest = re.split(r"^(?=## )", rules_text(system), flags=re.MULTILINE)
    found = {"Introduction": opening} if opening.strip() else {}
    return found | {part.partition("\n")[0].lstrip("# "): part for part in rest}
