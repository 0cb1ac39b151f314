"""The questions that are asked before a pack is added, replaced or removed."""

from collections.abc import Callable
from pathlib import Path

from s3tui.engine.errors import BadInput
from s3tui.engine.home import user_path
from s3tui.packs.folders import removed_folder
from s3tui.packs.installing import AlreadyAdded, PackChange, add_packs, remove_pack
from s3tui.ui.base_app import BaseApp
from s3tui.ui.screens.dialogs import Pick, Question

Changed = Callable[[PackChange], None]


def ask_to_add(app: BaseApp, changed: Changed) -> None:
    """Asks for a path and adds the pack there. The question stays open if the pack has faults."""

    def add(typed: str) -> PackChange | Path:
        """Returns the change, or the path if the player must first agree to a replacement."""
        # A terminal puts quotes round the path of a file that is dropped on it.
        if not (bare := typed.strip().strip("'\"")):
            raise BadInput("Type the path of a pack.")
        try:
            return add_packs([user_path(bare)])[0]
        except AlreadyAdded:
            return user_path(bare)

    def answered(result: PackChange | Path | None) -> None:
        if isinstance(result, Path):
            _ask_to_replace(app, result, changed)
        elif result:
            changed(result)

    note = "The path of a .toml or .json file, a folder or a zip. It is checked, and copied."
    app.push_screen(Question("Add a pack", add, note), answered)


def ask_to_remove(app: BaseApp, path: Path, name: str, changed: Changed) -> None:
    """Asks whether to remove the pack at a path in the user's folder, and does so."""

    def answered(index: int | None) -> None:
        if index:
            app.attempt(lambda: changed(remove_pack(path.name)))

    note = f"It will be moved to {removed_folder()}, from where you can add it again."
    app.push_screen(Pick(f"Remove {name}?", ["Keep it", "Remove it"], note=note), answered)


def _ask_to_replace(app: BaseApp, path: Path, changed: Changed) -> None:
    """Asks whether the pack at a path should replace the one with its ID, and does so."""

    def answered(index: int | None) -> None:
        if index:
            app.attempt(lambda: changed(add_packs([path], replace=True)[0]))

    note = f"If you replace it, the old one will be moved to {removed_folder()}."
    answers = ["Keep the old one", "Replace it"]
    app.push_screen(Pick("You already have a pack with this ID", answers, note=note), answered)
