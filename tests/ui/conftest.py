import pytest
from textual.css.stylesheet import Stylesheet


@pytest.fixture(autouse=True, scope="session")
def styles_parsed_once():
    """Textual parses the same CSS for every app. Here the apps that have one theme share it."""
    parse, parsed = Stylesheet._parse_rules, {}

    def parse_once(sheet, *source, **options):
        key = source, tuple(options.items()), tuple(sheet._variables.items())
        if key not in parsed:
            parsed[key] = parse(sheet, *source, **options)
        return parsed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", parse_once)
        yield


@pytest.fixture
def no_review(monkeypatch):
    """Spares a test of something else the seconds that a long fight's review takes."""
    monkeypatch.setattr("s3tui.ui.screens.result.reviews", lambda game, seats: [])
