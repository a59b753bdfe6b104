"""The four rules of footwork: strides, weak spots, sure hits and echo."""

import pytest
from attrs import evolve

from crawl_py.api import Answer, Cast, Point
from crawl_py.content.loading import load_content
from crawl_py.crawl.components import Talent
from crawl_py.crawl.events import Miscast, Moved, SpellCast, Thwarted
from crawl_py.crawl.magic.resolving import release_spell
from crawl_py.crawl.rules.dungeon.hazards import lay_cloud
from crawl_py.engine.components import Stats
from crawl_py.engine.events import Asked, Damaged, Missed, Refused, Restored
from crawl_py.engine.statuses import give_status
from crawl_py.geometry.point import COMPASS
from tests.stage import ALLY, CHASER, INVISIBLE, field, run, staged

CONTENT = load_content()
EAST = COMPASS["e"]
STARBURST = CONTENT.spells["starburst"]
ANCHORED = [s for s in CONTENT.spells.values() if s.hostile and s.shape.anchored and not s.innate]
OFF_THE_LINES = field(9, a=(1, -3))  # A step east puts it in the caster's column.


def stride(game, spell="starburst", **more):
    return game.do(Cast(game.hero, spell, step=more.pop("step", EAST), **more))


def kinds(events):
    return [type(event) for event in events]


def is_refused_for_free(game, cause, **how):
    before = game.state()
    refusal = stride(game, **how)[-1]
    return isinstance(refusal, Refused) and cause in refusal.reason and game.state() == before


def test_a_stride_steps_and_casts_before_anybody_acts():
    game = staged(OFF_THE_LINES, a=CHASER | {"speed": 30})
    step, cast, hit, *rest = stride(game)
    assert kinds([step, cast, hit]) == [Moved, SpellCast, Damaged]
    assert (step.to, hit.at) == (Point(5, 4), Point(5, 1)) and Moved in kinds(rest)
    assert game.view.turn == 1


@pytest.mark.parametrize("ground", ".~")
def test_a_stride_takes_its_steps_time_and_four_more(ground):
    picture = f"@{ground}.a"
    walked, strode = (run(picture, s).state["time"] for s in ("move e", "cast starburst step e"))
    assert strode == walked + 4 and (walked == 10) == (ground == ".")


def test_a_shape_that_only_turns_can_stride():
    assert run("@..a", "cast glaciate at 3,0 step e").hurt(cause="glaciate") == "a"


def test_aimed_magic_cannot_stride():
    assert is_refused_for_free(staged("@...a"), "anchored", spell="fireball", aim=Point(4, 0))


@pytest.mark.parametrize(("status", "cause"), [("webbed", "held"), ("confused", "confused")])
def test_the_held_and_the_confused_cannot_stride(status, cause):
    game = staged(OFF_THE_LINES)
    give_status(game.world, game.hero, status, 9)
    assert is_refused_for_free(game, cause)


@pytest.mark.parametrize("blocker", "#=+_ab")
def test_a_stride_needs_a_free_cell(blocker):
    assert is_refused_for_free(staged(f"@{blocker}\n..\n.c", b=ALLY), "in the way")


@pytest.mark.parametrize("step", [Point(0, 0), Point(2, 0)])
def test_a_stride_is_one_step(step):
    assert is_refused_for_free(staged("@...a"), "single step", step=step)


def test_a_stride_that_cannot_be_paid_for_or_would_hit_nobody_takes_no_step():
    assert is_refused_for_free(staged(OFF_THE_LINES, player={"mp": 1}), "MP")
    assert is_refused_for_free(staged(OFF_THE_LINES), "", step=COMPASS["w"])


def test_a_step_into_the_unseen_is_a_bump_that_spends_no_mp():
    game = staged("@b.a", b=INVISIBLE)
    (bump,) = stride(game)
    view = game.view
    assert isinstance(bump, Thwarted) and "unseen" in game.log.messages[-1].text
    assert (view.hero.at, view.mp, view.turn) == (Point(0, 0), view.max_mp, 1)


@pytest.mark.parametrize("yes", [True, False])
def test_a_stride_into_a_hazard_asks_first(yes):
    game = staged("@..a")
    lay_cloud(game.world, Point(1, 0), "flame", 9, None)
    assert kinds(stride(game)) == [Asked]
    events = game.do(Answer(game.hero, yes))
    assert (SpellCast in kinds(events), game.view.hero.at.x, game.view.turn) == (yes, yes, yes)


def test_a_stride_onto_a_trap_is_refused():
    game = staged("@..a")
    game.world.level.grid[Point(1, 0)] = "teleport-trap"
    assert is_refused_for_free(game, "trap")


