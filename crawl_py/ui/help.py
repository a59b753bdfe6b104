"""The help page."""

from itertools import zip_longest

from crawl_py.ui.app import App
from crawl_py.ui.paint import Line
from crawl_py.ui.widgets import Page

_LEFT = """\
Moving
  y k u   7 8 9   or the arrows.
  h . l   4 5 6   Walk into a foe to
  b j n   1 2 3   hit it. Shift runs.
  . s   wait          5  rest
  o     explore       C  close a door
  < >   take stairs   G  go to a level
Fighting
  Tab   fight the nearest foe
  p     cast the quivered spell at it
  f     aim it        F  throw
  z     cast; f fires, + - cycle aim
  Z     cast with no foe in reach
  I     your spells   Q  quiver one
  M     memorise      m  skills
  a     god's ability ^  your god
Leaving
  S     save and exit (Ctrl-S at once)
  Ctrl-Q abandon      Ctrl-Z suspend"""

_RIGHT = """\
Looking
  x     look; v describes
  X     level map; > . walks to stairs
  Ctrl-X list all in view
  %     character     @  statuses
  Ctrl-P messages     #  write a dump
  Ctrl-R redraw       E  her ledger
Items
  i     inventory     g ,  pick up
  q     drink         r  read
  V     zap a wand    d  drop
  w     wield         W T  wear, take off
  P R   put on, remove jewellery
On the map
  @ you     ! potion  ? scroll  / wand
  ) weapon  [ armour  " jewel   : book
  + door    ^ web     ~ water or bog
  ( missile $ gold    _ altar   | shop
  ^ is also a trap; x names any cell"""

_ADVICE: tuple[Line | str, ...] = (
    "",
    ("The goal", "yellow"),
    "Go down through the Dungeon and the Lair to the bottom of the Spider's Nest, take the "
    "rune, and climb back to the surface. Death is final. The game is saved after every turn.",
    "",
    ("Cast now, or step first?", "yellow"),
    "Most spells cover a fixed shape around you, so where you stand decides what they hit. "
    "Every cast shows a preview first: stars are the cells covered, and inverted letters are "
    "the victims. A digit is how many foes you would hit after stepping there: a direction key "
    "or s moves a ghost of you to it, and Enter takes the step. Esc leaves a preview at no cost.",
    "",
    ("The Hellspider", "yellow"),
    "She guards the way down on every level of the Nest. When she marks cells with x, step off "
    "them: all her blows fall on whoever stays. If she finds nobody, she lies exposed for two "
    "turns, with little AC or EV, and a spell that hits her costs only 1 MP.",
    "Each time you beat her she gains two defences against whatever hurt her most. Look at her "
    "(x, then v) to see the odds, and keep your best element fresh for the last fight.",
)


def help_page(app: App) -> Page:
    pairs = zip_longest(_LEFT.splitlines(), _RIGHT.splitlines(), fillvalue="")
    return Page(app, "Help", [*(f"{left:<39}{right}" for left, right in pairs), *_ADVICE])
