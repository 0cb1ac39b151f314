"""Random keys, clicks and resizes. The suite runs a few, and the `monkey` benchmark runs many."""

import asyncio
from collections import Counter
from random import Random

from textual.events import Key

from s3tui.storage.settings import Settings
from s3tui.ui.app import S3App
from s3tui.ui.screens.menu import GROUPS, QUIT
from tests.ui.driving import HastyPilot

COMMON = ["enter"] * 10 + ["down"] * 5 + ["up", "left", "right", "space", "tab", "escape"] * 2
RARE = [
    *"hlidscowraxneg1239",
    *("question_mark", "f1", "ctrl+p", "shift+tab", "pageup", "pagedown", "home", "end"),
    *("backspace", "delete", "plus", "minus", "left_square_bracket", "slash", "燕"),
]
SIZES = [(80, 24), (120, 40), (70, 20), (80, 23), (110, 34), (200, 60), (71, 50), (150, 21)]
TINY = [(40, 10), (1, 1), (69, 30)]


class Undying(S3App):
    def exit(self, *args, **kwargs):
        if kwargs.get("return_code"):
            super().exit(*args, **kwargs)


def menu_items(*but):
    """An opening for each item of the menu."""
    chosen = [item for group in GROUPS for item in group if item.name not in (QUIT.name, *but)]
    return [lambda app, item=item: app.screen_stack[0].enter(item) for item in chosen]


def games(scenarios):
    return [lambda app, scenario=scenario: app.start(scenario) for scenario in scenarios]


def rampage(library, opening, seed, steps):
    """One visit to the app. Raises whatever it raises, and counts the steps on each screen."""
    rng = Random(seed)
    settings = Settings(
        theme=rng.choice(["dark", "light"]),
        ascii=rng.random() < 0.2,
        animation=rng.random() < 0.3,
        auto_defence=rng.random() < 0.3,
        real_coins=rng.random() < 0.15,
        opponent=rng.choice(["steady", "random"]),
        ally="random",
    )
    app = Undying(library, opening, settings=settings, seed=seed)
    visited = Counter()

    async def run():
        async with app.run_test(size=rng.choice(SIZES), notifications=True):
            pilot = HastyPilot(app)
            for _ in range(steps):
                # Esc soon leads out of a small screen, which would then see few keys.
                if len(app.screen_stack) == 1 and rng.random() < 0.7:
                    app.call_later(opening, app)
                    await pilot.pause()
                visited[type(app.screen).__name__] += 1
                await _step(pilot, rng)

    asyncio.run(run())
    return visited


async def _step(pilot, rng):
    app, luck = pilot.app, rng.random()
    if luck < 0.04:
        if luck < 0.01:
            await pilot.resize_terminal(*rng.choice(TINY))
        await pilot.resize_terminal(*rng.choice(SIZES))
    elif luck < 0.16:
        await pilot.click(offset=(rng.randrange(app.size.width), rng.randrange(app.size.height)))
    else:
        # Now and then a key comes before the one ahead of it has been dealt with.
        for _ in range(1 + (luck > 0.9)):
            key = rng.choice(COMMON if rng.random() < 0.72 else RARE)
            app.post_message(Key(key, None))
        await pilot.pause(0.001)
