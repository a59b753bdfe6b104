"""Where magic lands. The cursor, the bot and the rules all ask `plan`, which rolls no dice."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import dropwhile
from math import inf
from typing import assert_never

from crawl_py.content import shapes
from crawl_py.content.magic import Magic
from crawl_py.content.pictures import NORTH, STRONG, WEAK
from crawl_py.core.records import quick_evolve
from crawl_py.crawl.board import Board, Figure, ids_of
from crawl_py.crawl.magic import areas
from crawl_py.crawl.magic.chances import earths_arcs
from crawl_py.crawl.magic.homing import free_cells_beside, route_to_foe
from crawl_py.crawl.magic.immunity import immune_among
from crawl_py.crawl.magic.outcome import Plan, Stage, sum_of
from crawl_py.crawl.magic.pulling import Landings, in_pulling_order, landings_of
from crawl_py.crawl.magic.victims import affected_among, is_spared, victims_in
from crawl_py.crawl.rules.combat.grades import graded
from crawl_py.crawl.rules.dungeon.ground import is_focused
from crawl_py.geometry.offset_bits import bits_of, disc_bits
from crawl_py.geometry.point import NO_CELLS, Cells, Point, squared_distance
from crawl_py.geometry.shapes import cone
from crawl_py.geometry.sight import SIGHT


class _Impossible(Exception):
    pass


def plan(board: Board, caster: Figure, magic: Magic, power: int, aim: Point | None = None) -> Plan:
    """No effect leaves the cells that its caster can reach, so a preview is never a guess.

    Magic that aims itself takes no notice of `aim`.
    """
    if magic.shape.target:
        aim = _own_aim(board.without_concealed(), caster, magic, power)
        if aim is None:
            return Plan(problem="No foe that it could affect is in range. Get nearer to one.")
    return plan_at(board, caster, magic, power, aim)


def plan_at(board: Board, caster: Figure, magic: Magic, power: int, aim: Point | None) -> Plan:
    """As `plan`, but magic that aims itself has chosen `aim` already."""
    if magic.needs_corpse and board.corpses.isdisjoint(board.outlook(caster.at).reach):
        return Plan(problem="There is no corpse in reach. Cast it near a fresh kill.")
    outcome = (_plan_stages if magic.is_staged else _plan_stage)(board, caster, magic, power, aim)
    if magic.shape.target and not outcome.problem:
        outcome = quick_evolve(outcome, target=aim)
    return quick_evolve(outcome, is_charged=True) if magic.charge else outcome


def _own_aim(board: Board, caster: Figure, magic: Magic, power: int) -> Point | None:
    """A tie goes to the foe with least HP, then the northmost, then the westmost."""
    shape, origin, metric = magic.shape, caster.at, board.metric
    reach, length = board.outlook(origin).reach, range_of(caster, magic, power)
    radius = shape.blast_radius or 0
    away = {f.id: metric.distance(origin, f.at) for f in board.figures if f.at in reach}
    near = [f for f in board.figures if away.get(f.id, inf) <= length + radius and f.tangible]
    affected = affected_among(board, caster, magic, power, near)
    foes = [figure for figure in affected if figure.side != caster.side]
    foes_at = {foe.at for foe in foes}
    friends_at = {figure.at for figure in affected if figure.side == caster.side}
    is_plain_blast = isinstance(shape, shapes.Smite) and not magic.is_staged

    def caught(aim: Point) -> tuple[int, int]:
        """How many foes, and how many friends. A plain blast needs no plan to tell."""
        if is_plain_blast:
            cells = areas.blast(board, caster.at, aim, radius)
            return len(cells & foes_at), len(cells & friends_at)
        outcome = plan_at(board, caster, magic, power, aim)
        return len(outcome.foes_of(caster)), len(outcome.friends_of(caster))

    def rank(foe: Figure) -> tuple[int, ...]:
        distance, tie = away[foe.id], (foe.hp, foe.at.y, foe.at.x)
        if shape.target != "densest":
            return distance if shape.target == "nearest" else -distance, *tie
        foes_caught, friends_caught = caught(foe.at)
        return -foes_caught, friends_caught, distance, *tie

    in_range = [foe for foe in foes if shape.min_range <= away[foe.id] <= length]
    if in_range and is_plain_blast and shape.target == "densest":
        # A wall only takes foes out of a blast, so most can be ruled out as if there were none.
        discs, prey = disc_bits(radius, length, metric), bits_of(foes_at, origin)
        most = {f.at: (discs[f.at.minus(origin)] & prey).bit_count() for f in in_range}
        to_beat, _ = caught(max(most, key=most.__getitem__))
        in_range = [foe for foe in in_range if most[foe.at] >= to_beat]
    return min(in_range, key=rank).at if in_range else None


def _plan_stages(board: Board, caster: Figure, magic: Magic, power: int, aim: Point | None) -> Plan:
    """Only a problem with the spell's own shape stops it. Another stage with one has no cells."""
    stages, now = [], board
    for part in magic.stages:
        outcome = _plan_stage(now, caster, part, power, aim)
        if outcome.problem and part.shape == magic.shape:
            return outcome
        stages.append(Stage(part, now, outcome))
        now = now.with_moved(outcome.landings) if outcome.landings else now
    return sum_of(tuple(stages), board, caster)


