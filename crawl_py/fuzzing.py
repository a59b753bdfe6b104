"""The fuzzer's public API. What is named here keeps working; see docs/fuzzing.md."""

from collections.abc import Iterable
from pathlib import Path

from crawl_py.content.catalogue import Content
from crawl_py.core.errors import UserError, unknown
from crawl_py.crawl.components import Talent
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.rules.combat.odds import spell_power
from crawl_py.tools.fuzz.arena import Arena, Cell, painted
from crawl_py.tools.fuzz.batches import Search
from crawl_py.tools.fuzz.campaign import Campaign
from crawl_py.tools.fuzz.cases import Case
from crawl_py.tools.fuzz.oracle.bounces import bouncing_ray
from crawl_py.tools.fuzz.oracle.lines import SIGHT, distance, reach
from crawl_py.tools.fuzz.oracle.shapes import annulus, cone, disc, fringe, ray, star
from crawl_py.tools.fuzz.probes import with_probes
from crawl_py.tools.fuzz.python_shapes import Shape, ShapeSearch
from crawl_py.tools.fuzz.report import Failure
from crawl_py.tools.fuzz.runs import judge
from crawl_py.tools.fuzz.staging import game_for
from crawl_py.tools.fuzz.strategies import aims, arenas, cases, powers

__all__ = [
    "Arena",
    "Case",
    "aims",
    "annulus",
    "arenas",
    "bouncing_ray",
    "cases",
    "cells_of",
    "check_case",
    "check_shape",
    "check_spell",
    "cone",
    "disc",
    "distance",
    "draw",
    "fringe",
    "powers",
    "ray",
    "reach",
    "star",
]

Folder = Path | str | None


def cells_of(case: Case, content: Folder = None) -> frozenset[Cell]:
    """The cells that the game's own preview marks: none, if it would refuse the cast."""
    tables = _tables(content, case.spell)
    view, spell = game_for(tables, case).view, tables.spells[case.spell]
    power = spell_power(Talent(fixed_power=case.power), spell)
    return plan(view.board, view.hero, spell, power, case.target).cells


def check_case(case: Case, content: Folder = None) -> None:
    """Raises AssertionError, with a drawing and a scene, if the cast breaks any property."""
    if violation := judge(_tables(content, case.spell), case):
        raise AssertionError(Failure(case, violation).scene) from violation.__cause__


def check_spell(spell: str, content: Folder = None, *, cases: int = 500, seed: int = 0) -> None:
    """As `crawl-py fuzz --spell`. Raises AssertionError, with the shrunk scene, on a failure."""
    _check_count(cases)
    campaign = Campaign(_tables(content, spell), Search((spell,), seed=seed), most_failures=1)
    if failures := campaign.carry_out(cases).failures:
        raise AssertionError(failures[0].scene) from failures[0].violation.__cause__


def check_shape(
    shape: Shape,
    *,
    aimed: bool = False,
    range: int = SIGHT,
    symmetric: bool = True,
    like: Shape | None = None,
    cases: int = 200,
    seed: int = 0,
) -> None:
    """Fuzzes `shape(arena)`, or if it is `aimed`, `shape(arena, aim)`, which gives its cells.

    `like` is another such function that must agree. Raises AssertionError, with the shrunk drawing.
    """
    _check_count(cases)
    if failure := ShapeSearch(shape, aimed, range, symmetric, like).first_failure(cases, seed):
        raise AssertionError("\n".join(failure.lines)) from failure.violation.__cause__


def draw(arena: Arena, cells: Iterable[Cell] = ()) -> str:
    """The arena's picture, with `*` on the cells."""
    return "\n".join(painted(arena.rows, dict.fromkeys(cells, "*")))


def _check_count(cases: int) -> None:
    if cases < 1:
        raise UserError(f"cases must be at least 1, not {cases}")


def _tables(folder: Folder, spell: str) -> Content:
    content = with_probes(Path(folder).absolute()) if folder else with_probes()
    if spell not in content.spells:
        raise UserError(unknown("spell", spell, content.spells))
    return content
