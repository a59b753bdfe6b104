"""Acquirement, prizes, shops and enchanting, by commands and at the keyboard."""

import json

import pytest
from attrs import evolve

from crawl_py.api import Acquire, Answer, Buy, Game, Move, PickUp, Point, Setup, Use, Wait
from crawl_py.content.items import Item
from crawl_py.content.loading import load_content
from crawl_py.core.errors import UserError
from crawl_py.core.plain import to_json
from crawl_py.core.rng import Rng
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.commands import SetShoppingList
from crawl_py.crawl.components import Purse
from crawl_py.crawl.levels.builder import build_with
from crawl_py.crawl.levels.choosing_vaults import LevelVaults, vaults_for
from crawl_py.crawl.levels.library import library_of
from crawl_py.crawl.route.drawing import draw_route, whole_route
from crawl_py.crawl.rules.combat.noise import alert
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near, spawn
from crawl_py.crawl.rules.items.artefacts import claim_each
from crawl_py.crawl.rules.items.shelves import Shelf
from crawl_py.crawl.rules.items.shop_signs import random_storefront
from crawl_py.crawl.rules.items.shop_stock import random_stock
from crawl_py.crawl.screens.new_game import show_game
from crawl_py.engine.events import Refused
from crawl_py.engine.features import Place, Storefront, Trade
from crawl_py.vaults.rolling import roll
from tests.crawl.levels.survey import out_of_reach
from tests.crawl.rules.items.kit import give, lay, only, wield
from tests.stage import staged
from tests.ui.seat import Seat

CONTENT = load_content()
EAST, WEST = Point(1, 0), Point(-1, 0)
ESC = "\x1b"


def seated(home, game):
    return Seat(home, lambda app: show_game(app, game))


def alone(background, seed=1, start="dungeon"):
    game = Game.new(Setup(background=background, seed=seed, start=start))
    for creature in set(game.world.level.bodies.values()) - {game.hero}:
        game.world.level.remove(creature)
    game.do(Wait(game.hero))
    return game


def reloaded(game):
    return Game.restore(game.setup, *json.loads(to_json([game.state(), game.story()])))


def kinds_in(game):
    return {item.kind: item for item in game.view.pack.items.values()}


def play(game, commands):
    bot = Bot()
    for _ in range(commands):
        game.do(bot.choose(game.view))


def test_an_acquirement_is_the_same_after_other_rolls_and_a_reload_and_gives_one_thing():
    game = alone("fighter")
    letter = give(game, "scroll of acquirement")
    other = game.copy(seed=99)
    for each in (game, other):
        each.do(Use(game.hero, letter))
    offer = game.view.acquirement
    assert len(offer) == 5 and other.view.acquirement == offer
    game = reloaded(game)
    assert only(game.do(Acquire(game.hero, 5)), Refused)
    game.do(Acquire(game.hero, 4))
    assert (game.view.gold, game.view.acquirement) == (offer[4].count, ())
    assert only(game.do(Acquire(game.hero, 0)), Refused)


@pytest.mark.parametrize("background", ["fighter", "ice-elementalist"])
def test_acquirement_suits_its_reader(background):
    game = alone(background)
    letter, skills = give(game, "scroll of acquirement q:4"), game.view.talent.skills
    for _ in range(4):
        game.do(Use(game.hero, letter))
        weapon, armour, book, artefact, _ = (CONTENT.items[i.kind] for i in game.view.acquirement)
        assert artefact.artefact and armour.category == "armour"
        if background == "fighter":
            assert skills[weapon.weapon.skill] and not weapon.two_handed and not book.spells
        else:
            assert weapon.enhances == ("ice",) and armour.encumbrance <= 1
            assert any(set(CONTENT.spells[s].schools) <= skills.keys() for s in book.spells)
        game.do(Acquire(game.hero, 4))


def test_acquirement_opens_when_read_can_be_put_off_and_takes_a_capital_y(home):
    game = alone("fighter")
    letter, seat = give(game, "scroll of acquirement"), seated(home, game)
    assert "Using it would take" in seat.type("r", letter)
    offer = game.view.acquirement
    seat.type("a", "y", "\r", ESC)
    assert "Acquirement" in seat.type("$") and game.view.acquirement == offer
    assert "You acquire" in seat.type("a", "Y")
    assert offer[0] in game.view.pack.items.values()


def test_insight_earns_one_refinement_and_the_bot_reads_such_scrolls():
    game = alone("conjurer")
    give(game, "scroll of insight q:2"), give(game, "scroll of acquirement q:2")
    play(game, 12)
    assert len(game.view.refinements.taken) == 2 and not game.view.refinements.offer
    assert "scroll-of-acquirement" not in kinds_in(game) and not game.view.acquirement


PRIZES = {
    Point(2, 0): Item("potion-of-heal-wounds", 3, prize=1),
    Point(4, 0): Item("ring-of-stealth", prize=1),
    Point(20, 0): Item("gold", 30, prize=1),
    Point(6, 0): Item("potion-of-nightshade", prize=2),
}


