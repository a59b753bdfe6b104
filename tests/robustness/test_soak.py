import json
from itertools import count

import pytest

from crawl_py.cli import main as crawl_py
from crawl_py.crawl.bot.bot import Bot
from crawl_py.engine.commands import Abandon
from crawl_py.engine.components import Health
from crawl_py.engine.modes import SOLO, game_type
from crawl_py.expedition.bot import POLICIES
from crawl_py.expedition.components import Stores
from crawl_py.expedition.run.state import gain
from tests.robustness import soak


@pytest.fixture(autouse=True)
def short_games(monkeypatch):
    honest, honest_leader = Bot.choose, POLICIES["full"]

    def choose(bot, view, saga):
        return Abandon(view.hero.id) if view.turn >= 150 else honest(bot, view, saga)

    def lead(view):
        return Abandon(next(iter(view.members))) if len(view.rooms) > 3 else honest_leader(view)

    monkeypatch.setattr(Bot, "choose", choose)
    monkeypatch.setitem(POLICIES, "full", lead)


def _soak(tmp_path, *flags):
    return soak.main(["1", "--seed", "1", "--out", str(tmp_path), *flags])


def _plant(monkeypatch, fault, mode=SOLO):
    honest, numbers = game_type(mode).do, count(1)

    def do(game, command):
        events = honest(game, command)
        if next(numbers) == 3:
            fault(game)
        return events

    monkeypatch.setattr(game_type(mode), "do", do)


@pytest.mark.parametrize("mode", soak.MODES)
def test_the_soak_plays_the_game_that_the_bot_command_does(tmp_path, capsys, monkeypatch, mode):
    def report_of(status):
        assert status == 0
        return json.loads(capsys.readouterr().out) | {"seconds": 0}

    assert _soak(tmp_path, "--mode", mode) == 0
    assert "replays verified: 1" in capsys.readouterr().out
    by_the_bot = report_of(crawl_py(["bot", "--mode", mode, "--seed", "1", "--json"]))
    monkeypatch.delattr(soak, "play_out")  # Resumed, it has nothing left to play.
    assert report_of(_soak(tmp_path, "--mode", mode, "--json")) == by_the_bot


def test_a_broken_invariant_fails_it_and_leaves_a_replay(tmp_path, capsys, monkeypatch):
    _plant(monkeypatch, lambda game: game.world.entities.put(game.hero, Health(99, 9)))
    assert _soak(tmp_path) == 1
    assert "has Health(hp=99" in capsys.readouterr().err
    assert (tmp_path / "crawl-1.replay").exists()


@pytest.mark.parametrize(
    ("mode", "debt"),
    [
        ("expedition", lambda game: gain(game.world, Stores(food=-99))),
        ("delve", lambda game: setattr(game.play.campaign, "xp_rolls", -9)),
    ],
)
def test_a_party_mode_is_held_to_its_own_laws(tmp_path, capsys, monkeypatch, mode, debt):
    _plant(monkeypatch, debt, mode)
    assert _soak(tmp_path, "--mode", mode) == 1
    assert "laws.py" in capsys.readouterr().err


def test_a_game_that_differs_in_another_process_fails_it(tmp_path, capsys, monkeypatch):
    _plant(monkeypatch, lambda game: game.world.rng.chance(50))
    monkeypatch.setenv("PYTHONHASHSEED", "2")
    assert _soak(tmp_path) == 1
    assert "PYTHONHASHSEED=0" in capsys.readouterr().err
