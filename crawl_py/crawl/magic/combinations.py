"""Where a hero's magic meets the ground. The preview and the rule share this pure function."""

from collections.abc import Iterable, Mapping

from crawl_py.content.catalogue import Content
from crawl_py.content.combinations import Combination
from crawl_py.content.magic import Damage, Fill, Magic
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.engine.grid import Grid
from crawl_py.geometry.point import SQUARE, Cells, Point


def combinations_in(
    content: Content,
    grid: Grid,
    clouds: Mapping[Point, str],
    reach: Cells,
    stages: Iterable[tuple[Magic, Plan]],
) -> dict[Point, Combination]:
    """By the ground as it is before the first stage. None spreads out of the caster's `reach`."""
    found: dict[Point, Combination] = {}
    for magic, outcome in stages:
        elements = _elements_of(magic)
        for each in (each for each in content.combinations.values() if each.element in elements):

            def fitting(cells: Iterable[Point], each: Combination = each) -> set[Point]:
                return {
                    c for c in cells if grid[c].id in each.terrain or clouds.get(c) in each.clouds
                }

            cells = edge = fitting(outcome.cells)
            for _ in range(each.spreads):
                edge = fitting(reach & SQUARE.beside(edge) - cells)
                cells = cells | edge
            found = dict.fromkeys(cells, each) | found
    return found


def _elements_of(magic: Magic) -> set[str]:
    """Where a carrier will strike is not foreseen. Magic that burns fuel has a rule of its own."""
    if magic.shape.delayed or any(isinstance(e, Fill) and e.only_fuel for e in magic.effects):
        return set()
    return {effect.element for effect in magic.effects if isinstance(effect, Damage)}
