"""A fight in words: its questions, its story, its stakes and its board."""

from collections.abc import Iterator, Sequence

from s3tui.engine.display import Beat, Board, Card, Panel, Stake, Track
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.engine.stages import Ask, Option
from s3tui.systems.cast import favouring, foes_to_beat, graded, round_headline
from s3tui.systems.shock.dice import FAILURE
from s3tui.systems.shock.events import Acted, Strain, Worsened
from s3tui.systems.shock.fight.blows import Blows
from s3tui.systems.shock.fight.events import Blow, Crawled, Swing
from s3tui.systems.shock.fight.state import FightState
from s3tui.systems.shock.setting import body_notes, shock_track, toll, wound_track

SCALE = ("Incapacitates", "Hurts", "Shock only", "No harm")
_FATES = {"dead": "kills", "Unconscious": "leaves unconscious"}
EPILOGUES = {
    "prevailed": "Nobody is left to stand in the heroes' way.",
    "overcome": "None of the heroes can fight on.",
    "all_down": "Nobody on either side can fight on.",
    "alarm": "A hand finds the alarm, and the whole place wakes.",
    "killed": "They were wanted alive, and one of them is dead.",
    "round_limit": "Both sides draw off, with nothing settled.",
}


def prompt(fight: Blows, state: FightState, ask: Ask) -> str:
    """Returns the heading for a choice of action or of weapon."""
    if ask.kind == "attack":
        return f"{fight.names[ask.actor]} attacks {fight.names[state.target]}"
    return f"What does {fight.names[ask.actor]} do?"


def label(fight: Blows, state: FightState, ask: Ask, option: Option) -> str:
    """Returns the menu text for an action, or for a weapon with its aim and damage."""
    if option.target is not None:
        return f"Attack {fight.names[option.target]}"
    if ask.kind == "action":
        return "Drop the load: no longer Encumbered" if option.verb == "drop" else "Hold back"
    weapon = fight.sheets[ask.actor].weapons[option.count]
    aim = "Knock out" if option.verb == "knockout" else "Wound"
    stymied = ", Stymied" if fight.to_hit(state, weapon).stymied else ""
    return f"{aim}: {weapon.name} (damage {weapon.damage}{stymied})"


def beats(fight: Blows, event: Event) -> Iterator[Beat]:
    """Yields the lines of narration for one event of a fight."""
    match event:
        case Swing(who, target, weapon, hit):
            words = {"actor": fight.names[who], "target": fight.names[target], "weapon": weapon}
            verb = "hits" if hit else "misses"
            text = f"{fight.names[who]} {verb} {fight.names[target]} ({weapon})."
            yield Beat(text, keys=("shock_hit" if hit else "shock_miss",), words=words)
        case Blow(_, target, rating) if rating == FAILURE:
            name = fight.names[target]
            yield Beat(f"{name} takes no damage.", keys=("shock_graze",), words={"target": name})
        case Blow(who, target, rating, shock, wounds, bleeder):
            text = f"{fight.names[target]} takes {toll(shock, wounds)}"
            text += ", and starts to bleed." if bleeder else "."
            yield Beat(text, favouring(fight.sides[who]), (f"Success Rating {rating}",))
        case Crawled(who, left):
            yield Beat(f"{fight.names[who]} crawls for the alarm: {left} m to go.", "bad")
        case _:
            yield from fight.common_beats(event)


def stakes(fight: Blows, events: Sequence[Event], side: Side) -> Iterator[Stake]:
    """Yields the labels under which an attack's events count in a side's preview of the odds."""
    victim = None
    for event in events:
        match event:
            case Strain(cause="ebb") | Acted():
                return
            case Swing(who, hit=False):
                yield graded(SCALE[-1], SCALE, fight.sides[who] == side)
            case Blow(who, target, rating, felled=felled):
                victim = target
                yield graded(_blow_label(rating, felled), SCALE, fight.sides[who] == side)
            case Strain(cause="mishap"):
                yield Stake("Mishap")
            case Worsened(who) if who != victim:
                yield fight.condition_stake(event)
            case Worsened(_, (worst, *_)) if worst in _FATES:
                yield Stake(_FATES[worst])


def _blow_label(rating: int, felled: bool) -> str:
    """Returns the name of a damage roll's result, from "No harm" to "Incapacitates"."""
    if felled:
        return "Incapacitates"
    if rating == FAILURE:
        return "No harm"
    return "Hurts" if rating > 0 else "Shock only"


def board(fight: Blows, state: FightState) -> Board:
    """Returns the fight's board: the heroes and current foes, under the round and the goal."""
    sides = (("Heroes", fight.heroes), ("Foes", fight.current_foes(state)))
    panels = [Panel(title, tuple(_card(fight, state, w) for w in side)) for title, side in sides]
    headline = round_headline("Round", state.round, fight.scenario.rounds)
    return Board(headline, tuple(panels), goal=_goal(fight, state))


def _goal(fight: Blows, state: FightState) -> str:
    """Returns the foes who are left to beat, and what else would lose the fight."""
    scenario = fight.scenario
    standing = sum(fight.threatens(state, who) for who in fight.current_foes(state))
    aims = [f"Put out {foes_to_beat(standing, 0 if state.second else len(scenario.later))}."]
    if scenario.alive:
        aims.append("Kill nobody.")
    if scenario.alarm:
        aims.append(f"Let none crawl {scenario.alarm} m to the alarm.")
    else:
        aims.append("A full track puts a fighter out.")
    return " ".join(aims)


def _card(fight: Blows, state: FightState, who: int) -> Card:
    """Returns a fighter's card, with Shock, Wounds and conditions, or marked as out."""
    sheet, body = fight.sheets[who], state.body(who)
    name, side = fight.cast[who]
    if not fight.threatens(state, who):
        return Card(name, side=side, actor=who, out=True, sheet=body.conditions)
    tracks = [wound_track(body), shock_track(body)]
    if crawled := state.fighters[who].crawled:
        tracks.append(Track("Crawled", crawled, fight.scenario.alarm or 0))
    notes = list(body_notes(body))
    if fight.is_surprised(state, who):
        notes.append("surprised")
    defence = fight.defence(state, who)
    figures = (f"Defence {defence}", f"Toughness {sheet.toughness}") if body.able else ()
    return Card(name, tuple(tracks), tuple(notes), side, who, sheet=figures)
