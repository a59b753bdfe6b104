"""A player's seat without a process: bytes go in, and pyte shows what comes out."""

import pyte

from crawl_py.crawl.screens.new_game import PartialSetup, show_game
from crawl_py.crawl.screens.play import Play
from crawl_py.frontends.terminal import Terminal
from crawl_py.menu.title import launch
from crawl_py.ui.app import App
from crawl_py.ui.options import Options
from tests.stage import staged
from tests.ui.reading import text_on


class Seat:
    def __init__(self, home, begin, colours="256", unicode=True, options=Options()):
        self.app = App(home, options, unicode=unicode)
        begin(self.app)
        self.terminal = Terminal(self.app, colours)
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(80, 24)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.show(self.terminal.resize(width, height))
        return self.text

    def show(self, data):
        self.output += data
        self.stream.feed(data)

    def type(self, *bursts):
        """Let each burst of keys run its course. Returns the screen."""
        for burst in bursts:
            self.show(self.terminal.receive(burst.encode()))
            while self.terminal.timeout is not None:
                self.show(self.terminal.wake())
        return self.text

    @property
    def text(self):
        return text_on(self.screen)

    @property
    def game(self):
        return next(screen.game for screen in self.app.screens if isinstance(screen, Play))

    def map_row(self, dy=0):
        return self.screen.display[8 + dy][:33].strip()

    def cell(self, dx, dy=0):
        """What is shown at an offset from the hero."""
        return self.screen.buffer[8 + dy][16 + dx]


def in_scene(home, picture, seat=None, **kwargs):
    game = staged(picture, **kwargs)
    return Seat(home, lambda app: show_game(app, game), **{"unicode": False, **(seat or {})})


def in_game(home, options=Options(), **wishes):
    wishes = {"name": "Ann", "background": "conjurer", "seed": 1} | wishes
    return Seat(home, lambda app: launch(app, PartialSetup(**wishes)), options=options)
