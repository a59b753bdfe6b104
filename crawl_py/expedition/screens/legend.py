"""The key to the map, which a tall terminal has room to show below it."""

from crawl_py.expedition.screens import wording
from crawl_py.expedition.screens.map_marks import DEADLY, RISKY, SAFE
from crawl_py.expedition.screens.picture import FINDS, SOCKET, Picture, door_glyph, unit_glyph
from crawl_py.expedition.screens.siege_panel import FRONT
from crawl_py.ui.logview import Row
from crawl_py.ui.map_drawing import Glyph


def legend(picture: Picture, width: int, unicode: bool) -> list[Row]:
    """Only what is there now."""
    view = picture.view
    signs: dict[str, Glyph] = (
        {"siege front": FRONT}
        if view.calm
        else {"in reach": SAFE, "attacked": RISKY, "deadly": DEADLY}
    )
    signs |= {wording.door_name(door): door_glyph(door) for door in view.doors.values()}
    signs |= {find.kind: FINDS[find.kind] for find in view.finds.values() if find.kind in FINDS}
    signs |= {"socket": SOCKET}
    signs |= {u.name: unit_glyph(u, unicode) for u in picture.units.values() if not u.hero}
    rows: list[Row] = []
    used = width
    for name, glyph in signs.items():
        if used + len(name) + 2 > width:
            rows.append([])
            used = 0
        rows[-1] += [(glyph.character, glyph.fg), (f" {name}  ", "darkgrey")]
        used += len(name) + 4
    return rows
