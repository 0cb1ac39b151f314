import pytest

from s3tui.systems import load_system, system_ids
from s3tui.ui import registry

TABLES = [value for name, value in vars(registry).items() if name.isupper() and type(value) is dict]
PARTS = [value for name, value in vars(registry).items() if name.isupper() and type(value) is str]


@pytest.mark.parametrize("part", [*PARTS, *(part for table in TABLES for part in table.values())])
def test_every_registered_part_can_be_loaded(part):
    assert callable(registry.load(part))


def test_a_flow_name_picks_out_exactly_one_activity():
    systems = map(load_system, system_ids())
    flows = [kind.flow.name for system in systems for kind in system.activities.values()]
    assert len(flows) == len(set(flows))
    assert {*registry.VIEWS, *registry.PLAY_SCREENS, *registry.READERS} <= set(flows)
