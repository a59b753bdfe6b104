"""Each preset's story, told in a real Nest."""

import pytest

from crawl_py.api import Game, Setup
from crawl_py.content.hellspider import ESCORTS
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.bot.policy import POLICIES
from crawl_py.crawl.commands import Move, PickUp, TakeStairs
from crawl_py.crawl.components import Asleep
from crawl_py.crawl.hellspider.body import RUNE, hellspider_on
from crawl_py.crawl.hellspider.history import saga_from_events, start_event
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.crawl.rules.combat.noise import fall_asleep
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near, spawn
from crawl_py.crawl.rules.dungeon.stairs import open_cells
from crawl_py.engine.components import Health, Identity
from crawl_py.engine.events import Refused
from crawl_py.engine.saving import dump_world, load_world
from crawl_py.engine.statuses import give_status
from crawl_py.geometry.shapes import disc
from crawl_py.trackers.events import ChaseBegan, GiftGained, HellspiderArrived, HellspiderWithdrew
from tests.crawl.hellspider.arena import STURDY, Nest


def shafts(nest):
    return sum(nest.world.level.grid[cell].id == "shaft" for cell in nest.world.level.links)


def to_the_last_level(nest):
    while nest.stairs("down"):
        if nest.saga.preset.bars_the_way:
            nest.go_to(nest.posts()[0])
            nest.hurt_her(5000)
        nest.take("down")


@pytest.mark.parametrize(("preset", "depth"), [("gauntlet", 3), ("adaptive", 5), ("gauntlet", 7)])
def test_she_bars_every_level_and_becomes_the_rune(preset, depth):
    nest = Nest(preset, nest_depth=depth, seed=depth)
    xp, fire = nest.game.view.character.xp, []
    for _ in range(depth - 1):
        assert shafts(nest) == 0
        assert isinstance(nest.take("down")[-1], Refused)
        nest.wait()
        fire.append(nest.her.stats.resist.get("fire", 0))
        nest.hurt_her(1000)
        assert shafts(nest) == 3
        nest.take("down")
    assert fire == [0, 2, 3, 3, 3, 3][: depth - 1]
    assert nest.game.view.character.xp == xp

    nest.go_to(nest.posts()[0])
    assert not nest.game.view.has_rune
    nest.hurt_her(1000)
    nest.go_to(nest.posts()[0])
    assert nest.game.view.has_rune
    assert nest.game.view.character.xp > xp
    assert (len(nest.saga.defence.powers), len(nest.saga.gifts)) == (2 * (depth - 1), 4)
    assert not nest.of(ChaseBegan)
    assert (
        len(nest.game.morgue().split("The Hellspider:\n")[1].split("\n\n")[0].split("\n")) == depth
    )


def test_each_adaptation_is_announced_with_its_cause():
    nest = Nest("gauntlet")
    nest.go_to(nest.posts()[0])
    nest.hurt_her(1000)
    assert "From your fire in fight 1 she gains resistance to fire (takes 2/3)." in nest.messages
    assert "From your fire in fight 1 she gains resistance to fire (takes 1/2)." in nest.messages
    assert (
        "  Nest:1: driven off (1 turn, 0 casts, 0 HP lost); fire 100%; she gained"
        in nest.game.morgue()
    )


@pytest.mark.parametrize(
    ("manner", "trait"), [("banished", "unbanishable"), ("pacified", "implacable")]
)
def test_a_trick_opens_the_stairs_and_never_works_again(manner, trait):
    nest = Nest("adaptive")
    nest.go_to(nest.posts()[0])
    nest.put_her_out(manner)
    nest.take("down")
    nest.go_to(nest.posts()[0])
    assert trait in nest.her.stats.traits


def test_she_comes_through_asleep_until_she_has_been_stabbed():
    nest, asleep = Nest("gauntlet", background="fighter"), []
    for _ in range(2):
        give_status(nest.world, nest.hero, "invisible", 50)
        nest.go_to(nest.posts()[0])
        asleep.append(nest.world.entities.has(nest.her.id, Asleep))
        nest.world.entities.put(nest.her.id, Health(500, 500))  # The stab must not end the fight.
        nest.do(Move(nest.hero, nest.her.at.minus(nest.game.view.hero.at)))
        nest.hurt_her(1000)
        nest.take("down")
    assert asleep == [True, False]
    assert any(
        text.startswith("From your stab in fight 1 she gains sleep") for text in nest.messages
    )


def test_she_comes_to_whichever_staircase_is_neared():
    nest = Nest("gauntlet")
    for stairs in nest.posts():
        nest.go_to(stairs)
        assert nest.her is not None
    kinds = [identity.kind for identity in nest.world.entities.table(Identity).values()]
    assert kinds.count("hellspider") == 1


