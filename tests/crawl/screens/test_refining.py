"""The choice of a refinement, at the keyboard."""

import re

from crawl_py.content.loading import load_content
from crawl_py.crawl.components import Character, Refinements, Worth
from crawl_py.crawl.game import Game
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near, spawn
from crawl_py.crawl.screens.menus.refining import RefinementChoice
from crawl_py.crawl.screens.new_game import show_game
from crawl_py.crawl.setup import Setup
from crawl_py.engine.components import Health
from crawl_py.ui.options import Options
from tests.stage import field
from tests.ui.seat import Seat, in_scene

OFFER = "knights-star", "still-eye", "saltire"


def with_offer(home, **seat):
    game = Game.new(Setup(name="Ann", seed=1, start="nest"))
    game.world.entities.put(game.hero, Refinements((), OFFER))
    game.begin()
    return Seat(home, lambda app: show_game(app, game), **seat)


def test_it_can_be_put_off_and_reopened_and_takes_a_capital_y(home):
    seat = with_offer(home)
    assert "Refine (+)" in seat.text
    screen = seat.type("+")
    assert "Rules out Rebounding Rays" in screen
    assert "% * * * : @ : * * * %" in screen and "Now" in screen and "Refined" in screen
    seat.type("Y", "\r", "y", "\r", "\r", "n", "\x1b")
    assert seat.game.view.refinements == Refinements((), OFFER) and "Health" in seat.text
    seat.type("+", "b", "\r", "Y")
    assert seat.game.view.refinements.taken == ("still-eye",)
    assert "Choose a refinement (5 more to come)" in seat.text or seat.game.view.foes


def test_it_opens_by_itself_after_the_kill_that_earns_it(home):
    game = Game.new(Setup(name="Ann", seed=1, background="fighter"))
    world = game.world
    cell = next(free_cells_near(world.level, world.at(game.hero), ()))
    spawn(world, "rat", cell, Health(1, 1), Worth(10))
    game.begin()
    seat = Seat(home, lambda app: show_game(app, game))
    for _ in range(20):
        if world.entities.get(game.hero, Character).level == 1:
            seat.type("\t")
    assert seat.text.startswith("Choose a refinement")


def test_a_screen_reader_gets_a_plain_menu(home):
    seat = with_offer(home, options=Options(screen_reader=True))
    seat.app.press("+")
    seat.app.press("b")
    assert seat.game.view.refinements.taken == ("still-eye",)


def test_every_card_shows_its_whole_description_and_a_diagram_at_80_by_24(home):
    seat = with_offer(home)
    for each in load_content().refinements.values():
        choice = RefinementChoice(seat.app, seat.game.view, [each], print)
        seat.app.screens[1:] = [choice]
        top = choice.layout().cards[0].top
        rows = ["".join(map(chr, row)) for row in seat.app.draw().ch][top:]
        assert each.name in rows[0]
        assert " ".join(row[1:25].strip() for row in rows[2:6]).strip() == each.description
        assert re.search("Refined|Same shape", "".join(rows[7:])), each.id


def test_stages_are_labelled_and_a_page_holds_all_that_a_card_has_no_room_for(home):
    seat = with_offer(home)
    fork = next(r for r in load_content().refinements.values() if r.name == "Knight's Fork")
    seat.app.push(RefinementChoice(seat.app, seat.game.view, [fork], print))
    assert re.search("Now +Refined: stage 1 +Refined: stage 2", seat.type("a"))
    seat.resize(80, 40)
    page = seat.type("?")
    assert page.startswith(fork.name) and "Pinned: " in page and "Refined: stage 2" in page


def test_previews_and_pages_name_what_has_been_added(home):
    player = {"spells": ["hailstorm"], "refinements": ["still-eye"]}
    seat = in_scene(home, field(9, a=(1, 0), b=(2, 0)), player=player)
    assert "1 slowed" in seat.type("za") and "Hailstorm+ (0% fail)" in seat.text
    seat.resize(80, 50)
    page = seat.type("\x1b", "I", "a")
    assert "Still Eye (yours)" in page and "No Shelter (ruled out)" in page
    player = {"spells": [], "weapon": "war axe", "refinements": ["split-shields", "shoulder-in"]}
    seat = in_scene(home, field(9, a=(1, -1), b=(-1, -1)), player=player)
    assert "2 sundered; you are braced" in seat.type("vk")
