"""S3's share of the Table screen: its rules, and its characters in words."""

from s3tui.engine.entries import Entry
from s3tui.modes.table.s3.rules import S3Rules
from s3tui.storage.table_state import TableCharacter
from s3tui.systems.s3.fighters import Fighter
from s3tui.ui.s3.campaign_setup import OUTSIDE_BUDGETS, fighter_figures
from s3tui.ui.s3.words import ailments


class S3Table(S3Rules):
    def summary(self, sheet: Entry) -> str:
        """The fighter's Fortitude, armor and weapons."""
        assert isinstance(sheet, Fighter)
        fortitude, armor, weapons = fighter_figures(sheet)
        mark = f"{OUTSIDE_BUDGETS}, " if sheet.outside_budgets else ""
        return f"{mark}Fortitude {fortitude}, armor {armor}, {weapons}"

    def in_brief(self, character: TableCharacter) -> list[str]:
        """The fighter's full figures and talents, and then their weapons and skills."""
        sheet = self.figure(character).sheet
        facts = [OUTSIDE_BUDGETS.capitalize()] if sheet.fighter.outside_budgets else []
        facts += [f"Fortitude {sheet.fortitude}", f"Breath {sheet.breath}"]
        facts.append(f"Armor {sheet.protection()}")
        talents = ", ".join(talent.name for talent in sheet.fighter.usable_talents)
        rolls = " · ".join(means.label for means in self.means(character))
        return [" · ".join(facts), rolls, *filter(None, [talents])]

    def state(self, character: TableCharacter) -> list[str]:
        """The fighter's ailments, gained traits and armor."""
        if not character.sheet:
            return super().state(character)
        figure = self.figure(character)
        if figure.body.down:
            return ["out"]
        traits = [
            f"{trait.name} ×{mark.stacks}" if mark.stacks > 1 else trait.name
            for mark, trait in zip(figure.condition.marks or (), figure.traits(), strict=True)
            if trait not in figure.sheet.fighter.traits
        ]
        disarmed = ["disarmed"] if figure.condition.dropped else []
        armor = f"armor {figure.sheet.protection()}"
        return [*ailments(figure.body), *disarmed, *traits, armor]
