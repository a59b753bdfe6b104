"""Who can stand where, and how long a step takes. Rules and forecasts share these."""

from functools import lru_cache

from crawl_py.content.places import Terrain
from crawl_py.content.terms import Trait
from crawl_py.engine.components import TURN
from crawl_py.engine.grid import Grid
from crawl_py.geometry.point import SQUARE, Point

NORMAL_SPEED = 10
WADING_DELAY = 6
FROST_DELAY = 5
_SIDEWINDING_SAVES, _WATER_SAVES = 5, 4
_TRAIT_DELAYS: dict[Trait, int] = {"swift": -3, "slow-footed": 4, "frosted": FROST_DELAY}


def can_stand(traits: tuple[Trait, ...], terrain: Terrain) -> bool:
    if terrain.water == "deep":
        return "flying" in traits or ("swims" in traits and not terrain.molten)
    return not terrain.solid


def can_occupy(grid: Grid, traits: tuple[Trait, ...], cell: Point) -> bool:
    """As `can_stand`, but it knows of the walls that a creature may cling to."""
    if can_stand(traits, grid[cell]):
        return True
    walls = (grid[neighbour].opaque for neighbour in SQUARE.neighbours(cell))
    return "clings" in traits and not grid[cell].solid and any(walls)


def wades(traits: tuple[Trait, ...]) -> bool:
    """Whether water hinders a creature."""
    return "flying" not in traits and "swims" not in traits


@lru_cache(maxsize=256)
def _dry_step_aut(traits: tuple[Trait, ...]) -> int:
    return TURN + sum(delay for trait, delay in _TRAIT_DELAYS.items() if trait in traits)


def step_aut(traits: tuple[Trait, ...], terrain: Terrain, step: Point | None = None) -> int:
    """What a step onto this terrain takes, before the walker's speed."""
    aut = _dry_step_aut(traits)
    if "sidewinding" in traits and step and abs(step.x) == abs(step.y):
        aut -= _SIDEWINDING_SAVES
    if terrain.water and "water-running" in traits:
        return max(1, aut - _WATER_SAVES)
    return aut + WADING_DELAY if terrain.water == "shallow" and wades(traits) else aut
