import gc
import os
import sys

import pytest
from hypothesis import settings
from s3tui_ai import calibration
from s3tui_ai.fights import tuning

os.environ.pop("NO_COLOR", None)  # it would change every snapshot
# Without stored bytecode, each of the many child processes would compile the program anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# Accuracy is for the benchmarks.
calibration.WORK = calibration.HURRIED_WORK = tuning.WORK = 600

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    gc.freeze()  # the modules and the packs stay to the end


@pytest.fixture(autouse=True, scope="module")
def frozen_leftovers():
    """What outlives a module's tests is cached for good, so later collections may skip it."""
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def rare_collections():
    """At the usual thresholds, collecting is a quarter of the suite's work. The arena sets its
    own, so these are set anew for each test."""
    gc.set_threshold(50_000, 20, 100)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user's data."""
    folder = tmp_path / "home"
    monkeypatch.setenv("S3TUI_HOME", str(folder))
    return folder


@pytest.fixture
def no_plan_figures(monkeypatch):
    """Spares a test of something else the second that a large fight's plans take to weigh."""
    from s3tui.ui.plans import NO_FIGURE, Figures
    from s3tui.ui.s3.description.plan_figures import FightFigures

    def blank(figures, *_):
        return Figures((NO_FIGURE,) * len(figures.heads()), "")

    monkeypatch.setattr(FightFigures, "of", blank)
