"""How an adventure's party stands: wounds, items and relations."""

from collections import Counter
from collections.abc import Iterable
from itertools import count

from textual.content import Content

from s3tui.engine.events import Event
from s3tui.systems.s3.declaration import skill_label
from s3tui.systems.s3.gear_text import effects
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.state import StoryState
from s3tui.systems.s3.scenes.text import WOUND_NAMES, wound_label
from s3tui.ui.text import (
    BRASS,
    CINNABAR,
    EMBER,
    FAINT,
    JADE,
    STEAM,
    bar,
    clip,
    fit,
    joined,
    line,
    pips,
    plain,
    reflowed,
    spread,
)
from s3tui.ui.widgets.drawing import Drawing

_RELATION_STYLES = {"friend": JADE, "enemy": CINNABAR, "cowed": EMBER, "spared": STEAM}
_STRIP_HEROES = 3
_COMMA, _DOT = (", ", FAINT), (" · ", FAINT)


def _tracks(plot: Plot, state: StoryState, who: int, gauge: int) -> list[tuple[str, Content]]:
    sheet, body = plot.sheet(state, who), state.party[who].body
    fortitude = bar(body.fortitude, sheet.fortitude, gauge, JADE)
    tracks = [
        ("Fortitude", line(fortitude, f" {body.fortitude}/{sheet.fortitude}")),
        ("Breath", pips(body.breath, sheet.breath)),
        ("Fortune", plain(body.fortune, BRASS)),
    ]
    return tracks + [("Adrenaline", plain(f"+{body.adrenaline}", EMBER))] * bool(body.adrenaline)


def _wounds(state: StoryState, who: int) -> list[Content]:
    return [
        plain(f"patched {wound_label(w)}", EMBER) if w.patched else plain(wound_label(w), CINNABAR)
        for w in state.party[who].body.wounds or ()
    ]


def _wounds_in_brief(state: StoryState) -> list[Content]:
    wounds = [wound for member in state.party for wound in member.body.wounds or ()]
    kinds = Counter("patched" if wound.patched else WOUND_NAMES[wound.kind] for wound in wounds)
    return [
        plain(f"{number} {kind}", EMBER)
        if kind == "patched"
        else plain(f"{kind} ×{number}" if number > 1 else kind, CINNABAR)
        for kind, number in kinds.items()
    ]


def _heading(text: str) -> Content:
    return plain(text, f"bold {BRASS}")


def _more(left_out: int) -> Content:
    return plain(f"{left_out} more to inspect", FAINT)


def foremost(entries: list[Content], width: int) -> Content:
    """On one line: as many whole entries as fit, and a count of the rest."""
    forms = [joined(_COMMA, entries)] + [
        joined(_DOT, [joined(_COMMA, entries[:kept]), _more(len(entries) - kept)])
        for kept in range(min(len(entries) - 1, width), 0, -1)
    ]
    return next((form for form in forms if form.cell_length <= width), clip(forms[-1], width))


def _topmost(entries: list[Content], height: int) -> list[Content]:
    kept = max(0, height - 1)
    return entries if len(entries) <= kept + 1 else [*entries[:kept], _more(len(entries) - kept)]


