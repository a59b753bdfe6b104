import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from crawl_py.frontends.keyboard import Keyboard

CASES = [
    (b"zaf\r\t\x13\x7f", ["z", "a", "f", "enter", "tab", "ctrl-s", "backspace"]),
    (b"\x1b[A\x1bOB\x1b[1;2C\x1b[d", ["up", "down", "shift-right", "shift-left"]),
    (
        b"\x1b[H\x1b[4~\x1b[5~\x1b[6;2~\x1b[7$",
        ["home", "end", "page-up", "shift-page-down", "shift-home"],
    ),
    (b"".join(b"\x1bO%c" % c for c in b"qrstuvwxy"), list("123456789")),
    (b"\x1b[E\x1b[Z\x1bOM", ["5", "shift-tab", "enter"]),
    (b"\x1bOP\x1b[12~\x1b[[C\x1b[15~\x1b[17~\x1b[24~", ["f1", "f2", "f3", "f5", "f6", "f12"]),
    (b"\x1b[15;2~\x1b[25~\x1b[1;5A\x1b[?1;2c\x1b[<0;3;4m\x1b[M#bc\x1b[I\x1b[12;40Rh", ["h"]),
    (b"\x1b]11;rgb:0/0/0\x07\x1bP1$rq\x1b\\\x1b[?1;2$y\xc2\x9b\x00h", ["h"]),
    ("ë鼠😀e\u0301".encode(), ["ë", "鼠", "😀", "e", "\u0301"]),
    (b"\xebh\xe9\xbc\x1b[A", ["\ufffd", "h", "\ufffd", "up"]),
    (b"\x1b\x1b[Ah\x1bh", ["escape", "up", "h", "escape", "h"]),
]


@pytest.mark.parametrize(("data", "keys"), CASES)
def test_decoding(data, keys):
    assert Keyboard().feed(data) == keys


@pytest.mark.parametrize(("data", "keys"), CASES)
def test_bytes_may_come_one_at_a_time(data, keys):
    keyboard = Keyboard()
    assert [key for byte in data for key in keyboard.feed(bytes([byte]))] == keys


def test_a_lone_escape_waits_25_ms():
    keyboard = Keyboard()
    assert (keyboard.feed(b"\x1b"), keyboard.patience) == ([], 0.025)
    assert (keyboard.give_up(), keyboard.patience) == (["escape"], None)


def test_a_slow_paste_is_still_a_paste():
    keyboard = Keyboard()
    assert keyboard.feed(b"\x1b[200~abc") + keyboard.give_up() + keyboard.feed(b"Sy") == [
        "paste:abc",
        "paste:Sy",
    ]
    assert keyboard.feed(b"\x03") == ["ctrl-c"]


def test_escape_ends_a_paste_that_never_ends():
    keyboard = Keyboard()
    assert keyboard.feed(b"\x1b[200~abc") + keyboard.feed(b"\x1b") == ["paste:abc"]
    assert (keyboard.patience, keyboard.give_up(), keyboard.feed(b"h")) == (0.5, ["escape"], ["h"])


@given(st.binary().filter(lambda data: b"[200~" not in data))
@example(b"\x1b[M")
def test_no_noise_jams_the_keyboard(noise):
    keyboard = Keyboard()
    keyboard.feed(noise)
    keyboard.give_up()
    if b"\x1b[M" in noise[-5:]:  # Any three bytes end an X10 mouse report, however late they come.
        keyboard.feed(b"!!!")
    assert keyboard.feed(b"h") in (["h"], ["\ufffd", "h"])


@pytest.mark.parametrize("size", [1, 2, 3, 100])
def test_a_paste_is_one_line_of_text_and_never_keys(size):
    data, keyboard = "\x1b[200~Sy\x07\r鼠ë\x1b[201~h".encode(), Keyboard()
    *pasted, last = (k for n in range(0, len(data), size) for k in keyboard.feed(data[n:][:size]))
    assert all(key.startswith("paste:") for key in pasted) and last == "h"
    assert "".join(key[6:] for key in pasted) == "Sy 鼠ë"
