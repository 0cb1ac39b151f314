"""The side effects in the odds are what the rules really do to each fighter."""

from collections import defaultdict
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from s3tui.play import forecast
from s3tui.play.forecast import Forecaster
from s3tui.play.game import Game
from s3tui.play.intents import intent_of
from s3tui.play.preview import preview
from s3tui.ui.draft import Draft
from tests.packing import scenario_from
from tests.scripting import fight
from tests.systems.s3.combat.staging import at, owning, staged

SMALL = "fortitude = 3\nskills = { melee = 2, sharpshooting = 2 }\n"
GROUND = """rules = { injuries = false, grapples = false, teamwork = [] }
zones = [{ id = "a", name = "A", links = ["b"] }, { id = "b", name = "B" }]"""
GROUPS = st.sampled_from(["self", "other", "allies", "enemies"])
DEEDS = st.builds(
    str.format,
    st.sampled_from(
        [
            '{{ damage = 1, who = "{}" }}',
            '{{ damage = 5, who = "{}" }}',
            '{{ afflict = "stun", who = "{}" }}',
            '{{ afflict = "fire", who = "{}" }}',
            '{{ flee = "{}" }}',
            '{{ surrender = "{}" }}',
        ]
    ),
    GROUPS,
)
TABLES = st.builds(
    '{{ table = [{{ text = "Odd.", do = [{}] }}, {{ text = "Even.", do = [{}] }}] }}'.format,
    DEEDS,
    DEEDS,
)
EFFECTS = st.builds(
    '{{ when = "{}", do = [{}] }}'.format,
    st.sampled_from(["hit", "miss", "struck", "missed", "approached"]),
    DEEDS | TABLES,
)
TRAITS = st.lists(EFFECTS, min_size=1, max_size=2).map(lambda e: owning(*e, key="traits"))
EXITS = {
    "down": ("you fall", "ally falls", "foe falls"),
    "fled": ("you flee", "ally flees", "foe flees"),
    "yielded": ("you surrender", "ally surrenders", "foe surrenders"),
}


def changes(before, after, you):
    """The labels that two views of the fight bear out. It reads no event."""
    for was, now in zip(before.fighters, after.fighters, strict=True):
        role = 0 if was.index == you.index else 1 if was.side == you.side else 2
        if now.status != was.status:
            yield EXITS[now.status][role]
        afflicted = {"stunned", "burning"} & (now.conditions - was.conditions)
        knocked_out = now.status == "down" != was.status
        if role < 2 and (now.fortitude < was.fortitude or afflicted or knocked_out):
            yield ("you are hurt", "ally is hurt")[role]


def check_against_outcomes(decision, option):
    odds = decision.odds(option, then="steady")
    if "Partial" not in odds.shown:
        return  # outcomes run to the turn's end, and only an attack is sure to be its last throw
    real = defaultdict(float)
    for chance, view in odds.outcomes:
        for label in set(changes(decision.view, view, decision.view.me)):
            real[label] += chance
    assert odds.exact
    assert dict(odds.effects) == pytest.approx(dict(real))


@settings(max_examples=40)
@given(TRAITS, TRAITS, st.sampled_from("ab"), st.sampled_from("ab"), st.integers(0, 99))
def test_every_stake_has_the_chance_that_the_rules_give_it(hero, foe, ally_at, foe_at, seed):
    heroes = f"[{at('a', 'hero')}, {at(ally_at, 'hero', ', name = ' + repr('Twin'))}]"
    foes = f"[{at(foe_at)}, {at('b', more=', name = ' + repr('Other'))}]"
    text = fight(
        SMALL + hero, SMALL + foe.replace("Knack", "Quirk"), GROUND, heroes=heroes, foes=foes
    )
    game = Game(scenario_from(text), seed)
    while game.outcome is None and game.decisions < 14:
        if decision := game.decision:
            option = decision.rng.choice(decision.options)
            if decision.kind in ("move", "action", "coins"):
                check_against_outcomes(decision, option)
            game.choose(option)
        else:
            game.throw()


