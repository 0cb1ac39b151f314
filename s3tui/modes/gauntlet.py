"""The gauntlet: bout after bout, each harder, with wounds and spent Breath carried along."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from s3tui.engine.chances import log_odds, logistic
from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Outcome
from s3tui.modes.bands import Band, FighterPool, draw_bands, sheet_of
from s3tui.modes.custom import skirmish
from s3tui.modes.matching import find_handicap, nearest
from s3tui.modes.trial import AfterGame
from s3tui.packs.reading import read_value
from s3tui.play.policies import DEFAULT_POLICY
from s3tui.play.seeds import derive, fresh_seed, stream
from s3tui.storage.progress import GauntletScore
from s3tui.storage.upgrades import UnknownField, apply_upgrades, refuse_unknown
from s3tui.systems.s3.body import Body, Carried, Survivor, bodies_of, fresh_body
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.scenes.recovery import reset_after_scene

LARGEST_PARTY = 3
ROADS = {"Low road": 0.95, "Middle road": 0.72, "High road": 0.38}
"""The share of first bouts that a fresh party should win on each road."""
CLIMB = 0.12
"""What each win takes off those log-odds, up to `SUMMIT` wins."""
SUMMIT = 40
PROBE_GAMES = 24
HASTE = 1.5
"""What the points of a bout are multiplied by if no respite was taken before it."""


class GauntletRun(Struct, frozen=True, kw_only=True):
    """All of a gauntlet so far. It is kept in the `extra` of the saved game."""

    seed: int
    heroes: Annotated[Band, Meta(min_length=1)]
    bodies: tuple[Body, ...]
    stage: Literal["camp", "bout", "care", "fallen", "retired"] = "camp"
    wins: int = 0
    score: int = 0
    rested: bool = True
    """This camp's one respite is used up."""
    foes: Band = ()
    """The foes of the latest bout, whose gear can be taken."""
    prize: int = 0
    """What the bout in hand is worth."""
    founders: Annotated[Band, Meta(min_length=1)]
    """The heroes as they set out. Foes are matched to these, so spoils are a true gain."""
    telegraph: bool = False
    """Whether the foes announce their turns, in every bout of the run."""

    @property
    def carried(self) -> Carried:
        """The heroes' wounds and Breath, in the form in which the next game takes them."""
        pairs = zip(self.heroes, self.bodies, strict=True)
        return tuple(Survivor("heroes", hero.id, body) for hero, body in pairs)

    @property
    def over(self) -> bool:
        """Whether the heroes have fallen or retired."""
        return self.stage in ("fallen", "retired")

    @property
    def game_seed(self) -> int:
        """The next game's seed. The run fixes it, so leaving and coming back changes no coins."""
        return derive(self.seed, self.stage, self.wins)


class GauntletRoad(Struct, frozen=True):
    """A way on from a camp, before its foes are matched to the party."""

    name: str
    aim: float
    band: Band
    ground: Skirmish | None


class Bout(Struct, frozen=True):
    """One fight of a gauntlet, with its foes' handicap and the points for winning it."""

    handicap: int
    scenario: Skirmish
    prize: int

    @property
    def foes(self) -> Band:
        """The fighter of each role on the foes' side."""
        return tuple(role.fighter for role in self.scenario.foes)


def begin(heroes: Sequence[Fighter], seed: int, telegraph: bool = True) -> GauntletRun:
    """Starts a gauntlet. Raises `BadInput` if the party is empty or too large."""
    if not 0 < len(heroes) <= LARGEST_PARTY:
        raise BadInput(f"a gauntlet is for 1 to {LARGEST_PARTY} heroes")
    bodies = tuple(fresh_body(sheet_of(hero), lasting=True) for hero in heroes)
    return GauntletRun(
        seed=seed, heroes=tuple(heroes), bodies=bodies, founders=tuple(heroes), telegraph=telegraph
    )


def restart(run: GauntletRun, telegraph: bool) -> GauntletRun:
    """Starts a new gauntlet with the same starting party and a fresh seed."""
    return begin(run.founders, fresh_seed(), telegraph)


def aim_of(road: str, wins: int) -> float:
    """Returns the share of bouts that a party should win on a road, after so many wins."""
    return logistic(log_odds(ROADS[road]) - CLIMB * min(wins, SUMMIT))


def prize_for(aim: float, rested: bool = True) -> int:
    """Returns a bout's points: 100 times the odds against, and more if the party did not rest."""
    return round(100 * (1 - aim) / aim * (1 if rested else HASTE))


