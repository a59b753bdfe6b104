"""The start's cache saves work, and can never change or break a start."""

import gc
import subprocess
import sys
import tomllib

import pytest

from crawl_py.cli import quickstart
from crawl_py.cli.quickstart import quick_start

COUNT_COMPILES = """
import sys
from crawl_py.cli.quickstart import quick_start
compiled = []
sys.addaudithook(lambda event, args: event == "compile" and compiled.append(str(args[1])))
with quick_start("test"):
    from attrs import make_class
    Pair = make_class("Pair", ["left", "right"], frozen=True, unsafe_hash=True)
assert len({Pair(1, 2), Pair(1, 2), Pair(2, 1)}) == 2
print(sum("Pair" in name for name in compiled))
"""


@pytest.fixture(autouse=True)
def an_empty_home(home):
    home.mkdir()
    yield
    gc.unfreeze()


@pytest.fixture
def parsed(monkeypatch):
    """The texts that really reached the parser."""
    texts, loads = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: texts.append(text) or loads(text))
    return texts


def start(text):
    with quick_start("test"):
        return tomllib.loads(text)


def test_a_later_process_compiles_no_class_again():
    def compiles():
        command = [sys.executable, "-c", COUNT_COMPILES]
        return int(subprocess.run(command, capture_output=True, check=True).stdout)

    assert compiles() > 0
    assert compiles() == 0


def test_a_text_is_parsed_once_and_an_edit_is_seen(parsed):
    assert [start(f"hp = {hp}") for hp in (1, 1, 2)] == [{"hp": 1}, {"hp": 1}, {"hp": 2}]
    assert parsed == ["hp = 1", "hp = 2"]


def test_a_date_is_parsed_every_time():
    assert start("day = 2001-02-03")["day"].month == start("day = 2001-02-03")["day"].month == 2


@pytest.mark.parametrize(
    "spoil", [lambda raw: b"", lambda raw: raw[:-3], lambda raw: raw.replace(b"hp", b"mp")]
)
def test_a_damaged_cache_is_passed_over_and_mended(home, parsed, spoil):
    start("hp = 1")
    path = home / "cache" / "test"
    path.write_bytes(spoil(path.read_bytes()))
    assert start("hp = 1") == start("hp = 1") == {"hp": 1}
    assert len(parsed) == 2


def test_the_cache_of_another_installation_is_passed_over(monkeypatch, parsed):
    start("hp = 1")
    monkeypatch.setattr(quickstart, "__file__", __file__)
    start("hp = 1")
    assert len(parsed) == 2


def test_a_home_that_cannot_be_written_still_starts(home):
    (home / "cache").write_text("a file, and no folder")
    assert start("hp = 1") == {"hp": 1}


def test_a_failed_start_writes_nothing_and_leaves_python_as_it_was(home):
    loads = tomllib.loads
    with pytest.raises(tomllib.TOMLDecodeError):
        start("hp = ")
    assert tomllib.loads is loads
    assert "compile" not in vars(sys.modules["attr._make"])
    assert gc.isenabled()
    assert not any(home.iterdir())