def test_a_blast_that_reaches_only_an_ally_is_not_yours():
    blast = owning(
        '{ when = "falls", do = [{ damage = 9, who = "enemies", at = "here" }] }', key="traits"
    )
    heroes = f"[{at('a', 'hero')}, {at('b', 'foe')}]"
    script = staged(
        SMALL + 'weapons = ["rifle"]', SMALL + blast, GROUND, heroes=heroes, foes=f"[{at('b')}]"
    )
    script.choose("act", target=0).declare()
    effects = dict(preview(script.game.position, "heroes").effects)
    assert effects["ally falls"] >= effects["foe falls"] > 0
    assert not {"you fall", "you are hurt"} & set(effects)


def test_a_wound_on_the_way_in_is_certain():
    pole = owning('{ when = "approached", do = [{ damage = 2 }] }', key="traits")
    position = staged(
        foe=pole, scenario=GROUND, heroes='["hero", { fighter = "hero", name = "Twin" }]'
    ).game.position
    draft = Draft(position, lambda position: position.ask.side == "heroes")
    odds = Forecaster("heroes")(draft.end, draft.events_before(draft.end))
    assert dict(odds.effects)["you are hurt"] == (1, 1)


def test_an_intent_counts_harm_that_needs_no_throw():
    dart = owning('{ when = "action", breath = 1, target = "enemy", do = [{ damage = 2 }] }')

    def darting(position):
        options = position.ask.options
        return next((option for option in options if option.verb == "talent"), options[0])

    assert intent_of(staged(foe=dart).game.position, 1, darting).threat == "100% hurt"


def odds_among(foes, effect, hero=""):
    """The odds of an attack on one of that many foes, and how many results were followed."""
    cast = f'[{{ fighter = "foe", count = {foes} }}]'
    script = staged(SMALL + hero, SMALL + owning(effect, key="traits"), foes=cast)
    script.declare()
    followed = count()
    return Forecaster("heroes", between=followed.__next__)(script.game.position), next(followed)


def table(when, *rows):
    listed = ", ".join(f'{{ text = "Row.", do = [{row}] }}' for row in rows)
    return f'{{ when = "{when}", do = [{{ table = [{listed}] }}] }}'


def test_the_tables_of_the_next_round_are_no_part_of_a_throw():
    drunk = table("round", "", "", "{ adrenaline = 1 }", "{ adrenaline = -1 }")
    work = []
    for foes in (2, 8):
        script = staged(
            SMALL,
            SMALL + owning(drunk, key="traits"),
            'first = "foes"',
            foes=f'[{{ fighter = "foe", count = {foes} }}]',
        )
        while script.game.position.phase == "draw":
            script.game.throw([(1,)])
        script.miss().declare()
        followed = count()
        assert Forecaster("heroes", between=followed.__next__)(script.game.position).exact
        work.append(next(followed))
    assert work[0] == work[1]


SPLASH = owning('{ when = "attack", do = [{ damage = 9, who = "enemies" }] }')


def test_many_tables_after_one_throw_are_followed_exactly():
    parting = table("falls", "", "", "", '{ afflict = "stun", who = "enemies" }')
    odds, followed = odds_among(8, parting, "armor = { name = 'Mail', protection = 9 }\n" + SPLASH)
    assert odds.exact and followed < 1000
    assert dict(odds.effects)["you are hurt"].low == pytest.approx(1 - 0.75**8)


def test_tables_past_the_budget_give_a_range_that_holds_the_true_chance(monkeypatch):
    parting = table("falls", "", '{ damage = 1, who = "enemies" }')
    whole, _ = odds_among(6, parting, SPLASH)
    monkeypatch.setattr(forecast, "MOST_LATER_RESULTS", 12)
    partial, _ = odds_among(6, parting, SPLASH)
    assert whole.exact and not partial.exact
    assert partial.grades == whole.grades
    for label, (low, high) in partial.effects:
        assert low - 1e-9 <= dict(whole.effects)[label].low <= high + 1e-9
