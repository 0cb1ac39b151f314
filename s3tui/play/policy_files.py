"""Importing a policy's file. Its folder becomes a private package.

So `import habits` finds the module beside it, even when the other policy has a `habits.py` too.
"""

import builtins
import sys
from collections.abc import Sequence
from functools import lru_cache, partial
from hashlib import blake2b
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, ClassVar

PREFIX = "s3tui_policy_"
_NEVER_BESIDE = sys.stdlib_module_names | {"s3tui", "s3tui_ai"}
_SOURCES: dict[str, dict[Path, bytes]] = {}
"""For each folder's package, the files that were imported and what they held then."""


def import_file(path: Path) -> ModuleType:
    """Imports a policy's file. If any imported file of its folder changed, all are reread."""
    path = path.resolve()
    package = PREFIX + blake2b(bytes(path.parent), digest_size=6).hexdigest()
    if _is_edited(package):
        _forget(package)
    if package not in sys.modules:
        spec = ModuleSpec(package, None)
        spec.submodule_search_locations = [str(path.parent)]
        sys.modules[package] = module_from_spec(spec)
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)
    name = f"{package}.{path.name.removesuffix('.py').replace('.', '%')}"
    _Finder.files[name] = str(path)
    if name not in sys.modules:
        # Files may have been added to the folder since it was last searched.
        invalidate_caches()
        _is_beside.cache_clear()
    return import_module(name)


def _is_edited(package: str) -> bool:
    """Whether any file imported into the folder's package has changed or gone since."""
    try:
        return any(path.read_bytes() != code for path, code in _SOURCES.get(package, {}).items())
    except OSError:
        return True


def _forget(package: str) -> None:
    """Unloads every module of the folder's package."""
    del _SOURCES[package]
    for name in list(sys.modules):
        if name.partition(".")[0] == package:
            del sys.modules[name]


class _Finder:
    """Finds the modules of policy folders' private packages, and no others."""

    files: ClassVar[dict[str, str]] = {}
    """The file of each module that was named by its path, which need not be a valid name."""

    @classmethod
    def find_spec(
        cls, name: str, path: Sequence[str] | None, _: Any = None, /
    ) -> ModuleSpec | None:
        """Returns the spec of a module in a policy's private package, or None for others."""
        if not name.startswith(PREFIX):
            return None
        file = cls.files.get(name)
        spec = spec_from_file_location(name, file) if file else PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


class _Loader(SourceFileLoader):
    """Loads a module of a policy's folder so that its imports look beside it first."""

    def get_code(self, fullname: str) -> CodeType:
        """Compiles the source, since cached bytecode misses an edit made within one second."""
        code = self.get_data(self.path)
        _SOURCES.setdefault(self.name.partition(".")[0], {})[Path(self.path)] = code
        return compile(code, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        """Runs a policy's module with its `import` statements routed through `_import`."""
        importer = partial(_import, self.name)
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": importer}
        super().exec_module(module)


def _import(
    importer: str,
    name: str,
    globals: Any = None,
    locals: Any = None,
    fromlist: Sequence[str] = (),
    level: int = 0,
) -> ModuleType:
    """Does the work of an `import` statement in the module `importer`."""
    package, top = importer.partition(".")[0], name.partition(".")[0]
    if level or not _is_beside(importer, top):
        return __import__(name, globals, locals, fromlist, level)
    module = __import__(f"{package}.{name}", fromlist=fromlist)
    return module if fromlist else sys.modules[f"{package}.{top}"]


@lru_cache(maxsize=1024)
def _is_beside(importer: str, name: str) -> bool:
    """Whether `import name` in the module `importer` means a module in its own folder."""
    package = importer.partition(".")[0]
    spec = None if name in _NEVER_BESIDE else find_spec(f"{package}.{name}")
    if spec is None:
        return False
    # A folder of data, or a policy named after the library that it uses, hides nothing installed.
    return bool(spec.origin and spec.name != importer) or find_spec(name) is None
