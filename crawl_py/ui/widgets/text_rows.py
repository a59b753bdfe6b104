"""Text in a widget's body: wrapped, with any diagrams in their colours."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice, pairwise, takewhile

from crawl_py.core.columns import width_of
from crawl_py.ui.console import Console
from crawl_py.ui.diagram_drawing import DiagramRow, draw_diagram_row
from crawl_py.ui.paint import Line, Text, packed, wrapped, write_lines
from crawl_py.ui.widgets.frame import Box

_LEAST_BESIDE_A_DIAGRAM = 40
_GAP = 2
_PHRASE_GAP = "   "
_BLANK: Line = "", "black"


def rows_of(lines: Iterable[Line | str], width: int) -> list[Line]:
    rows: list[Line] = []
    for line in lines:
        rows += [line] if isinstance(line, DiagramRow) else wrapped(_by_phrases(line, width), width)
    return rows


def _by_phrases(line: Line | str, width: int) -> Text:
    """One such as `@ you   : half` is broken between its phrases."""
    text, ink = (line, None) if isinstance(line, str) else line
    if _PHRASE_GAP not in text or text.startswith(" ") or width_of(text) <= width:
        return [line]
    phrases = filter(None, map(str.strip, text.split(_PHRASE_GAP)))
    return [(row, ink or "lightgrey") for row in packed(phrases, width)]


def draw_rows(console: Console, left: int, top: int, rows: Iterable[Line]) -> None:
    for y, row in enumerate(rows, top):
        if isinstance(row, DiagramRow):
            draw_diagram_row(console, left, y, row)
        else:
            write_lines(console, left, y, [row])


def draw_fitted(console: Console, box: Box, lines: Sequence[Line | str], more: str) -> None:
    """As much as fits, ending with `more` if that is not all.

    Where the box is wide but too short, a diagram that would fill it goes beside the words.
    """
    rows = _first_rows(lines, box.width, box.height + 1)
    start = next((n for n, line in enumerate(lines) if isinstance(line, DiagramRow)), len(lines))
    diagram = rows_of(takewhile(lambda line: isinstance(line, DiagramRow), lines[start:]), 0)
    beside = box.width - max((width_of(text) for text, _ in diagram), default=0) - _GAP
    is_squeezed = box.height < len(rows) and box.height <= 2 * len(diagram)
    if is_squeezed and len(diagram) <= box.height and beside >= _LEAST_BESIDE_A_DIAGRAM:
        draw_rows(console, box.left + beside + _GAP, box.top, diagram)
        rows = _first_rows([*lines[:start], *lines[start + len(diagram) :]], beside, box.height + 1)
    if len(rows) > box.height:
        kept = box.height - 1
        while kept and isinstance(rows[kept], DiagramRow):  # Part of a shape would mislead.
            kept -= 1
        rows[kept:] = [(more, "label")]
    draw_rows(console, box.left, box.top, rows)


def _first_rows(lines: Iterable[Line | str], width: int, count: int) -> list[Line]:
    """Without blank rows at the end, or two together. What follows them is not even wrapped."""
    rows = chain.from_iterable(rows_of([line], width) for line in lines)
    kept = (row for row, after in pairwise(chain(rows, [_BLANK])) if row[0] or after[0])
    return list(islice(kept, count))
