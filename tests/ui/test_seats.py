"""Games in which a person plays the foes, against a policy or against a second person."""

import asyncio
import io
import json
from types import SimpleNamespace

import pytest

from s3tui.analysis.review import reviews
from s3tui.cli import main
from s3tui.engine.display import Beat
from s3tui.engine.errors import BadInput
from s3tui.modes.campaigns import open_rank, rank_news
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.seats import HUMAN, Seats, check_seats, score_for
from s3tui.storage.records import load_records
from s3tui.storage.replays import read_replay
from s3tui.storage.saves import SavedGame, latest
from s3tui.storage.settings import Settings, load_settings
from s3tui.storage.story import verdict
from s3tui.ui.base_session import BaseSession
from s3tui.ui.draft import Draft
from s3tui.ui.levels import highest_beaten
from s3tui.ui.play_loop import run_game
from s3tui.ui.screens.picker import SkirmishScreen
from s3tui.ui.screens.result import ResultScreen
from s3tui.ui.widgets.prose import ProseView
from tests.storage.playing import MIRROR
from tests.systems.s3.campaign.travelling import road
from tests.ui.driving import drive, press, quiet_app, shown


class People:
    """A display whose people confirm every draft unchanged, and take a fight where offered."""

    def __init__(self, saved, stop_after=None, **settings):
        settings = Settings(**{"ally": "steady", "ask": "always"} | settings)
        app = SimpleNamespace(settings=settings, heard=(), autosave=SavedGame.autosave)
        self.session = BaseSession(app, saved, len(saved.game.history) if saved.on_disk else 0)
        self.stop_after = stop_after
        self.drafts = []
        self.ordered = []
        self.typed_throws = 0

    def play(self):
        asyncio.run(run_game(self.session, self))
        self.session.saved.finish()
        return self

    async def wait_until_visible(self):
        pass

    def can_show(self, entry):
        return len(self.drafts) != self.stop_after

    async def show_entry(self, entry):
        self.session.tell()

    async def ask_person(self):
        draft = Draft(self.session.position, self.session.person_decides)
        assert self.session.viewer == draft.side
        self.drafts.append(draft)
        fights = [option for option in draft.start.ask.options if option.what == "alley"]
        for option in fights[:1] or draft.options:
            self.session.game.choose(option)

    def show_standing_order(self, position, option):
        self.ordered.append(position.ask.side)

    async def wait_for_policy(self, decision, thinking):
        return await thinking

    async def ask_for_coins(self):
        self.typed_throws += 1
        game = self.session.game
        return [die.cast(game.streams["coins"]) for die in game.position.dice]

    @property
    def sides_asked(self):
        return {draft.side for draft in self.drafts}


def game(opponent, side="heroes", seed=1, scenario=MIRROR):
    return SavedGame(Game(scenario, seed), opponent, side=side)


def seed_won_by(side):
    """A seed on which that side wins the mirror duel, when both make the default choices."""
    steady = {"heroes": load_policy("steady")(), "foes": load_policy("steady")()}
    scores = ((seed, Game(MIRROR, seed).play(steady).score) for seed in range(50))
    return next(seed for seed, score in scores if score_for(side, score) == 1)


SHIPPED = ["lantern-bridge", "canal-run", "wolf-road", "glass-vault", "customs-house"]
SHIPPED += ["patent-office", "boarding", "salt-wharf"]


@pytest.mark.parametrize("name", SHIPPED)
def test_two_people_are_both_asked_and_no_draft_holds_the_others_choice(name):
    people = People(game(HUMAN, scenario=Library().find(name))).play()
    assert people.sides_asked == {"heroes", "foes"}
    assert all(step.ask.side == draft.side for draft in people.drafts for step in draft.steps)


@pytest.mark.parametrize("name", SHIPPED)
def test_the_foes_player_is_asked_only_for_the_foes(name):
    people = People(game("steady", "foes", scenario=Library().find(name))).play()
    assert people.sides_asked == {"foes"}
    assert people.session.saved.credit.opponents == ["steady"]


def test_a_win_as_the_foes_is_the_players_and_is_kept_apart_from_wins_as_the_heroes():
    saved = People(game("steady", "foes", seed_won_by("foes"))).play().session.saved
    (record,) = load_records()
    assert (saved.game.outcome.score, record.score, record.side) == (0, 1, "foes")
    assert record.verdict == "Won as the foes"
    assert highest_beaten([record]) == {}
    assert highest_beaten([record], "foes") == {record.scenario: "steady"}
    replay = read_replay(saved.replay)
    assert (replay.heroes, replay.foes) == ("steady", "player")
    assert replay.seats == saved.taken_over(1, seed=5).seats == Seats("foes", "steady")
    assert verdict(replay).startswith("Won as the foes")


