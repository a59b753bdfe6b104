"""Planning a floor: a tree of rooms on a lattice, each rolled from a vault. It needs no world."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.tables import FindKind, FloorKind, Layout, Plot
from crawl_py.expedition.tactics.kinds import Kind, foe_kinds
from crawl_py.geometry.point import DIAMOND, Point
from crawl_py.vaults.model import Vault
from crawl_py.vaults.rolling import roll

# A whole floor fits beside the party's panel at 80x24.
COLUMNS, ROWS = 4, 3
INTERIOR = Point(11, 5)
PITCH = INTERIOR.plus(Point(1, 1))
SIZE = Point(COLUMNS * PITCH.x + 1, ROWS * PITCH.y + 1)

_TERRAIN = {"w": "chasm", "G": "statue", "c": "stone", ".": "floor"}
_MAJOR, _MINOR, _FIND = "M", "m", "F"
_FINDS_PER_ROOM = 3
# The doors of the crystal's room, each of which is a side that a siege may come from.
_FLANKS: Mapping[Layout, int] = {"line": 2, "comb": 2, "maze": 2, "fork": 3, "hub": 4}
_TREASURE: tuple[FindKind, ...] = ("chest", "chest", "dust")


@frozen(kw_only=True)
class RoomPlan:
    plot: Plot
    name: str
    corner: Point
    terrain: Mapping[Point, str]
    door: tuple[Point, ...]  # To its parent.
    major: Point
    minors: tuple[Point, ...]
    spots: tuple[Point, ...]  # For finds, the most central first. There is one to spare.


def plan_floor(seed: int, depth: int) -> list[RoomPlan]:
    """The first room is the crystal's. A floor has its own stream, so play cannot change it."""
    rng, data = Rng(seed, f"expedition/{depth}"), catalogue()
    kind = data.floors[depth - 1]
    plots = _mirrored(kind.script, rng) if kind.script else _furnished(kind, _tree(kind, rng), rng)
    halls = rng.shuffled(vault for vault in data.rooms if "hall" in vault.tags)
    others = rng.shuffled(vault for vault in data.rooms if "hall" not in vault.tags)
    others.sort(key=lambda vault: kind.style in vault.tags)
    return [
        _room(plots, plot, (halls if _is_hall(plot) else others).pop(), kind, rng) for plot in plots
    ]


def roll_foes(kind: FloorKind, budget: int, rng: Rng) -> tuple[str, ...]:
    """Foes whose danger adds up to no more than `budget`.

    Those that shoot come last, and so aim knowing whom the others have in their grip.
    """
    kinds, foes = foe_kinds(), []
    while choices := [(foe, w) for foe, w in kind.foes.items() if kinds[foe].danger <= budget]:
        foe = rng.weighted(choices)
        if rng.chance(kind.elites) and kinds[f"elite-{foe}"].danger <= budget:
            foe = f"elite-{foe}"
        budget -= kinds[foe].danger
        foes.append(foe)
    return tuple(sorted(foes, key=lambda foe: _range(kinds[foe])))


def _range(kind: Kind) -> int:
    return kind.attack.range if kind.attack else 0


