import pytest


@pytest.fixture
def no_review(monkeypatch):
    """Spares a test of something else the seconds that a long fight's review takes."""
    monkeypatch.setattr("s3tui.ui.screens.result.reviews", lambda game, seats: [])
