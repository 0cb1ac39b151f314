"""The vocabulary of effects. A module put in this folder is found by itself."""

from importlib import import_module
from pkgutil import iter_modules


def load_words() -> None:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