def test_a_stride_into_a_web_casts_and_is_caught():
    game = staged("@..a")
    game.world.level.grid[Point(1, 0)] = "web"
    assert Damaged in kinds(stride(game)) and "webbed" in game.view.hero.statuses
    assert is_refused_for_free(game, "held", step=COMPASS["w"])


def test_a_miscast_stride_keeps_its_step_and_has_no_echo():
    game = staged("@..ab")
    game.world.entities.put(game.hero, Talent(intelligence=1))
    assert kinds(stride(game)) == [Moved, Miscast, Restored]  # The last is its cost in HP.
    view = game.view
    assert (view.hero.at.x, view.time, view.max_mp - view.mp) == (1, 14, STARBURST.level)


def amounts(picture, spell, **kwargs):
    player = {"spells": [spell], "damage": 20}
    log = run(picture, f"cast {spell}", player=player, **kwargs)
    return {hit["target"]: hit["amount"] for hit in log.of("damage", cause=spell)}


def test_starburst_does_half_to_its_neighbours():
    assert amounts("a@bc", "starburst") == {"a": 10, "b": 10, "c": 20}


def test_a_picture_does_half_on_its_weak_marks_and_half_again_on_its_strong():
    spell = next(s for s in ANCHORED if s.damage and hasattr(s.shape, "rows") and not s.aimed)
    rows = [row.replace("o", "a").replace("x", "b").replace("X", "c") for row in spell.shape.rows]
    one_of_each = "\n".join(rows)
    for letter in "abc":
        first, found, rest = one_of_each.partition(letter)
        one_of_each = first + found + rest.replace(letter, ".")
    dealt = amounts(one_of_each, spell.id)
    assert dealt == {k: n for k, n in {"a": 10, "b": 20, "c": 30}.items() if k in one_of_each}


def test_a_heros_anchored_shape_never_misses_though_armour_and_resistance_count():
    spells = {"starburst": evolve(STARBURST, hit=CONTENT.spells["flame-tongue"].hit)}
    game = staged("@.a", a={"ev": 1000})
    game.world.content = evolve(CONTENT, spells=dict(CONTENT.spells) | spells)
    assert all(Damaged in kinds(game.do(Cast(game.hero, "starburst"))) for _ in range(20))
    assert Missed in kinds(e for _ in range(20) for e in _aimed(game))
    assert amounts("@.a", "starburst", a={"resist": {"fire": 1}}) == {"a": 10}
    assert amounts("@.a", "starburst", a={"ac": 1000})["a"] < 20


def _aimed(game):
    return game.do(Cast(game.hero, "flame-tongue", game.view.foes[0].at))


def test_a_monsters_anchored_shape_can_miss():
    game = staged("@.a")
    world, foe = game.world, game.view.foes[0].id
    world.entities.change(game.hero, Stats, ev=1000)
    dodgeable = evolve(STARBURST, hit=CONTENT.spells["flame-tongue"].hit)
    for _ in range(10):
        release_spell(world, foe, dodgeable, 50, None)
    assert Missed in kinds(world.events)


def spent(picture, command="cast starburst", **legend):
    return 1000 - run(picture, command, **legend).actor("@")["mp"]


BITER = CHASER | {"speed": 1}


@pytest.mark.parametrize("foes", range(1, 9))
def test_echo_returns_one_mp_for_each_foe_past_the_first_but_never_all(foes):
    placed = {"abcdefgh"[n]: tuple(step) for n, step in enumerate(list(COMPASS.values())[:foes])}
    cost = spent(field(5, **placed), **dict.fromkeys(placed, BITER))
    assert cost == max(1, STARBURST.level - (foes - 1))


@pytest.mark.parametrize("second", [BITER | {"resist": {"fire": 3}}, {}, BITER | ALLY])
def test_the_immune_the_harmless_and_ones_own_give_no_echo(second):
    assert spent("@.ab", a=BITER, b=second) == STARBURST.level


def test_an_aimed_spell_has_no_echo_and_a_stride_has():
    level = CONTENT.spells["fireball"].level
    assert spent("@...ab", "cast fireball at 4,0", a=BITER, b=BITER) == level
    assert spent("@...ab", "cast starburst step e", a=BITER, b=BITER) == STARBURST.level - 1


def test_the_whole_cost_must_be_in_hand_before_any_echo():
    log = run("@.ab", "cast starburst", player={"mp": STARBURST.level - 1}, a=BITER, b=BITER)
    assert log.of("refused")
