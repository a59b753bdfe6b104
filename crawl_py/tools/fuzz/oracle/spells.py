"""Where a spell, or one stage of it, should land: its shape, at its range, among creatures."""

import math
from collections.abc import Iterable, Mapping
from typing import TypeVar, assert_never

from attrs import evolve, field

from crawl_py.content import magic as kinds
from crawl_py.content import shapes as shape_kinds
from crawl_py.content.gods import Grade
from crawl_py.content.magic import Magic, Spell
from crawl_py.core.records import frozen
from crawl_py.tools.fuzz.arena import DEEP_WATER, Arena, Cell, Role
from crawl_py.tools.fuzz.oracle import pictures, shapes
from crawl_py.tools.fuzz.oracle.bounces import bouncing_ray
from crawl_py.tools.fuzz.oracle.dice import middle
from crawl_py.tools.fuzz.oracle.grades import regraded
from crawl_py.tools.fuzz.oracle.lines import (
    SIGHT,
    as_the_crow_flies,
    distance,
    neighbours,
    reach,
    sees,
)
from crawl_py.tools.fuzz.oracle.routes import Routes

E = TypeVar("E")

MOST_HITS = 2
_AIMED_AT_A_CELL = (
    shape_kinds.Bolt | shape_kinds.Burst | shape_kinds.Homing | shape_kinds.Smite
    | shape_kinds.Spot | shape_kinds.Planted | shape_kinds.Tunnel
)  # fmt: skip
CARRIED = (
    shape_kinds.Wisps | shape_kinds.Homing | shape_kinds.Planted | shape_kinds.Familiar
    | shape_kinds.Fringe | shape_kinds.Ring
)  # fmt: skip
_WITHOUT_VICTIMS = (
    shape_kinds.Caster | shape_kinds.Spot | shape_kinds.Beside | shape_kinds.Familiar
    | shape_kinds.Tunnel
)  # fmt: skip


@frozen
class Situation:
    """An arena's ground, who is on it besides the caster, and what earlier spells have left."""

    arena: Arena
    bodies: Mapping[Cell, Role]
    caster: Role
    hovering: frozenset[Cell] = frozenset()  # Wisps and the like, which stop nothing.
    poisoned: frozenset[Cell] = frozenset()
    fuel: frozenset[Cell] = frozenset()
    hard: frozenset[Cell] = frozenset()  # Rock that is coated, and cannot be dug.
    grades: tuple[Grade, ...] = ()

    def as_known(self) -> "Situation":
        known = {cell: role for cell, role in self.bodies.items() if "invisible" not in role.traits}
        return evolve(self, bodies=known) if len(known) < len(self.bodies) else self


@frozen
class Forecast:
    """`hits` has a cell once for each time that its creature may be hit.

    `percents` is its strength on each cell where that is not 100, `walls` are those that it coats,
    allies come on `arrivals`, and a blast lies around its `middle`.
    """

    cells: frozenset[Cell] = frozenset()
    hits: tuple[Cell, ...] = ()
    path: tuple[Cell, ...] = ()
    refused: bool = False
    percents: Mapping[Cell, int] = field(factory=dict)
    walls: frozenset[Cell] = frozenset()
    arrivals: frozenset[Cell] = frozenset()
    middle: Cell | None = None

    def at_percent(self, percent: int) -> list[Cell]:
        return sorted(c for c in {*self.cells, *self.hits} if self.percents.get(c, 100) == percent)


REFUSED = Forecast(refused=True)


def power_of(spell: Spell, power: int) -> int:
    """What a caster's power comes to in this spell. All other functions take the result."""
    power = min(power, spell.cap)
    if 0 < spell.stepdown < power:
        return math.floor(spell.stepdown * math.log2(1 + power / spell.stepdown))
    return power


