import json
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest

from crawl_py.cli import main
from crawl_py.content.loading import load_content
from crawl_py.tools.fuzz.batches import Batch
from tests.stage import scene_text
from tests.tools.fuzz.faults import DRAWN, FAULTS

OWN_SPELLS = """
[ricochet-ram]
description = "It bounces and shoves."
shape = { kind = "bolt", range = "3+P/40", bounces = true }
effects = [{ kind = "damage", dice = "1d4" }, { kind = "knockback", cells = 2, collision = 1 }]

[great-burst]
description = "It is wide, and burns on."
spares_allies = true
shape = { kind = "burst", range = 6, radius = 3 }
effects = [{ kind = "damage", dice = "1d4" }, { kind = "fill", cloud = "flame", turns = 2 }]

[far-step]
description = "It goes where it is told."
shape = { kind = "spot", range = 5 }
effects = [{ kind = "blink" }]

[bore]
description = "It digs."
shape = { kind = "tunnel", range = 6 }
effects = [{ kind = "dig" }]
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def fuzz(capsys, *flags, status=0):
    assert main(["fuzz", "--json", "--jobs", "1", *flags]) == status
    return json.loads(capsys.readouterr().out)


def test_a_seeded_batch_of_every_spell_passes(capsys, tmp_path):
    report = fuzz(capsys, "--cases", "180", "--seed", "1")
    assert (report["cases"], report["failures"]) == (180, 0)
    assert report["spells"].keys() == load_content().spells.keys()
    assert max(report["spells"].values()) - min(report["spells"].values()) <= 1
    assert report["released"] > 90
    assert report["steps"] > report["runs"] >= 5
    assert report["strides"] >= 45
    assert min(report["probes"], report["monster_runs"]) > 7
    assert report["seconds"] > 0
    assert list(tmp_path.iterdir()) == []


def test_a_users_own_spells_are_covered_first(capsys, tmp_path):
    (tmp_path / "spells.toml").write_text(OWN_SPELLS)
    own = ["bore", "far-step", "great-burst", "ricochet-ram"]
    assert list(fuzz(capsys, "--content", ".", "--cases", "4")["spells"]) == own
    flags = [word for spell in own for word in ("--spell", spell)]
    report = fuzz(capsys, "--content", ".", "--cases", "60", *flags)
    assert report["spells"] == dict.fromkeys(own, 15)


def test_a_users_own_pictures_pass(capsys):
    own = tomllib.loads((DRAWN / "spells.toml").read_text())
    flags = [word for spell in own for word in ("--spell", spell)]
    report = fuzz(capsys, "--content", str(DRAWN), "--cases", "105", *flags)
    assert report["spells"] == dict.fromkeys(own, 15)


def test_a_seed_gives_the_same_findings_whatever_the_jobs(capsys):
    def work(seed, jobs):
        flags = "--spell", "fireball", "--cases", "62", "--seed", seed, "--jobs", jobs
        return fuzz(capsys, *flags) | dict.fromkeys(("seed", "seconds", "cpu_seconds"))

    assert work("5", "1") == work("5", "2") != work("6", "1")


def test_the_cpu_time_is_more_than_that_of_the_first_process_alone(capsys):
    began = time.process_time()
    report = fuzz(capsys, "--spell", "blink", "--cases", "62", "--jobs", "2")
    assert report["cpu_seconds"] > time.process_time() - began


def test_a_spell_that_takes_no_aim_has_a_fresh_arena_for_each_case(capsys):
    assert fuzz(capsys, "--spell", "starburst", "--cases", "12")["arenas"] == 12


def test_a_search_can_stop_at_its_first_failure_and_leave_it_as_found(capsys, monkeypatch):
    FAULTS["strength_one_cell_out"].plant(monkeypatch)
    flags = "--spell", "starburst", "--spell", "hailstorm", "--no-shrink"
    assert fuzz(capsys, *flags, status=1)["failures"] == 2
    (found,) = fuzz(capsys, *flags, "--first", status=1)["reports"]
    assert "(power 0)" not in found["scene"]


def test_a_failure_is_drawn_and_written_and_can_be_checked_again(capsys, monkeypatch, tmp_path):
    precious = tmp_path / "fuzz-hailstorm-range.toml"
    precious.write_text("mine")
    with monkeypatch.context() as patch:
        FAULTS["ring_one_too_wide"].plant(patch)
        assert main(["fuzz", "--spell", "Hailstorm", "--jobs", "1"]) == 1
        out = capsys.readouterr().out
        report = fuzz(capsys, "--scene", "fuzz-hailstorm-range-2.toml", status=1)
        assert main(["scene", "fuzz-hailstorm-range-2.toml"]) == 0
        preview = json.loads(capsys.readouterr().out.splitlines()[0])

    assert "hailstorm breaks 'range'" in out
    assert "!" in out
    assert "crawl-py scene fuzz-hailstorm-range-2.toml" in out
    assert len(preview["cells"]) == 3  # In a row of five cells, where there should be two.
    assert (report["failures"], report["reports"][0]["property"]) == (1, "range")
    assert precious.read_text() == "mine"
    assert fuzz(capsys, "--scene", "fuzz-hailstorm-range-2.toml")["failures"] == 0


def test_a_scene_that_cannot_be_written_is_printed(capsys, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    FAULTS["ring_one_too_wide"].plant(monkeypatch)
    assert main(["fuzz", "--spell", "hailstorm", "--jobs", "1", "--out", "file/below"]) == 1
    out, err = capsys.readouterr()
    assert "cannot write a scene in file/below" in err
    assert "map = '''" in out


def test_an_interrupt_loses_no_failure(capsys, monkeypatch):
    def interrupt_the_second(batch, **_):
        if batches:
            raise KeyboardInterrupt
        batches.append(batch)
        batch.check_cases()
        return batch.tally

    monkeypatch.setattr(Batch, "carry_out", interrupt_the_second)
    flags, batches = ("--spell", "hailstorm", "--spell", "blink"), []
    assert main(["fuzz", "--jobs", "1", *flags]) == 130
    batches.clear()
    FAULTS["ring_one_too_wide"].plant(monkeypatch)
    assert fuzz(capsys, *flags, status=1)["failures"] == 1


def test_progress_shows_only_on_a_terminal(capsys, monkeypatch):
    main(["fuzz", "--spell", "sting", "--cases", "6"])
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["fuzz", "--spell", "sting", "--cases", "6"])
    assert "\r3 of 6 cases" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--spell", "hailstrom"], "did you mean 'hailstorm'"),
        (["--seed", "-1"], "a seed is a number from 0"),
        (["--content", "nowhere"], "is not a folder of content"),
        (["--out", "foreign.toml"], "is not a folder"),
        (["--scene", "foreign.toml"], "'z' is not one of"),
    ],
)
def test_bad_input_is_explained(flags, complaint, capsys, tmp_path):
    (tmp_path / "foreign.toml").write_text(scene_text("@z", "cast freeze"))
    assert main(["fuzz", *flags]) == 2
    assert complaint in capsys.readouterr().err


def test_hypothesis_is_imported_only_to_fuzz():
    code = "import sys, crawl_py.api, crawl_py.cli.fuzz; sys.exit('hypothesis' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3]).returncode == 0
    )
