"""The server's logfile and milestones have each event once, whatever befalls them."""

import fcntl
import os
import signal
from contextlib import contextmanager

import pytest

from crawl_py.core.errors import FileError
from crawl_py.crawl.game import Game
from crawl_py.engine.character_codes import character_code
from crawl_py.server import public_logs
from crawl_py.server.database import execute, transaction
from crawl_py.server.folder import ServerFolder
from crawl_py.server.public_logs import update_logs
from crawl_py.server.results import Results
from crawl_py.storage import xlog
from tests.server.guest import ABANDON, ESC, Guest
from tests.server.host import wait_until
from tests.server.made_up_games import add_game


def ends(server):
    return [(line["name"], line["sc"]) for line in xlog.read_records(server.root / "logfile")]


def test_a_log_that_a_kill_cut_anywhere_is_completed_in_place(server):
    for score, name in enumerate(("Bo", "Ada", "Bo")):
        add_game(server, name, score, tmsg="鼠")
    update_logs(server)
    assert ends(server) == [("Bo", "0"), ("Ada", "1"), ("Bo", "2")]
    path = server.root / "logfile"
    whole, inode = path.read_bytes(), path.stat().st_ino
    line_end, in_a_letter = whole.index(b"\n") + 1, whole.rindex("鼠".encode()) + 1
    for length in (0, 1, line_end - 1, line_end, in_a_letter, len(whole)):
        path.write_bytes(whole[:length])
        update_logs(server, "Ada")
        assert path.read_bytes() == whole and path.stat().st_ino == inode


def test_a_kill_before_the_database_has_the_lines_loses_none(server, monkeypatch):
    def killed(db, file, events, enter=public_logs._enter):
        enter(db, file, events)
        raise KeyboardInterrupt

    add_game(server, "Ada", 1)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(public_logs, "_enter", killed)
        update_logs(server)
    update_logs(server)
    assert ends(server) == [("Ada", "1")]


@contextmanager
def held_before_the_database(server, name):
    with transaction(server) as db:
        db.execute("BEGIN IMMEDIATE")
        yield lambda: xlog.read_records(server.folder_of(name) / "main/logfile")


@contextmanager
def held_before_the_file(server, name):
    query = "SELECT 1 FROM log_lines WHERE file = 'logfile' AND account = ?"
    with (server.root / "logfile").open() as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        yield lambda: execute(server, query, name)


@pytest.mark.parametrize(
    ("name", "held"),
    [("Killed-early", held_before_the_database), ("Killed-late", held_before_the_file)],
)
def test_a_worker_that_is_killed_as_its_game_ends_logs_it_once(host, name, held):
    """A lock of the test's holds the worker at that point until the SIGKILL comes."""

    def logged(file):
        return [line for line in xlog.read_records(host.root / file) if line["name"] == name]

    server, player = ServerFolder(host.root), host.player(name)
    player.type(ABANDON[0]).expect("for good")
    with held(server, name) as has_got_there:
        player.type(ABANDON[1])
        wait_until(has_got_there, "the game's end")
        os.kill(host.worker_of(name), signal.SIGKILL)
        player.says("Your game has crashed")
    assert not logged("logfile")
    host.lobby(name)
    assert logged("logfile")
    update_logs(server)  # As the server's next start does.
    assert [line["ktyp"] for line in logged("logfile")] == ["quitting"]
    assert [line["type"] for line in logged("milestones")] == ["begin"]
    assert len(Results(server).history(name)) == 1


def test_a_rename_a_deletion_and_a_backup_repeat_no_line(server, operate, tmp_path):
    add_game(server, "Ada", 1)
    update_logs(server)
    operate("rename", "Ada", "Ida")
    add_game(server, "Ida", 2)
    update_logs(server)
    operate("delete", "Ida")
    add_game(server, "Ida", 3)
    update_logs(server)
    assert ends(server) == [("Ada", "1"), ("Ida", "2"), ("Ida", "3")]
    operate("backup", tmp_path / "copy")
    update_logs(copy := ServerFolder(tmp_path / "copy/server"))
    assert (copy.root / "logfile").read_bytes() == (server.root / "logfile").read_bytes()


def test_an_edited_log_is_left_alone_and_stops_no_game(server, monkeypatch):
    (server.root / "logfile").write_text("the host's own\n")
    monkeypatch.setattr(Game, "milestones", lambda _, events: [("test", "waited.")])
    ada = Guest(server, "Ada")
    ada.type("pda", ".")
    assert [deed["type"] for deed in xlog.read_records(server.root / "milestones")][-2:] == [
        "begin", "test",
    ]  # fmt: skip
    assert "Quit" in ada.type(*ABANDON, ESC)
    with pytest.raises(FileError, match="Move it away"):
        update_logs(server)
    assert (server.root / "logfile").read_text() == "the host's own\n"
    (server.root / "logfile").unlink()
    update_logs(server)
    assert ends(server) == [("Ada", "0")]


def test_characters_go_by_dcss_s_codes():
    pairs = ("Merfolk", "Conjurer"), ("Gargoyle", "Warper"), ("Deep Elf", "Venom Mage")
    assert [character_code(*pair) for pair in pairs] == ["MfCj", "GrWr", "DEVM"]
