"""What an author is told about a faulty effect, and how a sound one reads."""

import re
import shlex
from pathlib import Path
from typing import get_args

import pytest

from s3tui.cli import main
from s3tui.packs.reading import UnknownKey, read_value
from s3tui.systems.s3.combat.effect_text import effect_text, event_said, said
from s3tui.systems.s3.effects import Effect, Moment, Word
from s3tui.systems.s3.gear_text import effects
from tests.packing import examples, faults_in, pack_from, written
from tests.scripting import Script, fight
from tests.systems.s3.combat.staging import hurts, next_round

RAGE = '[traits.white-heat]\nname = "White Heat"\n'


def talent(effect):
    return f'{RAGE}[talents.knack]\nname = "Knack"\neffects = [{{ {effect} }}]\n'


def twist(keys):
    return fight(scenario=f'events = [{{ text = "Now.", round = 2, {keys} }}]', extra=RAGE)


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("{ dammage = 2 }", "do.0.dammage: unknown word `dammage`; did you mean `damage`?"),
        ('{ who = "self", hael = 2 }', "unknown word `hael`; did you mean `heal`?"),
        ("{ xyzzy = 2 }", "unknown word `xyzzy`; the words are adrenaline, afflict, armor,"),
        ("{ less = 2 }", "this table has no word to say what it does; add `sweep`"),
        ("{}", "this table has no word to say what it does; the words are"),
        ("{ heal = 1, breath = 1 }", "one word; write `{ heal = ... }, { breath = ... }`"),
        ('"disarm"', "expected a table such as `{ disarm = ... }`"),
        ("{ damage = 2, peircing = true }", "unknown key `peircing`; did you mean `piercing`?"),
        ('{ lose = "whiteheat" }', "do.0.lose: no trait `whiteheat`; did you mean `white-heat`?"),
        ('{ lose = "White Heat" }', "did you mean `white-heat`?"),
    ],
)
def test_a_faulty_word_gets_one_message_with_the_fix(word, message):
    (fault,) = faults_in(talent(f'when = "hit", do = [{word}]'))
    assert message in fault


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (talent('when = "hit", against.has = "cold", do = [{ heal = 1 }]'), "no trait `cold`"),
        (talent('when = "always", if.higher = true, do = [{ bonus = 1 }]'), "to be higher than"),
        (twist("do = [{ heal = 1 }]"), "this event watches nobody"),
        (twist('who = "self"'), "an event has no `self`"),
        (
            twist('do = [{ table = [{ text = "A" }, { text = "B", do = [{ damage = 1 }] }] }]'),
            "no other",
        ),
        (twist('do = [{ objective = "escape" }]'), "`escape` needs a zone with an `exit`"),
    ],
    ids=range(6),
)
def test_an_effect_that_could_never_tell_is_refused(text, message):
    (fault,) = faults_in(text)
    assert message in fault


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (talent('when = "ends", do = [{ heal = 1 }]'), "`ends` comes only to a trait"),
        (talent('when = "hit", per = "round", do = [{ heal = 1 }]'), "without `uses`"),
        (talent('when = "hit", range = "long", do = [{ heal = 1 }]'), "without a `target`"),
        (twist('do = [{ lose = "white-heat", who = "foes" }]'), "nobody here can have"),
        (
            fight('talents = [{ name = "T", needs = { melee = 11 } }]'),
            "nothing without `melee = 11`",
        ),
    ],
    ids=range(5),
)
def test_a_key_that_does_nothing_gets_a_warning(text, message):
    (doubt,) = pack_from(text).doubts
    assert message in doubt.message


def test_a_trait_written_in_place_can_be_named():
    assert not faults_in(
        talent('when = "hit", if.lacks = "cold", do = [{ gain = { name = "Cold" } }]')
    )


def test_a_stored_word_that_is_unknown_is_from_a_newer_version():
    with pytest.raises(UnknownKey):
        read_value({"teleport": "self"}, Word)


WIND_UP = {"id": "w", "name": "Swing", "threat": True}


