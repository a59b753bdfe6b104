"""Which games share a score table, at home."""

import re

from crawl_py.cli import main
from crawl_py.crawl.messages.logfile_fields import setup_fields
from crawl_py.crawl.screens.new_game import PartialSetup
from crawl_py.crawl.setup import Setup
from crawl_py.storage.score_tables import ScoreTable
from tests.ui.seat import in_game

LOGFILE = """\
name=Nester:begin=nest:hellspider=adaptive:sc=90
name=Whole:begin=dungeon:hellspider=adaptive:sc=10
name=Hunted:begin=dungeon:hellspider=hunter:sc=20
name=Ranker:begin=dungeon:hellspider=adaptive:rank=2:sc=30
name=Delver:mode=delve:startxl=10:sc=50
name=Better:begin=dungeon:hellspider=adaptive:sc=11
"""


def test_each_start_preset_and_rank_has_its_own_table(home, capsys):
    home.mkdir()
    (home / "logfile").write_text(LOGFILE)
    seat = in_game(home, name=None)
    assert re.findall(r"\w - (\S.*?) +(\d) game", seat.type("s")) == [
        ("Whole game, adaptive", "2"),
        ("Whole game, adaptive, rank 2", "1"),
        ("Whole game, hunter", "1"),
        ("Nest start, adaptive", "1"),
        ("Delve, from level 10", "1"),
    ]
    assert re.findall(r"(\d) +\d+ ([A-Z]\w+)", seat.type("a")) == [("1", "Better"), ("2", "Whole")]
    main(["scores", "--start", "dungeon", "--rank", "0", "--top", "1"])
    assert re.findall(r"(?m)^W.*|^  1 +\d+ \w+", capsys.readouterr().out) == [
        "Whole game, adaptive", "  1      11 Better", "Whole game, hunter", "  1      20 Hunted",
    ]  # fmt: skip


def test_an_unusual_setup_has_a_table_apart_which_names_no_path():
    setup = Setup(nest_depth=3, reset_weights=True, content=("/home/ada/frost",))
    table = ScoreTable.of({key: value for key, value in setup_fields(setup).items() if value})
    assert table.title == "Whole game, adaptive, Nest of 3, weights reset, with frost"
    assert ScoreTable.from_key(table.key) == table


def test_a_game_with_a_chosen_seed_ends_in_a_table_apart(home):
    assert not PartialSetup().setup().is_seed_chosen
    seat = in_game(home, seed=0)
    assert "Whole game, adaptive, chosen seed" in seat.type("\x11", "yes\r", "s")
