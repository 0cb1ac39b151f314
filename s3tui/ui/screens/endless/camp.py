"""A gauntlet between bouts: the party's state, one respite, and a choice of roads."""

from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from s3tui.arena.endless import gauntlet
from s3tui.arena.endless.bands import Stock, sheet_of
from s3tui.arena.endless.custom import roll_call
from s3tui.arena.endless.gauntlet import Bout, Run
from s3tui.arena.endless.respites import Respite, infirmary, respites
from s3tui.arena.endless.scores import best_scores, post_score
from s3tui.arena.endless.trial import Tick, Trial, try_out
from s3tui.engine.entries import Scenario
from s3tui.engine.text import counted
from s3tui.flow.game import Game
from s3tui.rules.body import Body
from s3tui.rules.fighters import Fighter
from s3tui.rules.scenes.wording import wound_label
from s3tui.storage.saves import Sitting
from s3tui.ui.screens.activities import screen_for
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.screens.endless.roster import band_rows
from s3tui.ui.screens.endless.trials import Simulating, measured
from s3tui.ui.screens.ledger import Line, heading
from s3tui.ui.screens.scene import SceneScreen
from s3tui.ui.session import Session
from s3tui.ui.text import CINNABAR, FAINT, JADE, Part, bar, fit, joined, line, pips

GAMES = 30


class MatScreen(SceneScreen):
    """Treatment leads straight back to camp, with no result screen between."""

    async def part(self) -> None:
        await self.referee.uncovered()
        # The screen closes at once, so what the last throw did is said again.
        told = [beat.text for beat in self.session.beats if beat.tone in ("good", "bad")]
        if told:
            self.app.notify("\n".join(told[-3:]), title="The bonesetter", timeout=8)
        self.app.pop_screen()
        if self.session.then:
            self.session.then(self.sitting)