def _plan_stage(board: Board, caster: Figure, magic: Magic, power: int, aim: Point | None) -> Plan:
    try:
        outcome = _plan(board, caster, magic, power, aim)
    except _Impossible as problem:
        return Plan(problem=str(problem))
    if magic.by_distance:
        outcome = _by_distance(board, caster, magic, outcome)
    if caster.grades and magic.hostile and not magic.shape.delayed:
        outcome = with_grades(board, caster, outcome)
    if is_focused(board.grid[caster.at], magic):
        outcome = outcome.all_strong()
    if magic.summon and not isinstance(magic.shape, shapes.Wisps | shapes.Homing | shapes.Familiar):
        outcome = quick_evolve(outcome, arrivals=_arrivals(board, caster, magic, outcome))
    victims, pulling = outcome.victims, NO_CELLS
    if magic.only_pulls:
        victims, pulling = tuple([v for v in victims if v.side != caster.side]), outcome.cells
    immune = tuple(immune_among(board, magic, power, victims))
    if not (immune or magic.pull):
        return outcome
    unmoved = ids_of(immune)
    foes = [victim for victim in victims if victim.side != caster.side and victim.id not in unmoved]
    landings = _landings(board, caster, magic, power, outcome, foes)
    return quick_evolve(outcome, victims=victims, immune=immune, pulling=pulling, landings=landings)


def _by_distance(board: Board, caster: Figure, magic: Magic, outcome: Plan) -> Plan:
    distance, origin = board.metric.distance, caster.at
    rings: defaultdict[int, list[Point]] = defaultdict(list)
    for cell in outcome.cells.union([victim.at for victim in outcome.victims]):
        rings[distance(origin, cell)].append(cell)
    by_strength: defaultdict[int, list[Point]] = defaultdict(list)
    for away, cells in rings.items():
        by_strength[magic.strength_at(away)] += cells
    weak, strong = frozenset(by_strength[WEAK]), frozenset(by_strength[STRONG])
    return quick_evolve(outcome, weak=weak, strong=strong)


def foresee_pull(board: Board, caster: Figure, magic: Magic, power: int, outcome: Plan) -> Landings:
    """Of those of the plan's victims who are on this board."""
    foes = [foe for foe in outcome.foes_of(caster) if foe.at in board.bodies()]
    return _landings(board, caster, magic, power, outcome, foes)


def _landings(
    board: Board, caster: Figure, magic: Magic, power: int, outcome: Plan, foes: list[Figure]
) -> Landings:
    """What a carrier does is not foreseen."""
    if not (foes and magic.pull) or magic.shape.delayed:
        return ()
    goal = outcome.middle if outcome.middle and magic.pull.toward == "middle" else caster.at
    foes = in_pulling_order(foes, goal)
    foes += [foe for foe in foes if outcome.times_hit(foe) > 1] if outcome.flight else []
    return landings_of(board, caster, foes, goal, magic.pull.cells.typical(power))


def with_grades(board: Board, attacker: Figure, outcome: Plan) -> Plan:
    """With each cell as strong as the attacker's god makes it."""
    if not attacker.grades:
        return outcome
    grades, origin, walls = attacker.grades, attacker.at, board.outlook(attacker.at).barriers
    strengths = {c: graded(grades, walls, origin, c, outcome.strength_at(c)) for c in outcome.cells}
    weak, strong = _weak_and_strong(strengths)
    return quick_evolve(outcome, weak=weak, strong=strong)


