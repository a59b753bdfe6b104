"""The benchmark's cases set up what they claim. Nothing here is timed."""

import json
import sys
import time

import pytest

from crawl_py.cli import main
from crawl_py.content.loading import load_content
from crawl_py.core.errors import UserError
from crawl_py.crawl.assist.routes import frontier, path_to_nearest
from crawl_py.crawl.levels.library import library_of
from crawl_py.crawl.route.drawing import route_in
from crawl_py.crawl.screens.targeting.aiming import Aiming
from crawl_py.engine.components import Brain, Energy, Position
from crawl_py.geometry.sight import SIGHT
from crawl_py.storage.slot import Slot
from crawl_py.tools.bench import arenas, fighting, much_content, roaming, suite, versus
from crawl_py.tools.bench.figures import Figure
from crawl_py.tools.bench.timed_game import BenchContext, timed_game


@pytest.fixture
def context(tmp_path):
    return BenchContext(tmp_path, time.process_time)


def awake(game):
    entities = game.world.entities
    return [monster for monster in entities.ids(Brain) if entities.has(monster, Energy)]


def test_the_crowd_is_thirty_awake_monsters_with_clouds_and_a_bog_to_the_last_turn(context):
    with timed_game(context, arenas.hall(fighting.CROWD, SIGHT)) as timed:
        assert len(timed.game.view.foes) == 30
        timings = fighting.waits(timed)
        view = timed.game.view
    assert view.turn == len(timings) == 12
    assert len(awake(timed.game)) == 30
    assert view.hero.hp < view.hero.max_hp
    assert len(view.clouds) > 10
    assert sum(view.grid[cell].id == "bog" for cell in view.outlook.seen) > 10


def test_a_copy_of_the_content_all_but_doubles_its_monsters_spells_and_vaults(tmp_path):
    much_content.write_copies(tmp_path, 1)
    usual, doubled = load_content(), load_content(tmp_path)
    assert len(doubled.monsters) > 1.9 * len(usual.monsters)
    assert len(doubled.spells) == 2 * len(usual.spells)
    assert len(library_of(doubled).playable) == 2 * len(library_of(usual).playable)


def test_the_horde_is_ten_times_the_crowd_and_stays_awake(context):
    with timed_game(context, arenas.hall(fighting.HORDE, fighting.HORDE_RADIUS)) as timed:
        fighting.waits(timed)
    assert len(awake(timed.game)) == 300


@pytest.mark.parametrize("spell", ["shock", "fireball"])
def test_a_preview_is_open_and_shows_its_hints(context, spell):
    assert spell in fighting.player_spells()
    with timed_game(context, arenas.hall(fighting.PACK, SIGHT, spell)) as timed:
        fighting.open_preview(timed)
        screen = timed.terminal.app.screens[-1]
        assert isinstance(screen, Aiming)
        assert screen.magic is load_content().spells[spell]
        assert "s tries steps" in str(timed.terminal.app.draw())


def test_the_close_hall_has_strides_that_hit_for_a_spell_and_for_a_technique(context):
    game = arenas.armed(arenas.hall(fighting.PACK, fighting.CLOSE, "glaciate"), "spear")
    with timed_game(context, game) as timed:
        for keys in (b"za", b"v"):
            timed.press(keys)
            assert any(hint.count for hint in timed.terminal.app.screens[-1].advice.steps)
            timed.terminal.app.pop()
    assert len(game.view.foes) == 8


def test_exploring_goes_on_until_nothing_in_reach_is_unseen(context):
    with timed_game(context, arenas.emptied(1)) as timed:
        assert timed.game.world.entities.ids(Position) == [timed.game.hero]
        assert path_to_nearest(timed.game.view, frontier(timed.game.view))
        roaming.explore_all(timed)
    assert path_to_nearest(timed.game.view, frontier(timed.game.view)) is None


