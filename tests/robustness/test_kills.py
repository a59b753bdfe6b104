import pytest

from crawl_py.storage.journal import Journal
from crawl_py.storage.slot import Slot
from tests.robustness import kills
from tests.robustness.kits import KITS


@pytest.mark.parametrize("mode", KITS)
def test_a_killed_game_resumes_at_the_last_turn_shown(mode):
    totals = kills.run(mode, 4, most_by_bot=20)
    assert (totals["kills"], totals["in_saves"]) == (4, 2) and totals["commands"]


def test_a_journal_that_lags_fails_it(monkeypatch):
    monkeypatch.setattr(Journal, "append", lambda journal, command: None)
    with pytest.raises(AssertionError, match="shown"):
        kills.run("crawl", 10, most_by_bot=1)


def test_a_save_that_removes_the_old_one_first_fails_it(monkeypatch):
    snapshot = Slot._snapshot
    monkeypatch.setattr(Slot, "_snapshot", lambda s: s.save_path.unlink(True) or snapshot(s))
    with pytest.raises(AssertionError, match="neither saved nor logged"):
        kills.run("crawl", 30, most_by_bot=1)
