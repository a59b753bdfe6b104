"""The brains that have one marked attack each, and hunt as usual in between."""

from collections.abc import Callable, Mapping

from crawl_py.content.brains import MARKED_ATTACKS, BrainName, MarkedAttack
from crawl_py.content.pictures import facing_toward
from crawl_py.core.records import frozen
from crawl_py.crawl.components import Threat
from crawl_py.crawl.monsters.brains import hunt, hunter
from crawl_py.crawl.monsters.finding_foes import distance_between, nearest_foe
from crawl_py.crawl.monsters.marked_attacks import marking
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.combat.death import fade
from crawl_py.crawl.rules.combat.displacement import can_trade_places, relocate, trade_places
from crawl_py.crawl.rules.combat.melee import attack
from crawl_py.crawl.rules.dungeon.hazards import lay_cloud
from crawl_py.crawl.rules.dungeon.restless_ground import loosen
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import are_foes, effective_stats, has_trait, who
from crawl_py.engine.statuses import give_status
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point, squared_distance
from crawl_py.geometry.shapes import annulus, cone

_BURN_TURNS = 4
_BOLAS_TURNS = 3
_BEAM_LENGTH = 6
_FAN_LENGTH = 4
_TREMOR_RADIUS = 2

Pattern = Callable[[World, int, Point], list[Point]]  # From the monster and its foe's cell.
Effect = Callable[[World, int, Threat, list[int]], None]  # On all who were on the marks.


@frozen
class MarkingBrain:
    attack: MarkedAttack
    pattern: Pattern
    effect: Effect

    def __call__(self, world: World, monster: int) -> int:
        if marking.is_distracted(world, monster):
            return hunter(world, monster)
        if threat := world.entities.find(monster, Threat):
            if marking.is_due(world, threat):
                self._strike(world, monster, threat)
            return TURN
        if marking.is_recovering(world, monster, "overbalanced"):
            return TURN
        foe = nearest_foe(world, monster)
        if foe is not None and self._mark(world, monster, foe):
            return TURN
        return hunt(world, monster, foe)

    def _mark(self, world: World, monster: int, foe: int) -> bool:
        if distance_between(world, monster, foe) not in self.attack.distances:
            return False
        if not world.rng.chance(self.attack.chance):
            return False
        cells = self.pattern(world, monster, world.at(foe))
        return marking.mark(world, monster, foe, {self.attack.name: cells})

    def _strike(self, world: World, monster: int, threat: Threat) -> None:
        caught = marking.strike_marks(world, monster, threat)
        caught_a_foe = any(are_foes(world, monster, body) for body in caught)
        self.effect(world, monster, threat, caught)
        if self.attack.stagger and is_alive(world, monster) and not caught_a_foe:
            give_status(world, monster, "overbalanced", self.attack.stagger)


def _ring(world: World, monster: int, target: Point) -> list[Point]:
    return sorted(world.metric.neighbours(world.at(monster)))


def _arc(world: World, monster: int, target: Point) -> list[Point]:
    """The cells beside the monster, on the foe's side."""
    return [c for c in _ring(world, monster, target) if world.metric.distance(c, target) <= 1]


def _cross(world: World, monster: int, target: Point) -> list[Point]:
    return marking.cross(target)


def _row(world: World, monster: int, target: Point) -> list[Point]:
    """Five cells across the line of fire, so that the way out is forward or back."""
    dx, dy = target.minus(world.at(monster))
    across = Point(0, 1) if abs(dx) >= abs(dy) else Point(1, 0)
    return [target.plus(Point(across.x * n, across.y * n)) for n in range(-2, 3)]


def _diagonal_cross(world: World, monster: int, target: Point) -> list[Point]:
    return [target, *(target.plus(Point(dx, dy)) for dy in (-1, 1) for dx in (-1, 1))]


def _outer_ring(world: World, monster: int, target: Point) -> list[Point]:
    return sorted(annulus(world.at(monster), 2, 3, world.metric))


def _long_lane(world: World, monster: int, target: Point) -> list[Point]:
    """It runs two cells past the foe, so a step back is no escape."""
    length = world.metric.distance(world.at(monster), target) + 2
    return marking.lane(world, monster, target, length)


def _clear_lane(world: World, monster: int, target: Point) -> list[Point]:
    """For an attack that stops at the first body: no lane, unless that would be the foe."""
    lane = _long_lane(world, monster, target)
    first = next((cell for cell in lane if cell in world.level.bodies), None)
    return lane if first == target else []


