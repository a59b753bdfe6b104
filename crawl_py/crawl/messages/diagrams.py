"""Pictures of shapes. Areas are drawn by the real planner, so none can be out of date."""

from collections.abc import Iterable, Mapping
from itertools import zip_longest

from crawl_py.content import magic as kinds
from crawl_py.content import shapes
from crawl_py.content.catalogue import Content
from crawl_py.content.ids import TerrainId
from crawl_py.content.magic import Magic
from crawl_py.content.pictures import FULL, NORTH, NORTH_EAST, STRONG, WEAK
from crawl_py.content.techniques import TechniqueKind
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.plan import plan
from crawl_py.engine.components import Stats
from crawl_py.engine.grid import Grid, palette_of
from crawl_py.geometry.point import SQUARE, Point
from crawl_py.geometry.sight import SIGHT

# No letter or digit, which would pass for a creature or a hint. More ink is more harm.
STRENGTH_GLYPHS: Mapping[int, str] = {WEAK: ":", FULL: "*", STRONG: "%"}
ARRIVAL_GLYPH = "+"
PULL_GLYPH = ","
_MEANINGS = {
    "@": "you",
    "|": "your step",
    STRENGTH_GLYPHS[WEAK]: "half",
    STRENGTH_GLYPHS[FULL]: "full",
    STRENGTH_GLYPHS[STRONG]: "half as much again",
    "M": "hit",
    "W": "hit twice or more",
    "m": "not hit",
    "=": "iced wall",
    ARRIVAL_GLYPH: "ally",
    PULL_GLYPH: "pull",
    ">": "by distance",
}

# A setting is a map, with spaces between its rows. The aim is x, or else the first m in the
# caster's row. n is a foe that is not aimed at, and p a poisoned one.
_STRIP = "@.m.m..m."
_SETTINGS: Mapping[type, str] = {
    shapes.Bolt: _STRIP,
    shapes.Homing: "@....m.m.",
    shapes.Burst: ".......... .......... @...m..m.. .....m.... ..........",
    shapes.Smite: "......... @.n.nm... .........",
    shapes.Spot: "@..x.....",
    shapes.Tunnel: "......... ..####... @.x###... ..####... .........",
    shapes.Cone: "......... ......... ......... @..m...m. ......... ......... .........",
    shapes.Planted: ".......... .......... .....m.... @..x...m.. .......... .......... ..........",
    shapes.Wisps: "......... .@....m.. .........",
    shapes.Beside: "....... .@...m. .......",
    shapes.Familiar: "....... .@...m. .......",
    shapes.Fringe: "######### ..m.....m ....@.m.. ......... .........",
    shapes.Chain: ".....m.... .@mm.m..m. ....m.....",
    shapes.Tainted: "....p.... .@..m.~~. ......~..",
}
_DRAWN_AS = {"x": ".", "n": "m", "p": "m"}
_BOUNCE = "....#. @..m#. ....#."
_STAR_BY_WALLS = (
    "########### ......m...# ..........# ......@...# ..........# ..........# ..........# "
    "..........# ..........# ..........#"
)
_TERRAIN: Mapping[str, TerrainId] = {"#": "rock", "x": "floor", "~": "bog"}


def key_to(picture: Iterable[str]) -> str:
    """What its glyphs mean."""
    used = set("".join(picture))
    return "   ".join(f"{glyph} {meaning}" for glyph, meaning in _MEANINGS.items() if glyph in used)


KEY = f"{key_to('@:*%')}\n{key_to('MWm=+,>')}"


def side_by_side(before: list[str], after: list[str]) -> list[str]:
    width = max(map(len, before))
    rows = zip_longest(before, after, fillvalue="")
    return [
        f"  {old:<{width}}  {'->' if n == 0 else '  '}  {new}" for n, (old, new) in enumerate(rows)
    ]


