"""What a piece of gear or a talent does, in words."""

from collections.abc import Collection, Iterator

from s3tui.engine.text import counted
from s3tui.systems.s3.combat.effect_text import source_text
from s3tui.systems.s3.gear import Armor, Mount, Perk, Trick, Weapon
from s3tui.systems.s3.grammar import YOU, Person, sentence
from s3tui.systems.s3.heroes.build import BuildPart
from s3tui.systems.s3.names import Names
from s3tui.systems.s3.skills import skill_name


def effects(
    piece: BuildPart,
    owner: Person = YOU,
    explained: Collection[str] = (),
    names: Names | None = None,
) -> str:
    """All that a piece does, as sentences about `owner`. Empty for one that changes nothing."""
    rules = source_text(piece, owner, explained=explained, names=names)
    return " ".join(filter(None, [sentence(properties(piece)), rules]))


def properties(piece: BuildPart) -> str:
    """The piece's figures and properties as a list in words, without its `effects`."""
    return "; ".join(_effects(piece))


def trick_in_brief(trick: Trick) -> str:
    """Returns a trick's name, with its skill and any limit on its use in brackets."""
    use = "" if trick.use == "any" else f", {trick.use}"
    return f"{trick.name} ({skill_name(trick.skill)}{use})"


def weapon_in_brief(weapon: Weapon) -> str:
    """Returns a weapon's name, with its figures and how it is used in brackets."""
    return f"{weapon.name} ({', '.join([*_figures(weapon), _manner(weapon)])})"


def mount_text(mount: Mount) -> str:
    """Returns the skill that rides a mount, and its Speed."""
    return f"{skill_name(mount.skill)}, Speed {mount.speed}"


def _figures(piece: BuildPart) -> Iterator[str]:
    """A phrase for each number that the piece adds, such as "+1 Offense"."""
    for key in ("offense", "defense", "protection", "fortitude", "breath", "adrenaline"):
        if amount := getattr(piece, key, 0):
            yield f"{amount:+} {key.title()}"
    if isinstance(piece, Weapon) and piece.damage:
        yield f"{piece.damage:+} Damage"


def _effects(piece: BuildPart) -> Iterator[str]:
    """A phrase for each property of the piece, apart from its `effects`."""
    yield from _figures(piece)
    if isinstance(piece, Armor):
        if piece.penalty:
            yield f"{-piece.penalty} to Athletics, Acrobatics and Stealth"
        yield from (f"stops {element}" for element in piece.wards)
        return
    if isinstance(piece, Weapon):
        yield _manner(piece)
    if isinstance(piece, Perk):
        yield from (f"{n:+} to {skill_name(skill)} rolls" for skill, n in piece.bonus.items())
        yield from (f"{n:+} Damage with {skill_name(skill)}" for skill, n in piece.damage.items())
        if piece.safe_fall:
            yield f"falls {counted(piece.safe_fall, 'story', 'stories')} unharmed"
        if getattr(piece, "hides", False):
            yield "may hide without a distraction"
        if getattr(piece, "distracts", False):
            yield "may hide once a scene"
        yield from (f"attack: {weapon_in_brief(weapon)}" for weapon in piece.weapons)
    yield from (f"trick: {trick_in_brief(trick)}" for trick in piece.tricks)


def _manner(weapon: Weapon) -> str:
    """A weapon's skill, range and special properties, in words."""
    words = [skill_name(weapon.skill), f"{weapon.range} range"]
    if weapon.element != "plain":
        words.append(weapon.element)
    if not weapon.lethal:
        words.append("nonlethal")
    words += ["grapples"] if weapon.unarmed or weapon.flexible else weapon.grapples
    words += weapon.injuries
    if weapon.poison:
        words.append(weapon.poison.name)
    return ", ".join(words)
