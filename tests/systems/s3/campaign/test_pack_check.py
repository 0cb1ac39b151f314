import pytest

from tests.packing import examples, faults_in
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


def test_the_guides_example_loads():
    (example,) = examples("authors/campaigns.md", "toml")
    assert faults_in(example) == []