def _weak_and_strong(strengths: Mapping[Point, int]) -> tuple[Cells, Cells]:
    weak = frozenset([cell for cell, strength in strengths.items() if strength == WEAK])
    strong = frozenset([cell for cell, strength in strengths.items() if strength == STRONG])
    return weak, strong


def _arrivals(board: Board, caster: Figure, magic: Magic, outcome: Plan) -> Cells:
    """Of a picture: its free cells that are strongest, and then nearest to a foe."""
    limit = magic.summon.limit if magic.summon else 0
    if not isinstance(magic.shape, shapes.Pattern):
        return frozenset(sorted(outcome.cells)[:limit])
    bodies = board.without_concealed().bodies()
    foes = [cell for cell, body in bodies.items() if body.side != caster.side]

    def rank(cell: Point) -> tuple[int, int, Point]:
        nearest = min((squared_distance(cell, foe) for foe in foes), default=0)
        return -outcome.strength_at(cell), nearest, cell

    free = (c for c in outcome.cells if c not in bodies and board.grid[c].water != "deep")
    return frozenset(sorted(free, key=rank)[:limit])


def _plan(board: Board, caster: Figure, magic: Magic, power: int, aim: Point | None) -> Plan:
    origin, shape, metric = caster.at, magic.shape, board.metric
    reach, length = board.outlook(origin).reach, range_of(caster, magic, power)
    flight: list[Point] = []
    walls: Cells = frozenset()
    middle = None
    if aim and shape.min_range > 1 and 0 < metric.distance(origin, aim) < shape.min_range:
        raise _Impossible("That is too close. Aim further off.")
    match shape:
        case shapes.Caster():
            return Plan(frozenset({origin}))
        case shapes.Spot():
            return Plan(frozenset({_empty_cell(board, caster, aim, length)}))
        case shapes.Beside() | shapes.Familiar():
            count = shape.count if isinstance(shape, shapes.Beside) else 1
            return Plan(frozenset(_room_beside(board, caster, count, on_foot=True)))
        case shapes.Wisps():
            return _plan_wisps(board.without_concealed(), caster, magic, shape.count, length)
        case shapes.Tunnel():
            flight = areas.tunnel(board, origin, _direction(origin, aim), length)
            return Plan(frozenset(flight), flight=tuple(flight))
        case shapes.Pattern():
            return _plan_pattern(board, caster, magic, shape, aim, length)
        case shapes.Annulus():
            cells = areas.ring(board, origin, shape.inner, shape.outer)
        case shapes.Ring():
            cells = areas.ring(board, origin, 1, 1)
        case shapes.Star(bounces=True):
            flight = areas.rebounds(board, origin, length)
            cells = frozenset(flight)
        case shapes.Star():
            rays = (areas.beam(board, origin, origin.plus(step), length) for step in metric.steps)
            cells = frozenset(cell for spoke in rays for cell in spoke)
        case shapes.Cone():
            cells = cone(origin, _direction(origin, aim), length, metric) & reach
        case shapes.Fringe():
            walls = areas.walls_near(board, origin, length)
            if not walls:
                raise _Impossible("No wall is near enough. Move to one.")
            cells = areas.beside(board, walls) & reach - {origin}
        case shapes.Chain():
            struck = victims_in(board, caster, magic, reach)
            conductors = frozenset(body.at for body in struck if not earths_arcs(magic, body))
            cells = areas.chain(board, origin, conductors, shape.arcs.typical(power))
        case shapes.Tainted():
            cells = areas.tainted(board, origin)
        case shapes.Smite():
            middle = _cell_in_reach(board, caster, _direction(origin, aim), length)
            cells = areas.blast(board, origin, middle, shape.radius)
        case shapes.Planted():
            flight = [_empty_cell(board, caster, aim, length)]
            cells = areas.blast(board, origin, flight[0], shape.radius)
        case shapes.Bolt() | shapes.Burst() | shapes.Homing():
            flight = flight_of(board, caster, magic, length, _direction(origin, aim))
            if not flight:
                raise _Impossible("Something solid is in the way. Aim elsewhere.")
            cells = frozenset(flight)
            if shape.blast_radius is not None:
                middle = flight[-1]
                cells = areas.blast(board, origin, middle, shape.blast_radius)
        case _:
            assert_never(shape)
    victims = victims_in(board, caster, magic, cells)
    return Plan(cells, victims, tuple(flight), walls=walls, middle=middle)