def centre_of(corner: Point) -> Point:
    return corner.plus(Point(INTERIOR.x // 2, INTERIOR.y // 2))


def _is_hall(plot: Plot) -> bool:
    return plot.parent is None or "exit" in plot.finds


def _mirrored(plots: tuple[Plot, ...], rng: Rng) -> list[Plot]:
    return [evolve(p, row=ROWS - 1 - p.row) for p in plots] if rng.chance(50) else list(plots)


def _tree(kind: FloorKind, rng: Rng) -> list[Plot]:
    """The way to the exit is walked first, and side rooms branch from it. The exit comes last."""
    while True:
        plots = [Plot(column=rng.below(COLUMNS), row=rng.below(ROWS))]
        while len(plots) <= kind.exit_doors and (onward := _extensions(plots, len(plots) - 1)):
            plots.append(rng.choice(onward))
        if len(plots) <= kind.exit_doors:
            continue
        last = evolve(plots.pop(), finds=("exit",))
        while len(plots) + 1 < kind.rooms:
            options = [p for n in _growing(kind, plots) for p in _extensions([*plots, last], n)]
            if not options:
                break
            plots.append(rng.choice(options))
        else:
            return [*plots, last]


def _growing(kind: FloorKind, plots: list[Plot]) -> Sequence[int]:
    """The rooms from which the next side room may open. This is what makes a floor's layout."""
    parents, side_rooms = [plot.parent for plot in plots], range(kind.exit_doors, len(plots))
    if parents.count(0) < _FLANKS[kind.layout]:
        return [0]
    match kind.layout:
        case "line":
            return [len(plots) - 1]
        case "fork":
            return [n for n in side_rooms if n not in parents]
        case "hub":
            return [n for n, parent in enumerate(parents) if parent == 0]
        case "comb":
            return range(1, kind.exit_doors)
        case "maze":
            return range(1, len(plots))


def _extensions(plots: list[Plot], parent: int) -> list[Plot]:
    taken = [(plot.column, plot.row) for plot in plots]
    return [
        Plot(column=x, row=y, parent=parent)
        for x, y in DIAMOND.neighbours(Point(*taken[parent]))
        if 0 <= x < COLUMNS and 0 <= y < ROWS and (x, y) not in taken
    ]


def _furnished(kind: FloorKind, plots: list[Plot], rng: Rng) -> list[Plot]:
    """Only dead ends are shut away, so that a switch can always be reached."""
    economy, last = catalogue().economy, len(plots) - 1
    ordinary = list(range(1, last))
    finds = [find.kind for find in kind.finds if rng.chance(find.chance)]
    if rng.chance(economy.gate_chance):
        plots[last] = evolve(plots[last], lock="gate")
        finds.insert(0, "switch")
    dead_ends = [n for n in ordinary if all(plot.parent != n for plot in plots)]
    if dead_ends and rng.chance(economy.treasury_chance):
        ordinary.remove(treasury := rng.choice(dead_ends))
        plots[treasury] = evolve(plots[treasury], lock="key", finds=_TREASURE)
    # Finds are dealt round the rooms, leaving one spot in each for a pile of Dust.
    spots = rng.shuffled(ordinary) * (_FINDS_PER_ROOM - 1)
    for n, find in zip(spots, finds, strict=False):
        plots[n] = evolve(plots[n], finds=(*plots[n].finds, find))
    for n in ordinary:
        if rng.chance(economy.pile_chance):
            plots[n] = evolve(plots[n], finds=(*plots[n].finds, "dust"))
    for n in range(1, last if kind.hellspider else last + 1):
        if plots[n].lock or rng.chance(economy.guard_chance):
            plots[n] = evolve(plots[n], guards=roll_foes(kind, kind.guards, rng))
    return plots


def _corner(plot: Plot) -> Point:
    return Point(plot.column * PITCH.x + 1, plot.row * PITCH.y + 1)


def _room(plots: list[Plot], plot: Plot, vault: Vault, kind: FloorKind, rng: Rng) -> RoomPlan:
    corner = _corner(plot)
    centre = centre_of(corner)
    glyphs = {corner.plus(cell): tile.feature for cell, tile in roll(vault, rng).tiles.items()}
    terrain = _TERRAIN | {"x": kind.wall}

    def marked(glyph: str) -> tuple[Point, ...]:
        cells = (cell for cell in glyphs if glyphs[cell] == glyph)
        return tuple(sorted(cells, key=lambda cell: (DIAMOND.distance(cell, centre), cell)))

    return RoomPlan(
        plot=plot,
        name=vault.name.removeprefix("expedition_"),
        corner=corner,
        terrain={cell: terrain.get(glyph, "floor") for cell, glyph in glyphs.items()},
        door=() if plot.parent is None else _door(corner, _corner(plots[plot.parent]), rng),
        major=marked(_MAJOR)[0],
        minors=marked(_MINOR),
        spots=marked(_FIND),
    )


def _door(corner: Point, other: Point, rng: Rng) -> tuple[Point, ...]:
    """Two cells wide, so that one hero cannot stop it up and leave the others idle."""
    (x, y), (far_x, far_y) = centre_of(corner), centre_of(other)
    middle = Point((x + far_x) // 2, (y + far_y) // 2)
    along = Point(1, 0) if x == far_x else Point(0, 1)
    return middle, middle.plus(along, rng.choice((-1, 1)))
