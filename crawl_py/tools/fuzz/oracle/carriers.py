"""Wisps, orbs, prisms and spheres: creatures that carry a spell."""

from copy import copy
from typing import Any

from attrs import evolve

from crawl_py.content import magic as kinds
from crawl_py.content import shapes as shape_kinds
from crawl_py.core.records import define
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.oracle import changes, deeds
from crawl_py.tools.fuzz.oracle.area_effects import affect_area, on_cells, room_near
from crawl_py.tools.fuzz.oracle.dice import middle
from crawl_py.tools.fuzz.oracle.effects import in_order, refund, try_to_hit
from crawl_py.tools.fuzz.oracle.lines import SIGHT, crossed, distance, neighbours
from crawl_py.tools.fuzz.oracle.plans import stages_of
from crawl_py.tools.fuzz.oracle.routes import Routes
from crawl_py.tools.fuzz.oracle.shapes import ray, walk
from crawl_py.tools.fuzz.oracle.spells import Forecast, first_of, has_victims, is_spared
from crawl_py.tools.fuzz.oracle.state import TURN, Build, Casting, Creature, State, role_of

_LONGEST_FLIGHT = 30
_COURSE = 10  # The cells that an orb goes on for, once it has turned.
_SHARPEST_TURN = 13 + 4j
_MOST_SHOTS = 20
_LONGEST_LIFE = 50


@define
class Orb:
    """It keeps to its `course` for as long as its target stays at `aimed_at`."""

    course: list[Cell]
    heading: complex
    target: int | None
    aimed_at: Cell
    flown: int = 0


@define
class Prism:
    centre: Cell | None  # The cell that was chosen, if it had to sit on another.
    planted_from: Cell
    radius: int
    is_primed: bool = False


@define
class Sphere:
    shots: int
    target: int | None = None


def _conjure(state: State, casting: Casting, name: str, cell: Cell, **facts: Any) -> Creature:
    """It keeps its maker's pace."""
    maker, kind = state.creatures[casting.caster], state.content.monsters[name]
    build = evolve(Build.of(kind), speed=maker.scaled("speed"))
    carrier = state.add(kind, maker.side, cell, build=build, owner=maker.id, **facts)
    state.all(Casting)[carrier.id] = evolve(casting, blame=evolve(casting.blame, via=carrier.id))
    return carrier


def _carried(state: State, carrier: Creature) -> Casting:
    return evolve(state.all(Casting)[carrier.id], origin=carrier.at)


def _cells_a_turn(state: State, carrier: Creature) -> int:
    return state.content.monsters[carrier.kind].speed // TURN


def _is_passed_over(casting: Casting, body: Creature) -> bool:
    source = casting.blame.source
    role = evolve(role_of(body, body), ally=source is not None and source.side == body.side)
    return is_spared(casting.magic, role)


def _spend_on(state: State, casting: Casting, carrier: Creature, body: Creature) -> None:
    state.remove(carrier)
    victim = copy(body)
    refund(state, casting, [victim] if try_to_hit(state, casting, victim) else [])
    affect_area(state, casting, on_cells([victim.at]))


def burst(state: State, casting: Casting, radius: int, seen_from: Cell) -> None:
    cells = sorted(walk(casting.origin, state.reach(seen_from), radius))
    state.deeds.append(deeds.flared(casting.blame.cause, "blast", casting.origin, cells))
    victims = [copy(state.bodies[cell]) for cell in cells if cell in state.bodies]
    moves = first_of(casting.magic, kinds.Pull) or first_of(casting.magic, kinds.Knockback)
    for victim in in_order(casting, victims) if moves else victims:
        if not _is_passed_over(casting, victim):
            try_to_hit(state, casting, victim)
    affect_area(state, casting, on_cells(cells))


def release_wisps(
    state: State, casting: Casting, shape: shape_kinds.Wisps, cells: Forecast
) -> None:
    """Each in turn flies its whole course. One that gets to no living foe fades."""
    caster = state.creatures[casting.caster]
    for start in sorted(cells.cells):
        wisp = _conjure(state, casting, "wisp", start)
        known = state.situation(caster).as_known()
        route = Routes(known.arena, known.bodies).route(start)[: middle(shape.steps, casting.power)]
        while not ((body := state.bodies.get(wisp.at)) and state.is_alive(body.id)) and route:
            changes.move(state, wisp, route.pop(0), "walk")
        is_foe = body and state.is_alive(body.id) and body.side != caster.side
        if (
            body
            and is_foe
            and state.is_in_sight(caster.at, body.at)
            and not _is_passed_over(casting, body)
        ):
            _spend_on(state, evolve(_carried(state, wisp), origin=caster.at), wisp, body)
        else:
            changes.fade(state, wisp)


