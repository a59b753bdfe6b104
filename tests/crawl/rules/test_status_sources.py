"""A status that needs a source ends the moment that the source cannot keep it up."""

import pytest

from crawl_py.api import Answer, Cast, Move, Point, TakeStairs, Wait
from crawl_py.content.loading import load_content
from crawl_py.crawl import events as ev
from crawl_py.crawl.commands import Invoke, Quiver, Worship
from crawl_py.crawl.components import Mana
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.effects.removing import polymorph
from crawl_py.crawl.rules.combat.death import fade
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.crawl.rules.combat.noise import fall_asleep
from crawl_py.engine.components import Blame, Brain, Health, Stats
from crawl_py.engine.creatures import who
from crawl_py.engine.events import Damaged, Died, StatusEnded
from crawl_py.engine.statuses import active, give_status
from tests.crawl.hellspider.arena import duel
from tests.crawl.rules.items.kit import lay, only
from tests.crawl.rules.items.test_gods import believer
from tests.stage import staged

CONTENT = load_content()
NEEDY = {kind.id: kind.needs_source for kind in CONTENT.statuses.values() if kind.needs_source}


def wait_for(game, status):
    for _ in range(200):
        if status in game.view.hero.statuses:
            return
        game.do(Wait(game.hero))
    pytest.fail(f"never {status}")


def test_killing_an_anaconda_frees_you_to_take_the_stairs():
    game = staged("@m", player={"on": ">"}, m={"monster": "anaconda"})
    game.world.entities.change(game.hero, Stats, ev=10)
    wait_for(game, "constricted")
    assert game.view.hero.stats.ev == 4
    game.world.entities.change(game.view.foes[0].id, Health, hp=1)
    assert only(game.do(Cast(game.hero, "freeze", Point(1, 0))), Died)
    assert game.view.hero.stats.ev == 10
    assert only(game.do(TakeStairs(game.hero, "down")), ev.Travelled)


def _put_out(manner):
    return lambda world, foe: world.dying.update({foe: Blame(None, "test", manner=manner)})


def _polymorph(world, foe):
    polymorph(world, Casting.by(world, foe, CONTENT.spells["slow"], "slow", 0), foe)
    world.entities.put(foe, Brain("idle"))


ENDS_ALL = {
    **{manner: _put_out(manner) for manner in ("wounds", "banished", "pacified", "drowned")},
    "faded": fade,
    "polymorphed": _polymorph,
    "out of sight": lambda world, foe: relocate(world, foe, Point(5, 0), "teleport"),
}
ENDS_A_GRIP = {
    "pushed": lambda world, foe: relocate(world, foe, Point(2, 0), "knockback"),
    "asleep": fall_asleep,
    **{
        status: lambda world, foe, status=status: give_status(world, foe, status, 9)
        for status in ("paralysed", "hibernating", "confused", "afraid")
    },
}


@pytest.mark.parametrize("way", [None, *ENDS_ALL, *ENDS_A_GRIP])
@pytest.mark.parametrize("status", NEEDY)
def test_every_way_for_a_source_to_fail(status, way):
    game = staged("@m.#..")
    world, foe = game.world, game.view.foes[0].id
    give_status(world, game.hero, status, 9, source=who(world, foe))
    if way:
        (ENDS_ALL | ENDS_A_GRIP)[way](world, foe)
    game.do(Wait(game.hero))
    ends = way in ENDS_ALL or (way in ENDS_A_GRIP and NEEDY[status] == "gripping")
    assert (status not in game.view.hero.statuses) == ends


def test_only_webs_roots_and_pins_hold_without_a_source():
    holding = {kind.id for kind in CONTENT.statuses.values() if "held" in kind.traits}
    assert holding - NEEDY.keys() == {"webbed", "rooted", "pinned"}


def test_dead_hands_let_go_when_their_caster_takes_the_stairs():
    game = staged("@..m", player={"on": ">", "power": 200})
    foe = game.view.foes[0].id
    game.do(Cast(game.hero, "vile-clutch", Point(3, 0)))
    assert active(game.world, foe)
    game.do(TakeStairs(game.hero, "down"))
    assert not only(game.do(TakeStairs(game.hero, "up")), Damaged)
    assert not active(game.world, foe)


