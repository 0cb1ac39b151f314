"""A gauntlet between bouts: the party's state, one respite, and a choice of roads."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from s3tui.engine.entries import Scenario
from s3tui.engine.errors import BadInput
from s3tui.engine.text import counted
from s3tui.modes import gauntlet
from s3tui.modes.bands import FighterPool, sheet_of
from s3tui.modes.briefing import roll_call
from s3tui.modes.camp import CampAction, camp_actions, infirmary
from s3tui.modes.gauntlet import Bout, GauntletRoad, GauntletRun
from s3tui.modes.trial import AfterGame, DifficultyTrial, try_out
from s3tui.play.game import Game
from s3tui.storage.progress import best_scores, post_score
from s3tui.storage.saves import SavedGame
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.scenes.text import wound_label
from s3tui.ui.s3.screens.endless.scoreboards import BestRuns, RoadAhead
from s3tui.ui.s3.screens.roster import band_rows, handicap_rows, zone_rows
from s3tui.ui.s3.screens.scene import SceneScreen
from s3tui.ui.s3.screens.simulation import SimulationPage, describe_trial
from s3tui.ui.screens.activities import screen_for
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.screens.list_page import ListLine, heading
from s3tui.ui.session import Session
from s3tui.ui.text import BRASS, CINNABAR, FAINT, JADE, Part, bar, fit, joined, line, pips

GAMES = 30


class TreatmentScreen(SceneScreen):
    """The screen of a treatment, which returns to camp with no result screen between."""

    async def leave(self) -> None:
        """Shows the treatment's results as a notification, and returns to camp."""
        await self.game_display.uncovered()
        # The screen closes at once, so what the last throw did is said again.
        told = [beat.text for beat in self.session.beats if beat.tone in ("good", "bad")]
        if told:
            self.app.notify("\n".join(told[-3:]), title="The bonesetter", timeout=8)
        self.app.pop_screen()
        if self.session.then:
            self.session.then(self.saved)


