import gc
import os

import pytest
from hypothesis import settings
from s3tui_ai import calibration
from s3tui_ai.fights import tuning

os.environ.pop("NO_COLOR", None)  # it would change every snapshot
# Accuracy is for the benchmarks.
calibration.WORK = calibration.HURRIED_WORK = tuning.WORK = 600

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    gc.freeze()  # the modules and the packs stay to the end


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
