"""The vocabulary of effects. `load_words` imports every module in this folder."""

from importlib import import_module
from pkgutil import iter_modules


def load_words() -> None:
    """Imports every module in this package, which registers the words that they define."""
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
