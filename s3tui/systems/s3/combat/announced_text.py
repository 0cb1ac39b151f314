"""An announced turn in words."""

from s3tui.engine.caches import owned_cache
from s3tui.engine.stages import Option
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.effects import Source
from s3tui.systems.s3.phrases import the

_PHRASES = {
    "go": "move to {zone}",
    "flee": "flee",
    "board": "leap onto {target}'s mount",
    "release": "let go of {target}",
    "attack": "attack {target}",
    "fast": "make one throw against {target}",
    "wreck": "try to wreck {target}'s mount",
    "finish": "finish the choke on {target}",
    "hold": "keep hold of {target}",
    "break": "try to break {target}'s choke",
    "douse": "try to stop burning",
    "treat": "treat {target}'s burn",
    "search": "search for {target}",
    "listen": "listen for an enemy, and attack if one is heard",
    "ready": "ready an attack",
}


def plan_text(field: Field, move: Option | None, action: Option) -> str:
    """Returns the words that follow "will", such as "move to the yard and attack Quill"."""
    if move is None:
        return _phrase(field, action)
    if action.verb == "wait":
        return _phrase(field, move)
    return f"{_phrase(field, move)} and {_phrase(field, action)}"


def _phrase(field: Field, option: Option) -> str:
    """Returns one move or action in words. A verb with no phrase of its own goes by its name."""
    target = field.name(option.target)
    zone = next((the(z.name) for z in field.scenario.zones if z.id == option.what), "")
    if option.verb == "ride":
        return "pull ahead" if option.what == "ahead" else "drop back"
    if option.verb == "talent":
        name = _source_name(field, option.what)
        return f"use {name} on {target}" if target else f"use {name}"
    if option.verb in _PHRASES:
        return _PHRASES[option.verb].format(target=target, zone=zone)
    return f"{option.verb} {target or zone}".strip()


@owned_cache(maxsize=64)
def _source_name(field: Field, id: str) -> str:
    """Returns the name of the talent, gear, trait or zone that a `talent` option names."""
    sources = (part for _, part in field.scenario.parts() if isinstance(part, Source))
    return next(source.name for source in sources if source.id == id)
