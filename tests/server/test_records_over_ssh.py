"""Tables, player pages, the quota, the logs and the website, through the OpenSSH client.

The server runs in a home that release 0.1.1's own server left. There Ada had finished a whole
game, a Nest start and the daily of 2025-01-06, and saved a game at time 2.0. Bo had finished a
campaign, and saved another, an expedition and that daily. Cy was banned.
"""

import re
import shutil
from pathlib import Path

import pytest

from crawl_py.server.accounts import Accounts
from crawl_py.server.dailies import today
from crawl_py.server.folder import ServerFolder
from crawl_py.server.passwords import is_password
from crawl_py.server.public_keys import read_key_file
from crawl_py.storage import xlog
from tests.server.guest import ESC, SAVE
from tests.server.host import LOBBY, ROOMY, Host, wait_until
from tests.server.made_up_games import HOSTILE, add_game

OLD = Path(__file__).parents[1] / "files" / "server-of-0.1.1"
OLD_WHOLE_GAME, OLD_NEST_START = "14999125383819635431", "10924247974237235304"
OLD_SECRETS = (  # The daily, Ada's game, Bo's two campaigns and his expedition.
    "3828155239690643571", "14335622849879479716", "6285979361573217144", "285669174953674872",
    "8671841628769022473",
)  # fmt: skip


@pytest.fixture(scope="module")
def upgraded_host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgraded")
    shutil.copytree(OLD, folder / "home" / "server")
    with Host(folder, *ROOMY, "--quota-mib", 1) as host:
        yield host


@pytest.fixture
def host(upgraded_host, home, monkeypatch):
    monkeypatch.setenv("CRAWL_PY_HOME", upgraded_host.environment["CRAWL_PY_HOME"])
    yield upgraded_host
    upgraded_host.drop_clients()


def lines_of(host, file, *names):
    return [line for line in xlog.read_records(host.root / file) if line["name"] in names]


def log_in_as(host, name):
    """An account that was there before, and so needs the client's key."""
    (key,) = read_key_file(Path(f"{host.key(name.lower())}.pub"))
    Accounts(ServerFolder(host.root)).add_key(name, key)
    return host.lobby(name)


def back_to_lobby(client):
    client.type(SAVE).expect("Your game is saved")


def test_a_home_of_release_0_1_1_has_every_account_score_and_save(host):
    accounts = Accounts(ServerFolder(host.root))
    assert accounts.get("ada").keys == ("SHA256:EWnyYg05mXKqVnjm8Vtp1dIzgIy1qfV/P9Ws6WfeR34",)
    assert is_password("correct horse", accounts.get("Bo").password) and accounts.get("Cy").banned
    ada, bo = log_in_as(host, "Ada"), log_in_as(host, "Bo")
    assert ada.resume() == "2.0"
    back_to_lobby(ada)
    ada.scores("Nest start, adaptive").expect(r"1 +0 Ada +HuCj 14")
    assert ada.text.count("Ada") == 1
    ada.type("a").expect(f"Seed {OLD_NEST_START}")
    ada.type("p").expect(r"(?s)Ada: 3 games, 0 wins.*Whole game +1 .*Nest start +1 .*Daily +1 ")
    for keys in ("e", "v", "dp"):
        bo.type(keys).expect("Welcome back")
        back_to_lobby(bo)
    bo.scores("Delve").type("am").expect("The journal of Bo")


def test_the_logs_and_the_website_have_its_games_and_none_of_its_secrets(host, operate, tmp_path):
    ends = lines_of(host, "logfile", "Ada", "Bo")
    assert [(end["place"], end.get("seed"), end.get("daily")) for end in ends] == [
        ("D:1", OLD_WHOLE_GAME, None),
        ("Spider:1", OLD_NEST_START, None),
        ("Spider:1", None, "2025-01-06"),
        ("Town", None, None),
    ]
    assert ends[0]["char"] == "HuCj"
    deeds = lines_of(host, "milestones", "Ada", "Bo")
    assert [deed["name"] for deed in deeds] == ["Ada"] * 4 + ["Bo"] * 4
    assert [deed["daily"] for deed in deeds if "daily" in deed] == ["2025-01-06"] * 2
    assert "not converted: 3 replays" in operate("publish", tmp_path / "www")
    public = [host.root / "logfile", host.root / "milestones", *(tmp_path / "www").rglob("*.*")]
    text = "".join(path.read_text("utf-8") for path in public if path.is_file())
    assert not [seed for seed in OLD_SECRETS if seed in text]
    assert f"Seed: {OLD_WHOLE_GAME}" in (tmp_path / "www/games/1.txt").read_text()
    assert "Seed: hidden" in (tmp_path / "www/games/3.txt").read_text()


