"""The search for the best aim skips most aims. It must agree with trying them all."""

import pytest

from crawl_py.content.loading import load_content
from crawl_py.core.rng import Rng
from crawl_py.geometry.point import squared_distance
from crawl_py.magic import aiming
from crawl_py.magic.plan import plan, range_of
from crawl_py.scenes.reading import Extra, Player, Scene
from crawl_py.scenes.staging import stage

CONTENT = load_content()
AIMED = [spell for spell in CONTENT.spells.values() if spell.aimed and spell.hostile]
LEGEND = {
    "a": Extra(monster="rat", hp=3),
    "b": Extra(monster="orc", hp=9),
    "z": Extra(monster="zombie", hp=9),
    "f": Extra(monster="hound", ally=True),
}
POWER = 100


def cluttered(seed):
    rng, glyphs = Rng(seed), "." * (20 + 8 * seed) + "###=%abzabzf"
    rows = ["".join(rng.choice(glyphs) for _ in range(13)) for _ in range(13)]
    rows[6] = f"{rows[6][:6]}@{rows[6][7:]}"
    game = stage(CONTENT, Scene(seed, tuple(rows), (), Player(), LEGEND))
    game.begin()
    return game.view


def by_trying_all(view, spell):
    board, hero, ranked = view.board, view.hero, []
    aims = aiming._candidates(board, hero, spell, range_of(hero, spell, POWER))
    for aim in aims:
        outcome = plan(board, hero, spell, POWER, aim)
        if foes := outcome.foes_of(hero):
            harm = len(outcome.friends_of(hero)), -sum(map(outcome.times_hit, foes))
            first = view.distance(foes[0].at), foes[0].hp
            off_centre = 0 if aim in board.bodies() else squared_distance(aim, foes[0].at)
            ranked.append(((*harm, *first, off_centre, squared_distance(hero.at, aim)), aim))
    return min(ranked, key=lambda pair: pair[0], default=(None, None))[1]


@pytest.mark.parametrize("seed", range(12))
def test_the_best_aim_is_the_best_of_all(seed):
    view = cluttered(seed)
    found = {spell.id: aiming.best_aim(view.board, view.hero, spell, POWER) for spell in AIMED}
    assert found == {spell.id: by_trying_all(view, spell) for spell in AIMED}
    assert any(found.values())
