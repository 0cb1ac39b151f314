"""Finding policies: by the name of an entry point, or as `path/to/file.py:ClassName`."""

import sys
from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from importlib.metadata import EntryPoint, entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import extract_tb

from s3tui.engine.errors import BadInput
from s3tui.engine.text import printable, suggestion
from s3tui.play.decision import Policy

GROUP = "s3tui.policies"
DEFAULT_POLICY = "veteran"


@cache
def registered() -> dict[str, EntryPoint]:
    """Nothing is imported here, so a broken plugin harms only those who ask for it."""
    points = entry_points(group=GROUP)
    # The baselines must stay comparable, so no plugin can take over a built-in name.
    ordered = sorted(points, key=lambda point: (point.module.startswith("s3tui_ai."), point.name))
    return dict(sorted({point.name: point for point in ordered}.items()))


def load_policy(name: str) -> Callable[[], Policy]:
    """The policy's class. Each game should get a fresh instance."""
    file, _, attribute = name.rpartition(":")
    try:
        if name in registered():
            found = registered()[name].load()
        elif file.endswith(".py"):
            found = _from_file(Path(file).expanduser(), attribute)
        elif name.endswith(".py"):
            raise BadInput(f"name the policy's class too: `{name}:ClassName`")
        else:
            fix = suggestion(name, registered()) or "; see `s3tui policy list`"
            raise BadInput(f"no policy `{name}`{fix}")
    except BadInput:
        raise
    except (Exception, SystemExit) as error:
        raise BadInput(f"policy `{name}` failed to load: {describe(error)}") from error
    if not isinstance(found, type) or not callable(getattr(found, "choose", None)):
        raise BadInput(f"`{name}` is not a policy: it must be a class with `choose(decision)`")
    return found


def summary(policy: Callable[[], Policy]) -> str:
    """The first line of the class's docstring."""
    return (policy.__doc__ or "").strip().partition("\n")[0]


def describe(error: BaseException) -> str:
    """An error in somebody's policy, in one line."""
    return " ".join(f"{type(error).__name__}: {error}".split())


def located(error: BaseException) -> str:
    """The same, with where it was raised."""
    frame = extract_tb(error.__traceback__)[-1]
    file = frame.filename.replace("\\", "/").rpartition("/")[2]
    try:
        text = describe(error)
    except Exception:
        text = type(error).__name__
    return printable(f"{text[:300]} ({file}, line {frame.lineno})")


def _from_file(path: Path, attribute: str) -> object:
    name = "s3tui_policy_" + blake2b(bytes(path.resolve()), digest_size=6).hexdigest()
    if name not in sys.modules:
        spec = spec_from_file_location(name, path)
        if not path.is_file() or spec is None or spec.loader is None:
            raise BadInput(f"no policy file `{path}`")
        # Dataclasses and pickle look a class's module up by name.
        sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    names = vars(sys.modules[name])
    if attribute not in names:
        raise BadInput(f"no class `{attribute}` in `{path}`{suggestion(attribute, names)}")
    return names[attribute]
