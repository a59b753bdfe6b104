"""What summons and stationary allies do as each round begins."""

from collections.abc import Callable, Mapping

from attrs import evolve

from crawl_py.engine.world import World
from crawl_py.expedition.tactics.attacking import can_hit, shoot
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.classes import Numbers
from crawl_py.expedition.tactics.components import FOES, PARTY, Summon
from crawl_py.expedition.tactics.conditions import reveal
from crawl_py.expedition.tactics.damage import heal
from crawl_py.expedition.tactics.effects import WHOLE, Affliction, hit, no_damage, strengthened
from crawl_py.expedition.tactics.ground import around, distance
from crawl_py.expedition.tactics.lines import Path, area, is_clear
from crawl_py.expedition.tactics.movement import travel
from crawl_py.expedition.tactics.reach import flood, path_to
from crawl_py.expedition.tactics.resolving import perform, relocate
from crawl_py.expedition.tactics.sight import true_board
from crawl_py.expedition.tactics.summoning import bite, expire
from crawl_py.expedition.tactics.units import all_units, is_present, unit_of
from crawl_py.geometry.point import DIAMOND, Point
from crawl_py.geometry.shapes import disc


def allies_act(world: World) -> None:
    for listed in all_units(world).values():
        if listed.side == PARTY and not listed.hero and is_present(world, listed.id):
            unit = unit_of(world, listed.id)
            if unit.summon:
                _take_turn(world, unit, unit.summon)
            elif not unit.is_helpless and (unit.attack or unit.nature.heals):
                _stand_guard(world, true_board(world), unit)


def _stand_guard(world: World, board: Board, unit: Unit) -> None:
    if attack := unit.attack:
        foes = [foe for foe in board.foes if can_hit(board, unit, attack, foe.at)]
        if foes:
            prey = min(foes, key=lambda foe: (distance(unit.at, foe.at), foe.hp))
            shoot(world, board, unit, attack, prey.at)
    if unit.nature.heals:
        cells = area(board.ground, unit.at, unit.nature.heal_range)
        patients = [ally for ally in _wounded(board, cells) if ally.hero]
        if effects := [no_damage(ally, heal=unit.nature.heals) for ally in patients]:
            perform(world, unit, "mend", effects)


def _take_turn(world: World, unit: Unit, state: Summon) -> None:
    if state.turns == 0:
        expire(world, unit.id)
        return
    last = state.turns == 1 and state.ability == "doom-scarab"
    world.entities.put(unit.id, evolve(state, turns=state.turns - 1, spent=last))
    if unit.nature.brain and not unit.is_helpless:
        board = true_board(world)
        owner = board.units[state.owner]
        numbers = owner.kit.numbers[state.ability]
        _SUMMON_BRAINS[unit.nature.brain](world, board, board.units[unit.id], owner, numbers)


def _scarab(world: World, board: Board, scarab: Unit, owner: Unit, numbers: Numbers) -> None:
    assert scarab.summon and scarab.summon.goal
    mark = board.units.get(scarab.summon.mark or 0)
    goal = mark.at if mark else scarab.summon.goal
    way = board.ground.distances(goal, scarab.flies).downhill(scarab.at)[: scarab.speed]
    foe = next(iter(board.units_in(way, FOES)), None)
    way = way[: way.index(foe.at)] if foe else way
    arrived = not foe and goal == (way[-1] if way else scarab.at)
    while way and not board.has_room(way[-1], scarab.flies):
        way.pop()
    world.entities.change(scarab.id, Summon, goal=goal, spent=arrived or scarab.summon.spent)
    relocate(world, scarab.id, tuple(way), "walk")
    if foe:
        bite(world, scarab.id, foe)


def _tower(world: World, board: Board, tower: Unit, owner: Unit, numbers: Numbers) -> None:
    foes = [
        foe
        for foe in board.foes
        if any(
            distance(cell, foe.at) <= numbers["dire_range"] and is_clear(board.ground, cell, foe.at)
            for cell in tower.cells
        )
    ]
    if foes:
        shot = hit(owner, world.rng.choice(foes), numbers["dire_damage"] * WHOLE)
        perform(world, tower, "shoot", [shot])


