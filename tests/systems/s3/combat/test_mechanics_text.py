"""How the recipes in the guide to mechanics read, and what `pack check` says of their misuse."""

import pytest

from s3tui.systems.s3.combat.effect_text import owner_on, source_text
from s3tui.ui.s3.description.zones import describe_zones
from s3tui.ui.s3.readers.fight import FightReader
from s3tui.ui.s3.words import conditions
from tests.content.test_shipped import LIBRARY
from tests.packing import faults_in, pack_from
from tests.scripting import fight
from tests.systems.s3.combat.mechanics import RECIPES, ROW, band, with_recipes

TEXTS = {
    "flurry": "Your attacks have +1 Damage for each head you throw.",
    "shield-wall": "You have +1 armor for each ally beside you (up to 2 in all).",
    "running-on-empty": "Your attacks have +1 to hit for each Breath you have spent.",
    "last-gasp": (
        "As an action, pick a foe in your zone. They take 3 damage for each Breath you have left,"
        " and you lose all Breath. Once a fight."
    ),
    "envenom": (
        "When you hit, the target gains 3 Venom. With Venom, every round, they take 1 piercing "
        "damage for each stack and lose 1 Venom. Venom stacks up to 9."
    ),
    "catalyst": (
        "As an action, pick a foe in your zone who has Venom. They take 2 damage for each Venom "
        "they have and lose Venom. Costs 1 Breath."
    ),
    "dig-in": (
        "At the start, you gain 8 Block. Each Block absorbs 1 damage that gets past armor, and is"
        " then lost."
    ),
    "third-beat": (
        "When you hit, you gain 1 Tempo. Tempo stacks up to 2. When you hit and you have 2+ "
        "Tempo, the target is stunned, and you lose Tempo."
    ),
    "lucky-charm": (
        "At the start, you gain Charm. Charm stops one injury, stun, burn, poison or trait from "
        "an enemy, and is then lost."
    ),
    "set-snare": (
        "As a move, your zone is marked with Snare. Costs 1 Breath. Snare: When a foe arrives "
        "there, they take 4 damage, and the mark is cleared."
    ),
    "mortar": (
        "As an action, pick a foe in sight. The target's zone is marked with Shellfall through "
        "the next round. Costs 1 Breath. Shellfall: When it runs out, anyone there takes 9 "
        "damage."
    ),
    "firepot": (
        "As an action, pick a foe in sight. The target's zone is marked with Flames for 3 rounds."
        " Once a fight. Flames: When anyone arrives there, they catch fire. Every round, anyone "
        "there catches fire. It spreads to linked dry zones as each round ends."
    ),
    "whistle": (
        "As an action, a Grub joins the fight in your zone (up to 2 in a fight). Costs 1 Breath."
    ),
    "better-offer": (
        "As an action, pick a hurt foe in your zone. They change sides. Costs 2 Breath. A boss, a"
        " ward or a wanted foe never changes sides."
    ),
    "command": (
        "As a move, pick an ally in sight. They take an extra action (one a round at most). Costs"
        " 1 Breath."
    ),
    "castling": "As a move, pick an ally in the area. You swap places with them. Costs 1 Breath.",
    "ram": (
        "As an action, pick a foe in your zone. They are shoved into the next zone. Costs 1 "
        "Breath. Running into someone deals 3 damage to both, and a fighter with nowhere to go "
        "takes it alone."
    ),
    "follow-through": "When you throw or shove a foe, the target is stunned.",
    "vulture": "Against a foe who is hurt or has Venom, your attacks have +2 to hit.",
    "showman": "When you miss with a stunt, you gain 1 Breath for each trick you use.",
    "reaper": "When you fell a foe, you take an extra action (one a round at most).",
    "avenger": "When an ally falls, you gain 2 Adrenaline for each ally you have lost.",
    "spoiler": (
        "Against a foe who is next to act, your attacks have +1 to hit. When you stop or "
        "spoil the announced turn, you gain 1 Adrenaline."
    ),
    "braced": (
        "When you are attacked while targeted by the announced turn, you have +3 to defend."
    ),
    "frenzy": (
        "This foe has +1 Damage for each stack. When a hero hits it, it adds 1 to its Frenzy. "
        "Frenzy stacks up to 3."
    ),
    "brood": (
        "Every round, this foe's zone is marked with Burrow until the round ends. Burrow: When it"
        " runs out, a hero there takes 1 damage. If it runs out with no hero there, a Grub joins "
        "the fight in that zone (up to 3 in a fight)."
    ),
    "divides": "When this foe is first bloodied, it splits into 2 × Grub.",
    "undying": "When this foe falls, it rises again with 4 Fortitude.",
    "dozing": (
        "This foe is asleep. When a hero approaches it, it loses this trait. When it is attacked,"
        " it loses this trait."
    ),
    "tin-opener": (
        "Against a hero who has 2+ armor, this foe's attacks have +2 Damage for each point of "
        "armor the target has. It is immune to being thrown over an edge."
    ),
}
FOES_TRAITS = ("frenzy", "brood", "divides", "undying", "dozing", "tin-opener")


