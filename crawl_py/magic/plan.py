"""Where magic lands. The cursor, the bot and the rules all ask `plan`, which rolls no dice."""

from collections.abc import Iterable
from typing import assert_never

from attrs import frozen

from crawl_py.content.magic import Annulus, Bolt, Burst, Caster, Magic, Spot, Star, Wisps
from crawl_py.engine.board import Board, Figure
from crawl_py.geometry.point import Cells, Point
from crawl_py.geometry.rays import ray
from crawl_py.geometry.shapes import annulus, disc
from crawl_py.geometry.sight import SIGHT
from crawl_py.magic.homing import perches, route_to_foe


@frozen
class Plan:
    """`victims` are those it may hurt, nearest first. A `problem` says why it cannot be cast."""

    cells: Cells = frozenset()
    victims: tuple[Figure, ...] = ()
    flight: tuple[Point, ...] = ()
    problem: str = ""

    def foes_of(self, caster: Figure) -> list[Figure]:
        return [victim for victim in self.victims if victim.side != caster.side]

    def friends_of(self, caster: Figure) -> list[Figure]:
        return [victim for victim in self.victims if victim.side == caster.side]


def plan(board: Board, caster: Figure, magic: Magic, power: int, aim: Point | None = None) -> Plan:
    """No effect leaves the cells that its caster can reach, so a preview is never a guess."""
    origin, shape = caster.at, magic.shape
    reach = board.outlook(origin).reach
    length = range_of(caster, magic, power)
    flight: list[Point] = []
    match shape:
        case Caster():
            return Plan(frozenset({origin}))
        case Wisps():
            return _plan_wisps(board.without_concealed(), caster, shape.count, length)
        case Annulus():
            cells = annulus(origin, shape.inner, shape.outer, board.metric) & reach
        case Star():
            rays = (_ray(board, origin, origin.plus(step), length) for step in board.metric.steps)
            cells = frozenset(cell for spoke in rays for cell in spoke)
        case Spot():
            return _plan_spot(board.without_concealed(), caster, aim, length)
        case Bolt() | Burst():
            if aim is None or aim == origin:
                return Plan(problem="Aim at something other than yourself.")
            flight = _flight(board, caster, magic, aim, length)
            if not flight:
                return Plan(problem="Something solid is in the way.")
            cells = frozenset(flight)
            if isinstance(shape, Burst):
                blast = disc(flight[-1], shape.radius, board.metric)
                cells = blast & board.outlook(flight[-1]).reach & reach
        case _:
            assert_never(shape)
    return Plan(cells, _victims(board, caster, magic, cells), tuple(flight))


def range_of(caster: Figure, magic: Magic, power: int) -> int:
    """How far the shape goes. Far-casting adds one to destructive missiles, but not to a touch."""
    shape = magic.shape
    match shape:
        case Caster():
            return 0
        case Annulus():
            return shape.outer
        case Wisps():
            return shape.steps.typical(power)
    length = shape.range.typical(power)
    extended = length > 1 and magic.damage is not None and "far-casting" in caster.stats.traits
    return min(SIGHT, length + extended)


def is_spared(figure: Figure, magic: Magic) -> bool:
    return any(trait in figure.stats.traits for trait in magic.spares)


def _victims(board: Board, caster: Figure, magic: Magic, cells: Cells) -> tuple[Figure, ...]:
    hit = (f for cell, f in board.bodies().items() if cell in cells and not is_spared(f, magic))
    return tuple(sorted(hit, key=lambda f: (board.metric.distance(caster.at, f.at), f.id)))


def _ray(board: Board, origin: Point, toward: Point, length: int) -> list[Point]:
    """A line may clip the corner of a cell that is out of sight. It passes, and does nothing."""
    outlook = board.outlook(origin)
    cells = ray(origin, toward, length, lambda cell: cell not in outlook.barriers)
    return [c for c in cells if c in outlook.reach and board.metric.distance(origin, c) <= length]


def _flight(board: Board, caster: Figure, magic: Magic, aim: Point, length: int) -> list[Point]:
    cells = _ray(board, caster.at, aim, length)
    if isinstance(magic.shape, Bolt) and magic.shape.pierces:
        return cells
    stops = {cell for cell, body in board.bodies().items() if not is_spared(body, magic)}
    if isinstance(magic.shape, Burst):
        stops.add(aim)
    return _up_to(cells, stops)


def _up_to(cells: list[Point], stops: Iterable[Point]) -> list[Point]:
    last = min((cells.index(stop) for stop in stops if stop in cells), default=len(cells))
    return cells[: last + 1]


def _plan_spot(board: Board, caster: Figure, aim: Point | None, length: int) -> Plan:
    if aim is None or aim not in board.outlook(caster.at).reach:
        return Plan(problem="You need a clear line to an open cell.")
    if board.metric.distance(caster.at, aim) > length:
        return Plan(problem="That is out of range.")
    if aim in board.bodies() or board.grid[aim].water == "deep":
        return Plan(problem="There is no room there.")
    return Plan(frozenset({aim}))


def _plan_wisps(board: Board, caster: Figure, count: int, steps: int) -> Plan:
    """The victims are those that the wisps will go for, if nobody moves."""
    starts = perches(board, caster)[:count]
    if not starts:
        return Plan(problem="There is no room beside you.")
    routes = [route_to_foe(board, caster, start) for start in starts]
    hits = [route for route in routes if 0 < len(route) <= steps]
    bodies = board.bodies()
    victims = tuple(bodies[cell] for cell in dict.fromkeys(route[-1] for route in hits))
    return Plan(frozenset(starts), victims, tuple(cell for route in hits for cell in route))
