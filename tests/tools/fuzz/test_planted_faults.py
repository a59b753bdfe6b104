import pytest
from attrs import evolve

from crawl_py.core.rng import Rng
from crawl_py.crawl.hellspider import patterns
from crawl_py.crawl.scenes.reading import read_scene
from crawl_py.tools.fuzz import scripts
from crawl_py.tools.fuzz.batches import Batch, Search
from crawl_py.tools.fuzz.campaign import shrunk
from crawl_py.tools.fuzz.probes import with_probes
from crawl_py.tools.fuzz.report import write_scene
from crawl_py.tools.fuzz.runs import judge
from crawl_py.tools.fuzz.scenefile import read_trial
from crawl_py.tools.scene_runner import run_scene
from tests.tools.fuzz.faults import DRAWN, FAULTS


def hunt(content, fault):
    """Only by the kind of check that should find it, and a few cases at a time."""
    search = Search((fault.spell,), everything=fault.rule in ("technique", "marks"))
    for start in (*range(fault.first_case, 6000, 6), *range(0, fault.first_case, 6)):
        batch = Batch(content, search, range(start, start + 6))
        getattr(batch, f"check_{fault.found_by}")()
        if batch.tally.failures:
            return shrunk(content, batch.tally.failures[0])
    return pytest.fail("the fault is never found")


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_caught_shrunk_and_reproduced(name, monkeypatch, tmp_path):
    fault, content = FAULTS[name], with_probes(DRAWN)
    with monkeypatch.context() as patch:
        fault.plant(patch)
        failure = hunt(content, fault)
        path = write_scene(failure, tmp_path)
        assert judge(content, read_trial(content, path)).rule == fault.rule

    arena = failure.trial.arena
    assert len(arena.glyphs) <= 50
    assert len(arena.creatures) <= 2
    assert len(failure.trial.steps) <= 5
    assert judge(content, read_trial(content, path)) is None
    assert list(run_scene(content, read_scene(content, path)))[-1]["event"] == "state"


def hellspider_violations(runs):
    content = with_probes(DRAWN)
    trials = (scripts.monster_run(Rng(seed, "her"), "hellspider") for seed in range(runs))
    return (found.rule for trial in trials if (found := judge(content, trial)))


def test_the_hellspider_s_marks_leave_a_way_out_and_ones_that_do_not_are_caught(monkeypatch):
    assert not list(hellspider_violations(25))
    monkeypatch.setattr(patterns, "_leaves_a_way_out", lambda *_: True)
    assert next(hellspider_violations(100)) == "marks"


def test_a_second_phase_with_no_way_out_is_caught(monkeypatch):
    def first_beat(world, saga, her, foe, pattern, exits):
        beat = fair(world, saga, her, foe, pattern, exits)
        if beat and pattern.second_phase:
            reach = world.level.grid.outlook(beat.origin).reach
            return evolve(beat, cells=tuple(sorted(reach - {beat.origin})))
        return beat

    fair = patterns._first_beat
    monkeypatch.setattr(patterns, "_first_beat", first_beat)
    assert next(hellspider_violations(25)) == "marks"
