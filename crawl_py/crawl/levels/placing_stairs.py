"""Giving a level its ways up and down: those that its vaults drew, and more as needed."""

from attrs import field

from crawl_py.content.ids import UNIQUES_POST
from crawl_py.core.records import define
from crawl_py.crawl.levels.connection import walkable
from crawl_py.crawl.levels.legend import DOWN_STAIRS, UP_STAIRS, plain_feature
from crawl_py.crawl.levels.placement import Site
from crawl_py.crawl.route.model import Route
from crawl_py.engine.features import Link, Place
from crawl_py.engine.level import Level
from crawl_py.geometry.paths import window_around
from crawl_py.geometry.point import SQUARE, Point
from crawl_py.geometry.shapes import grown
from crawl_py.geometry.sight import SIGHT, Mask, cells_of

STAIRS = 3

_HATCHES = {"hatch-up": -1, "hatch-down": 1, "shaft": 1}
_SPOTS_COMPARED = 4


class NoRoom(Exception):
    """This attempt at a level cannot hold what it must."""


def add_stairs(site: Site, level: Level, route: Route, reached: Mask, free: Mask) -> None:
    """Within a branch, three staircases lead each way. Between branches, one does."""
    place, branches = level.place, site.content.branches
    placer = _StairPlacer(site, level, reached, free)
    above, below = route.above(place), route.below(place)
    if above and above.branch == place.branch:
        placer.build("stairs-up", above, STAIRS, "stairs-up")
    elif site.branch.portal:
        placer.build("portal-exit", above, 1, "portal-exit", "stairs-up")
    else:
        placer.build("stairs-up" if above else "exit", above, 1, "exit", "stairs-up")
    if below and below.branch == place.branch:
        placer.build("stairs-down", below, STAIRS, "stairs-down")
    for gate in route.gates_on(place):
        entrance = branches[gate.inner.branch].entrance
        stand_ins = () if gate.optional else ("stairs-down",)
        placer.build(entrance, gate.inner, 1, entrance, *stand_ins)
    placer.finish(route)


@define
class _StairPlacer:
    site: Site
    level: Level
    reached: Mask
    free: Mask
    drawn: list[Point] = field(init=False)  # Stairs of any kind that lead nowhere yet.
    spots: list[Point] = field(init=False)

    def __attrs_post_init__(self) -> None:
        grid = self.level.grid
        self.drawn = sorted(cells_of(grid.where(lambda kind: kind.stairs)), key=self._glyph_order)
        outside = self.free & ~self.site.in_vault
        roomy = ~grown(~walkable(grid))
        # Nobody should step off a staircase into the sight of a vault's guards.
        unguarded = outside & roomy
        for cell, tile in self.site.tiles.items():
            if tile.monsters or grid[cell].id == UNIQUES_POST:
                unguarded[window_around(cell, SIGHT)[1]] = False
        choices = (unguarded, outside & roomy, outside, self.free & roomy, self.free)
        ample = (mask for mask in choices if mask.sum() >= 10 * _SPOTS_COMPARED)
        self.spots = cells_of(next(ample, self.free))

    def _glyph_order(self, cell: Point) -> int:
        """`{` comes before `(` and `[`, so that it is where an arrival vault starts."""
        tile = self.site.tiles.get(cell)
        glyph = plain_feature(self.site.content, tile.feature) if tile else "none"
        # Any other glyph gives -1, which wraps round to last.
        return max(UP_STAIRS.find(glyph), DOWN_STAIRS.find(glyph)) % (STAIRS + 1)

    def build(self, terrain: str, to: Place | None, count: int, *drawn_as: str) -> None:
        grid = self.level.grid
        usable = [cell for cell in self.drawn if self.reached[cell.y, cell.x]]
        cells = list(dict.fromkeys(c for kind in drawn_as for c in usable if grid[c].id == kind))
        self.drawn = [cell for cell in self.drawn if cell not in cells[:count]]
        for slot in range(count):
            cell = cells[slot] if slot < len(cells) else self._far_spot([*cells, *self.level.links])
            grid[cell] = terrain
            self.level.links[cell] = Link(to, slot)

    def finish(self, route: Route) -> None:
        """Hatches lead within the branch. Stairs that are spare, or out of reach, become floor."""
        grid, place = self.level.grid, self.level.place
        for cell in self.drawn:
            beyond = Place(place.branch, place.depth + _HATCHES.get(grid[cell].id, 0))
            if beyond != place and beyond in route.places and self.reached[cell.y, cell.x]:
                self.level.links[cell] = Link(beyond)
            else:
                grid[cell] = "floor"

    def _far_spot(self, others: list[Point]) -> Point:
        """The best of a few, so that stairs spread out without always hugging the corners."""
        if not self.spots:
            raise NoRoom
        offered = [self.site.rng.choice(self.spots) for _ in range(_SPOTS_COMPARED)]
        best = max(offered, key=lambda c: min((SQUARE.distance(c, o) for o in others), default=0))
        self.spots.remove(best)
        return best
