"""The coming siege: how near it is, where it will come from, and what it will bring.

It all follows from the view, so what is announced is what comes.
"""

from collections import deque
from typing import NamedTuple

from crawl_py.core.rng import Rng
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Room, Siege
from crawl_py.expedition.floorplan import roll_foes
from crawl_py.expedition.view import View
from crawl_py.geometry.point import DIAMOND, Point


class Front(NamedTuple):
    """Waves come from a burrow in a dark `room`, or else under a shut `door` that leads out of it.

    `flank` is the room next to the crystal's on that side, and `gap` the doors between the two.
    """

    gap: int
    flank: int
    room: int
    door: int | None
    at: Point


def is_due(view: View) -> bool:
    return view.siege.unrest >= Siege.FULL and view.calm and bool(fronts(view))


def dark_rooms(view: View, room: int | None) -> list[int]:
    """Those with no hero in them, if the party stood in this room."""
    watched = view.stations(room).values()
    return [n for n, other in view.rooms.items() if not other.powered and n not in watched]


def unrest_of_door(view: View, room: int) -> int:
    """What opening a door from this room adds."""
    noise = catalogue().economy.door_unrest + view.floor.wave_chance * len(dark_rooms(view, room))
    return noise * (100 - view.best("quiet")) // 100


def fronts(view: View) -> list[Front]:
    """The darkness nearest to the crystal on each of its sides, nearest first, up to a limit."""
    nearest: dict[int, Front] = {}
    queue: deque[tuple[int, int, int | None]] = deque([(0, view.home, None)])
    while queue:
        gap, number, flank = queue.popleft()
        for n, room in view.rooms.items():
            if room.parent == number and room.powered:
                queue.append((gap + 1, n, flank or n))
            elif room.parent == number:
                burrow = _burrow_cell(view, room)
                nearest.setdefault(flank or n, Front(gap + 1, flank or n, n, None, burrow))
        for n, door in view.doors.items():
            if door.room == number:
                side = flank or door.beyond
                nearest.setdefault(side, Front(gap + 1, side, number, n, door.cells[0]))
    return sorted(nearest.values())[: view.floor.most_waves]


def _burrow_cell(view: View, room: Room) -> Point:
    """Its centre, unless that is a chasm or a pillar."""
    floor = view.battle.board.ground.floor
    if room.centre in floor:
        return room.centre
    cells = sorted(floor.intersection(room.cells))
    return min(cells, key=lambda cell: DIAMOND.distance(cell, room.centre), default=room.centre)


def waves_of(view: View, front: Front) -> int:
    economy = catalogue().economy
    return min(economy.siege_waves, view.depth + 1) if front.door else economy.burrow_waves


def band_of(view: View, front: Front) -> tuple[str, ...]:
    """The foes of each wave from this side, in the next siege."""
    stream = f"expedition/siege/{view.depth}/{view.siege.count}/{front.flank}"
    return roll_foes(view.floor, view.floor.wave, Rng(view.seed, stream))
