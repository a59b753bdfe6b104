"""Making boards and views from the world."""

from collections.abc import Container, Iterable, Mapping
from functools import partial
from typing import TypeVar

import numpy as np
from attrs import evolve

from crawl_py.content.items import Item
from crawl_py.crawl import components
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.bones.record import Bones
from crawl_py.crawl.charge_marks import ChargeMarks, marks_of, marks_of_wrath
from crawl_py.crawl.components import (
    Asleep,
    Charging,
    Graded,
    Guard,
    Orders,
    Poison,
    RaisedShield,
    Threat,
)
from crawl_py.crawl.hero_sheets import hero_sheet
from crawl_py.crawl.remembered_level import Chart
from crawl_py.crawl.route.drawing import route_in
from crawl_py.crawl.route.model import Route
from crawl_py.crawl.rules.dungeon.portals import open_portals
from crawl_py.crawl.rules.dungeon.shifts import visit_in
from crawl_py.crawl.rules.hero.refining import content_of
from crawl_py.crawl.rules.items.identification import all_as_seen, unknown_looks
from crawl_py.crawl.rules.items.shop_signs import sign_over
from crawl_py.crawl.view import View
from crawl_py.engine.components import Fallen, Health, Identity, Position, Stats, Statuses
from crawl_py.engine.creatures import (
    creatures_on,
    effective_stats,
    is_concealed,
    side_of,
    teams,
)
from crawl_py.engine.features import Place
from crawl_py.engine.grid import Grid
from crawl_py.engine.level import Level, Memory
from crawl_py.engine.sight import Outlook
from crawl_py.engine.statuses import active
from crawl_py.engine.walking import can_stand
from crawl_py.engine.world import World
from crawl_py.geometry.point import NO_CELLS, Cells, Point

K = TypeVar("K")
T = TypeVar("T")

_FIGURE_PARTS = (
    Identity, Health, Stats, Statuses, Poison, Threat, Asleep, Guard, Orders, RaisedShield, Graded,
)  # fmt: skip


def figure_of(world: World, creature: int, *, concealed: bool = False) -> Figure:
    """Every caster in a crowd asks for everyone, so a figure is kept until its parts change."""
    parts = [concealed, *world.entities.parts(creature, _FIGURE_PARTS)]
    kept, at = world.level.figures.get(creature), world.at(creature)
    if kept is None or kept[0] != parts:
        kept = world.level.figures[creature] = parts, _make_figure(world, creature, concealed)
    elif kept[1].at != at:
        kept = world.level.figures[creature] = parts, kept[1].moved_to(at)
    return kept[1]


def _glyph_of(world: World, identity: Identity) -> str:
    """An old save holds the glyphs of its day. A scene's creature may be drawn as its label."""
    kind = None if identity.label else world.content.monsters.get(identity.kind)
    return kind.glyph if kind else identity.glyph


def _make_figure(world: World, creature: int, concealed: bool) -> Figure:
    entities = world.entities
    identity, health = entities.get(creature, Identity), entities.get(creature, Health)
    poison, threat = entities.find(creature, Poison), entities.find(creature, Threat)
    return Figure(
        id=creature,
        kind=identity.kind,
        name=identity.name,
        label=identity.label or identity.kind,
        side=identity.side,
        glyph=_glyph_of(world, identity),
        colour=identity.colour,
        at=world.at(creature),
        hp=health.hp,
        max_hp=health.maximum,
        stats=effective_stats(world, creature),
        statuses=tuple([status.id for status in active(world, creature)]),
        poison=poison.amount if poison else 0,
        asleep=entities.has(creature, Asleep),
        concealed=concealed,
        marks=threat.cells if threat else (),
        intent=threat.manner if threat else "",
        landing=threat.landing if threat else None,
        next_marks=threat.next_cells if threat else (),
        guard=entities.find(creature, Guard),
        shield=entities.find(creature, RaisedShield),
        grades=graded.grades if (graded := entities.find(creature, Graded)) else (),
        order=orders.order if (orders := entities.find(creature, Orders)) else None,
    )


def true_board(world: World, caster: int, only_on: Iterable[Point] | None = None) -> Board:
    """The real terrain, and everyone in the caster's line of sight, invisible or not.

    `only_on` leaves out those who are on other cells.
    """
    seen = world.level.grid.outlook(world.at(caster)).seen
    fallen = world.entities.table(Fallen)
    figures = tuple(
        figure_of(world, creature, concealed=is_concealed(world, creature, caster))
        for creature in creatures_on(world, seen if only_on is None else seen.intersection(only_on))
        if creature not in fallen
    )
    lying = _fuel_and_corpses(world, seen)
    return Board(world.content, world.level.grid, world.metric, figures, {}, *lying)


def _fuel_and_corpses(world: World, seen: Cells) -> tuple[Cells, Cells]:
    level, kinds = world.level, world.content.clouds
    if not (level.clouds or level.corpses):
        return NO_CELLS, NO_CELLS
    fumes = [cell for cell, cloud in level.clouds.items() if kinds[cloud.kind].flammable]
    return seen.intersection(fumes), seen.intersection(level.corpses)


