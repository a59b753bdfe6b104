"""The Summoner's abilities. What the summons go on to do is in `allies`."""

from crawl_py.engine.commands import Refusal
from crawl_py.expedition.tactics.abilities.attempt import Attempt, by_name
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.effects import WHOLE, Plan, hit
from crawl_py.expedition.tactics.ground import around, distance
from crawl_py.expedition.tactics.kinds import summon_kinds
from crawl_py.expedition.tactics.lines import Path, area, steps_along
from crawl_py.geometry.point import Point


def summons_of(board: Board, hero: int, ability: str) -> list[Unit]:
    """A hero's summons of one ability, oldest first."""
    return [
        unit
        for unit in board.units.values()
        if unit.summon and unit.summon.owner == hero and unit.summon.ability == ability
    ]


def doom_scarab(it: Attempt) -> Plan:
    it.check_range()
    flies, unit = bool(it["flies"]), it.board.seen_at(it.aim)
    foe = unit if unit and unit.side != it.hero.side else None
    if not foe and it.aim not in it.board.ground.footing(flies):
        raise Refusal("A scarab cannot go there.")
    bite = hit(it.hero, foe, it["damage"] * WHOLE).summary if foe else it["damage"]
    note = f"From next turn it runs {it['speed']} a turn, and bites for {bite}."
    return Plan(cells=(it.aim,), site=_side_toward_aim(it, flies), note=note)


def roving_eye(it: Attempt) -> Plan:
    if dire := _make_dire(it):
        return dire
    if it.aim not in it.board.grid:
        raise Refusal("That is off the map.")
    site = _side_toward_aim(it, flies=True)
    return Plan(cells=(it.aim,), site=site, note="From next turn it flies there.")


def plant(it: Attempt) -> Plan:
    """A wall, a monkey or a tree, on the cell aimed at."""
    if dire := _make_dire(it):
        return dire
    it.check_line()
    it.check_empty()
    if it.aim in it.board.walls:
        raise Refusal("A magic wall is there.")
    full = len(summons_of(it.board, it.hero.id, it.ability.id)) >= it["limit"]
    cells = _aura(it, it.numbers.get("radius", 0))
    note = "The oldest will vanish." if full else ""
    return Plan(cells=cells, flight=it.flight, site=it.aim, wings=_wings(it), note=note)


def _wings(it: Attempt) -> Path:
    """A wide wall lies across the way from its summoner, on those of its cells that are free."""
    if not it.numbers.get("wide"):
        return ()
    way = steps_along(it.aim.minus(it.hero.at))[0]
    beside = it.aim.plus(Point(way.y, way.x)), it.aim.minus(Point(way.y, way.x))
    return tuple(c for c in beside if it.board.has_room(c) and c not in it.board.walls)


def _make_dire(it: Attempt) -> Plan | None:
    standing = [u for u in summons_of(it.board, it.hero.id, it.ability.id) if it.aim in u.cells]
    if not standing:
        return None
    if standing[0].kind == it.ability.dire:
        raise Refusal("It is already dire.")
    note = f"It becomes the {summon_kinds()[it.ability.dire].name}, for 1 Dire Soul."
    cells = _aura(it, it.numbers.get("dire_radius", 0))
    return Plan(cells=cells, site=standing[0].at, cost={"dire": 1}, note=note)


def _aura(it: Attempt, radius: int) -> Path:
    return area(it.board.ground, it.aim, radius, square=True)


def _side_toward_aim(it: Attempt, flies: bool) -> Point:
    board = it.board
    free = [c for c in around(it.hero.at) if board.has_room(c, flies) and c not in board.walls]
    if not free:
        raise Refusal(f"There is no room beside {it.hero.name}.")
    return min(free, key=lambda cell: distance(cell, it.aim))


PLANNERS = by_name(doom_scarab, roving_eye)
PLANNERS |= dict.fromkeys(("magic-wall", "sledge-monkey", "living-tree"), plant)
