import pytest

from crawl_py.api import Answer, Move, Point, Use, Wait
from crawl_py.crawl import events as ev
from crawl_py.crawl.assist.activities import Travel
from crawl_py.crawl.commands import Buy
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.crawl.rules.items.prices import price
from crawl_py.crawl.screens.new_game import show_game
from crawl_py.engine.components import Health, Stats
from crawl_py.engine.events import Asked, Damaged, Died, Refused, Restored
from tests.crawl.assist.test_assists import carry_out
from tests.crawl.rules.items.kit import give, lay, only, use, wield
from tests.stage import CHASER, run, staged
from tests.ui.seat import Seat

EAST = Point(1, 0)
POOL = """
    #########
    #..###..#
    #@..#a..#
    #...___.#
    #########
"""


def test_a_missile_is_logged_as_one_and_can_mostly_be_fetched():
    game = staged("@..a")
    letter = give(game, "throwing stone q:100")
    wounds = [only(game.do(Use(game.hero, letter, Point(3, 0))), Damaged) for _ in range(100)]
    assert {wound.weapon for (wound,) in wounds} == {"missile"}
    assert len(game.view.items[Point(3, 0)]) == pytest.approx(80, abs=12)
    assert game.view.pack.items == {}


@pytest.mark.parametrize(("weapon", "kind"), [("dagger", "fast"), ("morningstar", "hard")])
def test_a_blow_is_logged_with_its_class_of_weapon(weapon, kind):
    game = staged("@a")
    wield(game, weapon)
    assert only(game.do(Move(game.hero, EAST)), Damaged)[0].weapon == kind


def test_a_brand_counts_for_at_least_half_of_its_blow():
    game = staged("@a")
    wield(game, "scimitar plus:9 ego:flaming")
    wounds = [only(game.do(Move(game.hero, EAST)), Damaged)[0] for _ in range(30)]
    assert all(2 * w.elemental >= w.amount and w.element == "fire" for w in wounds if w.amount > 5)


def test_digging_bores_through_rock_but_not_metal_or_the_rim():
    game = staged("########\n#@#.#%##\n########")
    use(game, "wand of digging", 2, 1)
    use(game, "wand of digging", 0, 1)
    assert "".join(game.world.level.grid[Point(x, 1)].glyph for x in range(8)) == "#....###"


@pytest.mark.parametrize(
    ("traits", "drowns"),
    [(["clings"], True), (["clings", "jumps-clear"], False), (["flying"], False)],
)
def test_digging_away_a_wall_drops_whatever_clung_to_it(traits, drowns):
    game = staged(POOL, a={"traits": traits})
    relocate(game.world, game.world.level.bodies[Point(5, 2)], Point(5, 3), "walk")
    deaths = only(use(game, "wand of digging", 4, 2), Died)
    assert [death.manner for death in deaths] == ["drowned"] * drowns


def test_a_clinger_crosses_deep_water_only_beside_a_wall():
    wide = "\n".join(["#" * 11, *["....___...."] * 3, "@...___...a", *["....___...."] * 3])
    log = run(wide, "wait 20", a=CHASER | {"traits": ["clings"]})
    assert log.hurt() == "@"
    assert {y for x, y in (move["to"] for move in log.of("move")) if 4 <= x <= 6} == {1}
    assert run(wide, "wait 20", a=CHASER).hurt() == ""


@pytest.mark.parametrize(("trait", "crosses"), [("swims", False), ("flying", True)])
def test_only_fliers_cross_lava(trait, crosses):
    game = staged("@...a", a=CHASER | {"traits": [trait]})
    lay(game, 2, 0, "lava")
    assert any(only(game.do(Wait(game.hero)), Damaged) for _ in range(5)) == crosses


def blows_of_distortion(seed, **foe):
    game = staged("@a......", seed=seed, a=foe)
    wield(game, "dagger ego:distortion")
    game.world.entities.put(game.view.foes[0].id, Health(500, 1000))
    return game.do(Move(game.hero, EAST))