class PartyView(Drawing):
    """A column beside the prose where there is room, and otherwise a strip below it."""

    def __init__(self, plot: Plot, state: StoryState) -> None:
        super().__init__()
        self.plot = plot
        self.state = state
        self._clock = count(1)
        self._gained: dict[str, int] = {}
        self._changed: dict[str, int] = {}

    def note(self, events: Iterable[Event]) -> None:
        """Notes the order in which things came about, which the state does not keep."""
        for event in events:
            item, person = self.plot.subjects(event)
            self._gained[item] = self._changed[person] = next(self._clock)

    def show(self, state: StoryState) -> None:
        if state != self.state:
            self.state = state
            self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        if not self.screen.has_class("-wide"):
            return self._strip(width)
        rows = self._column(width, height)
        if len(rows) > height:
            rows[height - 1] = plain("… inspect for the rest", FAINT)
        return rows

    def _strip(self, width: int) -> list[Content]:
        plot, state = self.plot, self.state
        heroes = sorted(range(len(state.party)), key=lambda who: who != state.actor)
        rows = []
        for who in sorted(heroes[:_STRIP_HEROES]):
            tracks = [
                line((f"{name} ", FAINT), value) for name, value in _tracks(plot, state, who, 6)
            ]
            rows.append(spread((plot.cast[who][0], f"bold {JADE}"), joined("  ", tracks), width))
        wounds, items = _wounds_in_brief(state), self._items()
        people = [
            plain(f"{name}: {tie}", _RELATION_STYLES.get(tie, FAINT)) for name, tie in self._ties()
        ]
        groups = [joined(_COMMA, group) for group in (wounds, items, people) if group]
        if (whole := joined(_DOT, groups)).cell_length <= width:
            return [*rows, whole or plain("Unhurt", FAINT)]
        # Wounds share a line with the items, unless they would push the newest one off it.
        least = joined(_DOT, [joined(_COMMA, wounds + items[:1]), _more(len(items))])
        lists = [wounds + items] if least.cell_length <= width else [wounds, items]
        return rows + [foremost(group, width) for group in (*lists, people) if group]

    def _heroes(self, width: int) -> list[Content]:
        plot, state = self.plot, self.state
        rows = []
        for who in range(len(state.party)):
            rows.append(plain(plot.cast[who][0], f"bold {JADE}"))
            rows += [
                fit((name, FAINT), 11) + value for name, value in _tracks(plot, state, who, 11)
            ]
            rows += [*_wounds(state, who), Content()]
        return rows

    def _column(self, width: int, height: int) -> list[Content]:
        rows, items = self._heroes(width), self._items()
        people = [
            spread(name, (tie, _RELATION_STYLES.get(tie, FAINT)), width)
            for name, tie in self._ties()
        ]
        # The lists share what their headings leave, and a short one hands on what it can spare.
        room = height - len(rows) - 2 * bool(items) - bool(people)
        items = _topmost(items, max(room // 2, room - len(people)))
        people = _topmost(people, room - len(items))
        rows += [_heading("Carrying"), *items, Content()] * bool(items)
        return rows + [_heading("People"), *people] * bool(people)

    def _items(self) -> list[Content]:
        """The newest first."""
        held = [item for member in self.state.party for item in member.items]
        held.sort(key=lambda item: self._gained.get(item, 0), reverse=True)
        return [plain(self.plot.items[item].name) for item in held]

    def _ties(self) -> list[tuple[str, str]]:
        """Names and relations, the latest to change first."""
        ties = sorted(self.state.relations, key=lambda tie: -self._changed.get(tie[0], 0))
        return [(self.plot.scenario.people[key].name, tie) for key, tie in ties]


def party_in_full(plot: Plot, state: StoryState) -> list[Content]:
    rows = []
    for who in state.present:
        sheet, member = plot.sheet(state, who), state.party[who]
        tracks = [line((f"{name} ", FAINT), value) for name, value in _tracks(plot, state, who, 10)]
        skills = sorted(sheet.skills, key=sheet.pool, reverse=True)
        rows += [_heading(sheet.name), joined("  ", tracks)]
        rows += [
            plain(", ".join(skill_label(sheet, skill) for skill in skills)),
            *_wounds(state, who),
        ]
        for item in map(plot.items.__getitem__, member.items):
            parts = [
                plain(item.name),
                plain(effects(item), STEAM),
                plain(reflowed(item.description), FAINT),
            ]
            rows.append(joined("  ", filter(None, parts)))
        rows.append(Content())
    relations = dict(state.relations)
    for key, person in plot.scenario.people.items():
        known = [getattr(person, secret) for who, secret in sorted(state.secrets) if who == key]
        if known or key in relations:
            tie = relations.get(key, "")
            rows.append(line(_heading(person.name), (f"  {tie}", _RELATION_STYLES.get(tie, FAINT))))
            rows += map(plain, known)
    return rows