def range_of(caster: Figure, magic: Magic, power: int) -> int:
    """How far the shape goes. Far-casting adds one to destructive missiles, but not to a touch."""
    length = magic.shape.reach(power)
    if "far-casting" not in caster.stats.traits:
        return length
    destroys = any(stage.damage for stage in magic.stages if stage.shape == magic.shape)
    is_missile = isinstance(magic.shape, shapes.Ranged) and length > 1 and destroys
    return min(SIGHT, length + 1) if is_missile else length


def _direction(origin: Point, aim: Point | None) -> Point:
    if aim is None or aim == origin:
        raise _Impossible("Aim at something other than yourself.")
    return aim


def flight_of(board: Board, caster: Figure, magic: Magic, length: int, aim: Point) -> list[Point]:
    """A missile's path, up to whatever stops it. It flies over all within its `min_range`."""
    shape = magic.shape
    cells = (areas.ricochet if shape.ricochets else areas.beam)(board, caster.at, aim, length)
    if shape.min_range > 1 and not shape.delayed:
        distance = board.metric.distance
        cells = list(dropwhile(lambda cell: distance(caster.at, cell) < shape.min_range, cells))
    if not shape.stops_at_a_body:
        return cells
    bodies, bursts_at = board.bodies(), None if shape.blast_radius is None else aim
    for flown, cell in enumerate(cells, 1):
        if cell == bursts_at or (
            cell in bodies and not is_spared(bodies[cell], magic, caster.side)
        ):
            return cells[:flown]
    return cells


def _cell_in_reach(board: Board, caster: Figure, aim: Point | None, length: int) -> Point:
    if aim is None or aim not in board.outlook(caster.at).reach:
        raise _Impossible("You need a clear line to an open cell. Aim elsewhere.")
    if board.metric.distance(caster.at, aim) > length:
        raise _Impossible("That is out of range. Aim nearer.")
    return aim


def _empty_cell(board: Board, caster: Figure, aim: Point | None, length: int) -> Point:
    cell = _cell_in_reach(board, caster, aim, length)
    if cell in board.without_concealed().bodies() or board.grid[cell].water == "deep":
        raise _Impossible("There is no room there. Aim at an empty cell.")
    return cell


def _room_beside(board: Board, caster: Figure, count: int, *, on_foot: bool) -> list[Point]:
    free = free_cells_beside(board.without_concealed(), caster)
    cells = [cell for cell in free if not on_foot or board.grid[cell].water != "deep"]
    if not cells:
        raise _Impossible("There is no room beside you. Move into the open.")
    return cells[:count]


def _plan_pattern(
    board: Board,
    caster: Figure,
    magic: Magic,
    shape: shapes.Pattern,
    aim: Point | None,
    length: int,
) -> Plan:
    anchor, reach = caster.at, board.outlook(caster.at).reach
    picture = shape.facing(_direction(anchor, aim).minus(anchor) if shape.has_aim else NORTH)
    if shape.has_middle:
        anchor = _cell_in_reach(board, caster, aim, length)
        reach = areas.in_line_of(board, caster.at, anchor)
    marks = zip(anchor.plus_each(picture), picture.values(), strict=True)
    strengths = {cell: mark for cell, mark in marks if cell in reach}
    cells = frozenset(strengths)
    victims = victims_in(board, caster, magic, cells) if magic.hostile else ()
    weak, strong = _weak_and_strong(strengths)
    middle = anchor if shape.has_middle else None
    return Plan(cells, victims, weak=weak, strong=strong, middle=middle)


def _plan_wisps(board: Board, caster: Figure, magic: Magic, count: int, steps: int) -> Plan:
    """The victims are those that the wisps fly to, which they do before anybody moves."""
    starts = _room_beside(board, caster, count, on_foot=False)
    routes = [route_to_foe(board, caster, start) for start in starts]
    hits = [route for route in routes if 0 < len(route) <= steps]
    victims = victims_in(board, caster, magic, frozenset(route[-1] for route in hits))
    flight = tuple(cell for route in hits for cell in route)
    return Plan(frozenset(starts), victims, flight, most_hits=count)