def with_prizes():
    game = staged("@" + "." * 20)
    for cell, item in PRIZES.items():
        game.world.level.add_item(cell, item)
    game.do(Wait(game.hero))
    return game


def test_explore_takes_no_prize_and_taking_one_asks_and_ends_its_rivals(home):
    game = with_prizes()
    seat = seated(home, game)
    assert "Only one can be yours" in seat.text and game.view.items.keys() == PRIZES.keys()
    seat.type("ll")
    assert "and lose a ring of stealth and 30 gold" in seat.type("g")
    seat.type("n", "o", "o", "o")
    assert (game.view.pack.items, game.view.gold) == ({}, 0)
    while game.view.hero.at != Point(2, 0):
        game.do(Move(game.hero, WEST))
    seat.type("g", "Y")
    assert list(game.view.pack.items.values()) == [Item("potion-of-heal-wounds", 3)]
    assert game.world.level.items.keys() == game.view.items.keys() == {Point(6, 0)}


def test_a_prize_shows_and_teaches_its_kind_and_is_not_lost_to_a_full_pack():
    game = alone("fighter")
    here = game.view.hero.at
    game.world.level.set_items(here, (Item("scroll-of-fear", prize=1),))
    game.world.level.add_item(here.plus(EAST), Item("robe", prize=1))
    game.do(Wait(game.hero))
    full = game.copy()
    while len(full.view.pack.items) < 52:
        give(full, "dagger")
    assert only(full.do(PickUp(game.hero)), Refused) and not full.view.question
    game.do(PickUp(game.hero))
    assert game.view.items[here][0].kind == "scroll-of-fear"
    game.do(Answer(game.hero, yes=True))
    assert "scroll-of-fear" in kinds_in(game)


def test_an_artefact_that_stands_in_for_a_repeated_one_is_a_prize_too():
    game, prize = staged("@."), evolve(CONTENT.item("skew lens"), prize=1)
    first, second = claim_each(game.world, (prize, prize))
    assert first == prize and second.kind != prize.kind and second.prize == 1


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        ('offers = ["gold"]', "without a use"),
        ('offers = ["boko"]', "book"),
        ("price = -1", "must be from 0"),
    ],
)
def test_a_faulty_key_is_refused_by_its_line(tmp_path, key, cause):
    ring = '[odd-ring]\ndescription = "Odd."\ncategory = "jewellery"\nslot = "ring"\n'
    (tmp_path / "items.toml").write_text(ring + key)
    with pytest.raises(UserError, match=f"items.toml:5: .*{cause}"):
        Game.new(Setup(content=(str(tmp_path),)))


def test_the_bot_takes_the_best_prize():
    game = with_prizes()
    play(game, 45)
    assert list(kinds_in(game)) == ["potion-of-heal-wounds"]


def test_each_of_the_eight_vaults_has_three_prizes_within_reach():
    library, route = library_of(CONTENT), whole_route(CONTENT)
    vaults = library.playable_tagged("one_prize")
    assert len(vaults) >= 8
    for vault in vaults:
        rolls = LevelVaults((roll(vault, Rng(1), library.supply),))
        new_id = iter(range(1, 999)).__next__
        level = build_with(
            CONTENT, 1, route, Place("dungeon", 5), new_id, rolls, stocked=False
        ).level
        assert sum(any(item.prize for item in pile) for pile in level.items.values()) == 3
        assert out_of_reach(level) == [], vault.name


@pytest.mark.parametrize("depth", [3, 5, 7])
def test_the_last_merchant_is_just_above_the_rune(depth):
    route = draw_route(CONTENT, 1, "nest", depth)
    dealt = {n: vaults_for(CONTENT, 1, route, Place("nest", n)) for n in range(1, depth + 1)}
    found = [n for n in dealt if any(r.vault.name == "last_merchant" for r in dealt[n].optional)]
    assert found == [depth - 1]


def test_every_shop_has_something_to_save_for():
    for seed in range(20):
        shop = random_storefront(Rng(seed))
        wares = random_stock(CONTENT, Rng(seed), 6, shop)
        sells_gear = {None, "weapon", "armour", "jewellery"} & {*shop.trade.categories}
        showpieces = [item for item in wares if item.title or CONTENT.items[item.kind].showpiece]
        assert len(showpieces) >= (2 if sells_gear else 1)


def test_a_shop_has_no_book_twice():
    shop = Storefront("Wenlo", Trade("Book Shop", ("book",)), count=6)
    for seed in range(10):
        wares = random_stock(CONTENT, Rng(seed), 10, shop)
        assert len({item.kind for item in wares}) == len(wares) == 6


def at_a_shop(gold):
    """It is stocked as an old save's is. The scrolls cost 340 and 300, and the potion 63."""
    game = staged("@....")
    lay(game, 1, 0, "shop")
    wares = "scroll-of-acquirement", "scroll-of-insight", "potion-of-heal-wounds"
    game.world.level.shops[Point(1, 0)] = tuple(map(Item, wares))
    game.world.entities.put(game.hero, Purse(gold))
    game.do(Move(game.hero, EAST))
    return game


