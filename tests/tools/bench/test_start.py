"""What the game's start leaves out, and that nothing misses it."""

import gc
import subprocess
import sys

import pytest

from crawl_py import cli
from crawl_py.core.memory import garbage_collector_paused

PUT_OFF = {
    "cattrs",
    "re2",
    "difflib",
    "crawl_py.crawl.bones.brain",
    "crawl_py.crawl.hellspider.brain",
    "crawl_py.crawl.messages.morgue",
    "crawl_py.crawl.screens.info.help",
    "crawl_py.crawl.screens.lessons.menu",
    "crawl_py.crawl.screens.menus.item_menus",
    "crawl_py.crawl.screens.targeting.aiming",
    "crawl_py.menu.scores",
}
FOR_WINDOWS = {"tcod.context", "tcod.event", "tcod.libtcodpy"}

# A deferred module is in `sys.modules` before it has run, but with a class of its own.
LIST_MODULES = """
import sys
def list_modules():
    print(*(name for name, m in sys.modules.items() if type(m) is type(sys)))
"""
PLAY = """
from crawl_py.cli import main
from crawl_py.cli.starting import defer_tcod_package
defer_tcod_package()
from crawl_py.cli import play

def run_tty(app):
    terminal = play.Terminal(app)
    terminal.receive(b"\\x12")
    list_modules()
    for key in b"hlkj.\\to":
        terminal.receive(bytes([key]))
    assert app.slot.game.turn
    list_modules()
    sys.stdout.flush()

play._require_terminal, play._run_tty = lambda: None, run_tty
sys.exit(main(["--name", "Ann", "--background", "fighter", "--seed", "1"]))
"""
PRELOAD = """
import crawl_py.server.worker.running
from crawl_py.server.worker.preloading import preload
preload()
list_modules()
"""
WHOLE_TCOD = """
from crawl_py.cli.starting import defer_tcod_package
defer_tcod_package()
import tcod.console
from tcod import lib
assert tcod.lib is lib and tcod.event.Quit and not hasattr(tcod, "nothing")
"""


def lines_from(code):
    command = [sys.executable, "-c", LIST_MODULES + code]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=True)
    return done.stdout.decode().splitlines()


def test_a_new_game_imports_only_what_it_needs_and_its_steps_import_nothing():
    at_first, after_steps = (set(line.split()) for line in lines_from(PLAY)[:2])
    assert "crawl_py.crawl.screens.play" in at_first
    assert at_first & (PUT_OFF | FOR_WINDOWS | {"wcwidth"}) == set()
    assert after_steps == at_first


def test_the_server_loads_what_is_put_off_before_it_forks():
    assert PUT_OFF - set(lines_from(PRELOAD)[0].split()) == set()


def test_the_rest_of_tcod_comes_when_it_is_asked_for():
    lines_from(WHOLE_TCOD)


def test_ctrl_c_while_the_game_loads_is_no_crash(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(cli, "parse", interrupt)
    try:
        assert cli.main([]) == 130
    except KeyboardInterrupt:
        pytest.fail("it would have printed a traceback")


def test_a_failed_start_leaves_the_collector_on():
    with pytest.raises(KeyError), garbage_collector_paused():
        raise KeyError
    assert gc.isenabled()
