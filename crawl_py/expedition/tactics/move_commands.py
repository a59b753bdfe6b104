"""The commands that move heroes: Walk and Undo in battle, and March between battles."""

from attrs import evolve

from crawl_py.core.words import the
from crawl_py.engine.commands import Refusal
from crawl_py.engine.world import World
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.commands import March, Undo, Walk
from crawl_py.expedition.tactics.components import Footprint, Hero, Trail
from crawl_py.expedition.tactics.events import BrokeAway
from crawl_py.expedition.tactics.ground import distance
from crawl_py.expedition.tactics.lines import Path
from crawl_py.expedition.tactics.movement import drain_shadow, travel
from crawl_py.expedition.tactics.party import is_calm, rest_pools
from crawl_py.expedition.tactics.plans import why_idle
from crawl_py.expedition.tactics.reach import flood, path_to, route
from crawl_py.expedition.tactics.resolving import relocate
from crawl_py.expedition.tactics.sight import known_board, known_ground, who
from crawl_py.expedition.tactics.units import is_present, unit_of
from crawl_py.geometry.point import Point

_ANY_DISTANCE = 9999
_FOLLOWING = 6  # How far from their leader the others may have to stand.


def walk(world: World, command: Walk) -> int:
    board = known_board(world)
    hero = board.units[command.actor]
    path = route(board, hero.id, command.to)
    if not path:
        raise Refusal(_why_no_way(board, hero, command.to))
    assert hero.hero
    trail = world.records.pop(Trail, Trail(()))
    if board.grip_on(hero):
        world.entities.change(hero.id, Hero, acted=True)
        world.emit(BrokeAway(who(world, hero)))
    told = len(world.events)
    teleports = "teleports" in hero.nature.traits
    taken = travel(world, hero.id, path, "teleport" if teleports else "walk")
    if not is_present(world, hero.id):
        return 0
    steps = distance(hero.at, command.to) if teleports else len(taken)
    held = world.entities.get(hero.id, Hero)
    world.entities.put(hero.id, evolve(held, walked=held.walked + steps, halted=taken != path))
    drain_shadow(world, hero.id, "per_step", steps)
    # Sighting a foe, like any trigger, is an event besides that of the move itself.
    revealed = known_ground(world) is not board.ground
    if not revealed and taken == path and len(world.events) == told + 1:
        world.keep(Trail((*trail.prints, Footprint(hero.id, hero.at, hero.hero))))
    return 0


def _why_no_way(board: Board, hero: Unit, cell: Point) -> str:
    if hero.is_helpless:
        return why_idle(hero)
    if not hero.steps:
        return f"{hero.name} has finished moving this turn."
    if not board.steps_of(hero):
        return why_gripped(board, hero)
    if blocked := _why_no_room(board, hero, cell):
        return blocked
    if "teleports" in hero.nature.traits and cell not in board.sight:
        return f"{hero.name} can teleport only to where somebody can see."
    return f"That is more than {hero.steps} {'step' if hero.steps == 1 else 'steps'} away."


def why_gripped(board: Board, hero: Unit) -> str:
    if board.grip_on(hero) == "engaged":
        return f"{hero.name} is engaged, and has no ability left to break away with."
    foe = next(foe for foe in board.gripping(hero) if foe.intent and foe.intent.attack.holds)
    return f"{hero.name} is held: move, stun or kill {the(foe.name)} first."


def _why_no_room(board: Board, hero: Unit, cell: Point) -> str:
    if cell in board.bodies:
        return f"{hero.name} is already there." if cell == hero.at else "Somebody is there."
    if cell not in board.ground.footing(hero.flies):
        return "There is no footing there." if cell in board.ground.open else "That way is shut."
    return ""


def undo(world: World, command: Undo) -> int:
    trail = world.record(Trail)
    if trail is None:
        raise Refusal("There is no move to undo: one that reveals or triggers something stands.")
    *earlier, last = trail.prints
    del world.records[Trail]
    if earlier:
        world.keep(Trail(tuple(earlier)))
    world.entities.put(last.hero, last.before)
    relocate(world, last.hero, (last.cell,), "undo")
    return 0


def march(world: World, command: March) -> int:
    if not is_calm(world):
        raise Refusal("Not with foes about.")
    board, goal = known_board(world), command.to
    leader = board.units[command.actor]
    there = board.bodies.get(goal)
    swaps = there and there.hero and there.id != leader.id and leader.at in board.ground.floor
    if not swaps and (blocked := _why_no_room(board, leader, goal)):
        raise Refusal(blocked)
    path = path_to(flood(board, leader, _ANY_DISTANCE, goal), goal)
    if not path or goal not in board.ground.footing(leader.flies):
        raise Refusal("There is no known way there.")
    if there:
        # Two may not share a cell even for a moment, so the leader is lifted off first.
        world.level.vacate(leader.id)
        _stroll(world, there.id, (leader.at,))
    _stroll(world, leader.id, path)
    for hero in () if command.alone else board.heroes:
        if hero.id != leader.id and is_calm(world):
            _follow(world, hero.id, leader.id, path)
    return 0


def _follow(world: World, follower: int, leader: int, lead: Path) -> None:
    """Take a cell near the leader, behind it rather than ahead."""
    board = known_board(world)
    hero, head = board.units[follower], board.units[leader]
    near = flood(board, head, _FOLLOWING)
    if near.get(hero.at, _FOLLOWING) <= 2:
        return
    behind = lead[-3] if len(lead) > 2 else hero.at
    spots = [cell for cell in near if board.has_room(cell, hero.flies) or cell == hero.at]
    if spots:
        spot = min(spots, key=lambda cell: (near[cell] + distance(cell, behind), near[cell]))
        _stroll(world, follower, path_to(flood(board, hero, _ANY_DISTANCE, spot), spot))


def _stroll(world: World, hero: int, path: Path) -> None:
    relocate(world, hero, path, "march")
    if is_present(world, hero):
        drain_shadow(world, hero, "per_step", len(path))
        rest_pools(world, unit_of(world, hero))