def length_of(spell: Magic, power: int, vehumet: bool) -> int:
    shape = spell.shape
    match shape:
        case shape_kinds.Caster():
            return 0
        case shape_kinds.Beside() | shape_kinds.Familiar():
            return 1
        case shape_kinds.Chain() | shape_kinds.Tainted():
            return SIGHT
        case shape_kinds.Annulus() | shape_kinds.Ring():
            return shape.outer
        case shape_kinds.Fringe():
            return shape.radius
        case shape_kinds.Wisps():
            return middle(shape.steps, power)
        case shape_kinds.Pattern():
            drawn = max(map(pictures.extent, filter(None, (shape.rows, shape.diagonal))))
            return min(SIGHT, middle(shape.range, power)) if shape.range else drawn
    length = middle(shape.range, power)
    is_destructive = any(isinstance(effect, kinds.Damage) for effect in spell.effects)
    return min(SIGHT, length + 1 if vehumet and is_destructive and length > 1 else length)


def is_anchored(spell: Magic) -> bool:
    """Whether the caster's cell places it, so that an aim gives at most a direction."""
    if target_of(spell):
        return True
    if isinstance(spell.shape, shape_kinds.Pattern):
        return spell.shape.aim != "cell"
    return not isinstance(spell.shape, _AIMED_AT_A_CELL)


def target_of(spell: Magic) -> str | None:
    return getattr(spell.shape, "target", None)


def only_pulls(spell: Magic) -> bool:
    return [type(effect) for effect in spell.effects] == [kinds.Pull]


def is_aimed(spell: Magic) -> bool:
    """By its caster."""
    if target_of(spell):
        return False
    if isinstance(spell.shape, shape_kinds.Pattern):
        return spell.shape.aim != "none"
    return isinstance(spell.shape, _AIMED_AT_A_CELL | shape_kinds.Cone)


def has_victims(spell: Magic) -> bool:
    """Magic without any works on its caster. A picture that only summons hits nobody."""
    if isinstance(spell.shape, shape_kinds.Pattern):
        return {type(effect) for effect in spell.effects} != {kinds.Summon}
    return not isinstance(spell.shape, _WITHOUT_VICTIMS)


def first_of(spell: Magic, kind: type[E]) -> E | None:
    return next((effect for effect in spell.effects if isinstance(effect, kind)), None)


def percent_by_distance(spell: Magic, steps: int) -> int:
    marks = spell.by_distance
    return pictures.PERCENT[marks.ljust(steps, marks[-1])[steps - 1]] if marks and steps else 100


def is_spared(spell: Magic, role: Role) -> bool:
    if spell.only and spell.only not in role.traits:
        return True
    return (spell.spares_allies and role.ally) or any(t in spell.spares for t in role.traits)


def forecast(now: Situation, spell: Magic, power: int, aim: Cell | None) -> Forecast:
    expected = _landing(now, spell, power, aim)
    if spell.by_distance:
        cells, origin = (*expected.cells, *expected.hits), now.arena.caster
        percents = {cell: percent_by_distance(spell, distance(origin, cell)) for cell in cells}
        expected = evolve(expected, percents=percents)
    if now.grades and has_victims(spell) and not isinstance(spell.shape, CARRIED):
        drawn = {cell: expected.percents.get(cell, 100) for cell in expected.cells}
        percents = {cell: regraded(now.arena, now.grades, cell, drawn[cell]) for cell in drawn}
        expected = evolve(expected, percents=percents)
    if only_pulls(spell):
        foes = (cell for cell in expected.hits if not now.bodies.get(cell, now.caster).ally)
        expected = evolve(expected, hits=tuple(foes))
    seeks = isinstance(spell.shape, shape_kinds.Wisps | shape_kinds.Homing | shape_kinds.Familiar)
    if (summon := first_of(spell, kinds.Summon)) and not seeks:
        ranked = _room_for_allies(now.as_known(), spell, expected)
        expected = evolve(expected, arrivals=frozenset(ranked[: summon.limit]))
    return expected


