import pytest

from s3tui import Option
from s3tui.play.forecast import default_option, unknown
from s3tui.play.game import Game
from s3tui.play.intents import intent_of
from s3tui.play.labels import brief
from s3tui.play.orders import even_answer, standing_answer
from s3tui.play.policies import load_policy
from s3tui.play.preview import preview
from s3tui.play.replies import Replies
from tests.scripting import Script, fight
from tests.systems.steamfunk.test_conflict import Conflict

FOES_FIRST = 'first = "foes"'
RUNNER = "skills = { melee = 10, athletics = 6, acrobatics = 4 }"
YARD = 'zones = [{ name = "Hall", links = ["yard"], exit = "foes" }, { name = "Yard" }]'
IN_HALL = '[{ fighter = "foe", zone = "hall" }]'


def answers(script):
    """Under each of the three levels, the verbs that are taken unasked."""
    position = script.game.position
    return [
        [option.verb for option in standing_answer(position, lambda order, level=level: level)]
        for level in ("always", "sometimes", "never")
    ]


@pytest.mark.parametrize(("fortitude", "sometimes"), [(12, ["parry", "plain", "coins"]), (3, [])])
def test_a_defence_matters_when_the_hero_may_fall(fortitude, sometimes):
    hero = f"""fortitude = {fortitude}\nbreath = 1\nskills = {{ melee = 6, acrobatics = 6 }}
        tricks = [{{ name = "Tumble", skill = "acrobatics" }}]"""
    script = Script(fight(hero, "skills = { melee = 6 }", FOES_FIRST))
    assert answers(script.choose("coins", count=6)) == [[], sometimes, ["parry", "plain", "coins"]]


def test_an_unannounced_knockout_is_asked_even_if_no_answer_lessens_it():
    script = Script(fight("fortitude = 3\nskills = { melee = 2 }", scenario=FOES_FIRST))
    position = script.choose("coins", count=1).game.position
    assert dict(preview(position, "heroes").effects)["you fall"] == 0.5
    assert answers(script) == [[], [], ["coins"]]


TELEGRAPH = "rules = { telegraph = true }"
FRAIL = "fortitude = 3\nskills = { melee = 2 }"


def at_the_foes_blow(script, delegated=False, heads=None):
    """Plays the hero's turn, holding back unless given a throw, and has the foe use one coin."""
    game = script.game
    while game.decision.side == "foes":
        game.choose(game.decision.default)
    game.choose(Option("attack", target=1) if heads else Option("wait"), delegated=delegated)
    if heads:
        script.throw(*heads)
    script.choose("coins", count=1)
    assert game.decision.side == "heroes" and script.state.announced.stage == "striking"
    return standing_answer(game.position, lambda order: "sometimes", game.history)


def test_a_knockout_that_was_announced_is_left_to_the_standing_order():
    script = Script(fight(FRAIL, scenario=TELEGRAPH))
    assert [option.verb for option in at_the_foes_blow(script)] == ["coins"]
    assert dict(preview(script.game.position, "heroes").effects)["you fall"] > 0


def test_a_knockout_is_asked_if_somebody_else_played_the_turn_in_which_it_was_shown():
    assert at_the_foes_blow(Script(fight(FRAIL, scenario=TELEGRAPH)), delegated=True) == []


def test_an_announced_blow_that_was_not_shown_as_able_to_fell_is_asked_once_it_can():
    script = Script(fight("fortitude = 16\nskills = { melee = 2 }", scenario=TELEGRAPH))
    assert at_the_foes_blow(script, heads=(0, 10)) == []
    assert script.body(0).fortitude == 14


def chase(lead, finish=""):
    runner = "skills = { athletics = 4 }"
    route = 'route = [{ name = "Lane", skills = ["athletics"] }]'
    return Script(
        fight(runner, runner, f"lead = {lead}\ngone = 9\n{route}\n{finish}", kind="chase")
    )


