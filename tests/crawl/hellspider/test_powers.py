"""Each power is shown to act, against the same fight without it."""

import pytest

from crawl_py.api import Cast, Move
from crawl_py.crawl.components import Threat
from crawl_py.crawl.events import Moved, Poisoned
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.monsters.events import MarksStruck
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.engine.events import Damaged, Missed, StatusBegan
from crawl_py.geometry.point import Point
from crawl_py.trackers.offence import new_offence
from tests.crawl.hellspider.arena import duel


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
        arena = duel(gifts=gifts, fight=1)  # Her later patterns leave webs too.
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
    hers = (wound for wound in arena.of(Damaged) if wound.source.kind == "hellspider")
    assert {wound.element for wound in hers} == {element}


def test_she_goes_berserk_only_when_nearly_down():
    arena = duel(gifts=("berserk",))
    arena.hurt_her(97)
    arena.wait(4)
    assert arena.her.stats.blows[0].damage == 30
    arena.hurt_her(20)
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


@pytest.mark.parametrize("brand", ["acid", "antimagic", "fire"])
def test_acid_corrodes_and_anti_magic_drains(brand):
    limbs = new_offence([brand] * 4 + ["fire"] * 4, resets=False)
    arena = duel(Saga(5, 1, offence=limbs), picture="@.", at=(1, 0))
    arena.wait(15)
    assert suffered(arena, "corroded") == (brand == "acid")
    assert (arena.game.view.mp < 1000) == (brand == "antimagic")
