"""How an adventure's party stands: wounds, items and relations."""

from collections import Counter

from textual.content import Content

from s3tui.rules.declaration import skill_label
from s3tui.rules.scenes.book import Book
from s3tui.rules.scenes.state import StoryState
from s3tui.rules.scenes.wording import WOUND_NAMES, wound_label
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
    spread,
)
from s3tui.ui.widgets.sketch import Sketch

_RELATION_STYLES = {"friend": JADE, "enemy": CINNABAR, "cowed": EMBER, "spared": STEAM}
_STRIP_HEROES = 3


def _tracks(book: Book, state: StoryState, who: int, gauge: int) -> list[tuple[str, Content]]:
    sheet, body = book.sheet(state, who), state.party[who].body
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
        plain(f"{count} {kind}", EMBER)
        if kind == "patched"
        else plain(f"{kind} ×{count}" if count > 1 else kind, CINNABAR)
        for kind, count in kinds.items()
    ]


def _heading(text: str) -> Content:
    return plain(text, f"bold {BRASS}")


class PartyView(Sketch):
    """A column beside the prose where there is room, and otherwise a strip above it."""

    def __init__(self, book: Book, state: StoryState) -> None:
        super().__init__()
        self.book = book
        self.state = state

    def show(self, state: StoryState) -> None:
        if state != self.state:
            self.state = state
            self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        if not self.screen.has_class("-wide"):
            return self._strip(width)
        rows = self._column(width)
        if len(rows) > height:
            rows[height - 1] = plain("… inspect for the rest", FAINT)
        return rows

    def _strip(self, width: int) -> list[Content]:
        book, state = self.book, self.state
        heroes = sorted(range(len(state.party)), key=lambda who: who != state.actor)
        rows = []
        for who in sorted(heroes[:_STRIP_HEROES]):
            tracks = [
                line((f"{name} ", FAINT), value) for name, value in _tracks(book, state, who, 6)
            ]
            rows.append(spread((book.cast[who][0], f"bold {JADE}"), joined("  ", tracks), width))
        groups = [
            _wounds_in_brief(state),
            [plain(book.items[item].name) for member in state.party for item in member.items[::-1]],
            [
                plain(f"{book.scenario.people[key].name}: {tie}", _RELATION_STYLES.get(tie, FAINT))
                for key, tie in state.relations[::-1]
            ],
        ]
        # Each group keeps a share of the line, and the shorter ones hand on what they do not need.
        whole = [joined((", ", FAINT), group) for group in groups if group]
        room = width - 3 * (len(whole) - 1)
        for rank, index in enumerate(sorted(range(len(whole)), key=lambda i: whole[i].cell_length)):
            whole[index] = clip(whole[index], room // (len(whole) - rank))
            room -= whole[index].cell_length
        return [*rows, joined((" · ", FAINT), whole) or plain("Unhurt", FAINT)]

    def _column(self, width: int) -> list[Content]:
        book, state = self.book, self.state
        rows = []
        for who in range(len(state.party)):
            rows.append(plain(book.cast[who][0], f"bold {JADE}"))
            rows += [
                fit((name, FAINT), 11) + value for name, value in _tracks(book, state, who, 11)
            ]
            rows += [*_wounds(state, who), Content()]
        if items := [book.items[item].name for member in state.party for item in member.items]:
            rows += [_heading("Carrying"), *map(plain, items), Content()]
        if state.relations:
            rows.append(_heading("People"))
        for key, tie in state.relations:
            name = book.scenario.people[key].name
            rows.append(spread(name, (tie, _RELATION_STYLES.get(tie, FAINT)), width))
        return rows


def party_in_full(book: Book, state: StoryState) -> list[Content]:
    rows = []
    for who, member in enumerate(state.party):
        sheet = book.sheet(state, who)
        tracks = [line((f"{name} ", FAINT), value) for name, value in _tracks(book, state, who, 10)]
        skills = sorted(sheet.skills, key=sheet.pool, reverse=True)
        rows += [_heading(sheet.name), joined("  ", tracks)]
        rows += [
            plain(", ".join(skill_label(sheet, skill) for skill in skills)),
            *_wounds(state, who),
        ]
        for item in map(book.items.__getitem__, member.items):
            rows.append(line(item.name, ("  " + " ".join(item.description.split()), FAINT)))
        rows.append(Content())
    relations = dict(state.relations)
    for key, person in book.scenario.people.items():
        known = [getattr(person, secret) for who, secret in sorted(state.secrets) if who == key]
        if known or key in relations:
            tie = relations.get(key, "")
            rows.append(line(_heading(person.name), (f"  {tie}", _RELATION_STYLES.get(tie, FAINT))))
            rows += map(plain, known)
    return rows
