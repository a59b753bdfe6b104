"""The key to the map, which a tall terminal has room to show below it."""

from crawl_py.expedition.screens import wording
from crawl_py.expedition.screens.map_marks import DEADLY, RISKY, SAFE
from crawl_py.expedition.screens.picture import FINDS, SOCKET, Picture, door_glyph, unit_glyph
from crawl_py.expedition.screens.siege_panel import FRONT
from crawl_py.ui.console import Console
from crawl_py.ui.map_drawing import Glyph
from crawl_py.ui.paint import write


def draw_legend(console: Console, picture: Picture, rows: range, width: int, unicode: bool) -> None:
    """Only what is there now."""
    view = picture.view
    signs: dict[str, Glyph] = (
        {"siege front": FRONT}
        if view.calm
        else {"in reach": SAFE, "attacked": RISKY, "deadly": DEADLY}
    )
    signs |= {wording.door_name(door): door_glyph(door) for door in view.doors.values()}
    signs |= {find.kind: FINDS[find.kind] for find in view.finds.values() if find.kind in FINDS}
    signs |= {"socket": SOCKET, "chasm": Glyph("░" if unicode else ":", "blue")}
    signs |= {u.name: unit_glyph(u, unicode) for u in picture.units.values() if not u.hero}
    x, y = 0, rows.start
    for name, glyph in signs.items():
        if x + len(name) + 2 > width:
            x, y = 0, y + 1
        if y in rows:
            write(console, x, y, glyph.character, glyph.fg, glyph.bg or "black")
            x = write(console, x + 1, y, f" {name}", "label") + 2
