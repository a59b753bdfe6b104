"""`crawl-py bot --fights`, and what it counts."""

import json

import pytest

from crawl_py.api import Game, Setup
from crawl_py.cli import main
from crawl_py.crawl.bot.policy import POLICIES
from crawl_py.tools.bots.fights.playing import play_fight


def report_of(capsys, flags):
    assert main(["bot", "--jobs", "1", "--json", *flags.split()]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_report_has_every_policy_and_accounts_for_every_fight(capsys):
    report = report_of(capsys, "--fights 3 --background casters")
    policies = report["policies"]
    assert list(policies) == ["footwork", "standing", "jitter", "retreating", "hasty"]
    assert (report["place"], report["foes"]) == ("Nest:3", [6, 6])
    assert all(p["wins"] + p["deaths"] + p["unfinished"] == 3 for p in policies.values())
    footwork, standing = policies["footwork"], policies["standing"]
    ratio = footwork["damage"] / footwork["mp"] / (standing["damage"] / standing["mp"])
    assert report["ratios"]["standing"] == pytest.approx(ratio, abs=0.01)
    assert footwork["stride_share"] == round(footwork["strides"] / footwork["attacks"], 3)
    assert footwork["stride_share"] > standing["stride_share"]
    assert 0 < report["hints"]["shown"]["true"] <= report["hints"]["shown"]["count"]


def test_a_policy_fares_the_same_whichever_others_are_played(capsys):
    flags = "--fights 2 --place D:2 --foes 2-4 --background warriors --seed 5 --policy"
    alone, second = (report_of(capsys, f"{flags} {p}") for p in ("hasty", "footwork,hasty"))
    assert alone["policies"] == {"hasty": second["policies"]["hasty"]}
    assert (alone["place"], alone["foes"]) == ("Dungeon:2", [2, 4])
    assert alone["policies"]["hasty"]["mp"] == 0


def test_the_table_leads_with_deaths_and_fits_80_columns(capsys):
    assert main(["bot", "--fights", "1", "--foes", "2"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[2].startswith("deaths") and max(map(len, lines)) <= 80


def test_no_more_damage_is_booked_than_a_foe_had_hp():
    game = Game.fight(Setup(background="fire-elementalist"), "Nest:1", foes=1)
    (foe,) = game.view.foes
    tally = play_fight(game, POLICIES["footwork"])
    assert tally.counts["wins"] == 1 and tally.counts["attacks"] == 0
    assert tally.damage.total() <= foe.hp + tally.counts["turns"]  # It heals a little meanwhile.


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--fights 2 --games 2", "takes no --games"),
        ("--fights 2 --policy standing,jiter", "jitter"),
        ("--fights 2 --background castors", "casters"),
        ("--fights 2 --start dungeon", "--place"),
        ("--fights 2 --place Nest:99", "from Nest:1"),
        ("--fights 2 --place Nets:1", "nest"),
        ("--fights 2 --foes 8-4", "such as 4-8"),
        ("--fights 2 --foes 0", "from 1 to"),
        ("--foes 4", "goes with --fights"),
        ("--policy footwork,standing", "one policy"),
        ("--policy footwerk", "footwork"),
    ],
)
def test_bad_flags_are_refused_with_a_cause(capsys, flags, cause):
    try:
        status = main(["bot", *flags.split()])
    except SystemExit as stop:  # As argparse refuses.
        status = stop.code
    assert status == 2 and cause in capsys.readouterr().err


def test_her_fights_are_played_alone_with_wands_or_without(capsys):
    flags = ["--fights", "2", "--boss", "2", "--policy", "footwork,standing", "--jobs", "1"]
    assert main(["bot", *flags, "--wands", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["boss"], report["wands"], report["place"]) == (2, True, "Nest:2")
    assert [p["wins"] + p["deaths"] for p in report["policies"].values()] == [2, 2]
    for wands in (True, False):
        game = Game.boss_fight(Setup(), 4, wands=wands)
        assert any("wand" in item.kind for item in game.view.pack.items.values()) == wands
        assert [foe.kind for foe in game.view.foes] == ["hellspider"]
        assert (len(game.saga.defence.powers), len(game.saga.gifts)) == (6, 3)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--boss 1", "--boss goes with --fights"),
        ("--fights 1 --wands", "--wands goes with --boss"),
        ("--fights 1 --boss 4 --nest-depth 3", "from 1 to 3"),
        ("--fights 1 --boss 1 --foes 3", "takes no --place, --foes"),
    ],
)
def test_flags_that_do_not_go_with_a_boss(capsys, flags, cause):
    assert main(["bot", *flags.split()]) == 2
    assert cause in capsys.readouterr().err
