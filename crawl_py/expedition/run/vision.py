"""What the party sees beyond its own sight: powered rooms, burrows, and a long battle's foes."""

from crawl_py.engine.world import World
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Breach, Crystal, Progress, Room
from crawl_py.expedition.events import FoesHeard
from crawl_py.expedition.run.state import all_of, get_record, update_record
from crawl_py.expedition.tactics.components import FOES
from crawl_py.expedition.tactics.events import BattleEnded
from crawl_py.expedition.tactics.party import is_calm
from crawl_py.expedition.tactics.sight import party_sight, watch
from crawl_py.expedition.tactics.units import all_units
from crawl_py.geometry.point import Point


def update_watched_cells(world: World) -> None:
    rooms = all_of(world, Room).values()
    cells = {cell for room in rooms if room.powered for cell in room.with_walls}
    burrows = (breach.at for breach in world.entities.table(Breach).values())
    watch(world, cells.union(burrows, _heard(world)))


def reveal_last_foes(world: World) -> None:
    """Show the foes of a long battle, so that nobody has to search the floor for the last."""
    if is_calm(world) or get_record(world, Crystal).carried is not None:
        return
    update_record(world, Progress, fought=(fought := get_record(world, Progress).fought + 1))
    if heard := _heard(world):
        if fought == catalogue().economy.long_battle and not party_sight(world).issuperset(heard):
            world.emit(FoesHeard())
        update_watched_cells(world)


def on_peace(world: World, _: BattleEnded) -> None:
    update_record(world, Progress, fought=0)
    update_watched_cells(world)


def _heard(world: World) -> list[Point]:
    if get_record(world, Progress).fought < catalogue().economy.long_battle:
        return []
    return [unit.at for unit in all_units(world).values() if unit.side == FOES and not unit.hidden]
