"""The stat block of a fighter, alone or in a scenario."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from s3tui.engine.blocks import Figure, Row, Section, StatBlock, facts, filled
from s3tui.engine.display import Track
from s3tui.engine.entries import Side
from s3tui.engine.text import paragraphs
from s3tui.systems.s3.combat.effect_text import owner_on
from s3tui.systems.s3.combat.naming import names_within
from s3tui.systems.s3.effects import Source
from s3tui.systems.s3.fighters import Fighter, Role, Sheet, sources_of, unique
from s3tui.systems.s3.gear_text import mount_text, trick_in_brief
from s3tui.systems.s3.grammar import THIS_FIGHTER, YOU, Person
from s3tui.systems.s3.names import Names
from s3tui.systems.s3.skills import skill_name
from s3tui.systems.s3.variants import Variants
from s3tui.ui.s3.description.blocks.gear import mention_sections, mentions_of, rule_row
from s3tui.ui.s3.description.fighters import sheet_sections


def fighter_block(fighter: Fighter) -> StatBlock:
    """Returns the block of a fighter outside any scenario, with all whom they can summon."""
    side: Side = "heroes" if fighter.hero else "foes"
    cast = [fighter]
    for member in cast:
        summoned = mentions_of(sources_of(Role(fighter=member))).summoned.values()
        cast += [one for one in summoned if one not in cast]
    roles = [Role(fighter=one) for one in cast]
    names = names_within(sources_of(roles[0]), roles)
    # Any fighter may be put on the heroes' side, so one who is no hero is not called a foe.
    owner = YOU if fighter.hero else THIS_FIGHTER
    block, *others = (
        sheet_block([Sheet(role, side, role.fighter.name)], Variants(), names=names, owner=owner)
        for role in roles
    )
    return replace(block, sections=filled(*block.sections, Section("Summons", blocks=(*others,))))


def sheet_block(
    sheets: Sequence[Sheet],
    rules: Variants,
    entrances: str = "",
    names: Names | None = None,
    owner: Person | None = None,
) -> StatBlock:
    """Returns one block for fighters who are alike, with a figure for each of them.

    The rules speak of `owner`, or else of a hero or a foe, as the sheets' side has it.
    """
    sheet = sheets[0]
    role, fighter, owner = sheet.role, sheet.fighter, owner or owner_on(sheet.side)
    names = names or names_within(sources_of(role), [role])
    mentions = mentions_of(sources_of(role))
    traits = unique((*fighter.traits, *role.traits))

    def section(title: str, sources: Iterable[Source]) -> Section:
        rows = (rule_row(one, owner, mentions.traits, names) for one in sources)
        return Section(title, tuple(rows))

    sections = filled(
        section("Weapons", sheet.weapons),
        section("Gear", filter(None, (fighter.armor, *fighter.items))),
        section("Talents", fighter.usable_talents),
        section("Traits", traits),
        *mention_sections(mentions, owner, names, [trait.id for trait in traits]),
        Section("Cannot use", tuple(_unusable(fighter))),
    )
    name = role.name or fighter.name
    return StatBlock(
        title=f"{len(sheets)}× {name}" if len(sheets) > 1 else name,
        kind=_kind_of(role),
        prose=tuple(paragraphs(fighter.description)),
        rows=_fact_rows(sheet, entrances),
        sections=sections,
        figures=tuple(Figure(one.name, _tracks(one, rules)) for one in sheets),
    )


def alike(sheets: Sequence[Sheet], members: Iterable[int]) -> list[list[int]]:
    """Groups the members who can share a block, as they differ only in how they come in."""
    roles: list[Role] = []
    groups: list[list[int]] = []
    for who in members:
        role = replace(sheets[who].role, count=1, zone="", place=0)
        if role not in roles:
            roles.append(role)
            groups.append([])
        groups[roles.index(role)].append(who)
    return groups


def tally(phrases: Sequence[str]) -> str:
    """Joins the phrases, each once and with its count, unless they are all the same."""
    counts = Counter(phrases)
    if len(counts) == 1:
        return phrases[0]
    return "; ".join(f"{count} {phrase}" for phrase, count in counts.items())


def _unusable(fighter: Fighter) -> Iterator[Row]:
    """Yields each weapon and talent that the fighter's skills cannot use, with what it needs."""
    for weapon in fighter.weapons:
        if weapon.skill not in fighter.skills:
            yield Row(weapon.name, f"needs {skill_name(weapon.skill)}")
    for talent in fighter.talents:
        if not talent.suits(fighter.skills):
            yield Row(talent.name, f"needs {talent.prerequisites}")


def _kind_of(role: Role) -> str:
    """Returns what the fighter is, with any part that they have in the objective."""
    fighter = role.fighter
    flags = {
        "hero": fighter.hero,
        "outside the budgets": fighter.outside_budgets,
        "boss": fighter.boss,
        "thing": fighter.thing,
        "ward": role.ward,
        "wanted": role.wanted,
        "may be spared": role.mercy,
    }
    return ", ".join(word for word, is_set in flags.items() if is_set) or "fighter"


def _fact_rows(sheet: Sheet, entrances: str) -> tuple[Row, ...]:
    """Returns the rows of the fighter's figures, skills, tricks, mount and temperament."""
    role, mount, listed = sheet.role, sheet.role.mount, sheet_sections(sheet)
    figures = {
        "Armor": sheet.protection(),
        "Adrenaline": sheet.adrenaline,
        "Fortune": sheet.fighter.fortune,
    }
    vitals = [f"Fortitude {sheet.fortitude}", f"Breath {sheet.breath}"]
    vitals += [f"{name} {amount}" for name, amount in figures.items() if amount]
    start = [entrances, "hidden" if role.hidden else ""]
    start += [f"with {role.wounded} Fortitude lost"] if role.wounded else []
    tricks = [*listed.get("Tricks", ()), *map(trick_in_brief, mount.tricks if mount else ())]
    rows = {
        "Skills": ", ".join(listed.get("Skills", ())),
        "Tricks": ", ".join(tricks),
        "Rides": f"{mount.name} ({mount_text(mount)})" if mount else "",
        "Temperament": sheet.temperament.name if sheet.temperament else "",
        "Enters": ", ".join(filter(None, start)),
    }
    return (Row(" · ".join(vitals)), *facts(rows))


def _tracks(sheet: Sheet, rules: Variants) -> tuple[Track, ...]:
    """Returns the fighter's Fortitude and Breath, and their Fortune if stunts cost that."""
    fortune = sheet.fighter.fortune if rules.stunt_cost == "fortune" else 0
    tracks = (
        Track("Fortitude", max(0, sheet.fortitude - sheet.role.wounded), sheet.fortitude),
        Track("Breath", sheet.breath, sheet.breath),
        Track("Fortune", fortune, fortune),
    )
    return tuple(track for track in tracks if track.most)
