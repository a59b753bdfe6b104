import json

import pytest

from crawl_py.cli import main as crawl_py
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.game import Game
from crawl_py.engine.commands import Abandon
from crawl_py.engine.components import Health
from tests.robustness import soak


@pytest.fixture(autouse=True)
def short_games(monkeypatch):
    honest = Bot.choose

    def choose(bot, view, saga):
        return Abandon(view.hero.id) if view.turn >= 150 else honest(bot, view, saga)

    monkeypatch.setattr(Bot, "choose", choose)


def _soak(tmp_path):
    return soak.main(["1", "--seed", "1", "--out", str(tmp_path)])


def _plant(monkeypatch, fault):
    honest = Game.do

    def do(game, command):
        events = honest(game, command)
        if game.world.turn == 20:
            fault(game)
        return events

    monkeypatch.setattr(Game, "do", do)


def test_the_soak_plays_the_game_that_the_bot_command_does(tmp_path, capsys, monkeypatch):
    assert _soak(tmp_path) == 0
    assert "replays verified: 1" in capsys.readouterr().out
    crawl_py(["bot", "--seed", "1", "--json"])
    row = json.loads((tmp_path / "dungeon-adaptive-5.jsonl").read_text())
    assert [row["result"]] == json.loads(capsys.readouterr().out)["results"]

    monkeypatch.delattr(soak, "play_out")  # Resumed, it has nothing left to play.
    assert _soak(tmp_path) == 0
    assert "games: 1," in capsys.readouterr().out


def test_a_broken_invariant_fails_it_and_leaves_a_replay(tmp_path, capsys, monkeypatch):
    _plant(monkeypatch, lambda game: game.world.entities.put(game.hero, Health(99, 9)))
    assert _soak(tmp_path) == 1
    assert "has Health(hp=99" in capsys.readouterr().out
    assert (tmp_path / "seed-1.replay").exists()


def test_a_game_that_differs_in_another_process_fails_it(tmp_path, capsys, monkeypatch):
    _plant(monkeypatch, lambda game: game.world.rng.chance(50))
    monkeypatch.setenv("PYTHONHASHSEED", "2")
    assert _soak(tmp_path) == 1
    assert "PYTHONHASHSEED=0" in capsys.readouterr().out
