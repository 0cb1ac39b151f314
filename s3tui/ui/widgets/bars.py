"""The title bar and the key bar that frame every screen."""

from textual.content import Content
from textual.events import Click
from textual.geometry import Size

from s3tui.ui.keys import KEYS, key_name
from s3tui.ui.text import BRASS, CINNABAR, FAINT, centred, line, spread
from s3tui.ui.widgets.drawing import Drawing

SMALLEST = Size(70, 20)


def too_small(size: Size) -> bool:
    """Whether a terminal of this size is too narrow or too short to play in."""
    return size.width < SMALLEST.width or size.height < SMALLEST.height


class TitleBar(Drawing):
    DEFAULT_CSS = "TitleBar { dock: top; height: 1; padding: 0 1; background: $panel; }"

    def on_mount(self) -> None:
        """Has the bar redrawn when the title, the subtitle or the saving error changes."""
        self.watch(self.screen, "title", self.redraw, init=False)
        self.watch(self.screen, "sub_title", self.redraw, init=False)
        self.watch(self.app, "unsaved", self.redraw, init=False)

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns one line: the title on the left, any saving error and the status on the right."""
        title = line(("▣ ", BRASS), (self.screen.title or self.app.title, f"bold {BRASS}"))
        status = line(self.screen.sub_title or "").truncate(width * 2 // 3, ellipsis=True)
        if cause := getattr(self.app, "unsaved", ""):
            status = line((f"Not saved: {cause}", f"bold {CINNABAR}"), "  ", status)
            status = status.truncate(width * 3 // 4, ellipsis=True)
        return [spread(title, status, width)]


class KeyBar(Drawing):
    """The keys that work now, as many as fit. A click presses one."""

    DEFAULT_CSS = "KeyBar { dock: bottom; height: 1; padding: 0 1; background: $surface; }"

    _spots: tuple[tuple[range, str], ...] = ()

    def on_mount(self) -> None:
        """Has the bar redrawn when the screen's key bindings change."""
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns one line with the key hints that fit, and notes where each can be clicked."""
        own: dict[str, list[str]] = {}
        shared: dict[str, list[str]] = {}
        for key, (node, binding, enabled, _) in self.screen.active_bindings.items():
            if binding.show and enabled and binding.description:
                group = shared if node is self.app else own
                group.setdefault(binding.description, []).append(key)
        # The way back is inherited, and so comes first. It reads better after the main keys.
        labels = [label for label in own if label != "back"]
        labels.insert(4, "back")
        own = {label: own[label] for label in labels if label in own}
        # Rules and help always show. The palette only takes room that is left over.
        palette = KEYS["palette"].label
        ranked = sorted([*shared.items(), *own.items()], key=lambda hint: hint[0] == palette)
        hints: dict[str, Content] = {}
        room = width + 2
        for label, keys in ranked:
            names = [key_name(key) for key in keys]
            name = ("" if all(name in "←→↑↓" for name in names) else "/").join(names)
            hint = line((name, f"bold {BRASS}"), (f" {label}  ", FAINT))
            if hint.cell_length <= room:
                hints[label] = hint
                room -= hint.cell_length
        drawn, spots = Content(), []
        for group in (own, shared):
            for label in filter(hints.__contains__, group):
                start = drawn.cell_length
                drawn += hints[label]
                whole = range(start, drawn.cell_length - 1)
                for key in group[label]:
                    start = drawn.plain.index(key_name(key), start)
                    spots.append((range(start, start := start + len(key_name(key))), key))
                spots.append((whole, group[label][-1]))
            drawn = drawn.pad_right(room)
        self._spots = tuple(spots)
        return [drawn.rstrip()]

    def on_click(self, event: Click) -> None:
        """Presses the key whose hint was clicked. A double click commits only once."""
        event.stop()
        for cells, key in self._spots:
            if event.x - self.gutter.left in cells:
                # The rest of a double click would confirm a decision that was never seen.
                active = self.screen.active_bindings.get(key)
                if event.chain == 1 or not (active and active.binding.id == "commit"):
                    self.app.simulate_key(key)
                break


class TooSmall(Drawing):
    """Covers a screen that has no room to be drawn."""

    DEFAULT_CSS = """
    TooSmall { layer: notice; dock: top; width: 100%; height: 100vh; display: none;
               background: $background; content-align: left middle; }
    """

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the notice that gives the window's size and the size that play needs."""
        now = self.app.size
        return [
            centred(("Too small", f"bold {CINNABAR}"), width),
            centred(f"This is {now.width}×{now.height}.", width),
            centred(f"Play needs {SMALLEST.width}×{SMALLEST.height}.", width),
            centred(("Enlarge the window, or Ctrl+Q to quit.", FAINT), width),
        ]
