"""What the party sees and remembers. All of its units, and its lights, share one sight."""

from collections.abc import Iterable, Mapping

from crawl_py.core.records import frozen
from crawl_py.engine.components import Identity, Who
from crawl_py.engine.events import Sighted
from crawl_py.engine.grid import Grid
from crawl_py.engine.schedulers import Phase
from crawl_py.engine.world import World
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.components import FOES, PARTY, Light, Watched
from crawl_py.expedition.tactics.ground import Ground
from crawl_py.expedition.tactics.units import all_units
from crawl_py.geometry.point import Cells, Point

Eye = tuple[Point, int]  # Where it is, and how far it sees.


@frozen(eq=False)
class _Look:
    """The party's sight, and all that it was worked out from. It is never saved."""

    ground: Ground
    eyes: list[Eye]
    watched: list[Watched]
    cells: Cells


def true_ground(world: World) -> Ground:
    level = world.level
    kept = level.paths.get(Ground)
    if kept is None or kept[0] != level.grid.revision:
        copy = Grid(level.grid.palette, level.grid.codes.copy())
        kept = level.paths[Ground] = level.grid.revision, Ground(copy)
    ground: Ground = kept[1]
    return ground


def known_ground(world: World) -> Ground:
    level = world.level
    terrain = level.memory(PARTY).terrain
    kept, state = level.paths.get(PARTY), terrain.tobytes()
    if kept is None or kept[0] != state:
        kept = level.paths[PARTY] = state, Ground(Grid(level.grid.palette, terrain.copy()))
    ground: Ground = kept[1]
    return ground


def party_sight(world: World) -> Cells:
    """As it was when the party last looked."""
    look: _Look | None = world.level.paths.get(_Look)
    return look.cells if look else _look(world, all_units(world))


def assume_sight(world: World, cells: Cells) -> None:
    """Take this as what the party sees. A replay shows the sight that its game had."""
    world.level.paths[_Look] = _Look(true_ground(world), [], [], cells)


def look_without_remembering(world: World) -> None:
    """A resumed game's map stays as it was until a command, even if sight has changed."""
    memory = world.level.memory(PARTY)
    terrain = memory.terrain.copy()
    assume_sight(world, _look(world, all_units(world)))
    memory.terrain = terrain


def _lights(world: World) -> list[Eye]:
    lights = world.entities.table(Light).values()
    return [(each.at, each.vision // (1 if each.turns > each.dims_at else 2)) for each in lights]


def _eyes(units: Mapping[int, Unit], lights: Iterable[Eye]) -> list[Eye]:
    """A foe that has committed to an attack gives its own cell away."""
    party = [(unit.at, unit.vision) for unit in units.values() if unit.side == PARTY]
    return [*party, *lights, *((unit.at, 0) for unit in units.values() if unit.intent)]


@frozen(eq=False)
class Lighting:
    """What the party sees wherever its units stand."""

    lights: tuple[Eye, ...] = ()
    watched: tuple[Watched, ...] = ()


def lighting(world: World) -> Lighting:
    return Lighting(tuple(_lights(world)), tuple(world.entities.table(Watched).values()))


def seen_afresh(board: Board, light: Lighting) -> Board:
    """A known board whose units have been moved, with the sight that they would have."""
    sights = (board.ground.sight(*eye).cells for eye in _eyes(board.units, light.lights))
    sight = frozenset[Point]().union(*sights, *(each.cells for each in light.watched))
    return Board(board.ground, {n: u for n, u in board.units.items() if is_seen(u, sight)}, sight)


def _look(world: World, units: Mapping[int, Unit]) -> Cells:
    level, ground = world.level, true_ground(world)
    eyes = _eyes(units, _lights(world))
    watched = list(level.entities.table(Watched).values())
    last: _Look | None = level.paths.get(_Look)
    if last and last.ground is not ground:
        last = None
    if last and last.eyes == eyes and last.watched == watched:
        return last.cells
    # An eye that sees only its own cell, as a module's does, is not worth a field of view.
    near, far = [at for at, vision in eyes if not vision], [eye for eye in eyes if eye[1]]
    memory, sights = level.memory(PARTY), [ground.sight(*eye) for eye in far]
    for eye, sight in zip(far, sights, strict=True):
        if last is None or eye not in last.eyes:
            memory.terrain[sight.window][sight.mask] = level.grid.codes[sight.window][sight.mask]
    if last is None or last.watched != watched:
        chart(world, [cell for each in watched for cell in each.cells])
    cells = frozenset(near).union(*(each.cells for each in sights), *(w.cells for w in watched))
    level.paths[_Look] = _Look(ground, eyes, watched, cells)
    return cells


def perceive(world: World) -> None:
    units, memory = all_units(world), world.level.memory(PARTY)
    sight = _look(world, units)
    before = memory.in_view
    memory.in_view = tuple(
        [u.id for u in units.values() if u.side == FOES and u.at in sight and not u.hidden]
    )
    if memory.in_view != before and (new := [foe for foe in memory.in_view if foe not in before]):
        world.emit(Sighted(PARTY, tuple(who(world, units[foe]) for foe in new)))


def chart(world: World, cells: Iterable[Point]) -> None:
    """Put cells on the party's map."""
    terrain, codes = world.level.memory(PARTY).terrain, world.level.grid.codes
    for x, y in cells:
        terrain[y, x] = codes[y, x]


def watch(world: World, cells: Iterable[Point]) -> None:
    """Keep these cells in sight, in place of those that were kept before."""
    keeper = next(iter(world.entities.table(Watched)), None) or world.new_id()
    world.entities.put(keeper, Watched(tuple(sorted(cells))))


def is_seen(unit: Unit, sight: Cells) -> bool:
    return unit.side == PARTY or (unit.at in sight and not unit.hidden)


def who(world: World, unit: Unit, *, seen: bool = False) -> Who:
    """A hero's `label` is its class."""
    identity = world.entities.get(unit.id, Identity)
    watchers = (PARTY,) if seen or is_seen(unit, party_sight(world)) else ()
    return Who(unit.id, identity.kind, identity.name, identity.side, unit.kind, watchers)


def in_foes_phase(world: World) -> bool:
    phase = world.record(Phase)
    return bool(phase and phase.index)


def true_board(world: World) -> Board:
    units, sight = all_units(world), party_sight(world)
    unseen = frozenset([unit.id for unit in units.values() if not is_seen(unit, sight)])
    return Board(true_ground(world), units, sight, unseen, in_foes_phase(world))


def known_board(world: World) -> Board:
    sight = party_sight(world)
    units = {n: unit for n, unit in all_units(world).items() if is_seen(unit, sight)}
    return Board(known_ground(world), units, sight)


def foes_board(world: World) -> Board:
    """Foes know the whole floor, and all who are not hidden."""
    units = {n: u for n, u in all_units(world).items() if u.is_known_to_foes}
    return Board(true_ground(world), units, party_sight(world), walls_up=True)