def test_the_false_rune_cannot_be_had_by_waiting_on_its_cell():
    nest = Nest("gauntlet", nest_depth=3)
    to_the_last_level(nest)
    (post,) = nest.posts()
    nest.go_to(post)
    world = nest.world
    far = max(open_cells(world.level), key=lambda cell: world.metric.distance(cell, post))
    give_status(world, nest.her.id, "paralysed", 100)
    relocate(world, nest.her.id, far, "teleport")
    for _ in range(30):
        nest.wait()
        nest.do(PickUp(nest.hero))
    assert not nest.game.view.has_rune


def test_a_hero_who_flees_the_last_fight_has_the_false_rune_on_the_map_again():
    nest = Nest("adaptive", nest_depth=3)
    to_the_last_level(nest)
    (post,) = nest.posts()
    nest.go_to(post)
    assert RUNE not in nest.game.view.items.get(post, ())
    world = nest.world
    give_status(world, nest.her.id, "paralysed", 100)
    nest.go_to(max(open_cells(world.level), key=lambda cell: world.metric.distance(cell, post)))
    nest.wait(25)
    assert nest.her is None and nest.game.view.items[post] == (RUNE,)


def test_leaving_her_puts_the_false_rune_back():
    nest = Nest("adaptive", nest_depth=3)
    to_the_last_level(nest)
    posts = nest.posts()
    nest.go_to(posts[0])
    nest.take("up")
    nest.take("down")
    assert nest.posts() == posts
    assert nest.game.chronicle.bouts[2].outcome == "left alone"


def test_the_guardian_flees_at_half_and_learns_one_lesson():
    nest = Nest("guardian")
    nest.go_to(nest.posts()[0])
    nest.hurt_her(99, "physical", weapon="hard")
    assert nest.her.hp == 101
    nest.hurt_her(1, "physical", weapon="hard")
    assert (nest.her, nest.saga.defence.powers, nest.saga.gifts) == (None, ("agility",), ())
    nest.take("down")
    nest.go_to(nest.posts()[0])
    assert (nest.her.hp, nest.her.stats.ac, nest.her.stats.ev) == (200, 15, 20)


def test_slipping_past_the_guardian_gives_her_two_attacks():
    nest = Nest("guardian")
    nest.go_to(nest.posts()[0])
    nest.take("down")
    first, second = nest.saga.gifts
    assert first in ("speed", "constrict")
    assert second in ("trample", "web-spit", "curare")
    assert (nest.saga.fight, nest.saga.defence.powers, nest.game.chronicle.fights_won) == (2, (), 0)
    nest.take("up")
    nest.go_to(nest.posts()[0])
    assert hellspider_on(nest.world.level) is None


def until_she_comes(nest, keep_up):
    for turn in range(600):
        keep_up()
        if any(isinstance(event, HellspiderArrived) for event in nest.wait()):
            return turn
    return None


def test_the_hunter_leaves_a_calm_hero_alone_but_comes_to_a_hard_fight():
    nest = Nest("hunter")
    assert until_she_comes(nest, lambda: None) is None
    room = free_cells_near(nest.world.level, nest.world.at(nest.hero))
    spawn(nest.world, "demonic-crawler", next(room))
    assert until_she_comes(nest, lambda: None) is not None
    nest.hurt_her(39)
    assert nest.her is not None
    nest.hurt_her(1)
    assert (nest.her, nest.saga.defence.powers, nest.saga.fight) == (None, (), 1)


def test_the_hunter_comes_to_the_webbed_leaves_when_ignored_and_then_cools_down():
    nest = Nest("hunter")

    def web():
        give_status(nest.world, nest.hero, "webbed", 2)

    assert until_she_comes(nest, web) is not None
    nest.wait(22)
    assert (nest.her, len(nest.of(HellspiderWithdrew))) == (None, 1)
    assert 100 < until_she_comes(nest, web) < 600


@pytest.mark.parametrize("preset", ["guardian", "hunter"])
def test_whoever_takes_the_rune_while_she_lives_is_hounded_until_she_dies(preset):
    nest = Nest(preset, nest_depth=3)
    to_the_last_level(nest)
    relocate(nest.world, nest.hero, nest.posts()[0], "teleport")
    nest.wait()
    assert nest.game.view.has_rune
    for _ in range(2):
        nest.take("up")
        assert until_she_comes(nest, lambda: None) < 60
        assert len(nest.her.stats.blows) == 5
    nest.hurt_her(1000)
    assert nest.saga.slain
    assert not any(RUNE in pile for pile in nest.world.level.items.values())
    assert until_she_comes(nest, lambda: None) is None
    relocate(nest.world, nest.hero, nest.stairs("up")[0], "teleport")
    nest.do(TakeStairs(nest.hero, "up"))
    assert nest.game.view.ending == "won"