def _retreat(world: World, monster: int, target: Point) -> list[Point]:
    """The foe's cell and the three behind it, so that the way out is forward or aside."""
    away = target.plus(facing_toward(target.minus(world.at(monster)), diagonals=True))
    behind = (c for c in world.metric.neighbours(target) if squared_distance(c, away) <= 1)
    return [target, *behind]


def _star(world: World, monster: int, target: Point) -> list[Point]:
    here, lengths = world.at(monster), range(1, _BEAM_LENGTH + 1)
    return [here.plus(step, length) for step in world.metric.steps for length in lengths]


def _wedge(world: World, monster: int, target: Point) -> list[Point]:
    return sorted(cone(world.at(monster), target, _FAN_LENGTH, world.metric))


def _all_but_the_right(world: World, monster: int, target: Point) -> list[Point]:
    """The foe's cell and those round it, but for the three on its right as it faces the monster."""
    ahead = facing_toward(world.at(monster).minus(target), diagonals=True)
    steps = (step for step in world.metric.steps if ahead.x * step.y - ahead.y * step.x <= 0)
    return [target, *map(target.plus, steps)]


def _restless_ground(world: World, monster: int, target: Point) -> list[Point]:
    near = annulus(target, 1, _TREMOR_RADIUS, world.metric)
    return [target, *sorted(cell for cell in near if world.level.grid[cell].is_restless)]


def _shake(world: World, monster: int, threat: Threat, caught: list[int]) -> None:
    _maul(world, monster, threat, caught)
    loosen(world, *threat.cells)


def _ensnare(world: World, monster: int, threat: Threat, caught: list[int]) -> None:
    _maul(world, monster, threat, caught)
    for victim in caught:
        if is_alive(world, victim) and not has_trait(world, victim, "web-walker"):
            give_status(world, victim, "webbed", _BOLAS_TURNS)


def _crush(world: World, monster: int, threat: Threat, caught: list[int]) -> None:
    """One melee attack on each victim, with every blow twice over."""
    for victim in caught:
        if is_alive(world, monster) and is_alive(world, victim):
            attack(world, monster, victim, effective_stats(world, monster).blows * 2)


def _burst(world: World, monster: int, threat: Threat, caught: list[int]) -> None:
    _crush(world, monster, threat, caught)
    if is_alive(world, monster):
        fade(world, monster)


def _trade_places(world: World, monster: int, threat: Threat, caught: list[int]) -> None:
    for victim in caught[:1]:
        if can_trade_places(world, monster, victim):
            trade_places(world, monster, victim)


def _maul(world: World, monster: int, threat: Threat, caught: list[int]) -> None:
    marking.maul(world, monster, caught)


def _maul_first(world: World, monster: int, threat: Threat, caught: list[int]) -> None:
    _maul(world, monster, threat, caught[:1])


def _reel_in(world: World, monster: int, threat: Threat, caught: list[int]) -> None:
    for victim in caught[:1]:
        nearer = threat.cells[: threat.cells.index(world.at(victim))]
        if room := marking.free_among(world, victim, nearer):
            relocate(world, victim, room[0], "knockback")
        give_status(world, victim, "webbed", _BOLAS_TURNS)


def _ignite(world: World, monster: int, threat: Threat, caught: list[int]) -> None:
    for cell in threat.cells:
        if not world.level.grid[cell].solid:
            lay_cloud(world, cell, "flame", _BURN_TURNS, who(world, monster))


_PATTERNS_AND_EFFECTS: Mapping[BrainName, tuple[Pattern, Effect]] = {
    "beamer": (_star, _maul),
    "bombardier": (_diagonal_cross, _ignite),
    "burster": (_ring, _burst),
    "changeling": (_cross, _trade_places),
    "charger": (_clear_lane, _maul_first),
    "fanner": (_wedge, _crush),
    "hurler": (_row, _crush),
    "marksman": (_long_lane, _maul),
    "netter": (_retreat, _ensnare),
    "pouncer": (_cross, _maul_first),
    "quaker": (_restless_ground, _shake),
    "reaper": (_outer_ring, _maul),
    "reeler": (_clear_lane, _reel_in),
    "sweeper": (_arc, _crush),
    "swinger": (_all_but_the_right, _crush),
    "thruster": (_long_lane, _maul),
}
MARKING_BRAINS: Mapping[str, MarkingBrain] = {
    brain: MarkingBrain(MARKED_ATTACKS[brain], pattern, effect)
    for brain, (pattern, effect) in _PATTERNS_AND_EFFECTS.items()
}
