"""Drawing rolls of a vault as the game would, side by side, with a key."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, zip_longest

from crawl_py.content.terms import Colour
from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.crawl.levels.furnishing import Furnisher
from crawl_py.crawl.levels.placement import Site
from crawl_py.crawl.route.drawing import whole_route
from crawl_py.crawl.screens.map.mapview import ITEM_GLYPHS
from crawl_py.engine.components import Identity
from crawl_py.engine.grid import Grid, palette_of
from crawl_py.engine.level import Level
from crawl_py.geometry.point import Point
from crawl_py.tools.des.choosing import Subject
from crawl_py.ui.paint import Line
from crawl_py.ui.theme import SIXTEEN, looks

Row = list[Line]

_GUTTER = 4
_BLANK: Line = (" ", "lightgrey")


@frozen(order=True)
class _Thing:
    """Monsters have rank 0, items 1 and terrain 2, which is their order in the key."""

    rank: int
    name: str
    glyph: str
    colour: Colour


def picture(subject: Subject, seeds: Sequence[int], columns: int, unicode: bool) -> list[Row]:
    vault = subject.vault
    about = f"{vault.size.x}x{vault.size.y}, as on {subject.place.title(subject.content)}"
    rows: list[Row] = [[(vault.name, "white"), (f"  {about}", "lightgrey")], []]
    panels, things = [], set[_Thing]()
    for seed in seeds:
        cells, size = _furnished(subject, seed, unicode)
        things.update(thing for stack in cells.values() for thing in stack)
        panels.append(_panel(f"seed {seed}", cells, size))
    for band in _bands(panels, columns):
        widths = [_width(panel[0]) for panel in band]
        for parts in zip_longest(*band, fillvalue=[]):
            padded = (_padded(p, width + _GUTTER) for p, width in zip(parts, widths, strict=True))
            rows.append([span for part in padded for span in part])
        rows.append([])
    return rows + _key(things, columns)


def _furnished(
    subject: Subject, seed: int, unicode: bool
) -> tuple[dict[Point, list[_Thing]], Point]:
    """What is on each cell, from the top down."""
    content, rolled, rng = subject.content, subject.rolled(seed), Rng(seed, "show")
    branch = content.branches[subject.place.branch]
    grid = Grid.filled(palette_of(content), *rolled.size, "rock")
    site, level = Site(content, branch, grid, rng), Level(subject.place, grid)
    site.stamp(rolled, Point(0, 0))
    depth = whole_route(content).below_surface(subject.place)
    Furnisher(content, level, depth, rng, count(1).__next__).furnish(site.tiles)
    cells: dict[Point, list[_Thing]] = {cell: [] for cell in site.tiles}
    for cell, stack in cells.items():
        if cell in level.bodies:
            who = level.entities.get(level.bodies[cell], Identity)
            stack.append(_Thing(0, who.name, who.glyph, who.colour))
        for kind in (content.items[item.kind] for item in level.items.get(cell, ())):
            stack.append(_Thing(1, kind.name, ITEM_GLYPHS[kind.category], kind.colour))
        ground = content.terrain[branch.wall] if grid[cell].id == "rock" else grid[cell]
        usual = ground.colour or (branch.wall_colour if ground.solid else branch.floor_colour)
        glyph = (unicode and ground.fancy_glyph) or ground.glyph
        stack.append(_Thing(2, ground.name, glyph, level.tints.get(cell, usual)))
    return cells, rolled.size


def _panel(title: str, cells: dict[Point, list[_Thing]], size: Point) -> list[Row]:
    tops = {cell: (stack[0].glyph, stack[0].colour) for cell, stack in cells.items()}
    rows = [[tops.get(Point(x, y), _BLANK) for x in range(size.x)] for y in range(size.y)]
    return [_padded([(title, "darkgrey")], size.x), *rows]


def _bands(panels: list[list[Row]], columns: int) -> Iterator[list[list[Row]]]:
    """Groups of panels that fit side by side."""
    band: list[list[Row]] = []
    for panel in panels:
        if band and sum(_width(p[0]) + _GUTTER for p in band) + _width(panel[0]) > columns:
            yield band
            band = []
        band.append(panel)
    yield band


def _key(things: Iterable[_Thing], columns: int) -> list[Row]:
    rows: list[Row] = []
    for thing in {(t.name, t.glyph): t for t in sorted(things) if t.name != "floor"}.values():
        entry: Row = [(thing.glyph, thing.colour), (f" {thing.name}   ", "lightgrey")]
        if not rows or _width(rows[-1] + entry) > columns:
            rows.append([])
        rows[-1] += entry
    return rows


def _width(row: Row) -> int:
    return sum(len(text) for text, _ in row)


def _padded(row: Row, width: int) -> Row:
    return [*row, *[_BLANK] * (width - _width(row))]


def as_text(row: Row, coloured: bool) -> str:
    if not coloured:
        return "".join(text for text, _ in row).rstrip()
    ansi_codes = [*range(30, 38), *range(90, 98)]  # The 8 dark colours, then the 8 bright.
    numbers = dict(zip(SIXTEEN, ansi_codes, strict=True))
    out, pen = "", None
    for text, colour in row:
        if colour != pen and not text.isspace():
            out, pen = f"{out}\x1b[{numbers[looks('standard')[colour].in_16]}m", colour
        out += text
    return f"{out.rstrip()}\x1b[0m" if pen else out.rstrip()