def test_the_save_holds_every_level_and_resumes(context):
    with timed_game(context, arenas.every_level_visited(1)) as timed:
        roaming.save(timed)
    slot = Slot.open(timed.slot.home, timed.slot.name)
    slot.release()
    route = route_in(slot.game.world)
    levels = {place for place in route.places if place.branch in route.branches}
    branches = slot.game.world.content.branches
    portals = {p for p in route.places if branches[p.branch].portal}  # Each closed behind it.
    assert set(slot.game.view.visited) == levels | portals


def test_each_lap_of_the_long_game_has_a_kill_and_a_rest(context):
    with timed_game(context, arenas.emptied(1)) as timed:
        roaming.lap(timed)
        roaming.lap(timed)
    assert timed.game.chronicle.kills == {"dummy": 2}
    assert timed.game.turn > 2 * roaming.REST


def test_a_walk_on_a_pty_counts_only_if_its_keys_take_turns(tmp_path):
    ours = versus.our_game(tmp_path)
    for seed in range(1, 6):
        if not ours.walks:
            ours.play(seed, keys=6)
    assert len(ours.walks[0].sizes) == 6

    stuck = "import os, tty\ntty.setraw(0)\nwhile os.write(1, b'Time: 0.0') and os.read(0, 1): pass"
    theirs = versus.Contender("stuck", [sys.executable, "-c", stuck], tmp_path)
    theirs.play(1, keys=6)
    assert len(theirs.starts) == 1
    assert theirs.walks == []


def test_a_program_that_dies_is_reported_in_its_own_words(tmp_path):
    broken = versus.Contender("DCSS", [sys.executable, "-c", "exit('no data files')"], tmp_path)
    with pytest.raises(UserError, match="DCSS ended early: no data files"):
        broken.play(1)


def test_figures_are_ratios_to_dcss_or_say_that_it_is_missing(tmp_path):
    ours = versus.Contender("ours", [], tmp_path, [1.0, 0.6], [versus.Walk([0.003], [300], 60)])
    theirs = versus.Contender("DCSS", [], tmp_path, [5.0, 0.3], [versus.Walk([0.002], [600], 40)])
    figures = versus.compared(ours, theirs)
    assert [figure.value for figure in figures] == pytest.approx([1.5, 1.5, 0.5, 0.2, 2, 1.5])
    missed = [figure.name for figure in figures if figure.missed]
    assert missed == ["Key to frame, median", "Key to frame, p99", "Memory (PSS)"]

    alone = versus.compared(ours, None)
    assert [figure.value for figure in alone] == [3, 3, 300, 1, 0.6, 60]
    assert "DCSS is not installed" in alone[-1].row
    assert not any(figure.missed for figure in alone)


@pytest.mark.parametrize(("steps", "status", "verdict"), [(1500, 0, "met"), (1499, 1, "MISSED")])
def test_the_command_fails_on_a_miss(monkeypatch, capsys, steps, status, verdict):
    monkeypatch.setattr(suite, "measure", lambda case, _: [Figure(case, steps, "/s", least=1500)])
    assert main(["bench", "explore"]) == status
    assert f"at least 1,500/s  {verdict}" in capsys.readouterr().out
    assert main(["bench", "--json"]) == status
    report = json.loads(capsys.readouterr().out)
    assert [row["case"] for row in report["figures"]] == list(suite.CASES)
    assert report["missed"] == status * len(suite.CASES)


def test_an_unknown_case_is_refused(capsys):
    assert main(["bench", "explroe"]) == 2
    assert "did you mean 'explore'?" in capsys.readouterr().err


def test_a_profile_covers_the_keys_and_not_the_staging(capsys):
    assert main(["bench", "rest", "--profile", "--json"]) == 0
    shares = json.loads(capsys.readouterr().out)["profiles"]["rest"]
    by_function = {name.split()[-1]: share for name, share in shares.items()}
    assert 100 >= by_function["step"] > by_function["settle"] > 0
    assert not any(name.startswith("levels/") for name in shares)


@pytest.mark.parametrize("cases", [[], ["dcss"]])
def test_a_profile_needs_a_case_that_runs_in_process(cases, capsys):
    assert main(["bench", "--profile", *cases]) == 2
    assert "--profile needs a case" in capsys.readouterr().err
