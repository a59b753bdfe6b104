"""Saves and exports that releases 0.1.1 and 0.2.0 wrote, under rules that have since changed."""

import shutil
from pathlib import Path

import pytest

from crawl_py.cli import main
from crawl_py.delve.bot import decide
from crawl_py.storage.slot import Slot
from tests.delve.seats import resumed

FILES = Path(__file__).parents[1] / "files" / "delve"
each_release = pytest.mark.parametrize("release", ["0.1.1", "0.2.0"])


def install(home, release, name):
    (home / "saves").mkdir(parents=True)
    shutil.copy(FILES / release / f"{name}.save", home / "saves")


@each_release
@pytest.mark.parametrize("is_export", [False, True])
def test_a_fight_with_the_final_boss_goes_on_with_the_new_orders(home, release, is_export):
    if is_export:
        assert main(["delve", "import", str(FILES / release / "Fighting.campaign")]) == 0
    else:
        install(home, release, "Fighting")
    seat = resumed(home, "Fighting")
    assert "The dust archivist: level 14 final boss, Life 12/13" in seat.text
    game = seat.app.slot.game
    assert [hero.life for hero in game.view.heroes] == [17, 13, 14, 9]
    assert (game.view.pack["gold"], game.view.goals[0].done) == (628, 21)
    assert "Maud stands guard" in seat.type("d11")
    seat.type("f")
    seat.app.slot.release()
    with Slot.open(home, "Fighting") as slot:
        assert slot.game.state() == game.state() and slot.game.view.foe.heavy_blow


@each_release
def test_a_win_that_was_counted_at_the_boss_is_not_counted_again_on_getting_out(home, release):
    install(home, release, "Winners")
    with Slot.open(home, "Winners") as slot:
        while slot.game.view.stage != "town":
            slot.do(decide(slot.game.view))
        assert slot.game.view.dungeons_won == 1 and "retreated" not in slot.game.journal()
