"""The pictures beside a game's last page: the last board, or the rune in its web."""

from collections.abc import Sequence
from functools import partial

from crawl_py.crawl.screens.map.mapview import draw_map
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT
from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.lettering import draw_lettering, lettering
from crawl_py.ui.map_drawing import Glyph
from crawl_py.ui.paint import write
from crawl_py.ui.theme import Ink
from crawl_py.ui.viewport import Viewport
from crawl_py.ui.widgets.page import Picture

_WEB = (
    r"        \______|______/       ",
    r"        /\     |     /\       ",
    r"       /  \____|____/  \      ",
    r"      /   /\   |   /\   \     ",
    r"     /   /  \__|__/  \   \    ",
    r"    /   /   /     \   \   \   ",
    r" --(---(---(   %   )---)---)--",
    r"    \   \   \_____/   /   /   ",
    r"     \   \  /  |  \  /   /    ",
    r"      \   \/___|___\/   /     ",
    r"       \  /    |    \  /      ",
    r"        \/_____|_____\/       ",
    r"        /      |      \       ",
)
_GLOW: tuple[Ink, ...] = ("white", "lightmagenta", "magenta", "storm", "frame")  # From the rune.
_BLOOD: tuple[Ink, ...] = ("lightred", "lightred", "red", "mark")
_GOLD: tuple[Ink, ...] = ("yellow", "yellow", "victim-hard", "victim")
_SIDE = 2 * SIGHT + 1
_BOARD = Point(2 * _SIDE, _SIDE)
_ROOM_FOR_LARGE_LETTERS = Point(130, 34)


def ending_picture(app: App, view: View) -> Picture:
    if view.ending == "won" and view.has_rune:
        return _headed(app, "victory", _GOLD, Picture(len(_WEB[0]), len(_WEB), _draw_web))
    board = Picture(*_BOARD, partial(_draw_board, app, view))
    return _headed(app, "slain", _BLOOD, board) if view.killer else board


def _headed(app: App, word: str, inks: Sequence[Ink], picture: Picture) -> Picture:
    least = _ROOM_FOR_LARGE_LETTERS
    large = app.console.width >= least.x and app.console.height >= least.y
    rows = lettering(app, word, inks, large=large)
    length = len(rows[0][0])
    width, above = max(length, picture.width), len(rows) + 1

    def draw(console: Console, left: int, top: int) -> None:
        draw_lettering(app, console, left + (width - length) // 2, top, rows)
        picture.draw(console, left + (width - picture.width) // 2, top + above)

    return Picture(width, above + picture.height, draw)


def _draw_board(app: App, view: View, console: Console, left: int, top: int) -> None:
    board, hero = Console(*_BOARD), view.hero
    fallen = {hero.at: Glyph(hero.glyph, "white", "dying")} if view.killer else {}
    draw_map(board, Viewport.around(hero.at, Point(_SIDE, _SIDE), 2), view, fallen, app.unicode)
    console.words[top : top + _BOARD.y, left : left + _BOARD.x] = board.words


def _draw_web(console: Console, left: int, top: int) -> None:
    middle = len(_WEB) // 2
    rune = Point(_WEB[middle].index("%"), middle)
    for y, row in enumerate(_WEB):
        for x, glyph in enumerate(row):
            distance = round(abs(complex((x - rune.x) / 2, y - rune.y)) / 1.7)
            write(console, left + x, top + y, glyph, _GLOW[min(distance, len(_GLOW) - 1)])
    write(console, left + rune.x - 1, top + rune.y, " % ", "white", "boss")
