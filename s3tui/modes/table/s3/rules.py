"""The Table's rules for S3: which throw the typed names ask for."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from s3tui.engine.dice import Result
from s3tui.engine.display import Beat
from s3tui.engine.entries import Entry
from s3tui.engine.errors import BadInput
from s3tui.engine.notation import tidy
from s3tui.engine.system import Roll, RollVerdict
from s3tui.modes.table.names import Named, closest, only_one
from s3tui.modes.table.rules import Party, TableRules
from s3tui.modes.table.s3 import upkeep
from s3tui.modes.table.s3.attacks import Attack
from s3tui.modes.table.s3.checks import Check, check_of, wagers_of
from s3tui.modes.table.s3.figures import Figure, figure_of, tallies_of
from s3tui.modes.table.s3.talents import talent_actions
from s3tui.modes.table.steps import Action, Means, Offer, Step, TableRoll
from s3tui.storage.heroes import saved_builds
from s3tui.storage.table_state import TableCharacter
from s3tui.systems.s3.body import fresh_body
from s3tui.systems.s3.combat.kit import at_hand
from s3tui.systems.s3.declaration import mean_roll, skill_label
from s3tui.systems.s3.fighters import Fighter, Role, Sheet
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.heroes.pairings import SKILLS
from s3tui.systems.s3.notation import judge, read_throw, roll_of
from s3tui.systems.s3.skills import skill_name
from s3tui.systems.s3.throws import GRADES, Effort

_CHECK = "check"
"""Typed after a comma, it makes a throw of a weapon's skill a contest, and not an attack."""
_TARGET = re.compile("=([0-9]{1,9})")


class S3Rules(TableRules):
    """Throws from fighters' sheets, and applies what attacks do."""

    example = "quill rifle/2 vs hatchet"
    keeps_rounds = True

    @property
    def table(self) -> str:
        return "fighters"

    def offers(self, warn: Callable[[str], object]) -> list[Offer]:
        """The player's own heroes, the ready-made ones, and then every other fighter."""
        builds, warnings = saved_builds()
        for warning in warnings:
            warn(warning)
        packed = sorted(super().offers(warn), key=lambda offer: not _fighter(offer.sheet).hero)
        return [*(Offer(build.fighter(), "Your hero") for build in builds), *packed]

    def starting_tallies(self, sheet: Entry) -> dict[str, int]:
        return tallies_of(fresh_body(Sheet(Role(fighter=_fighter(sheet)), "heroes", sheet.name)))

    def figure(self, character: TableCharacter) -> Figure:
        """The character with their sheet and condition. Raises `BadInput` if they are blank."""
        return figure_of(character, _fighter(self.sheet(character)))

    def is_out(self, character: TableCharacter) -> bool:
        try:
            return bool(character.state) and self.figure(character).body.down
        except BadInput:  # it is reported in their row, and when they are asked to roll
            return False

    def means(self, character: TableCharacter) -> list[Means]:
        """The character's weapons and then their skills, the best first."""
        figure = self.figure(character)
        sheet, found = figure.sheet, []
        for weapon in _weapons(figure):
            offense = f"{weapon.offense:+}" if weapon.offense else ""
            figures = f"{skill_label(sheet, weapon.skill, not weapon.improvised)}{offense}"
            found.append(Means(weapon.name, f"{weapon.name} ({figures}, damage {weapon.damage:+})"))
        skills = sorted(sheet.skills, key=lambda skill: -mean_roll(sheet, skill))
        return found + [Means(skill_name(skill), skill_label(sheet, skill)) for skill in skills]

    def rivals(
        self, character: TableCharacter, characters: Sequence[TableCharacter]
    ) -> list[TableCharacter]:
        """The others who are standing: for a hero, other heroes come last, and otherwise first."""
        is_hero = _fighter(self.sheet(character)).hero
        others = super().rivals(character, characters)
        return sorted(others, key=lambda other: _fighter(self.sheet(other)).hero == is_hero)

    def answers(self, first: Named, character: TableCharacter) -> list[Means]:
        """The character's defences against an attack, or else their skills."""
        figure, rival = self.figure(first.character), self.figure(character)
        if isinstance(weapon := _means(figure, first), Weapon):
            return [means for means, _, _ in Attack(figure, weapon, first, rival).defences()]
        skills = dict.fromkeys([weapon, *rival.sheet.skills])
        return [Means(skill_name(skill), skill_label(rival.sheet, skill)) for skill in skills]

    def actions(
        self, character: TableCharacter, characters: Sequence[TableCharacter]
    ) -> dict[str, Action]:
        """Talents, damage, recovery, and the conditions that the Narrator may end or impose."""
        figure = self.figure(character)
        name, body = figure.name, figure.body

        def ruling(text: str, **changes: object) -> Action:
            return lambda rng: Step([Beat(text)], [figure.with_body(replace(body, **changes))])

        actions: dict[str, Action] = {}
        if body.down:
            actions["Bring back into the fight"] = ruling(f"{name} is back.", down=False)
        else:
            actions |= talent_actions(figure, self._figures(self.rivals(character, characters)))
            actions["Take damage"] = partial(upkeep.ask_damage, figure)
            actions["Put out of the fight"] = ruling(f"{name} is out.", down=True)
        if body.burning:
            actions["Stop the burning"] = ruling(f"{name} stops burning.", burning="")
        return actions | {"Recover fully": lambda rng: upkeep.recover(figure)}

    def next_round(self, characters: Sequence[TableCharacter]) -> Action:
        return lambda rng: upkeep.begin_round(self._figures(characters), rng)

    def shared_actions(self, characters: Sequence[TableCharacter]) -> dict[str, Action]:
        return {
            "Begin a round": self.next_round(characters),
            "End the scene": lambda rng: upkeep.end_scene(self._figures(characters)),
        }

    def roll_of(self, parties: Sequence[Party]) -> TableRoll:
        """An attack if a character's weapon meets another character, and otherwise a contest."""
        first, second = parties[0], parties[1] if parties[1:] else None
        if isinstance(first, str):
            return self._contest(Check(read_throw(first), first), second, "")
        figure = self._standing(first.character)
        if isinstance(second, Named) and second.character == first.character:
            raise BadInput(f"{figure.name} is on both sides.")
        is_aimed = isinstance(second, Named) and not first.means
        means = _weapons(figure)[0] if is_aimed else _means(figure, first)
        extras = tuple(word for word in first.extras if word.casefold() != _CHECK)
        if isinstance(means, str) or extras != first.extras:
            skill = means if isinstance(means, str) else means.skill
            check = check_of(figure, skill, first._replace(extras=extras), 0)
            return self._contest(check, second, skill)
        if not isinstance(second, Named):
            alone = Attack(figure, means, first, None).declared(None)
            return self._contest(
                Check(alone.dice[0], alone.title, alone.paid().changes), second, ""
            )
        attack = Attack(figure, means, first, self._standing(second.character)).declared(second)
        wagers = wagers_of(attack.dice[0])
        return TableRoll(roll_of(attack.dice), attack.title, attack.risks(), wagers, attack.settle)

    def _contest(self, own: Check, second: Party | None, usual_skill: str) -> TableRoll:
        """A throw that deals no harm. An opponent who names no skill throws `usual_skill`."""
        checks, title = [own], own.title
        if isinstance(second, Named):
            rival = self._standing(second.character)
            means = _means(rival, second) if second.means or not usual_skill else usual_skill
            checks.append(check_of(rival, getattr(means, "skill", str(means)), second, 1))
            title += f" vs {checks[1].title}"
        elif second and (target := _TARGET.fullmatch(tidy(second))):
            return _harmless(
                _against(own.effort, int(target[1])), f"{title} vs {target[0]}", checks
            )
        elif second:
            checks.append(Check(read_throw(second, 1), second))
            title += f" vs {second}"
        return _harmless(roll_of([check.effort for check in checks]), title, checks)

    def _standing(self, character: TableCharacter) -> Figure:
        """The character's figure. Raises `BadInput` if they are out."""
        figure = self.figure(character)
        if figure.body.down:
            raise BadInput(f"{figure.name} is out. Choose their name below to bring them back.")
        return figure

    def _figures(self, characters: Sequence[TableCharacter]) -> list[Figure]:
        """The figure of everybody who has a sheet."""
        return [self.figure(character) for character in characters if character.sheet]


