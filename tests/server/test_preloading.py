"""The rehearsal types blind, so a change to a menu could silently leave a mode cold."""

from crawl_py.engine.modes import MODES
from crawl_py.server.worker.preloading import rehearse
from crawl_py.storage.slot import Slot


def test_the_rehearsal_starts_and_resumes_a_game_of_every_mode(server, monkeypatch):
    opened, open_slot = [], Slot.open

    def note_and_open(home, name, setup, mode):
        slot = open_slot(home, name, setup, mode)
        opened.append((slot.game.setup.mode, "new" if setup else "resumed"))
        return slot

    monkeypatch.setattr(Slot, "open", note_and_open)
    rehearse(server)
    assert set(opened) == {(mode, how) for mode in MODES for how in ("new", "resumed")}
