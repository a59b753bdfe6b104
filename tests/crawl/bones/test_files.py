"""From one game's death, through the bones files, to another's save and replay."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from crawl_py.core.plain import plain
from crawl_py.core.rng import Rng
from crawl_py.crawl.bones.dealing import haunted
from crawl_py.crawl.bones.record import Readied
from crawl_py.crawl.commands import Move, Wait
from crawl_py.crawl.game import Game
from crawl_py.crawl.levels.connection import walkable
from crawl_py.crawl.screens.new_game import PartialSetup
from crawl_py.crawl.setup import Setup
from crawl_py.engine.commands import Abandon, Answer
from crawl_py.engine.features import Place
from crawl_py.geometry.paths import distance_map
from crawl_py.menu.title import launch
from crawl_py.storage.bones import keep_bones, read_bones
from crawl_py.storage.slot import Slot
from crawl_py.tools.verifying import Verifier
from crawl_py.ui.app import App
from tests.crawl.bones.graveyard import ADA, ada, doom


def dealt(home, **choices):
    return PartialSetup(name="Bo", **choices).setup_to_play(App(home)).bones


def names(home):
    return sorted(bones["name"] for bones in read_bones(home, Rng(0)))


def test_a_death_haunts_a_later_game_unless_its_seed_was_chosen(home):
    with Slot.open(home, "Quitter", Setup(name="Quitter")) as slot:
        slot.do(Abandon(slot.game.hero))
        slot.finish()
    with Slot.open(home, "Ada", Setup(name="Ada", start="nest")) as slot:
        doom(game := slot.game)
        while not game.ending:
            slot.do(Wait(game.hero))
        slot.finish()
    assert names(home) == ["Ada"]
    assert dealt(home, seed=7) == ()
    launch(app := App(home), PartialSetup(name="Bo", background="fighter"))
    (bones,) = app.slot.game.setup.bones
    app.quit()
    assert (bones.level, bones.place) == (14, Place("nest", 1))
    assert bones.fate == "Killed by poison on Nest:1"
    assert set(bones.spells) == set(game.view.spells.values())


def test_a_killed_game_and_its_replay_need_no_bones_file(home):
    keep_bones(home, "Ada-1", plain(ADA))
    setup = haunted(Setup(name="Bo", seed=13, background="fighter"), App(home).read_bones)
    with Slot.open(home, "Bo", setup) as slot:
        shutil.rmtree(home / "bones")
        game, hero = slot.game, slot.game.hero
        for command in walk_to_seal(game):
            slot.do(command)
        slot.do(Answer(hero, True))
        while not (game.world.entities.ids(Readied) or game.ending):
            slot.do(Wait(hero))
        assert not game.ending
    with Slot.open(home, "Bo") as resumed:
        assert resumed.game.state() == game.state()
        assert resumed.do(Wait(hero)) == game.do(Wait(hero))
        resumed.save()
    verifier = Verifier(resumed.replay_path)
    list(verifier.steps())
    assert verifier.game.state() == game.state()


def walk_to_seal(game):
    """And into it."""
    world = game.world
    costs = walkable(world.level.grid).astype("int32")
    (seal,) = world.level.grid.cells_with("ghost-seal")
    costs[seal.y, seal.x] = 1
    distances = distance_map(costs, [seal])
    while not (game.view.question or game.ending):
        here = world.at(game.hero)
        yield Move(game.hero, next(iter(distances.downhill(here))).minus(here))


def test_a_ghost_changes_only_its_own_level():
    usual, haunted_below = (Setup(seed=3, bones=b) for b in ((), (ada(place=Place("dungeon", 2)),)))
    assert Game.new(usual).state() == Game.new(haunted_below).state()


def test_the_dead_of_a_branch_that_a_game_lacks_haunt_a_level_as_deep(home):
    keep_bones(home, "Ada-1", plain(ada(place=Place("elsewhere", 1), depth=3)))
    assert [bones.place for bones in dealt(home)] == [Place("dungeon", 3)]
    assert dealt(home, start="nest") == ()


@pytest.mark.parametrize(
    "fault",
    [
        {"spells": {"from-other-content": 5}},
        {"spells": {"shock": 10**9}},
        {"refinements": ["from-other-content"]},
        {"weapon": "robe"},
        {"species": "from-other-content"},
        {"max_hp": 0},
        {"ac": "high"},
        {"name": "x" * 21},
        {"from_a_later_release": 1},
    ],
)
def test_a_foreign_or_damaged_entry_is_skipped_and_loses_no_other(home, fault):
    keep_bones(home, "Odd-1", plain(ada(name="Odd")) | fault)
    keep_bones(home, "Cut-1", plain(ada(name="Cut")))
    (cut,) = (home / "bones").glob("*Cut*")
    cut.write_bytes(cut.read_bytes().replace(b"Cut", b"Cat"))
    (home / "bones" / "empty.bones").touch()
    assert dealt(home) == ()
    keep_bones(home, "Ada-1", plain(ADA))
    assert dealt(home) == (ADA,)


def test_a_name_and_a_fate_stay_text(home):
    keep_bones(home, "Ada-1", plain(ada(name="\x1b[2J<b>{0}龍", fate="Slain\n\x9b\u202e")))
    (bones,) = dealt(home)
    assert (bones.name, bones.fate) == ("?[2J<b>{0}龍", "Slain???")


def test_many_deaths_at_once_keep_four_of_a_level_and_all_of_others(home):
    keep_bones(home, "Deep-1", plain(ada(name="Deep", level=14)))
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: keep_bones(home, f"Ada-{n}", plain(ADA)), range(12)))
    for _ in range(2):  # As after a kill while a game was ending.
        keep_bones(home, "Last-1", plain(ada(name="Last")))
    assert names(home) == ["Ada", "Ada", "Ada", "Deep", "Last"]


def test_a_store_that_cannot_be_written_costs_only_the_ghost(home):
    home.mkdir()
    (home / "bones").touch()
    keep_bones(home, "Ada-1", plain(ADA))
    assert dealt(home) == ()
