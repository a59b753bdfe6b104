"""`serve publish`: what the website holds, what it leaves out, and whose files it touches."""

import base64
import gzip
import re
from html.parser import HTMLParser
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from crawl_py.server.website import recordings
from crawl_py.server.website.public_games import PublicGame
from crawl_py.server.website.publishing import publish
from crawl_py.server.website.recordings import Allowance
from crawl_py.storage.files import take_lock
from tests.server.guest import ABANDON, DAY, DAY_AFTER, ESC, NEXT_DAY, SAVE, Guest
from tests.server.made_up_games import HOSTILE, add_game


@pytest.fixture
def www(tmp_path):
    return tmp_path / "www"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text("utf-8"))
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for key, value in attributes if key in ("href", "src")]

    def handle_data(self, data):
        self.text += f" {data}"


def everything(www):
    return "".join(path.read_text("utf-8") for path in www.rglob("*") if path.is_file())


def game_files(www):
    return sorted(path.name for path in www.glob("games/*"))


def assert_links_stay_within(www):
    for path in www.rglob("*.html"):
        for link in Page(path).links:
            target = (path.parent / link).resolve()
            assert target.is_file() and target.is_relative_to(www), (path, link)


def test_tables_streaks_and_morgues_are_linked_and_all_text_stays_text(server, operate, www):
    assert "Published 0 games" in operate("publish", www)
    add_game(server, "Ada", 300_000, won=True)
    add_game(server, "Ada", 310_000, won=True, begin="nest")
    add_game(server, "Ada", 320_000, won=True, rank="1")
    add_game(server, "Bo", 300_001, story=HOSTILE, tmsg=HOSTILE, god=HOSTILE, cls=HOSTILE)
    add_game(server, "Bo", 5, content=f"../{HOSTILE}")
    operate("publish", www, "--title", HOSTILE, "--note", HOSTILE)
    assert_links_stay_within(www)
    table = Page(www / "scores/dungeon-adaptive.html").text
    assert re.search(r"2 games.* 1 300,001 Bo .* 2 300,000 Ada ", table)
    ada = Page(www / "players/ada.html").text
    assert "Whole game Games 2 Wins 2 Streak 2 Longest 2" in ada
    assert "Whole game, adaptive 2 300,000" in ada and "Nest start, adaptive 1 310,000" in ada
    shown = r"<script>alert(1)</script>\x1b[2J\x9b\u202e 大きな鼠 &amp; a:b"
    assert f"Plain text {shown}" in Page(www / "games/4.html").text
    assert not any("script" in Page(path).tags for path in www.rglob("*.html"))
    assert not re.search("[\x1b\x9b\u202e]|192.0.2.7|SHA256:|" + str(server.root), everything(www))


def test_a_recording_is_drawn_once_and_goes_with_its_replay(server, operate, www, monkeypatch):
    ada = Guest(server, "Ada")
    ada.type("pda", ":<b>鼠</b>\r", *ABANDON, ESC, "pda")
    running = ada.seed
    ada.type("#", SAVE)
    assert "later run: 1 recording" in operate("publish", www, "--recording-seconds", 0)
    operate("publish", www)
    assert game_files(www) == ["1.cast", "1.html", "1.js", "1.txt"]
    assert_links_stay_within(www)
    packed = (www / "games/1.js").read_text().split('"')[1]
    assert gzip.decompress(base64.b64decode(packed)) == (www / "games/1.cast").read_bytes()
    assert "<b>鼠</b>" in Page(www / "games/1.html").text and running not in everything(www)
    monkeypatch.delattr(recordings, "moments")
    assert "0 files written, 0 removed" in operate("publish", www)
    ada.type("fay")
    operate("publish", www)
    assert game_files(www) == ["1.html", "1.txt"]
    assert_links_stay_within(www)


def test_by_default_a_run_and_the_site_are_bounded_and_favour_the_latest_and_best(
    server, operate, www, monkeypatch
):
    """Each recording here takes 25 seconds, and seems to take 100 MiB."""

    def recorded():
        return sorted(int(path.stem) for path in www.glob("games/*.cast"))

    for score in (70, 90, 80, 10, 20, 30, 40):
        add_game(server, "Ada", score)
    add_game(server, "Ada", 1, begin="nest", end="20240001000000S")  # Oldest, but a table's best.
    monkeypatch.setattr(recordings, "time", SimpleNamespace(monotonic=count(step=25).__next__))
    monkeypatch.setattr(recordings, "ReplaySeeker", lambda replay: None)
    monkeypatch.setattr(recordings, "as_asciicast", lambda *_: [b"frames"])
    monkeypatch.setattr(PublicGame, "replay", lambda game: None)
    monkeypatch.setattr(PublicGame, "replay_parts", property(lambda _: [www], lambda *_: None))
    monkeypatch.setattr(recordings, "versions_of", lambda *_: [])
    monkeypatch.setattr(recordings.Output, "size_of", lambda *_: 100 << 20)
    assert "later run: 5 recordings" in operate("publish", www) and recorded() == [2, 6, 7]
    assert "No room for 3 recordings" in operate("publish", www) and recorded() == [2, 5, 6, 7, 8]
    assert "0 files written, 0 removed" in operate("publish", www)
    add_game(server, "Ada", 0)
    operate("publish", www)
    assert recorded() == [2, 6, 7, 8, 9] and "no recording" in Page(www / "games/5.html").text
    assert_links_stay_within(www)


