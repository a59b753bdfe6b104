"""The search for the best aim skips most aims. It must agree with trying them all."""

from math import atan2

import pytest
from attrs import evolve

from crawl_py.content.gods import Grade
from crawl_py.content.loading import load_content
from crawl_py.content.shapes import Cone, Pattern
from crawl_py.core.rng import Rng
from crawl_py.crawl.assist.options import Options
from crawl_py.crawl.assist.step_hints import Footwork, advise, is_best_from_here
from crawl_py.crawl.magic import aiming
from crawl_py.crawl.magic.plan import plan, range_of
from crawl_py.crawl.magic.totals import Harms, total_harm
from crawl_py.crawl.scenes.reading import LegendEntry, Player, Scene
from crawl_py.crawl.scenes.staging import stage
from crawl_py.geometry.point import SQUARE, Point, squared_distance

CONTENT = load_content()
AIMED = [spell for spell in CONTENT.spells.values() if spell.aimed and spell.hostile]
LEGEND = {
    "a": LegendEntry(monster="rat", hp=3),
    "b": LegendEntry(monster="orc", hp=9),
    "z": LegendEntry(monster="zombie", hp=9),
    "f": LegendEntry(monster="hound", ally=True),
}
POWER = 100
CLOCKWISE = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


def cluttered(seed):
    rng, glyphs = Rng(seed), "." * (20 + 8 * (seed % 12)) + "###=%abzabzf"
    half = 4 + seed % 5  # Some maps end within a bolt's range, with no wall at the rim.
    span = range(2 * half + 1)
    rows = ["".join(rng.choice(glyphs) for _ in span) for _ in span]
    rows[half] = f"{rows[half][:half]}@{rows[half][half + 1 :]}"
    game = stage(CONTENT, Scene(seed, tuple(rows), (), Player(), LEGEND))
    game.begin()
    return game.view


def aims_of(view, spell):
    """Foes, and cells within a blast or a step of one. A bounce adds walls, one a direction.

    A picture may miss its own middle, so it is tried everywhere.
    """
    shape, length, foes = spell.shape, range_of(view.hero, spell, POWER), view.foes
    spread = 1 if isinstance(shape, Cone) else getattr(shape, "radius", 0)
    if isinstance(shape, Pattern):
        return [cell for cell in sorted(view.outlook.reach) if 0 < view.distance(cell) <= length]
    aims = [
        cell
        for cell in sorted(view.outlook.reach)
        if view.distance(cell) <= length
        and any(SQUARE.distance(cell, f.at) <= spread for f in foes)
    ]
    if not (aims and getattr(shape, "bounces", False)):
        return aims
    aims += [wall for wall in sorted(view.outlook.barriers) if view.distance(wall) <= length - 2]
    angles = [round(atan2(*aim.minus(view.hero.at)), 9) for aim in aims]
    return [aim for n, aim in enumerate(aims) if angles.index(angles[n]) == n]


def by_facing_every_way(view, spell):
    """The facing that spares friends, then hits most foes, then hits hardest, then is first."""
    hero, ranked = view.hero, []
    for way in CLOCKWISE if spell.shape.diagonal else CLOCKWISE[::2]:
        aim = hero.at.plus(Point(*way))
        outcome = plan(view.board, hero, spell, POWER, aim)
        if foes := outcome.foes_of(hero):
            strength = sum(map(outcome.strength_on, foes))  # Where a pull has left them.
            ranked.append(((len(outcome.friends_of(hero)), -len(foes), -strength), aim))
    return min(ranked, key=lambda pair: pair[0], default=(None, None))[1]


def by_trying_all(view, spell):
    if isinstance(spell.shape, Pattern) and spell.shape.turns_to_face:
        return by_facing_every_way(view, spell)
    board, hero, ranked = view.board, view.hero, []
    for aim in aims_of(view, spell):
        outcome = plan(board, hero, spell, POWER, aim)
        if foes := outcome.foes_of(hero):
            harm = len(outcome.friends_of(hero)), -sum(map(outcome.times_hit, foes))
            first = view.distance(foes[0].at), foes[0].hp
            off_centre = 0 if aim in board.bodies() else squared_distance(aim, foes[0].at)
            ranked.append(((*harm, *first, off_centre, squared_distance(hero.at, aim)), aim))
    return min(ranked, key=lambda pair: pair[0], default=(None, None))[1]


@pytest.mark.parametrize("seed", range(20))
def test_the_best_aim_is_the_best_of_all(seed):
    view = cluttered(seed)
    found = {spell.id: aiming.best_aim(view.board, view.hero, spell, POWER) for spell in AIMED}
    assert found == {spell.id: by_trying_all(view, spell) for spell in AIMED}
    assert any(found.values())


def staged_pictures():
    """Every spell that turns to face and has stages, as it is or with one refinement."""
    refined = (
        CONTENT.refined((each.id,)).spells[each.spell]
        for each in CONTENT.refinements.values()
        if each.spell and isinstance(CONTENT.spells[each.spell].shape, Pattern)
    )
    spells = (spell for spell in (*AIMED, *refined) if isinstance(spell.shape, Pattern))
    return [s for s in spells if s.shape.turns_to_face and s.is_staged and s.hostile]


def test_the_best_facing_of_staged_magic_is_the_best_of_all():
    spells = staged_pictures()
    assert {spell.stages[0].only_pulls for spell in spells} == {False, True}
    for seed in range(6):
        view = cluttered(seed)
        grades = (
            (Grade(where="cornered", marks="xXX"), Grade(where="beside", marks="oox"))
            if seed % 2
            else ()
        )
        view = evolve(view, hero=evolve(view.hero, grades=grades))
        for spell in spells:
            found = aiming.best_aim(view.board, view.hero, spell, POWER)
            assert found == by_facing_every_way(view, spell), (seed, spell.id)


def test_hints_are_skipped_only_where_none_would_be_advised():
    skipped = 0
    for seed in range(4):
        footwork = Footwork(cluttered(seed))
        for spell in AIMED:
            if is_best_from_here(footwork.now, spell, POWER):
                skipped += 1
                assert advise(footwork, spell, POWER).best is None, (seed, spell.id)
    assert skipped > 10


@pytest.mark.parametrize("seed", range(4))
def test_outlooks_made_together_are_those_made_alone(seed):
    grid = cluttered(seed).grid
    origins = [Point(x, y) for x in (0, 3, grid.width - 1) for y in (0, 4, grid.height - 1)]
    together = grid.copy()
    together.sight.look_from(origins)
    for origin in origins:
        alone, made = grid.outlook(origin), together.outlook(origin)
        assert (made.seen, made.reach, made.barriers) == (alone.seen, alone.reach, alone.barriers)


@pytest.mark.parametrize("seed", [1, 2])
def test_harms_kept_from_one_stride_are_right_for_the_next(seed):
    options = Options(cluttered(seed))
    for spell in (s for s in CONTENT.spells.values() if s.shape.anchored and s.hostile):
        kept = Harms(spell, POWER)
        for footing in (options.here, *options.strides):
            cast = footing.board, footing.hero, spell, POWER
            _, outcome = aiming.best_plan(*cast)
            fresh = {f.id: total_harm(*cast, outcome, f) for f in outcome.foes_of(footing.hero)}
            assert kept.of(footing.board, footing.hero, outcome) == fresh, spell.id
