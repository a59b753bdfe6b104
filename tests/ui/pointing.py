"""Using the mouse at a Seat, as a terminal would report it."""

from unittest.mock import patch

LEFT, RIGHT, MOVE, WHEEL_UP, WHEEL_DOWN = 0, 2, 35, 64, 65


def report(code, x, y):
    return f"\x1b[<{code};{x + 1};{y + 1}M"


def place_of(seat, words):
    """Their last place on the screen."""
    rows = [(row.index(words), y) for y, row in enumerate(seat.screen.display) if words in row]
    assert rows, f"no {words!r} in\n{seat.text}"
    return rows[-1]


def hover(seat, target):
    return seat.type(report(MOVE, *(place_of(seat, target) if isinstance(target, str) else target)))


def click(seat, *targets, code=LEFT):
    """Each is some words or a place. The player moves there, and takes time to look."""
    for target in targets:
        place = place_of(seat, target) if isinstance(target, str) else target
        with patch("crawl_py.ui.mouse.REACTION_SECONDS", 0):
            seat.type(report(MOVE, *place), report(code, *place))
    return seat.text
