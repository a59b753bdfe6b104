"""Experience, study and gear."""

import pytest

from crawl_py.api import Cast, Game, Move, Point, Setup, TakeStairs, Use, Wait
from crawl_py.crawl.commands import Drop, Equip, Forget, Memorise, PickUp, Train
from crawl_py.crawl.components import Talent, Worth
from crawl_py.crawl.rules.dungeon.spawning import spawn
from crawl_py.crawl.rules.hero.experience import share_xp
from crawl_py.crawl.rules.hero.growth import xp_needed
from crawl_py.engine.commands import Answer
from crawl_py.engine.components import Health
from crawl_py.engine.events import Refused
from tests.crawl.magic.magics import CONTENT

EAST = Point(1, 0)


def new(background="conjurer", start="dungeon"):
    game = Game.new(Setup(background=background, start=start))
    for creature in list(game.world.level.bodies.values()):
        if creature != game.hero:
            game.world.level.remove(creature)
    return game


def earn(game, xp):
    spawn(game.world, "dummy", game.view.hero.at.plus(EAST), Health(1, 1), Worth(xp))
    game.do(Wait(game.hero))
    while game.view.foes:
        game.do(Move(game.hero, EAST))


def fetch(game, spec):
    game.world.level.add_item(game.view.hero.at, game.view.content.item(spec))
    return game.do(PickUp(game.hero))[0]


def is_refused(game, command):
    return isinstance(game.do(command)[0], Refused)


def test_kills_bring_levels_and_train_only_the_skills_that_are_on():
    game = new()
    before = game.view
    game.do(Train(game.hero, "stealth", 0))
    earn(game, 220)
    after = game.view
    assert after.character.level == 5
    assert after.hero.max_hp > before.hero.max_hp and after.mana.maximum > before.mana.maximum
    assert after.talent.skills["conjuration"] > before.talent.skills["conjuration"]
    assert after.talent.skills["stealth"] == before.talent.skills["stealth"]


def test_a_spell_needs_the_level_to_memorise_it():
    game = new()
    assert is_refused(game, Memorise(game.hero, "blink"))
    earn(game, 10)
    game.do(Memorise(game.hero, "blink"))
    first, *others = CONTENT.backgrounds["conjurer"].kits["dungeon"].spells
    assert game.view.spells == dict(zip("abcd", [first, *others, "blink"], strict=False))
    game.do(Forget(game.hero, first))
    assert game.view.spells == dict(zip("bcd", [*others, "blink"], strict=False))
    assert is_refused(game, Cast(game.hero, first, forced=True))


def test_a_book_goes_to_the_library_and_takes_no_slot():
    game = new("fighter")
    pack = game.view.pack
    fetch(game, "book of embers")
    assert game.view.book.library == CONTENT.items["book-of-embers"].spells != ()
    assert game.view.pack == pack


def test_heavy_armour_protects_and_spoils_spells():
    game = new()
    dart, before = game.view.content.spells["magic-dart"], game.view
    game.do(Equip(game.hero, fetch(game, "plate armour plus:1").letter))
    assert game.view.hero.stats.ac == 11
    assert game.view.hero.stats.ev < before.hero.stats.ev
    assert game.view.failure(dart) > before.failure(dart) + 50


def test_items_keep_their_letters_and_stack():
    game = new()
    game.do(Drop(game.hero, "a"))
    assert fetch(game, "potion of curing q:2").letter == "a"  # The dagger lies first in the pile.
    assert game.do(PickUp(game.hero))[0].letter == "e"
    assert game.view.pack.items["e"].count == 3


def test_a_scroll_of_teleportation_takes_a_few_turns():
    game = new()
    start = game.view.hero.at
    game.do(Use(game.hero, fetch(game, "scroll of teleportation").letter))
    assert game.view.hero.at == start
    for _ in range(5):
        game.do(Wait(game.hero))
    assert game.view.distance(start) > 7


def test_a_scroll_that_could_do_nothing_is_not_spent():
    game = new(start="nest")
    letter = fetch(game, "scroll of enchant weapon").letter
    game.do(Drop(game.hero, "a"))
    assert is_refused(game, Use(game.hero, letter))
    assert letter in game.view.pack.items


def test_leaving_without_the_rune_asks_and_with_it_wins():
    game = new(start="nest")
    game.do(TakeStairs(game.hero, "up"))
    assert "without the rune" in game.view.question
    game.do(Answer(game.hero, yes=False))
    fetch(game, "gossamer rune")
    game.do(TakeStairs(game.hero, "up"))
    assert game.view.ending == "won"


@pytest.mark.parametrize("background", ["fighter", "reaver", "lancer", "hunter"])
def test_a_warrior_of_level_14_has_about_the_skill_of_the_nest_kit(background):
    game = Game.new(Setup(background=background))
    share_xp(game.world, game.view.hero.side, xp_needed(14))
    kit = game.view.content.backgrounds[background].kits["nest"].skills
    trained = game.world.entities.get(game.hero, Talent).skills
    assert max(trained.values()) / 10 == pytest.approx(max(kit.values()), abs=3.5)
    assert trained["fighting"] / 10 <= kit["fighting"]
