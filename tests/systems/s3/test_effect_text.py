"""Rules text is made of whole sentences, in the right person, for any effect."""

import re

import pytest

from s3tui.packs.library import Library
from s3tui.packs.reading import read_value
from s3tui.systems.s3.campaign.influence_text import describe_piece
from s3tui.systems.s3.campaign.influences import Influence
from s3tui.systems.s3.combat.effect_text import effect_text, source_text
from s3tui.systems.s3.effects import Effect, Trait
from s3tui.systems.s3.grammar import ANYONE, ANYONE_HERE, THIS_FIGHTER, THIS_FOE, YOU
from tests.systems.s3.generated_effects import Maker

LIBRARY = Library()
FLAWS = (
    r"  | [,.)]|,,|,\.|\.\.|\(\)|[{}\[\];:]|\bNone\b|\. [a-z]|\b(\w+) \1\b"
    r"|\b([Yy]ou|[Tt]hey) (is|has|takes|gains|loses)\b"
    r"|(?<!hits )(?<!misses )(?<!approaches )\b([Ii]t|[Tt]his foe) (are|have|take|gain|lose|be)\b"
    r"|\b(and|if|while|when|who|with|against|by)[,.]"
)


@pytest.mark.parametrize("owner", [YOU, THIS_FOE, THIS_FIGHTER, ANYONE, ANYONE_HERE])
def test_any_effect_reads_as_sentences(owner):
    effects = [read_value(data, Effect) for seed in range(400) for data in Maker(seed).effect()]
    assert len(effects) > 350
    for effect in effects:
        text = effect_text(effect, owner=owner)
        assert text[0].isupper() and text.endswith("."), text
        assert text.count("(") == text.count(")"), text
        unheaded = re.sub(r"(Trait-\d+): ", r"\1. ", text)  # a mark's rules follow its name
        assert not re.search(FLAWS, unheaded), text
        assert owner == YOU or not re.search(r"\b[Yy]our?\b", text), text


TALENTS = {
    "Fan the Flames": "Your attack on a burning foe has +2 to hit and +5 Damage. Costs 1 Breath.",
    "Golden Needle": "As a move, pick a hurt ally in your zone. "
    "They regain 4 Fortitude and shake off any burn. Twice a fight, for 1 Breath.",
    "Catch the Wrist": "When you are attacked up close by a foe who throws 1 coin, you have +4 to "
    "defend. If the attack misses, the attacker is pinned. Costs 1 Breath.",
    "Walk the Shots": "If you have not moved, your attack at range with 4+ coins has +3 to hit "
    "and +3 Damage. Twice a fight, for 1 Breath.",
    "Surveyor's Mark": "As a move, pick a foe in sight. "
    "They gain Marked (-3 armor, -2 to hit and defend). Once a fight, for 1 Breath.",
}
TRAITS = {
    "Finisher": "This foe's attacks on a bloodied hero have +3 to hit.",
    "Full of Powder": "When this foe falls, everyone else in its zone takes 8 damage.",
    "Great Sutra": "Every round, this foe begins Chanting. As the round ends, every hero takes 7 "
    "piercing damage. When a hero hits it, it loses Chanting.",
    "Rattan Shield": "This foe takes at most 1 damage from a blow. "
    "When a hero hits it, it loses this trait.",
    "Stop Thrust": "When a hero misses this foe up close with no heads, "
    "they take 7 damage plus its weapon's Damage.",
}


@pytest.mark.parametrize(
    ("table", "owner", "texts"), [("talents", YOU, TALENTS), ("traits", THIS_FOE, TRAITS)]
)
def test_how_shipped_cards_read(table, owner, texts):
    cards = {(entry.name, source_text(entry, owner)) for entry in LIBRARY.entries(table)}
    assert {*texts.items()} - cards == set()


def test_an_influence_speaks_to_the_heroes_and_about_everyone_else():
    fiery = {"when": "attack", "against": {"burning": True}, "do": [{"bonus": 2}, {"power": 2}]}
    windy = {"when": "attack", "if": {"ranged": True}, "do": [{"bonus": -1}]}
    data = {"id": "omen", "name": "Omen", "effects": [fiery], "ground": [windy], "foe_skill": 1}
    assert describe_piece(read_value(data, Influence)) == (
        "Your attacks on a burning foe have +2 to hit and +2 Damage. "
        "Attacks at range have -1 to hit. Foes have +1 to every skill."
    )


def test_a_trait_given_as_a_round_ends_lasts_for_the_next_round():
    doom = {"id": "doom", "name": "Doom"}
    doom["effects"] = [{"when": "ends", "do": [{"damage": 9, "who": "self"}]}]
    effect = {"when": "ends", "do": [{"gain": doom, "who": "enemies", "rounds": 1}]}
    trait = read_value({"id": "decree", "name": "Decree", "effects": [effect]}, Trait)
    assert source_text(trait, THIS_FOE) == (
        "When this trait runs out, every hero gains Doom. "
        "As the next round ends, they take 9 damage."
    )