def _among(table: Mapping[K, T], keys: Container[K]) -> dict[K, T]:
    return {key: table[key] for key in filter(keys.__contains__, table)} if table else {}


def _clouds_on(level: Level, cells: Cells) -> dict[Point, str]:
    return {cell: cloud.kind for cell, cloud in level.clouds.items() if cell in cells}


def _items_as_seen(world: World, hero: int, memory: Memory) -> dict[Point, tuple[Item, ...]]:
    if not memory.items:
        return {}
    looks = unknown_looks(world, hero)
    return {cell: all_as_seen(looks, pile) for cell, pile in memory.items.items()}


def _chart_of(world: World, hero: int, place: Place) -> Chart:
    level = world.level if place == world.level.place else world.elsewhere[place]
    memory = level.memories.get(side_of(world, hero)) or Memory.blank(level.grid)
    items = _items_as_seen(world, hero, memory)
    grid = Grid(level.grid.palette, memory.terrain.copy())
    sign = partial(sign_over, world.seed, place, level.storefronts)
    landings = {cell: link.landing for cell, link in level.links.items() if link.landing}
    entrances = {
        cell: link.to.branch
        for cell, link in level.links.items()
        if link.to and link.to.branch != place.branch and grid[cell].stairs == "down"
    }
    wares = dict(level.shops)
    return Chart(grid, items, wares, lambda cell: sign(cell, grid[cell].id), landings, entrances)


def _known_route(world: World, hero: int) -> Route:
    route, visited = route_in(world), {world.level.place, *world.elsewhere}
    with_gates = visited.intersection(gate.outer for gate in route.gates if gate.optional)
    found = {into for at in with_gates for into in _chart_of(world, hero, at).entrances.values()}
    found.update(route.closed, (portal.branch for portal in open_portals(world)))
    return route.as_known(world.content, visited, found)


def _charges(world: World, board: Board, viewer: Figure, seen: Cells) -> tuple[ChargeMarks, ...]:
    if world.entities.present.isdisjoint((Charging, components.WrathMarks)):
        return ()
    hero, marks = viewer.id, []
    for caster in world.entities.ids(Charging):
        own, figure = evolve(board, content=content_of(world, caster)), figure_of(world, caster)
        casts = world.entities.get(caster, Charging).casts
        marks += [marks_of(own, viewer, figure, cast, seen, world.time) for cast in casts]
    if wrath := world.entities.find(hero, components.WrathMarks):
        marks.append(marks_of_wrath(wrath, world.time))
    return tuple(charge for charge in marks if charge.strengths)


def _gaps(world: World, seen: Cells) -> Cells:
    level, kinds = world.level, world.content.terrain
    changed = (cell for cell, patch in level.patches.items() if kinds[patch.under].gives_way)
    return seen.intersection(cell for cell in changed if not can_stand((), level.grid[cell]))


def _remembered_map(level: Level, memory: Memory, vantages: Mapping[Point, Outlook]) -> Grid:
    known = Grid(level.grid.palette, memory.terrain.copy())
    for at, outlook in vantages.items():
        # Memory is as good as sight after a look, but never holds patches.
        if level.patches or memory.looked_from.get(at) != level.grid.revision:
            window = outlook.window
            np.copyto(known.codes[window], level.grid.codes[window], where=outlook.mask)
    return known


def view_of(world: World, hero: int) -> View:
    level, entities, side = world.level, world.entities, side_of(world, hero)
    memory = level.memory(side)
    eyes = list(map(world.at, teams(world).get(side, (hero,))))
    vantages = dict(zip(eyes, map(level.grid.outlook, eyes), strict=True))
    first, *others = vantages.values()
    seen, in_sight = first.seen, first.on_map
    for outlook in others:
        seen, in_sight = seen | outlook.seen, in_sight | outlook.on_map
    known = _remembered_map(level, memory, vantages)
    present = entities.table(Position)
    figures = {other: figure_of(world, other) for other in memory.in_view if other in present}
    viewer = figures.get(hero) or figure_of(world, hero)
    lying = _fuel_and_corpses(world, seen)
    board = Board(world.content, known, world.metric, (*figures.values(),), vantages, *lying)
    return View.on_sheet(
        hero_sheet(world, hero),
        time=world.time,
        turn=world.turn,
        place=level.place,
        visited=(level.place, *world.elsewhere),
        question=world.pending.question if world.pending else None,
        ending=world.ending,
        board=board,
        in_sight=in_sight,
        surveyed=memory.surveyed.copy(),
        items=_items_as_seen(world, hero, memory),
        clouds=_clouds_on(level, seen) if level.clouds else {},
        tints=_among(level.tints, seen),
        charges=_charges(world, board, viewer, seen),
        gaps=_gaps(world, seen) if level.patches else NO_CELLS,
        hero=viewer,
        mana=entities.get(hero, components.Mana),
        wares=level.shops.get(viewer.at),
        chart_of=partial(_chart_of, world, hero),
        known_route=partial(_known_route, world, hero),
        portals=open_portals(world),
        visit=visit_in(world),
        bones=_among(entities.table(Bones), memory.in_view),
        recorded_odds={},
    )
