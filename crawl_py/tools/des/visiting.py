"""A game that begins just outside a vault, on a level with nothing else alive."""

from attrs import evolve

from crawl_py.content.terms import NEST
from crawl_py.core.errors import UserError
from crawl_py.crawl.game import Game
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.levels.builder import build_with
from crawl_py.crawl.levels.choosing_vaults import LevelVaults
from crawl_py.crawl.levels.connection import walkable
from crawl_py.crawl.new_world import new_world, rules_for
from crawl_py.crawl.route.drawing import whole_route
from crawl_py.crawl.rules.dungeon.stairs import open_cells
from crawl_py.crawl.setup import Setup
from crawl_py.engine.creatures import side_of
from crawl_py.engine.level import Level
from crawl_py.engine.world import World
from crawl_py.geometry.paths import distance_map
from crawl_py.geometry.point import SQUARE, Point
from crawl_py.tools.des.choosing import Subject

# Down to here a new character has a chance. Below, the visitor comes equipped for the Nest.
_DEEPEST_FOR_A_BEGINNER = 3
_STEPS_AWAY = 2


def visit(subject: Subject, setup: Setup) -> Game:
    content, place, rolled = subject.content, subject.place, subject.rolled(setup.seed)
    route = whole_route(content)
    kit = "dungeon" if route.below_surface(place) <= _DEEPEST_FOR_A_BEGINNER else "nest"
    world, hero = new_world(content, evolve(setup, start=kit))
    world.rules = rules_for(content, setup)
    world.keep(route)
    hand = LevelVaults((rolled,) if rolled.tiles else ())
    built = build_with(content, setup.seed, route, place, world.new_id, hand, stocked=False)
    if rolled not in built.corners:
        raise UserError(f"{rolled.vault.name} has no cells, or leaves no room for a level's stairs")
    cells = [cell.plus(built.corners[rolled]) for cell in rolled.tiles]
    _move_to(world, hero, built.level, _starting_cell(built.level, cells))
    memory = built.level.memory(side_of(world, hero))
    for x, y in cells:
        memory.terrain[y, x] = built.level.grid.codes[y, x]
    game = Game(setup, world, hero)
    game.say(f"{rolled.vault.name}, seed {setup.seed}, is on your map.", "omen")
    game.say("Nothing is saved. X shows the map, and S leaves.")
    game.begin()
    return game


def _move_to(world: World, hero: int, level: Level, cell: Point) -> None:
    components = world.level.remove(hero)
    world.level = level
    world.entities.put(hero, *components)
    level.put(hero, cell)
    if level.place.branch == NEST and (saga := world.record(Saga)):
        world.keep(evolve(saga, fight=level.place.depth))


def _starting_cell(level: Level, cells: list[Point]) -> Point:
    """The vault's own way up, if it has one. Otherwise, a step or two outside it."""
    inside, walks = set(cells), walkable(level.grid)
    ways_up = [cell for cell in level.links if level.grid[cell].stairs == "up"]
    for cell in ways_up:
        if cell in inside and cell not in level.bodies:
            return cell
    steps = distance_map(walks.astype("int32"), (cell for cell in cells if walks[cell.y, cell.x]))
    middle = cells[len(cells) // 2]
    return min(
        open_cells(level),
        key=lambda cell: (abs(steps.at(cell) - _STEPS_AWAY), SQUARE.distance(cell, middle)),
    )
