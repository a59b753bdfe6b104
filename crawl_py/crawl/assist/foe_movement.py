"""How a forecast expects foes to move: their speeds, pauses, leaps and paths."""

from collections.abc import Iterable
from functools import cache

from crawl_py.content.brains import LEAPS, pause_chance
from crawl_py.content.creatures import Monster
from crawl_py.content.terms import Trait
from crawl_py.crawl.assist.foe_tricks import after_mirroring
from crawl_py.crawl.board import Figure
from crawl_py.crawl.rules.combat.odds import is_harmed_by
from crawl_py.crawl.rules.dungeon.ground import leaves_a_gap
from crawl_py.crawl.view import View
from crawl_py.engine.grid import Palette
from crawl_py.engine.walking import NORMAL_SPEED, can_occupy, can_stand, step_aut
from crawl_py.geometry.paths import window_around
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT, Mask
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
        self.id, self._view, self._grid, self._stats = foe.id, view, view.grid, foe.stats
        traits = foe.stats.traits
        self.flees, self.keeps_away = "fleeing" in traits, "keeps-away" in traits
        self.movement = tuple([trait for trait in _MOVEMENT_TRAITS if trait in traits])
        self.landings = landings(foe) if foe.marks else None
        self.skitters = kind.brain == "hellspider"  # Two cells a turn, or one and a blow.
        self.sidles = foe.guard is not None and "sidle" in foe.guard.answers
        self.tricks, self._brain, self._figure = kind.tricks, kind.brain, foe
        self._casting = kind.cast_chance if kind.spells else 0
        # A preview asks the same of it in nine futures.
        self._auts: dict[Point, int] = {}
        self._gaps: dict[Point, bool] = {}
        self._pauses: dict[int, int] = {}

    def moment(self, spent: int) -> int:
        """When it will have spent so many aut of its own, in hundredths of the world's."""
        return spent * 100 * NORMAL_SPEED // self._stats.speed

    def pause_chance(self, distance: int) -> int:
        """The percentage of its actions that it spends marking cells or casting."""
        if distance not in self._pauses:
            signature = self.tricks and self.tricks.signature
            own = signature.habit.pause_chance(distance) if signature else 0
            self._pauses[distance] = max(pause_chance(self._brain, distance), own, self._casting)
        return self._pauses[distance]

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

    def aut_onto(self, cell: Point) -> int:
        """0 where it cannot be."""
        if cell not in self._auts:
            fits = can_occupy(self._grid, self._stats.traits, cell)
            self._auts[cell] = step_aut(self._stats.traits, self._grid[cell]) if fits else 0
        return self._auts[cell]

    def leaves_a_gap(self, cell: Point) -> bool:
        if cell not in self._gaps:
            self._gaps[cell] = leaves_a_gap(self._grid, cell, self._stats.traits)
        return self._gaps[cell]

    def would_step(self, here: Point, cell: Point) -> bool:
        clouds = self._view.clouds
        if cell in clouds and here not in clouds:
            hazard = self._view.content.clouds[clouds[cell]].hazard
            if hazard and is_harmed_by(self._stats, hazard):
                return False
        return self.aut_onto(cell) > 0


@cache
def _open_kinds(palette: Palette, movement: Movement) -> Mask:
    return palette.where(lambda terrain: can_stand(movement, terrain))


class FoePaths:
    def __init__(self, view: View) -> None:
        self._grid, self.metric = view.grid, view.board.metric
        self._direct: dict[tuple[Point, Movement], StepMap] = {}
        self._by_ground: dict[tuple[Point, int, bytes], StepMap] = {}

    def to(self, goal: Point, movement: Movement) -> StepMap:
        """As if nobody stood in the way."""
        if (key := (goal, movement)) not in self._direct:
            self._direct[key] = self.avoiding((), goal, movement, SIGHT + 2)
        return self._direct[key]

    def avoiding(
        self, blocked: Iterable[Point], goal: Point, movement: Movement, radius: int
    ) -> StepMap:
        corner, window = window_around(goal, radius)
        is_open = _open_kinds(self._grid.palette, movement).take(self._grid.codes[window])
        (left, top), (height, width), cells = corner, is_open.shape, is_open.data
        for x, y in blocked:
            if 0 <= x - left < width and 0 <= y - top < height:
                cells[y - top, x - left] = False
        # On dry land, those who fly or swim go the same ways as those who walk.
        if (key := (goal, radius, is_open.tobytes())) not in self._by_ground:
            self._by_ground[key] = StepMap(is_open, corner, goal, self.metric)
        return self._by_ground[key]
