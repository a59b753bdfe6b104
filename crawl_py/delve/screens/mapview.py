"""Drawing the dungeon's map, or as much of it as fits around the party."""

from crawl_py.delve.chart import HEIGHT, WIDTH, Cell, Chart
from crawl_py.ui.console import Console
from crawl_py.ui.paint import write
from crawl_py.ui.theme import Ink

_Look = tuple[str, Ink, Ink]  # Two columns' text, of which a narrow cell shows one; fg; bg.


def _look(glyph: str, *, lit: bool, unicode: bool) -> _Look:
    """The party's own tile is lit, with its walls and exits. The rest is dim memory."""
    ground: Ink = "prompt" if lit else "black"
    match glyph:
        case "#":
            return "██" if unicode else "##", "heading" if lit else "frame", "black"
        case ".":
            return "· " if unicode else ". ", "lightgrey" if lit else "memory", ground
        case "~":
            return "~~", "lightblue" if lit else "blue", "blue-wash"
        case "'":
            return "' ", "brown", ground
        case "<":
            return "< ", "lightgreen", ground
        case "@":
            return "@ ", "black", "white"
        case "&":
            return "& ", "white", "boss"
    return (f"{glyph} ", "black", "best") if lit else (f"{glyph} ", "key", "track")


def draw_map(
    console: Console, chart: Chart, corner: Cell, size: Cell, *, square: bool, unicode: bool
) -> None:
    """A `square` cell takes two columns."""
    scale, tile = 1 + square, chart.tiles[chart.here]
    width, height = min(WIDTH, size[0] // scale), min(HEIGHT, size[1])
    first_x = max(0, min(tile.middle[0] - width // 2, WIDTH - width))
    first_y = max(0, min(tile.middle[1] - height // 2, HEIGHT - height))
    lit = set(tile.cells(margin=1))
    for y, row in enumerate(chart.rows()[first_y : first_y + height]):
        for x, glyph in enumerate(row[first_x : first_x + width]):
            if glyph != " ":
                text, fg, bg = _look(glyph, lit=(first_x + x, first_y + y) in lit, unicode=unicode)
                write(console, corner[0] + scale * x, corner[1] + y, text[:scale], fg, bg)
