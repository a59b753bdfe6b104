"""`serve --content` and `serve drain`. They share a server of their own, since a drain stops it."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from crawl_py.core.errors import UserError
from crawl_py.crawl.game import Game
from crawl_py.crawl.setup import Setup
from crawl_py.delve.commands import Choose
from crawl_py.delve.game import Game as Campaign
from crawl_py.delve.setup import Setup as CampaignSetup
from crawl_py.server import control
from crawl_py.server.folder import ServerFolder
from crawl_py.server.gateway.draining import warning
from crawl_py.server.hosted_content import host_content
from crawl_py.storage.files import take_lock
from crawl_py.storage.slot import Slot
from tests.server.guest import ABANDON, SAVE, Guest
from tests.server.host import ROOMY, Host, wait_until

DART = """
[magic-dart]
name = "Velvet Dart"
description = "A designer's own."
level = 1
schools = ["conjuration"]
shape = { kind = "bolt", range = 5 }
effects = [{ kind = "damage", dice = "1d4" }]
"""
STOPPED = "The server is stopping for maintenance. Come back soon. Your game is saved."


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "spells.toml").write_text(DART)
    return tmp_path / "mine"


def save(home, game):
    with Slot(home, game.setup.name) as slot:
        slot.begin(game)


def campaign_in_a_fight(name):
    game = Campaign.new(CampaignSetup(name=name, seed=1))
    while game.view.stage != "fight":
        game.do(Choose(game.view.choices[0].id))
    return game


def test_a_server_with_content_is_drained_and_its_games_go_on_without_it(tmp_path, mine, operate):
    server = ServerFolder.at_home()
    save(server.folder_of("Sol") / "main", Game.fight(Setup(name="Sol", seed=1)))
    save(server.folder_of("Del") / "delve", campaign_in_a_fight("Del"))
    with ThreadPoolExecutor(1) as operator, Host(tmp_path, *ROOMY, "--content", mine) as host:
        ada, sol, eli, dee, idler = map(host.lobby, ("Ada", "Sol", "Eli", "Del", "Ivo"))
        ada.expect("add this content: mine")
        ada.type("pdaI").expect("Velvet Dart")
        ada.type(SAVE + "v\r").expect("Set out for the Dungeon")
        sol.type("pI").expect("Magic Dart")  # It was begun without the content.
        sol.type("\x1b").expect("Health")
        eli.type("eado").expect("Space ends phase")
        dee.type("v").expect("Welcome back")

        drain = operator.submit(list, control.ask_server(server, drain=300, notice=0))
        idler.expect("once fights end, within 5 minutes")
        idler.type("p").expect("No game can be opened")
        ada.says(STOPPED)
        assert not re.search("(Sol|Eli|Del) is leaving", host.log) and not drain.done()
        for client in (sol, eli):
            client.expect(r"\[Server\] The server stops")
        dee.type("\x11").expect("for good")
        dee.type("yes\r").says("The server is stopping")
        assert "safe to upgrade" in operate("drain", "--deadline", 0)
        take_lock(server.lock).close()
        assert "for Del, Eli and Sol to end a fight" in "".join(drain.result())
        sol.says(STOPPED)
        wait_until(lambda: host.process.poll() == 0, "the server exits")
    assert len(list(server.players.glob("*/*/saves/*.save"))) == 4
    assert not list(server.players.glob("*/*/saves/*.journal"))

    shutil.rmtree(mine)
    operate("backup", tmp_path / "copy")
    shutil.rmtree(server.root)
    restored = ServerFolder(tmp_path / "copy" / "server")
    ada = Guest(restored, "Ada")
    assert "Velvet Dart" in ada.type("pI")
    ada.type("\x1b", *ABANDON)
    assert re.search("content=mine-[0-9a-f]{10}:", ada.texts_on_disk())
    assert "Ended: command" in Guest(restored, "Bo").type("ra", "\x1b[F")


def test_the_warning_counts_down_in_long_steps_and_fits_one_row():
    told = list(dict.fromkeys(warning(90, 180, tenths / 10) for tenths in range(1800)))
    assert [re.search(r"(in|within) \d+ \w+", text)[0] for text in told] == [
        "in 90 seconds", "in 1 minute", "in 30 seconds", "in 10 seconds",
        "within 2 minutes", "within 1 minute", "within 30 seconds", "within 10 seconds",
    ]  # fmt: skip
    assert max(len(f" [Server] {text} ") for text in told) <= 80


def test_no_mode_holds_a_drain_up_while_no_foe_is_about(server):
    ada = Guest(server, "Ada")
    for begin in ("ead", "v\r"):
        ada.type(begin)
        assert not ada.app.slot.game.is_in_fight
        ada.type(SAVE)
    solo = Game.new(Setup(seed=1))
    assert not solo.view.others and not solo.is_in_fight


def test_the_daily_has_no_added_content_and_faulty_content_is_not_copied(server, mine):
    content = host_content(server, [mine])
    ada = Guest(server, "Ada", content)
    ada.type("dp")
    assert ada.game.setup.content == ()
    (mine / "spells.toml").write_text(DART.replace("1d4", "1d4+oops"))
    with pytest.raises(UserError, match=r"mine/spells.toml:8: "):
        host_content(server, [shutil.copytree(mine, mine.parent / "edited" / "mine")])
    assert len(list(server.content.iterdir())) == 1


def test_commands_say_when_no_server_takes_them(server, operate):
    assert "no server is running" in operate("announce", "Hello", status=2)
    assert "safe to upgrade" in operate("drain")
    with take_lock(server.lock):  # As an older release does, which has no control socket.
        assert "0.2.0 or older" in operate("drain", status=2)
