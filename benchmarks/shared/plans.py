"""The parts of the `depth` benchmark that measure how much a turn's plan matters."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import hypot

from benchmarks.shared.intervals import Proportion, percent, share_text
from benchmarks.shared.matches import play_match, played_game
from benchmarks.shared.panel_reader import PanelReader
from benchmarks.shared.planning import Habit, HitsNext, NoPlan, StepsAway, Unwarned
from benchmarks.shared.printing import heading, row
from s3tui.play.seeds import derive
from s3tui.systems.s3.combat.spec import Skirmish
from tests.announcements import FATES, fell_before_a_turn, turn_fates

HABITS: dict[str, type[Habit]] = {
    "Takes the plain plan": NoPlan,
    "Cannot see the announcement": Unwarned,
    "Attacks whoever is next": HitsNext,
    "Steps away from each blow": StepsAway,
}


def plans(fights: Sequence[Skirmish], args: Namespace) -> None:
    """Prints the heroes' score with each habit, and then what became of the foes' turns."""
    _compare(HABITS, fights, args)
    _turns_and_openings(fights, args)


def reader(fights: Sequence[Skirmish], args: Namespace) -> None:
    """Prints the score of heroes who sum the panel's figures, which are slow to work out."""
    _compare({"Sums the figures that the panel prints": PanelReader}, fights, args)


def _compare(
    habits: Mapping[str, type[Habit]], fights: Sequence[Skirmish], args: Namespace
) -> None:
    """Prints the heroes' score for `tactician` and for each habit, and how far each is behind."""
    heading("Heroes, against `veteran`", "Score", "Points behind `tactician`")
    best, best_margin = 0.0, 0.0
    for name, policy in (("`tactician`", "tactician"), *habits.items()):
        (overall,) = play_match([policy, "veteran"], fights, args, fixed_seats=True)["overall"]
        score, (low, high) = overall["score"], overall["ci95"]
        margin, behind = (high - low) / 2, ""
        if policy == "tactician":
            best, best_margin = score, margin
        else:
            behind = f"{100 * (best - score):.1f} ± {100 * hypot(margin, best_margin):.1f}"
        row(name, percent(score, (low, high)), behind)


def _turns_and_openings(fights: Sequence[Skirmish], args: Namespace) -> None:
    """Prints the fates of announced turns, and how often a hero falls before a first turn."""
    fates: dict[str, dict[str, Proportion]] = defaultdict(lambda: defaultdict(Proportion))
    early: dict[str, Proportion] = defaultdict(Proportion)
    for fight in fights:
        for number in range(args.games):
            game = played_game(fight, derive(args.seed, fight.id, number), "tactician", "veteran")
            early[fight.id].add(fell_before_a_turn(game), 1)
            if fight.rules.telegraph and (counts := turn_fates(game)):
                for fate in FATES:
                    fates[fate][fight.id].add(counts[fate], counts.total())
    heading("Foes' turns", "Share", "Turns")
    for fate, parts in fates.items():
        row(fate, share_text(parts.values()), sum(part.hits for part in parts.values()))
    print(f"\nFights in which a hero falls before their first turn: {share_text(early.values())}")
