"""The installed command, end to end."""

import os
import re
import resource
import shutil
import subprocess
import sys

import pytest

from crawl_py.api import Setup
from crawl_py.storage.slot import Slot
from tests.frontends.pty_seat import COMMAND, PtySeat
from tests.plain_bot import plain_bot
from tests.stage import CHASER, scene_text

ANN = ("-name", "Ann", "-species", "Human", "-background", "Fire Elementalist", "-seed", 1)
NEWS = r"Found [^.]+\.|\w+ comes? into view"


@pytest.fixture(scope="module")
def table_cache(tmp_path_factory):
    """As a first start leaves it."""
    first_home = tmp_path_factory.mktemp("first")
    code = "from crawl_py.cli.table_cache import load_cached_tables; load_cached_tables()"
    environment = os.environ | {"CRAWL_PY_HOME": str(first_home)}
    subprocess.run([sys.executable, "-P", "-c", code], env=environment, check=True)
    return first_home / "cache"


@pytest.fixture
def table_cache_at_home(home, table_cache):
    """A start that finds the tables cached takes half the time."""
    shutil.copytree(table_cache, home / "cache")


def resumed(pattern=r"Welcome back"):
    with PtySeat("--name", "Ann") as seat:
        seat.expect(pattern)
        return seat.settle()


def above_the_log(text):
    return text.split("\n")[:17]


def save_when(home, is_due, **setup):
    """Let the bot play Ann up to some moment."""
    slot, bot = Slot.open(home, "Ann", Setup(name="Ann", **setup)), plain_bot()
    while not is_due(slot.game.view):
        slot.do(bot.choose(slot.game.view))
    slot.save()


def test_start_from_the_menu_cast_resize_and_save(home):
    with PtySeat("--seed", 1) as seat:
        seat.expect("New game")
        seat.type("nbAnn\r").expect(r"Place: Nest:1")
        seat.type("Za").expect(r"Starburst .*casts")
        assert "*:@" in seat.text  # Starburst is weak beside its caster.
        seat.resize(40, 10)
        seat.expect("Too small")
        seat.resize(100, 40)
        seat.expect(r"Starburst .*casts")
        seat.type("f").expect(r"You (mis)?cast Starburst")
        assert seat.type("\x13").status() == 0
        assert seat.is_restored and "Ann is saved" in seat.text
    assert "Time: 1.0" in resumed()


@pytest.mark.usefixtures("table_cache_at_home")
def test_a_killed_game_resumes_at_the_very_turn_that_it_showed(home):
    with PtySeat(*ANN) as seat:
        seat.expect(r"Time: 0\.0")
        seat.type("o").expect(NEWS)
        seat.settle()
        shown = seat.type("\t..").settle()
        seat.process.kill()
    again = resumed()
    assert above_the_log(again) == above_the_log(shown)
    assert re.findall(NEWS, shown)[-1] in again


@pytest.mark.parametrize("ending", ["hang up", "SIGTERM", "Ctrl-C"])
@pytest.mark.usefixtures("table_cache_at_home")
def test_every_polite_ending_saves(home, ending):
    with PtySeat(*ANN) as seat:
        seat.expect(r"Time: 0\.0")
        seat.type("...i").expect("Inventory")
        {
            "hang up": seat.hang_up,
            "SIGTERM": seat.process.terminate,
            "Ctrl-C": lambda: seat.type("\x03"),
        }[ending]()
        assert seat.status() == 0
        assert ending == "hang up" or seat.is_restored
    assert not (home / "saves" / "Ann.journal").exists()
    assert "Time: 3.0" in resumed()


@pytest.mark.usefixtures("table_cache_at_home")
def test_dying_leaves_a_morgue_and_hanging_up_at_more_does_not_undo_it(home):
    save_when(
        home,
        lambda view: any(foe.max_hp > 20 and not foe.asleep for foe in view.foes),
        start="nest",
        seed=1,
    )
    with PtySeat("--name", "Ann") as seat:
        seat.expect("Welcome back")
        while "You die..." not in seat.text:
            seat.type(" " if "--more--" in seat.text else "." * 20).settle()
        seat.expect("--more--")
        seat.hang_up()
        assert seat.status() == 0
    (morgue,) = (home / "morgue").iterdir()
    assert "Killed by" in morgue.read_text()
    assert list((home / "saves").iterdir()) == []
    (replay,) = (home / "replays").iterdir()
    assert b"Killed by" in subprocess.check_output([*COMMAND, "replay", replay, "--verify"])


def test_a_scene_can_be_played_to_the_death_screen(tmp_path):
    (path := tmp_path / "scene.toml").write_text(scene_text("@a", a=CHASER, player={"hp": 1}))
    with PtySeat("scene", path, "--play") as seat:
        seat.expect("Health: 1/1")
        seat.type(". ").expect("Killed by a chaser")
        assert seat.type("\x1b").status() == 0