def test_a_chase_round_is_asked_only_if_the_choices_change_the_odds():
    assert even_answer(chase(4).choose("coins", count=4).game.position, default_option) == []
    settled = chase(1, "finish = 9").choose("coins", count=4).game.position
    assert settled.ask.side == "heroes"
    assert even_answer(settled, default_option) == [Option("coins", count=4)]


def test_a_fight_is_asked_even_if_the_choices_do_not_change_the_odds():
    script = Script(fight("skills = { melee = 2 }", "skills = { melee = 60 }"))
    assert even_answer(script.game.position, default_option) == []


def test_a_turn_is_always_asked():
    assert answers(Script(fight())) == [[], [], []]


def test_a_knockout_is_never_asked():
    script = Script(fight(foe="fortitude = 3", scenario='zones = [{ name = "Z", edge = "it" }]',
                          hero="skills = { hand_to_hand = 10 }\nweapons = []"))  # fmt: skip
    assert "edge" in script.throw(8, 1).verbs
    assert answers(script) == [["wound"]] * 3


@pytest.mark.parametrize(
    ("hero", "foe", "expected"),
    [
        (10, 10, [[], ["disengage"], ["disengage"]]),
        (30, 10, [[], [], ["disengage"]]),
        (10, 3, [[], [], ["disengage"]]),
    ],
)
def test_a_press_matters_when_it_deals_the_graver_wound(hero, foe, expected):
    script = Script(fight(f"fortitude = {hero}", f"fortitude = {foe}")).throw(5, 5)
    assert answers(script) == expected


@pytest.mark.parametrize(
    ("verb", "prompt", "sometimes"),
    [
        ("go", "Stop Foe leaving for the yard", ["block", "coins"]),
        ("flee", "Stop Foe leaving for the exit", []),
    ],
)
def test_a_block_says_where_the_foe_is_going_and_matters_at_an_exit(verb, prompt, sometimes):
    script = Script(fight(RUNNER, RUNNER, f"{FOES_FIRST}\n{YARD}", foes=IN_HALL)).choose(verb)
    position = script.game.position
    assert position.activity.presenter.prompt(position.state, position.ask) == prompt
    assert answers(script)[1][:1] == sometimes[:1]


def test_a_reroll_matters_only_if_it_may_well_win():
    conflict = Conflict().act("attack")
    while conflict.position.ask:
        conflict.position = conflict.position.after(default_option(conflict.position))
    asked = {}
    for against in (0, 3):
        position = conflict.position.landed((0, against))
        assert Option("reroll") in position.ask.options
        asked[against] = not standing_answer(position, lambda order: "sometimes")
    assert asked == {0: True, 3: False}


def test_an_intent_is_the_turn_that_the_foe_would_take():
    gunner = 'skills = { sharpshooting = 6, acrobatics = 4 }\nweapons = ["pistol"]'
    text = fight(gunner, RUNNER, YARD, foes='[{ fighter = "foe", zone = "yard" }]')
    gambler = load_policy("gambler")
    intent = intent_of(Script(text).game.position, 1, Replies(gambler))
    assert (intent.deed, intent.target, intent.place, intent.sure) == (
        "Attack Hero",
        0,
        "hall",
        True,
    )
    game = Game(Script(text.replace(YARD, f"{FOES_FIRST}\n{YARD}")).game.scenario, 0)
    while game.decision.side == "foes":
        game.choose(gambler().choose(game.decision))
    effects = dict(preview(game.position, "heroes").effects)
    hurt, fall = effects["you are hurt"], effects["you fall"]
    assert intent.chances == (("hurt", hurt), ("out", fall))
    assert intent.threat == f"{hurt:.0%} hurt, {fall:.0%} out"


def test_the_intent_of_a_stranger_is_a_guess_without_figures():
    intent = intent_of(Script(fight()).game.position, 1, unknown)
    assert (intent.deed, intent.threat, intent.sure) == ("Attack Hero", "", False)


def test_a_brief_label_keeps_its_skill():
    script = Script(fight(RUNNER, scenario=FOES_FIRST)).choose("coins")
    position = script.game.position
    labels = [brief(position, option) for option in position.ask.options]
    assert labels[0] == "Parry, stick" and "Dodge (Acrobatics)" in labels
