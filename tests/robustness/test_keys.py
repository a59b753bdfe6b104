from pathlib import Path

import pytest

from crawl_py.core.errors import UserError
from crawl_py.storage.files import write_whole
from crawl_py.ui.app import App
from crawl_py.ui.widgets import Menu, Page
from tests.robustness import keys
from tests.robustness.fence import fenced
from tests.robustness.kits import KITS
from tests.robustness.screens import LOBBY, naming_screens, screens_of
from tests.robustness.situations import Album


@pytest.fixture(scope="module")
def album(tmp_path_factory):
    return Album(tmp_path_factory.mktemp("album"), "crawl", 0, commands=30)


def _chunk(album, count, mode="crawl", number=0):
    with naming_screens():
        return keys.run_chunk(mode, number, album, count)


@pytest.mark.parametrize("mode", [*KITS, LOBBY])
def test_random_keys_break_nothing(tmp_path, mode):
    row = _chunk(Album(tmp_path, mode, 0, commands=30), 1200, mode)
    assert not row["faults"], "\n".join(row["faults"])
    assert row["resizes"] and screens_of(mode) & set(row["left"])


def test_a_chunk_can_be_repeated(album):
    first, second = (_chunk(album, 200) | {"seconds": 0} for _ in range(2))
    assert first == second


def test_no_key_can_write_outside_its_sitting(tmp_path):
    (inside := tmp_path / "inside").mkdir()
    with fenced(inside):
        write_whole(Path("~/deep/file").expanduser(), "")
        with pytest.raises(UserError, match="permission denied"):
            write_whole(Path("../file"), "")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["deep", "file", "inside"]


def _a_page_that_ignores_escape(monkeypatch):
    press = Page.press
    monkeypatch.setattr(Page, "press", lambda page, key: key == "escape" or press(page, key))


def _a_crash_in_an_odd_window(monkeypatch):
    draw = App.draw
    monkeypatch.setattr(App, "draw", lambda app: 1 / (app.console.width == 80) and draw(app))


def _a_menu_that_hangs(monkeypatch):
    monkeypatch.setattr(keys, "HANG_SECONDS", 0.05)
    monkeypatch.setattr(Menu, "press", lambda menu, key: sum(1 for _ in iter(int, 1)))


@pytest.mark.parametrize(
    ("plant", "count", "words"),
    [
        (_a_page_that_ignores_escape, 400, "Esc cannot leave"),
        (_a_crash_in_an_odd_window, 300, "ZeroDivisionError"),
        (_a_menu_that_hangs, 2, "it hangs"),
    ],
)
def test_a_planted_fault_is_found(album, monkeypatch, plant, count, words):
    plant(monkeypatch)
    chunks = (_chunk(album, count, number=number) for number in range(8))
    assert any(words in fault for chunk in chunks for fault in chunk["faults"])


def test_a_screen_that_is_never_reached_fails_the_run(capsys):
    names = sorted(screens_of("crawl"))
    row = {"seen": dict.fromkeys(names, 1), "left": names, "faults": []}
    row |= {"keys": 1, "resizes": 1, "seconds": 1}
    assert keys.report("crawl", [row]) == 0
    del row["seen"][names[0]]
    assert keys.report("crawl", [row]) == 1
    assert f"Never reached: {names[0]}" in capsys.readouterr().out
