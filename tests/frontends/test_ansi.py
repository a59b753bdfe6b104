"""The bytes of a frame: they leave the right picture, and a step needs few."""

import random
from statistics import mean

import pyte
import pytest

from crawl_py.frontends.ansi import ENTER, Renderer
from crawl_py.ui.console import Console
from crawl_py.ui.paint import write
from tests.ui.seat import in_game, in_scene

BYTES_OF_A_DCSS_STEP = 542


def test_changes_alone_leave_what_a_whole_frame_would():
    """The screen is small, so that the edges and the last row are often met."""
    console, renderer, rng = Console(14, 6), Renderer("256", True), random.Random(0)
    screen = pyte.Screen(14, 6)
    stream = pyte.ByteStream(screen)
    stream.feed(ENTER)
    for _ in range(100):
        for _ in range(rng.randrange(8)):
            text, ground = rng.choice(["a", "·", "bc"]), rng.choice(["black", "mark", "shape"])
            write(console, rng.randrange(14), rng.randrange(6), text, "white", ground)
        stream.feed(renderer.render(console).replace(b"\n", b"\r\n"))  # As a cooked tty would.
        whole = pyte.Screen(14, 6)
        pyte.ByteStream(whole).feed(ENTER + Renderer("256", True).render(console))
        assert screen.display == ["".join(map(chr, row)) for row in console.ch]
        assert all(
            screen.buffer[y][x].bg == whole.buffer[y][x].bg for y in range(6) for x in range(14)
        )


@pytest.mark.parametrize("size", [(80, 24), (110, 30)])
def test_a_step_in_a_first_room_sends_no_more_than_dcss(home, size):
    seat = in_game(home, background="fighter")
    seat.resize(*size)
    seat.type("h", "l", "h", "l")
    turn, sizes = seat.game.turn, [len(seat.terminal.receive(key)) for key in (b"h", b"l")]
    assert seat.game.turn == turn + 2 and mean(sizes) <= BYTES_OF_A_DCSS_STEP


@pytest.mark.parametrize(("picture", "is_dimmed"), [("@...", False), ("@...m", True)])
def test_a_quiet_turn_dims_the_last_message_only_in_a_fight(home, picture, is_dimmed):
    seat = in_scene(home, picture)
    seat.game.say("Hark.")
    seat.type("\x12")
    assert (b"Hark." in seat.terminal.receive(b"l")) == is_dimmed


def test_the_screen_is_cleared_when_large_letters_go_and_only_then():
    console, renderer = Console(8, 2), Renderer("256", True)
    write(console, 0, 0, "█▀")
    renderer.render(console)
    for x, is_cleared in (4, False), (1, True), (5, False):
        write(console, x, 0, "a")
        assert (b"\x1b[2J" in renderer.render(console)) == is_cleared