def _fighter(sheet: Entry) -> Fighter:
    assert isinstance(sheet, Fighter)
    return sheet


def _weapons(figure: Figure) -> list[Weapon]:
    """The weapons that the character has at hand, the best first."""
    dropped = [mark.id for mark in figure.condition.dropped]
    return at_hand(figure.sheet, figure.body.arms, (), dropped)


def _means(figure: Figure, named: Named) -> Weapon | str:
    """The weapon or the skill that was typed. A weapon skill stands for the best weapon in it."""
    weapons = _weapons(figure)

    def best_in(skill: str) -> Weapon | str:
        return next((w for w in weapons if w.skill == skill and not w.improvised), skill)

    names: list[tuple[str, Weapon | str]] = [(weapon.name, weapon) for weapon in weapons]
    names += [(skill_name(skill), best_in(skill)) for skill in figure.sheet.skills]
    # The sheet's own come first, unless a skill that it lacks is named in full.
    others = [(skill_name(skill), skill) for skill in (*SKILLS, "fortitude")]
    in_full = [one for one in others if one[0].casefold() == named.means]
    if not closest(named.means, names, lambda one: one[0]):
        in_full = closest(named.means, others, lambda one: one[0])
    return only_one(named.means, [*names, *in_full], f"{figure.name}'s weapons and skills")


def _against(effort: Effort, target: int) -> Roll:
    """A throw that is graded against a fixed number."""

    def judged(results: tuple[Result, ...]) -> RollVerdict:
        return judge((results[0], (target,)))

    return Roll((effort,), judged, "total", GRADES)


def _harmless(roll: Roll, title: str, checks: Sequence[Check]) -> TableRoll:
    """A roll from which nothing follows but the cost of its stunts and talents."""
    paid = Step(changes=[change for check in checks for change in check.changes])
    wagers = wagers_of(checks[0].effort)
    return TableRoll(roll, title, wagers=wagers, settle=lambda results, rng: paid)
