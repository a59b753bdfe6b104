"""What previews expect of a foe's tricks, which its description tells the player."""

from attrs import evolve

from crawl_py.content.tricks import Tricks
from crawl_py.crawl.board import Figure
from crawl_py.crawl.magic.reach import is_occupied
from crawl_py.crawl.rules.combat.odds import is_harmed_by
from crawl_py.crawl.view import View
from crawl_py.engine.walking import can_occupy
from crawl_py.geometry.point import Cells, Point

_CANNOT_MIRROR = frozenset({"helpless", "confused", "fleeing", "blind"})


def tricks_of(view: View, foe: Figure) -> Tricks | None:
    kind = view.content.monsters.get(foe.kind)
    return kind.tricks if kind else None


def after_mirroring(view: View, foe: Figure, cell: Point) -> Figure:
    """The foe once the hero has stepped to `cell`. One that mirrors has moved, or has stumbled."""
    tricks = tricks_of(view, foe)
    if not (tricks and tricks.mirrors):
        return foe
    if (step := cell.minus(view.hero.at)) not in view.board.metric.steps:
        return foe
    if is_occupied(foe) or not _CANNOT_MIRROR.isdisjoint(foe.stats.traits):
        return foe
    goal = tricks.mirrored(foe.at, step)
    reeling = evolve(foe, statuses=(*foe.statuses, "overbalanced"))
    is_taken = goal == cell or (goal in view.board.bodies() and goal != view.hero.at)
    if is_taken or not can_occupy(view.grid, foe.stats.traits, goal):
        return reeling
    hazard = view.grid[goal].hazard
    return evolve(reeling if hazard and is_harmed_by(foe.stats, hazard) else foe, at=goal)


def struck_cells(view: View, foe: Figure) -> Cells:
    """For one whose blows fall only on a picture: its cells. Otherwise none."""
    tricks = tricks_of(view, foe)
    if not (tricks and tricks.strikes):
        return frozenset()
    return view.board.outlook(foe.at).reach.intersection(map(foe.at.plus, tricks.struck_offsets))


def will_yank(view: View, foe: Figure, cell: Point) -> bool:
    """Whether a hero who ends on this cell is past the end of its leash."""
    tricks = tricks_of(view, foe)
    if not (tricks and tricks.leash and "leashed" in view.hero.statuses) or is_occupied(foe):
        return False
    has_strayed = view.board.metric.distance(foe.at, cell) > tricks.leash
    return has_strayed and foe.at in view.board.outlook(cell).reach
