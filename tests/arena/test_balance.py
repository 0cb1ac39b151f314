import csv
import re
from collections import Counter
from io import StringIO

import pytest
from msgspec import to_builtins
from msgspec.structs import replace
from rich.cells import cell_len

from s3tui.arena.balance import count_facts, facts_in
from s3tui.arena.plan import scenarios_named, setups
from s3tui.arena.report import report
from s3tui.arena.run import ArenaRun
from s3tui.arena.standouts import standouts
from s3tui.arena.statistics import Proportion
from s3tui.arena.tally import Tally, Timing
from s3tui.arena.views.highlights import what_stands_out
from s3tui.arena.views.page import html_text
from s3tui.arena.views.spreadsheet import csv_text
from s3tui.arena.views.terminal import is_marked_row, text
from s3tui.cli.arena import say_in_colour
from s3tui.engine.errors import BadInput
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.systems.s3.campaign.influences import Consequence
from s3tui.systems.s3.combat.spec import Twist
from tests.arena.matches import plan_of, played
from tests.packing import PROVING_GROUND, pack_from, scenario_from, written
from tests.scripting import fight
from tests.systems.s3.campaign.travelling import road
from tests.systems.s3.combat.staging import YARD, at, next_round, owning, staged

# One coin each, and nothing to add: heads is 4 and tails is 0.
DUEL = """
[weapons.rod]
name = "Rod"
skill = "melee"
range = "close"
damage = 1

[tricks.flip]
name = "Flip (backward)"
skill = "acrobatics"

[fighters.monk]
name = "Monk"
fortitude = 10
skills = { melee = 4 }
weapons = ["rod"]

[fighters.thief]
extends = "monk"
name = "Thief"
fortitude = 6

[scenarios.duel]
name = "Duel"
kind = "combat"
heroes = ["monk"]
foes = ["thief"]
rules = { grapples = false, injuries = false, adrenaline = "off" }
"""


def facts_of(game):
    return count_facts(facts_in(game))


def scripted(*throws):
    """Both stake everything on one coin. Each throw is the attacker's face and the defender's."""
    game, throws = Game(scenario_from(DUEL), 0), list(throws)
    while game.outcome is None:
        if decision := game.decision:
            game.choose(decision.options[0] if decision.kind == "coins" else decision.default)
        else:
            game.throw([(face,) for face in throws.pop(0)])
    assert not throws
    return game


def test_a_comeback_is_read_from_the_events():
    # The monk is countered, which costs a fifth of his Fortitude, parries, and lands a critical.
    facts = facts_of(scripted((0, 1), (1, 1), (1, 0)))
    assert facts["comebacks"] == {"Wounded first": (2, 2), "all": (2, 2)}
    assert facts["falls"] == {"Heroes: Monk": (0, 2), "Foes: Thief": (2, 2)}
    assert facts["weapons"] == {"Heroes: Rod": (2, 4), "Foes: Rod": (0, 2)}
    assert facts["risk"]["Foes defend: one coin"] == (2, 4)
    assert set(facts["deciders"]) == {"all", "Cause: blow", "Weapon: Rod", "Risk: one coin"}


def test_a_side_that_leads_throughout_makes_no_comeback():
    facts = facts_of(scripted((1, 0)))
    assert "comebacks" not in facts


def balance_of(scenario, *policies, games=60):
    run = played(plan_of(*policies, scenario=scenario, games=games, balance=True))
    return report(run).pairings[0]


@pytest.mark.parametrize("first", ["heroes", "foes"])
def test_the_first_move_decides_a_fight_in_which_nobody_can_miss(first):
    text = DUEL.replace("damage = 1", "damage = 50\noffense = 50") + f'first = "{first}"'
    row = balance_of(scenario_from(text), "steady", "steady", games=10)
    assert row.heroes.value == (first == "heroes")
    assert row.balance["first_move"]["all"].value == 1


def test_shares_of_the_last_knockout_add_up():
    row = balance_of("uneven", "random", "gambler")
    deciders = row.balance["deciders"]
    for group in ("Cause", "Weapon", "Risk"):
        shares = [share for label, share in deciders.items() if label.startswith(group)]
        assert len(shares) > 1
        assert sum(share.value for share in shares) == pytest.approx(1)
        assert {share.sample for share in shares} == {row.wins + row.losses}
    fallen = row.endings["beaten"] + row.endings.get("both_down", 0)
    assert row.balance["falls"]["Heroes: Fencer"].value == pytest.approx(fallen / 60)


