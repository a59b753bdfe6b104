"""What ground does in a fight. The rules and the previews share these pure functions.

`restless_ground.py` carries them out.
"""

from collections.abc import Iterable
from functools import lru_cache

from crawl_py.content.magic import Magic
from crawl_py.content.places import Terrain, Vent
from crawl_py.content.terms import Trait
from crawl_py.engine.grid import Grid, Palette
from crawl_py.engine.sight import Outlook
from crawl_py.engine.walking import can_stand
from crawl_py.geometry.point import Cells, Point
from crawl_py.geometry.sight import point_table


def is_focused(ground: Terrain, magic: Magic) -> bool:
    """Whether magic from this ground is strong. What a carrier does later is not."""
    return ground.focuses and bool(magic.effects) and magic.hostile and not magic.shape.delayed


def gives_way_behind(ground: Terrain, traits: tuple[Trait, ...]) -> bool:
    change = ground.gives_way
    return bool(change and change.when == "left") and {"flying", "intangible"}.isdisjoint(traits)


def leaves_a_gap(grid: Grid, cell: Point, traits: tuple[Trait, ...]) -> bool:
    """Whether nobody can walk onto the cell, once a creature with these traits has left it."""
    ground, palette = grid[cell], grid.palette
    if not (ground.gives_way and gives_way_behind(ground, traits)):
        return False
    return not can_stand((), palette.kinds[palette.code_of[ground.gives_way.terrain]])


@lru_cache(maxsize=64)
def _vents(palette: Palette) -> list[tuple[int, Vent]]:
    return [(code, kind.vent) for code, kind in enumerate(palette.kinds) if kind.vent]


def vents_blowing(grid: Grid, outlook: Outlook, turn: int, waking_foes: Iterable[Point]) -> Cells:
    """Those that blow once the hero has acted. They rest until a foe in reach is awake."""
    is_fight = any(cell in outlook.reach for cell in waking_foes)
    return vents_due(grid, outlook, turn) if is_fight else frozenset()


def vents_due(grid: Grid, outlook: Outlook, turn: int) -> Cells:
    """Those in sight whose beat it is."""
    codes, cells = grid.codes[outlook.window], list[Point]()
    present = codes.tobytes()
    for code, vent in _vents(grid.palette):
        if code in present and vent.is_due(turn):
            points = point_table(grid.width, grid.height)[outlook.window]
            cells += points[outlook.mask & (codes == code)].tolist()
    return frozenset(cells)