def roads(run: GauntletRun, roster: FighterPool) -> list[GauntletRoad]:
    """Draws the roads that lead on from this camp. Resting does not change them."""
    rng = stream(run.seed, "roads", run.wins)
    bands = draw_bands(roster, rng, len(run.heroes) + 1 + min(run.wins, SUMMIT) // 3)
    found = []
    for name in ROADS:
        aim = aim_of(name, run.wins)
        band = nearest(bands, run.founders, aim)
        bands = [other for other in bands if other[0] is not band[0]] or bands
        found.append(GauntletRoad(name, aim, band, rng.choice(roster.grounds)))
    return found


def handicap_for(
    run: GauntletRun,
    road: GauntletRoad,
    tick: AfterGame = lambda: None,
    policy: str = DEFAULT_POLICY,
) -> int:
    """The handicap that brings a road to its aim, against the party as it set out."""

    def fight(handicap: int) -> Skirmish:
        return skirmish(
            run.founders, road.band, road.ground, handicap=handicap, telegraph=run.telegraph
        )

    seed = derive(run.seed, road.name, run.wins)
    return find_handicap(fight, road.aim, seed, PROBE_GAMES, tick, policy)


def bout_on(run: GauntletRun, road: GauntletRoad, handicap: int, roster: FighterPool) -> Bout:
    """Builds the run's next bout, against the road's foes at the given handicap."""
    name = f"Gauntlet, bout {run.wins + 1}"
    fight = skirmish(
        run.heroes,
        road.band,
        road.ground,
        handicap=handicap,
        telegraph=run.telegraph,
        common=roster.common,
        id="gauntlet",
        name=name,
    )
    return Bout(handicap, fight, prize_for(road.aim, run.rested))


def enter_bout(run: GauntletRun, bout: Bout) -> GauntletRun:
    """Returns the run with the bout under way."""
    return replace(run, stage="bout", foes=bout.foes, prize=bout.prize)


def apply_outcome(run: GauntletRun, outcome: Outcome) -> GauntletRun:
    """Applies the outcome of a bout or a treatment. A bout that is not won ends the run."""
    if run.stage not in ("bout", "care"):
        return run
    sheets = [sheet_of(hero) for hero in run.heroes]
    bodies = tuple(map(reset_after_scene, sheets, bodies_of(sheets, outcome.carried)))
    run = replace(run, bodies=bodies)
    if run.stage == "care":
        return replace(run, stage="camp", rested=True)
    if outcome.score < 1:
        return replace(run, stage="fallen", score=run.score // 2)
    return replace(run, stage="camp", rested=False, wins=run.wins + 1, score=run.score + run.prize)


def retire(run: GauntletRun) -> GauntletRun:
    """Ends the run by choice, which keeps its whole score."""
    return replace(run, stage="retired")


def score_of(run: GauntletRun) -> GauntletScore:
    """Returns a run's entry for the table of scores: points, wins, heroes and seed."""
    names = tuple(hero.name for hero in run.heroes)
    return GauntletScore(run.score, run.wins, names, str(run.seed), run.stage == "retired")


def as_extra(run: GauntletRun) -> dict[str, Any]:
    """Encodes the run for the `extra` of a saved game."""
    return {"gauntlet": msgspec.to_builtins(run)}


def from_extra(extra: dict[str, Any]) -> GauntletRun:
    """Decodes the run in a saved game's `extra`, or raises `BadInput`."""
    try:
        run = _decoded(apply_upgrades("gauntlet", extra.get("gauntlet")))
    except UnknownField as error:
        raise BadInput(f"this save {error}") from error
    except (msgspec.ValidationError, BadInput) as error:
        raise BadInput(f"this save's gauntlet cannot be read: {error}") from error
    if len(run.heroes) != len(run.bodies):
        raise BadInput("this save's gauntlet cannot be read: its party does not add up")
    return run


def _decoded(data: Any) -> GauntletRun:
    """Returns the run that the JSON holds. Only the pack reader knows its fighters' effects."""
    stored = msgspec.convert(data, dict[str, Any])
    for key in stored.keys() & {"heroes", "foes", "founders"}:
        stored[key] = read_value(stored[key], Band)
    run = msgspec.convert(stored, GauntletRun)
    refuse_unknown(run, stored, ("gauntlet",))
    return run