def test_tricks_are_reported_by_name():
    text = DUEL.replace("melee = 4 }", 'melee = 4, acrobatics = 9 }\ntricks = ["flip"]\nbreath = 2')
    tricks = balance_of(scenario_from(text), "random", "random", games=20).balance["tricks"]
    assert {"Heroes attack: Flip (backward)", "Heroes attack: no stunt"} <= tricks.keys()


def test_an_adventure_reports_its_endings_and_scenes():
    adventure = Library([PROVING_GROUND]).find("example/night-ferry")
    row = balance_of(adventure, "random", "random", games=20)
    assert sum(row.endings.values()) == 20
    assert row.balance["scenes"].keys() == adventure.scenes.keys()
    for ending, games in row.endings.items():
        assert row.balance["scenes"][ending].value == games / 20


def test_talents_zones_and_breath_are_counted():
    knack = owning('{ when = "attack", breath = 1, do = [{ power = 9 }] }')
    script = staged(knack, "", YARD + 'bystanders = ["foe"]', foes=f"[{at('yard')}]")
    next_round(script).choose("talent").throw(5, 3).declare()
    facts = facts_of(script.game)
    assert facts["talents"] == {"Heroes: Knack": (2, 4)}
    assert {zone: hits for zone, (hits, _) in facts["zones"].items()} == {
        "Yard": 6,
        "Pit": 0,
        "Hall": 0,
        "all": 6,
    }
    assert facts["breath"] == {
        "Heroes: on stunts": (0, 6),
        "Heroes: on talents": (2, 6),
        "Heroes: left at the end": (4, 6),
    }
    assert facts["falls"]["Bystanders: Foe"] == (0, 2)


def test_what_stands_out_is_named_only_on_enough_games():
    run = played(plan_of("steady", "steady", games=2, balance=True))
    rates = {
        ("weapons", "Heroes: Knife"): 0,
        ("talents", "Heroes: Knack"): 0,
        ("talents", "Heroes: Lunge"): 1,
        ("breath", "Foes: on stunts"): 2,
        ("breath", "Heroes: left at the end"): 2,
    }
    remarks = []
    for games in (2, 200):
        for (topic, label), hits in rates.items():
            rate = run.tallies[0].balance.setdefault(topic, {})[label] = Proportion()
            for _ in range(games):
                rate.add(hits, 2)
        remarks += [table.sentences for table in what_stands_out(report(run))]
    assert remarks == [
        ("No figure is clearly out of range, in this many games.",),
        (
            "The heroes' Knife never hit.",
            "Heroes leave 100% of their Breath unspent.",
        ),
    ]


# Nobody can be hurt, so every game is drawn in round 3.
FLOOD = """
[fighters.post]
name = "Post"
fortitude = 9
skills = { melee = 1 }
weapons = [{ name = "Twig", skill = "melee" }]
armor = { name = "Bark", protection = 90 }

[traits.awake]
name = "Awake"

[scenarios.flood]
name = "The Flood"
kind = "combat"
rules = { round_limit = 3, grapples = false }
heroes = [{ fighter = "post", name = "Sentry", count = 2 }]
foes = ["post"]
events = [
    { round = 2, text = "Water." },
    { round = 4, text = "Silt.", do = [{ gain = "awake", who = "post" }] },
    { round = 4, text = "Dawn.", do = [{ gain = { name = "Risen" }, who = "foes" }] },
]
"""
HOSTILE = ["[/b]", "[@click=app.quit]x", "<script>", "=1+1", "end\\", "燕青" * 50, "x" * 100, "{0}"]


@pytest.fixture(scope="module")
def flood():
    scenario = scenario_from(FLOOD)
    return report(played(plan_of("steady", "steady", scenario=scenario, balance=True)))