def technique_diagram(technique: TechniqueKind) -> list[str]:
    """After a step north, and after one north-east."""
    assert isinstance(technique.magic.shape, shapes.Pattern)
    return _pattern_diagram(technique.magic.shape, {NORTH: "|", NORTH_EAST: "/"})


def _pattern_diagram(shape: shapes.Pattern, trails: Mapping[Point, str]) -> list[str]:
    """Facing north, and beside that north-east. A trail is drawn on the cell behind the caster."""
    pictures = []
    for facing in (NORTH, NORTH_EAST) if shape.diagonal else (NORTH,):
        drawn = {Point(-facing.x, -facing.y): trails[facing]} if trails else {}
        drawn |= {cell: STRENGTH_GLYPHS[mark] for cell, mark in shape.pictures[facing].items()}
        pictures.append(drawn if shape.has_middle else drawn | {Point(0, 0): "@"})
    downs = [cell.y for drawn in pictures for cell in drawn]

    def row(drawn: Mapping[Point, str], y: int) -> str:
        return "".join(drawn.get(Point(x, y), ".") for x in range(min(drawn).x, max(drawn).x + 1))

    return ["  ".join(row(p, y) for p in pictures) for y in range(min(downs), max(downs) + 1)]


def diagram(content: Content, magic: Magic, power: int) -> list[str]:
    """Its stages, one below another."""
    pictures = stage_diagrams(content, magic, power).values()
    return [row for picture in pictures for row in ("", *picture)][1:]


def stage_diagrams(content: Content, magic: Magic, power: int) -> dict[int, list[str]]:
    """By their numbers, from 1. Those on the caster alone are left out, unless all are."""
    numbered = list(enumerate(magic.stages, 1))
    drawn = [(n, stage) for n, stage in numbered if not isinstance(stage.shape, shapes.Caster)]
    pictures = {}
    for number, stage in drawn or numbered[:1]:
        picture = _stage_diagram(content, stage, power)
        if stage.only_pulls:
            as_pulls = str.maketrans(dict.fromkeys(STRENGTH_GLYPHS.values(), PULL_GLYPH))
            picture = [row.translate(as_pulls) for row in picture]
        pictures[number] = picture
    return pictures


def _stage_diagram(content: Content, magic: Magic, power: int) -> list[str]:
    if isinstance(magic.shape, shapes.Caster):
        return _self_magic_diagram(content, magic)
    if isinstance(magic.shape, shapes.Pattern):
        return _pattern_diagram(magic.shape, {})
    rows = _setting(magic, power)
    glyphs = {Point(x, y): glyph for y, row in enumerate(rows) for x, glyph in enumerate(row)}
    grid = Grid.filled(palette_of(content), len(rows[0]), len(rows), "floor")
    for cell, glyph in glyphs.items():
        is_dug = glyph == "x" and isinstance(magic.shape, shapes.Tunnel)
        grid[cell] = "rock" if is_dug else _TERRAIN.get(glyph, "floor")
    figures = [
        _figure(n, cell, g, magic) for n, (cell, g) in enumerate(glyphs.items()) if g in "@mnp"
    ]
    caster = next(figure for figure in figures if figure.glyph == "@")
    board = Board(content, grid, SQUARE, tuple(figures), {}, corpses=frozenset({caster.at}))
    row = [cell for cell in glyphs if cell.y == caster.at.y]
    aim = next((cell for wanted in "xm" for cell in row if glyphs[cell] == wanted), None)
    outcome = plan(board, caster, magic, power, aim)

    drawn = {cell: _DRAWN_AS.get(glyph, glyph) for cell, glyph in glyphs.items()}
    empty = outcome.cells - {figure.at for figure in figures}
    drawn |= {cell: STRENGTH_GLYPHS[outcome.strength_at(cell)] for cell in empty}
    drawn |= dict.fromkeys(outcome.arrivals, ARRIVAL_GLYPH)
    drawn |= dict.fromkeys(outcome.walls, "=")
    drawn |= {
        victim.at: "M" if outcome.times_hit(victim) == 1 else "W"
        for victim in outcome.victims
        if victim.side != caster.side
    }
    picture = ["".join(drawn[Point(x, y)] for x in range(len(rows[0]))) for y in range(len(rows))]
    return [*picture, *_ruler(magic, power)]


