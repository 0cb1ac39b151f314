import csv
from html.parser import HTMLParser
from io import StringIO

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from s3tui.arena.report import report
from s3tui.arena.run import ArenaRun
from s3tui.arena.views.figures import FigureLine, FigureTable, share, short
from s3tui.arena.views.overview import results
from s3tui.arena.views.page import html_text
from s3tui.arena.views.spreadsheet import csv_text
from s3tui.arena.views.terminal import drawn, plot, text
from tests.arena.matches import plan_of, played

NASTY = "=<script>燕青</script>"


@pytest.fixture(scope="module")
def figures():
    run = played(plan_of("steady", "gambler", "random", games=10, balance=True))
    first, *rest = run.plan.entrants
    run.plan = replace(run.plan, entrants=(replace(first, name=NASTY), *rest))
    return report(run)


def test_a_plot_puts_the_score_and_its_interval_on_the_axis():
    line = FigureLine((), 0.8, (0.7, 0.9))
    assert plot(FigureTable(title="", plot="interval"), line, 11) == "·····│·━●━·"
    assert plot(FigureTable(title="", plot="bar", axis=(0, 1.6)), line, 11) == "█████▌"


def test_columns_line_up_round_wide_characters():
    table = FigureTable(
        title="", columns=("Who", "N"), lines=(FigureLine(("燕青", "1")), FigureLine(("Li", "10")))
    )
    assert {cell_len(line) for line in drawn(table, 80)} == {10}


def test_only_never_and_always_are_shown_as_such():
    assert list(map(share, (0, 1e-6, 1 - 1e-6, 1))) == ["0.0%", "<0.1%", ">99.9%", "100.0%"]


def test_the_text_fits_the_terminal(figures):
    shown = text(figures, 80)
    assert max(map(cell_len, shown.splitlines())) < 80
    assert all(title in shown for title in ("Ratings", "Cross-table", "Endings", "Length"))
    assert text(figures, 80, ascii_only=True).replace("燕青", "").isascii()


def test_the_page_needs_nothing_else_and_names_stay_text(figures):
    tags, attributes, words = set(), set(), []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attrs):
            tags.add(tag)
            attributes.update(name for name, _ in attrs)

        def handle_data(self, data):
            words.append(data)

    Reader().feed(html_text(figures))
    assert {"svg", "circle", "rect"} <= tags
    assert not {"script", "link", "img"} & tags
    assert not {"src", "href"} & attributes
    assert f"{NASTY} v gambler" in words


def test_the_csv_has_a_row_for_each_pairing_and_no_formula(figures):
    rows = list(csv.DictReader(StringIO(csv_text(figures))))
    assert [float(row["score"]) for row in rows] == [row.score for row in figures.pairings]
    assert rows[0]["a"] == f"'{NASTY}"


def test_a_run_stopped_before_its_first_game_can_be_shown():
    empty = report(ArenaRun.of(plan_of("steady", "gambler", "random", sprt=0.03)))
    assert all("gambler" in show(empty) for show in (text, html_text, csv_text))


def test_a_policy_against_itself_is_headed_by_the_heroes_score():
    figures = report(played(plan_of("steady", "steady", scenario="uneven", games=20)))
    (row,), table = figures.pairings, results(figures)
    assert row.self_play and row.heroes.value < 0.3 < row.score
    won, drawn = row.endings.get("won", 0), row.draws
    assert table.lines[0].cells[1:3] == (
        f"{won}-{drawn}-{20 - won - drawn}",
        share(row.heroes.value),
    )
    assert table.notes[0].startswith("The score is the heroes'.")


def test_names_keep_only_the_folders_that_tell_them_apart():
    assert short(["/bots/bold/bot.py:Bot", "steady"]) == ["bot.py:Bot", "steady"]
    assert short(["/x/a/bot.py:Bot", "/x/b/bot.py:Bot"]) == ["a/bot.py:Bot", "b/bot.py:Bot"]