def test_a_game_that_a_person_played_part_of_beats_no_level():
    People(game(HUMAN, seed=seed_won_by("heroes")), stop_after=2).play()
    people = People(latest())
    assert people.session.seats == Seats("heroes", HUMAN)
    people.session.set_opponent("steady")
    assert people.play().sides_asked == {"heroes"}
    (record,) = load_records()
    assert (record.opponent, record.verdict) == (HUMAN, "Won by the heroes")
    assert highest_beaten([record]) == {}


def test_a_save_keeps_the_players_side():
    People(game("steady", "foes"), stop_after=1).play()
    assert latest().seats == Seats("foes", "steady")


def test_foes_who_are_all_handed_over_make_a_watched_game():
    people = People(game("steady", "foes"))
    people.session.hand_over(set(people.session.fighters), until_fight_ends=False)
    assert not people.play().drafts
    assert load_records()[0].remarks == ["A policy played the foes."]


def test_one_of_two_people_can_hand_over_while_the_other_plays_on():
    people = People(game(HUMAN))
    hero, foe = people.session.fighters
    people.session.hand_over({foe}, until_fight_ends=False)
    assert hero != foe and not people.session.watching
    assert people.play().sides_asked == {"heroes"}


def test_standing_orders_and_real_coins_serve_the_foes():
    people = People(game("steady", "foes"), ask="never", real_coins=True).play()
    throws = [entry for entry in people.session.game.history if entry.before and entry.before.dice]
    assert set(people.ordered) == {"foes"}
    assert people.typed_throws == len(throws)


@pytest.mark.parametrize(("opponent", "side"), [(HUMAN, "heroes"), ("steady", "foes")])
def test_a_run_with_a_person_on_the_foes_side_opens_no_rank(opponent, side):
    campaign = road(gifts=7)
    saved = People(game(opponent, side, scenario=campaign)).play().session.saved
    assert saved.game.outcome.score == 1
    assert open_rank(campaign, load_records()) == 0
    assert "is open" not in rank_news(campaign, saved.record)


def test_the_two_sides_reviews_mirror_each_other():
    played = People(game(HUMAN)).play().session.game
    heroes, foes = (reviews(played, Seats(side, HUMAN))[0] for side in ("heroes", "foes"))
    for review in (heroes, foes):
        list(review.work())
        assert review.exact and review.revisions == pytest.approx(0, abs=1e-6)
    assert [p.chance for p in foes.curve] == pytest.approx([1 - p.chance for p in heroes.curve])
    assert (foes.luck, foes.small) == pytest.approx((-heroes.luck, -heroes.small))
    assert foes.errors == heroes.errors
    assert len(foes.slips) == len(foes.errors["foes"]) > 0


@pytest.mark.parametrize("name", ["night-ward", "bitter-cup", "reed-fever"])
def test_a_person_cannot_play_foes_who_never_decide(name):
    scenario = Library().find(name)
    check_seats(scenario, Seats("heroes", "steady"))
    for seats in (Seats("foes", "steady"), Seats("heroes", HUMAN)):
        with pytest.raises(BadInput, match="nothing to decide"):
            check_seats(scenario, seats)


def test_a_person_cannot_play_a_gauntlets_foes():
    saved = SavedGame(Game(MIRROR, 1), extra={"gauntlet": {}})
    with pytest.raises(BadInput, match="gauntlet"):
        saved.change_opponent(HUMAN)


def test_human_is_not_a_policy():
    with pytest.raises(BadInput, match="a person, not a policy"):
        load_policy(HUMAN)


def test_continuing_cannot_change_sides(capsys):
    People(game("steady", "foes"), stop_after=1).play()
    assert main(["play", "--continue", "--plain", "--side", "heroes"]) == 2
    assert "cannot change sides" in capsys.readouterr().err


def plain_play(monkeypatch, capsys, *arguments):
    """The output of a plain game that is played with Enter alone."""
    monkeypatch.setattr("sys.stdin", io.StringIO("\n" * 500))
    assert main(["play", "lantern-bridge", "--plain", "--seed", "1", *arguments]) == 0
    return capsys.readouterr().out


def test_plain_play_says_whose_decision_it_is_and_who_won(monkeypatch, capsys):
    said = plain_play(monkeypatch, capsys, "--opponent", HUMAN)
    assert "The heroes decide." in said and "The foes decide." in said
    assert "Won by the " in said and "Maybe:" not in said


