"""Steamfunkateers' conflicts. Ada acts first, then the Gunner, then Bo."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from s3tui.engine.events import Turn
from s3tui.packs.library import Library
from s3tui.play.preview import preview
from s3tui.play.rolls import odds_of
from s3tui.systems.steamfunk.events import SteamfunkEvent
from s3tui.systems.steamfunk.system import SYSTEM
from tests.content.test_shipped import LIBRARY
from tests.systems.rehearsal import Rehearsal, play_out

DRILL = Library([Path(__file__).with_name("drill.toml")])
BRAWL = DRILL.find("brawl")
ADA, BO, GUNNER = range(3)
ON_THE_ROOF = (replace(BRAWL.foes[0], zone="roof"),)


class Conflict(Rehearsal):
    def __init__(self, scenario=BRAWL, **changes):
        super().__init__(replace(scenario, **changes))

    def past(self, *kinds):
        """Takes the first option, which does nothing, of decisions of these kinds."""
        while (ask := self.position.ask) and ask.kind in kinds:
            self.take(ask.options[0].verb)
        return self

    def begin(self):
        return self.past("move", "stance")

    def act(self, verb, **fields):
        return self.begin().take(verb, **fields)

    def roll(self, *sixes):
        return self.past("muster", "defence").land(*sixes).past("review")

    @property
    def pools(self):
        return [die.dice for die in self.past("muster", "defence").position.dice]

    def figure(self, who):
        return self.state.figures[who]


def test_turns_follow_empathy():
    fight = Conflict().act("wait").act("wait").act("wait")
    assert [turn.actor for turn in fight.events(Turn)] == [ADA, GUNNER, BO]


def test_rank_five_with_three_trained_assistants_rolls_eight():
    fight = Conflict(heroes=(BRAWL.heroes[0], *[BRAWL.heroes[1]] * 3)).act("attack")
    assert fight.take("assist").take("assist").take("assist").pools[0] == 8
    assert fight.roll(0, 0).act("wait").state.round == 2


def test_the_best_rank_leads_a_team_and_all_share_a_failure():
    bo = replace(BRAWL.heroes[1].character, ranks={"tinkering": 1, "empathy": 9})
    fight = Conflict(heroes=(BRAWL.heroes[0], replace(BRAWL.heroes[1], character=bo)))
    assert fight.act("task").take("assist").pools == [4 + 1, 6]
    fight.roll(0, 0)
    assert fight.figure(ADA).conditions == fight.figure(BO).conditions == (1,)


def test_the_gm_rolls_six_and_one_more_for_each_extra_foe():
    fight = Conflict(DRILL.find("mobbed")).act("attack")
    assert fight.pools == [5, 8]
    assert fight.roll(0, 0).act("concede").act("attack").pools[0] == 7


def test_a_condition_costs_a_die_and_overflow_incapacitates():
    fight = Conflict().act("attack").roll(3, 0).act("attack")
    assert (fight.figure(GUNNER).conditions, fight.pools[0]) == ((3,), 4 - 1)
    fight.roll(0, 0).act("wait").act("attack").roll(3, 0)
    assert (fight.figure(GUNNER).out, fight.position.outcome.score) == ("incapacitated", 1)


def test_a_tie_gives_an_opening_unless_nobody_has_a_six():
    assert Conflict().act("attack").roll(0, 0).figure(ADA).openings == 0
    fight = Conflict().act("attack").roll(1, 1).act("attack", target=ADA)
    assert fight.take("opening").pools == [4, 3 + 2]


def test_full_defense_costs_the_turn_and_an_interposer_takes_the_blow():
    fight = Conflict().take("ready").take("guard", target=BO).act("wait").act("attack", target=ADA)
    assert fight.take("interpose").pools == [4, 4 + 2]
    fight.roll(2, 0)
    assert (fight.figure(ADA).conditions, fight.figure(BO).conditions) == ((), (2,))
    assert fight.state.round == 2


def test_vigor_buys_one_reroll_of_the_dice_that_are_not_sixes():
    fight = Conflict().act("attack").past("muster", "defence").land(1, 2).take("reroll")
    assert [(die.dice, die.kept) for die in fight.position.dice] == [(4, 1)]
    fight.land(3).past("review")
    assert (fight.figure(ADA).vigor, fight.figure(GUNNER).conditions) == (2, (1,))


def test_a_defender_may_reroll_too():
    fight = Conflict().act("wait").act("attack", target=ADA).past("defence").land(1, 0)
    assert fight.take("reroll").land(2).figure(ADA).conditions == ()


def hurt_and_attacked(**changes):
    fight = Conflict(**changes).act("wait").act("attack", target=ADA).roll(1, 0).act("wait")
    return fight.act("wait").act("attack", target=ADA)


def test_conceding_earns_vigor_afterwards_and_folding_does_not():
    fight = hurt_and_attacked().take("concede")
    assert (fight.figure(ADA).out, fight.figure(ADA).vigor) == ("conceded", 3)
    assert fight.act("concede").figure(ADA).vigor == 4
    assert fight.position.outcome.score == 0
    ada = hurt_and_attacked().past("defence").land(3, 0).take("fold").act("concede").figure(ADA)
    assert (ada.out, ada.vigor, ada.conditions) == ("folded", 3, (1,))


def test_between_conflicts_the_conceder_returns_and_vigor_buys_ranks():
    fight = hurt_and_attacked(later=BRAWL.foes).take("concede").act("wait").act("concede")
    costs = {option.what: option.count for option in fight.position.ask.options[1:]}
    assert costs == {"athletics": 4, "empathy": 3}
    fight.take("train", what="athletics")
    assert (fight.figure(ADA).out, fight.figure(ADA).vigor) == (None, 0)
    assert fight.act("wait").act("attack", target=ADA).pools == [4, 4 - 1]


def test_training_says_what_vigor_buys_and_what_it_cannot():
    press = Conflict(LIBRARY.find("stop-the-press"))
    press.act("attack", target=2).roll(1, 0).act("attack", target=3).roll(1, 0).past("move")
    presenter = press.activity.presenter

    def menu():
        ask = press.position.ask
        return [presenter.label(press.state, ask, option) for option in ask.options]

    assert menu() == ["Keep 3 Vigor for rerolls", "Empathy 3 for 3 Vigor: act before Censor"]
    assert "Melee 9" in presenter.unavailable(press.state, press.position.ask)[0]
    press.take("ready")
    assert menu()[1] == "Empathy 2 for 2 Vigor: act no sooner"


def test_the_story_says_whose_sixes_are_whose():
    fight = Conflict().act("attack", target=GUNNER).roll(0, 2)
    tails = [beat.tail for beat in fight.activity.presenter.tell(fight.log) if beat.tail]
    assert tails == ["(Ada: 0 sixes, Gunner: 2)"]


def test_one_clear_zone_is_free_and_more_takes_athletics():
    fight = Conflict(foes=ON_THE_ROOF).begin()
    assert "attack" not in fight.verbs
    fight.take("step")
    assert (fight.figure(ADA).zone, fight.position.ask.actor) == (1, ADA)
    assert not {"step", "dash"} & set(fight.verbs)
    assert Conflict(foes=ON_THE_ROOF).act("dash").pools == [3, 2 * (2 + 1)]


@pytest.mark.parametrize(("sixes", "zone", "openings"), [(0, 0, 0), (1, 1, 1), (2, 1, 0)])
def test_getting_past_an_enemy(sixes, zone, openings):
    fight = Conflict().act("dash", what="yard")
    assert fight.position.dice[1].actor == GUNNER
    fight.roll(sixes, 1)
    assert (fight.figure(ADA).zone, fight.figure(GUNNER).openings) == (zone, openings)


def test_free_invocations_stack_pass_to_an_ally_and_earn_their_victim_vigor():
    fight = Conflict().act("ploy", what="disarmed").roll(2, 0).act("attack", target=BO)
    assert fight.pools[0] == 1
    fight.roll(0, 0).act("attack").take("invoke").take("invoke")
    assert (fight.pools[0], fight.figure(GUNNER).owed) == (1 + 2 + 2, 2)


def test_a_paid_invocation_costs_vigor_once_a_check():
    fight = Conflict().act("ploy", what="cover").roll(1, 0).act("attack", target=ADA)
    assert fight.take("invoke").take("pay").pools == [4, 3 + 2 + 2]
    assert fight.figure(ADA).vigor == 2


def test_the_blinded_must_surmount_it_before_attacking():
    fight = Conflict().act("ploy", what="blinded").roll(1, 0)
    assert "attack" not in fight.verbs
    assert fight.act("surmount").roll(1, 0).state.advantages == ()


def test_cover_is_left_behind_and_junk_obstructs():
    def after(ploy):
        return Conflict(foes=ON_THE_ROOF).act("ploy", what=ploy).roll(1, 0).act("wait").act("wait")

    assert after("cover").act("step").state.advantages == ()
    assert after("junk").act("dash", what="yard").pools == [3, 2 * (1 + 1)]


def test_work_counts_only_if_every_defence_of_the_exchange_holds():
    def shot_at_work(sixes):
        return Conflict().act("task").roll(1, 0).act("attack", target=ADA).roll(sixes, 0)

    assert shot_at_work(0).act("wait").position.outcome.ending == "accomplished"
    assert shot_at_work(1).act("wait").state.progress == (0,)
    assert "task" not in Conflict().act("wait").act("attack", target=BO).roll(1, 0).verbs


def test_unfinished_tasks_lose_when_time_runs_out():
    assert Conflict(rounds=1).act("wait").act("wait").act("wait").position.outcome.score == 0


def test_the_preview_agrees_with_the_lone_roll():
    grades = preview(Conflict().act("attack").position, "heroes").grades
    expected = odds_of(SYSTEM.roll(["5", "2"])).grades.values()
    assert [chance for _, chance in grades] == pytest.approx(list(expected))


def test_an_unknown_zone_is_a_fault():
    (fault,) = replace(BRAWL, foes=(replace(BRAWL.foes[0], zone="rof"),)).faults()
    assert fault == (("foes", 0, "zone"), "no zone `rof`; did you mean `roof`?")


def test_the_shipped_scenarios_play_out_and_use_every_event():
    scenarios = Library().pack("steamfunk").scenarios
    games = [play_out(scenario, seed, 0.25) for scenario in scenarios for seed in range(5)]
    seen = {type(event) for game in games for step in game.history for event in step.events}
    assert seen >= set(SteamfunkEvent.__subclasses__())
    assert all(figure.vigor >= 0 for game in games for figure in game.position.state.figures)


def test_the_free_step_comes_before_or_after_the_action():
    def ducked(fight):
        return fight.act("ploy", what="cover").roll(1, 0)

    after = ducked(Conflict(foes=ON_THE_ROOF))
    assert after.verbs == ["stay", "step"]
    assert after.take("step").figure(ADA).zone == 1
    assert ducked(Conflict(foes=ON_THE_ROOF).act("step")).position.ask.kind == "action"
    dashed = Conflict(foes=ON_THE_ROOF).act("dash").roll(0, 1)
    assert dashed.position.ask.kind == "action"


@pytest.mark.parametrize(("sixes", "left"), [((1, 0), 0), ((0, 1), 1)])
def test_an_enemy_can_be_put_out_of_cover(sixes, left):
    fight = Conflict().act("ploy", what="cover").roll(1, 0).act("surmount", target=ADA)
    assert fight.pools == [2, 3]
    assert len(fight.roll(*sixes).state.advantages) == left


def test_the_unhurt_may_answer_an_attack_by_conceding_or_folding():
    def attacked():
        return Conflict().act("wait").act("attack", target=BO)

    assert (attacked().take("concede").figure(BO).out) == "conceded"
    assert attacked().past("defence").land(1, 0).take("fold").figure(BO).out == "folded"


def test_a_characters_own_advantage_is_on_their_card():
    def notes(fight):
        board = fight.position.activity.presenter.board(fight.state)
        return [note for panel in board.panels for card in panel.cards for note in card.notes]

    gained = notes(Conflict().act("ploy", what="cover").roll(1, 0))
    assert len(gained) == len(notes(Conflict().act("ploy", what="cover").roll(0, 0))) + 1
