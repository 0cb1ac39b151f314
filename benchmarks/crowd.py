"""The cost of a turn for six heroes against a hundred foes, and against ten.

Exits with 1 if the first is more than ten times the second.
"""

import sys
from time import process_time

from msgspec.structs import replace

from s3tui.engine.events import Turn
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.systems.s3.combat.spec import Skirmish


def turn_cost(scenario: Skirmish, policy: str, games: int) -> float:
    turns, start = 0, process_time()
    for seed in range(games):
        game = Game(scenario, seed)
        game.play({"heroes": load_policy(policy)(), "foes": load_policy(policy)()})
        turns += sum(type(event) is Turn for step in game.history for event in step.events)
    return (process_time() - start) / turns


def main() -> int:
    hundred = Library().find("core/clay-army")
    assert isinstance(hundred, Skirmish)
    foes = tuple(replace(role, count=min(role.count, 3)) for role in hundred.foes)
    ten = replace(hundred, foes=foes)
    assert [sum(role.count for role in s.foes) for s in (hundred, ten)] == [100, 10]
    worst = 0.0
    for policy, games in (("random", 20), ("veteran", 10), ("tactician", 2)):
        large, small = (turn_cost(scenario, policy, games) for scenario in (hundred, ten))
        print(f"{policy:10}{large * 1e3:7.2f} ms against {small * 1e3:.2f}: {large / small:.1f}×")
        worst = max(worst, large / small)
    return 0 if worst <= 10 else 1


if __name__ == "__main__":
    sys.exit(main())
