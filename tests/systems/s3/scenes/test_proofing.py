import pytest

from tests.packing import faults_in

OUT = '{ label = "Out", to = "end" }'


def faults(choices, more=""):
    return faults_in(f"""
        [adventures.a]
        name = "A"
        heroes = [{{ name = "Hero", fortitude = 5 }}]
        start = "hall"
        items.ring.name = "Ring"
        [adventures.a.scenes]
        hall = {{ title = "Hall", text = "In.", choices = [{choices}] }}
        end = {{ title = "End", text = "Out.", score = 1 }}
        {more}
    """)


def way(keys):
    return f'{{ label = "Out", to = "end", set = ["x", "y"], {keys} }}'


@pytest.mark.parametrize(
    ("choices", "more", "fault"),
    [
        ('{ label = "Out", to = "ennd" }', "", "no scene `ennd`; did you mean `end`?"),
        (OUT, 'lost = { title = "L", text = "L", score = 0 }', "nothing leads to `lost`"),
        (OUT + ', { label = "In", to = "pit" }', 'pit = { title = "P", text = "P" }', "dead end"),
        (
            OUT + ', { label = "In", to = "pit" }',
            'pit = { title = "P", text = "P", choices = [{ label = "Pace", to = "pit" }] }',
            "no way leads from `pit` to an ending",
        ),
        (f"{OUT}, " + way('when = ["z"]'), "", "the flag `z` is tested but never set"),
        (f"{OUT}, " + way('gain = ["rign"]'), "", "`items`; did you mean `ring`?"),
        (f"{OUT}, " + way('when = [{ enemy = "bo" }]'), "", "no `bo` in this adventure's `people`"),
        (f"{OUT}, " + way("when = [{ fortune = 1, wounds = 1 }]"), "", "exactly one of"),
        (way("care = {}, downtime = {}"), "", "cannot have both `care` and `downtime`"),
        (way('injury = "arm"'), "", "an injury needs `damage`"),
        (way('when = ["x"]'), "", "can be closed"),
        (way("once = true"), "", "can be closed"),
        (way("fortune = -1"), "", "can be closed"),
        (way("breath = -1"), "", "can be closed"),
        (way('lose = ["ring"]'), "", "can be closed"),
        (way('when = ["x", "y"]') + ", " + way('unless = ["x"]'), "", "can be closed"),
    ],
)
def test_each_fault_is_named_once(choices, more, fault):
    (found,) = faults(choices, more)
    assert fault in found


@pytest.mark.parametrize(
    "ways",
    [
        ['when = ["x"]', 'unless = ["x"]'],
        ['when = ["x", "y"]', 'unless = ["x"]', 'unless = ["y"]'],
        ['lose = ["ring"]', 'unless = [{ item = "ring" }]'],
    ],
)
def test_choices_that_cover_every_case_are_no_dead_end(ways):
    assert faults(", ".join(map(way, ways))) == []