def launch_orb(state: State, casting: Casting, expected: Forecast) -> None:
    caster, end = state.creatures[casting.caster], expected.path[-1]
    met = [state.bodies[cell] for cell in expected.hits]
    target = next((body.id for body in met if not body.is_hidden_from(caster)), None)
    orb = _conjure(state, casting, "orb", caster.at)
    state.all(Orb)[orb.id] = Orb([*expected.path], _offset(caster.at, end), target, end)
    _advance(state, orb)


def fly_orb(state: State, orb: Creature) -> None:
    for _ in range(_cells_a_turn(state, orb)):
        if flight := state.all(Orb).get(orb.id):
            target = state.creatures.get(flight.target or deeds.NOBODY)
            if target and target.at not in (flight.aimed_at, orb.at) and state.sees(orb, target):
                _steer(flight, orb.at, target.at)
            _advance(state, orb)


def _offset(origin: Cell, cell: Cell) -> complex:
    """As a complex number, so that a turn is a product. Its parts are small, and so exact."""
    return complex(*cell) - complex(*origin)


def turned(heading: complex, wanted: complex) -> complex:
    """An orb's next heading. One that falls short of what is wanted is scaled to 1000."""
    turn = wanted * heading.conjugate()
    sharpest = _SHARPEST_TURN if turn.imag >= 0 else _SHARPEST_TURN.conjugate()
    if turn.real > 0 and abs(turn.imag) * sharpest.real <= abs(sharpest.imag) * turn.real:
        return wanted
    heading *= sharpest
    longest = max(abs(heading.real), abs(heading.imag))
    return complex(*(int(1000 * part / longest) for part in (heading.real, heading.imag)))


def _steer(flight: Orb, here: Cell, there: Cell) -> None:
    flight.heading = turned(flight.heading, wanted := _offset(here, there))
    flight.aimed_at = there if flight.heading == wanted else here
    toward = here[0] + int(flight.heading.real), here[1] + int(flight.heading.imag)
    flight.course = [crossed(here, toward, step + 1)[0] for step in range(_COURSE)]


def _advance(state: State, orb: Creature) -> None:
    """It ends at a wall, and where its maker could not see it."""
    flight, maker = state.all(Orb)[orb.id], state.creatures[_carried(state, orb).caster]
    cell = flight.course.pop(0) if flight.course else None
    flight.flown += 1
    is_open = cell and not state.terrain(cell).solid and state.is_in_sight(maker.at, cell)
    if cell and is_open and flight.flown <= _LONGEST_FLIGHT:
        changes.move(state, orb, cell, "walk")
    else:
        changes.fade(state, orb)


def orb_power(power: int, flown: int) -> int:
    return power * {0: 3, 1: 5, 2: 7, 3: 9}.get(flown, 10) // 10


def meet_orbs(state: State, mover: Creature, came_from: Cell) -> None:
    """An orb bursts on whoever shares its cell, and two that meet burst over nine."""
    cell = mover.at
    orbs = [
        each for each in state.creatures.values() if each.id in state.all(Orb) and each.at == cell
    ]
    if not orbs:
        return
    casting, body = _carried(state, orbs[0]), state.bodies.get(cell)
    if orbs[1:]:
        for orb in orbs:
            state.remove(orb)
        burst(state, casting, 1, cell)
    elif body and state.is_alive(body.id):
        is_safe = state.protects(body, casting.blame.source, casting.risked)
        if not (is_safe or _is_passed_over(casting, body)):
            power = orb_power(casting.power, state.all(Orb)[orbs[0].id].flown)
            origin = came_from if mover is orbs[0] else state.creatures[casting.caster].at
            _spend_on(state, evolve(casting, power=power, origin=origin), orbs[0], body)


