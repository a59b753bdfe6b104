import pytest
from attrs import evolve

from crawl_py.api import Cast, Move, Wait
from crawl_py.crawl.hellspider.fight_stats import aura_radius, hp_in, leaves_at, stats_in
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.monsters.events import MarksStruck
from crawl_py.engine.components import Stats
from crawl_py.engine.events import Damaged, Missed
from crawl_py.trackers.defence import Defence
from tests.stage import field, staged

HER = {"monster": "hellspider", "hp": 10_000}
TABLE = [
    (130, 10, 20, [25]),
    (150, 15, 35, [30, 5]),
    (170, 20, 50, [35, 10, 5]),
    (190, 25, 65, [40, 15, 10, 5]),
    (210, 30, 80, [40, 20, 15, 10, 5]),
]


def row(saga):
    stats = stats_in(saga, Stats(hd=1), None)
    assert stats.ac == stats.ev
    return hp_in(saga), stats.ac, stats.mr, [blow.damage for blow in stats.blows]


@pytest.mark.parametrize("preset", ["adaptive", "gauntlet"])
def test_the_table_of_five_fights(preset):
    assert [row(Saga(5, fight, preset_name=preset)) for fight in range(1, 6)] == TABLE
    assert [stats_in(Saga(5, n), Stats(hd=1), None).hd for n in range(1, 6)] == [8, 10, 12, 14, 16]


def test_other_depths_stretch_the_table():
    assert [row(Saga(3, fight)) for fight in (1, 2, 3)] == TABLE[::2]
    assert [hp_in(Saga(7, fight)) for fight in range(1, 8)] == [130, 143, 157, 170, 183, 197, 210]


@pytest.mark.parametrize("preset", ["guardian", "hunter"])
def test_the_guardian_and_the_hunter_keep_200_hp_and_the_second_row(preset):
    assert {row(Saga(5, n, preset_name=preset))[:3] for n in range(1, 6)} == {(200, 15, 35)}


@pytest.mark.parametrize(
    ("preset", "floors"),
    [
        ("gauntlet", [0, 0, 0, 0, 0]),
        ("guardian", [100, 66, 50, 40, 0]),
        ("guardian", [100, 40, 0]),
        ("hunter", [160, 140, 120, 100, 0]),
        ("hunter", [160, 148, 136, 124, 112, 100, 0]),
    ],
)
def test_the_hp_at_which_she_quits(preset, floors):
    depth = len(floors)
    assert [leaves_at(Saga(depth, n + 1, preset_name=preset)) for n in range(depth)] == floors


def test_her_aura_grows_each_fight():
    assert [aura_radius(Saga(5, n, gifts=("aura",))) for n in (3, 4, 5)] == [2, 3, 4]
    assert [aura_radius(Saga(7, n, gifts=("aura",))) for n in (4, 5, 6, 7)] == [2, 3, 4, 5]


def test_only_in_the_last_fight_can_she_die_and_only_by_wounds():
    traits = [set(stats_in(Saga(5, n), Stats(hd=1), None).traits) for n in (4, 5)]
    assert traits == [{"deathless"}, {"implacable", "unbanishable", "jumps-clear"}]


def test_her_powers_show_in_her_numbers():
    saga = Saga(5, 1, Defence(powers=("fire", "fire", "electricity", "hp", "ac", "mr")))
    stats = stats_in(saga, Stats(hd=1), None)
    assert (hp_in(saga), stats.ac, stats.ev, stats.mr) == (140, 20, 10, 50)
    assert stats.resist == {"fire": 2, "electricity": 3}


def until_marked(seed):
    game = staged(field(15, h=(3, 0)), seed=seed, h=HER)
    her = game.view.foes[0]
    game.world.entities.put(her.id, evolve(her.stats, blows=her.stats.blows * 3))
    while not game.view.marked:
        blows = [event for event in game.do(Wait(game.hero)) if isinstance(event, Damaged | Missed)]
        assert len(blows) <= 1
    return game


@pytest.mark.parametrize("seed", range(12))
def test_her_whole_row_falls_on_one_who_stays_on_a_mark(seed):
    game = until_marked(seed)
    assert game.view.hero.at in game.view.marked
    assert sum(isinstance(event, Damaged) for event in game.do(Wait(game.hero))) == 3
    assert game.view.foes[0].statuses == ()


@pytest.mark.parametrize("seed", range(12))
def test_stepping_aside_leaves_her_exposed_for_two_turns(seed):
    game = until_marked(seed)
    view = game.view
    exits = set(view.board.metric.neighbours(view.hero.at)) - view.marked - {view.foes[0].at}
    events = game.do(Move(game.hero, min(exits).minus(view.hero.at)))
    assert [event.caught for event in events if isinstance(event, MarksStruck)] == [False]
    for _ in range(2):
        her = game.view.foes[0]
        assert (her.statuses, her.stats.ac, her.stats.ev) == (("exposed",), 2, 2)
        game.do(Cast(game.hero, "magic-dart", her.at))
    assert game.view.foes[0].statuses == ()
    assert game.view.hero.hp == view.hero.hp


def test_a_spell_that_hits_her_exposed_returns_most_of_its_mp():
    game = staged("@.h", h={"traits": ["overreached"]})
    game.do(Cast(game.hero, "starburst"))
    assert game.view.mana.mp == 1000 - 1
