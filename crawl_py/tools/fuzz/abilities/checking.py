"""Checking one use of an ability against every property."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise, product

from attrs import evolve

from crawl_py.engine.events import Damaged, Event, Refused
from crawl_py.engine.step import step
from crawl_py.engine.world import World
from crawl_py.expedition.tactics import plans
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.commands import UseAbility
from crawl_py.expedition.tactics.effects import Plan
from crawl_py.expedition.tactics.ground import Ground
from crawl_py.expedition.tactics.sight import known_board, true_board
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz.abilities.cases import RESOURCE, AbilityCase, world_for
from crawl_py.tools.fuzz.arena import DEEP_WATER, Arena, Cell
from crawl_py.tools.fuzz.cases import Violation, require_none, require_same
from crawl_py.tools.fuzz.checking import crashes_as_violations
from crawl_py.tools.fuzz.oracle.abilities import Oracle, steps
from crawl_py.tools.fuzz.oracle.deeds import cells_text
from crawl_py.tools.fuzz.staging import transformed


def check_ability_case(case: AbilityCase) -> bool:
    """Returns whether the ability was used, rather than rightly refused."""
    with crashes_as_violations():
        world, hero = world_for(case)
        arena, ability, aim = case.arena, case.spell, case.target
        before, known, truth = _state(world), known_board(world), true_board(world)
        preview, actual = (plans.plan(board, hero, ability, aim) for board in (known, truth))
        if _state(world) != before:
            raise Violation("purity", "a preview changes the game, or what the party knows")
        _check_walls(case, preview)
        _check_symmetry(case, known, hero, preview)
        lurkers = [cell for cell in arena.creatures if arena.glyph(cell) == "i"]
        _check_oracle(case, arena.repainted(dict.fromkeys(lurkers, ".")), preview)
        if lurkers and not preview.refusal:
            _check_oracle(case, arena, actual)
        elif not lurkers and actual != preview:
            raise Violation("effect", "the rules plan it otherwise than the preview does")
        events = step(world, UseAbility(hero, ability, aim))
        if isinstance(events[0], Refused) != bool(preview.refusal):
            raise Violation("effect", "the preview and the rules disagree on whether to refuse it")
        if not preview.refusal:
            _check_standing(arena, world)
            _check_effect(truth, true_board(world), hero, actual, events)
        return not preview.refusal


def _state(world: World) -> object:
    """Components are frozen, so a shallow copy will do. A save would take as long as the case."""
    entities, board = world.entities, known_board(world)
    tables: object = {kind: dict(entities.table(kind)) for kind in entities.present}
    pools = [dict(hero.pools) for hero in board.heroes]
    return tables, pools, dict(world.records), world.rng.dump(), board.grid.codes.tobytes()


def _ends(origin: Point, planned: Plan) -> dict[Cell, frozenset[Cell]]:
    """Where each unit that the plan moves may end."""
    ends: dict[Cell, frozenset[Cell]] = {origin: frozenset(planned.path[-1:])}
    for effect in planned.effects:
        if effect.path or effect.landings:
            ends[effect.at] = frozenset(effect.path[-1:] or effect.landings)
    return {cell: options for cell, options in ends.items() if options}


def _check_walls(case: AbilityCase, planned: Plan) -> None:
    arena, paths = case.arena, [(effect.at, *effect.path) for effect in planned.effects]
    marked = () if case.spell == "roving-eye" else planned.cells
    touched = {*marked, *planned.flight, *planned.path, *(c for path in paths for c in path)}
    require_none("walls", "it gets into a wall", (c for c in touched if not arena.is_open(c)))
    if not case.kit.numbers[case.spell].get("teleports"):
        jumps = (b for path in paths for a, b in pairwise(path) if steps(a, b) != 1)
        require_none("walls", "a push or pull jumps a cell", jumps)


def _check_oracle(case: AbilityCase, arena: Arena, planned: Plan) -> None:
    numbers = case.kit.numbers[case.spell]
    expected = Oracle(arena, numbers, case.aim or arena.caster, RESOURCE).forecast(case.spell)
    if (expected is None) != bool(planned.refusal):
        fault = f"it is refused: {planned.refusal}" if expected else "it should be refused"
        raise Violation("oracle", fault)
    if expected is None:
        return
    if expected.cells is not None:
        require_same("oracle", "its cells", expected.cells, planned.cells)
    require_same("oracle", "its victims", expected.victims, {e.at for e in planned.effects})
    ends = _ends(Point(*arena.caster), planned)
    for cell in sorted({*ends, *expected.moves}):
        stays = frozenset([cell])
        what = f"where the unit at {cells_text([cell])} ends"
        require_same("pushes", what, expected.moves.get(cell, stays), ends.get(cell, stays))


def _symmetries(board: Board) -> Iterator[tuple[bool, Callable[[Cell], Point], Board]]:
    """Whether it swaps the axes, where it takes a cell, and the board that it makes."""
    for swap, flip_x, flip_y in list(product((False, True), repeat=3))[1:]:  # All but the identity.
        turn, grid = transformed(board.grid, flip_x, flip_y, swap)
        ground = Ground(grid)
        units = {n: evolve(unit, at=turn(unit.at)) for n, unit in board.units.items()}
        yield swap, turn, Board(ground, units, ground.open)


def _check_symmetry(case: AbilityCase, board: Board, hero: int, planned: Plan) -> None:
    """On a diagonal, a push or pull takes the row. So they are compared only in mirrors."""
    origin = board.units[hero].at

    def marks(plan: Plan, start: Point, moves: bool) -> Mapping[str, list[Cell]]:
        ends = [cell for options in _ends(start, plan).values() for cell in options]
        return {
            "cells": list(plan.cells),
            "flight": list(plan.flight),
            "victims": list({effect.at for effect in plan.effects}),
            "moves": ends if moves or plan.path else [],
        }

    for swap, turn, turned in _symmetries(board):
        other = plans.plan(turned, hero, case.spell, case.aim and turn(case.aim))
        if bool(other.refusal) != bool(planned.refusal):
            raise Violation("symmetry", "whether it is refused depends on how the map is turned")
        back = {turn(cell): cell for cell in (*case.arena.glyphs, case.aim or origin)}
        theirs = marks(other, turn(origin), not swap)
        for what, cells in marks(planned, origin, not swap).items():
            message = f"its {what} when the map is {'turned' if swap else 'mirrored'}"
            require_same("symmetry", message, cells, [back[Point(*c)] for c in theirs[what]])


def _check_standing(arena: Arena, world: World) -> None:
    units = [unit for unit in true_board(world).units.values() if unit.kind != "magic-wall"]
    cells = [unit.at for unit in units]
    require_none("pushes", "two units share a cell", {c for c in cells if cells.count(c) > 1})
    fallen = (u.at for u in units if arena.glyph(u.at) == DEEP_WATER and not u.flies)
    require_none("pushes", "a walker is over a chasm", fallen)
    require_none("pushes", "a unit is in a wall", (c for c in cells if not arena.is_open(c)))


def _check_effect(
    before: Board, after: Board, hero: int, planned: Plan, events: list[Event]
) -> None:
    ends = _ends(before.units[hero].at, planned)
    for unit in before.units.values():
        blows = [e for e in events if isinstance(e, Damaged) and e.target.id == unit.id]
        now = after.units.get(unit.id)
        fault = _fault_in_outcome(unit, now, planned, blows)
        if now and now.at not in ends.get(unit.at, [unit.at]):
            fault = f"ends at {cells_text([now.at])}"
        if fault:
            message = f"the unit at {cells_text([unit.at])} {fault}, unlike in the preview"
            raise Violation("effect", message, actual=[unit.at])
    summoned = [unit.at for unit in after.units.values() if unit.id not in before.units]
    require_same("effect", "its summon", [planned.site] if planned.site else [], summoned)


def _fault_in_outcome(unit: Unit, now: Unit | None, planned: Plan, blows: list[Damaged]) -> str:
    effects = [effect for effect in planned.effects if effect.target == unit.id]
    sure = [effect for effect in effects if effect.chance == 100 and not effect.drawn]
    (least, most), lost = planned.toll(unit.id), sum(blow.amount for blow in blows)
    lucky = any(blow.verb for blow in blows) and any(e.crit or e.kill for e in effects)
    if lost < min(least, unit.hp) or (lost > most and not lucky):
        return f"loses {lost}"
    if now is None:
        return "" if lost >= unit.hp else "is gone"
    healed = now.hp - unit.hp + lost
    if not sum(e.heal for e in sure) <= healed <= sum(e.heal for e in effects):
        return f"gains {healed}"
    due = {a.name for effect in sure for a in effect.afflictions if a.chance == 100}
    allowed = {name for e in effects for a in e.afflictions for name in (a.name, a.along_with)}
    gained = now.conditions.keys() - unit.conditions.keys()
    if wrong := (due - now.conditions.keys()) | (gained - allowed):
        return f"is {'' if min(wrong) in gained else 'not '}{min(wrong)}"
    return ""
