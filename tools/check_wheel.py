"""Builds a wheel from the tracked files, and runs it from an empty folder in a new environment.

It then follows the guides there, and tests a new pack. `--train` adds the training, which
downloads PyTorch.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tools.guides import NAMES, follow

ROOT = Path(__file__).parent.parent
INSTALLED_AS = {"s3tui": "s3tui", "ai": "s3tui_ai", "content": "s3tui_content"}


def run(*command: object, cwd: Path) -> str:
    """Runs a command and returns its standard output. Raises if it fails."""
    words = [str(word) for word in command]
    return subprocess.run(words, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def try_new_pack(s3tui: Path, folder: Path) -> None:
    """Starts a pack, takes its picture, and runs the commands that `pack new` gives to test it."""
    printed = run(s3tui, "pack", "new", "tested", cwd=folder)
    run(s3tui, "screenshot", "tested-fight", "--pack", "tested", "--out", "a.svg", cwd=folder)
    for line in printed.splitlines():
        if " -m " in line:
            result = run(*shlex.split(line, posix=os.name != "nt"), cwd=folder)
    if "2 passed" not in result or "1 snapshot passed" not in result:
        sys.exit(result)


def check(folder: Path, extras: list[str]) -> None:
    """Builds, installs and tries the wheel in an empty `folder`, and exits at any fault."""
    tracked = run("git", "ls-files", cwd=ROOT).splitlines()
    # A copy, because a stale build/ in the checkout would ship deleted files.
    for name in tracked:
        (folder / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / "source" / name)
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "./source", cwd=folder)
    shutil.rmtree(folder / "source")
    (wheel,) = folder.glob("*.whl")
    shipped = {name for name in ZipFile(wheel).namelist() if ".dist-info/" not in name}
    parts = [name.partition("/") for name in tracked]
    wanted = {f"{INSTALLED_AS[top]}/{rest}" for top, _, rest in parts if top in INSTALLED_AS}
    if shipped != wanted:
        sys.exit(f"the wheel and the source differ in {sorted(shipped ^ wanted)}")

    venv.create(folder / "env", with_pip=True)
    scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(
        scripts / "python",
        "-m",
        "pip",
        "install",
        "--quiet",
        f"{wheel}[{','.join(extras)}]",
        cwd=folder,
    )
    os.environ["S3TUI_HOME"] = str(folder / "home")
    os.environ.pop("PYTHONPATH", None)  # or a checkout could stand in for the wheel
    match = ("arena", "veteran", "random", "--scenario", "teahouse", "--games", 4, "--json")
    (pairing,) = json.loads(run(scripts / "s3tui", *match, cwd=folder))["pairings"]
    if (pairing["games"], pairing["forfeits"]) != (4, 0):
        sys.exit(f"the installed arena gave {pairing}")

    def run_guide_command(words: list[str]) -> None:
        """Runs one of a guide's commands in the new environment, and exits if a policy forfeits."""
        if "forfeit" in (printed := run(scripts / words[0], *words[1:], cwd=folder)):
            sys.exit(printed)

    commands = sum(follow(name, folder, run_guide_command, extras) for name in NAMES)
    try_new_pack(scripts / "s3tui", folder)
    print(f"{wheel.name} installs, plays, tests a pack, and runs {commands} commands of the guides")


if __name__ == "__main__":
    wanted_extras = ["pettingzoo", "train"] if "--train" in sys.argv else ["pettingzoo"]
    with TemporaryDirectory() as temporary:
        check(Path(temporary), wanted_extras)