class CampScreen(SimulationPage):
    """The page between a gauntlet's bouts, where the player picks a respite and a road."""

    HELP = """
    ## The gauntlet
    Wounds and spent Breath carry from bout to bout. Each camp has time for **one respite**:
    treatment, rest, or a piece of the fallen foes' gear. Take none, and the next bout is worth
    half as much again. Riskier roads give more points, and all get harder as you go.
    The foes are matched to the party as it set out, so wounds hurt and gear helps.

    **Retire** to keep your score. Anything short of a win ends the run, and you keep half.
    Leave at any time: **Continue** brings you back.
    """
    TITLE = "Gauntlet"
    DEFAULT_CSS = """
    CampScreen #party { height: auto; text-wrap: nowrap; text-overflow: ellipsis; }
    CampScreen #boards { height: 12; display: none; }
    CampScreen.-tall #boards { display: block; }
    CampScreen #boards > * { width: 1fr; height: 1fr; }
    CampScreen BestRuns { display: none; }
    CampScreen.-wide BestRuns { display: block; }
    """

    def __init__(
        self, run: GauntletRun, roster: FighterPool, saved: SavedGame | None = None
    ) -> None:
        super().__init__()
        self.run = run
        self.roster = roster
        self.saved = saved
        """The latest game, whose autosave holds the run. There is none before the first bout."""
        self.roads: list[GauntletRoad] = []
        self._handicaps: dict[str, int] = {}
        self._trials: dict[str, DifficultyTrial] = {}
        self._party = Static(id="party", classes="panel")
        self._party.border_title = "The party"
        self._ahead, self._runs = RoadAhead(classes="panel"), BestRuns(classes="panel")
        self._best = 0

    def body(self) -> ComposeResult:
        """Yields the party, the list of choices, and the tables of bouts and best scores."""
        yield self._party
        yield from super().body()
        yield Horizontal(self._ahead, self._runs, id="boards")

    def on_mount(self) -> None:
        """Loads the best scores, and takes in a finished game's result or saves a new run."""
        self._runs.show(best_scores(self.s3.warn))
        self._best = max((entry.score for entry in self._runs.scores), default=0)
        if self.saved and self.saved.game.outcome:
            self.s3.warn(self.saved.finish())
            self.welcome(self.saved)
        elif self.saved is None:
            self._settle(self.run)

    def welcome(self, saved: SavedGame) -> None:
        """Updates the run with the outcome of a finished bout or treatment."""
        if outcome := saved.game.outcome:
            self._settle(gauntlet.apply_outcome(self.run, outcome))

    def lines(self) -> list[ListLine]:
        """Updates the party, and returns the rows of respites, roads and retiring, or the end."""
        run = self.run
        self.sub_title = f"{counted(run.wins, 'win')} · score {run.score} · best {self._best}"
        self._party.update(joined("\n", map(_hero_row, run.heroes, run.bodies)))
        self._ahead.show(0 if run.over else run.wins)
        if run.over:
            return self._game_over_lines()
        if run.stage != "camp":
            return [ListLine("Back to it", ["Take up the game where you left it."], self.rejoin)]
        rows = [
            *self._respite_lines(),
            heading(f"Bout {run.wins + 1}"),
            *map(self._road_line, self.roads),
        ]
        if run.wins:
            note = f"End the run with {run.score}. A fall now would leave {run.score // 2}."
            rows.append(
                ListLine(f"Retire with {run.score}", [note, *self._upcoming_foes()], self._retire)
            )
        return rows

    def _respite_lines(self) -> list[ListLine]:
        """Returns a heading and a row for each respite on offer. The spoils share one row."""
        offered = camp_actions(self.run)
        cost = (f"Without a respite the next bout is worth ×{gauntlet.HASTE}.", FAINT)
        rows = [
            ListLine(
                f"  {each.label}",
                [each.detail, cost, *self._upcoming_foes()],
                partial(self._take_respite, each.after),
            )
            for each in offered
            if not each.spoil
        ]
        if spoils := [each for each in offered if each.spoil]:
            names = ", ".join(spoil.label for spoil in spoils)
            pick = partial(self._pick_spoil, spoils)
            rows.append(
                ListLine(
                    "  Take a piece of their gear",
                    [f"{names}.", cost, *self._upcoming_foes()],
                    pick,
                )
            )
        return [heading("One respite, or none for more points"), *rows] if rows else []

    def _pick_spoil(self, spoils: list[CampAction]) -> None:
        """Asks which piece of the beaten foes' gear to take, and takes it as the respite."""

        def picked(index: int | None) -> None:
            if index is not None:
                self._take_respite(spoils[index].after)

        rows = [joined("\n  ", [spoil.label, (spoil.detail, FAINT)]) for spoil in spoils]
        self.app.push_screen(Pick("Take one", rows), picked)

    def _upcoming_foes(self) -> list[Part]:
        """Rows that list the foes on each road that has been scouted."""
        rows: list[Part] = [""]
        for road in self.roads:
            if bout := self._bout(road):
                rows += [(road.name, f"bold {BRASS}"), *band_rows(bout.foes, "foes")]
        return rows

    def _bout(self, road: GauntletRoad) -> Bout | None:
        """The bout on this road, or None until its foes have been matched to the party."""
        handicap = self._handicaps.get(road.name)
        return None if handicap is None else gauntlet.bout_on(self.run, road, handicap, self.roster)

    def _road_line(self, road: GauntletRoad) -> ListLine:
        """Returns the row that starts a road's bout, with its points, trial wins and foes."""
        bout, trial = self._bout(road), self._trials.get(road.name)
        chance = (
            line(
                bar(trial.wins, trial.games, 10, JADE), (f" won {trial.wins}/{trial.games}", FAINT)
            )
            if trial
            else line(("scouting…", FAINT))
        )
        prize = (f"{gauntlet.prize_for(road.aim, self.run.rested):+5}  ", JADE)
        text = line("  ", fit(road.name, 11), prize, fit(chance, 22), roll_call(road.band))
        detail: list[Part] = ["Matching the foes to the party…"]
        if bout:
            odds = (
                describe_trial(trial) if trial else "Playing it out, with the party as it is now…"
            )
            foes = [*band_rows(bout.foes, "foes"), *handicap_rows(bout.handicap)]
            scenario = bout.scenario
            detail = [*foes, scenario.briefing, "", *zone_rows(scenario), (odds, FAINT)]
        return ListLine(text, detail, partial(self._enter, road))

    def _game_over_lines(self) -> list[ListLine]:
        """Returns the heading with the final score, and the rows to run again or leave."""
        run = self.run
        how = "You retire" if run.stage == "retired" else "The gauntlet has beaten you"
        best = "A new best score." if run.score > self._best else f"Your best is {self._best}."
        summary: list[Part] = [best, "", *band_rows(run.heroes, "heroes")]
        summary += [("Last met", FAINT), *band_rows(run.foes, "foes")]
        return [
            heading(f"{how} after {counted(run.wins, 'win')}, with {counted(run.score, 'point')}."),
            ListLine("  Run it again", ["The same heroes, on new roads.", *summary], self._again),
            ListLine("  Leave", summary, self.action_back),
        ]

    def _settle(self, run: GauntletRun) -> None:
        """Makes `run` the current run, saves it, and shows its roads."""
        if run.wins != self.run.wins:
            self._handicaps = {}
        self.run, self._trials = run, {}
        self.stop_simulating()
        if self.saved:
            self.saved.extra = gauntlet.as_extra(run)
            self.s3.autosave(self.saved)
            if run.over:
                self._post_score(self.saved)
        self.roads = [] if run.over else gauntlet.roads(run, self.roster)
        self._measure()
        self.relist(from_top=True)

    def _post_score(self, saved: SavedGame) -> None:
        """Records the run's score and discards its save. If that fails, the save is kept."""
        try:
            if any(hero.outside_budgets for hero in self.run.heroes):
                self.notify("A hero was outside the budgets, so this score is not kept.")
            else:
                post_score(gauntlet.score_of(self.run))
        except BadInput as error:
            self.s3.warn(f"The score was not kept: {error}. Continue will try again.")
        else:
            self.s3.warn(saved.discard())
            self._runs.show(best_scores())

    def _measure(self) -> None:
        """Matches each road's foes and then simulates its bout, one road at a time."""
        road = next((road for road in self.roads if road.name not in self._trials), None)
        if road is None:
            return
        run, bout = self.run, self._bout(road)
        if bout is None:
            self._scout(road, self._measure)
            return

        def job(tick: AfterGame) -> DifficultyTrial:
            return try_out(bout.scenario, run.seed, GAMES, carried=run.carried, tick=tick)

        def done(trial: DifficultyTrial) -> None:
            self._trials[road.name] = trial
            self.relist()
            self._measure()

        self.simulate(job, done)

    def _scout(self, road: GauntletRoad, then: Callable[[], object]) -> None:
        """Finds the handicap of the road's foes in the background, and calls `then`."""

        def done(handicap: int) -> None:
            self._handicaps[road.name] = handicap
            self.relist()
            then()

        self.simulate(partial(gauntlet.handicap_for, self.run, road), done)

    def _take_respite(self, after: GauntletRun) -> None:
        """Moves the run on to `after`, starting a treatment if the respite calls for one."""
        if after.stage == "care":
            self._begin(after, infirmary(after))
        else:
            self._settle(after)

    def _enter(self, road: GauntletRoad) -> None:
        """Starts the bout on this road, first matching its foes if need be."""
        if not self.is_active:  # the player opened something else while the road was scouted
            self._measure()
        elif bout := self._bout(road):
            self._begin(gauntlet.enter_bout(self.run, bout), bout.scenario)
        else:
            self._scout(road, partial(self._enter, road))

    def _begin(self, run: GauntletRun, scenario: Scenario) -> None:
        """Creates the game of a bout or a treatment, and opens it."""
        self.stop_simulating()
        self.run, last = run, self.saved
        game = Game(scenario, run.game_seed, carried=run.carried)
        narration = self.s3.library.narration(scenario)
        self.saved = SavedGame(game, narration=narration, extra=gauntlet.as_extra(run))
        self.saved.credit.book_rule = not run.telegraph
        self.saved.finished = run.stage == "care"  # a treatment is no result to put on record
        if last:
            self.saved.succeed(last)
        self.rejoin(told=0)

    def rejoin(self, told: int | None = None) -> None:
        """Opens the bout or the treatment in hand."""
        if self.saved:
            told = len(self.saved.game.history) if told is None else told
            session = Session(self.s3, self.saved, self.welcome, told)
            care = self.run.stage == "care"
            self.app.push_screen(
                TreatmentScreen(session, screen_for) if care else screen_for(session)
            )

    def _retire(self) -> None:
        """Ends the run by retiring, which keeps the whole score."""
        self._settle(gauntlet.retire(self.run))

    def _again(self) -> None:
        """Starts a new run with the same heroes."""
        run = gauntlet.restart(self.run, telegraph=not self.s3.settings.book_rule)
        self.app.switch_screen(CampScreen(run, self.roster))


def _hero_row(hero: Fighter, body: Body) -> Content:
    """A hero's name, Fortitude, Breath and wounds on one line."""
    sheet = sheet_of(hero)
    wounds = ", ".join(
        f"{wound_label(wound)} patched" if wound.patched else wound_label(wound)
        for wound in body.wounds or ()
    )
    return line(
        fit((f"◆ {hero.name}", f"bold {JADE}"), 20),
        " ",
        bar(body.fortitude, sheet.fortitude, 8, JADE),
        fit(f" {body.fortitude}/{sheet.fortitude}", 7),
        ("Breath ", FAINT),
        fit(pips(body.breath, sheet.breath), 9),
        (wounds, CINNABAR) if wounds else ("unhurt", FAINT),
    )
