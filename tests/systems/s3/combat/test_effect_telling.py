"""The log says what an effect changed, and what a wound cost."""

from msgspec.structs import replace

from s3tui.systems.s3.body import Body, Wound, take_damage
from s3tui.systems.s3.combat.events import Announced, Drawn, Foiled, Used
from s3tui.ui.narration import Narrator
from tests.systems.s3.combat.staging import acting, next_round, owning, staged

MAIL = 'armor = { name = "Mail", protection = 3 }\n'
BEADS = owning('{ when = "defend", do = [{ armor = 2 }] }')


def log(script):
    narrator = Narrator({}, 1)
    return [beat.text for entry in script.game.history for beat in narrator.tell(entry)]


def told(script, *events):
    return [Narrator({}, 1).word(b) for b in script.game.position.activity.presenter.tell(events)]


def test_armor_from_an_effect_and_the_wound_are_told_with_their_figures():
    script = staged(foe=MAIL + BEADS)
    script.throw(6, 4).declare()
    assert log(script)[-2:] == [
        "Knack: Foe's armor is 5, so the blow is 1.",
        "Foe is hurt. (blow 1, Fortitude 10 → 9)",
    ]


def test_an_effect_that_changed_nothing_has_no_line():
    script = staged(foe=BEADS)
    script.throw(1, 8).declare()
    assert script.events(Used) and "Knack" not in " ".join(log(script))


def test_a_stored_game_that_quotes_a_rule_in_other_words_is_told_alike():
    script = staged(hero=owning('{ when = "attack", do = [{ bonus = 1 }] }'))
    script.throw(6, 4).declare()
    events = [event for entry in script.game.history for event in entry.events]
    older = [replace(e, rule="+1 to the attack") if isinstance(e, Used) else e for e in events]
    assert "Knack: Hero has +1 to hit." in told(script, *older)


def test_a_change_to_a_crowd_takes_one_line_and_names_its_cause():
    drum = owning('{ when = "round", do = [{ adrenaline = 1, who = "enemies" }] }')
    script = next_round(staged(hero=drum, foes='[{ fighter = "foe", count = 5 }]'))
    assert "Foe 1 and 4 others gain 1 Adrenaline each. (Knack)" in log(script)


def test_an_effect_of_the_ground_is_told_as_a_place():
    firm = '{ name = "Yard", effects = [{ when = "attack", do = [{ bonus = 1 }] }] }'
    script = staged(scenario=f"zones = [{firm}]\n")
    script.throw(6, 4).declare()
    assert "In the yard, Hero has +1 to hit." in log(script)


def test_a_change_to_the_ground_is_told():
    script = acting('{ change = "here", water = true }')
    assert "Knack: Hero's zone will flood." in log(script)


def test_a_patched_wound_that_reopens_is_told_with_the_fortitude_left():
    script = staged()
    patched = Body(10, wounds=(Wound("heavy", 6, patched=True),))
    before = script.state.with_body(0, patched)
    after = script.state.with_body(0, take_damage(patched, 1)[0])
    presenter = script.game.position.activity.presenter
    assert [beat.text for beat in presenter.aftermath(before, after)] == [
        "Hero's patched wound reopens. (Fortitude now 7)"
    ]
    assert presenter.aftermath(before, before) == []


def test_what_befalls_an_announced_turn_is_told_but_not_the_announcement():
    script = staged(foes='[{ fighter = "foe", count = 2 }]')
    action = script.decision.default
    assert told(script, Announced(1, None, action), Foiled(1, 0, "out_of_reach", False)) == [
        "The foes' plan is spoiled: Hero is out of reach. (weak turn: -3 to hit and to damage)"
    ]
    assert told(script, Drawn(0, 1, 2)) == ["Foe 2 draws Hero's blow away from Foe 1."]
