"""What the gods of position count, and what that does to attacks and their previews."""

import re

import pytest

from crawl_py.api import Cast, Invoke, Move, Point, Technique, Wait
from crawl_py.crawl.assist.step_hints import Footwork, hint_for
from crawl_py.crawl.screens.new_game import show_game
from crawl_py.engine.events import Damaged
from tests.crawl.gods.followers import follower
from tests.crawl.rules.items.kit import only
from tests.stage import field, staged
from tests.ui.seat import Seat

EAST, WEST, SOUTH = Point(1, 0), Point(-1, 0), Point(0, 1)
DART = {"spells": ["magic-dart"], "damage": 12}


def wounds(events):
    return {wound.target.label: wound.amount for wound in only(events, Damaged)}


def dart(game, letter):
    foe = next(foe for foe in game.view.foes if foe.label == letter)
    return wounds(game.do(Cast(game.hero, "magic-dart", foe.at)))[letter]


def zeals(game, *steps):
    counts = []
    for step in steps:
        game.do(Move(game.hero, step) if step else Wait(game.hero))
        counts.append(game.view.faith.zeal)
    return counts


def test_momentum_grows_with_steps_and_is_lost_by_standing_or_turning_back():
    game = follower("tessik", field(11))
    assert zeals(game, EAST, EAST, SOUTH, EAST, WEST, WEST, None) == [1, 2, 2, 2, 0, 1, 0]


def test_an_attack_goes_by_the_momentum_held_before_it():
    game = follower("tessik", "@..a\n....b", zeal=2, player=DART)
    assert [dart(game, letter) for letter in "aab"] == [18, 12, 6]


@pytest.mark.parametrize(("zeal", "right", "left"), [(1, 100, 150), (2, 150, 150)])
def test_momentum_regrades_a_technique(zeal, right, left):
    """After a step north, Circling Cut is strong on the left, and ordinary on the right."""
    game = follower("tessik", "a..\n.@b", zeal=zeal, player={"weapon": "long-sword"})
    option = next(o for o in game.options() if o.command == Technique(game.hero, Point(0, -1)))
    assert [option.outcome.strength_at(at) for at in (Point(2, 1), Point(0, 0))] == [right, left]


def test_the_hint_for_a_step_counts_the_momentum_that_the_step_will_add():
    view = follower("tessik", "@..a", zeal=1, player=DART).view
    spell, footwork = view.content.spells["magic-dart"], Footwork(view)
    stances = footwork.now, footwork.after(EAST), footwork.staying
    foe = view.foes[0]
    assert [hint_for(s, spell, 50).outcome.strength_on(foe) for s in stances] == [100, 150, 100]


def test_full_stillness_favours_the_diagonals_only():
    game = follower("omun", field(7, a=(2, 2), b=(2, 0)), player=DART)
    assert [dart(game, letter) for letter in "aaab"] == [12, 12, 18, 12]


@pytest.mark.parametrize(
    ("picture", "zeal", "piety"), [("@..a", 2, 14), ("@..a", 1, 15), ("@...", 2, 15)]
)
def test_leaving_costs_piety_only_at_full_stillness_with_a_foe_in_view(picture, zeal, piety):
    game = follower("omun", picture, zeal=zeal)
    game.do(Move(game.hero, EAST))
    assert (game.view.faith.zeal, game.view.faith.piety) == (0, piety)


def test_a_plain_blow_is_graded_as_its_preview_says():
    def blows(game):
        shown = next(o for o in game.options() if o.command == Move(game.hero, EAST))
        dealt = [wounds(game.do(shown.command)).get("a", 0) for _ in range(60)]
        return shown.harm[game.view.foes[0].id], max(dealt)

    assert blows(staged("@a#")) == (pytest.approx(5.5, abs=0.02), 10)
    assert blows(follower("murrad", "@a#")) == (pytest.approx(8.25, abs=0.02), 15)
    assert blows(follower("murrad", "@a.#")) == (pytest.approx(5.5, abs=0.02), 10)


def test_a_raised_wall_corners_the_foe_before_it_and_then_sinks():
    game = follower("murrad", field(9, a=(2, 0)), player=DART)
    behind = [Point(7, y) for y in (3, 4, 5)]
    assert dart(game, "a") == 12
    game.do(Invoke(game.hero, "raise-wall", Point(6, 4)))
    assert all(game.view.grid[cell].solid for cell in behind)
    assert (dart(game, "a"), game.view.faith.piety) == (18, 12)
    zeals(game, *[None] * 8)
    assert not any(game.view.grid[cell].solid for cell in behind)


def test_a_full_storm_waits_for_an_action_that_ends_with_a_foe_under_it():
    game = follower("hraal", field(9, a=(3, 0), b=(3, 2), c=(3, 1), d=(1, 2)), d={"ally": True})
    assert zeals(game, None, None, None, None) == [1, 2, 3, 3]
    assert wounds(game.do(Move(game.hero, EAST))).keys() == {"a", "b"}
    assert game.view.faith.zeal == 0
    assert not wounds(game.do(Wait(game.hero)))


def test_a_storm_spends_the_ley_stone_that_makes_it_strong():
    game = follower("hraal", "@.a", zeal=3)
    game.world.level.grid[game.view.hero.at] = "ley-stone"
    assert wounds(game.do(Wait(game.hero)))
    assert game.world.level.grid[game.view.hero.at].id == "dark-ley-stone"


def test_a_foe_that_cannot_be_seen_does_not_draw_the_storm():
    game = follower("hraal", "@.a", zeal=3, a={"traits": ["invisible"]})
    assert zeals(game, None) == [3]


def test_an_ability_can_fill_zeal_though_it_is_used_standing():
    game = follower("tessik", "@..", piety=40)
    game.do(Invoke(game.hero, "tailwind"))
    assert (game.view.faith.zeal, game.view.faith.piety) == (2, 34)


def test_the_panel_the_map_and_the_preview_show_stillness_and_its_toll(home):
    game = follower("omun", field(9, a=(2, 1)), zeal=2, player={"spells": ["crossfire"]})
    seat = Seat(home, lambda app: show_game(app, game))
    assert "Stillness 2/2" in seat.text
    assert [seat.cell(2, 2).data, seat.cell(2, 0).data] == ["`", "·"]
    assert "Stillness then stays at 2/2." in seat.type("z", "a")
    assert "Stillness then falls to 0/2, which costs 1 piety." in seat.type("l")


def test_the_preview_of_a_stride_names_what_the_storm_will_do(home):
    game = follower("hraal", field(9, a=(3, 0)), zeal=3, player={"spells": ["crossfire"]})
    seat = Seat(home, lambda app: show_game(app, game))
    assert "Hraal's Storm waits." in seat.type("z", "a")
    assert "Hraal's Storm then falls on dummy (2-12)." in seat.type("l")  # Power 45: 2d6.
    assert "Hraal's Storm falls!" in seat.type("f")


@pytest.mark.parametrize(("zeal", "way"), [(0, "[NS]?W"), (3, "E")])
def test_the_advised_stride_counts_the_storm_that_it_lets_fall(home, zeal, way):
    """From the west Starburst hits a and b. From the east it hits c, and so does the storm."""
    picture = field(15, a=(-1, -4), b=(-1, 4), c=(3, 2))
    hero = {"spells": ["starburst"], "damage": 2}
    game = follower("hraal", picture, zeal=zeal, player=hero)
    seat = Seat(home, lambda app: show_game(app, game))
    assert re.search(f"Stride {way}:", seat.type("z", "a"))
