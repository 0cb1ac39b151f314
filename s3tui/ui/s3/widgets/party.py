"""How an adventure's party stands: wounds, items and relations."""

from collections import Counter
from collections.abc import Iterable
from itertools import count

from textual.content import Content

from s3tui.engine.events import Event
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.state import StoryState
from s3tui.systems.s3.scenes.text import WOUND_NAMES
from s3tui.ui.s3.description.party import MemberDescription, describe_acquaintances, describe_member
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


def _gauges(member: MemberDescription, width: int) -> list[tuple[str, Content]]:
    """The hero's gauges by name. `width` is that of the Fortitude bar."""
    left, full = member.fortitude.value, member.fortitude.most or 0
    tracks = [
        ("Fortitude", line(bar(left, full, width, JADE), f" {left}/{full}")),
        ("Breath", pips(member.breath.value, member.breath.most or 0)),
        ("Fortune", plain(member.fortune.value, BRASS)),
    ]
    if member.adrenaline.value:
        tracks.append(("Adrenaline", plain(f"+{member.adrenaline.value}", EMBER)))
    return tracks


def _wounds(member: MemberDescription) -> list[Content]:
    """Returns a line for each of the member's wounds, coloured by whether it is patched."""
    return [plain(wound.text, EMBER if wound.patched else CINNABAR) for wound in member.wounds]


def _wounds_in_brief(state: StoryState) -> list[Content]:
    """Returns the whole party's wounds counted by kind, with the patched ones as one kind."""
    wounds = [wound for member in state.party for wound in member.body.wounds or ()]
    kinds = Counter("patched" if wound.patched else WOUND_NAMES[wound.kind] for wound in wounds)
    return [
        plain(f"{number} {kind}", EMBER)
        if kind == "patched"
        else plain(f"{kind} ×{number}" if number > 1 else kind, CINNABAR)
        for kind, number in kinds.items()
    ]


def _heading(text: str) -> Content:
    """Returns the text styled as a heading of the party's column."""
    return plain(text, f"bold {BRASS}")


def _more(left_out: int) -> Content:
    """A note of how many entries were left out."""
    return plain(f"{left_out} more to inspect", FAINT)


def fit_on_line(entries: list[Content], width: int) -> Content:
    """One line with as many whole entries as fit, and a count of the rest."""
    forms = [joined(_COMMA, entries)] + [
        joined(_DOT, [joined(_COMMA, entries[:kept]), _more(len(entries) - kept)])
        for kept in range(min(len(entries) - 1, width), 0, -1)
    ]
    return next((form for form in forms if form.cell_length <= width), clip(forms[-1], width))


def _topmost(entries: list[Content], height: int) -> list[Content]:
    """As many entries as fit in `height` lines, with a count of the rest on the last."""
    kept = max(0, height - 1)
    return entries if len(entries) <= kept + 1 else [*entries[:kept], _more(len(entries) - kept)]


