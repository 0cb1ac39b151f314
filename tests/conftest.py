import os

import pytest
from hypothesis import settings
from s3tui_ai.study import study

os.environ.pop("NO_COLOR", None)  # it would change every snapshot
study.WORK = 1200  # strength is for the benchmarks

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user's data."""
    folder = tmp_path / "home"
    monkeypatch.setenv("S3TUI_HOME", str(folder))
    return folder
