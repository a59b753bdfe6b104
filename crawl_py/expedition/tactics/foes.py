"""How foes take their turns. A kind's `prefers` and `attack` give each its own tactic."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from crawl_py.engine.components import TURN
from crawl_py.engine.events import Summoned
from crawl_py.engine.world import BrainFunction, World
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.components import (
    FOES,
    PARTY,
    Bonuses,
    Cooldown,
    Intent,
    Origin,
    Quarry,
)
from crawl_py.expedition.tactics.conditions import reveal
from crawl_py.expedition.tactics.events import RaisingFoiled
from crawl_py.expedition.tactics.ground import around, distance
from crawl_py.expedition.tactics.intents import attack_cells, shown_attacks
from crawl_py.expedition.tactics.kinds import Attack
from crawl_py.expedition.tactics.lines import area, steps_along
from crawl_py.expedition.tactics.movement import flee, travel
from crawl_py.expedition.tactics.reach import flood, path_to
from crawl_py.expedition.tactics.sight import foes_board, who
from crawl_py.expedition.tactics.spawning import SCALE, spawn_foe
from crawl_py.expedition.tactics.units import gain_resource, heroes_of, is_present, unit_of
from crawl_py.geometry.point import Point

_RAISING_RANGE = 10  # A necromancer saves his skeletons until the party is this near.


def foe_brain(tactic: Callable[[World, int], None]) -> BrainFunction:
    """A brain that follows `tactic`, unless it is stunned or afraid."""

    def brain(world: World, foe: int) -> int:
        unit = unit_of(world, foe)
        if "feared" in unit.conditions:
            flee(world, foes_board(world), unit)
        elif "stunned" not in unit.conditions:
            tactic(world, foe)
        return TURN

    return brain


def fight(world: World, foe: int) -> None:
    """Move, and commit to an attack, which lands as the party's next phase ends."""
    board = foes_board(world)
    unit = board.units[foe]
    goal, found = _goal(board, unit), flood(board, unit, unit.steps)
    marked = {cell for shown in shown_attacks(board) for cell in shown.cells}
    stands = {cell: steps for cell, steps in found.items() if cell not in marked} or {unit.at: 0}
    single_minded = unit.nature.prefers == "quarry" and goal is not None
    targets = [t for t in _by_preference(board, unit, goal) if t is goal or not single_minded]
    stand, aim = _opening(board, unit, targets, stands) or (None, None)
    if stand is None:
        way = board.ground.distances(goal.at, unit.flies) if goal else None
        stand = min(stands, key=way.at) if way else unit.at
    travel(world, foe, path_to(found, stand))
    if not is_present(world, foe):
        return
    here = world.at(foe)
    if here != stand or (aim is None and single_minded):
        board = foes_board(world)
        unit = board.units[foe]
        _, aim = _opening(board, unit, _by_preference(board, unit, goal), {here: 0}) or (None, None)
    if aim and unit.attack and not unit_of(world, foe).is_helpless:
        _commit(world, board, foe, unit.attack, aim)


def _commit(world: World, board: Board, foe: int, attack: Attack, aim: Point) -> None:
    origin, grips = world.at(foe), attack.range == 1 or attack.holds
    prey = [unit for unit in board.units_in(attack_cells(board, attack, origin, aim)) if unit.hero]
    world.entities.put(foe, Intent(attack, aim, origin, tuple(u.at for u in prey if grips)))
    reveal(world, foe)
    for hero in prey:
        gain_resource(world, hero.id, hero.knack("gain_when_aimed_at"))


def _goal(board: Board, unit: Unit) -> Unit | None:
    if unit.quarry and unit.quarry in board.units:
        return board.units[unit.quarry]
    return min(board.heroes, key=lambda hero: distance(unit.at, hero.at), default=None)


