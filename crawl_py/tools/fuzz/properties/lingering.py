"""Properties of what outlasts a cast: it has an owner, and it ends without a trace."""

from crawl_py.content.catalogue import Content
from crawl_py.crawl.components import Conjured
from crawl_py.crawl.events import TrapSprung, Travelled
from crawl_py.engine.components import TURN
from crawl_py.engine.events import Damaged, Event
from crawl_py.engine.features import Cloud, Patch, Place
from crawl_py.engine.level import Level
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.cases import Violation, require_none

_RULE = "lingering"


def _lingering(level: Level) -> list[tuple[Point, Cloud | Patch]]:
    return [*level.clouds.items(), *level.patches.items()]


class Inspector:
    """Looks at a run before and after each command, and remembers each level's lasting ground."""

    def __init__(self, hero: int, content: Content) -> None:
        self._hero, self._combinations = hero, list(content.combinations.values())
        self._ground: dict[Place, list[list[int]]] = {}
        self._has_sprung_a_trap = False  # What comes of that is nobody's doing.

    def look_before(self, world: World) -> None:
        self._ground.setdefault(world.level.place, world.level.grid.codes.tolist())

    def check(self, world: World, events: list[Event]) -> None:
        level = world.level
        things = _lingering(level)
        self._has_sprung_a_trap |= any(isinstance(event, TrapSprung) for event in events)
        if not self._has_sprung_a_trap:
            changes = (kind.gives_way for kind in world.content.terrain.values())
            given_way = {change.terrain for change in changes if change}  # That is nobody's either.
            ownerless = (
                cell
                for cell, thing in things
                if thing.owner is None and level.grid[cell].id not in given_way
            )
            require_none(_RULE, "nobody owns what lingers at", ownerless)
            nameless = (e.at for e in events if isinstance(e, Damaged) and e.source is None)
            require_none(_RULE, "nobody is to blame for the wound at", nameless)
        overdue = (cell for cell, thing in things if thing.until + TURN <= world.time)
        require_none(_RULE, "something outlasts its time at", overdue)
        require_none(_RULE, "the ground has changed for good at", self._changed_ground(level))
        for event in events:
            if isinstance(event, Travelled):
                self._check_left(world.elsewhere[event.origin])

    def _changed_ground(self, level: Level) -> list[Cell]:
        """Doors open, rock is dug and elements combine. All other change is a patch."""
        grid, before = level.grid, self._ground.get(level.place)
        if before is None or (not level.patches and before == grid.codes.tolist()):
            return []
        scars = []
        for y, (old_row, new_row) in enumerate(zip(before, grid.codes.tolist(), strict=True)):
            for x, (old, new) in enumerate(zip(old_row, new_row, strict=True)):
                patch = level.patches.get(Point(x, y)) if old != new else None
                was, now = grid.palette.kinds[old], grid.palette.kinds[new]
                lasting = patch.under if patch else now.id
                if lasting not in (was.id, was.opens_to, "floor" if was.diggable else None):
                    scars += [] if lasting in self._could_become(was.id) else [(x, y)]
        return scars

    def _could_become(self, terrain: str) -> set[str]:
        """By one combination after another. Whether it should have is for the oracle to say."""
        found = {terrain}
        for _ in self._combinations:
            found |= {c.becomes for c in self._combinations if c.becomes and found & {*c.terrain}}
        return found

    def _check_left(self, level: Level) -> None:
        things = _lingering(level)
        left = [cell for cell, thing in things if thing.owner and thing.owner.id == self._hero]
        require_none(_RULE, "the caster has left the level, but not what lingers at", left)
        require_none(
            _RULE, "the caster has left the ground changed at", self._changed_ground(level)
        )
        if any(made.owner == self._hero for made in level.entities.table(Conjured).values()):
            raise Violation(_RULE, "the caster has left the level, but a conjuration stays")
