import pytest

from s3tui.ui import hints, pace


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """A watched game pauses even without animation, and tests cannot wait for it."""
    monkeypatch.setattr(pace, "LANDED", 0)
    monkeypatch.setattr(pace, "MOVE", 0)


@pytest.fixture(autouse=True)
def no_studying_ahead(monkeypatch):
    """Most tests never ask the coach."""
    monkeypatch.setattr(hints, "PREPARE_AFTER", 600)
