"""No seed leaves the server while it could be rehearsed, and no daily is seen before one's try."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from crawl_py.crawl.setup import Setup
from crawl_py.server import dailies, database, messages
from crawl_py.server.accounts import Accounts
from crawl_py.server.dailies import Dailies
from crawl_py.server.folder import ServerFolder
from crawl_py.server.gateway.admission import Admission
from crawl_py.server.gateway.chat_rooms import Room
from crawl_py.server.gateway.registry import SessionRegistry
from crawl_py.server.limits import Limits
from crawl_py.server.passwords import is_password
from crawl_py.server.results import Results
from crawl_py.storage.score_tables import ScoreTable
from crawl_py.storage.slot import Slot
from tests.server.guest import ABANDON, DAY, DAY_AFTER, ESC, NEXT_DAY, SAVE, Guest
from tests.server.host import LOBBY


def finished_daily(server, name):
    guest = Guest(server, name)
    guest.type("dp", *ABANDON, ESC)
    return guest


def test_over_ssh_the_daily_shows_no_seed_and_is_watched_only_after_a_try(host):
    player, watcher = host.lobby("Abe"), host.lobby("Bea")
    player.type("dp").expect("Nest:1")
    player.type("%").expect("Seed: hidden")
    letter = watcher.type("w").expect(r"(\w) - Abe .*daily")[1]
    watcher.type(letter).expect("You can watch it after your own try")
    watcher.type("\r").expect("Games in progress")
    watcher.type(ESC).expect(LOBBY)
    watcher.type("dp").expect("Nest:1")
    watcher.abandon()
    letter = watcher.type("w").expect(r"(\w) - Abe .*daily")[1]
    watcher.type(letter).expect(r"(?s)Abe the .*Seed: hidden")
    seed = Dailies(ServerFolder(host.root)).setup("Abe", dailies.today()).seed
    assert str(seed).encode() not in player.output + watcher.output


@pytest.mark.parametrize(("begin", "looks"), [("pda", "%"), ("e\r\r", "")], ids=["solo", "party"])
def test_an_ordinary_game_s_seed_is_shown_only_once_it_has_ended(server, begin, looks):
    ada = Guest(server, "Ada")
    ada.type(begin)
    seed = ada.seed
    for key in looks:
        assert "Seed: hidden" in ada.type(key)
        ada.type(ESC)
    ada.type("#")
    assert "type=begin" in ada.texts_on_disk()
    assert seed not in ada.texts_on_disk() + ada.output.decode()
    assert seed in ada.type(*ABANDON)
    assert seed in ada.type("sa") and "r watches the replay" in ada.text


def test_a_finished_try_gives_nothing_away_until_midnight(server, set_day, operate, tmp_path):
    ada = Guest(server, "Ada")
    ada.type("dp")
    seed = ada.seed
    assert "Written to" in ada.type("#")
    assert "Seed: hidden" in ada.type(*ABANDON)
    assert "Seed: hidden" in ada.type("m")
    assert f"The daily of {DAY}" in ada.type(ESC, "s")
    assert "Seed hidden" in ada.type("a") and "r watches" not in ada.text
    assert "Seed: hidden" in ada.type("m")
    assert f"the daily of {DAY} is still open" in ada.type(ESC, ESC, ESC, "ra")
    assert seed not in ada.output.decode() + ada.texts_on_disk() + operate("games")
    (replay,) = ada.folder.glob("daily/replays/*")
    for game in (1, replay):
        assert "is still open" in operate("export", game, tmp_path / "a.cast", status=2)

    set_day(NEXT_DAY)
    bo = Guest(server, "Bo")
    assert seed in bo.type("tba")
    assert "Ended: command 1 of 1" in bo.type("r")
    operate("export", 1, tmp_path / "a.cast")


def test_a_try_saved_over_midnight_keeps_its_day_shut_and_is_ranked(server, set_day):
    finished_daily(server, "Ada")
    bo, cy = Guest(server, "Bo"), Guest(server, "Cy")
    bo.type("dp", SAVE)
    set_day(NEXT_DAY)
    assert "once your own try is over" in bo.type("tb")
    assert "Ada" not in bo.type(ESC, ESC, "r")
    assert "Seed hidden" in cy.type("tba") and "r watches" not in cy.text
    bo.type(ESC, "d")
    seed = bo.seed
    bo.type(*ABANDON)
    assert {game["name"] for game in Results(server).best_of_day(DAY)} == {"Ada", "Bo"}
    assert seed in cy.type(ESC, "a")


def test_a_try_left_past_the_next_day_is_unranked_and_still_sees_no_spoiler(server, set_day):
    finished_daily(server, "Ada")
    bo = Guest(server, "Bo")
    bo.type("dp", SAVE)
    set_day(DAY_AFTER)
    assert "r watches the replay" in Guest(server, "Cy").type("tba")
    assert "once your own try is over" in bo.type("tb")
    assert "no place in its table" in bo.type(ESC, ESC, "d")
    bo.type("p", *ABANDON)
    assert [game["name"] for game in Results(server).best_of_day(DAY)] == ["Ada"]
    assert f"The daily of {DAY_AFTER}" in bo.type(ESC, "d")


def test_a_daily_s_page_left_open_past_midnight_begins_nothing(server, set_day):
    ada = Guest(server, "Ada")
    ada.type("d")
    set_day(NEXT_DAY)
    assert f"The daily of {DAY} can no longer be begun" in ada.type("p")
    assert not list(ada.folder.glob("daily/saves/*"))


def test_a_try_in_progress_from_yesterday_may_not_watch_another(server, set_day):
    bo, cy = Guest(server, "Bo"), Guest(server, "Cy")
    bo.type("dp", SAVE)
    set_day(NEXT_DAY)
    for guest in (bo, cy):
        game = messages.LiveGame("Ada", "Human Reaver", "15", "Nest:2", 0, 0, DAY)
        guest.app.news.take(messages.LiveGames((game,)))
    assert not re.search("Nest:2|15", bo.type("w")) and "Nest:2 daily" in cy.type("w")
    assert "after your own try" in bo.type("a")
    assert "Watching Ada" in cy.type("a")


def test_a_stale_list_of_games_does_not_lead_into_the_daily():
    class Seat:
        name, size = "Ada", messages.Size(80, 24)

        def __init__(self):
            self.told = []
            self.send = self.told.append

    registry, player = SessionRegistry(Admission(None, Limits()), None), Seat()
    picture = messages.Picture(messages.Size(1, 1), b"")
    registry.chat.enter(player, Room("Ada"))
    registry.receive(player, messages.Playing("Human Reaver", "14", "Nest:1", DAY))
    for cleared_for, seen in (
        ("", messages.PlayerLeft()),
        (NEXT_DAY, messages.PlayerLeft()),
        (DAY, picture),
    ):
        watcher = Seat()
        registry.receive(watcher, messages.Watch("Ada", day=cleared_for))
        registry.receive(player, picture)
        assert [told for told in watcher.told if not isinstance(told, messages.Room)] == [seen]


def test_a_restored_campaign_s_seed_is_not_shown_by_the_one_that_it_ended(
    server, operate, tmp_path
):
    ada = Guest(server, "Ada")
    ada.type("v\r\r", "Fray")
    seed, bo = ada.seed, Guest(server, "Bo")
    assert "that seed is still being" in bo.type("sa") and "r watches" not in bo.text
    bo.type("m")
    assert "Seed hidden" in bo.page and seed not in bo.page + bo.output.decode()
    for game in (1, *ada.folder.glob("delve/replays/*")):
        assert "still being played" in operate("export", game, tmp_path / "a.cast", status=2)
    assert seed not in ada.texts_on_disk()
    ada.type(*ABANDON)
    assert "r watches" in bo.type(ESC, "a")


def test_an_ended_campaign_s_seed_stays_hidden_since_a_backup_can_bring_it_back(server):
    ada = Guest(server, "Ada")
    ada.type("v\r\r")
    seed = ada.seed
    assert "Seed: hidden" in ada.type(*ABANDON)
    ada.type("m")
    assert "Seed hidden" in ada.page
    assert "Seed hidden" in ada.type(ESC, "sa")
    ada.type("r", *"." * 20)
    assert seed not in ada.texts_on_disk() + ada.output.decode()


def test_the_daily_s_background_tells_nothing_of_its_seed(server, monkeypatch):
    multiples = iter(range(0, 10**9, 720_720))  # Of any number of backgrounds up to 16.
    monkeypatch.setattr("secrets.randbelow", lambda _: next(multiples))
    setups = [Dailies(server).setup("Ada", f"day {number}") for number in range(12)]
    assert len({setup.background for setup in setups}) > 1
    assert Dailies(server).setup("Ada", "day 3") == setups[3]


def test_a_server_of_release_0_1_1_opens_whole_and_its_daily_stays_secret(set_day):
    """Ada had finished the daily. Con, whose name is now reserved, had saved a try."""
    server, seed = ServerFolder.at_home(), 7426589273106437276
    server.create()
    with closing(sqlite3.connect(server.database)) as db:
        db.executescript(Path(__file__).with_name("database-0.1.1.sql").read_text())
        db.execute("PRAGMA user_version = 1")
    setup = Setup(name="Con", seed=seed, start="nest", background="summoner")
    Slot.open(server.folder_of("Con") / "daily", "Con", setup).save()
    morgue = server.folder_of("Ada") / "daily/morgue/morgue-Ada-20261229-205211.txt"
    morgue.parent.mkdir(parents=True)
    morgue.write_text(f"crawl-py 0.1.1 character file (format 1)\nSeed: {seed}\n")
    database.prepare(server)

    accounts = Accounts(server)
    assert accounts.get("ada").keys == ("SHA256:QGmCgxJYGSjNcg++D2UUKZs4/eTgSIEOQbZ42GQDYqE",)
    assert is_password("correct horse", accounts.get("Jo").password)
    assert [game["seed"] for game in Results(server).best(ScoreTable.of({}))] == [
        "3754347969340829780"
    ]
    assert Dailies(server).setup("Con", DAY) == setup
    set_day(NEXT_DAY)
    assert "Seed: hidden" in Guest(server, "Jo").type("tbam")
    con = Guest(server, "Con")
    assert re.search(r"(?s)Ada .*Con ", con.type("d", *ABANDON, "s"))
    assert "Welcome, Con" in con.type(ESC, ESC, "pda")
