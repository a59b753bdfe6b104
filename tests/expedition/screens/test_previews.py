"""A preview that includes a move is exact."""

import pytest

from crawl_py.expedition import bot_games
from crawl_py.expedition.bonuses import on_arrival
from crawl_py.expedition.bot import choose
from crawl_py.expedition.game import Game
from crawl_py.expedition.screens.approach import Approach
from crawl_py.expedition.tactics.commands import Walk
from crawl_py.expedition.tactics.intents import incoming
from crawl_py.expedition.tactics.plans import plan, why_not
from tests.expedition.run.camp import Camp


def previews_with_a_move(view):
    board = view.battle.board
    for hero in board.heroes:
        for ability in (each for each in hero.kit.by_id if not why_not(board, hero.id, each)):
            approach = Approach(
                board, hero.id, ability, may_move=True, on_arrival=lambda b: on_arrival(view, b)
            )
            for shot in [shot for shot in approach.shots() if shot.stand != hero.at][:2]:
                yield hero.id, ability, shot


@pytest.mark.parametrize("seed", [0, 7, 9, 14])  # Between them, all six classes.
def test_after_the_move_the_plan_and_the_shown_attacks_are_as_previewed(seed):
    (setup,) = bot_games.series("Ann", seed, 1)
    camp, checked = Camp(*setup.party, seed=seed, depth=2, rich=False), 0
    game = camp.game
    game._view = None
    while checked < 15:
        view = game.view
        for hero, ability, shot in () if view.calm else previews_with_a_move(view):
            twin = Game(game.setup, game.world.copy())
            twin.do(Walk(hero, shot.stand))
            board = twin.view.battle.board
            if board.units.keys() <= view.battle.board.units.keys():  # Else it asks again.
                assert board.units.keys() == shot.board.units.keys()
                assert plan(board, hero, ability, shot.aim) == shot.plan
                assert incoming(board) == incoming(shot.board)
                checked += 1
        game.do(choose(view))
