"""What a player reads on a pyte screen."""

import re
from itertools import pairwise

_TOP, _BOTTOM = re.compile(r"╭─ .*╮|\+- .*[ +-]\+(?!-)"), ("╰─ ", "+- ")
_RULE = re.compile(r"^[─-]{20,}$|(?<=\S) ─+ *$|(?<=\S) -{4,} *$")


def text_on(screen):
    """If a frame is open, only what it holds: its title, list, pane and keys, one below another.

    What shows dimly behind it is left out, so that it cannot pass for what is in front.
    A screen of several frames, such as the lobby, is given whole.
    """
    cells = [[screen.buffer[y][x].data for x in range(screen.columns)] for y in range(screen.lines)]
    rows = _unframed(cells) or map("".join, cells)
    return "\n".join(row.rstrip() for row in rows)


def _unframed(cells):
    columns = ["".join(cell[:1] or " " for cell in row) for row in cells]  # One character each.
    tops = ((y, found) for y, row in enumerate(columns) if (found := _TOP.search(row)))
    top, found = next(tops, (0, None))
    if not found or _has_several_frames(columns):
        return None
    left, right = found.start(), found.end() - 1
    ends = [y for y in range(top + 1, len(cells)) if columns[y].startswith(_BOTTOM, left)]
    if not ends:
        return None
    inside = range(top + 1, ends[-1])
    lines = [x for x in range(left, right + 1) if all(columns[y][x] in "│|├┤+" for y in inside)]
    edges = lines if left in lines else [left - 1, right + 1]
    body = []
    for start, end in pairwise(edges):
        rows = [_RULE.sub("", "".join(cells[y][start + 1 : end])) for y in inside]
        is_padded = start >= left and all(row[:1] in " " for row in rows)
        body += ["", *"\n".join(row[is_padded:].rstrip() for row in rows).strip("\n").split("\n")]
    title, keys = ("".join(cells[y][left + 3 : right]) for y in (top, ends[-1]))
    title, keys = (re.sub(r" [─┬┴+-]*$", "", row) for row in (title, keys))
    return [title, *body, re.sub(" [─┴+-] ", "   ", keys)]


def _has_several_frames(rows):
    """In ASCII, a frame's bottom looks like its top."""
    edges = [row for row in rows if _TOP.search(row)]
    return len(edges) > (1 if "╭" in edges[0] else 2)
