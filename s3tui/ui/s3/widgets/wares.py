"""The rewards on offer, or a market's goods."""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Region

from s3tui.systems.s3.campaign import rewards
from s3tui.systems.s3.campaign.influence_text import does
from s3tui.systems.s3.campaign.influences import Keepsake
from s3tui.systems.s3.campaign.route import Route
from s3tui.systems.s3.campaign.spec import Reward
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.gear_text import weapon_in_brief
from s3tui.ui.text import BRASS, EMBER, FAINT, JADE, LIT, RULE, STEAM, fit, line, reflowed, wrapped
from s3tui.ui.widgets.canvas import Pick, topmost
from s3tui.ui.widgets.drawing import Clickable
from s3tui.ui.widgets.frames import abreast, box, edge

_STYLES = {"talent": JADE, "gear": STEAM, "keepsake": EMBER}
_NARROWEST, _NAME = 24, 25


class Wares(Clickable):
    """Cards side by side, or a list where they do not fit."""

    def __init__(self, route: Route, state: RunState) -> None:
        super().__init__()
        self.route = route
        self.state = state
        self.picks: list[tuple[Region, Pick]] = []
        self.lit = ""

    def show(self, state: RunState, lit: str) -> None:
        self.state, self.lit = state, lit
        self.redraw()

    def room(self, container: int, screen: int) -> int:
        return container - 2

    def pick_at(self, x: int, y: int) -> Pick | None:
        return topmost(self.picks, x, y)

    def lines(self, width: int, height: int) -> list[Content]:
        wares, across = self.state.wares, max(1, min(3, width // _NARROWEST))
        shelves = [wares[start : start + across] for start in range(0, len(wares), across)]
        for full in (True, False):
            blocks = [self._cards(keys, width // across - 1, full) for keys in shelves]
            if sum(map(len, blocks)) <= height:
                return self._stacked(shelves, blocks, width // across)
        # Each gets a line, and then all that it needs while there is room, the lit one first.
        entries, spare = {}, height - len(wares)
        for key in sorted(wares, key=lambda key: key != self.lit):
            rows = self._entry(key, width)
            if len(rows) - 1 > spare and key != self.lit:
                rows = [self._entry(key, width, brief=True)[0]]
            entries[key], spare = rows, spare - len(rows) + 1
        return self._stacked([(key,) for key in wares], [entries[key] for key in wares], width)

    def _stacked(
        self, shelves: Sequence[tuple[str, ...]], blocks: Sequence[list[Content]], pitch: int
    ) -> list[Content]:
        """Joins the blocks that show each shelf of wares, and notes where each ware is drawn."""
        rows: list[Content] = []
        self.picks = []
        for keys, block in zip(shelves, blocks, strict=True):
            for column, key in enumerate(keys):
                area = Region(column * pitch, len(rows), pitch, len(block))
                self.picks.append((area, Pick(ware=key)))
            rows += block
        return rows

    def _kind(self, key: str) -> Content:
        prize = rewards.prize_of(self.route.rewards[key])
        cost = f" · {rewards.price(self.route, self.state, key)} Fortune" * self.state.shopping
        return line((prize, _STYLES[prize]), (cost, BRASS))

    def _cards(self, keys: tuple[str, ...], width: int, full: bool) -> list[Content]:
        route, bodies = self.route, []
        for reward in map(route.rewards.__getitem__, keys):
            offered, held = self._compared(reward)
            rule = does(offered)
            rows = wrapped(rule[:1].upper() + rule[1:], width - 4)
            if not isinstance(reward, Keepsake):
                able = rewards.bearers(route, self.state.story, reward)
                everyone = len(able) == len(self.state.story.present) > 1
                names = "anyone" if everyone else ", ".join(route.cast[who][0] for who in able)
                rows += wrapped(f"For {names or 'nobody now'}", width - 4, FAINT)
                if held:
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

    def _compared(self, reward: Reward) -> tuple[Reward, Weapon | None]:
        """The reward as it is shown, and the weapon that it would be measured against.

        A weapon with one taker goes to them unasked, so this is the place to compare it with
        their strongest of that skill. Both have the bonuses that the taker would give them.
        """
        route, story = self.route, self.state.story
        able = rewards.bearers(route, story, reward)
        if not isinstance(reward, Weapon) or len(able) != 1:
            return reward, None
        (taker,) = able
        now = route.company.sheet(story, taker)
        armed = route.company.sheet(rewards.given(route, story, reward, taker), taker)
        offered = next(weapon for weapon in armed.weapons if weapon.id == reward.id)
        held = [weapon for weapon in now.weapons if weapon.skill == reward.skill]
        return offered, max(held, key=lambda weapon: weapon.damage, default=None)

    def _entry(self, key: str, width: int, brief: bool = False) -> list[Content]:
        reward = self.route.rewards[key]
        heads = [line((reward.name, LIT if key == self.lit else "bold")), self._kind(key)]
        room = width - _NAME
        words = does(self._compared(reward)[0])
        rule = [fit(words, room)] if brief else wrapped(words, room)
        return [
            fit(heads[row] if row < 2 else "", _NAME)
            + (rule[row] if row < len(rule) else Content())
            for row in range(max(2, len(rule)))
        ]
