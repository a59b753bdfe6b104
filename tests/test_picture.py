"""The README's moving picture shows what its captions say."""

import re
from xml.etree import ElementTree

from crawl_py.ui.theme import RGB
from tests import picture

VICTIMS = {bytes(RGB[ink]).hex() for ink in ("victim-weak", "victim", "victim-hard")}
MAP_COLUMNS = 50


def victims_in(frame):
    cells = (cell for row in frame.rows for cell in row[:MAP_COLUMNS])
    return sum(cell.bg in VICTIMS and cell.data.isalpha() for cell in cells)


def test_a_stride_turns_one_hit_into_five(home):
    seat = picture.seated(home)
    before = seat.game.view
    standing, striding, *cast, _ = frames = picture.record(seat)
    assert (victims_in(standing), victims_in(striding)) == (1, 5) and len(cast) >= 5
    after = seat.game.view
    health = {foe.id: foe.hp for foe in after.foes}
    assert after.hero.at.minus(before.hero.at) == (1, -1)
    assert sum(health.get(foe.id, 0) < foe.hp for foe in before.foes) == 5

    svg = picture.svg(frames)
    words = "".join(ElementTree.fromstring(svg).itertext())
    assert all(caption in words for _, caption, _ in picture.SCRIPT)
    assert len(svg) < 80_000 and not re.search("<script|href|url\\(", svg)  # GitHub loads none.