def _ruler(magic: Magic, power: int) -> list[str]:
    """The strength at each distance, for a shape that seeks or spreads, and so has no set cells."""
    shape = magic.shape
    is_roving = isinstance(shape, shapes.Wisps | shapes.Chain | shapes.Tainted | shapes.Ring)
    if not ((is_roving or shape.target) and magic.by_distance):
        return []
    hops = shape.arcs.typical(power) if isinstance(shape, shapes.Chain) else 0
    farthest = shape.reach(power) + hops + (shape.blast_radius or 0)
    distances = range(1, min(SIGHT, farthest) + 1)
    return ["", f"@{''.join(STRENGTH_GLYPHS[magic.strength_at(d)] for d in distances)}>"]


def _self_magic_diagram(content: Content, magic: Magic) -> list[str]:
    """Magic on the caster has no area, so show where it leads a few steps later."""
    for effect in magic.effects:
        if isinstance(effect, kinds.Blink):
            return ["*****", "*...*", "*.@.*", "*...*", "*****"]
        if isinstance(effect, kinds.Fill):
            return ["m.*@."]
        if isinstance(effect, kinds.Inflict) and content.statuses[effect.status].trail:
            return ["m.M***@."]
    return ["@"]


def _setting(magic: Magic, power: int) -> list[str]:
    shape = magic.shape
    if shape.target or shape.min_range > 1 or (isinstance(shape, shapes.Smite) and shape.radius):
        return _setting_in_range(shape, shape.reach(power))
    if isinstance(shape, shapes.Star) and shape.bounces:
        return _STAR_BY_WALLS.split()
    if shape.ricochets:
        return _BOUNCE.split()
    if isinstance(shape, shapes.Bolt) and shape.range.typical(power) == 1:
        return _STRIP.replace("@.m.m", "@m..m").split()
    if type(shape) in _SETTINGS:
        return _SETTINGS[type(shape)].split()
    # An annulus is drawn with a margin, to show where it ends.
    radius = min(SIGHT, shape.reach(power) + isinstance(shape, shapes.Annulus))
    radius = 2 if isinstance(shape, shapes.Ring) else radius
    blank = ["." * (2 * radius + 1)] * radius
    east = "." * (radius - 1) + "m" if shape.aimed else "." * radius
    return [*blank, "." * radius + "@" + east, *blank]


def _setting_in_range(shape: shapes.Shape, reach: int) -> list[str]:
    """With an aim that the shape can take, and a nearer foe if it would pass that over."""
    radius = reach // 2 if isinstance(shape, shapes.Cone) else shape.blast_radius or 0
    distance = reach if shape.target == "farthest" else max(shape.min_range, radius + 2)
    distance = max(1, min(distance, reach))
    row = ["@", *"." * (max(reach, distance + (shape.blast_radius or 0)) + 1)]
    if shape.min_range > 1 or shape.target == "farthest":
        row[1] = "n"
    row[distance] = "x" if isinstance(shape, shapes.Spot | shapes.Planted) else "m"
    blank = ["." * len(row)] * radius
    return [*blank, "".join(row), *blank]


def _figure(number: int, cell: Point, glyph: str, magic: Magic) -> Figure:
    return Figure(
        id=number,
        kind=glyph,
        name=glyph,
        label=glyph,
        side="caster" if glyph == "@" else "foes",
        glyph=glyph,
        colour="white",
        at=cell,
        hp=1,
        max_hp=1,
        stats=Stats(hd=1, traits=(magic.only,) if magic.only else ()),
        poison=int(glyph == "p"),
    )


def model_caster() -> Figure:
    """A caster with nothing that changes a spell's range."""
    return _figure(0, Point(0, 0), "@", Magic(effects=()))