def test_the_report_leads_with_a_phase_that_never_came_and_says_why(flood):
    shown = " ".join(text(flood).split())
    assert shown.startswith(
        'What stands out 100% of games are drawn, by the ending "round limit", in round 3. '
        "The heroes' score counts each draw as half a win. "
        "The phase Risen never came, because the fight is over before round 4. "
        'Bring it on sooner, or make the fight last longer. The event "Silt." never happened'
    )
    assert 'Phases: Risen Events: "Silt."; "Dawn." Traits never gained: Awake ' in shown
    assert "The Flood, steady v steady " in shown and "flood" not in shown
    assert flood.pairings[0].balance["falls"].keys() == {"Heroes: Sentry", "Foes: Post"}


def test_an_event_has_its_share_and_round_in_every_format(flood):
    water = to_builtins(flood)["pairings"][0]["balance"]["events"]["Water."]
    assert (water["value"], water["round"], water["sample"]) == (1, 2, 40)
    assert re.search(r"\n  Water\. +40 +2 +100\.0% +81\.0-100\.0", text(flood))
    assert "<td>Water.</td><td class=figure>40</td><td class=figure>2</td>" in html_text(flood)
    (row,) = csv.DictReader(StringIO(csv_text(flood)))
    assert (row["events:Water."], row["round:events:Water."]) == ("1.0", "2")


def test_only_what_is_out_of_range_is_marked(flood):
    assert flood.pairings[0].balance["falls"]["Foes: Post"].value == 0  # under a half, and unmarked
    marked = [line[2:].split("  ")[0] for line in text(flood).splitlines() if is_marked_row(line)]
    assert marked == ["Risen", "Silt.", "Dawn.", "Draws"]
    assert re.findall("<tr class=marked><td>! (.*?)<", html_text(flood)) == marked


def test_the_terminal_colours_marked_rows_only_if_it_takes_colour(flood, capsys, monkeypatch):
    say_in_colour(text(flood))
    assert capsys.readouterr().out == text(flood) + "\n"
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    say_in_colour(text(flood))
    red = [line for line in capsys.readouterr().out.splitlines() if "\x1b" in line]
    assert len(red) == 4 and all(line.startswith("\x1b[31m!") for line in red)


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_names_stay_text_and_fit(name):
    pack = re.sub('"(The Flood|Sentry|Risen|Water.)"', lambda _: f"'{name}'", FLOOD)
    pack = pack.replace("gain = { name", 'gain = { id = "risen", name')
    plan = plan_of("steady", "steady", scenario=scenario_from(pack), games=18, balance=True)
    figures = report(played(plan))
    assert max(map(cell_len, text(figures).splitlines())) < 80
    assert f"The phase {name[:20]}" in " ".join(text(figures).split())
    assert "<script" not in html_text(figures)
    assert not any(
        cell.startswith("=") for row in csv.reader(StringIO(csv_text(figures))) for cell in row
    )


@pytest.mark.parametrize(
    ("reasons", "because", "advice"),
    [
        ({"Gan falls first": 90}, ", because Gan falls first", "A `cap`"),
        ({"Gan falls first": 20, "it rains": 70}, ", mostly because it rains", "Bring"),
        (
            {"it rains": 40, "Gan falls first": 50},
            ", because Gan falls first or it rains",
            "A `cap`",
        ),
        ({"Gan falls first": 50}, "", "Bring"),
    ],
)
def test_a_remark_gives_only_reasons_that_explain_most_of_the_misses(reasons, because, advice):
    rate = Proportion()
    for game in range(100):
        rate.add(2 * (game < 10), 2)
    timings = {"phases": {"Fury": Timing(reasons=reasons)}}
    (found,) = standouts(Tally(balance={"phases": {"Fury": rate}}, timings=timings), True)
    assert found.remark == f"The phase Fury came in only 10% of fights{because}"
    assert found.advice.startswith(advice)


def test_a_lopsided_score_is_told_with_its_ending_and_round():
    objective = 'objective = { kind = "reach", zone = "b", rounds = 1 }'
    zones = 'zones = [{ name = "A" }, { name = "B", links = [{ to = "a", closed = true }] }]'
    scenario = scenario_from(fight(scenario=f"{objective}\n{zones}"))
    figures = report(played(plan_of("steady", "steady", scenario=scenario, balance=True)))
    shown = " ".join(text(figures).split())
    assert 'they score 0%, by the ending "too late", in round 1. Allow more rounds' in shown
    assert "For `--replay`: game 1 is a loss for the heroes, game 1 is the longest." in shown
    (row,) = csv.DictReader(StringIO(csv_text(figures)))
    assert (row["wins"], row["heroes_wins"], row["heroes_losses"]) == ("20", "0", "40")


