"""An app's screen as an SVG file that needs nothing else."""

import asyncio
import html
import re
from collections.abc import Sequence

from rich.cells import cell_len

from s3tui.engine.errors import BadInput
from s3tui.ui.headless.app import SettlingApp

_FONTS = "'DejaVu Sans Mono', Menlo, Consolas, monospace"
_CELL_WIDTH = 12.2
_TEXT_RUN = re.compile(r'textLength="[\d.]+"([^>]*)>([^<\n]+)')
_NOT_XML = re.compile("[\ufffe\uffff]")


def picture(app: SettlingApp, size: tuple[int, int], keys: Sequence[str] = ()) -> str:
    """Runs the app, presses the keys, and returns its screen. Raises `BadInput` if they quit it."""

    async def run() -> str:
        async with app.run_test(size=size, notifications=True) as pilot:
            for number, key in enumerate(keys, 1):
                await pilot.press(key)
                if not app.is_running:
                    raise BadInput(f"key {number}, `{key}`, quits the app; leave it out")
            return app.export_screenshot(title="s3tui", simplify=True)

    return _self_contained(asyncio.run(run()))


def _self_contained(svg: str) -> str:
    """Changes Rich's SVG to use the reader's own fonts, so that it fetches nothing."""
    # The screen's text comes after the styles, and must not be taken for them.
    head, end_of_head, body = svg.partition("</style>")
    head = re.sub(r"@font-face\s*\{.*?\}|<!--.*?-->", "", head, flags=re.DOTALL)
    head = head.replace("Fira Code, monospace", _FONTS)
    head = head.replace("font-size: 20px", "font-size: 20.264px")  # a cell is then 12.2 wide
    body = body.replace("<text ", '<text xml:space="preserve" ')
    body = _TEXT_RUN.sub(_measured, _NOT_XML.sub("\ufffd", body))
    rows = (head + end_of_head + body).split("\n")
    return "".join(f"{row.rstrip()}\n" for row in rows if row.strip())


def _measured(run: re.Match[str]) -> str:
    """Gives a run of text its width in cells. Rich counts characters, which crushes wide ones."""
    attributes, text = run.groups()
    width = _CELL_WIDTH * cell_len(html.unescape(text))
    return f'textLength="{width:g}"{attributes}>{text}'
