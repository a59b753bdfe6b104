"""Games that were saved before foes showed their attacks go on, even from the midst of a fight."""

import shutil
from pathlib import Path

import pytest

from crawl_py.expedition.bot import choose
from crawl_py.expedition.bot_counts import Counts
from crawl_py.expedition.game import Game
from crawl_py.expedition.setup import Setup
from crawl_py.expedition.unlocks import read_unlocks, unlocks_path
from crawl_py.storage.paths import GamePaths
from crawl_py.storage.slot import Slot
from tests.expedition.run import laws

FILES = Path(__file__).parents[2] / "files"


# Releases 0.1.1 and 0.2.0 wrote these, with foes in sight and a hero who had acted.
@pytest.mark.parametrize(("name", "depth"), [("in-a-fight", 2), ("in-the-carry", 3)])
def test_an_old_fight_is_finished_under_today_s_rules(home, name, depth):
    (home / "saves").mkdir(parents=True)
    shutil.copy(FILES / f"expedition-{name}.save", GamePaths(home, "Old").save)
    slot, counts = Slot.open(home, "Old"), Counts()
    game = slot.game
    assert game.view.depth == depth and len(game.view.battle.foes) >= 2
    assert any(hero.acted for hero in game.view.battle.heroes)
    while not (game.view.calm and counts.attacks["kept"]):
        before = game.view
        counts.add(before, slot.do(choose(before)))
        laws.check(game)
    assert counts.attacks["kept"] and not counts.attacks["broken"]
    assert [hero.hero.talent for hero in game.view.battle.heroes][:2] == ["bouncer", "backdraught"]
    slot.save()
    assert Slot.open(home, "Old").game.state() == game.state()


def test_the_unlocks_of_0_2_0_begin_a_run_with_today_s_talents(home):
    home.mkdir()
    shutil.copy(FILES / "expedition-of-0.2.0.unlocks", unlocks_path(home))
    game = Game.new(Setup(party=("oru", "sable"), unlocks=read_unlocks(home)))
    assert game.unlocks.feats == ("deep-delver",)
    assert [hero.hero.talent for hero in game.view.battle.heroes] == ["doorpost", "cut-and-run"]
