"""What she has in mind during one fight, and where her guard faces."""

from attrs import evolve

from crawl_py.content.pictures import facing_toward
from crawl_py.core.records import frozen
from crawl_py.crawl.components import Asleep, Guard
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.monsters.marked_attacks import marking
from crawl_py.engine.creatures import has_trait
from crawl_py.engine.needs import needs
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point


@frozen
class Poise:
    """Whether she is to leap back next, and the single `blows` since her last marked attack.

    `last` is the pattern that she began last. It was marked on a foe at `aim`, and its later beats
    will face each of `headings` in turn.
    """

    recoiling: bool = False
    blows: int = 0
    last: str = ""
    aim: Point | None = None
    headings: tuple[Point, ...] = ()
    dodged: tuple[str, ...] = ()  # The patterns that have missed in this fight.
    in_second_phase: bool = False


def poise_of(world: World, her: int) -> Poise:
    return world.entities.find(her, Poise) or Poise()


def saga_of(world: World) -> Saga:
    """A scene may have no saga. She then has her first pattern, and no powers."""
    return world.record(Saga) or Saga(fights=5)


def face(world: World, her: int, cell: Point | None) -> None:
    """Turn her guard toward a cell; or with none, drop it."""
    guard = world.entities.find(her, Guard) or Guard()
    offset = cell.minus(world.at(her)) if cell else None
    facing = facing_toward(offset, diagonals=False) if offset and any(offset) else None
    world.entities.put(her, evolve(guard, facing=facing, answers=saga_of(world).habits.answers))


def is_disabled(world: World, her: int) -> bool:
    is_helpless = world.entities.has(her, Asleep) or has_trait(world, her, "helpless")
    return is_helpless or marking.is_distracted(world, her)


@needs(Guard)
def drop_guard_if_disabled(world: World) -> None:
    for her in world.entities.ids(Guard):
        if is_disabled(world, her):
            face(world, her, None)
