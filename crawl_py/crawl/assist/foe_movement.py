"""How a forecast expects foes to move: their speeds, pauses, leaps and paths."""

from collections.abc import Iterable
from functools import lru_cache

from crawl_py.content.brains import HABITS, LEAPS
from crawl_py.content.creatures import Monster
from crawl_py.content.terms import Trait
from crawl_py.crawl.assist.foe_tricks import after_mirroring
from crawl_py.crawl.board import Figure
from crawl_py.crawl.rules.combat.odds import is_harmed_by
from crawl_py.crawl.rules.dungeon.ground import leaves_a_gap
from crawl_py.crawl.view import View
from crawl_py.engine.grid import Grid, Palette
from crawl_py.engine.walking import can_occupy, can_stand, step_aut
from crawl_py.geometry.paths import window_around
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT, Mask, cells_of
from crawl_py.geometry.spots import Spot, cell_of, spot_of
from crawl_py.geometry.step_map import StepMap

_IMMOBILE: frozenset[Trait] = frozenset({"stationary", "helpless", "confused", "overreached"})
_MOVEMENT_TRAITS: tuple[Trait, ...] = ("flying", "swims")
Movement = tuple[Trait, ...]


def is_mobile(kind: Monster, foe: Figure) -> bool:
    busy = (
        foe.asleep or "overbalanced" in foe.statuses or not _IMMOBILE.isdisjoint(foe.stats.traits)
    )
    return kind.brain not in (None, "idle") and not busy


def landings(foe: Figure) -> tuple[Point, ...]:
    """The marks on which a foe comes down when its attack misses, the likeliest first."""
    if foe.landing:
        return (foe.landing, *foe.marks)
    if foe.intent not in LEAPS:
        return ()
    return foe.marks[::-1] if LEAPS[foe.intent] == "last" else foe.marks


class FoeMovement:
    """How one foe gets about. `landings` is None unless it has marked cells."""

    def __init__(self, view: View, kind: Monster, foe: Figure) -> None:
        self.id, self._view, self._grid, self.speed = foe.id, view, view.grid, foe.stats.speed
        traits = self._traits = foe.stats.traits
        self.flees, self.keeps_away = "fleeing" in traits, "keeps-away" in traits
        self.movement = tuple([trait for trait in _MOVEMENT_TRAITS if trait in traits])
        self.landings = landings(foe) if foe.marks else None
        self.skitters = kind.brain == "hellspider"  # Two cells a turn, or one and a blow.
        self.sidles = foe.guard is not None and "sidle" in foe.guard.answers
        self.tricks, self._figure = kind.tricks, foe
        self._casting = kind.cast_chance if kind.spells else 0
        signature = kind.tricks and kind.tricks.signature
        habits = (kind.brain and HABITS[kind.brain], signature and signature.habit)
        self._habits = [habit for habit in habits if habit]
        self.may_pause = bool(self._casting or self._habits)
        # A preview asks the same of it in nine futures.
        self._auts: dict[Spot, int] = {}
        self._figures = {spot_of(foe.at): foe}

    def at(self, spot: Spot) -> Figure:
        if (figure := self._figures.get(spot)) is None:
            figure = self._figures[spot] = self._figure.moved_to(cell_of(spot))
        return figure

    def pause_chance(self, distance: int) -> int:
        """The percentage of its actions that it spends marking cells or casting."""
        chance = self._casting
        for habit in self._habits:
            chance = max(chance, habit.pause_chance(distance))
        return chance

    def mirroring(self, cell: Point) -> Figure:
        """As it is when the hero has stepped to `cell`."""
        return after_mirroring(self._view, self._figure, cell)

    def holds_ground(self, here: Point, goal: Point) -> bool:
        """Whether a trick lets it strike its foe from where it is, however far off."""
        if self.tricks is None:
            return False
        leash = self.tricks.leash if "leashed" in self._view.hero.statuses else 0
        yanks = 0 < leash < self._view.board.metric.distance(here, goal)
        return yanks or goal.minus(here) in self.tricks.struck_offsets

    def fits(self, cell: Point) -> bool:
        return can_occupy(self._grid, self._traits, cell)

    def aut_onto(self, spot: Spot) -> int:
        if (aut := self._auts.get(spot)) is None:
            aut = self._auts[spot] = step_aut(self._traits, self._grid[cell_of(spot)])
        return aut

    def leaves_a_gap(self, spot: Spot) -> bool:
        return leaves_a_gap(self._grid, cell_of(spot), self._traits)

    def shuns(self, cloud: str) -> bool:
        hazard = self._view.content.clouds[cloud].hazard
        return bool(hazard and is_harmed_by(self._figure.stats, hazard))


def loose_ground(grid: Grid) -> set[Spot]:
    """The spots that may give way."""
    return set(map(spot_of, cells_of(_loose_kinds(grid.palette).take(grid.codes))))


@lru_cache(maxsize=64)
def _loose_kinds(palette: Palette) -> Mask:
    return palette.where(lambda terrain: terrain.gives_way)


@lru_cache(maxsize=64)
def _open_kinds(palette: Palette, movement: Movement) -> Mask:
    return palette.where(lambda terrain: can_stand(movement, terrain))


class FoePaths:
    def __init__(self, view: View) -> None:
        self._grid, self.metric = view.grid, view.board.metric
        self._direct: dict[tuple[Spot, Movement], StepMap] = {}
        self._open: dict[Movement, Mask] = {}

    def to(self, goal: Spot, movement: Movement) -> StepMap:
        """As if nobody stood in the way."""
        if (ways := self._direct.get((goal, movement))) is None:
            if movement and self._open_to(movement) is self._open_to(()):
                ways = self.to(goal, ())
            else:
                ways = self.avoiding((), goal, movement, SIGHT + 2)
            self._direct[goal, movement] = ways
        return ways

    def avoiding(
        self, blocked: Iterable[Spot], goal: Spot, movement: Movement, radius: int
    ) -> StepMap:
        _, window = window_around(cell_of(goal), radius)
        return StepMap(self._open_to(movement)[window], cell_of(goal), radius, self.metric, blocked)

    def _open_to(self, movement: Movement) -> Mask:
        """On dry land, those who fly or swim share the very mask of those who walk."""
        if movement not in self._open:
            mask = _open_kinds(self._grid.palette, movement).take(self._grid.codes)
            is_as_on_foot = movement and mask.tobytes() == self._open_to(()).tobytes()
            self._open[movement] = self._open[()] if is_as_on_foot else mask
        return self._open[movement]