@pytest.mark.parametrize(("gift", "status"), [("constrict", "constricted"), ("aura", "bared")])
def test_what_the_hellspider_keeps_up_goes_with_her(gift, status):
    arena = duel(Saga(5, 3, gifts=(gift,)))
    wait_for(arena.game, status)
    arena.put_her_out("wounds")
    assert not arena.of(StatusEnded)[-1].expired
    assert status not in arena.game.view.hero.statuses


def test_her_aura_ends_at_its_edge():
    arena = duel(Saga(5, 3, gifts=("aura",)))
    wait_for(arena.game, "bared")
    give_status(arena.world, arena.her.id, "paralysed", 9)
    relocate(arena.world, arena.her.id, Point(9, 7), "leap")
    arena.wait()
    assert "bared" in arena.game.view.hero.statuses
    arena.do(Move(arena.hero, Point(-1, 0)))
    assert "bared" not in arena.game.view.hero.statuses


@pytest.mark.parametrize("mishap", ["confused", "paralysed", "drained"])
def test_a_ray_goes_out_when_its_caster_cannot_keep_it_up(mishap):
    game = staged("@.m")
    game.do(Cast(game.hero, "searing-ray", Point(2, 0)))
    if mishap == "drained":
        game.world.entities.change(game.hero, Mana, mp=0)
    else:
        give_status(game.world, game.hero, mishap, 1)
    game.begin()
    assert not only(game.do(Wait(game.hero)), ev.SpellCast)
    assert "Your ray goes out." in [message.text for message in game.log.messages]


@pytest.mark.parametrize("way", [None, "pushed", "paralysed", "hibernating", "confused", "afraid"])
def test_marks_go_when_their_maker_cannot_strike_them(way):
    game = staged("....\n.@m.", m={"monster": "orc-knight"})
    assert any(game.do(Wait(game.hero)) and game.view.marked for _ in range(50))
    if way:
        ENDS_A_GRIP[way](game.world, game.view.foes[0].id)
    game.do(Quiver(game.hero, "freeze"))  # It takes no time, so the foe has not acted.
    assert bool(game.view.marked) == (way is None)


def test_a_forsaken_god_takes_back_his_hand_and_his_troll():
    game = believer("trog", "@..", piety=150)
    game.do(Invoke(game.hero, "trogs-hand"))
    game.do(Invoke(game.hero, "brother-in-arms"))
    lay(game, 0, 0, "altar-of-elyvilon")
    assert game.view.hero.statuses and game.view.others
    game.do(Worship(game.hero))
    game.do(Answer(game.hero, yes=True))
    assert not game.view.hero.statuses and not game.view.others


@pytest.mark.parametrize("first_to_go", [0, 1])
@pytest.mark.parametrize("status", NEEDY)
def test_a_status_with_two_sources_lasts_until_both_have_failed(status, first_to_go):
    game = staged("m@n", n={"monster": "dummy"})
    world, foes = game.world, [foe.id for foe in game.view.foes]
    for foe in foes:
        give_status(world, game.hero, status, 9, source=who(world, foe))
    fade(world, foes.pop(first_to_go))
    game.do(Wait(game.hero))
    assert [(s.id, s.source.id) for s in active(world, game.hero)] == [(status, foes[0])]
    fade(world, foes[0])
    game.do(Wait(game.hero))
    assert not active(world, game.hero)


def test_a_short_grip_does_not_inherit_the_time_of_a_long_one():
    game = staged("m@n", n={"monster": "dummy"})
    world, (long, short) = game.world, [foe.id for foe in game.view.foes]
    give_status(world, game.hero, "constricted", 20, source=who(world, long))
    give_status(world, game.hero, "constricted", 2, source=who(world, short))
    fade(world, long)
    game.do(Wait(game.hero))
    assert active(world, game.hero)
    game.do(Wait(game.hero))
    assert not active(world, game.hero)
