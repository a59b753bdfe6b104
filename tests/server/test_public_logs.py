"""The server's logfile and milestones have each event once, whatever befalls them."""

import pytest

from crawl_py.core.errors import FileError
from crawl_py.crawl.game import Game
from crawl_py.server import public_logs
from crawl_py.server.folder import ServerFolder
from crawl_py.server.public_logs import update_logs
from crawl_py.storage import xlog
from crawl_py.storage.dcss_names import character_code
from tests.server.guest import ABANDON, ESC, Guest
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