def test_distortion_warps_blinks_and_banishes():
    events = [event for seed in range(60) for event in blows_of_distortion(seed)]
    assert "distortion" in {wound.cause for wound in only(events, Damaged)}
    assert {move.gait for move in only(events, ev.Moved)} == {"blink"}
    assert {death.manner for death in only(events, Died)} == {"banished"}


def test_distortion_heals_and_cannot_banish_some():
    traits = ["heals-from-distortion", "unbanishable"]
    events = [event for seed in range(60) for event in blows_of_distortion(seed, traits=traits)]
    assert {wound.cause for wound in only(events, Damaged)} == {"melee"}
    assert only(events, Restored) and not only(events, Died)


def test_polymorph_changes_a_monster_but_fails_on_the_unchanging():
    game = staged("@.a")
    use(game, "wand of polymorph", 2)
    assert game.view.foes[0].kind != "dummy" and game.view.foes[0].stats.hd <= 3
    game = staged("@.a", a={"traits": ["unchanging"]})
    use(game, "wand of polymorph", 2)
    assert "unaffected by the wand of polymorph" in game.chronicle.log.messages[-1].text


def test_the_paralysed_can_be_stabbed():
    game = staged("@a", a=CHASER)
    use(game, "wand of paralysis", 1)
    assert [wound.stab for wound in only(game.do(Move(game.hero, EAST)), Damaged)] == [True]


def test_a_wand_s_beast_fights_as_an_ally():
    game = staged("@..a")
    events = use(game, "wand of beasts", 0) + game.do(Wait(game.hero)) + game.do(Wait(game.hero))
    assert {wound.by_ally for wound in only(events, Damaged)} == {True}


def test_a_trap_goes_off_once_and_travel_leaves_that_step_to_the_player():
    game = staged("@" + "." * 30)
    lay(game, 2, 0, "teleport-trap")
    assert "over the teleport trap" in carry_out(game, Travel(Point(5, 0)))
    assert only(game.do(Move(game.hero, EAST)), Asked)
    game.do(Answer(game.hero, yes=True))
    assert game.view.hero.at.x > 16
    assert game.world.level.grid[Point(2, 0)].id == "floor"


def test_an_alarm_trap_wakes_far_sleepers():
    game = staged("@" + "." * 20 + "a", a=CHASER | {"asleep": True})
    lay(game, 1, 0, "alarm-trap")
    game.do(Move(game.hero, EAST))
    moves = only(game.do(Answer(game.hero, yes=True)), ev.Moved)
    assert {move.actor.label for move in moves} == {"@", "a"}


def test_gold_buys_things_and_a_shop_keeps_its_stock():
    game = staged("@..")
    lay(game, 1, 0, "shop")
    game.do(Move(game.hero, EAST))
    first, *rest = game.view.wares
    assert only(game.do(Buy(game.hero, 0)), Refused)
    give(game, "gold q:1000")
    assert (game.view.gold, game.view.pack.items) == (1000, {})
    game.do(Buy(game.hero, 0))
    assert game.view.gold == 1000 - price(game.view.content, first) < 1000
    assert first in game.view.pack.items.values() or game.view.content.items[first.kind].spells
    game.do(Move(game.hero, EAST))
    assert game.view.wares is None
    game.do(Move(game.hero, Point(-1, 0)))
    assert list(game.view.wares) == rest


def test_the_anchored_do_not_waste_a_scroll_of_teleportation():
    game = staged("@.")
    game.world.entities.change(game.hero, Stats, traits=("anchored",))
    assert only(use(game, "scroll of teleportation", 0), Refused)


def test_a_clinger_is_labelled_and_the_digging_preview_names_it(home):
    game = staged(POOL, a={"traits": ["clings"]})
    relocate(game.world, game.world.level.bodies[Point(5, 2)], Point(5, 3), "walk")
    relocate(game.world, game.hero, Point(2, 3), "walk")
    give(game, "wand of digging")
    seat = Seat(home, lambda app: show_game(app, game))
    assert "dummy ■■■■■ 1000/1000 clinging" in seat.text
    assert "the wall that holds dummy!" in seat.type("V", "a", "ul")
