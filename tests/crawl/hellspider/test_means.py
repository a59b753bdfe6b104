"""Every way of beating her that she learns from, by the commands that a player has."""

import pytest

from crawl_py.crawl.commands import Invoke, Move, Use, Worship
from crawl_py.crawl.gods.piety import change_piety
from crawl_py.engine.components import Health
from crawl_py.engine.events import Missed, Restored
from crawl_py.engine.statuses import give_status
from crawl_py.geometry.point import Point
from crawl_py.trackers.events import FightEnded
from tests.crawl.hellspider.arena import STURDY, duel
from tests.crawl.rules.items.kit import give, lay, wield
from tests.stage import field


def cornered(**settings):
    """In a cell beside the hero, with nowhere to go."""
    return duel(picture="@.", at=(1, 0), **settings)


def keep_on(arena, command, times=12):
    for _ in range(times):
        if arena.her:
            arena.world.entities.put(arena.hero, STURDY)
            arena.do(command)


def zap(arena, spec, times=12):
    keep_on(arena, Use(arena.hero, give(arena.game, f"{spec} q:{times}"), Point(1, 0)), times)


def swing(arena, spec, times=12):
    wield(arena.game, spec)
    keep_on(arena, Move(arena.hero, Point(1, 0)), times)


@pytest.mark.parametrize(
    ("means", "spec", "counter"),
    [
        (zap, "wand of flame", "fire"),
        (zap, "wand of lightning", "electricity"),
        (zap, "wand of draining", "negative"),
        (zap, "javelin", "missile"),
        (swing, "dagger plus:9", "fast"),
        (swing, "mace plus:9", "hard"),
        (swing, "dagger plus:9 ego:freezing", "cold"),
    ],
)
def test_each_weapon_and_wand_feeds_its_own_counter(means, spec, counter):
    arena = cornered(fight=1)
    arena.world.entities.put(arena.her.id, Health(9000, 9000))
    means(arena, spec)
    methods = arena.saga.defence.methods
    assert max(methods, key=methods.get) == counter


def test_wounds_count_as_hexes_while_she_is_hexed_and_a_blow_is_then_a_stab():
    arena = cornered(fight=1)
    give_status(arena.world, arena.her.id, "paralysed", 20)
    swing(arena, "dagger", 2)
    assert (list(arena.saga.defence.counters), arena.saga.defence.stabbed) == (["hexes"], True)


@pytest.mark.parametrize(
    ("god", "ability", "manner"),
    [("elyvilon", "pacify", "pacified"), ("lugonu", "banishment", "banished")],
)
@pytest.mark.parametrize("fight", [1, 5])
def test_the_gods_send_her_off_except_in_the_last_fight(god, ability, manner, fight):
    arena = cornered(fight=fight)
    lay(arena.game, 0, 0, f"altar-of-{god}")
    arena.do(Worship(arena.hero))
    change_piety(arena.world, arena.hero, 150)
    arena.world.entities.change(arena.her.id, Health, hp=10)
    keep_on(arena, Invoke(arena.hero, ability, Point(1, 0)))
    assert [end.manner for end in arena.of(FightEnded)] == [manner] * (fight == 1)


def test_a_weapon_of_distortion_heals_her():
    arena = cornered(fight=5)
    arena.world.entities.change(arena.her.id, Health, hp=50)
    swing(arena, "rapier plus:9 ego:distortion", 40)
    assert any(healed.target.kind == "hellspider" for healed in arena.of(Restored))


def test_polymorph_fails_with_a_message():
    arena = cornered(fight=1)
    zap(arena, "wand of polymorph")
    assert arena.her is not None
    assert "immune" in {miss.manner for miss in arena.of(Missed)}


def clinging(**settings):
    """Fought beside a pool, until she has recoiled onto the wall above it."""
    picture = "\n".join(["#" * 15] * 2 + field(15).split("\n")[5:10])
    arena = duel(picture=picture, at=(9, 4), **settings)
    for x in range(15):
        arena.world.level.grid[Point(x, 2)] = "deep-water"
    wand = give(arena.game, "wand of digging")
    while arena.her.at.y != 2:
        arena.wait()
        assert arena.world.turn < 100
    return arena, wand


def test_she_comes_off_her_wall_again():
    arena, _ = clinging()
    arena.wait(4)
    assert arena.game.view.distance(arena.her.at) == 1


@pytest.mark.parametrize("powers", [(), ("jumps-clear",)])
def test_digging_away_her_wall_drowns_her_unless_she_has_learned_to_jump(powers):
    arena, wand = clinging(powers=powers)
    arena.do(Use(arena.hero, wand, arena.her.at.plus(Point(0, -1))))
    assert [end.manner for end in arena.of(FightEnded)] == ([] if powers else ["drowned"])
    assert arena.saga.defence.powers[0] == "jumps-clear"