def _monkey(world: World, board: Board, monkey: Unit, owner: Unit, numbers: Numbers) -> None:
    assert monkey.summon
    if not board.foes:
        return
    known = _without_unseen(board)
    found = flood(known, monkey, monkey.speed)
    free = [cell for cell in found if cell == monkey.at or cell not in known.bodies]
    beside = {cell for foe in board.foes for cell in around(foe.at)}
    stand = next((cell for cell in free if cell in beside), None)
    if stand is None:
        prey = min(board.foes, key=lambda foe: distance(monkey.at, foe.at))
        stand = min(free, key=board.ground.distances(prey.at, flies=False).at)
    travel(world, monkey.id, path_to(found, stand))
    board = true_board(world)
    dire, monkey = monkey.summon.dire, board.units[monkey.id]
    blows = [area(board.ground, c, int(dire)) for c in around(monkey.at) if c in board.ground.open]

    def blow_value(cells: Path) -> tuple[int, int]:
        foes = [foe for foe in board.units_in(cells, FOES) if foe.id not in board.unseen]
        return len(foes), -sum(foe.hp for foe in foes)

    cells = max(blows, key=blow_value, default=())
    if blow_value(cells)[0]:
        reveal(world, monkey.id)
        damage = (numbers["damage"] + (numbers["dire_damage"] if dire else 0)) * WHOLE
        effects = [hit(owner, foe, damage) for foe in board.units_in(cells, FOES)]
        perform(world, monkey, "hammer", effects, cells)


def _eye(world: World, board: Board, eye: Unit, owner: Unit, numbers: Numbers) -> None:
    assert eye.summon and eye.summon.goal
    goal, known = eye.summon.goal, _without_unseen(board)
    found, way = flood(known, eye, eye.speed), board.ground.distances(goal, flies=True)
    free = [cell for cell in found if cell == eye.at or cell not in known.bodies]
    post = min(free, key=lambda cell: (way.at(cell), distance(cell, goal)))
    travel(world, eye.id, path_to(found, post))


def _tree(world: World, board: Board, tree: Unit, owner: Unit, numbers: Numbers) -> None:
    assert tree.summon
    dire = tree.summon.dire
    radius = numbers["dire_radius" if dire else "radius"]
    amount = strengthened(owner, numbers["heal"] + (numbers["dire_heal"] if dire else 0))

    def patients(centre: Point) -> list[Unit]:
        cells = area(board.ground, centre, radius, square=True)
        return [ally for ally in _wounded(board, cells) if ally.id != tree.id]

    def merit(cell: Point) -> tuple[int, int]:
        healed = sum(min(amount, ally.max_hp - ally.hp) for ally in patients(cell))
        return healed, -distance(tree.at, cell)

    sites = sorted(disc(tree.at, tree.speed, DIAMOND) & board.sight)
    free = (cell for cell in sites if board.has_room(cell) and cell not in board.walls)
    site = max([tree.at, *free], key=merit)
    relocate(world, tree.id, (site,) if site != tree.at else (), "teleport")
    cells = area(board.ground, site, radius, square=True)
    effects = [no_damage(ally, heal=amount) for ally in patients(site)]
    if dire:
        stun = Affliction("stunned", chance=numbers["dire_stun"])
        effects += [no_damage(foe, stun) for foe in board.units_in(cells, FOES)]
    if effects:
        perform(world, unit_of(world, tree.id), "bloom", effects, cells)
    for _ in range(numbers["bounty"]):
        allies = (unit_of(world, ally.id) for ally in patients(site))
        if hurt := [ally.id for ally in allies if ally.hp < ally.max_hp]:
            heal(world, world.rng.choice(hurt), 1)


def _wounded(board: Board, cells: Path) -> list[Unit]:
    return [u for u in board.units_in(cells, PARTY) if u.hp < u.max_hp]


def _without_unseen(board: Board) -> Board:
    units = {n: unit for n, unit in board.units.items() if n not in board.unseen}
    return Board(board.ground, units, board.sight)


_SUMMON_BRAINS: Mapping[str, Callable[[World, Board, Unit, Unit, Numbers], None]] = {
    "scarab": _scarab,
    "tower": _tower,
    "monkey": _monkey,
    "eye": _eye,
    "tree": _tree,
}
