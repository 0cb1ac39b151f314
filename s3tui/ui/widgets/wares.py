"""The rewards on offer, or a market's goods."""

from textual.content import Content

from s3tui.systems.s3.campaign import rewards
from s3tui.systems.s3.campaign.influence_text import does
from s3tui.systems.s3.campaign.influences import Keepsake
from s3tui.systems.s3.campaign.route import Route
from s3tui.systems.s3.campaign.spec import Reward
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.gear_text import weapon_in_brief
from s3tui.ui.text import BRASS, EMBER, FAINT, JADE, LIT, RULE, STEAM, fit, line, reflowed, wrapped
from s3tui.ui.widgets.drawing import Drawing
from s3tui.ui.widgets.frames import abreast, box, edge

_STYLES = {"talent": JADE, "gear": STEAM, "keepsake": EMBER}
_NARROWEST, _NAME = 24, 25


class Wares(Drawing):
    """Cards side by side, or a list where they do not fit."""

    def __init__(self, route: Route, state: RunState) -> None:
        super().__init__()
        self.route = route
        self.state = state
        self.lit = ""

    def show(self, state: RunState, lit: str) -> None:
        self.state, self.lit = state, lit
        self.redraw()

    def room(self, container: int, screen: int) -> int:
        return container - 2

    def lines(self, width: int, height: int) -> list[Content]:
        wares, across = self.state.wares, max(1, min(3, width // _NARROWEST))
        for full in (True, False):
            rows = [
                row
                for start in range(0, len(wares), across)
                for row in self._cards(wares[start : start + across], width // across - 1, full)
            ]
            if len(rows) <= height:
                return rows
        # Each gets a line, and then all that it needs while there is room, the lit one first.
        entries, spare = {}, height - len(wares)
        for key in sorted(wares, key=lambda key: key != self.lit):
            rows = self._entry(key, width)
            if len(rows) - 1 > spare and key != self.lit:
                rows = [self._entry(key, width, brief=True)[0]]
            entries[key], spare = rows, spare - len(rows) + 1
        return [row for key in wares for row in entries[key]]

    def _kind(self, key: str) -> Content:
        prize = rewards.prize_of(self.route.rewards[key])
        cost = f" · {rewards.price(self.route, self.state, key)} Fortune" * self.state.shopping
        return line((prize, _STYLES[prize]), (cost, BRASS))

    def _cards(self, keys: tuple[str, ...], width: int, full: bool) -> list[Content]:
        route, bodies = self.route, []
        for reward in map(route.rewards.__getitem__, keys):
            rule = does(reward)
            rows = wrapped(rule[:1].upper() + rule[1:], width - 4)
            if not isinstance(reward, Keepsake):
                able = rewards.bearers(route, self.state.story, reward)
                everyone = len(able) == len(self.state.story.present) > 1
                names = "anyone" if everyone else ", ".join(route.cast[who][0] for who in able)
                rows += wrapped(f"For {names or 'nobody now'}", width - 4, FAINT)
                for held in self._held(reward, able):
                    rows += wrapped(f"Has {weapon_in_brief(held)}", width - 4, FAINT)
            if full and reward.description:
                rows += [
                    Content(),
                    *wrapped(reflowed(reward.description), width - 4, f"italic {FAINT}"),
                ]
            bodies.append([row.pad_left(1) for row in rows])
        cards = []
        for key, rows in zip(keys, bodies, strict=True):
            style, name = BRASS if key == self.lit else RULE, route.rewards[key].name
            top = edge("╭╮", (name, LIT if key == self.lit else "bold"), "", width, style)
            bottom = edge("╰╯", self._kind(key), "", width, style)
            cards.append(box(top, rows, bottom, max(map(len, bodies)), style))
        return abreast(cards)

    def _held(self, reward: Reward, able: list[int]) -> list[Weapon]:
        """A weapon with one taker goes to them unasked, so this is the place to compare it."""
        if not isinstance(reward, Weapon) or len(able) != 1:
            return []
        weapons = self.route.company.sheet(self.state.story, able[0]).weapons
        return [weapon for weapon in weapons if weapon.skill == reward.skill][-1:]

    def _entry(self, key: str, width: int, brief: bool = False) -> list[Content]:
        reward = self.route.rewards[key]
        heads = [line((reward.name, LIT if key == self.lit else "bold")), self._kind(key)]
        room = width - _NAME
        rule = [fit(does(reward), room)] if brief else wrapped(does(reward), room)
        return [
            fit(heads[row] if row < 2 else "", _NAME)
            + (rule[row] if row < len(rule) else Content())
            for row in range(max(2, len(rule)))
        ]
