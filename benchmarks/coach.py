"""How soon the coach answers, in seconds of CPU: python benchmarks/coach.py [SCENARIO...]"""

import sys
from statistics import median
from time import process_time

from s3tui.analysis.coach import advise, study
from s3tui.analysis.review import reviews
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.replies import reply_of

SCENARIOS = ("lantern-bridge", "teahouse", "bell-tower", "wolf-road", "night-mail")
HINTS = 4


def measure(game: Game) -> list[float]:
    start = process_time()
    study(game.history[0].after)
    studied = process_time()
    review = reviews(game)[0]
    times: dict[str, float] = {}
    for _ in review.work():
        found = {"point": True, "curve": review.charted, "move": review.slips or review.finds}
        for name in filter(found.__getitem__, found):
            times.setdefault(name, process_time() - studied)
    whole = process_time() - studied
    asked = [e.before for e in game.history if e.before and e.before.ask]
    ours = [position for position in asked if position.ask and position.ask.side == "heroes"]
    hints = []
    for position in ours[:: max(1, len(ours) // HINTS)][:HINTS]:
        before = process_time()
        advise(position, reply_of("veteran"))
        hints.append(process_time() - before)
    stages = (times.get(name, whole) for name in ("point", "curve", "move"))
    return [studied - start, *stages, whole, median(hints), max(hints)]


if __name__ == "__main__":
    columns = ("study", "first throw", "curve", "first move", "review", "hint", "worst hint")
    print(f"{'':16}", *(f"{name:>11}" for name in columns))
    for name in sys.argv[1:] or SCENARIOS:
        game = Game(Library().find(name), 1)
        game.play({"heroes": load_policy("veteran")(), "foes": load_policy("veteran")()})
        print(f"{name:16}", *(f"{seconds:11.2f}" for seconds in measure(game)), flush=True)
