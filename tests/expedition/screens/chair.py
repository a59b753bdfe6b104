"""A seat at an expedition that a Camp has set up. All that is tested is typed."""

from crawl_py.expedition.screens.entry import show_game
from crawl_py.expedition.screens.play import Play
from crawl_py.expedition.tactics.spawning import spawn_foe
from crawl_py.geometry.point import Point
from crawl_py.menu.title import launch_party
from crawl_py.ui.options import Options
from tests.expedition.run.camp import Camp
from tests.ui.seat import Seat

ESC, ENTER, TAB = "\x1b", "\r", "\t"
STILL = Options(animations=False)


class Chair(Seat):
    """No colour and no Unicode, unless a test asks: the screens must be readable so."""

    def __init__(self, home, begin, options=STILL, colours="none", unicode=False):
        super().__init__(home, begin, colours, unicode, options)

    @property
    def play(self):
        return next(screen for screen in self.app.screens if isinstance(screen, Play))

    @property
    def game(self):
        return self.play.game

    @property
    def view(self):
        return self.game.view

    @property
    def is_on_main_screen(self):
        return self.app.screens[-1] is self.play

    @property
    def keys_row(self):
        return self.screen.display[-1].rstrip()

    def unit(self, unit):
        return self.view.battle.board.units[unit]

    def at(self, cell):
        return self.screen.buffer[cell.y][cell.x]

    def row(self, y):
        """Of the first room, from wall to wall."""
        left = next(iter(self.view.rooms.values())).corner.x
        return self.screen.display[y][left : left + 11]

    def hero_row(self, name):
        return next(row[50:] for row in self.screen.display if row[51:].startswith(name))


def seated(home, camp, **kwargs):
    camp.game._view = None
    return Chair(home, lambda app: show_game(app, camp.game), **kwargs)


def from_menu(home, name=None, seed=3, **kwargs):
    return Chair(home, lambda app: launch_party(app, "expedition", name, seed), **kwargs)


class Lane(Camp):
    """A battle along one clear row of the first room, with the second hero out of the way.

    In the picture, `@` is the first hero, `d` a dummy, `s` a spider, and `f` a drake.
    """

    def __init__(self, picture, *party):
        super().__init__(*party, seed=3)
        board, room = self.view.battle.board, self.view.rooms[self.room(0)]
        self.y, self.left = room.corner.y + 1, room.corner.x
        assert all(self.cell(x) in board.ground.floor for x in range(11))
        self.place(self.second, room.corner.plus(Point(2, 4)))
        self.place(self.lead, self.cell(picture.index("@")))
        self.targets = []
        for x, symbol in enumerate(picture):
            if symbol == "d":
                self.targets.append(self.dummy(self.cell(x)))
            elif kind := {"s": "spider", "f": "drake"}.get(symbol):
                self.targets.append(spawn_foe(self.world, kind, self.cell(x)))
        self.settled()

    def cell(self, x, dy=0):
        return Point(self.left + x, self.y + dy)
