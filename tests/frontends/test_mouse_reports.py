import asyncio

import pytest

from crawl_py.frontends.keyboard import Keyboard
from crawl_py.frontends.window import in_theme
from crawl_py.server.gateway.mouse_input import KeyCounter, MotionThrottle
from crawl_py.ui.console import Console
from crawl_py.ui.mouse import Mouse
from crawl_py.ui.paint import write

REPORTS = [
    (b"\x1b[<0;3;4M\x1b[<0;3;4m", [Mouse("click", 2, 3)]),
    (b"\x1b[<18;300;1M", [Mouse("right-click", 299, 0)]),
    (b"\x1b[<35;1;1M", [Mouse("hover", 0, 0)]),
    (b"\x1b[<64;1;1M\x1b[<65;1;1M", [Mouse("wheel-up", 0, 0), Mouse("wheel-down", 0, 0)]),
    (b"\x1b[M \xc8%\x1b[M#\xc8%", [Mouse("click", 167, 4)]),
    (b"\x1b[M \0\0", []),
    (b"\x1b[<0;-3;4M\x1b[<0;0;0M\x1b[<1;3;4M\x1b[<0;3M\x1b[<;;M\x1b[32;3;4M", []),
    (b"\x1b[<0;" + b"9" * 5000 + b";4M", []),
]


@pytest.mark.parametrize(("data", "meant"), REPORTS, ids=range(len(REPORTS)))
def test_a_report_is_no_key_wherever_it_is_split(data, meant):
    for cut in range(min(len(data), 40)):
        keyboard = Keyboard()
        assert keyboard.feed(data[:cut]) + keyboard.feed(data[cut:] + b"h") == [*meant, "h"]


@pytest.mark.parametrize("data", [b"\x1b[<0;12;5M", b"\x1b[M ,%"])
def test_the_rest_of_a_report_is_no_key_however_late(data):
    for cut in range(1, len(data)):
        keyboard = Keyboard()
        keyboard.feed(data[:cut])
        keyboard.give_up()
        assert keyboard.feed(data[cut:] + b"h") == [Mouse("click", 11, 4), "h"]


def test_a_bracket_after_escape_is_still_a_key():
    keyboard = Keyboard()
    assert keyboard.feed(b"\x1b") + keyboard.give_up() + keyboard.feed(b"[") == ["escape", "["]


def test_a_flood_of_motion_is_one_hover():
    flood = b"".join(b"\x1b[<35;%d;1M" % x for x in range(1, 81))
    assert Keyboard().feed(flood + b"h") == [Mouse("hover", 79, 0), "h"]


def test_the_server_counts_no_motion_and_a_click_as_one_key():
    data = b"\x1b[<35;10;1M\x1b[MC!!" * 3 + b"\x1b[<0;10;1Mab"
    for size in (len(data), 17, 34):
        counter = KeyCounter()
        assert sum(counter.count(data[n : n + size]) for n in range(0, len(data), size)) == 3
    counter = KeyCounter()
    assert counter.count(b"\x1b[<35;1") == counter.count(b"0;1M") == 0


def test_the_server_holds_motion_back_and_never_a_key():
    first, second, third = (b"\x1b[<35;%d;1M" % x for x in (1, 2, 3))

    async def flood():
        sent = asyncio.Queue()
        throttle = MotionThrottle(sent.put_nowait)
        for data in (first, second, b"h", second, third):
            throttle.feed(data)
        assert sent.qsize() == 2
        return [await sent.get() for _ in range(3)]

    assert asyncio.run(flood()) == [first, b"h", third]


def test_a_window_with_no_colour_draws_in_greys_and_keeps_text_legible():
    console = Console(2, 1)
    write(console, 0, 0, "a", "lightred")
    write(console, 1, 0, "b", "white", "mark")
    in_theme(console, "standard", "none")
    assert all(len(set(rgb)) == 1 for rgb in (*console.fg[0].tolist(), *console.bg[0].tolist()))
    assert console.fg[0, 0, 0] > console.bg[0, 0, 0] and console.fg[0, 1, 0] < console.bg[0, 1, 0]


def test_escape_waits_longer_for_the_rest_while_the_mouse_is_in_use():
    keyboard = Keyboard()
    keyboard.feed(b"\x1b[<35;1;1M")
    assert (keyboard.feed(b"\x1b"), keyboard.patience) == ([], 0.2)
    keyboard.feed(b"[A")
    assert (keyboard.feed(b"\x1b"), keyboard.patience) == ([], 0.025)


def test_a_report_that_stalls_twice_types_no_more_than_its_bracket():
    keyboard = Keyboard()
    keyboard.feed(b"\x1b[<35;1;1M\x1b")
    keyboard.give_up()
    assert keyboard.feed(b"[") + keyboard.feed(b"<0;12;5M") == ["[", Mouse("click", 11, 4)]
