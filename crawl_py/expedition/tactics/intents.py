"""The attacks that foes have committed to: their cells, and whom they would hit.

The screen, the bot and the rules all ask here, so what is shown is what lands.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.effects import percent_taken
from crawl_py.expedition.tactics.ground import around
from crawl_py.expedition.tactics.kinds import Attack
from crawl_py.expedition.tactics.lines import Path, area, is_clear
from crawl_py.geometry.point import Point


class ShownAttack(NamedTuple):
    """`damage` is before its victims' guard, and rounded up, since a warning assumes the worst."""

    foe: Unit
    attack: Attack
    cells: Path
    damage: int


def attack_cells(board: Board, attack: Attack, origin: Point, aim: Point) -> Path:
    """`aim` is an offset from the attacker, so an attack goes along with a foe that is moved."""
    ground, front = board.ground, origin.plus(aim)
    match attack.shape:
        case "arc":
            side = Point(aim.y, aim.x)
            cells: Path = front, front.plus(side), front.minus(side)
        case "ring":
            cells = around(origin)
        case "line":
            return tuple(_line(board, origin, aim, attack.range))
        case "blast":
            is_open = front in ground.open and is_clear(ground, origin, front)
            cells = area(ground, front, attack.radius) if is_open else ()
    return tuple(cell for cell in cells if cell in ground.open and cell != origin)


def _line(board: Board, origin: Point, way: Point, length: int) -> Iterator[Point]:
    """It passes bodies, but not ice, nor a magic wall unless somebody in that will break it."""
    for n in range(1, length + 1):
        cell = origin.plus(way, n)
        if cell not in board.ground.open:
            return
        yield cell
        body, wall = board.bodies.get(cell), board.walls.get(cell)
        if body and "frozen" in body.conditions:
            return
        if wall and all(board.bodies.get(part, wall) is wall for part in wall.cells):
            return


def shown_attack(board: Board, foe: Unit) -> ShownAttack | None:
    intent = foe.intent
    if intent is None or _dies_of_poison_first(foe):
        return None
    attack = intent.attack
    damage = -(-(attack.damage + foe.bonus.damage) * foe.power // 100)
    return ShownAttack(foe, attack, attack_cells(board, attack, foe.at, intent.aim), damage)


def shown_attacks(board: Board) -> list[ShownAttack]:
    return [shown for foe in board.foes if (shown := shown_attack(board, foe))]


def _dies_of_poison_first(foe: Unit) -> bool:
    poison = foe.conditions.get("poisoned")
    if poison is None:
        return False
    school = poison.source.label if poison.source else ""
    return poison.doses[0] * percent_taken(foe, school) // 100 >= foe.hp


def victims(board: Board, cells: Path) -> list[Unit]:
    """Whoever stands on these cells, of either side. A wide wall counts once."""
    units = filter(None, map(board.unit_at, cells))
    return list({unit.id: unit for unit in units}.values())


def after_guard(unit: Unit, damage: int) -> int:
    return -(-damage * (100 - unit.guard) // 100)


def incoming(board: Board) -> Mapping[int, int]:
    """The most that each unit would lose if the phase ended now, with protectors taking theirs."""
    covers = {
        hero.id: hero.conditions["protecting"].amount
        for hero in board.heroes
        if "protecting" in hero.conditions and not hero.is_helpless
    }
    losses: dict[int, int] = {}
    for shown in shown_attacks(board):
        for victim in victims(board, shown.cells):
            beside = board.units_in(around(victim.at), victim.side)
            if protector := next((unit for unit in beside if covers.get(unit.id)), None):
                covers[protector.id] -= 1
            taker = protector or victim
            losses[taker.id] = losses.get(taker.id, 0) + after_guard(taker, shown.damage)
    return losses