def test_a_short_campaign_run_leaves_out_figures_that_say_nothing():
    plan = plan_of("steady", "steady", scenario="post-road", games=4, balance=True)
    figures = report(played(plan))
    titles = set(text(figures).splitlines())
    assert {"Where runs end", "Left out"} <= titles and "Weapons" not in titles
    assert figures.pairings[0].balance["weapons"]


def test_the_usual_round_is_the_median():
    assert Timing({9: 2, 1: 2, 3: 1}).usual_round == 3
    assert Timing().usual_round is None


def test_a_table_that_repeats_another_is_left_out():
    plan = plan_of(
        "steady", "steady", settings=[("first", ["heroes", "foes"])], games=4, balance=True
    )
    titles = set(text(report(played(plan))).splitlines())
    assert {"Weapons", "First mover's score"} <= titles
    assert not {"Heroes' score", "Who falls", "Risk"} & titles


def test_a_fight_in_an_adventure_is_reported_under_its_name():
    story = """
    [adventures.tale]
    name = "Tale"
    heroes = [{ extends = "post", name = "Wader", traits = [{ name = "Stout" }] }]
    start = "bank"
    scenes.end = { title = "End", text = "Over.", score = 1 }
    [adventures.tale.scenes.bank]
    title = "Bank"
    text = "A river."
    choices = [{ label = "Wade", clash = { scenario = "flood", won = "end", lost = "end" } }]
    """
    balance = balance_of(scenario_from(FLOOD + story), "steady", "steady", games=2).balance
    assert {label: share.value for label, share in balance["events"].items()} == {
        "The Flood: Water.": 1,
        "The Flood: Silt.": 0,
        "The Flood: Dawn.": 0,
    }
    assert balance["traits"]["Stout (heroes): at start"].value == 1
    assert balance["phases"]["Risen (The Flood)"].value == 0


def test_each_fight_of_a_campaign_is_counted_once_for_each_time_it_is_fought():
    campaign = road()
    bell = Twist(round=1, text="A bell.")
    act = campaign.acts[0]
    ringing = replace(act, influences=(*act.influences, Consequence(name="Bells", events=(bell,))))
    game = Game(replace(campaign, acts=(ringing, *campaign.acts[1:])), 1)
    game.play({side: load_policy("steady")() for side in ("heroes", "foes")})
    opened = [step.after.activity.scenario for step in game.history[1:] if step.before is None]
    fought = Counter(f"{s.name}: A bell." for s in opened if bell in getattr(s, "events", ()))
    assert fought
    assert facts_of(game)["events"] == {label: (2 * n, 2 * n) for label, n in fought.items()}


def test_the_copies_of_a_companion_systems_character_share_a_line():
    scene = Library().pack("steamfunk").scenarios[0]
    scene = replace(scene, foes=scene.foes[:1] * 2, later=())
    falls = balance_of(scene, "steady", "steady", games=2).balance["falls"]
    assert falls[f"Foes: {scene.foes[0].character.name}"].sample == 4


def test_all_is_every_scenario_of_the_given_packs_or_else_of_core(tmp_path):
    def ids(pack):
        library = Library([written(tmp_path / "mine.toml", pack)])
        return [scenario.id for scenario in scenarios_named("all", library)]

    second = '[scenarios.again]\nextends = "flood"\n'
    assert ids(FLOOD + second) == ["flood", "again"]
    assert ids(FLOOD + second.replace("again", "all")) == ["all"]
    assert ids("") == [scenario.id for scenario in Library().pack("core").scenarios]
    shock = Library().pack("shock")
    assert scenarios_named("all", Library([shock.path / ".." / "shock"])) == shock.scenarios
    with pytest.raises(BadInput, match=r"no listed scenario in `test`.* such as `flood`"):
        ids("listed = false\n" + FLOOD)


def test_two_scenarios_with_one_name_are_told_apart():
    pack = pack_from(FLOOD + '[scenarios.again]\nextends = "flood"\nname = "The Flood"\n')
    plan = replace(plan_of("steady", "steady"), setups=setups(pack.scenarios))
    names = [row.name for row in report(ArenaRun.of(plan)).pairings]
    assert names == ["The Flood (test/flood)", "The Flood (test/again)"]