def test_a_reader_of_the_open_logs_gets_each_event_as_it_happens(host, operate, tmp_path):
    def next_line(file):
        return xlog.parse_line(wait_until(file.readline, "a new line"))

    with (host.root / "milestones").open() as deeds, (host.root / "logfile").open() as ends:
        deeds.read(), ends.read()
        eve = host.lobby("Eve")
        eve.type("dp").expect("Nest:1")
        begun = next_line(deeds)
        eve.abandon()
        ended = next_line(ends)
        assert not deeds.read() + ends.read()
    assert (begun["type"], ended["ktyp"]) == ("begin", "quitting")
    assert begun["daily"] == ended["daily"] <= today() and "seed" not in begun | ended
    operate("publish", tmp_path / "www", "--recording-mib", 0)
    if today() == ended["daily"]:
        assert not [p for p in (tmp_path / "www").rglob("*.html") if "Eve<" in p.read_text("utf-8")]


def test_a_player_s_page_has_streaks_and_bests_and_only_text(host):
    server = ServerFolder(host.root)
    add_game(server, "Gil", 900_000, won=True, rank="2")
    for score, won, fields in (
        (300_000, True, {"turn": "4000"}),
        (310_000, True, {"rank": "1", "dur": "3725"}),
        (320_000, True, {"rank": "2", "dur": "95"}),
        (50, False, {"tmsg": HOSTILE}),
        (305_000, True, {}),
    ):
        add_game(server, "Fay", score, won=won, story=HOSTILE, **fields)
    fay = log_in_as(host, "Fay")
    fay.type("a").expect(r"a - Fay +5 +4")
    fay.type("a").expect(r"Whole game +5 +4 +1 +3 +4000 +0:01:35")
    fay.expect(r"305000 HuFi +#1  Whole game, adaptive\b")
    fay.expect(r"320000 HuFi +#2  Whole game, adaptive, rank 2")
    fay.expect(re.escape("<script>alert(1)</script>?[2J??"))
    fay.type("am").expect(r"<script>alert\(1\)</script>.*大きな鼠 &amp; a:b")
    assert b"</script>\x1b[2J" not in fay.output and "\u202e".encode() not in fay.output
    (line,) = (line for line in lines_of(host, "logfile", "Fay") if line["sc"] == "50")
    assert line["tmsg"] == r"<script>alert(1)</script>\x1b[2J\x9b\u202e 大きな鼠 &amp; a:b"


def test_a_full_quota_refuses_only_new_games_until_the_player_makes_room(host):
    hal, folder = host.player("Hal"), host.root / "players/hal"
    hal.abandon()
    (finished,) = folder.glob("main/replays/*")
    hal.start_game()
    with finished.open("ab") as file:
        file.truncate(2 << 20)
    clock = hal.pass_turn()
    back_to_lobby(hal)
    for key in "dev":
        hal.type(key).expect(r"(?s)quota is full.*may keep 1 MiB.*f makes room")
        hal.type(ESC).expect(LOBBY)
    assert hal.resume() == clock
    back_to_lobby(hal)
    hal.type("df").expect(r"(?s)No new game can begin.*a - +2 MiB  All your finished games' rep")
    hal.type("ay").expect(r"take \d+ KiB of 1 MiB")
    assert not finished.exists() and len(list(folder.glob("main/replays/*"))) == 1
    hal.type(ESC).expect(LOBBY)
    assert hal.resume() == clock
    back_to_lobby(hal)
    hal.type("d").expect("You have one try")
