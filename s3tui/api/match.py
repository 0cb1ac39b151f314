"""The arena from Python."""

import reprlib
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from s3tui.api.arguments import Packs, keyed, library_of, number, scenario_of, several, typed
from s3tui.api.pickling import pickled
from s3tui.api.provenance import patches_of
from s3tui.arena import report, tuning
from s3tui.arena.plan import Entrant, Plan, entrants, owner_of, scenarios_named
from s3tui.arena.reopen import play_here, reopen
from s3tui.arena.request import Request, span_of, swept_values
from s3tui.arena.results import Classes
from s3tui.arena.run import ArenaRun, local_backend
from s3tui.arena.views.page import html_fragment
from s3tui.arena.views.terminal import text
from s3tui.engine.entries import Scenario
from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Outcome
from s3tui.engine.text import printable
from s3tui.packs.library import Library
from s3tui.packs.patches import PatchSummary
from s3tui.play.decision import Policy
from s3tui.play.policies import checked_class, class_of, describe

Given = dict[str, Callable[[], Policy]]
"""The policies that came as classes, by the source that stands for each."""


class Report(dict[str, Any]):
    """The document that `arena --json` prints. It prints as tables, and draws in a notebook."""

    _figures: report.ArenaReport
    _plan: Plan
    _library: Library
    _given: Given

    def replay(self, game: int) -> Path:
        """Saves the game with this number as a replay, and returns the file's path."""
        self._plan.check()  # an edited policy would play another game
        return reopen(
            self._plan, number("game", game), self._library, classes=_pickled(self._given)
        )

    def debug(self, game: int) -> Outcome:
        """Plays the game with this number again in this process, where a debugger works.

        A policy's error is raised, and not counted as a forfeit.
        """
        return play_here(self._plan, number("game", game), self._given)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is only the document, since the packs and the classes may not pickle."""
        return dict, (dict(self),)

    def __str__(self) -> str:
        return text(self._figures)

    def _repr_html_(self) -> str:
        """Returns the report as HTML, for a notebook to display."""
        return html_fragment(self._figures)


def match(
    policies: Iterable[str | Callable[[], Policy]],
    scenarios: Scenario | str | Iterable[Scenario | str] = (),
    *,
    games: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    packs: Packs = (),
    fixed_seats: bool = False,
    challenger: bool = False,
    timeout: float | None = None,
    sprt: bool = False,
    margin: float | None = None,
    balance: bool = False,
    adjust_luck: bool = False,
    set: Mapping[str, Any] | None = None,
    sweep: Mapping[str, Iterable[Any]] | None = None,
    tune: Mapping[str, tuple[float, float]] | None = None,
    aim: float | None = None,
) -> Report:
    """Does what `s3tui arena` does with the flags of the same names. The run is not stored."""
    library, jobs = library_of(packs), number("jobs", jobs)
    seated, given = _entrants(several(policies))
    settings = [(key, [typed(key, value)]) for key, value in keyed("set", set).items()]
    settings += [(key, _sweep_values(key, values)) for key, values in keyed("sweep", sweep).items()]
    wanted = several(scenarios)
    request = Request(
        entrants=seated,
        scenarios=[scenario for each in wanted for scenario in _scenarios(each, library)],
        library=library,
        patches=_patches(wanted, [key for key, _ in settings], library),
        settings=settings,
        games=number("games", games),
        seed=number("seed", seed),
        fixed_seats=bool(fixed_seats),
        challenger=bool(challenger),
        timeout=number("timeout", timeout),
        sprt=bool(sprt),
        margin=number("margin", margin),
        balance=bool(balance),
        adjust_luck=bool(adjust_luck),
        tune=span_of(
            [(k, "..".join(map(str, several(v)))) for k, v in keyed("tune", tune).items()]
        ),
        aim=number("aim", aim),
    )
    classes = _pickled(given)

    def play(plan: Plan, _last: bool = True) -> ArenaRun:
        run = ArenaRun.of(plan)
        with local_backend(plan, jobs, classes=classes) as backend:
            for _ in run.play(backend):
                pass
        return run

    run, tuned = tuning.tune(request, play) if request.tune else (play(request.plan()), None)
    figures = report.report(run, tuned)
    found = Report(msgspec.json.decode(msgspec.json.encode(figures)))
    found._figures, found._plan, found._library, found._given = figures, run.plan, library, given
    return found


def _scenarios(given: object, library: Library) -> list[Scenario]:
    """The scenarios that one argument means. Only `all` means several."""
    if isinstance(given, str):
        return scenarios_named(given, library)
    return [scenario_of(given, library)]


def _patches(scenarios: list[Any], keys: list[str], library: Library) -> tuple[PatchSummary, ...]:
    """The patches that a match's report should list.

    A loaded scenario brings its own. The library's count too if a scenario or a setting's value is
    looked up in it.
    """
    loaded = [each for each in scenarios if isinstance(each, Scenario)]
    patches = [patch for scenario in loaded for patch in patches_of(scenario)]
    all_loaded = 0 < len(loaded) == len(scenarios)
    if not all_loaded or any(owner_of(key) is None for key in keys):
        patches += library.patches
    return tuple(dict.fromkeys(patches))


def _entrants(policies: list[Any]) -> tuple[tuple[Entrant, ...], Given]:
    """An entrant for each policy, and the policies that came as classes, by source."""
    seated, given = list(entrants([_policy_name(policy) for policy in policies])), {}
    for seat, policy in enumerate(policies):
        if not isinstance(policy, str):
            # Two classes may share a name, and one may be given twice.
            source = f"<{policies.index(policy)}> {seated[policies.index(policy)].name}"
            seated[seat], given[source] = replace(seated[seat], source=source), policy
    return tuple(seated), given


def _policy_name(policy: Any) -> str:
    """The name of a policy in reports. Raises `BadInput` for an instance or a bad class."""
    if isinstance(policy, str):
        return policy
    if not isinstance(policy, type) and hasattr(policy, "choose"):
        kind = type(policy).__name__
        fix = f"give `{kind}`, or `functools.partial({kind}, key=value)`"
        raise BadInput(f"each game of a match needs a fresh policy, not an instance; {fix}")
    name = getattr(class_of(policy), "__name__", f"{policy!r:.80}")
    checked_class(name, policy)
    if isinstance(policy, partial):
        shown = [*map(reprlib.repr, policy.args)]
        shown += [f"{key}={reprlib.repr(value)}" for key, value in policy.keywords.items()]
        name += f"({', '.join(shown)})"
    return printable(" ".join(name.split()))


def _pickled(given: Given) -> Classes:
    """Pickles each policy class for the workers. Raises `BadInput` if one cannot be."""
    classes = {}
    for source, policy in given.items():
        try:
            classes[source] = pickled(policy)
        except Exception as error:
            cause = f"`{_policy_name(policy)}` cannot be sent to the workers: {describe(error)}"
            raise BadInput(f"{cause}; create that in its `__init__` instead") from error
    return classes


def _sweep_values(key: str, given: Any) -> list[str]:
    """The values to sweep `key` over as text, from a list or from text such as "6..10"."""
    values = (
        swept_values(given) if isinstance(given, str) else [typed(key, v) for v in several(given)]
    )
    if not values:
        raise BadInput(f"cannot sweep `{key}` over no values")
    return values
