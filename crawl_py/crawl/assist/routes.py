"""The hero's pathfinding, over the map as it is known."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from crawl_py.content.items import Item
from crawl_py.content.places import Terrain
from crawl_py.content.terms import Trait
from crawl_py.crawl.commands import Move
from crawl_py.crawl.view import View
from crawl_py.engine.features import Place
from crawl_py.engine.grid import UNSEEN, Palette
from crawl_py.engine.walking import can_stand, wades
from crawl_py.geometry.paths import Costs, DistanceMap, distance_map, window_around
from crawl_py.geometry.point import Cells, Point
from crawl_py.geometry.shapes import grown
from crawl_py.geometry.sight import Mask, point_table

_HARMFUL = 400
_GAP = 6  # About the turns that it takes to close.
_AFLOAT = 20  # A swimmer or a flier crosses deep water only when the way round is long.
_NEARBY = 12


def _cost(terrain: Terrain) -> int:
    """The plain steps that travel would take to avoid one such cell. 0 is impassable."""
    if terrain.id == "unseen" or terrain.water == "deep":
        return 0
    if terrain.solid:
        return 2 if terrain.opens_to else 0
    if terrain.trap:
        return 100
    if terrain.snare:
        return 30
    return 2 if terrain.water else 1


@lru_cache(maxsize=64)
def _costs_by_code(palette: Palette) -> Costs:
    return palette.costs(_cost)


@lru_cache(maxsize=64)
def _costs_with_hazards(palette: Palette) -> Costs:
    return palette.costs(lambda terrain: _HARMFUL if terrain.hazard else _cost(terrain))


def is_passable(view: View, cell: Point) -> bool:
    return _cost(view.grid[cell]) > 0


def travel_costs(view: View) -> Costs:
    """Harmful cells are costly rather than closed, so that travel can name what blocks it."""
    grid = view.grid
    costs = _costs_with_hazards(grid.palette).take(grid.codes)
    # Only by birth: flight that could run out over the water is not to be travelled on.
    inborn = view.content.species[view.character.species].traits
    if not wades(inborn):
        costs[grid.where(lambda kind: _is_safe_depth(inborn, kind))] = _AFLOAT
    for cell in view.clouds:
        if view.hazard_at(cell):
            costs[cell.y, cell.x] = _HARMFUL
    for cell in view.gaps:
        costs[cell.y, cell.x] = _GAP
    return costs


def _is_safe_depth(traits: tuple[Trait, ...], terrain: Terrain) -> bool:
    return terrain.water == "deep" and can_stand(traits, terrain) and not terrain.hazard


def distances_from_hero(
    view: View, radius: int | None = None, barred: Cells = frozenset()
) -> DistanceMap:
    corner, window = window_around(view.hero.at, radius or max(view.grid.codes.shape))
    costs = travel_costs(view)
    if barred:
        costs[mask_of(view, barred)] = 0
    return distance_map(costs[window], [view.hero.at], view.board.metric, corner)


def path_to_nearest(view: View, goals: Mask, barred: Cells = frozenset()) -> list[Point] | None:
    """The steps to the nearest goal: none if the hero is on one, None if there is no way."""
    for radius in (_NEARBY, None):
        distances = distances_from_hero(view, radius, barred)
        _, window = window_around(view.hero.at, radius or max(goals.shape))
        options = goals[window] & distances.reached
        if options.any():
            lengths = distances.values[options]
            # A long way found in the small window may have a shorter one outside it.
            if radius is None or lengths.min() <= radius:
                cells = point_table(view.grid.width, view.grid.height)[window][options]
                goal: Point = cells[lengths.argmin()]
                way_back = [goal, *distances.downhill(goal)]
                return way_back[-2::-1]  # Forward, and without the hero's own cell.
    return None


def mask_of(view: View, cells: Iterable[Point]) -> Mask:
    mask = np.zeros(view.grid.codes.shape, dtype=np.bool_)
    for cell in cells:
        if cell in view.grid:
            mask[cell.y, cell.x] = True
    return mask


def path_to(view: View, cells: Iterable[Point]) -> list[Point] | None:
    return path_to_nearest(view, mask_of(view, cells))


def frontier(view: View) -> Mask:
    """The known ground from which there is more to see."""
    grid = view.grid
    passable: Mask = (_costs_by_code(grid.palette) > 0).take(grid.codes)
    return passable & (grown(grid.codes == UNSEEN) | ~view.surveyed)


def is_wanted(view: View, item: Item) -> bool:
    return view.preferences.pickups.want(view.content, view.pack, item)


def wanted_items(view: View) -> list[Point]:
    piles = ((cell, pile) for cell, pile in view.items.items() if cell != view.hero.at)
    return [cell for cell, pile in piles if any(is_wanted(view, item) for item in pile)]


def known_stairs(view: View, direction: str) -> Mask:
    """Shafts are left out: nobody falls down one unasked."""
    return view.grid.where(lambda kind: kind.stairs == direction and kind.notable)


def stairs_down_to(view: View, place: Place) -> Mask:
    entrances = view.chart_of(view.place).entrances
    if place.branch != view.place.branch:
        return mask_of(view, (cell for cell, into in entrances.items() if into == place.branch))
    return known_stairs(view, "down") & ~mask_of(view, entrances)


def step_onto(view: View, cell: Point) -> Move:
    return Move(view.hero.id, cell.minus(view.hero.at))