class PartyView(Drawing):
    """The party's state, in a column beside the prose or, on a narrow screen, a strip below."""

    def __init__(self, plot: Plot, state: StoryState) -> None:
        super().__init__()
        self.plot = plot
        self.state = state
        self._clock = count(1)
        self._gained: dict[str, int] = {}
        self._changed: dict[str, int] = {}

    def note(self, events: Iterable[Event]) -> None:
        """Records the order of item gains and relation changes, which the state does not keep."""
        for event in events:
            item, person = self.plot.subjects(event)
            self._gained[item] = self._changed[person] = next(self._clock)

    def show(self, state: StoryState) -> None:
        """Redraws the party if its state has changed."""
        if state != self.state:
            self.state = state
            self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the party as a column cut to `height`, or as a strip on a narrow screen."""
        if not self.screen.has_class("-wide"):
            return self._strip(width)
        rows = self._column(width, height)
        if len(rows) > height:
            rows[height - 1] = plain("… inspect for the rest", FAINT)
        return rows

    def _strip(self, width: int) -> list[Content]:
        """The rows of the narrow layout, below the prose."""
        plot, state = self.plot, self.state
        heroes = sorted(range(len(state.party)), key=lambda who: who != state.actor)
        rows = []
        for who in sorted(heroes[:_STRIP_HEROES]):
            member = describe_member(plot, state, who)
            tracks = [line((f"{name} ", FAINT), value) for name, value in _gauges(member, 6)]
            rows.append(spread((plot.cast[who][0], f"bold {JADE}"), joined("  ", tracks), width))
        wounds, items = _wounds_in_brief(state), self._items()
        people = [
            plain(f"{name}: {tie}", _RELATION_STYLES.get(tie, FAINT))
            for name, tie in self._relations()
        ]
        groups = [joined(_COMMA, group) for group in (wounds, items, people) if group]
        if (whole := joined(_DOT, groups)).cell_length <= width:
            return [*rows, whole or plain("Unhurt", FAINT)]
        # Wounds share a line with the items, unless they would push the newest one off it.
        least = joined(_DOT, [joined(_COMMA, wounds + items[:1]), _more(len(items))])
        lists = [wounds + items] if least.cell_length <= width else [wounds, items]
        return rows + [fit_on_line(group, width) for group in (*lists, people) if group]

    def _heroes(self, width: int) -> list[Content]:
        """Each hero's name, gauges and wounds, for the column."""
        plot, state = self.plot, self.state
        rows = []
        for who in range(len(state.party)):
            member = describe_member(plot, state, who)
            rows.append(plain(plot.cast[who][0], f"bold {JADE}"))
            rows += [fit((name, FAINT), 11) + value for name, value in _gauges(member, 11)]
            rows += [*_wounds(member), Content()]
        return rows

    def _column(self, width: int, height: int) -> list[Content]:
        """The rows of the wide layout, beside the prose."""
        rows, items = self._heroes(width), self._items()
        people = [
            spread(name, (tie, _RELATION_STYLES.get(tie, FAINT)), width)
            for name, tie in self._relations()
        ]
        # The lists share what their headings leave, and a short one hands on what it can spare.
        room = height - len(rows) - (2 if items else 0) - (1 if people else 0)
        items = _topmost(items, max(room // 2, room - len(people)))
        people = _topmost(people, room - len(items))
        if items:
            rows += [_heading("Carrying"), *items, Content()]
        if people:
            rows += [_heading("People"), *people]
        return rows

    def _items(self) -> list[Content]:
        """The names of the items carried, the newest first."""
        held = [item for member in self.state.party for item in member.items]
        held.sort(key=lambda item: self._gained.get(item, 0), reverse=True)
        return [plain(self.plot.items[item].name) for item in held]

    def _relations(self) -> list[tuple[str, str]]:
        """Each person's name and relation to the party, the latest to change first."""
        ties = sorted(self.state.relations, key=lambda tie: -self._changed.get(tie[0], 0))
        return [(self.plot.scenario.people[key].name, tie) for key, tie in ties]


def party_in_full(plot: Plot, state: StoryState) -> list[Content]:
    """The heroes and the people they know, for the inspect screen."""
    rows = []
    for who in state.present:
        member = describe_member(plot, state, who)
        tracks = [line((f"{name} ", FAINT), value) for name, value in _gauges(member, 10)]
        rows += [_heading(member.name), joined("  ", tracks)]
        rows += [plain(", ".join(member.skills)), *_wounds(member)]
        for item in member.items:
            parts = [
                plain(item.name),
                plain(item.effects, STEAM),
                plain(reflowed(item.description), FAINT),
            ]
            rows.append(joined("  ", filter(None, parts)))
        rows.append(Content())
    for name, relation, secrets in describe_acquaintances(plot, state):
        rows.append(line(_heading(name), (f"  {relation}", _RELATION_STYLES.get(relation, FAINT))))
        rows += map(plain, secrets)
    return rows