@pytest.mark.parametrize("preset", ["adaptive", "gauntlet", "guardian", "hunter"])
def test_the_log_rebuilds_her_exactly_and_so_does_a_save(preset):
    nest = Nest(preset, nest_depth=3, seed=2, reset_weights=preset == "hunter")
    nest.wait()
    for element in ("fire", "electricity"):
        nest.go_to(nest.posts()[0])
        if preset == "hunter":
            until_she_comes(nest, lambda: give_status(nest.world, nest.hero, "webbed", 1))
        nest.wait(12)
        assert saga_from_events(nest.log) == nest.saga
        nest.hurt_her(500, element)
        nest.wait(3)
        nest.take("down")
        assert saga_from_events(nest.log) == nest.saga
    loaded = load_world(dump_world(nest.world), nest.world.rules)
    assert loaded.record(type(nest.saga)) == nest.saga


SKIPPING_GIFTS = {"speed", "constrict", "trample", "web-spit", "curare"}


def met_awake(preset="adaptive"):
    nest = Nest(preset, nest_depth=3)
    nest.go_to(nest.posts()[0])
    nest.hurt_her(1)
    return nest


def leave_her(nest):
    world, post = nest.world, nest.posts()[0]
    give_status(world, hellspider_on(world.level), "paralysed", 100)
    nest.go_to(nest.stairs("up")[0])
    nest.wait(25)
    assert hellspider_on(world.level) is None
    return post


@pytest.mark.parametrize("preset", ["adaptive", "gauntlet", "guardian"])
def test_leaving_her_in_mid_fight_earns_her_one_gift_a_level(preset):
    nest = met_awake(preset)
    for _ in range(2):
        nest.go_to(leave_her(nest))
        nest.hurt_her(1)
        (gift,) = nest.saga.gifts
        assert gift in SKIPPING_GIFTS
    nest.hurt_her(1000)
    nest.take("down")
    nest.go_to(nest.posts()[0])
    nest.hurt_her(1)
    nest.take("up")
    assert [gain.cause for gain in nest.of(GiftGained)].count("fled") == 2
    assert saga_from_events([start_event(nest.saga), *nest.log]).gifts == nest.saga.gifts
    assert len(nest.saga.gifts) == (2 if preset == "guardian" else 4)


def test_frightening_her_off_has_the_same_price():
    nest = met_awake()
    give_status(nest.world, nest.her.id, "afraid", 5)
    assert len(SKIPPING_GIFTS.intersection(nest.saga.gifts)) == 1


def test_slipping_away_before_she_wakes_is_free():
    nest = Nest("adaptive")
    give_status(nest.world, nest.hero, "invisible", 50)
    nest.go_to(nest.posts()[0])
    leave_her(nest)
    assert nest.saga.gifts == ()


def test_she_brings_her_own_escort_and_the_sleepers_nearby_go_elsewhere():
    nest = Nest("adaptive")
    world, post = nest.world, nest.posts()[0]
    room = free_cells_near(world.level, post)
    relocate(world, nest.hero, next(room), "teleport")
    give_status(world, nest.hero, "invisible", 50)
    fall_asleep(world, sleeper := spawn(world, "wolf-spider", next(room)))
    nest.wait()
    escort = sorted(foe.kind for foe in nest.game.view.foes)
    assert escort == ["hellspider", *ESCORTS[0]]
    assert world.metric.distance(world.at(sleeper), post) > 14
    nest.hurt_her(1000)
    assert not nest.game.view.foes


@pytest.mark.parametrize("seed", range(4))
def test_each_staircase_has_room_to_fight(seed):
    nest = Nest("adaptive", seed=seed)
    grid = nest.world.level.grid
    for post in nest.posts():
        inside = [
            c for c in disc(post, 3) if 0 < c.x < grid.width - 1 and 0 < c.y < grid.height - 1
        ]
        assert sum(grid[cell].solid for cell in inside) <= len(inside) // 5


@pytest.mark.parametrize("preset", ["adaptive", "gauntlet", "guardian", "hunter"])
@pytest.mark.parametrize("depth", range(3, 8))
def test_every_fight_of_every_preset_can_be_won(preset, depth):
    setup = Setup(background="reaver", hellspider=preset, nest_depth=depth, seed=depth)
    for fight in {2, depth}:
        game, bot = Game.boss_fight(setup, fight), Bot(POLICIES["advised"])
        game.world.entities.put(game.hero, STURDY)
        while not game.ending and game.turn < 200:
            game.do(bot.choose(game.view, game.saga))
        assert (game.ending, game.chronicle.bouts[-1].fight) == ("won", fight)