def _by_preference(board: Board, unit: Unit, goal: Unit | None) -> list[Unit]:
    """The targets that may be within reach, in the order that its kind `prefers`."""
    attack, prefers = unit.attack, unit.nature.prefers
    if attack is None:
        return []

    def rank(target: Unit) -> tuple[int, ...]:
        gap, lifeless = distance(unit.at, target.at), target.is_structure
        if prefers == "weakest":
            return not target.hero, target.hp, gap
        if prefers == "structures":
            return not lifeless, gap
        if prefers == "quarry":
            return goal is None or target.id != goal.id, gap, target.hp
        if prefers == "pinned":
            return not board.gripping(target), target is not goal, not lifeless, gap
        if prefers == "crowds":
            return -len(board.units_in(area(board.ground, target.at, attack.radius), PARTY)), gap
        return lifeless, gap, target.hp

    reach = unit.steps + attack.range + 1  # A wide wall's cells lie beside its own.
    near = (u for u in board.units.values() if u.side == PARTY and distance(unit.at, u.at) <= reach)
    return sorted(near, key=lambda target: (rank(target), target.id))


def _opening(
    board: Board, unit: Unit, targets: Iterable[Unit], stands: Mapping[Point, int]
) -> tuple[Point, Point] | None:
    """A cell to stand on and an aim, for the first target that it can hit without another foe."""
    for cell in (cell for target in targets for cell in target.cells):
        assert unit.attack
        for stand, aim in _approaches(unit.attack, cell, stands):
            cells = attack_cells(board, unit.attack, stand, aim)
            if cell in cells and all(other is unit for other in board.units_in(cells, FOES)):
                return stand, aim
    return None


def _approaches(
    attack: Attack, target: Point, stands: Mapping[Point, int]
) -> Iterator[tuple[Point, Point]]:
    """Cells and aims, best first: the nearest cell for a blow, and the farthest for a shot."""
    cells: Iterable[Point] = around(target) if attack.range == 1 else stands
    if attack.shape == "line":
        cells = (cell for cell in stands if cell.x == target.x or cell.y == target.y)
    fits = [cell for cell in cells if cell in stands and 0 < distance(cell, target) <= attack.range]
    for cell in sorted(fits, key=lambda cell: (-distance(cell, target), stands[cell], cell)):
        offset = target.minus(cell)
        yield cell, offset if attack.shape == "blast" else steps_along(offset)[0]


def _necromancer(world: World, foe: int) -> None:
    unit, board = unit_of(world, foe), foes_board(world)
    rite, wait = unit.nature.raises, world.entities.find(foe, Cooldown) or Cooldown(0)
    assert rite
    world.entities.put(foe, Cooldown(max(0, wait.turns - 1)))
    graves = [c for c in around(unit.at) if board.has_room(c) and c not in world.level.bodies]
    near = [hero for hero in board.heroes if distance(hero.at, unit.at) <= _RAISING_RANGE]
    if wait.turns or count_raised(world, foe) >= rite.limit or not graves or not near:
        fight(world, foe)
        return
    world.entities.put(foe, Cooldown(rite.every - 1))
    grave = min(graves, key=lambda cell: distance(cell, near[0].at))
    for hero in heroes_of(world):
        odds = hero.knack("counter")
        if distance(hero.at, grave) <= hero.knack("counter_range") and world.rng.chance(odds):
            world.emit(RaisingFoiled(who(world, unit), who(world, hero)))
            return
    parts = [world.entities.find(foe, part) for part in (Origin, Bonuses, Quarry)]
    mark_raised(world, foe, spawn_offspring(world, rite.kind, grave, parts))


def count_raised(world: World, master: int) -> int:
    return sum(origin.master == master for origin in world.entities.table(Origin).values())


def mark_raised(world: World, master: int, minion: int) -> None:
    world.entities.change(minion, Origin, master=master)
    world.emit(Summoned(who(world, unit_of(world, master)), who(world, unit_of(world, minion))))


def spawn_offspring(world: World, kind: str, cell: Point, parent: list[object]) -> int:
    """A foe that is scaled like the one with these components, and has the same quarry."""
    health, power, quarry = 100, 100, None
    for part in parent:
        match part:
            case Origin():
                health = part.health
            case Bonuses() if SCALE in part.by_source:
                power += part.by_source[SCALE].power
            case Quarry():
                quarry = part.target
    return spawn_foe(world, kind, cell, health, power, quarry)


BRAINS = {"fighter": foe_brain(fight), "necromancer": foe_brain(_necromancer)}
