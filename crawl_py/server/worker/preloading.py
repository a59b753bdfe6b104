"""Filling every cache before the first fork, so that workers share them and start at once."""

from pathlib import Path

from crawl_py.frontends.terminal import Terminal
from crawl_py.game import Game
from crawl_py.modes.crawl.setup import STARTS, Setup
from crawl_py.storage.codec import dump_world, load_world, plain, typed
from crawl_py.storage.snapshot import Bookmark, SavedGame
from crawl_py.ui.app import App
from crawl_py.ui.new_game import show_game

_KEYS = b"hjkl.o\x1b \to \to \t"


def preload() -> None:
    """Plays a few turns of each start, in memory. With no Slot, these keys write no file."""
    for start in STARTS:
        app, game = App(Path()), Game.new(Setup(start=start))
        show_game(app, game)
        terminal = Terminal(app)
        for key in _KEYS:
            terminal.receive(bytes([key]))
        # cattrs writes the code for each class when it first meets one.
        load_world(dump_world(game.world), game.world.rules)
        typed(plain(SavedGame(game.setup, Bookmark(""), game.hero, game.chronicle)), SavedGame)
