"""The title's picture: the game's name, and a stride that turns one hit into five."""

from collections.abc import Mapping

from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.lettering import draw_lettering, lettering
from crawl_py.ui.paint import Line, write
from crawl_py.ui.theme import Ink
from crawl_py.ui.widgets.frame import Box

# A Starburst, cast from @ after a step from 0. Planning it here would make the title load all the
# content, so a test holds it to the planner.
STRIDE = (
    "  #############  ",
    " ##%....%....%## ",
    "##..*...o...*..##",
    "#....s..*..*....#",
    "#.##..*.*.g.....#",
    "#.##...:::....>.#",
    "#..%***:@:**S%..#",
    "#......0::......#",
    "#.....*.*.*...~~#",
    "##...*..*..O..~##",
    " #..*...*...*..# ",
    " ##%....%....%## ",
    "  #############  ",
)
_CELLS: Mapping[str, tuple[str, Ink, Ink]] = {
    " ": ("  ", "black", "black"),
    "#": ("##", "grey-wash", "grey-wash"),
    ".": (". ", "darkgrey", "black"),
    "~": ("~ ", "lightblue", "blue-wash"),
    ">": ("> ", "lightgreen", "black"),
    "0": ("@ ", "darkgrey", "prompt"),
    "@": ("@ ", "black", "best"),
}
_MOTTO: Line = "Cast now, or step first?", "heading"
_CAPTION: tuple[Line, ...] = (
    ("From where you stood: one foe hit.", "label"),
    ("One step north-east: all five.", "value"),
)
FLAME: tuple[Ink, ...] = ("yellow", "victim-hard", "victim", "lightred")
_WIDTH = 36
_MENU_WIDTH = 43
_WIDEST_GAP = 6


class TitleArt:
    """The name goes above the stride, or if there is room, in large letters above the menu too."""

    def __init__(self, app: App, menu_height: int) -> None:
        self.app = app
        width, height = app.console.width, app.console.height
        scene = len(STRIDE) + len(_CAPTION)
        self.name = lettering(app, "crawl-py", FLAME, large=True)
        below = max(menu_height, scene)
        is_large = len(self.name) + 2 + below <= height
        if not is_large:
            self.name = lettering(app, "crawl-py", FLAME, large=False)
            below = scene
        gap = min(_WIDEST_GAP, width - _WIDTH - _MENU_WIDTH - 1)
        whole = _WIDTH + gap + _MENU_WIDTH
        spare = max(0, height - len(self.name) - 1 - below)
        space = min(2, spare // 3)  # Above the motto, and below it.
        left, top = (width - whole) // 2, (spare - 2 * space + 1) // 2
        self.banner = Box(left, top, whole if is_large else _WIDTH, len(self.name) + space + 1)
        top = self.banner.bottom + space
        self.stride = Box(left, top + (below - scene) // 2, _WIDTH, scene)
        rows = (top, below) if is_large else (0, height)
        self.menu = Box(self.stride.right + gap, rows[0], _MENU_WIDTH, rows[1])

    def draw(self, console: Console) -> None:
        banner, stride = self.banner, self.stride
        draw_lettering(self.app, console, _centred(banner, self.name[0][0]), banner.top, self.name)
        write(console, _centred(banner, _MOTTO[0]), banner.bottom - 1, *_MOTTO)
        for y, row in enumerate(STRIDE, stride.top):
            for x, glyph in enumerate(row):
                write(console, stride.left + 1 + 2 * x, y, *_cell(glyph))
        for y, line in enumerate(_CAPTION, stride.bottom - len(_CAPTION)):
            write(console, _centred(stride, line[0]), y, *line)


def _centred(box: Box, text: str) -> int:
    return box.left + (box.width - len(text)) // 2


def _cell(glyph: str) -> tuple[str, Ink, Ink]:
    if glyph in _CELLS:
        return _CELLS[glyph]
    if glyph.isalpha():
        return f"{glyph} ", "black", "victim"
    return f"{glyph} ", "victim-hard", "shape"