def test_marked_wares_are_bought_together_and_the_rest_keep_their_letters(home):
    game = at_a_shop(650)
    assert only(game.do(Buy(game.hero, 0, (1, 2))), Refused)
    assert only(game.do(Buy(game.hero, 0, (-1,))), Refused)
    seat = seated(home, game)
    assert "53 too much" in seat.type(">", "abc", "\r")
    assert "c - [ ]   63 gold  a potion of heal wounds (too dear)" in seat.type("c", "\r")
    assert (game.view.gold, len(game.view.pack.items)) == (10, 2)
    assert "Heals a great deal" in seat.type("?", "c") and "Letter" not in seat.text
    assert "c - [ ]" in seated(home, reloaded(game)).type(">")


def test_identical_wares_share_a_row_which_keeps_its_letter_while_any_is_left(home):
    game = at_a_shop(150)
    game.world.level.shops[Point(1, 0)] = (*[Item("potion-of-heal-wounds")] * 3, Item("dagger"))
    seat = seated(home, reloaded(game))
    screen = seat.type(">")
    assert screen.count("heal wounds") == 1 and "(3 in stock)" in screen and " d - " in screen
    assert "a - [3]" in seat.type("abc") and "a - [ ]" in seat.type("a")
    assert "a - [2]   63 gold" in seat.type("aa")
    assert "a - [ ]   63 gold  a potion of heal wounds (too dear)" in seat.type("\r")
    assert seat.game.view.gold == 150 - 2 * 63


def test_the_shopping_list_tells_once_of_what_can_be_afforded_and_travels_to_it(home):
    game = at_a_shop(290)
    for x in (3, 4):
        game.world.level.add_item(Point(x, 0), Item("gold", 10))
    seat = seated(home, game)
    assert seat.type(">", "b$", "A").count("[$]") == 2
    assert seat.type(ESC, "lll").count("You can now afford") == 1
    assert "afford a scroll of insight" in seat.text
    assert "(30 short)" in seat.type("$")
    seat.type("a", ">", "b", "\r", ESC)
    assert [shelf.letter for shelf in game.view.shopping.listed] == ["a"]
    assert "acquirement" not in seat.type("$", "-")
    sold = Shelf(game.view.place, Point(1, 0), "b")
    assert only(game.do(SetShoppingList(game.hero, (sold,))), Refused)


def test_the_bot_goes_back_for_what_it_could_not_afford():
    game = at_a_shop(0)
    game.world.level.add_item(Point(4, 0), Item("gold", 75))
    play(game, 12)
    assert (list(kinds_in(game)), game.view.gold) == (["potion-of-heal-wounds"], 12)


def test_enchanting_asks_which_item_even_of_an_unknown_scroll_and_esc_keeps_it(home):
    game = alone("fighter")
    spare, scroll = give(game, "dagger"), give(game, "scroll of enchant weapon")
    seat, turn = seated(home, game), game.turn
    assert "Enchant which item?" in seat.type("r", scroll)
    seat.type(ESC, "r", scroll, ESC)
    assert game.turn == turn + 1  # For finding out what it was.
    seat.type("r", scroll, spare)
    assert kinds_in(game)["dagger"].plus == 1 and scroll not in game.view.pack.items


@pytest.mark.parametrize("on", [None, "Z", "b"])
def test_a_program_that_names_no_weapon_enchants_the_one_in_hand_at_once(on):
    game = alone("fighter")
    give(game, "dagger")
    plus = game.view.pack.items["a"].plus
    game.do(Use(game.hero, give(game, "scroll of enchant weapon"), on=on))
    assert (game.view.pack.items["a"].plus, game.view.half_used) == (plus + 1, None)


def test_small_armour_stops_at_two():
    game = staged("@.")
    helmet, scroll = give(game, "helmet plus:1"), give(game, "scroll of enchant armour q:2")
    wield(game, "robe")
    game.do(Use(game.hero, scroll, on=helmet))
    assert only(game.do(Use(game.hero, scroll, on=helmet)), Refused)
    assert [kinds_in(game)[kind].plus for kind in ("helmet", "robe")] == [2, 0]


@pytest.mark.parametrize(("monster", "zaps"), [("rat", False), ("ogre", True)])
def test_the_bot_zaps_a_danger_and_not_a_nuisance(monster, zaps):
    game = alone("reaver")
    give(game, "wand of flame q:3")
    here = game.view.hero.at
    cells = (c for c in free_cells_near(game.world.level, here) if c in game.view.outlook.reach)
    cell = next(c for c in cells if game.view.distance(c) == 3)
    alert(game.world, spawn(game.world, monster, cell), here)
    game.do(Wait(game.hero))
    play(game, 2)  # It may drink first.
    assert (kinds_in(game)["wand-of-flame"].count < 3) == zaps