def test_each_recipe_reads_as_it_should():
    pack = pack_from(RECIPES)
    traits = [trait for trait in pack.entries("traits") if trait.id in FOES_TRAITS]
    texts = {talent.id: source_text(talent) for talent in pack.entries("talents")}
    assert texts | {trait.id: source_text(trait, owner_on("foes")) for trait in traits} == TEXTS


def test_a_trait_that_is_shown_beside_another_is_not_explained_twice():
    traits = {trait.name: trait for trait in LIBRARY.entries("traits")}
    study, reach = traits["Quick Study"], traits["Knows Your Reach"]
    text = source_text(study, beside=[study, reach])
    assert "With Knows Your Reach" in source_text(study)
    assert "With Knows Your Reach" not in text and "With Knows Your Aim" in text


def test_stacks_and_marks_are_shown():
    script = with_recipes("mortar", "dig-in", ROW, foes=band("foe", "c")).choose("go")
    script.choose("talent")
    field, state = script.game.position.activity, script.state
    zone = describe_zones(field, state)[2]
    assert conditions(field, state, 1) == ["Block 8"]
    assert [feature.text for feature in zone.features] == ["⚠ Shellfall (2)", "water"]
    assert zone.rules[0].text == "When it runs out, anyone there takes 9 damage."
    assert "C: threatened by Shellfall (2)." in FightReader(script.game.position).summary()


@pytest.mark.parametrize(
    ("effect", "fault"),
    [
        ('"attack", do = [{ bonus = 1, each = "heads" }]', "settled before the coins fall"),
        ('"round", do = [{ heal = 1, each = "coins" }]', "no `coins` to count at `round`"),
        ('"hit", do = [{ heal = 1, each = "stacks" }]', "say whose stacks are counted"),
        ('"hit", do = [{ heal = 1, each = "alies" }]', "did you mean `allies`"),
        ('"turn", do = [{ heal = 1, each = { of = "armor", who = "other" } }]', "no other"),
        ('"always", do = [{ armor = 1, each = { of = "breath", who = "target" } }]', "no `target`"),
        ('"hit", do = [{ gain = "charm", stacks = 2 }]', "give the trait a `most`"),
        ('"hit", do = [{ lose = "venom", each = "heads" }]', "add `stacks = 1`"),
        ('"hit", if = { stacks = 2 }, do = [{ heal = 1 }]', "say which trait's stacks"),
        ('"turn", if.any = [{ hurt = true }, { stunt = true }], do = [{ heal = 1 }]', "not known"),
        ('"turn", do = [{ lay = "venom" }]', "the ground has no stacks"),
        ('"turn", do = [{ lay = "snare", at = "there" }]', "there is no other"),
        ('"turn", do = [{ lay = "snare", otherwise = [{ heal = 1 }] }]', "give it `rounds`"),
        ('"turn", do = [{ clear = "snair" }]', "did you mean `snare`"),
        ('"turn", do = [{ summon = "grub", count = 3, most = 2 }]', "`most` cannot be less"),
    ],
)
def test_a_misused_word_is_refused(effect, fault):
    (found,) = faults_in(f'{RECIPES}\n[talents.x]\nname = "X"\neffects = [{{ when = {effect} }}]')
    assert fault in found


def test_the_summoned_count_towards_the_limit_on_fighters():
    foes = '[{ fighter = "foe", count = 70 }]'
    (found,) = faults_in(fight(foe='traits = ["divides"]', foes=foes, extra=RECIPES))
    assert "211 fighters, with those who can be summoned" in found
