"""`s3tui policy list | check | new`."""

import os
from argparse import ArgumentParser, Namespace
from importlib.resources import files
from pathlib import Path

from s3tui.cli.common import (
    add_common,
    command_line,
    open_library,
    policy_streams,
    say,
    say_json,
    vet_packs,
    whole,
)
from s3tui.engine.errors import BadInput
from s3tui.engine.home import user_path
from s3tui.play.policies import DEFAULT_POLICY, load_policy, registered, summary


def configure(parser: ArgumentParser) -> None:
    """Adds the `list`, `check` and `new` verbs to the parser of `s3tui policy`."""
    verbs = parser.add_subparsers(metavar="VERB", required=True)
    listing = verbs.add_parser("list", help="name the installed policies", allow_abbrev=False)
    listing.set_defaults(verb=_list_policies)
    check = verbs.add_parser("check", help="run the conformance suite", allow_abbrev=False)
    check.add_argument("policy", metavar="POLICY", help="a name, file.py:Class or module:Class")
    check.add_argument(
        "--timeout",
        type=whole(1, 3600),
        default=10,
        metavar="SECONDS",
        help="the longest that one decision may take (default 10)",
    )
    check.set_defaults(verb=_check_policy)
    new = verbs.add_parser("new", help="write a starter policy", allow_abbrev=False)
    new.add_argument("path", type=user_path, metavar="PATH", help="the Python file to create")
    new.set_defaults(verb=_new_policy)
    for verb in (listing, check, new):
        add_common(verb)


def run(args: Namespace) -> int:
    """Runs the chosen `policy` verb, and returns its exit status."""
    status: int = args.verb(args)
    return status


def _list_policies(args: Namespace) -> int:
    """Prints each installed policy with its summary, or with why it failed to load."""
    vet_packs(args)
    working, broken = {}, {}
    for name in registered():
        try:
            with policy_streams():
                working[name] = summary(load_policy(name))
        except BadInput as error:
            broken[name] = str(error)
    if args.json:
        say_json(
            {
                "policies": [{"name": name, "summary": text} for name, text in working.items()],
                "broken": [{"name": name, "error": text} for name, text in broken.items()],
                "default": DEFAULT_POLICY,
            }
        )
        return 0
    width = max(map(len, registered()), default=0)
    for name, text in (working | broken).items():
        say(f"{name:{width}}  {text}{' (default)' if name == DEFAULT_POLICY else ''}")
    return 0


def _check_policy(args: Namespace) -> int:
    """Runs the conformance suite on a policy. The exit status is 1 if any check fails."""
    from s3tui.analysis.conformance import Suite

    library = open_library(args)
    with policy_streams():
        policy = load_policy(args.policy)
        checks = Suite(policy, [*library.scenarios, *library.adventures], args.timeout).run()
    passed = all(check.passed for check in checks)
    if args.json:
        say_json({"policy": args.policy, "passed": passed, "checks": checks})
    else:
        for check in checks:
            say(f"{'ok' if check.passed else 'FAILED':6}  {check.name:10}  {check.detail}")
    return 0 if passed else 1


def _new_policy(args: Namespace) -> int:
    """Writes a starter policy, and prints the commands that check and play it."""
    vet_packs(args)
    path: Path = args.path
    if not path.suffix and path.name and not os.path.isdir(path):
        path = path.with_suffix(".py")
    if path.suffix != ".py":
        raise BadInput(f"a policy is a Python file: give a name that ends in .py, not `{path}`")
    starter = files("s3tui.cli").joinpath("starter_policy.txt").read_text(encoding="utf-8")
    try:
        if path.exists():
            raise BadInput(f"`{path}` already exists; choose another name")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(starter)
    except OSError as error:
        raise BadInput(f"cannot write `{path}`: {error.strerror}") from error
    name = f"{path}:Starter"
    if args.json:
        say_json({"path": str(path), "policy": name})
    else:
        say(f"Wrote {path}. Next:")
        say("  " + command_line("policy", "check", name))
        say("  " + command_line("arena", name, "random"))
    return 0
