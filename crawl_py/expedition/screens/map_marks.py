"""Marks for what could happen: where a hero can go, where foes can strike, what a plan does."""

from collections.abc import Callable
from itertools import pairwise

from attrs import evolve

from crawl_py.content.terms import Colour
from crawl_py.expedition.bonuses import hero_by_cell
from crawl_py.expedition.screens.picture import Marks
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.effects import Plan
from crawl_py.expedition.tactics.lines import Path
from crawl_py.expedition.tactics.reach import reachable
from crawl_py.expedition.tactics.terms import CONDITIONS
from crawl_py.expedition.tactics.threats import is_deadly, threatened
from crawl_py.expedition.view import View
from crawl_py.geometry.point import Point
from crawl_py.ui.map_drawing import Glyph
from crawl_py.ui.paint import Line
from crawl_py.ui.theme import Ink

# Each is a flat tint, with a glyph for terminals that cannot show it. None is of a hero's colour.
SAFE = Glyph("-", "cyan", "reach")
RISKY = Glyph("!", "loss", "threat")
DEADLY = Glyph("x", "loss", "mark")
IN_RANGE = Glyph(",", "cyan", "reach")
COVERED = Glyph("*", "yellow", "shape")
_ARROWS = {Point(1, 0): ">", Point(-1, 0): "<", Point(0, 1): "v", Point(0, -1): "^"}


def threat_marks(view: View, hero: int, numbered: bool) -> dict[Point, Glyph]:
    """The cells in reach, and those under a shown attack. If `numbered`, in tenths of health."""
    board = view.battle.board
    safe = dict.fromkeys(reachable(board, hero), SAFE)
    return safe | attack_marks(board, hero, hero_by_cell(view, hero), numbered)


def attack_marks(
    board: Board, hero: int, hero_at: Callable[[Point], Unit] | None = None, numbered: bool = False
) -> dict[Point, Glyph]:
    unit, glyphs = board.units[hero], {}
    for cell, threat in threatened(board, hero, hero_at=hero_at).items():
        # At least 1, since a 0 would read as safe.
        tenths = max(1, threat.loss * 10 // (unit.hp + unit.shield))
        risky = evolve(RISKY, character=str(tenths)) if numbered else RISKY
        glyphs[cell] = DEADLY if is_deadly(unit, threat.loss) else risky
    return glyphs


def trail(start: Point, path: Path, unit: Unit, colour: Colour) -> dict[Point, Glyph]:
    """Arrows along a move, and a ghost of the mover where it ends."""
    steps = zip(path, pairwise(path), strict=False)
    glyphs = {cell: Glyph(_ARROWS.get(b.minus(a), "."), colour) for cell, (a, b) in steps}
    if path and path[-1] != start:
        glyphs[path[-1]] = Glyph(unit.glyph, colour)
    return glyphs


def plan_marks(board: Board, hero: int, planned: Plan) -> Marks:
    """Stars are the cells covered. Units affected are highlighted, with a note in the panel."""
    unit = board.units[hero]
    glyphs = dict.fromkeys(planned.flight, Glyph("*", "cyan"))
    glyphs |= dict.fromkeys(planned.cells, COVERED)
    glyphs |= trail(unit.at, planned.path, unit, "white")
    if planned.site:
        glyphs[planned.site] = Glyph("^", "lightgreen")
    lit: dict[Point, Ink] = {}
    tolls = {effect.target: planned.toll(effect.target)[1] for effect in planned.effects}
    notes: dict[int, Line] = {}
    for effect in planned.effects:
        target = board.units[effect.target]
        glyphs |= trail(target.at, effect.path, target, "lightmagenta")
        glyphs |= dict.fromkeys(effect.landings, Glyph("?", "lightmagenta"))
        if effect.crash:
            lit[effect.crash.cell] = "lightmagenta"
        most, is_foe = tolls[target.id], target.side != unit.side
        lit[target.at] = "victim" if is_foe else "lightred" if most else "lightgreen"
        if most:
            notes[target.id] = ("dies" if planned.kills(target) else f"-{most}", "yellow")
        elif healed := min(effect.heal, target.max_hp - target.hp):
            notes[target.id] = f"+{healed}", "lightgreen"
        elif is_foe and (effect.afflictions or effect.path):
            words = [CONDITIONS[affliction.name].word for affliction in effect.afflictions]
            notes[target.id] = next(iter(words), "moved"), "yellow"
    return Marks(ground=glyphs, lit=lit, notes=notes, tolls=tolls)
