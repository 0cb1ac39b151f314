"""How a campaign's company stands, in less room than an adventure's party takes."""

from collections import Counter
from collections.abc import Sequence

from textual.content import Content

from s3tui.engine.text import counted
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.scenes.text import wounds_counted
from s3tui.ui.s3.description.campaign import belongings, lasting_rules
from s3tui.ui.s3.description.party import describe_member
from s3tui.ui.s3.widgets.party import PartyView, fit_on_line, party_in_full
from s3tui.ui.text import (
    BRASS,
    CINNABAR,
    FAINT,
    JADE,
    STEAM,
    bar,
    fit,
    joined,
    line,
    pips,
    plain,
    spread,
)
from s3tui.ui.widgets.frames import shortened


class CompanyView(PartyView):
    """A campaign's heroes, their shared Fortune and the rules in force."""

    in_force: Sequence[str] = ()

    def _column(self, width: int, height: int) -> list[Content]:
        """Returns the party's column, followed by the rules in force if there is room."""
        rows = super()._column(width, height)
        if rows[-1]:
            rows.append(Content())
        more = [plain("In force", f"bold {BRASS}"), *(plain(name, FAINT) for name in self.in_force)]
        spare = height - len(rows)
        return rows + shortened(more, spare) if spare > 2 and self.in_force else rows

    def _vitals(self, who: int, gauge: int, brief: bool = False) -> Content:
        """A hero's Fortitude and Breath. `gauge` is the bar's width, or 0 for no bar."""
        sheet, body = self.plot.sheet(self.state, who), self.state.party[who].body
        fortitude = bar(body.fortitude, sheet.fortitude, gauge, JADE) if gauge else ""
        hurt = CINNABAR if 2 * body.fortitude <= sheet.fortitude else ""
        figure = f"{' ' if gauge else ''}{body.fortitude}/{sheet.fortitude} "
        breath = (f"●{body.breath}", STEAM) if brief else pips(body.breath, sheet.breath)
        return line(fortitude, (figure, hurt), breath)

    def _ailments(self, who: int) -> list[Content]:
        """The names of a hero's injuries. Other wounds show in the Fortitude."""
        injuries = Counter(describe_member(self.plot, self.state, who).injuries)
        names = (
            name if count == 1 else wounds_counted(count, name) for name, count in injuries.items()
        )
        return [plain(name, CINNABAR) for name in names]

    def _fortune(self) -> Content:
        """Returns the company's shared Fortune as a styled label."""
        return plain(f"{self.state.fortune} Fortune", f"bold {BRASS}")

    def _strip(self, width: int) -> list[Content]:
        """Returns two lines: the heroes side by side, then Fortune, ailments and items."""
        present = self.state.present
        share = width // len(present)
        heroes = []
        for who in present:
            vitals = self._vitals(who, 10 if share > 36 else 0, brief=share < 24)
            name = self.plot.cast[who][0]
            name = name if len(name) + vitals.cell_length + 2 <= share else name.split()[-1]
            room = min(len(name), share - vitals.cell_length - 2)
            heroes.append(fit(line(fit((name, f"bold {JADE}"), room), " ", vitals), share))
        ailments = [
            line((f"{self.plot.cast[who][0]}: ", CINNABAR), ailment)
            for who in present
            for ailment in self._ailments(who)
        ]
        return [line(*heroes), fit_on_line([self._fortune(), *ailments, *self._items()], width)]

    def _heroes(self, width: int) -> list[Content]:
        """Returns lines with each hero's name, wounds, vitals and ailments, then the Fortune."""
        rows = []
        for who in self.state.present:
            wounds = len(self.state.party[who].body.wounds or ())
            hurt = (counted(wounds, "wound") if wounds else "", FAINT)
            rows += [spread((self.plot.cast[who][0], f"bold {JADE}"), hurt, width)]
            rows += [self._vitals(who, 12), *self._ailments(who)]
        return [*rows, self._fortune(), Content()]

    def _items(self) -> list[Content]:
        """The names of the items carried, apart from those that the heroes set out with."""
        known = self.plot.scenario.items
        held = [item for member in self.state.party for item in member.items if item in known]
        return [plain(known[item].name) for item in reversed(held)]


def run_in_full(route: CampaignActivity, state: RunState) -> list[Content]:
    """The rules in force, everyone's belongings and the party, for the inspect screen."""
    rows = [plain("In force", f"bold {BRASS}")]
    rows += [line(f"{rule.name}  ", (rule.text, STEAM)) for rule in lasting_rules(route, state)]
    for who in state.story.present:
        rows += [Content(), plain(f"{route.cast[who][0]}'s talents and gear", f"bold {BRASS}")]
        for piece in belongings(route, state, who):
            rows.append(joined("  ", [piece.name, (piece.text, STEAM)]))
    return [*rows, Content(), *party_in_full(route.company, state.story)]