def _room_for_allies(now: Situation, spell: Magic, expected: Forecast) -> list[Cell]:
    """Of a picture, the strongest free cells go first, and then those nearest to a foe."""
    arena, cells = now.arena, sorted(expected.cells)
    if not isinstance(spell.shape, shape_kinds.Pattern):
        return cells
    foes = [c for c, role in now.bodies.items() if not role.ally and sees(arena, arena.caster, c)]
    return sorted(
        (c for c in cells if c not in (*now.bodies, arena.caster) and arena.glyph(c) != DEEP_WATER),
        key=lambda c: (
            -expected.percents[c],
            min((as_the_crow_flies(c, foe) for foe in foes), default=0),
        ),
    )


def _landing(now: Situation, spell: Magic, power: int, aim: Cell | None) -> Forecast:
    arena, shape = now.arena, spell.shape
    length = length_of(spell, power, arena.vehumet)
    match shape:
        case shape_kinds.Caster():
            return Forecast(frozenset({arena.caster}))
        case shape_kinds.Wisps() | shape_kinds.Beside() | shape_kinds.Familiar():
            return _beside(now.as_known(), spell, shape, length)
        case shape_kinds.Annulus():
            return over(now, spell, shapes.annulus(arena, shape.inner, shape.outer))
        case shape_kinds.Ring():
            return over(now, spell, shapes.annulus(arena, 1, 1))
        case shape_kinds.Star(bounces=True):
            rays = (bouncing_ray(arena, aim, length) for aim in neighbours(arena.caster))
            path = sorted(cell for ray in rays for cell in ray if cell != arena.caster)
            return evolve(over(now, spell, path), path=tuple(path))
        case shape_kinds.Star():
            return over(now, spell, shapes.star(arena, length))
        case shape_kinds.Fringe():
            walls = shapes.coated_walls(arena, length)
            expected = evolve(over(now, spell, shapes.fringe(arena, length)), walls=walls)
            return expected if walls else REFUSED
        case shape_kinds.Chain():
            return over(now, spell, _arcs(now, spell, middle(shape.arcs, power)))
        case shape_kinds.Tainted():
            tainted = now.fuel | now.poisoned.intersection(now.bodies)
            return over(now, spell, shapes.annulus(arena, 1, SIGHT) & tainted)
        case shape_kinds.Pattern(aim="none"):
            return _drawn(now, spell, pictures.marks(arena, shape.rows, (), pictures.NORTH, None))
    if aim is None or distance(arena.caster, aim) < getattr(shape, "min_range", 1):
        return REFUSED
    is_near = aim in reach(arena) and distance(arena.caster, aim) <= length
    is_empty = is_near and aim not in now.as_known().bodies and arena.glyph(aim) != DEEP_WATER
    match shape:
        case shape_kinds.Pattern():
            way = pictures.facing(arena.caster, aim, bool(shape.diagonal))
            if (centre := aim if shape.aim == "cell" else None) and not is_near:
                return REFUSED
            percents = pictures.marks(arena, shape.rows, shape.diagonal, way, centre)
            return evolve(_drawn(now, spell, percents), middle=centre)
        case shape_kinds.Cone():
            return over(now, spell, shapes.cone(arena, aim, length))
        case shape_kinds.Smite():
            blast = shapes.disc(arena, aim, shape.radius)
            return evolve(over(now, spell, blast), middle=aim) if is_near else REFUSED
        case shape_kinds.Spot():
            return Forecast(frozenset({aim})) if is_empty else REFUSED
        case shape_kinds.Planted():
            blast = shapes.disc(arena, aim, shape.radius)
            return evolve(over(now, spell, blast), path=(aim,)) if is_empty else REFUSED
        case shape_kinds.Tunnel():
            path = shapes.tunnel(arena, aim, length, now.hard)
            return Forecast(frozenset(path), path=tuple(path))
        case shape_kinds.Bolt() | shape_kinds.Burst() | shape_kinds.Homing():
            return _missile(now, spell, aim, length)
        case _:
            assert_never(shape)


