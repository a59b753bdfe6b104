"""A screen that keeps parts of its last frame must show what a new one would paint."""

import pytest
from attrs import fields_dict

from crawl_py.api import Game, Setup
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.bot.policy import DEFAULT_POLICY, POLICIES
from crawl_py.crawl.screens.map.picture import GamePicture
from crawl_py.ui.app import App
from crawl_py.ui.console import Console


def cells(picture, prompt):
    console = Console(picture.app.console.width, picture.app.console.height)
    picture.draw_with(console, prompt)
    return console.rgba.tobytes()


@pytest.mark.parametrize(
    ("background", "start", "size"),
    [("conjurer", "dungeon", (150, 30)), ("earthshaker", "nest", (100, 50))],
)
def test_every_frame_of_a_game_is_as_if_painted_afresh(home, background, start, size):
    game, app = Game.new(Setup(background=background, start=start, seed=3)), App(home)
    app.resize(*size)
    kept, bot = GamePicture(app, game, {}), Bot(POLICIES[DEFAULT_POLICY])
    for count in range(80):
        prompt = [("Very well.", "cyan")] * (count % 7 == 0)
        assert cells(kept, prompt) == cells(GamePicture(app, game, {}), prompt), count
        game.do(bot.choose(game.view))


def test_a_view_that_is_laid_over_its_sheet_has_just_the_fields_of_a_view():
    view = Game.fight(Setup(seed=1), "Dungeon:1", foes=1).view
    assert vars(view).keys() == fields_dict(type(view)).keys()
