"""Setting out on a campaign: the company, the rank, the start and the seed, and the runs so far."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from textual.content import Content

from s3tui.engine.entries import full_id
from s3tui.engine.errors import BadInput
from s3tui.engine.text import clock
from s3tui.modes.campaigns import (
    daily_seed,
    deeds_done,
    open_rank,
    run_under_way,
    runs_of,
)
from s3tui.modes.generate import read_seed
from s3tui.modes.set_ups import as_last_set_up, as_s3_campaign, last_campaign, remember_set_up
from s3tui.storage.records import Record, load_journal, load_records
from s3tui.storage.saves import reopen
from s3tui.storage.slots import Slot
from s3tui.systems.s3.campaign.influence_text import describe_piece
from s3tui.systems.s3.campaign.spec import MOST_FOUNDERS, Campaign
from s3tui.systems.s3.fighters import Fighter
from s3tui.ui.levels import policy_summary, policy_title
from s3tui.ui.s3 import campaign_setup as setup
from s3tui.ui.s3.description.almanac import almanac
from s3tui.ui.s3.screens.almanac import AlmanacScreen
from s3tui.ui.s3.screens.roster import fighter_row
from s3tui.ui.s3.screens.summary import PastRunScreen
from s3tui.ui.screens.dialogs import Pick, Question, Tick
from s3tui.ui.screens.journal import JournalScreen
from s3tui.ui.screens.list_page import LazyLine, ListLine, ListPage
from s3tui.ui.screens.opponents import pick_policy
from s3tui.ui.text import BRASS, CINNABAR, EMBER, FAINT, JADE, Part, fit, line, reflowed


class CampaignScreen(ListPage):
    """The page on which a campaign is set up and its past runs are listed."""

    TITLE = "Campaign"
    HELP = """
    ## A campaign
    A run takes about an hour, and saves itself after every decision. Each seed is another map.

    Winning opens the next **rank**, which adds one hardship to those before it. **Today's run**
    has the same seed for everyone. Every run adds to the **almanac**, whose deeds open other
    **starts** and rewards. Choose a past run to see its summary.
    """
    EMPTY = "No campaign is installed."
    DEFAULT_CSS = """
    CampaignScreen #listing #lines { max-height: 11; }
    CampaignScreen.-tall #listing #lines { max-height: 16; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.found = [as_s3_campaign(found) for found in self.s3.library.campaigns]
        self.found.sort(key=lambda campaign: -len(campaign.all_stops()))
        self.campaign = next(iter(self.found), None)
        if self.found:
            with suppress(BadInput):  # reading the records reports the same trouble
                self.campaign = self._as_last_set_up(last_campaign(self.found))

    def _as_last_set_up(self, campaign: Campaign) -> Campaign:
        """The campaign with the rank, company and start that the player last chose for it."""
        return as_last_set_up(campaign, setup.company_candidates(self.s3.library, campaign))

    def lines(self) -> list[ListLine | LazyLine]:
        """Returns the rows that start a run, those that set one up, and one for each past run."""
        if (campaign := self.campaign) is None:
            return []
        records = load_records(self.s3.warn)
        runs, earned = runs_of(full_id(campaign), records), open_rank(campaign, records)
        campaign = campaign.after_deeds(deeds_done(runs))
        won = sum(run.score > 0.5 for run in runs)
        self.sub_title = f"{campaign.name} · won {won} of {len(runs)}" if runs else campaign.name
        company: list[Part] = [_hero_row(campaign, hero) for hero in campaign.heroes]
        about: list[Part] = [reflowed(campaign.briefing or campaign.description), ""]
        about += [_hero_row(campaign, hero) for hero in campaign.founders]
        if runs:
            about += ["", (f"{setup.endings_note(campaign, runs)} {setup.best_note(runs)}", FAINT)]
        today, opponent = daily_seed(), self.s3.opponent
        daily = setup.daily_note(self.s3.library, today, runs)
        daily_title = "Today's run (under way)" if self._under_way(today) else "Today's run"
        hardships = [f"{n}. {r.name}: {describe_piece(r)}" for n, r in enumerate(campaign.ranks, 1)]
        if campaign.outside_budgets():
            about.insert(0, (setup.RUN_EARNS_NOTHING, EMBER))
            daily = f"{setup.RUN_EARNS_NOTHING} {daily}"
        ranks = [setup.open_ranks_note(earned), ""]
        names = ", ".join(hero.name for hero in campaign.heroes)
        rank = f"{campaign.rank} of {len(campaign.ranks)}"
        rows: list[ListLine | LazyLine] = [
            ListLine(("Set out", "bold"), about, partial(self._start, None)),
            ListLine(daily_title, [daily, "", *company], partial(self._start, today)),
            ListLine("Play a seed", ["Travel the maps that someone else did."], self._ask_seed),
            ListLine(
                _setting("Company", names), company, lambda: self.s3.attempt(self._pick_company)
            ),
            ListLine(
                _setting("Rank", rank),
                [*ranks, *hardships[: earned + 1]],
                partial(self._pick_rank, earned),
            ),
            ListLine(
                _setting("Opponent", policy_title(opponent)),
                [policy_summary(opponent)],
                self._pick_opponent,
            ),
        ]
        if campaign.starts:
            start = campaign.chosen_start
            title = _setting("Start", start.name if start else setup.USUAL_START)
            notes = (f"{setup.open_starts_note(campaign)} {setup.NOT_ON_A_SEED}", FAINT)
            detail: list[Part] = [*setup.start_lines(campaign, start), "", notes]
            rows.append(ListLine(title, detail, partial(self._pick_start, campaign)))
        if self.found[1:]:
            rows.append(
                ListLine(
                    _setting("Campaign", campaign.name), [campaign.description], self._pick_campaign
                )
            )
        rows.append(
            LazyLine(
                lambda: line("Almanac"),
                lambda: [chapter.title for chapter in almanac(campaign, runs)],
                lambda: self.app.push_screen(AlmanacScreen(campaign)),
            )
        )
        return rows + [self._past_run_line(campaign, run) for run in runs]

    def _past_run_line(self, campaign: Campaign, run: Record) -> LazyLine:
        """Returns the row with a past run's result and score. It opens the summary or journal."""

        def text() -> Content:
            result = fit((run.result, JADE if run.score > 0.5 else CINNABAR), 10)
            endings = {ending.id: ending.name for ending in campaign.endings}
            ending = fit(endings.get(run.ending, run.ending), 28)
            score = (f"{run.summary.points if run.summary else '':>5}  ", BRASS)
            rank = fit(f"rank {run.rank}", 9)
            return line(result, ending, score, rank, (clock(run.when), FAINT))

        def detail() -> list[Part]:
            opens = "see the summary" if run.summary else "read the journal"
            return [setup.run_note(run), *run.remarks, (f"Choose it to {opens}.", FAINT)]

        def reopen_run() -> None:
            if run.summary:
                self.app.push_screen(PastRunScreen(campaign, run))
            else:
                self.app.push_screen(JournalScreen(load_journal(run)))

        return LazyLine(text, detail, reopen_run)

    def _under_way(self, seed: int | None) -> Slot | None:
        """The save of an unfinished run on this seed, if there is one."""
        with suppress(BadInput):
            if self.campaign and seed is not None:
                return run_under_way(self.campaign, seed)
        return None

    def _start(self, seed: int | None) -> None:
        """Starts a run, or offers to resume one that is under way on this seed."""
        campaign, slot = self.campaign, self._under_way(seed)
        assert campaign is not None

        def answered(index: int | None) -> None:
            if slot and index == 0:
                self.s3.attempt(lambda: self.s3.resume(reopen(slot)))
            elif index == 1:
                self.s3.start(campaign, seed)

        if slot is None:
            self.s3.start(campaign, seed)
            return
        note, answers = setup.under_way_note(slot), list(setup.UNDER_WAY_ANSWERS)
        self.app.push_screen(Pick("This run is under way", answers, note=note), answered)

    def _set_up(self, campaign: Campaign) -> None:
        """Uses this campaign, company and rank, and stores them for next time."""
        self.campaign = campaign
        self.s3.attempt(lambda: remember_set_up(campaign))
        self.relist()

    def _ask_seed(self) -> None:
        """Asks for a seed, and starts a run with it."""

        def typed(seed: int | None) -> None:
            if seed is not None:
                self._start(seed)

        self.app.push_screen(Question("Seed", read_seed, "A whole number."), typed)

    def _pick_company(self) -> None:
        """Asks the player to tick the company's heroes, and stores the answer for next time."""
        campaign = self.campaign
        assert campaign is not None
        heroes = setup.company_candidates(self.s3.library, campaign)

        def cast(ticked: list[int] | None) -> None:
            if ticked:
                self._set_up(campaign.starring([heroes[index] for index in ticked]))

        rows = [_hero_row(campaign, hero) for hero in heroes]
        details = [
            f"{setup.hero_note(hero)} {setup.talents_note(campaign, hero)}" for hero in heroes
        ]
        now = [heroes.index(hero) for hero in campaign.heroes]
        note = f"Tick up to {MOST_FOUNDERS}. One more may join on the way."
        self.app.push_screen(Tick("Your company", rows, now, note, details, MOST_FOUNDERS), cast)

    def _pick_rank(self, earned: int) -> None:
        """Asks for a rank from 0 to `earned`, and stores the answer for next time."""
        campaign = self.campaign
        assert campaign is not None

        def picked(rank: int | None) -> None:
            if rank is not None:
                self._set_up(campaign.at_rank(rank))

        ranks = campaign.ranks[:earned]
        rows = ["0  No hardship", *(f"{n:<2} {rank.name}" for n, rank in enumerate(ranks, 1))]
        details = ["", *(f"Adds: {describe_piece(rank)}" for rank in ranks)]
        note = setup.RANKS_ADD_UP
        self.app.push_screen(Pick("Rank", rows, min(campaign.rank, earned), note, details), picked)

    def _pick_start(self, campaign: Campaign) -> None:
        """Asks for one of the campaign's open starts, and stores the answer for next time."""
        starts = [None, *campaign.open_starts()]

        def picked(index: int | None) -> None:
            if index is not None:
                start = starts[index]
                self._set_up(replace(campaign, start=start.id if start else ""))

        rows = [start.name if start else setup.USUAL_START for start in starts]
        details = [" ".join(setup.start_lines(campaign, start)) for start in starts]
        now, note = starts.index(campaign.chosen_start), setup.open_starts_note(campaign)
        self.app.push_screen(Pick("Start", rows, now, note, details), picked)

    def _pick_opponent(self) -> None:
        """Asks who is to play the foes, and makes them the app's opponent."""

        def picked(name: str) -> None:
            self.s3.choose_opponent(name)
            self.relist()

        pick_policy(self.s3, "Opponent", self.s3.opponent, picked, or_person=True)

    def _pick_campaign(self) -> None:
        """Asks for a campaign, and switches to it as it was last set up."""

        def picked(index: int | None) -> None:
            if index is not None:
                chosen = self.found[index]
                self.s3.attempt(lambda: self._set_up(self._as_last_set_up(chosen)))

        names, notes = [one.name for one in self.found], [one.description for one in self.found]
        self.app.push_screen(Pick("Campaign", names, details=notes), picked)


def _hero_row(campaign: Campaign, hero: Fighter) -> Content:
    """A list row with the figures that the hero sets out with."""
    return fighter_row(campaign.setting_out(hero))


def _setting(name: str, value: str) -> Part:
    """A list row that shows a setting's name and value."""
    return line(fit((name, BRASS), 10), value)