@pytest.mark.usefixtures("table_cache_at_home")
def test_a_damaged_save_is_unchanged_unless_the_offer_is_taken(home):
    save_when(home, lambda view: True)
    path = home / "saves" / "Ann.save"
    path.write_bytes(cut := path.read_bytes()[:5000])
    with PtySeat(*ANN) as seat:
        seat.expect("r recovers the game")
        assert seat.type("\x1b").status() == 2
        assert (
            b"crawl-py: " + bytes(path) + b": is damaged" in seat.output
            and b"Traceback" not in seat.output
        )
    with PtySeat() as seat:
        seat.expect("Go on as Ann")
        seat.type("1").expect("cannot be resumed")
        seat.hang_up()
        assert seat.status() == 0
    assert path.read_bytes() == cut


@pytest.mark.usefixtures("table_cache_at_home")
def test_a_full_disk_ends_the_game_at_the_last_turn_shown(home):
    save_when(home, lambda view: True)

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400, 400))

    with PtySeat("--name", "Ann", prepare=little_room) as seat:
        seat.expect("Welcome back")
        turns = 0
        while b"cannot be written" not in seat.output:
            turns += 1
            seat.type(".").expect(rf"Time: {turns}\.0|crawl-py: ")
            seat.read()
        assert seat.status() == 2 and seat.is_restored and b"Nothing is lost" in seat.output
    assert f"Time: {turns - 1}.0" in resumed()


def test_a_folder_that_cannot_be_written_gets_a_clear_error(home):
    home.write_text("A file, so that not even root can make a folder here.")
    with PtySeat(*ANN) as seat:
        assert seat.status() == 2
        assert b"cannot be written" in seat.output and b"Traceback" not in seat.output


CRASHING = """
import sys
from crawl_py.cli import main
from crawl_py.crawl.rules.items import inventory
inventory.replace_item = lambda *_: 1 / 0
sys.exit(main())
"""


@pytest.mark.usefixtures("table_cache_at_home")
def test_a_crash_keeps_the_game_and_writes_a_report_that_replays_it(home):
    buggy = [sys.executable, "-c", CRASHING]
    with PtySeat(*ANN, command=buggy) as seat:
        seat.expect(r"Time: 0\.0")
        assert seat.type("..da").status() == 1
        assert seat.is_restored and b"Traceback" not in seat.output
    (report,) = (home / "crashes").iterdir()
    again = subprocess.run([*buggy, "replay", report, "--verify"], capture_output=True, check=False)
    assert b"ZeroDivisionError" in again.stderr
    assert "Time: 2.0" in resumed()


@pytest.mark.usefixtures("table_cache_at_home")
def test_suspending_hands_the_terminal_back(home):
    with PtySeat(command=["bash", "--norc", "-i"], environment={"PS1": "ready> "}) as seat:
        seat.type(f"{COMMAND[0]} --name Ann --background fighter\n").expect(r"Time: 0\.0")
        seat.type("\x1a").expect("Stopped")
        seat.screen.reset()
        seat.type("fg\n").expect(r"Time: 0\.0")
        seat.type(".").expect(r"Time: 1\.0")
        seat.type("\x13").expect("Ann is saved")


@pytest.mark.usefixtures("table_cache_at_home")
def test_a_plain_locale_gets_pure_ascii(home):
    with PtySeat(*ANN, environment={"LC_ALL": "", "LC_CTYPE": "", "LANG": "C"}) as seat:
        seat.expect("Welcome")
        assert seat.output.isascii()


def test_with_no_terminal_it_says_so(home):
    done = subprocess.run(COMMAND, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    assert done.returncode == 2 and b"not a terminal" in done.stderr
    assert not home.exists()


IN_A_WINDOW = """
import sys
sys.modules["termios"] = None
import tcod.event, tcod.tileset
from tcod.event import KeyDown, KeySym, Modifier, Scancode, TextInput
from crawl_py.cli import main
from crawl_py.frontends import window
window.system_tileset = lambda: tcod.tileset.Tileset(8, 16)
events = iter([
    TextInput(text="."),
    KeyDown(scancode=Scancode.DELETE, sym=KeySym.DELETE, mod=Modifier.NONE),
    KeyDown(scancode=Scancode.S, sym=KeySym.S, mod=Modifier.LCTRL),
])
tcod.event.wait = lambda timeout: [next(events)]
sys.exit(main())
"""


@pytest.mark.usefixtures("table_cache_at_home")
def test_a_window_needs_no_terminal_and_no_termios(home):
    command = [sys.executable, "-c", IN_A_WINDOW, "--window", *map(str, ANN)]
    environment = os.environ | {"SDL_VIDEO_DRIVER": "dummy"}
    subprocess.run(command, stdin=subprocess.DEVNULL, env=environment, check=True)
    assert "Time: 2.0" in resumed()
