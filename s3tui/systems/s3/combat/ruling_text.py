"""Rulings in words."""

from s3tui.engine.display import Beat
from s3tui.systems.s3.combat.events import Ruled
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.grammar import join_phrases
from s3tui.systems.s3.phrases import mid_sentence, the

CONDITION_NAMES = {
    "stun": "stunned",
    "hidden": "hidden",
    "fire": "on fire",
    "acid": "burning with acid",
    "poison": "burning with poison",
    "blind": "blind",
    "deaf": "deaf",
    "arm": "injured in an arm",
    "leg": "injured in a leg",
    "disarmed": "disarmed",
    "dose": "poisoned",
    "held": "held",
}
_LINES = {
    "fortitude": "{who}'s Fortitude goes from {before} to {amount}",
    "breath": "{who}'s Breath goes from {before} to {amount}",
    "out": "{who} is knocked out",
    "back": "{who} is back in the fight, with {amount} Fortitude",
    "gave": "{who} is {what}",
    "cleared": "{who} is no longer {what}",
    "pin": "{who} is pinned by {what}",
    "strangle": "{who} is choked by {what}",
    "gained": "{who} gains {what}",
    "lost": "{who} loses {what}",
    "moved": "{who} is moved to {what}",
}


def ruling_beat(field: Field, event: Ruled) -> Beat:
    """Returns the line that tells a ruling. No pack retells it."""
    what = event.what
    if event.change in ("gave", "cleared"):
        what = CONDITION_NAMES[what]
    elif event.change in ("moved", "joined"):
        what = mid_sentence(what) if field.mounted else the(what)
    if event.change == "joined":
        text = f"{_joining(field, event)}, at {what}"
    elif event.change == "cleared" and event.what in ("arm", "leg"):
        text = f"{field.name(event.who)}'s injured {event.what} is mended"
    else:
        text = _LINES[event.change].format(
            who=field.name(event.who), what=what, amount=event.amount, before=event.before
        )
    return Beat(f"Ruling: {text}.")


def _joining(field: Field, event: Ruled) -> str:
    """Says who joins which side."""
    names = [field.name(who) for who in range(event.who, event.who + event.amount)]
    if len(names) > 3:
        names = [names[0], f"{len(names) - 1} others"]
    verb = "joins" if event.amount == 1 else "join"
    return f"{join_phrases(names)} {verb} the {field.sheets[event.who].side}"