class CampScreen(Simulating):
    HELP = """
    ## The gauntlet
    Wounds and spent Breath carry from bout to bout. Each camp has time for **one respite**:
    treatment, rest, or a piece of the fallen foes' gear. Take none, and the next bout is worth
    half as much again. Stronger foes give more points, and all roads get harder as you go.

    **Retire** to keep your score. Anything short of a win ends the run, and you keep half.
    Leave at any time: **Continue** brings you back.
    """
    TITLE = "Gauntlet"
    DEFAULT_CSS = """
    CampScreen #party { height: auto; text-wrap: nowrap; text-overflow: ellipsis; }
    """

    def __init__(self, run: Run, stock: Stock, sitting: Sitting | None = None) -> None:
        super().__init__()
        self.run = run
        self.stock = stock
        self.sitting = sitting
        """The latest game, whose autosave holds the run. There is none before the first bout."""
        self.roads: list[Bout] = []
        self._trials: dict[str, Trial] = {}
        self._party = Static(id="party", classes="panel")
        self._best = 0

    def body(self) -> ComposeResult:
        yield self._party
        yield from super().body()

    def on_mount(self) -> None:
        self._best = max((entry.score for entry in best_scores(self.s3.warn)), default=0)
        if self.sitting and self.sitting.game.outcome:
            self.s3.warn(self.sitting.finish())
            self.welcome(self.sitting)
        elif self.sitting is None:
            self._settle(self.run)

    def welcome(self, sitting: Sitting) -> None:
        """Takes in how a bout or a treatment ended."""
        if outcome := sitting.game.outcome:
            self._settle(gauntlet.returned(self.run, outcome))

    def lines(self) -> list[Line]:
        run = self.run
        self.sub_title = f"{counted(run.wins, 'win')} · score {run.score} · best {self._best}"
        self._party.update(joined("\n", map(_condition, run.heroes, run.bodies)))
        if run.over:
            return self._last_lines()
        if run.stage != "camp":
            return [Line("Back to it", ["Take up the game where you left it."], self.rejoin)]
        rows = [*self._respites(), heading(f"Bout {run.wins + 1}"), *map(self._road, self.roads)]
        if run.wins:
            note = f"End the run with {run.score}. A fall now would leave {run.score // 2}."
            rows.append(Line(f"Retire with {run.score}", [note], self._retire))
        return rows

    def _respites(self) -> list[Line]:
        offered = respites(self.run)
        cost = (f"Without a respite the next bout is worth ×{gauntlet.HASTE}.", FAINT)
        rows = [
            Line(f"  {each.label}", [each.detail, cost], partial(self._rest, each.after))
            for each in offered
            if not each.spoil
        ]
        if spoils := [each for each in offered if each.spoil]:
            names = ", ".join(spoil.label for spoil in spoils)
            pick = partial(self._pick_spoil, spoils)
            rows.append(Line("  Take a piece of their gear", [f"{names}.", cost], pick))
        return [heading("One respite, or none for more points"), *rows] if rows else []

    def _pick_spoil(self, spoils: list[Respite]) -> None:
        def picked(index: int | None) -> None:
            if index is not None:
                self._rest(spoils[index].after)

        rows = [joined("\n  ", [spoil.label, (spoil.detail, FAINT)]) for spoil in spoils]
        self.app.push_screen(Pick("Take one", rows), picked)

    def _road(self, bout: Bout) -> Line:
        trial = self._trials.get(bout.road)
        chance = f"won {trial.wins}/{trial.games}" if trial else "…"
        prize = (f"{bout.prize:+4}  ", JADE)
        text = line("  ", fit(bout.road, 12), prize, fit((chance, FAINT), 11), roll_call(bout.foes))
        odds = measured(trial) if trial else "Playing it out, with the party as it is now…"
        detail: list[Part] = [
            *band_rows(bout.foes, "foes"),
            f"Ground: {bout.ground}.",
            (odds, FAINT),
        ]
        return Line(text, detail, partial(self._enter, bout))

    def _last_lines(self) -> list[Line]:
        run = self.run
        how = "You retire" if run.stage == "retired" else "The gauntlet has beaten you"
        best = "A new best score." if run.score > self._best else f"Your best is {self._best}."
        return [
            heading(f"{how} after {counted(run.wins, 'win')}, with {counted(run.score, 'point')}."),
            Line("  Run it again", [best, "The same heroes, on new roads."], self._again),
            Line("  Leave", [best], self.action_back),
        ]

    def _settle(self, run: Run) -> None:
        """Moves the run on, keeps it, and shows it."""
        self.run, self._trials = run, {}
        self.stop_simulating()
        if self.sitting:
            self.sitting.extra = gauntlet.as_extra(run)
            self.s3.warn(self.sitting.autosave())
            if run.over and post_score(run, self.s3.warn):
                self.s3.warn(self.sitting.discard())
        self.roads = [] if run.over else gauntlet.bouts(run, self.stock)
        self._measure()
        self.relist(from_top=True)

    def _measure(self) -> None:
        bout = next((bout for bout in self.roads if bout.road not in self._trials), None)
        if bout is None:
            return
        run = self.run

        def job(tick: Tick) -> Trial:
            return try_out(bout.scenario, run.seed, GAMES, carried=run.carried, tick=tick)

        def done(trial: Trial) -> None:
            self._trials[bout.road] = trial
            self.relist()
            self._measure()

        self.simulate(job, done)

    def _rest(self, after: Run) -> None:
        if after.stage == "care":
            self._begin(after, infirmary(after))
        else:
            self._settle(after)

    def _enter(self, bout: Bout) -> None:
        self._begin(gauntlet.entered(self.run, bout), bout.scenario)

    def _begin(self, run: Run, scenario: Scenario) -> None:
        self.stop_simulating()
        self.run, last = run, self.sitting
        game = Game(scenario, run.game_seed, carried=run.carried)
        narration = self.s3.library.narration(scenario)
        self.sitting = Sitting(game, narration=narration, extra=gauntlet.as_extra(run))
        self.sitting.finished = run.stage == "care"  # a treatment is no result to put on record
        if last:
            self.sitting.succeed(last)
        self.rejoin(told=0)

    def rejoin(self, told: int | None = None) -> None:
        """Opens the bout or the treatment in hand."""
        if self.sitting:
            told = len(self.sitting.game.history) if told is None else told
            session = Session(self.s3, self.sitting, self.welcome, told)
            self.app.push_screen((MatScreen if self.run.stage == "care" else screen_for)(session))

    def _retire(self) -> None:
        self._settle(gauntlet.retired(self.run))

    def _again(self) -> None:
        self.app.switch_screen(CampScreen(gauntlet.again(self.run), self.stock))


def _condition(hero: Fighter, body: Body) -> Content:
    sheet = sheet_of(hero)
    wounds = ", ".join(wound_label(w) + " patched" * w.patched for w in body.wounds or ())
    return line(
        fit((f"◆ {hero.name}", f"bold {JADE}"), 20),
        " ",
        bar(body.fortitude, sheet.fortitude, 8, JADE),
        fit(f" {body.fortitude}/{sheet.fortitude}", 7),
        ("Breath ", FAINT),
        fit(pips(body.breath, sheet.breath), 9),
        (wounds, CINNABAR) if wounds else ("unhurt", FAINT),
    )
