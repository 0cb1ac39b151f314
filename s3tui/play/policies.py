"""Finding policies: by an entry point's name, `path/to/file.py:Class` or `package.module:Class`."""

import os
import sys
from functools import cache, partial
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from traceback import walk_tb
from types import FrameType, ModuleType
from typing import Any

from s3tui.engine.errors import BadInput
from s3tui.engine.text import printable, suggestion
from s3tui.play.arguments import PolicyClass, keywords, split_call, with_arguments
from s3tui.play.policy_files import PREFIX, import_file
from s3tui.play.seats import HUMAN

GROUP = "s3tui.policies"
BUILT_IN = "s3tui_ai."
"""How the name of every built-in policy's module begins."""
DEFAULT_POLICY = "veteran"


@cache
def registered() -> dict[str, EntryPoint]:
    """Returns the installed policies by name. None is imported, so a broken one does no harm."""
    points = entry_points(group=GROUP)
    # The baselines must stay comparable, so no plugin can take over a built-in name.
    ordered = sorted(points, key=lambda point: (point.module.startswith(BUILT_IN), point.name))
    return dict(sorted({point.name: point for point in ordered}.items()))


def load_policy(name: str) -> PolicyClass:
    """Returns the named policy's class, with any arguments. Make an instance for each game."""
    bare, brackets = split_call(name)
    arguments = keywords(brackets)
    return with_arguments(bare, _load_class(bare), arguments)


def new_policy(given: Any) -> Any:
    """Returns an instance of a policy given by name or class. An instance is returned as is."""
    if isinstance(given, str):
        return load_policy(given)()
    if is_instance(given):
        return given
    return checked_class(getattr(given, "__name__", f"{given!r:.80}"), given)()


def is_instance(given: object) -> bool:
    """Whether this is a policy that is ready to choose, and not a name or a class."""
    return callable(getattr(given, "choose", None)) and not isinstance(class_of(given), type)


def class_of(policy: object) -> object:
    """Returns the policy's class without any arguments that have been bound to it."""
    return policy.func if isinstance(policy, partial) else policy


def is_built_in(policy: object) -> bool:
    """Whether a class or an instance is built in, and so chooses by position and `rng` alone."""
    return str(getattr(class_of(policy), "__module__", "")).startswith(BUILT_IN)


def checked_class(name: str, found: Any) -> PolicyClass:
    """Returns `found` if it is a policy class, and raises `BadInput` if it is not."""
    kind = class_of(found)
    if not isinstance(kind, type) or not callable(getattr(kind, "choose", None)):
        raise BadInput(f"`{name}` is not a policy: it must be a class with `choose(decision)`")
    if isinstance(found, partial):
        with_arguments(kind.__name__, kind, found.keywords)
    policy: PolicyClass = found
    return policy


def _load_class(name: str) -> PolicyClass:
    """Imports the class that a name without arguments refers to, or raises `BadInput`."""
    if name == HUMAN:
        raise BadInput(
            f"`{HUMAN}` is a person, not a policy, so it works only in "
            f"`s3tui play --opponent {HUMAN}`; see `s3tui policy list`"
        )
    place, _, attribute = name.rpartition(":")
    try:
        if name in registered():
            found = registered()[name].load()
        elif name.endswith(".py"):
            raise BadInput(f"name the policy's class too: `{name}:ClassName`")
        elif place:
            names = vars(_module(place))
            if attribute not in names:
                fix = suggestion(attribute, names)
                raise BadInput(f"no class `{attribute}` in `{place}`{fix}")
            found = names[attribute]
        else:
            fix = suggestion(name, registered()) or "; see `s3tui policy list`"
            raise BadInput(f"no policy `{name}`{fix}")
    except BadInput:
        raise
    except (Exception, SystemExit) as error:
        cause = describe(error) if isinstance(error, SyntaxError) else located(error)
        raise BadInput(f"policy `{name}` failed to load: {cause}") from error
    return checked_class(name, found)


def summary(policy: PolicyClass) -> str:
    """Returns the first line of the policy class's docstring."""
    return (class_of(policy).__doc__ or "").strip().partition("\n")[0]


def describe(error: BaseException) -> str:
    """Returns the error's type and message as one line."""
    return " ".join(f"{type(error).__name__}: {error}".split())


def located(error: BaseException) -> str:
    """Describes the error, with the last line of the policy author's code that it passed."""
    frames = list(walk_tb(error.__traceback__))
    packages = [_package(frame) for frame, _ in frames]
    foreign = [name for name in packages if name != "s3tui" and name not in sys.stdlib_module_names]
    # A library's decorator may come before the policy that it wraps.
    author = min(foreign, key=lambda name: not name.startswith(PREFIX), default=None)
    frame, line = [each for each in frames if author in (None, _package(each[0]))][-1]
    try:
        text = describe(error)
    except Exception:
        text = type(error).__name__
    return printable(f"{text[:300]} ({Path(frame.f_code.co_filename).name}, line {line})")


def _package(frame: FrameType) -> str:
    """Returns the name of the top-level package whose code the frame runs."""
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _module(place: str) -> ModuleType:
    """Imports a policy's file or module. The current folder is searched last for a module."""
    if place.endswith(".py"):
        if not (path := Path(place).expanduser()).is_file():
            raise BadInput(f"no policy file `{path}`")
        return import_file(path)
    if not all(part.isidentifier() for part in place.split(".")):
        raise BadInput(f"`{place}` is neither a file that ends in .py nor a module's name")
    if find_spec(place.partition(".")[0]) is None and os.getcwd() not in sys.path:
        # It stays there, since the policy may import another module of that folder at any time.
        sys.path.append(os.getcwd())
    try:
        return import_module(place)
    except ModuleNotFoundError as error:
        if f"{place}.".startswith(f"{error.name}."):
            raise BadInput(f"no module `{place}` is installed or in this folder") from None
        raise
