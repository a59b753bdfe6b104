"""One account's dead haunt the games of others."""

import shutil

import pytest
from attrs import evolve

from crawl_py.core.plain import plain
from crawl_py.core.rng import Rng
from crawl_py.crawl.game import Game
from crawl_py.crawl.setup import Setup
from crawl_py.server.accounts import Accounts, Credential
from crawl_py.server.bones import read_everyones_bones
from crawl_py.server.dailies import Dailies, today
from crawl_py.server.folder import DAILY, MAIN
from crawl_py.server.rename_delete import delete, rename
from crawl_py.storage.bones import keep_bones
from crawl_py.storage.slot import Slot
from crawl_py.storage.snapshot import read_snapshot
from tests.crawl.bones.graveyard import ADA, doom, go_to_seal


def plant(home, game):
    with Slot(home, game.setup.name) as slot:
        slot.begin(game)
        slot.save()


@pytest.fixture
def no_other_dead(host):
    """The server is shared with other tests, whose games must not haunt these or be haunted."""

    def clear():
        for folder in host.root.glob("players/*/main/bones"):
            shutil.rmtree(folder)

    clear()
    yield
    clear()


def test_a_death_haunts_another_accounts_game(host, no_other_dead):
    mort, players = host.lobby("Mort"), host.root / "players"
    doom(game := Game.new(Setup(name="Mort")))
    plant(players / "mort" / MAIN, game)
    mort.type("p").expect("Welcome back")
    mort.type(".").expect("You die|Killed by poison")

    viv = host.player("Viv")
    viv.type("Sy").expect("Your game is saved")
    home = players / "viv" / MAIN
    setup = read_snapshot(home / "saves" / "Viv.save")[0].setup
    assert [bones.name for bones in setup.bones] == ["Mort"]
    # The same dead, on a known map, and with the walk to the vault left out.
    go_to_seal(game := Game.new(evolve(setup, seed=1)))
    plant(home, game)
    viv.resume()
    viv.expect("ghost of Mort")
    viv.type("x+v").expect("Mort, a level 1 Human Conjurer. Killed by poison on Dungeon:1")


def test_ghosts_follow_their_account_and_keep_out_of_the_daily(server):
    def names():
        return [bones["name"] for bones in read_everyones_bones(server, Rng(0))]

    accounts = Accounts(server)
    accounts.create("Ada", Credential(password="x"), "127.0.0.1")
    keep_bones(server.folder_of("Ada") / DAILY, "Ada-1", plain(ADA))
    assert names() == []
    keep_bones(server.folder_of("Ada") / MAIN, "Ada-2", plain(ADA))
    assert Dailies(server).setup("Bo", today()).bones == ()
    rename(server, "Ada", "Eve")
    assert names() == ["Eve"]
    accounts.set_banned("Eve", True)
    assert names() == []
    accounts.set_banned("Eve", False)
    delete(server, "Eve")
    accounts.create("Eve", Credential(password="x"), "127.0.0.1")
    assert names() == []
