from crawl_py.content.loading import load_content
from tests.crawl.levels.survey import around
from tests.robustness.crossing import cross, faults_of, levels_of


def test_every_level_of_a_game_can_be_crossed():
    levels, faults = cross([5])
    assert levels >= 24 and faults == []


def test_stairs_behind_a_moat_or_missing_are_found():
    content = load_content()
    route, level = next(levels_of(content, 5))
    stairs = [cell for cell, link in level.links.items() if link.to]
    for cell in set(around(stairs[0])) - {stairs[0]}:
        level.grid[cell] = "deep-water"
    assert f"the stairs at {tuple(stairs[0])} cannot be reached" in faults_of(content, route, level)
    for cell in stairs:
        del level.links[cell]
    assert list(faults_of(content, route, level)) == ["no stairs lead to Dungeon:2"]