@pytest.mark.parametrize(
    ("effect", "text"),
    [
        (
            {
                "when": "attack",
                "breath": 1,
                "if": {"min_coins": 3, "max_coins": 5},
                "do": [{"bonus": 1}],
                "then": [{"disarm": "other"}],
            },
            "Your attack with 3-5 coins has +1 to hit. On a hit, the target is disarmed. "
            "Costs 1 Breath.",
        ),
        (
            {
                "when": "always",
                "if": {"hurt": True, "water": True},
                "do": [{"immune": ["stun", "pin"]}],
            },
            "While you are hurt and in water, you are immune to stuns and pins.",
        ),
        (
            {
                "when": "missed",
                "against": {"blank": True, "ranged": False},
                "uses": 1,
                "do": [{"damage": 0, "weapon": "theirs"}],
            },
            "Once a fight, when a foe misses you up close with no heads, "
            "they take damage equal to their own weapon's Damage.",
        ),
        (
            {
                "when": "action",
                "uses": 2,
                "target": "ally",
                "do": [{"heal": 2, "who": "other"}, {"breath": -1}],
            },
            "As an action, pick an ally in your zone. "
            "They regain 2 Fortitude, and you lose 1 Breath. Twice a fight.",
        ),
        (
            {"when": "round", "if": {"every": 2}, "do": [{"gain": WIND_UP, "rounds": 2}]},
            "Every second round, you begin Swing through the next round.",
        ),
    ],
    ids=range(5),
)
def test_how_an_effect_reads(effect, text):
    assert effect_text(read_value(effect, Effect)) == text


GUIDE = "\n".join(examples("authors/effects.md", "toml"))


def test_the_guides_talent_reads_as_printed_and_its_commands_run(tmp_path, monkeypatch):
    pack = pack_from(GUIDE)
    assert not pack.doubts
    assert [effects(pack.entries("talents")[0]) + "\n"] == examples("authors/effects.md", "text")
    monkeypatch.chdir(tmp_path)
    written(tmp_path / "sluice.toml", GUIDE)
    check, arena = (
        shlex.split(line)[1:] for line in examples("authors/effects.md", "sh")[0].splitlines()
    )
    assert (main(check), main([*arena, "--games", "2", "--jobs", "1"])) == (0, 0)


def test_the_guides_boss_changes_phase_and_its_room_floods():
    worn = GUIDE.replace('fighter = "warden", zone', 'fighter = "warden", wounded = 2, zone')
    script = next_round(next_round(Script(worn)))
    field = script.game.position.activity
    assert (field.zone(script.state, 0).water, hurts(script)) == (True, [(0, 2), (1, 2)])
    script.throw(9, 4).declare()
    assert (hurts(script)[-1], [mark.id for mark in script.spot(1).traits]) == (
        (1, 3),
        ["bare-gears"],
    )
    assert list(field.ways(script.state, 0)) == ["gantry"]
    next_round(script).game.throw([(1,)])
    assert script.spot(1).has("hammer-raised")
    assert hurts(next_round(script))[-1] == (0, 6)


def test_the_guides_recipes_are_sound_and_it_explains_every_moment():
    page = (Path(__file__).parents[2] / "docs" / "authors" / "effects.md").read_text(
        encoding="utf-8"
    )
    assert re.findall(r"(?m)^\| `(\w+)` \|.*\|.*\|.*\|$", page)[1:] == [*get_args(Moment)]
    tables = page.partition("## Recipes")[2].split("\n\n")
    talents, events = (re.findall(r"\| `(.*)` \|", table) for table in tables[1:3])
    more = "".join(
        f'[talents.t{n}]\nname = "T"\neffects = [{{ {e} }}]\n' for n, e in enumerate(talents)
    )
    twists = ", ".join(f'{{ text = "Now.", {event} }}' for event in events)
    more += f'[scenarios.again]\nextends = "sluice"\nevents = [{twists}]'
    assert (len(talents), len(events), faults_in(GUIDE + more)) == (6, 5, [])


def test_an_event_leaves_nobody_out_of_everyone():
    words = [read_value({"damage": 2, "who": "everyone"}, Word)]
    assert "everyone else" in said(words)
    assert "everyone" in event_said(words) and "else" not in event_said(words)


def test_an_event_names_the_fighter_whom_it_waits_on():
    each = {"of": "stacks", "trait": "chant"}
    words = [read_value({"damage": 1, "each": each, "who": "heroes"}, Word)]
    assert event_said(words, "Abbess").lower().endswith("for each chant abbess has")
