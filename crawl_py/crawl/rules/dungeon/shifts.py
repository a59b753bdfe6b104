"""Inside a portal: counting down to each of its shifts, and making it."""

from itertools import cycle

from attrs import evolve

from crawl_py.content.portals import Shift
from crawl_py.crawl.events import GoldTaken, ItemHandled, SpellsChanged, Travelled
from crawl_py.crawl.rules.combat.noise import alert
from crawl_py.crawl.rules.dungeon.portal_records import GroundShifted, ShiftComing, Visit
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near, spawn
from crawl_py.engine.components import TURN, Brain, turns_until
from crawl_py.engine.creatures import are_foes, heroes
from crawl_py.engine.grid import UNSEEN
from crawl_py.engine.level import Level
from crawl_py.engine.walking import can_stand
from crawl_py.engine.world import Rulebook, World
from crawl_py.geometry.sight import cells_of

_WARNING_TURNS = 20


def visit_in(world: World) -> Visit | None:
    visit = world.record(Visit)
    return visit if visit and visit.branch == world.level.place.branch else None


def _pass_turn(world: World) -> None:
    branch = world.content.branches[world.level.place.branch]
    if branch.portal is None:
        return
    visit = visit_in(world) or Visit(branch.id, world.time)
    if visit.due is not None and visit.due <= world.time:
        for shift in visit.shifts_left(world.content)[:1]:
            _make(world, shift)
        visit = Visit(branch.id, visit.began, visit.shifts_done + 1)
    _count(world, visit, has_taken=False)


def _arrive(world: World, event: Travelled) -> None:
    _pass_turn(world)


def _note_taking(world: World, event: GoldTaken | ItemHandled | SpellsChanged) -> None:
    """What the hero has only thrown, and fetched again, is no greed."""
    if (visit := visit_in(world)) is None:
        return
    match event:
        case ItemHandled(manner="picked-up"):
            has_taken = world.content.items[event.item.kind].category != "missile"
        case _:
            has_taken = isinstance(event, GoldTaken) or event.manner == "found"
    _count(world, visit, has_taken=has_taken)


def _count(world: World, visit: Visit, *, has_taken: bool) -> None:
    """Begin or cut the count to the next shift, and give its warning when that is due."""
    for shift in visit.shifts_left(world.content)[:1]:
        if visit.due is None and _is_set_off(world, shift, has_taken):
            visit = evolve(visit, due=(world.time // TURN + shift.after) * TURN)
        elif visit.due is not None and has_taken:
            visit = evolve(visit, due=visit.due - shift.greed * TURN)
        left = None if visit.due is None else turns_until(visit.due, world.time)
        if shift.warning and not visit.is_warned and left is not None and left <= _WARNING_TURNS:
            visit = evolve(visit, is_warned=True)
            world.emit(ShiftComing(shift.warning, max(1, left)))
    world.keep(visit)


def _is_set_off(world: World, shift: Shift, has_taken: bool) -> bool:
    if shift.waits_for == "victory":
        hero = heroes(world)[0]
        return not any(are_foes(world, hero, other) for other in world.entities.ids(Brain))
    return has_taken or shift.waits_for is None


def _make(world: World, shift: Shift) -> None:
    world.emit(GroundShifted(shift.text))
    _change_ground(world.level, shift)
    level, goal = world.level, world.at(heroes(world)[0])
    gates = level.grid.cells_with(shift.gates) if shift.gates else []
    kinds = [each.monster for each in shift.monsters for _ in range(each.count.roll(world.rng))]
    for kind, gate in zip(kinds, cycle(gates)):
        if cell := next(free_cells_near(level, gate), None):
            alert(world, spawn(world, kind, cell), goal)


def _change_ground(level: Level, shift: Shift) -> None:
    """Nothing closes on a creature or an item, and what lies where harm comes is lost.

    Nor does it close under a patch, since somebody may be standing there when the patch ends.
    A hero who has seen a cell knows what the shift does to it, so the remembered map follows.
    """
    grid = level.grid
    for cell, patch in level.patches.items():
        under = shift.changes.get(patch.under, patch.under)
        if can_stand((), grid.palette.kinds[grid.palette.code_of[under]]):
            level.patches[cell] = evolve(patch, under=under)
    for cell in cells_of(grid.where(lambda kind: kind.id in shift.changes)):
        code = grid.palette.code_of[shift.changes[grid[cell].id]]
        ground, is_taken = grid.palette.kinds[code], cell in level.bodies or cell in level.items
        if cell in level.patches or (is_taken and not can_stand((), ground)):
            continue
        grid[cell] = ground.id
        if ground.solid:
            level.clouds.pop(cell, None)
        if ground.hazard:
            level.set_items(cell, ())
        for memory in level.memories.values():
            if memory.terrain[cell.y, cell.x] != UNSEEN:
                memory.terrain[cell.y, cell.x] = code
            if ground.hazard:
                memory.items.pop(cell, None)


SHIFTS = Rulebook(
    each_turn=(_pass_turn,),
    reactions=(
        (Travelled, _arrive),
        (GoldTaken, _note_taking),
        (ItemHandled, _note_taking),
        (SpellsChanged, _note_taking),
    ),
    saved_types=(Visit,),
)
