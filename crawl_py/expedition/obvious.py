"""The obvious choices: the door that `o` opens, and the turn that `F` takes."""

from collections.abc import Sequence

from crawl_py.engine.commands import Command
from crawl_py.expedition.commands import OpenDoor
from crawl_py.expedition.offers.menus import quote
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.policy import decide
from crawl_py.expedition.view import View
from crawl_py.geometry.point import DIAMOND

_NEAR = 6
_LEASH = 5  # How far an escort may stray from the crystal to fight.


def doors_in_order(view: View, hero: int) -> list[int]:
    """Doors that can be opened come first, nearest first, with the Hellspider's last of them."""

    def rank(number: int) -> tuple[bool, bool, int]:
        door, closed = view.doors[number], quote(view, OpenDoor(hero, number)).closed
        return bool(closed), door.webbed, DIAMOND.distance(view.at(hero), door.cells[0])

    return sorted(view.doors, key=rank)


def next_door(view: View, hero: int, picked: int | None = None) -> int | None:
    doors = sorted(doors_in_order(view, hero), key=lambda door: door != picked)
    return next((n for n in doors if not quote(view, OpenDoor(hero, n)).closed), None)


def obvious_turn(view: View, heroes: Sequence[int], *, gentle: bool = True) -> Command:
    """The next command for these heroes. With no foe in sight, they go to guard the crystal."""
    crystal, is_guarding = view.crystal_at, view.crystal.carried is not None or not view.battle.foes
    posts = dict.fromkeys(heroes, crystal) if crystal and is_guarding else {}
    busy = [
        hero.id for hero in view.battle.heroes if hero.id not in heroes or _walks_on(view, hero)
    ]
    return decide(view.battle, busy, posts, gentle=gentle)


def foes_near(view: View, hero: Unit) -> list[Unit]:
    return [foe for foe in view.battle.foes if DIAMOND.distance(hero.at, foe.at) <= _NEAR]


def _walks_on(view: View, hero: Unit) -> bool:
    """Whether to leave a hero to its order to run or to escort, rather than have it fight."""
    standing, board = view.members[hero.id].standing, view.battle.board
    if standing is None or standing.kind != "escort" or view.crystal_at is None:
        return bool(standing and standing.kind == "run")
    if board.grip_on(hero) == "held" or not view.crystal.bearer:
        return False
    if hero.id == view.crystal.bearer:
        return True
    if any(board.grip_on(other) == "held" for other in board.heroes):
        return False
    is_astray = DIAMOND.distance(hero.at, view.crystal_at) > _LEASH
    is_last_stretch = view.exit and view.rooms[view.exit.room].holds(view.crystal_at)
    return bool(is_astray or is_last_stretch or not foes_near(view, hero))
