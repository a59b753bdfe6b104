"""Sieges and waves on the screen: where they will come from, when, and with what."""

from collections.abc import Iterator

from crawl_py.core.words import counted, sentence
from crawl_py.expedition import heat, siege
from crawl_py.expedition.offers.floor import band_text, front_place
from crawl_py.expedition.view import View
from crawl_py.geometry.point import Point
from crawl_py.ui.map_drawing import Glyph

FRONT = Glyph("0", "lightred")
_HEAT_WARNING = 15  # Rounds.


def front_glyphs(view: View) -> dict[Point, Glyph]:
    """Where the next siege will break in, or where waves now come from. A door shows itself."""
    if not view.calm:
        return {breach.at: FRONT for breach in view.breaches if breach.unit is None}
    return {front.at: FRONT for front in siege.fronts(view) if front.door is None}


def cells_under_siege(view: View) -> Iterator[Point]:
    """Those of each front, which are lit once the siege is due."""
    for front in siege.fronts(view) if siege.is_due(view) else ():
        yield from view.doors[front.door].cells if front.door else [front.at]


def fronts_in_words(view: View) -> Iterator[tuple[str, str]]:
    """Each front of the next siege: its place with the count of its waves, and their foes."""
    for front in siege.fronts(view):
        band = band_text(view, siege.band_of(view, front))
        waves = counted(siege.waves_of(view, front), "wave")
        yield f"{sentence(front_place(view, front))}: {waves}", f"of {band}"


def siege_lines(view: View) -> list[str]:
    """All that is known of the siege that is due, in sentences."""
    lines = [f"{place} {band}." for place, band in fronts_in_words(view)]
    fronts = siege.fronts(view)
    if any(front.door is None for front in fronts):
        lines.append("Waves grow stronger. Destroy a burrow (0) to stop its waves.")
    if any(front.door for front in fronts):
        lines.append("Nothing stops those from under a shut door.")
    return lines


def waves_due(view: View) -> list[str]:
    """In a battle: a short row for each place from which more will come, and for the heat."""
    rows, hot = [], heat.rounds_hot(view.crystal, view.progress)
    if hot >= 0:
        rows.append(f"Crystal burns {(hot + 1) * heat.PERCENT_A_ROUND}% this round")
    elif hot > -_HEAT_WARNING:
        rows.append(f"Crystal burns in {1 - hot}")
    for breach in view.breaches:
        left = f", {breach.waves - breach.sent} left" if breach.sent else ""
        rows.append(f"{sentence(view.rooms[breach.room].name)}: wave in {breach.wait}{left}")
    return rows