def over(now: Situation, spell: Magic, cells: Iterable[Cell]) -> Forecast:
    cells = sorted(cells)
    bodies = {**now.bodies, now.arena.caster: now.caster}
    victims = [c for c in sorted(set(cells)) if c in bodies and not is_spared(spell, bodies[c])]
    hits = (cell for cell in victims for _ in range(min(MOST_HITS, cells.count(cell))))
    return Forecast(frozenset(cells), tuple(hits))


def _drawn(now: Situation, spell: Magic, percents: Mapping[Cell, int]) -> Forecast:
    expected = over(now, spell, percents) if has_victims(spell) else Forecast(frozenset(percents))
    return evolve(expected, percents=percents)


def _arcs(now: Situation, spell: Magic, hops: int) -> set[Cell]:
    """Every body within so many hops of a neighbour. No arc goes on from one who resists."""
    damage = first_of(spell, kinds.Damage)
    arena, element = now.arena, damage.element if damage else "physical"
    bodies = reach(arena).intersection(now.bodies)
    passing = [
        cell
        for cell in bodies
        if element not in now.bodies[cell].resists and not is_spared(spell, now.bodies[cell])
    ]
    sources = shapes.walk(arena.caster, passing, hops)
    struck = {cell for source in sources for cell in neighbours(source) if cell in bodies}
    return {*struck, *shapes.annulus(arena, 1, 1)} - {arena.caster}


def _missile(now: Situation, spell: Magic, aim: Cell, length: int) -> Forecast:
    shape = spell.shape
    bounces = isinstance(shape, shape_kinds.Bolt) and shape.bounces
    pierces = isinstance(shape, shape_kinds.Bolt) and (shape.pierces or bounces)
    # It flies over all that is within its least range, but for an orb, which cannot.
    least = 1 if isinstance(shape, shape_kinds.Homing) else getattr(shape, "min_range", 1)
    path: list[Cell] = []
    for cell in (bouncing_ray if bounces else shapes.ray)(now.arena, aim, length):
        if not path and least > 1 and distance(now.arena.caster, cell) < least:
            continue
        path.append(cell)
        if not pierces and cell in now.bodies and not is_spared(spell, now.bodies[cell]):
            break
        if isinstance(shape, shape_kinds.Burst) and cell == aim:
            break
    if not path:
        return REFUSED
    if isinstance(shape, shape_kinds.Burst):
        blast = shapes.disc(now.arena, path[-1], shape.radius)
        return evolve(over(now, spell, blast), path=tuple(path), middle=path[-1])
    return evolve(over(now, spell, path), path=tuple(path))


def _beside(
    now: Situation,
    spell: Magic,
    shape: shape_kinds.Wisps | shape_kinds.Beside | shape_kinds.Familiar,
    steps: int,
) -> Forecast:
    """The free neighbours with the shortest flight to a foe, through free cells in reach."""
    arena, flies = now.arena, isinstance(shape, shape_kinds.Wisps)
    routes = Routes(arena, now.bodies)
    room = [
        cell
        for cell in neighbours(arena.caster)
        if cell in routes.free - now.hovering and (flies or arena.glyph(cell) != DEEP_WATER)
    ]
    count = 1 if isinstance(shape, shape_kinds.Familiar) else shape.count
    if not (starts := sorted(room, key=routes.rank)[:count]):
        return REFUSED
    flights = [way for way in map(routes.route, starts) if flies and 0 < len(way) <= steps]
    ends = sorted(way[-1] for way in flights)
    struck = over(now, spell, ends).hits
    hits = tuple(end for end in ends if end in struck)  # Unlike bounces, every wisp counts.
    return Forecast(frozenset(starts), hits, tuple(cell for way in flights for cell in way))
