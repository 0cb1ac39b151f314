"""Whoever knows one activity knows where to look in all of them."""

import inspect
from pathlib import Path

import pytest

from s3tui.systems import load_system, system_ids

ACTIVITIES = {
    f"{name}-{kind}": activity
    for name in system_ids()
    for kind, activity in load_system(name).activities.items()
}


@pytest.mark.parametrize("activity", ACTIVITIES.values(), ids=ACTIVITIES)
def test_every_activity_has_the_same_files(activity):
    machine = Path(inspect.getfile(activity))
    assert machine.name == "activity.py"
    assert Path(inspect.getfile(activity.scenario_type)) == machine.with_name("spec.py")
    assert Path(inspect.getfile(activity.state_type)) == machine.with_name("state.py")
    assert machine.with_name("events.py").exists()
    assert machine.with_name("text.py").exists()
