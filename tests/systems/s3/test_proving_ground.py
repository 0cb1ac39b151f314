import re

import pytest

from s3tui.play.position import Graph
from s3tui.systems import open_activity
from tests.packing import PROVING_GROUND, scenario_from

TEXT = PROVING_GROUND.read_text(encoding="utf-8")
ROWS = re.findall(r"(steady|gambler) */ (steady|gambler) +([\d.]+) +([\d.]+)", TEXT)


def exact_score(graph, habits):
    """Pushes the chance of each position forward, throw by throw, until nearly none is left."""

    def settled(position):
        while ask := position.ask:
            one_coin = ask.kind == "coins" and habits[ask.side] == "gambler"
            position = position.after(ask.options[0 if one_coin else ask.default])
        return position

    score, reach, onward = 0.0, {settled(graph.start()): 1.0}, {}
    while sum(reach.values()) > 1e-9:
        before, reach = reach, {}
        for position, chance in before.items():
            if position.outcome:
                score += chance * position.outcome.score
                continue
            if position not in onward:
                merged = onward[position] = {}
                for results, odds in position.results():
                    after = settled(position.landed(results))
                    merged[after] = merged.get(after, 0) + odds
            for after, odds in onward[position].items():
                reach[after] = reach.get(after, 0) + chance * odds
    return score


@pytest.mark.parametrize(("column", "duel"), [(2, "mirror"), (3, "uneven")])
def test_the_baselines_score_exactly_what_the_table_says(column, duel):
    graph = Graph(open_activity(scenario_from(TEXT, duel)), memory=10**7, timeless=True)
    scores = [exact_score(graph, {"heroes": row[0], "foes": row[1]}) for row in ROWS]
    assert len(scores) == 4
    assert scores == pytest.approx([float(row[column]) for row in ROWS], abs=1e-6)
