import pytest
from attrs import evolve

from crawl_py.api import Cast, Game, Move, Setup, TakeStairs, Wait
from crawl_py.engine.components import Blame, Health, Stats
from crawl_py.engine.creatures import who
from crawl_py.engine.damage import wound
from crawl_py.engine.events import Damaged, Missed, Refused
from crawl_py.engine.movement import relocate
from crawl_py.engine.spawning import free_cells_near
from crawl_py.hellspider.defence import Defence
from crawl_py.hellspider.encounters import RUNE
from crawl_py.hellspider.events import MarksStruck
from crawl_py.hellspider.forms import Saga, hp_in, stats_in
from tests.stage import field, staged

HER = {"monster": "hellspider", "hp": 10_000}
TABLE = [
    (100, 10, 20, [25]),
    (120, 15, 35, [30, 5]),
    (140, 20, 50, [35, 10, 5]),
    (160, 25, 65, [40, 15, 10, 5]),
    (180, 30, 80, [40, 20, 15, 10, 5]),
]


def row(saga):
    stats = stats_in(saga, Stats(hd=1), None)
    assert stats.ac == stats.ev
    return hp_in(saga), stats.ac, stats.mr, [blow.damage for blow in stats.blows]


def test_the_table_of_five_fights():
    assert [row(Saga(5, fight)) for fight in range(1, 6)] == TABLE
    assert [stats_in(Saga(5, n), Stats(hd=1), None).hd for n in range(1, 6)] == [8, 10, 12, 14, 16]


def test_other_depths_stretch_the_table():
    assert [row(Saga(3, fight)) for fight in (1, 2, 3)] == TABLE[::2]
    assert [hp_in(Saga(7, fight)) for fight in range(1, 8)] == [100, 113, 127, 140, 153, 167, 180]


def test_her_powers_show_in_her_numbers():
    saga = Saga(5, 1, Defence(powers=("fire", "fire", "electricity", "hp", "ac", "mr")))
    stats = stats_in(saga, Stats(hd=1), None)
    assert (hp_in(saga), stats.ac, stats.ev, stats.mr) == (110, 20, 10, 50)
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


class Gauntlet:
    """A real Nest, emptied of all but her, and a hero who gets about by magic."""

    def __init__(self, **setup):
        self.game = Game.new(Setup(start="nest", hellspider="gauntlet", **setup))
        self.world, self.hero = self.game.world, self.game.hero

    @property
    def her(self):
        return next((foe for foe in self.game.view.foes if foe.kind == "hellspider"), None)

    def posts(self):
        level = self.world.level
        stairs = [cell for cell in level.links if level.grid[cell].stairs == "down"]
        return stairs or [cell for cell, pile in level.items.items() if RUNE in pile]

    def go_to(self, cell):
        for creature in list(self.world.level.bodies.values()):
            if creature != self.hero and who(self.world, creature).kind != "hellspider":
                self.world.level.remove(creature)
        self.world.entities.put(self.hero, Health(1000, 1000))
        relocate(self.world, self.hero, next(free_cells_near(self.world.level, cell)), "teleport")
        self.game.do(Wait(self.hero))

    def burn_her(self):
        blame = Blame(who(self.world, self.hero), "starburst")
        wound(self.world, self.her.id, blame, 0, "fire", 1000)
        self.game.do(Wait(self.hero))

    def descend(self):
        return self.game.do(TakeStairs(self.hero, "down"))


@pytest.mark.parametrize("depth", [3, 5, 7])
def test_she_is_met_on_every_level_and_becomes_the_rune(depth):
    run = Gauntlet(nest_depth=depth, seed=depth)
    xp, fire = run.game.view.character.xp, []
    for _ in range(depth - 1):
        assert "shaft" not in {run.world.level.grid[cell].id for cell in run.posts()}
        run.go_to(run.posts()[0])
        assert isinstance(run.descend()[0], Refused)
        fire.append(run.her.stats.resist.get("fire", 0))
        run.burn_her()
        assert "shaft" in {run.world.level.grid[cell].id for cell in run.posts()}
        run.descend()
    assert fire == [0, 2, 3, 3, 3, 3][: depth - 1]
    assert run.game.view.character.xp == xp

    run.go_to(run.posts()[0])
    assert not run.game.view.has_rune
    run.burn_her()
    run.go_to(run.posts()[0])
    assert run.game.view.has_rune
    assert run.game.view.character.xp > xp
    assert len(run.game.saga.defence.powers) == 2 * (depth - 1)
    assert len(run.game.saga.gifts) == 4


def test_each_adaptation_is_announced_with_its_cause():
    run = Gauntlet()
    run.go_to(run.posts()[0])
    run.burn_her()
    messages = [message.text for message in run.game.chronicle.log.messages]
    assert "From your fire she gains resistance to fire (takes 2/3)." in messages
    assert "From your fire she gains resistance to fire (takes 1/2)." in messages


def test_she_comes_to_whichever_staircase_is_neared():
    run = Gauntlet()
    for stairs in run.posts():
        run.go_to(stairs)
        assert run.game.view.distance(run.her.at) <= 2
    assert sum(who(run.world, c).kind == "hellspider" for c in run.world.level.bodies.values()) == 1
