"""The subcommands, through `main`."""

import json
import re
from pathlib import Path

import pytest

from crawl_py import api
from crawl_py.cli import main
from tests.robustness.other_rules import change_rules
from tests.storage.test_saves import saved_game

ROOT = Path(__file__).parents[2]
SCENE = """\
script = ["cast starburst",
          "wait 2"]
map = '''
#####
#@.a#
#####
'''
[legend]
a = { monster = "dummy", hp = 1 }
"""
MAYFLY = """\
[mayfly]
description = "Its games are soon over."
hp = 10
"""


@pytest.fixture
def command(capsys):
    def call(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return call


def test_a_scene_prints_its_events(command, tmp_path):
    (path := tmp_path / "scene.toml").write_text(SCENE)
    status, out, _ = command("scene", path)
    cast, damage, death, state = map(json.loads, out.splitlines())
    assert status == 0
    assert cast.items() >= {"event": "cast", "step": 0, "time": 0, "actor": "@"}.items()
    assert damage.items() >= {"source": "@", "target_kind": "dummy", "at": [3, 1]}.items()
    assert (damage["element"], damage["elemental"]) == ("fire", damage["amount"])
    assert death.items() >= {"event": "death", "target": "a", "source": "@"}.items()
    assert state["actors"] == [{"id": "@", "at": [1, 1], "hp": 1000, "mp": 994, "statuses": []}]
    assert (state["event"], state["time"]) == ("state", 30)


def test_a_flag_takes_one_dash_too_but_the_help_lists_it_once(command):
    assert command("scores", "-mode", "delve")[:2] == (0, "No Delve game has ended yet.\n")
    listing = command("scores", "--help")[1]
    assert "--mode" in listing and " -mode" not in listing


def test_a_scene_reads_the_same_as_windows_saves_it(tmp_path):
    (plain := tmp_path / "plain.toml").write_text(SCENE)
    (windows := tmp_path / "windows.toml").write_text(SCENE.replace("\n", " \r\n"), "utf-8-sig")
    assert api.run_scene(windows) == api.run_scene(plain)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("starburst", "starbust", ":1: script[0]: unknown spell 'starbust'; did you mean"),
        ("wait 2", "move up", ":2: script[1]: unknown direction 'up'"),
        ("wait 2", "wait 100000", ":2: script[1]: the script is longer than the limit"),
        ("#@.a#", "#@.z#", ":5: map: 'z' at 3,1 is neither"),
        ("#@.a#", "#..a#", ":3: map: must have one @"),
        ("#@.a#", "@" + "." * 200, ":3: map: is larger than the limit"),
        ("dummy", "dumy", ":9: legend.a.monster: unknown monster 'dumy'"),
        ("hp = 1", 'hp = "1"', ":9: legend.a.hp: expected a whole number"),
        ("hp = 1", 'traits = ["icey"]', ":9: legend.a.traits[0]: unknown value 'icey'"),
        ("[legend]", "[legend", ":8: not valid TOML"),
        ("[legend]", "#" * 2**20, ": is larger than the limit of 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_scene_exits_2_and_names_the_line(command, tmp_path, old, new, complaint):
    (path := tmp_path / "scene.toml").write_text(SCENE.replace(old, new))
    status, out, err = command("scene", path)
    assert (status, out) == (2, "")
    assert err.startswith(f"crawl-py: {path}{complaint}")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--background", "Fire Elemental"], "did you mean 'fire-elementalist'?"),
        (["-name", "../x"], "bad name"),
        (["--seed", "-1"], "the seed must be"),
        (["--nest-depth", "9"], "3 to 7"),
        (["--rc", "missing.rc"], "missing.rc: cannot be read"),
        (["scnee"], "did you mean 'scene'?"),
        (["bot", "--games", "0"], "from 1"),
        (["replay", ROOT / "README.md"], "is not a crawl-py replay"),
    ],
)
def test_bad_arguments_exit_2(command, arguments, complaint):
    status, _, err = command(*arguments)
    assert status == 2 and complaint in err


def test_a_replay_verifies_and_prints_events(command, home):
    replay = saved_game(home).replay_path
    assert command("replay", replay, "--verify")[:2] == (
        0,
        "Ann: Alive on Nest:1, turn 30. Verified: 30 commands, 2 checkpoints.\n",
    )
    records = [json.loads(line) for line in command("replay", replay, "--events")[1].splitlines()]
    assert any(record["event"] == "move" and record["actor"] == "@" for record in records)
    assert (records[-1]["event"], records[-1]["step"]) == ("state", 29)


def test_under_other_rules_a_replay_reads_the_same_and_fails_to_verify(command, home, monkeypatch):
    replay = saved_game(home).replay_path
    told, events = command("replay", replay), command("replay", replay, "--events")
    assert told[1].endswith("Ann: Alive on Nest:1, turn 30. 30 commands.\n")
    change_rules(monkeypatch)
    assert (command("replay", replay), command("replay", replay, "--events")) == (told, events)
    status, _, err = command("replay", replay, "--verify")
    assert status == 1 and ":2: the game differs" in err and "rules or content" in err


def test_the_bot_reports_as_json(command, tmp_path):
    (tmp_path / "species.toml").write_text(MAYFLY)
    doomed = ["--content", tmp_path, "--species", "mayfly", "--start", "nest", "--policy", "hasty"]
    status, out, _ = command("bot", "--games", 2, *doomed, "--json")
    report = json.loads(out)
    assert (status, report["games"], report["crashes"], report["stalls"]) == (0, 2, 0, 0)
    assert report["wins"] + report["deaths"] == 2
    assert report["turns"] == sum(game["turns"] for game in report["results"]) > 0


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_manual_s_scene_runs(tmp_path):
    (path := tmp_path / "scene.toml").write_text(examples("tools.md", "toml")[0])
    assert api.run_scene(path)[0]["targets"] == ["a", "b"]


def test_the_manual_s_program_runs_and_its_page_names_the_whole_api(capsys):
    exec(examples("api.md", "python")[0], {})
    assert "move" in capsys.readouterr().out
    page = (ROOT / "docs" / "api.md").read_text()
    assert [name for name in api.__all__ if f"`{name}" not in page] == []
