"""A monster's tricks in words and pictures, for its description."""

from collections.abc import Iterator, Mapping

from crawl_py.content.catalogue import Content
from crawl_py.content.shapes import Pattern
from crawl_py.content.tricks import Footing, Signature, Tricks
from crawl_py.core.words import a, counted, listed

_TIMES = {1: "once", 2: "twice", 3: "three times"}
_MIRRORS = {"same": "the same step", "opposite": "the opposite step"}
_AROUND = {"corpses": "each corpse", "friends": "each of its friends", None: "you"}


def trick_lines(content: Content, tricks: Tricks | None, glyph: str) -> Iterator[str]:
    if tricks is None:
        return
    if tricks.signature:
        yield _signature(content, tricks.signature)
        yield from _side_by_side(tricks.signature.beats, glyph)
    if tricks.strikes:
        yield "Its blows fall only on the cells marked +, at once and over any heads."
        yield from _side_by_side((tricks.strikes,), glyph, str.maketrans("oxX", "+++"))
    if shield := tricks.shield:
        turns = "" if shield.gaps.aim == "none" else " It turns to face you, but after your stride."
        yield (
            f"It takes {shield.percent}% of any hit, unless that comes from a cell marked with a "
            f"comma, or it is overbalanced or disabled.{turns}"
        )
        yield from _side_by_side((shield.gaps,), glyph, str.maketrans("oxX", ",,,"))
    if tricks.footing:
        yield _footing(content, tricks.footing)
    if tricks.mirrors:
        yield (
            f"When you step, it takes {_MIRRORS[tricks.mirrors]}, and then acts. If something is "
            "in its way, or the ground there hurts it, it is overbalanced instead."
        )
    if tricks.leash:
        yield (
            f"It leashes you from {counted(tricks.leash + 1, 'cell')}. If you then end an action "
            f"more than {tricks.leash} away, in its sight, it yanks you in and strikes twice."
        )
    if tricks.strides:
        yield "It can stride as you do: a step, and an anchored shape, as one action."
    if tricks.swaps_out:
        yield "After each blow it trades places with a friend in sight who is not beside you."


def _signature(content: Content, signature: Signature) -> str:
    where = _AROUND[signature.around] if signature.beats[0].has_middle else "itself"
    what = "these cells" if len(signature.beats) == 1 else "each of these in turn"
    words = [
        f"For its {signature.name}, it marks {what} round {where}, and a turn later strikes all "
        f"in them {_TIMES[signature.times]}."
    ]
    words += ["You are in the middle, and it comes from below."] if where == "you" else []
    words += ["Each is aimed afresh."] if signature.follows else []
    words += ["Each is turned further round."] if signature.sweeps else []
    words += ["It lands on the X."] if "X" in "".join(signature.beats[0].rows) else []
    left = [content.terrain[signature.leaves].name] if signature.leaves else []
    left += [content.clouds[signature.cloud].name] if signature.cloud else []
    if left:
        words.append(f"Each o is left with {listed(map(a, left))} for {signature.lasts} turns.")
    return " ".join(words)


def _footing(content: Content, footing: Footing) -> str:
    places = [f"in {a(content.terrain[ground].name)}" for ground in footing.on]
    places += ["beside a wall or a tree"] if footing.by_wall else []
    places += [f"beside {a(content.monsters[footing.beside].name)}"] if footing.beside else []
    status = content.statuses[footing.status]
    return f"It is {status.adjective} {' or '.join(places)}: {status.description}"


def _side_by_side(
    shapes: tuple[Pattern, ...], glyph: str, marks: Mapping[int, int] | None = None
) -> Iterator[str]:
    """With their anchors on one row. Each has its maker below it, or drawn as its `glyph`."""
    anchor_rows = [_anchor_row(shape) for shape in shapes]
    below = max(len(shape.rows) - row for shape, row in zip(shapes, anchor_rows, strict=True))
    for y in range(-max(anchor_rows), below):
        rows = (
            shape.rows[y + row] if 0 <= y + row < len(shape.rows) else " " * len(shape.rows[0])
            for shape, row in zip(shapes, anchor_rows, strict=True)
        )
        line = "    ".join(" ".join(row) for row in rows).translate(marks or {})
        yield f"  {line.replace('@', glyph)}".rstrip()


def _anchor_row(shape: Pattern) -> int:
    return next((y for y, row in enumerate(shape.rows) if "@" in row), len(shape.rows) // 2)
