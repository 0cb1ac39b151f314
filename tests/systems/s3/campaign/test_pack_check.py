import re

import pytest

from s3tui.engine.errors import BadInput
from tests.packing import examples, faults_in, library_of
from tests.systems.s3.campaign.travelling import ROAD


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('["fair", "inn", "keep"]', '["fair", "inn"]', "empty pool: the map may need 1 `boss`"),
        (
            '"elite", "scene"]',
            '"elite", "scene", "fight"]',
            "short pool: the map may need 2 `fight`",
        ),
        (
            '["fight", "elite", "scene"]',
            '["fight", "elite"]',
            "unreachable stop: no leg has a `scene`",
        ),
        ('"inn", "keep"]', '"inn", "gate"]', "the stop `gate` is listed 2 times"),
        ('to = "hole"', 'to = "hoel"', "stops.camp.choices.1.to: broken link"),
        ('won = "road"', 'won = "raod"', "stops.keep.won.to: broken link"),
        ('"Browse", to', '"Browse", fortune = -1, to', "stops.fair.choices: dead end"),
        ('"Browse", to = "market"', '"Browse", to = "fight"', "needs a `scenario`"),
        ('"Home", won = true', '"Home", won = false', "a won run may have no ending"),
        ('when = ["sat"]', 'when = ["sit"]', "in the ending `crowned`: the flag `sit` is tested"),
        ('{ spared = "duke" }', '{ spared = "duck" }', "no `duck` in this campaign's `people`"),
        ('recruit = "cy"', "", '`recruit` and `to = "join"` go together'),
        ("foe_skill = 2", "breath = 2", "only a keepsake"),
        ("foe_skill = 2", 'effects = [{ when = "start", do = [{ leap = "loft" }] }]', "`loft`"),
        ('foes.wind = { name = "Wind above" }', "", "omens.book.foes: missing `wind`"),
        ('finale = "throne"', 'finale = "throne"\nrank = 3', "the highest rank is 2"),
    ],
)
def test_a_fault_is_found_and_named(old, new, fault):
    text = ROAD.read_text()
    assert text.count(old) == 1
    found = faults_in(text.replace(old, new))
    assert any(fault in line for line in found), found


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('rare = ["crown"]', 'rare = ["crwon"]', "no reward `crwon`"),
        ('"fan", "hot"]', '"fan", "jab"]', "no reward `jab`"),
        ('lifts = ["min_coins"]', 'lifts = ["min_coin"]', "no requirement `min_coin`"),
        ('lifts = ["min_coins"]', 'lifts = ["moved"]', "requires none of the keys"),
        ('of = ["jab"], uses', 'of = ["guard"], uses', "it has no effect to change"),
        ('then = [{ afflict = "fire" }]', "then = [{ bonus = 1 }]", "cannot improve `jab`"),
        (', breath = -1, lifts = ["min_coins"]', "", "this improvement changes nothing"),
        ('settled = "paid"', 'settled = "payed"', "the flag `payed` is tested but never set"),
        ('settled = "paid"', "", "`matter` and `settled` go together"),
        ('{ hero = "dee" }', '{ hero = "bo" }', "no `bo` in this campaign's `voices`"),
        ('"Beaten", won = false', '"Beaten", caught = true, won = false', "may have no ending"),
    ],
)
def test_a_fault_in_growth_or_voices_is_found_and_named(old, new, fault, tmp_path):
    text = ROAD.with_name("hard-road.toml").read_text()
    assert text.count(old) == 1
    (tmp_path / "hard-road.toml").write_text(text.replace(old, new))
    with pytest.raises(BadInput, match=re.escape(fault)):
        library_of(ROAD, tmp_path / "hard-road.toml").find("hard-road")


@pytest.mark.parametrize("example", examples("authors/campaigns.md", "toml"))
def test_the_guides_examples_load(example):
    assert faults_in(example) == []