def plant_prism(state: State, casting: Casting, radius: int, chosen: Cell) -> None:
    if cell := room_near(state, chosen):
        hp = max(1, casting.power * 30 // 100)
        prism = _conjure(state, casting, "prism", cell, hp=hp, max_hp=hp, outlives_owner=True)
        centre = None if cell == chosen else chosen
        state.all(Prism)[prism.id] = Prism(centre, casting.origin, radius)


def tick_prism(state: State, carrier: Creature) -> None:
    prism, casting = state.all(Prism)[carrier.id], prism_casting(state, carrier)
    if prism.is_primed:
        state.remove(carrier)
        burst(state, casting, prism.radius, prism.planted_from)
    prism.is_primed = True


def prism_casting(state: State, carrier: Creature) -> Casting:
    centre = state.all(Prism)[carrier.id].centre or carrier.at
    return evolve(_carried(state, carrier), origin=centre)


def _spheres_of(state: State, owner: int) -> list[Creature]:
    return [c for c in state.creatures.values() if c.id in state.all(Sphere) and c.owner == owner]


def call_sphere(state: State, casting: Casting, shape: shape_kinds.Familiar, cell: Cell) -> None:
    """It takes over the shots of the one before."""
    shots = state.luck.roll(shape.shots, casting.power)
    for old in _spheres_of(state, casting.caster):
        shots += state.all(Sphere)[old.id].shots
        state.remove(old)
    turns = min(_LONGEST_LIFE, state.luck.roll(shape.turns, casting.power))
    sphere = _conjure(state, casting, "battlesphere", cell, until=state.time + turns * TURN)
    state.all(Sphere)[sphere.id] = Sphere(min(_MOST_SHOTS, shots))
    state.deeds.append(deeds.summoned(sphere.id, sphere.kind))


def aim_sphere(state: State, owner: Creature, spell: kinds.Magic, victims: list[Creature]) -> None:
    """At the nearest foe in sight that a damaging spell has touched, and left alive."""
    is_slow = isinstance(spell.shape, shape_kinds.Homing | shape_kinds.Planted)
    if first_of(spell, kinds.Damage) and any(map(has_victims, stages_of(spell))) and not is_slow:
        alive = [victim for victim in victims if state.is_alive(victim.id)]
        foes = [each.id for each in alive if each.side != owner.side and state.sees(owner, each)]
        for sphere in _spheres_of(state, owner.id):
            state.all(Sphere)[sphere.id].target = foes[0] if foes else None


def fly_sphere(state: State, sphere: Creature) -> None:
    """To the nearest cell with a clear shot at its target, or else back to its owner's side."""
    orders, owner = state.all(Sphere)[sphere.id], state.creatures[_carried(state, sphere).caster]
    target, orders.target = orders.target, None
    in_sight = {c: b for c, b in state.bodies.items() if state.is_in_sight(owner.at, c)}
    known = {cell: body for cell, body in in_sight.items() if not body.is_hidden_from(owner)}
    free = state.reach(owner.at) - known.keys()
    beside = sorted(free.intersection(neighbours(owner.at)))
    if beside and sphere.at not in state.reach(owner.at):
        changes.move(state, sphere, min(beside, key=lambda c: distance(c, sphere.at)), "walk")
    near = [sphere.at]
    for _ in range(_cells_a_turn(state, sphere)):
        near = list(dict.fromkeys(near + [n for c in near for n in neighbours(c) if n in free]))
    near = [cell for cell in near if cell in free]

    def shot_from(cell: Cell, bodies: dict[Cell, Creature]) -> tuple[list[Cell], Creature | None]:
        path = ray(state.arena(cell), state.creatures[target or 0].at, SIGHT)
        for flown, at in enumerate(path, 1):
            if at in bodies and not _is_passed_over(_carried(state, sphere), bodies[at]):
                return path[:flown], bodies[at]
        return path, None

    clear = (c for c in near if (first := shot_from(c, known)[1]) and first.id == target)
    perch = next(clear, None) if state.is_alive(target) else None
    cell = perch or min(near, key=lambda cell: distance(cell, owner.at), default=sphere.at)
    if cell != sphere.at:
        changes.move(state, sphere, cell, "walk")
    if perch:
        casting, (path, victim) = _carried(state, sphere), shot_from(perch, in_sight)
        state.deeds.append(deeds.flared(casting.blame.cause, "shot", perch, path))
        if victim:
            is_hidden, struck = victim.is_hidden_from(owner), copy(victim)
            try_to_hit(state, casting, struck, is_hidden=is_hidden, is_shot=True)
            affect_area(state, casting, on_cells([struck.at]))
        orders.shots -= 1
        if orders.shots < 1:
            changes.fade(state, sphere)