def test_plain_play_as_the_foes_is_recorded_for_the_foes(monkeypatch, capsys):
    said = plain_play(monkeypatch, capsys, "--side", "foes", "--opponent", "steady")
    assert main(["records", "--json"]) == 0
    (record,) = json.loads(capsys.readouterr().out)["records"]
    assert (record["side"], record["opponent"]) == ("foes", "steady")
    assert f"{'Won' if record['score'] else 'Lost'} as the foes." in said


def app_playing(opponent, side, seed=1):
    return quiet_app(lambda app: app.start(MIRROR, seed, opponent, side=side))


async def play_to_the_result(pilot):
    """Throws the whole pool of eight every time, as `seed_won_by` assumes."""
    while not isinstance(pilot.app.screen, ResultScreen):
        await press(pilot, "8", "enter")


@pytest.mark.usefixtures("no_review")
def test_the_screen_names_each_persons_decision_and_the_winner():
    async def script(pilot):
        screen = pilot.app.screen
        assert "HEROES" in shown(pilot.app) and "FOES" not in shown(pilot.app)
        assert "cannot be foreseen" in shown(pilot.app)
        await press(pilot, "space")
        assert not screen.odds.odds.exact and not screen.odds.intents
        assert "the other player" in shown(pilot.app)
        await press(pilot, "8", "enter")
        assert "FOES" in shown(pilot.app) and "HEROES" not in shown(pilot.app)
        await play_to_the_result(pilot)
        assert "VICTORY for the foes" in shown(pilot.app)

    drive(app_playing(HUMAN, "heroes", seed_won_by("foes")), script)


@pytest.mark.parametrize(("winner", "heading"), [("foes", "VICTORY"), ("heroes", "DEFEAT")])
def test_the_result_and_the_rematch_are_the_foes_players(winner, heading):
    async def script(pilot):
        await play_to_the_result(pilot)
        assert heading in shown(pilot.app)
        await press(pilot, "l")
        rows = shown(pilot.app).splitlines()
        end = next(index for index, row in enumerate(rows) if "knockout" in row)
        # The line may wrap, and its mark is on its first row.
        knockout = next(row for row in reversed(rows[: end + 1]) if "▸" in row)
        assert ("▸+" if winner == "foes" else "▸−") in knockout
        await press(pilot, "l")
        await press(pilot, "enter")
        assert pilot.app.screen.session.seats == Seats("foes", "steady")

    drive(app_playing("steady", "foes", seed_won_by(winner)), script)


def test_the_foes_player_sees_the_heroes_intent_exact_odds_and_their_own_good_news():
    async def script(pilot):
        screen = pilot.app.screen
        while screen.activity.defending(screen.position.state):
            await press(pilot, "enter")
        await press(pilot, "space")
        assert screen.odds.odds.exact
        assert list(screen.odds.intents) == [0] and screen.odds.intents[0].threat
        screen.story.add([Beat("A hero is hurt.", "bad")])
        await pilot.pause()
        assert "+ A hero is hurt." in shown(pilot.app)

    drive(app_playing("steady", "foes", seed_won_by("foes")), script)


def test_the_foes_odds_call_a_fallen_enemy_a_hero():
    async def script(pilot):
        await press(pilot, "enter", "space")
        while "falls" not in shown(pilot.app):
            await press(pilot, "enter", "space")
        assert "hero falls" in shown(pilot.app) and "foe falls" not in shown(pilot.app)

    drive(app_playing("steady", "foes", seed_won_by("foes")), script)


def test_a_story_that_ran_ahead_never_has_a_page_of_only_a_heading():
    prose = ProseView()
    prose.beats = [Beat("Act 1", "heading"), Beat("The Ice House", "heading")]
    prose.beats += [Beat("A paragraph.", "prose")] * 9
    assert "A paragraph." in [row.plain for row in prose.lines(60, 8)]


def test_keys_typed_ahead_by_one_person_do_not_reach_the_other():
    async def script(pilot):
        screen = pilot.app.screen
        screen.action_commit()
        screen.action_edit("number", 1)
        await press(pilot)
        assert screen.draft.side == "foes" and not screen.draft.touched

    drive(app_playing(HUMAN, "heroes"), script)


def test_the_picker_seats_a_person_and_changes_sides_without_touching_the_settings():
    async def script(pilot):
        await press(pilot, "left", "f")
        assert "As the foes, against ◀ a person ▶" in shown(pilot.app)
        await press(pilot, "enter")
        assert pilot.app.screen.session.seats == Seats("foes", HUMAN)
        assert HUMAN not in (pilot.app.settings.opponent, load_settings().opponent)

    drive(quiet_app(lambda app: app.push_screen(SkirmishScreen())), script)
