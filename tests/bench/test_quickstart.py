"""The start's cache saves work, and can never change or break a start."""

import gc
import os
import subprocess
import sys

import attrs
import pytest

from crawl_py import cli
from crawl_py.cli import quickstart, stock_tables
from crawl_py.cli.quickstart import quick_start, read_cache, write_cache

START = """
import sys
from crawl_py.cli.quickstart import quick_start
seen = []
sys.addaudithook(lambda event, args: event in ("compile", "open") and seen.append(str(args[:2])))
with quick_start("test"):
    from crawl_py.cli.stock_tables import recall_stock_tables
    from crawl_py.core.plain import digest
    from crawl_py.modes.crawl.game import Game, Setup
    recall_stock_tables()
    state = Game.new(Setup(seed=3, start="nest")).state()
print(*(sum(mark in each for each in seen) for mark in ("methods crawl_py", ".toml'", ".des'")))
print(digest(state))
"""
KEPT = {b"key": b"value"}


@pytest.fixture(autouse=True)
def an_empty_home(home):
    home.mkdir()
    yield
    gc.unfreeze()


def test_a_later_start_compiles_no_class_and_reads_no_table_but_gives_the_same_game():
    def start():
        done = subprocess.run([sys.executable, "-c", START], capture_output=True, check=True)
        *counts, game = done.stdout.split()
        return [int(count) for count in counts], game

    (first_work, first_game), (later_work, later_game) = start(), start()
    assert all(first_work)
    assert later_work == [0, 0, 0]
    assert later_game == first_game


@pytest.mark.parametrize("name", ["rules.py", "data/spells.toml", "maps.des"])
def test_an_edit_to_any_file_of_the_game_outdates_the_tables(tmp_path, monkeypatch, name):
    (tmp_path / "data").mkdir()
    for each in (name, "maps.des"):
        (tmp_path / each).write_text("hp = 1")
        os.utime(tmp_path / each, (0, 0))
    monkeypatch.setattr("crawl_py.__file__", str(tmp_path / "__init__.py"))
    monkeypatch.setattr(stock_tables, "built_in_files", lambda: [tmp_path / "maps.des"])
    before = stock_tables._stamp()
    assert stock_tables._stamp() == before
    (tmp_path / name).write_text("hp = 2")
    assert stock_tables._stamp() != before


@pytest.mark.parametrize(
    "spoil", [lambda raw: b"", lambda raw: raw[:-3], lambda raw: raw.replace(b"value", b"valve")]
)
def test_a_damaged_cache_is_passed_over(home, spoil):
    write_cache("test", KEPT)
    assert read_cache("test") == KEPT
    path = home / "cache" / "test"
    path.write_bytes(spoil(path.read_bytes()))
    assert read_cache("test") == {}


def _grow(path):
    path.touch()
    os.truncate(path, 1 << 40)  # Sparse, and more than could be read.


def _link_to_notes(path):
    path.symlink_to(path.parents[1] / "notes")


@pytest.mark.parametrize("plant", [_grow, os.mkfifo, _link_to_notes])
def test_whatever_stands_in_the_place_of_a_cache_is_replaced(home, plant):
    (home / "notes").write_text("mine")
    (home / "cache").mkdir()
    plant(home / "cache" / "test")
    assert read_cache("test") == {}
    write_cache("test", KEPT)
    assert read_cache("test") == KEPT
    assert (home / "notes").read_text() == "mine"


def test_the_cache_of_another_installation_is_passed_over(monkeypatch):
    write_cache("test", KEPT)
    monkeypatch.setattr(quickstart, "__file__", __file__)
    assert read_cache("test") == {}


def test_a_cache_that_cannot_be_written_is_done_without(home):
    (home / "cache").write_text("a file, and no folder")
    write_cache("test", KEPT)
    assert read_cache("test") == {}


def test_a_library_that_has_moved_its_generator_still_starts(monkeypatch):
    monkeypatch.setattr(quickstart, "_GENERATORS", ("attr._moved",))
    with quick_start("test"):
        assert attrs.make_class("Pair", ["left", "right"])(1, 2).right == 2
    assert read_cache("test") == {}


def test_ctrl_c_while_the_game_loads_is_no_crash(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(cli, "parse", interrupt)
    try:
        assert cli.main([]) == 130
    except KeyboardInterrupt:
        pytest.fail("it would have printed a traceback")


def test_a_failed_start_leaves_python_as_it_was():
    with pytest.raises(KeyError), quick_start("test"):
        raise KeyError
    assert "compile" not in vars(sys.modules["attr._make"])
    assert gc.isenabled()
