"""The themes, and the options that choose how a terminal shows them."""

import re
from itertools import combinations
from typing import get_args

import numpy as np
import pytest

from crawl_py.frontends.ansi import Renderer
from crawl_py.frontends.pens import nearest_of_256, pen_for
from crawl_py.frontends.window import in_theme
from crawl_py.ui.console import Console
from crawl_py.ui.options.reading import parse_options
from crawl_py.ui.paint import write
from crawl_py.ui.theme import RGB, SIXTEEN, WORDS, ThemeName, Tint, looks, shade
from tests.ui.seat import in_scene

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
EYES = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])  # White: 1
SHAPES = ("shape", "shape-cold", "shape-electricity", "shape-poison")
# The colours of each group are seen side by side, and mean different things.
GROUPS = [
    *(("mark", "threat", shape, "victim", "best", "ghost", "pane") for shape in SHAPES),
    *(("mark", shape, "victim", "best", "stride") for shape in SHAPES),
    ("health", "dying", "poisoned", "track"),
    ("foe-health", "loss"),
    ("lightred", "lightgreen"),
]
PLAINLY_APART = 20  # In CIELAB, where about 2 can just be noticed.


def seen(rgb, eye):
    parts = np.array(nearest_of_256(rgb)[1]) / 255
    linear = np.where(parts > 0.04045, ((parts + 0.055) / 1.055) ** 2.4, parts / 12.92)
    xyz = TO_XYZ @ np.clip(np.array(EYES[eye]) @ linear, 0, 1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def confused(theme, eye):
    colours = {ink: seen(look.rgb, eye) for ink, look in looks(theme).items()}
    pairs = (pair for group in GROUPS for pair in combinations(group, 2))
    return [(a, b) for a, b in pairs if np.linalg.norm(colours[a] - colours[b]) < PLAINLY_APART]


@pytest.mark.parametrize("eye", EYES)
def test_the_colour_blind_theme_keeps_meanings_apart(eye):
    assert confused("colour-blind", eye) == []


def test_the_standard_theme_does_so_only_for_the_usual_eye():
    assert confused("standard", "usual") == []
    assert ("mark", "shape") in confused("standard", "deuteranopia")


def test_every_name_has_a_colour_of_its_own():
    assert set(RGB) == {*SIXTEEN, *get_args(Tint)}
    assert len(set(WORDS.values())) == len(WORDS)


@pytest.mark.parametrize("theme", get_args(ThemeName))
@pytest.mark.parametrize("colours", ["16", "8"])
def test_no_text_is_lost_in_its_background_on_a_basic_terminal(theme, colours):
    for fg in WORDS.values():
        for bg in WORDS.values():
            text, ground = pen_for(fg, bg, colours, theme)
            assert int(text.split(";")[-1]) + 10 != int(ground)


@pytest.mark.parametrize(
    ("setting", "pattern", "is_sent"),
    [
        ("", rb"48;5;29m", True),
        ("theme = colour-blind", rb"48;5;29m", False),
        ("colours = 16", rb"8;5;", False),
        ("colours = none", rb"\[[\d;]*[349]\d[\d;]*m", False),
        ("char_set = unicode", "·".encode(), True),
        ("char_set = default", rb"[\x80-\xff]", False),
    ],
)
def test_options_overrule_the_terminal_even_when_they_change_in_play(
    home, setting, pattern, is_sent
):
    seat = in_scene(home, "@.")
    seat.app.options, seat.output = parse_options(setting), b""
    assert "Health: 1000/1000" in seat.type("x")
    assert bool(re.search(pattern, seat.output)) == is_sent


def test_a_character_set_of_an_old_dcss_is_skipped():
    options = parse_options("char_set = ibm")
    assert options.char_set is None and "default, ascii, unicode" in options.skipped[0].reason


def test_ornaments_have_stand_ins_in_ascii():
    console = Console(5, 1)
    write(console, 0, 0, "╭─■│é")
    assert Renderer("none", unicode=False).render(console).endswith(b"+-=|?")


def test_a_window_shows_the_theme_and_every_colour_opaque():
    console = Console(1, 1)
    console.words[0, 0, 1:] = shade((1, 2, 3), "red"), WORDS["mark"]
    _, fg, bg = in_theme(console, "colour-blind").rgba[0, 0]
    assert (tuple(fg), tuple(bg)) == ((1, 2, 3, 255), (0xD7, 0x5F, 0, 255))
