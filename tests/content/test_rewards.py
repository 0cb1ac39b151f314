"""The shipped campaign's rewards, families and improvements."""

from collections import Counter

import pytest
from msgspec.structs import replace

from s3tui.systems.s3.campaign import dealing, encounters
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.influence_text import describe_improvement, describe_piece
from s3tui.systems.s3.campaign.influences import Keepsake
from s3tui.systems.s3.campaign.rewards import give_reward
from s3tui.systems.s3.campaign.synergy import synergy
from s3tui.systems.s3.combat.effect_text import source_text
from s3tui.ui.s3.description.wares import describe_ware
from tests.content.test_campaign import CAMPAIGN
from tests.content.test_shipped import LIBRARY
from tests.playouts import playout

ROUTE = Journey(CAMPAIGN)
START = ROUTE.start()
each_family = pytest.mark.parametrize("family", CAMPAIGN.families, ids=lambda family: family.id)


def holding(*keys):
    """The default company's story, with each of these rewards that somebody can take."""
    story = START.story
    for reward in (ROUTE.rewards[key] for key in keys if key in ROUTE.rewards):
        for who in dealing.bearers(ROUTE, story, reward)[:1]:
            story = give_reward(ROUTE, story, reward, who)
    return story


def fit(key, *held):
    return synergy(ROUTE.company, holding(*held), ROUTE.rewards[key])


def test_every_talent_has_two_improvements_that_lead_into_different_families():
    packs = [pack for pack in LIBRARY.listed if pack.id in ("core", "late-governor")]
    talents = [talent for pack in packs for talent in pack.entries("talents")]
    assert len(talents) > 60
    for talent in talents:
        ways = [one.id for one in CAMPAIGN.improvements if one.fits(talent)]
        homes = {f.id for f in CAMPAIGN.families for way in ways if way in f.rewards}
        assert (len(ways), len(homes)) == (2, 2), talent.id


@each_family
def test_a_family_can_be_begun_and_built_by_the_default_company(family):
    members = [ROUTE.rewards[key] for key in family.rewards if key in ROUTE.rewards]
    usable = [one.id for one in members if dealing.bearers(ROUTE, START.story, one)]
    common = [key for key in usable if key not in CAMPAIGN.rare]
    assert len(usable) >= 7 and len(usable) - len(common) == 1
    assert sum(not fit(key).missing for key in common) >= 3
    assert not any(fit(key, *usable).missing for key in usable)
    shared = Counter(key for one in CAMPAIGN.families for key in one.rewards)
    assert any(shared[key] > 1 for key in usable)


@each_family
def test_a_fight_with_a_whole_family_plays_to_an_end(family):
    state = replace(START, story=holding(*family.rewards), seen=("coffin-lane",))
    fight, _ = encounters.enter(ROUTE, state)
    assert playout(fight, 1).outcome.rounds >= 1


def test_only_the_rare_keepsakes_cost_more_than_eight():
    for keepsake in (one for one in CAMPAIGN.rewards() if isinstance(one, Keepsake) and one.price):
        assert keepsake.price in ((9, 10) if keepsake.id in CAMPAIGN.rare else (5, 6, 7, 8))


def test_no_rule_is_too_long_for_a_card():
    rules = [*map(describe_piece, CAMPAIGN.rewards())]
    rules += [describe_improvement(one, t) for one in CAMPAIGN.improvements for t in one.of]
    assert [rule for rule in rules if not 0 < len(rule) <= 220] == []


@pytest.mark.parametrize(
    ("key", "held", "missing"),
    [
        ("bellows", ["cremation-permit"], ["a burn"]),
        ("cremation-permit", [], ["a burn"]),
        ("silver-chopsticks", [], ["Venom", "a burn"]),
        ("five-poisons-jar", [], ["Venom"]),
        ("starched-collar", [], ["Poise"]),
        ("scenic-guide", [], []),
        ("mourners-rope", [], []),
    ],
)
def test_a_card_names_what_the_company_cannot_set_up(key, held, missing):
    assert fit(key, *held).missing == missing


@pytest.mark.parametrize(
    ("key", "source"),
    [
        ("bellows", "kick-the-brazier"),
        ("silver-chopsticks", "widows-hairpin"),
        ("five-poisons-jar", "boxed-toad"),
        ("starched-collar", "shoulder-pad"),
        ("ice-house-melon", "bearers-pole"),
        ("encore", "tea-brick"),
        ("mourners-rope", "folded-servant"),
        ("judges-brush", "guest-list"),
    ],
)
def test_a_payoff_and_its_source_name_each_other(key, source):
    assert ROUTE.rewards[source].name in fit(key, source).partners
    assert ROUTE.rewards[key].name in fit(source, key).partners


def test_a_trait_that_lands_on_a_hero_sets_up_no_attack_on_a_foe():
    assert "Advance obituary" not in fit("judges-brush", "advance-obituary").partners


def test_a_piece_for_stunts_suits_only_a_hero_with_a_trick_to_attack_with():
    def suited(story):
        sheets = (ROUTE.company.sheet(story, who) for who in story.present)
        return [dealing.fights_that_way(ROUTE.rewards["encore"], sheet) for sheet in sheets]

    assert suited(START.story) == [False, True, True]
    assert suited(holding("tea-brick")) == [True] * 3


def test_a_card_tells_a_piece_that_sets_it_up_from_one_that_is_only_of_its_family():
    def note(*held):
        return describe_ware(ROUTE, replace(START, story=holding(*held)), "bellows").combines

    assert note("joss-stick", "palm-leaf-fan") == "With Everlasting joss stick"
    assert note("palm-leaf-fan") == "Same family as Palm-leaf fan"


def test_one_heros_trick_is_no_partner_for_anothers_weapon():
    route = Journey(CAMPAIGN)
    story, sword = route.start().story, route.rewards["peachwood-sword"]
    assert synergy(route.company, story, sword).partners == ["Range goggles"]
    assert synergy(route.company, story, sword, users=[0]).partners == []


def test_smoke_takes_back_the_adrenaline_of_a_burning_foe_once_however_many_pieces_bring_it():
    def foes_traits(*keys):
        state = replace(START, story=holding(*keys), seen=("iron-carp",))
        return encounters.enter(ROUTE, state)[0].foes[0].traits

    smoke = "While this fighter is burning, they have -1 to hit and defend for each Adrenaline"
    texts = map(source_text, foes_traits("joss-stick", "paper-mansion", "fire-rat-cloth"))
    assert sum(text.startswith(smoke) for text in texts) == 1
    assert not any(source_text(trait).startswith(smoke) for trait in foes_traits())
