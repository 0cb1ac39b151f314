"""Plain play's menu for setting out on a campaign."""

from functools import partial

from msgspec.structs import replace

from s3tui.engine.entries import Scenario, full_id
from s3tui.engine.errors import BadInput
from s3tui.engine.numbers import whole_number
from s3tui.engine.text import clock
from s3tui.modes import campaigns, set_ups
from s3tui.modes.generate import read_seed
from s3tui.storage.records import Record, load_journal, load_records
from s3tui.storage.replays import read_replay, replay_of
from s3tui.storage.saves import reopen
from s3tui.systems.s3.campaign.influence_text import describe_piece
from s3tui.systems.s3.campaign.spec import MOST_FOUNDERS, Campaign
from s3tui.systems.s3.fighters import Fighter
from s3tui.ui.plain.console import Menu, index_of
from s3tui.ui.plain.host import Host
from s3tui.ui.plain.journal import read_journal
from s3tui.ui.s3 import campaign_setup as setup
from s3tui.ui.s3.description.run_report import report_of_record
from s3tui.ui.s3.plain_summary import coach_entry, read_almanac, say_summary


class CampaignMenu:
    """Offers the company, the rank, the seed and the past runs of one campaign."""

    def __init__(self, host: Host, scenario: Scenario) -> None:
        self.host, self.console = host, host.console
        self.campaign = set_ups.as_s3_campaign(scenario)
        try:
            heroes = setup.company_candidates(host.library, self.campaign)
            self.campaign = set_ups.as_last_set_up(self.campaign, heroes)
        except BadInput as error:
            self.console.say(f"Your last company and rank could not be read: {error}.")

    def run(self) -> None:
        """Offers the menu until the player goes back."""
        self.console.say_prose(self.campaign.briefing or self.campaign.description)
        while self.console.offer(self.campaign.name, self._menu()):
            pass

    def _menu(self) -> Menu:
        """Returns the menu's entries: ways to start a run and to set it up, and what is past."""
        campaign, today = self.campaign, campaigns.daily_seed()
        records = load_records(self.console.say)
        runs = campaigns.runs_of(full_id(campaign), records)
        highest = campaigns.open_rank(campaign, records)
        daily = f"Today's run. {setup.daily_note(self.host.library, today, runs)}"
        menu: Menu = [
            ("Set out", partial(self._start, None)),
            (daily, partial(self._start, today)),
            ("Play a seed", self._ask_seed),
            (f"Company: {', '.join(hero.name for hero in campaign.heroes)}", self._pick_company),
            (f"Rank: {campaign.rank} of {len(campaign.ranks)}", partial(self._pick_rank, highest)),
        ]
        if runs:
            title = f"Past runs. {setup.endings_note(campaign, runs)}"
            menu.append((title, partial(self._pick_past_run, runs)))
        menu.append(("Almanac", partial(read_almanac, self.console, campaign)))
        if campaign.starts:
            opened = campaign.after_deeds(campaigns.deeds_done(runs))
            name = opened.chosen_start.name if opened.chosen_start else setup.USUAL_START
            menu.append((f"Start: {name}", partial(self._pick_start, opened)))
        return menu

    def _start(self, seed: int | None) -> None:
        """Starts a run, or offers to resume one that is under way on this seed."""
        start = partial(self.host.start, self.campaign, seed)
        slot = None if seed is None else campaigns.run_under_way(self.campaign, seed)
        if slot is None:
            start()
            return
        go_on, start_again = setup.UNDER_WAY_ANSWERS
        menu: Menu = [(go_on, lambda: self.host.resume(reopen(slot))), (start_again, start)]
        self.console.offer(f"This run is under way. {setup.under_way_note(slot)}", menu)

    def _ask_seed(self) -> None:
        """Asks for a seed, and starts a run with it."""
        question = "Type the seed, a whole number. Enter alone goes back."
        seed = self.console.ask(question, lambda text: read_seed(text) if text else None)
        if seed is not None:
            self._start(seed)

    def _pick_company(self) -> None:
        """Asks which heroes make up the company, and stores the answer for next time."""
        heroes = setup.company_candidates(self.host.library, self.campaign)

        def with_company(typed: str) -> Campaign:
            numbers = typed.replace(",", " ").split()
            picked = dict.fromkeys(index_of(number, len(heroes)) for number in numbers)
            return self.campaign.starring([heroes[i] for i in picked]) if typed else self.campaign

        self.console.say("", "Your company. One more hero may join on the way.")
        self.console.say_numbered(_candidate_line(self.campaign, hero) for hero in heroes)
        question = f"Type up to {MOST_FOUNDERS} numbers, such as 1 3. Enter alone goes back."
        self._remember(self.console.ask(question, with_company))

    def _pick_rank(self, highest: int) -> None:
        """Asks for a rank from 0 to `highest`, and stores the answer for next time."""

        def at_rank(typed: str) -> Campaign:
            if not typed:
                return self.campaign
            return self.campaign.at_rank(whole_number(typed, 0, highest))

        self.console.say("", f"{setup.open_ranks_note(highest)} {setup.RANKS_ADD_UP}")
        self.console.say("0. No hardship.")
        ranks = self.campaign.ranks[:highest]
        self.console.say_numbered(f"{rank.name}: {describe_piece(rank)}" for rank in ranks)
        self._remember(self.console.ask("Type the rank. Enter alone goes back.", at_rank))

    def _pick_start(self, campaign: Campaign) -> None:
        """Asks for one of the campaign's open starts, and stores the answer for next time."""
        starts = [None, *campaign.open_starts()]
        lines = [
            f"{start.name if start else setup.USUAL_START}. "
            + " ".join(setup.start_lines(campaign, start))
            for start in starts
        ]
        title = f"{setup.open_starts_note(campaign)} {setup.NOT_ON_A_SEED}"
        if (index := self.console.pick(title, lines)) is not None:
            start = starts[index]
            self._remember(replace(campaign, start=start.id if start else ""))

    def _remember(self, campaign: Campaign) -> None:
        """Uses this company and rank, and stores them for next time."""
        self.campaign = campaign
        set_ups.remember_set_up(campaign)

    def _pick_past_run(self, runs: list[Record]) -> None:
        """Lists the past runs, and reads out the one that the player picks."""
        lines = [
            f"{clock(run.when)}: {run.result} at rank {run.rank}. {setup.run_note(run)}"
            + (f" Score {run.summary.points}." if run.summary else "")
            for run in runs
        ]
        if (index := self.console.pick("Pick a run to read of it.", lines)) is not None:
            self._read_run(runs[index])

    def _read_run(self, run: Record) -> None:
        """Says a past run's summary and offers more, or reads its journal if it has no summary."""
        console = self.console
        if run.summary is None:
            read_journal(console, load_journal(run))
            return
        say_summary(console, report_of_record(self.campaign, run))
        menu: Menu = [
            ("Read the journal", lambda: read_journal(console, load_journal(run))),
            coach_entry(console, lambda: read_replay(replay_of(run)).game),
        ]
        while console.offer("More of this run", menu):
            pass


def _candidate_line(campaign: Campaign, hero: Fighter) -> str:
    """Returns a line with the hero's name, and the figures and talents that they set out with."""
    fortitude, armor, weapons = setup.fighter_figures(campaign.setting_out(hero))
    figures = f"{hero.name}: Fortitude {fortitude}, armor {armor}, {weapons}."
    if hero.outside_budgets:
        figures += f" {setup.OUTSIDE_BUDGETS.capitalize()}. {setup.EARNS_NOTHING}"
    return f"{figures} {setup.talents_note(campaign, hero)}".rstrip()