def test_a_daily_appears_when_it_closes_and_its_seed_when_nobody_plays_it(
    server, operate, www, set_day
):
    ada, bo = Guest(server, "Ada"), Guest(server, "Bo")
    ada.type("dp", *ABANDON)
    bo.type("dp")
    seed = bo.seed
    assert "Ada" not in Guest(server, "Cy").type("a")
    for day in (DAY, NEXT_DAY):
        set_day(day)
        operate("publish", www)
        assert "Ada" not in everything(www) and DAY not in everything(www)
    set_day(DAY_AFTER)
    operate("publish", www)
    assert game_files(www) == ["1.html", "1.txt"] and seed not in everything(www)
    bo.type(*ABANDON)
    assert "No room for 1 recording" in publish(server, www, "", "", Allowance(60, size=1)).summary
    assert seed in Page(www / "games/1.html").text and (www / "games/2.cast").exists()
    table = Page(www / f"daily/{DAY}.html").text
    assert "Ada" in table and "Bo" not in table


def test_a_campaign_s_recording_is_withdrawn_while_a_restored_copy_is_played(server, operate, www):
    ada = Guest(server, "Ada")
    ada.type("v\r\r")
    seed = ada.seed
    ada.type(*ABANDON)
    operate("publish", www)
    assert "1.cast" in game_files(www) and seed not in everything(www)
    ada.type(ESC, "vkay")
    assert ada.seed == seed
    operate("publish", www)
    assert game_files(www) == ["1.html", "1.txt"] and seed not in everything(www)


def test_a_deleted_or_renamed_account_s_pages_go_and_the_host_s_files_stay(server, operate, www):
    add_game(server, "Ada", 1, story="Ada's secret")
    add_game(server, "Bo", 2)
    operate("publish", www)
    own = [www / "robots.txt", www / "games/9.html", www / "players/notes.html"]
    for path in own:
        path.write_text("mine")
    operate("delete", "Ada")
    operate("rename", "Bo", "Bob")
    operate("publish", www)
    assert sorted(path.name for path in www.glob("players/*")) == ["bob.html", "notes.html"]
    assert game_files(www) == ["2.html", "2.txt", "9.html"] and "secret" not in everything(www)
    assert "Ada~1" in Page(www / "index.html").text
    assert [path.read_text() for path in own] == ["mine"] * 3
    assert_links_stay_within(www)


def test_a_file_that_the_host_wrote_or_edited_is_named_and_kept(server, operate, www):
    add_game(server, "Ada", 1)
    www.mkdir()
    (www / "index.html").write_text("mine")
    assert "index.html is left as it is" in operate("publish", www, status=1)
    (www / "players/ada.html").write_text("edited")
    operate("delete", "Ada")
    assert "ada.html is left as it is" in operate("publish", www, status=1)
    assert (www / "index.html").read_text() + (www / "players/ada.html").read_text() == "mineedited"


@pytest.mark.parametrize("is_moved", [False, True])
def test_a_killed_run_leaves_nothing_in_the_next_one_s_way(server, operate, www, is_moved):
    def killed(draft, target, replace=Path.replace):
        if is_moved:
            replace(draft, target)
        raise SystemError

    add_game(server, "Ada", 1, story="first")
    operate("publish", www)
    next(server.folder_of("Ada").glob("main/morgue/*")).write_text("and second")
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemError):
        patch.setattr(Path, "replace", killed)
        publish(server, www, "crawl-py", "", Allowance(60, 10**6))
    operate("publish", www)
    assert (www / "games/1.txt").read_text() == "and second"


def test_a_bad_folder_or_a_second_run_is_refused(server, operate, www, tmp_path):
    for folder in (server.root / "www", server.root.parent):
        assert "must stay private" in operate("publish", folder, status=2)
    (tmp_path / "file").touch()
    assert "is not a folder" in operate("publish", tmp_path / "file", status=2)
    with take_lock(www / ".crawl-py/lock"):
        assert "another publish is still writing" in operate("publish", www, status=2)
