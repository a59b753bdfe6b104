"""The oracle against diagrams drawn apart from it, since the engine is held to the oracle."""

import ast
from pathlib import Path

import pytest

from crawl_py import fuzzing
from crawl_py.content.pictures import facing_toward
from crawl_py.core.dice import Formula
from crawl_py.fuzzing import Arena
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz import arena, oracle
from crawl_py.tools.fuzz.oracle import pictures
from crawl_py.tools.fuzz.oracle.dice import LEAST, MOST, middle
from tests.stage import field

OPEN = Arena(field(15))


def test_the_oracle_imports_no_geometry_of_the_games():
    allowed = ("crawl_py.content", "crawl_py.tools.fuzz.arena", "crawl_py.tools.fuzz.oracle")
    allowed += ("crawl_py.core.records",)  # Only `frozen`.
    paths = [Path(arena.__file__), *Path(oracle.__file__).parent.glob("*.py")]
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text()))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    ours = {module for module in modules if module.startswith(("crawl_py", "tcod"))}
    assert ours
    assert [module for module in ours if not module.startswith(allowed)] == []


def test_shapes_in_the_open():
    assert len(fuzzing.star(OPEN, 5)) == 40
    assert len(fuzzing.star(OPEN, 6)) == 48
    assert len(fuzzing.annulus(OPEN, 2, 3)) == 40
    assert len(fuzzing.disc(OPEN, (9, 7), 1)) == 9
    assert len(fuzzing.cone(OPEN, (8, 7), 4)) == 1 + 3 + 3 + 5
    assert len(fuzzing.reach(OPEN)) == 15 * 15


@pytest.mark.parametrize(
    ("way", "drawn"),
    [
        ((0, -1), "oX. .@. ..."),
        ((1, 0), "..o .@X ..."),
        ((0, 1), "... .@. .Xo"),
        ((1, -1), ".xX .@. ..."),
        ((-1, -1), "X.. x@. ..."),
    ],
)
def test_a_picture_turns_and_is_never_mirrored(way, drawn):
    room, glyphs = Arena("... .@. ..."), {50: "o", 100: "x", 150: "X"}
    marks = pictures.marks(room, ["oX", ".@"], ["xX", "@."], way, None)
    assert arena.painted(room.rows, {c: glyphs[p] for c, p in marks.items()}) == drawn.split()


@pytest.mark.parametrize(
    ("aim", "of_eight", "of_four"),
    [((5, 2), (1, 0), (1, 0)), ((12, 5), (1, 1), (1, 0)), ((-3, 3), (-1, 1), (0, 1))],
    ids=["21.8 degrees", "22.6 degrees", "a tie"],
)
def test_a_picture_faces_the_nearest_way(aim, of_eight, of_four):
    for diagonals, way in ((True, of_eight), (False, of_four)):
        assert pictures.facing((0, 0), aim, diagonals) == way
        assert facing_toward(Point(*aim), diagonals=diagonals) == way


def test_glass_stops_a_ray_and_shelters_from_a_fringe():
    assert fuzzing.ray(Arena("@.=."), (3, 0), 7) == [(1, 0)]
    assert fuzzing.fringe(Arena("@.=m"), 2) == {(1, 0)}


def test_a_tie_goes_to_the_casters_row_unless_that_is_blocked():
    assert fuzzing.ray(Arena("@.. ..."), (2, 1), 2) == [(1, 0), (2, 1)]
    assert fuzzing.ray(Arena("@#. ..."), (2, 1), 2) == [(1, 1), (2, 1)]


@pytest.mark.parametrize(
    ("picture", "aim", "path"),
    [
        ("@..m#", (3, 0), [(1, 0), (2, 0), (3, 0), (3, 0), (2, 0), (1, 0)]),
        ("@.m#", (2, 0), [(1, 0), (2, 0), (2, 0), (1, 0), (0, 0)]),
        ("@..m%", (3, 0), [(1, 0), (2, 0), (3, 0)]),
        ("####### ....... ....... @......", (1, 2), [(1, 2), (2, 1), (3, 1), (4, 2), (5, 3)]),
        ("..... ..... @..m# #####", (3, 2), [(1, 2), (2, 2), (3, 2), (3, 2), (3, 1), (3, 0)]),
    ],
    ids=["head on", "back at the caster", "metal", "glancing", "bend"],
)
def test_bounces(picture, aim, path):
    assert fuzzing.bouncing_ray(Arena(picture), aim, 7) == path


@pytest.mark.parametrize(
    ("formula", "least", "most"),
    [
        ("5+2P/3", 18, 18),
        ("r(P/10)+a(16)", 0, 16),
        ("3d6+1", 4, 19),
        ("1d(4+P/5)", 1, 8),
        ("6<18+2P/3>", 6, 36),
    ],
)
def test_the_oracle_reads_formulas_as_the_manual_does(formula, least, most):
    written = Formula.parse(formula)
    assert (LEAST.roll(written, 20), MOST.roll(written, 20)) == (least, most)
    assert middle(written, 20) == (least + most) // 2
