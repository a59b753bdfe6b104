"""Shapes drawn as rows of marks, and turning them to face a direction."""

from collections.abc import Mapping
from typing import NoReturn

from crawl_py.core.schema import BadKey
from crawl_py.core.words import counted
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT

WEAK, FULL, STRONG = 50, 100, 150  # Strengths, as percentages of the full effect.
STRENGTHS: Mapping[str, int] = {"o": WEAK, "x": FULL, "X": STRONG}
MARK_OF = {strength: mark for mark, strength in STRENGTHS.items()}
_MARKS = "o (half), x (full), X (half as much again), . (nothing) and @ (the caster)"
NORTH, NORTH_EAST = Point(0, -1), Point(1, -1)
CLOCKWISE = (
    NORTH, NORTH_EAST, Point(1, 0), Point(1, 1), Point(0, 1), Point(-1, 1), Point(-1, 0),
    Point(-1, -1),
)  # fmt: skip

Picture = Mapping[Point, int]  # The strength at each offset from the anchor.


def read_picture(key: str, rows: tuple[str, ...], *, has_caster: bool) -> Picture:
    """The anchor is the `@`, or without a caster, the middle. A fault is blamed on `key`."""

    def refuse(cause: str, row: int | None = None) -> NoReturn:
        error = BadKey(key, cause)
        error.path += [] if row is None else [row]
        raise error

    if len(rows) > 2 * SIGHT + 1 or any(len(row) > 2 * SIGHT + 1 for row in rows):
        refuse(f"is larger than sight, which is {2 * SIGHT + 1} cells across")
    casters, marks = list[Point](), dict[Point, int]()
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            refuse(f"has {counted(len(row), 'mark')}, but the first row has {len(rows[0])}", y)
        for x, mark in enumerate(row):
            if mark in STRENGTHS:
                marks[Point(x, y)] = STRENGTHS[mark]
            elif mark == "@" and not has_caster:
                refuse('takes no @ with aim = "cell": its middle lies on the aim', y)
            elif mark == "@" and casters:
                refuse("has a second @, but there is only one caster", y)
            elif mark == "@":
                casters.append(Point(x, y))
            elif mark != ".":
                refuse(f"has the unknown mark {mark!r}; the marks are {_MARKS}", y)
    if not marks:
        refuse("has no x, o or X, so it can do nothing")
    if has_caster and not casters:
        refuse("needs an @, for the caster")
    if not has_caster and not (len(rows) % 2 and len(rows[0]) % 2):
        refuse("needs an odd width and height, so that it has a middle")
    anchor = casters[0] if casters else Point(len(rows[0]) // 2, len(rows) // 2)
    picture = {cell.minus(anchor): strength for cell, strength in marks.items()}
    if extent(picture) > SIGHT:
        refuse(f"reaches {extent(picture)} cells from the @, which is beyond sight, {SIGHT}")
    return picture


def overlaid(rows: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
    """Two drawings as one, with their `@`s together."""
    return rows_of(merged(*(read_picture("rows", each, has_caster=True) for each in (rows, more))))


def merged(*pictures: Picture) -> Picture:
    """Where they overlap, the strongest mark counts."""
    marks = sorted((strength, cell) for each in pictures for cell, strength in each.items())
    return {cell: strength for strength, cell in marks}


def regrading(marks: str) -> Mapping[int, int]:
    """What each strength becomes, given the new marks for weak, full and strong, as in `xXX`."""
    return {old: STRENGTHS[mark] for old, mark in zip((WEAK, FULL, STRONG), marks, strict=True)}


def extent(picture: Picture) -> int:
    return max(max(abs(x), abs(y)) for x, y in picture)


def quarter_turns(facing: Point, picture: Picture) -> dict[Point, Picture]:
    """The picture as it faces this way, and after each quarter turn clockwise."""
    turned = {}
    for _ in range(4):
        turned[facing] = picture
        facing = Point(-facing.y, facing.x)
        picture = {Point(-y, x): strength for (x, y), strength in picture.items()}
    return turned


def eighth_turn(cell: Point) -> Point:
    """45 degrees clockwise: an eighth of the way round the square ring that the cell is on."""
    radius = max(abs(cell.x), abs(cell.y))
    for _ in range(radius):
        x, y = cell
        if abs(y) == radius and x != -y:  # On the top or the bottom, short of its last corner.
            cell = Point(x + (1 if y < 0 else -1), y)
        else:
            cell = Point(x, y + (1 if x > 0 else -1))
    return cell


def rows_of(picture: Picture) -> tuple[str, ...]:
    """What `read_picture` reads as this picture around a caster."""
    glyphs = {cell: MARK_OF[strength] for cell, strength in picture.items()} | {Point(0, 0): "@"}
    across, down = (range(min(each), max(each) + 1) for each in zip(*glyphs, strict=True))
    return tuple("".join(glyphs.get(Point(x, y), ".") for x in across) for y in down)


def beyond(cell: Point, origin: Point) -> Point:
    """The cell right behind this one, as seen from `origin`."""
    return cell.plus(facing_toward(cell.minus(origin), diagonals=True))


def facing_toward(offset: Point, *, diagonals: bool) -> Point:
    """The nearest of eight directions, or of four. Of four, a tie goes to north or south."""
    across, down = abs(offset.x), abs(offset.y)
    sign_x, sign_y = (offset.x > 0) - (offset.x < 0), (offset.y > 0) - (offset.y < 0)
    # Past 22.5 degrees, whose tangent is the root of 2, less 1.
    if diagonals and (across + down) ** 2 > 2 * max(across, down) ** 2:
        return Point(sign_x, sign_y)
    return Point(sign_x, 0) if across > down else Point(0, sign_y)
