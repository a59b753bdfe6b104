"""Stride advice leaves out the foes that are too far off to strike."""

import pytest
from attrs import evolve

from crawl_py.content.loading import load_content
from crawl_py.crawl.assist.exposure import blows_from, striking_distance
from crawl_py.crawl.scenes.reading import LegendEntry, Player, Scene
from crawl_py.crawl.scenes.staging import stage
from crawl_py.geometry.point import Point


@pytest.mark.parametrize("monster", ["orc", "killer-bee", "centaur", "zombie", "scorpion"])
def test_no_blow_comes_from_past_the_striking_distance(monster):
    legend = {"a": LegendEntry(monster=monster)}
    game = stage(load_content(), Scene(0, (".@a.........",), (), Player(), legend))
    game.begin()
    view, struck = game.view, 0
    for aut in range(5, 40):
        for x in range(2, 12):
            foe = evolve(view.foes[0], at=Point(x, 0))
            if blows_from(view, foe, Point(0, 0), aut):
                struck += 1
                assert x <= striking_distance(view, foe, aut)
    assert struck
