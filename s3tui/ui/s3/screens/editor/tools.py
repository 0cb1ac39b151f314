"""The editor's tools: each asks its questions, and then does one thing with the whole fight."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from s3tui.engine.errors import BadInput
from s3tui.engine.home import without_sandbox_path
from s3tui.engine.text import percent
from s3tui.modes.briefing import ground_name
from s3tui.modes.custom import grounds
from s3tui.modes.editing.checking import Finding
from s3tui.modes.editing.rehearsal import Milestone
from s3tui.modes.editing.shortcuts import on_ground
from s3tui.play.policies import DEFAULT_POLICY
from s3tui.play.seeds import fresh_seed
from s3tui.storage.saves import SavedGame
from s3tui.ui.s3.screens.editor.form_page import FormPage
from s3tui.ui.s3.screens.editor.forms import form_path
from s3tui.ui.s3.screens.editor.questions import Questions
from s3tui.ui.s3.screens.editor.wording import finding_text
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.screens.entries import export_handout
from s3tui.ui.screens.search import SearchRow
from s3tui.ui.statblocks import stat_block

REPORT_GAMES = 400
_MOST_ROUNDS = 12
"""The latest round that a game can be played from."""


class Tool(NamedTuple):
    """A row of the fight's form that runs a dialogue."""

    name: str
    gist: str
    help: str
    run: Callable[[FormPage, Questions], Awaitable[None]]


async def go_to_finding(page: FormPage, questions: Questions) -> None:
    """Goes to a fault or a warning, asking which if there are several."""
    checked = page.editing.checked
    if findings := checked.faults or checked.warnings:
        things = [_finding_row(page, finding) for finding in findings]
        page.show(findings[await questions.pick("Check", things) if things[1:] else 0].path)


def _finding_row(page: FormPage, finding: Finding) -> SearchRow:
    """A fault or a warning, after the name of the form that it is in."""
    form = form_path(page.document, finding.path)
    text = finding_text(finding)
    return SearchRow(page.wording.title(form, 30) or page.document.name, text, lambda: [text])


async def _play_from(page: FormPage, questions: Questions) -> None:
    """Lists how often each event, trait and round comes, and plays on from the chosen one."""
    if page.sound_fight() is None or (rehearsal := page.rehearsal) is None:
        return
    if not rehearsal.trial.games:
        raise BadInput("The first trial game has not ended yet.")
    rounds = (Milestone("round", number) for number in range(2, _MOST_ROUNDS + 1))
    begun = {one: f"Round {one.which} begins" for one in rounds if rehearsal.reached[one]}
    names = page.wording.milestones | begun
    shares = {
        one: percent(rehearsal.share(one)) if rehearsal.reached[one] else "never" for one in names
    }
    things = [SearchRow(f"{shares[one]:>5}  {name}") for one, name in names.items()]
    note = f"How many of {rehearsal.trial.games} games came to each. Choose one to play on from it."
    milestone = [*names][await questions.pick("What happens", things, note=note)]
    if milestone not in rehearsal.examples:
        raise BadInput("No trial game has gone on from there.")
    game, steps = rehearsal.examples[milestone]
    page.stop_simulating()
    narration = page.s3.library.narration(game.scenario)
    page.s3.take_over(SavedGame(game, page.opponent, narration=narration), steps)


async def _take_ground(page: FormPage, questions: Questions) -> None:
    """Asks for a fight whose zones are to replace this one's."""
    packs = [pack for pack in page.editing.other_packs if pack.listed]
    fights = grounds(scenario for pack in packs for scenario in pack.scenarios)
    things = [SearchRow(fight.name, ground_name(fight)) for fight in fights]
    index = await questions.pick("Ground", [*things, SearchRow(ground_name(None))])
    page.change(on_ground(page.document, [*fights, None][index]), ("zones",))


async def _report(page: FormPage, questions: Questions) -> None:
    """Opens the arena's balance report of the fight."""
    from s3tui.arena.plan import Plan, entrants, setups
    from s3tui.arena.run import ArenaRun
    from s3tui.ui.screens.standings import StandingsScreen

    if fight := page.sound_fight():
        page.stop_simulating()
        plan = Plan(
            entrants=entrants([DEFAULT_POLICY] * 2),
            setups=setups([fight]),
            games=REPORT_GAMES,
            seed=fresh_seed(),
            fixed_seats=True,
            balance=True,
        )
        page.app.push_screen(StandingsScreen(ArenaRun.of(plan)))


async def _handout(page: FormPage, questions: Questions) -> None:
    """Writes the fight's handout, and says where it is."""
    if fight := page.sound_fight():
        export_handout(page.s3, fight.id, [stat_block(fight)])


async def _share(page: FormPage, questions: Questions) -> None:
    """Saves the fight if it has no file yet, and shows how to use it. A browser downloads it."""
    editing = page.editing
    if editing.path is None or editing.unsaved:
        if warning := editing.save():
            raise BadInput(warning)
        page.revised()
    assert editing.path
    if page.app.is_web:
        page.s3.exported(editing.path)
        return
    name = editing.checked.id
    lines = [
        "The whole fight is this file:",
        f"  {without_sandbox_path(str(editing.path))}",
        "",
        "Whoever you send it to runs:",
        f"  s3tui pack add {editing.path.name}",
        "",
        "From a shell, you can also run:",
        f"  s3tui play {name}",
        f"  s3tui arena veteran veteran --scenario {name} --balance",
        f"  s3tui screenshot {name} --out fight.svg",
        "",
    ]
    await page.app.push_screen_wait(Pick("Share", ["Close"], note="\n".join(lines)))


WHAT_HAPPENS = Tool(
    "What happens",
    "and play from there",
    "How often each event, phase and round comes. You can play on from any of them.",
    _play_from,
)
GROUND = Tool(
    "Ground",
    "take another fight's",
    "Replaces the zones with those of another fight, and puts each side where that one's starts.",
    _take_ground,
)
OUTPUTS = (
    Tool("Report", "the balance in full", "Who falls, to what, and what stands out.", _report),
    Tool("Handout", "a page to print", "Writes the map and stat blocks as a web page.", _handout),
    Tool("Share", "the file, and commands", "Where the fight is saved, and its uses.", _share),
)
