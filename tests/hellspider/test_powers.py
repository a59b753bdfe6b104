"""Each power is shown to act, against the same fight without it."""

import pytest
from attrs import evolve

from crawl_py.ai.signals import MarksStruck
from crawl_py.api import Cast, Move
from crawl_py.content.magic import Polymorph
from crawl_py.engine.components import Blame, Health, Threat
from crawl_py.engine.creatures import who
from crawl_py.engine.displacement import distort, lose_grip, relocate
from crawl_py.engine.events import Damaged, Missed, Moved, Poisoned, Restored, StatusBegan
from crawl_py.geometry.point import Point
from crawl_py.hellspider.events import FightEnded
from crawl_py.hellspider.saga import Saga
from crawl_py.magic.resolving import release
from tests.hellspider.arena import duel
from tests.stage import field


def suffered(arena, status):
    return any(e.status == status and e.target.is_hero for e in arena.of(StatusBegan))


def gait_of(arena, gait):
    return any(event.gait == gait and event.actor.is_hero for event in arena.of(Moved))


def leapt_and_struck(arena):
    """Whether she ever leapt and struck in one turn, with no marks to warn of it."""
    times = [{e.time for e in arena.of(kind)} for kind in (Damaged, MarksStruck)]
    return any(e.gait == "leap" and e.time in times[0] - times[1] for e in arena.of(Moved))


SIGNS = {
    "spawn": lambda arena: any(foe.kind == "spiderling" for foe in arena.game.view.foes),
    "web-traps": lambda arena: bool(arena.world.level.patches),
    "constrict": lambda arena: suffered(arena, "constricted"),
    "jump": leapt_and_struck,
    "trample": lambda arena: gait_of(arena, "knockback"),
    "web-spit": lambda arena: suffered(arena, "webbed"),
    "curare": lambda arena: suffered(arena, "slow") and bool(arena.of(Poisoned)),
    "speed": lambda arena: arena.her.stats.speed == 13,
}


@pytest.mark.parametrize("gift", SIGNS)
def test_each_gift_shows_in_a_fight_and_only_with_it(gift):
    for gifts in ((gift,), ()):
        arena = duel(gifts=gifts)
        arena.wait(60)
        assert SIGNS[gift](arena) == bool(gifts)


@pytest.mark.parametrize(
    ("saga", "element"),
    [
        (Saga(5, 5, gifts=("brand",), brand="freezing"), "cold"),
        (None, "fire"),
    ],
)
def test_a_brand_is_on_her_blows(saga, element):
    arena = duel(saga, powers=("fire-claws",))
    arena.wait(10)
    assert {wound.element for wound in arena.of(Damaged)} == {element}


def test_she_goes_berserk_only_when_nearly_down():
    arena = duel(gifts=("berserk",))
    arena.hurt_her(75)
    arena.wait(4)
    assert arena.her.stats.blows[0].damage == 30
    arena.hurt_her(15)
    arena.wait(4)
    assert arena.her.stats.blows[0].damage == 45


@pytest.mark.parametrize(("pips", "taken"), [(0, 100), (1, 67), (2, 50), (3, 33)])
def test_each_pip_of_resistance(pips, taken):
    arena = duel(powers=("fire",) * pips)
    arena.hurt_her(100)
    assert [wound.amount for wound in arena.of(Damaged) if wound.element == "fire"] == [taken]


def test_her_aura_cancels_poison_resistance_only_nearby():
    arena = duel(picture="@......=.", at=(8, 0), gifts=("aura",), fight=3)
    arena.equip(resist={"poison": 1})
    arena.wait()
    assert arena.game.view.hero.stats.resist == {"poison": 1}
    relocate(arena.world, arena.hero, Point(6, 0), "walk")
    arena.wait()
    assert arena.game.view.hero.stats.resist == {}


@pytest.mark.parametrize(("preset", "blinks"), [("guardian", False), ("gauntlet", True)])
def test_the_guardians_aura_stops_a_blink(preset, blinks):
    arena = duel(Saga(5, preset_name=preset), at=(8, 7))
    arena.do(Cast(arena.hero, "blink"))
    assert gait_of(arena, "blink") == blinks


@pytest.mark.parametrize("powers", [(), ("retribution",)])
def test_retribution_wounds_whoever_strikes_her(powers):
    arena = duel(picture="@.", at=(1, 0), powers=powers)
    for _ in range(20):
        arena.do(Move(arena.hero, Point(1, 0)))
    assert any(wound.cause == "spines" for wound in arena.of(Damaged)) == bool(powers)


@pytest.mark.parametrize("powers", [(), ("warding",)])
def test_warding_stops_the_blows_of_allies(powers):
    ally = {"monster": "wolf-spider", "ally": True, "hp": 9000}
    arena = duel(picture="@=a.", at=(3, 0), powers=powers, a=ally)
    arena.wait(4)
    assert any(miss.manner == "warded" for miss in arena.of(Missed)) == bool(powers)


@pytest.mark.parametrize("powers", [(), ("carry-on",)])
def test_blows_carry_on_to_another_foe_once_the_first_falls(powers):
    ally = {"ally": True, "hp": 1}
    arena = duel(picture="@.a", at=(1, 0), powers=powers, fight=5, a=ally)
    arena.world.entities.put(arena.her.id, Threat((Point(2, 0),), "whirl", 0))
    hits = [event.target.label for event in arena.wait() if isinstance(event, Damaged)]
    assert hits == ["a"] + ["@"] * 4 * len(powers)


def blame_of(arena):
    return Blame(who(arena.world, arena.hero), "test")


def test_distortion_heals_her():
    arena = duel(fight=5)
    arena.world.entities.put(arena.her.id, Health(1, 180))
    for _ in range(10):
        distort(arena.world, arena.her.id, blame_of(arena))
    arena.wait()
    assert sum(healing.hp for healing in arena.of(Restored)) >= arena.her.hp - 2 > 0


def test_polymorph_fails_with_a_message():
    arena = duel()
    spell = evolve(arena.world.content.spells["magic-dart"], effects=(Polymorph(),))
    release(arena.world, arena.hero, spell, 50, arena.her.at)
    arena.wait()
    assert arena.her is not None
    assert "immune" in {miss.manner for miss in arena.of(Missed)}


def beside_a_pool(**settings):
    arena = duel(picture="\n".join(["#" * 9, *field(9).split("\n")[2:7]]), at=(6, 3), **settings)
    for x in range(9):
        arena.world.level.grid[Point(x, 1)] = "deep-water"
    while arena.her.at.y != 1:
        arena.wait()
        assert arena.world.turn < 100
    return arena


def test_she_recoils_onto_a_wall_above_water_and_comes_off_it_again():
    arena = beside_a_pool()
    assert any(isinstance(event, Damaged) for event in arena.wait(4))


@pytest.mark.parametrize("powers", [(), ("jumps-clear",)])
def test_she_drowns_when_her_wall_goes_unless_she_has_learned_to_jump(powers):
    arena = beside_a_pool(powers=powers)
    lose_grip(arena.world, arena.her.id, blame_of(arena))
    arena.wait()
    assert [end.manner for end in arena.of(FightEnded)] == ([] if powers else ["drowned"])
    assert arena.saga.defence.powers[0] == "jumps-clear"
