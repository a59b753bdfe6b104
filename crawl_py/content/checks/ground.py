"""Ground that focuses, gives way or blows, where that could not work or could cut a level."""

from collections.abc import Iterator
from typing import Any

from crawl_py.content.branches import Branch
from crawl_py.content.catalogue import Content
from crawl_py.content.checks.fault import Fault
from crawl_py.content.places import Terrain


def faults(content: Content, entry: Any) -> Iterator[Fault]:
    if isinstance(entry, Terrain):
        yield from _terrain(content, entry)
    elif isinstance(entry, Branch):
        for index, ground in enumerate(entry.ground):
            key = "ground", index, "terrain"
            if not ground.terrain:
                yield Fault(key, "is empty, so there is nothing to lay")
            for kind in map(content.terrain.__getitem__, ground.terrain):
                if not _is_open_ground(kind) or kind.trap:
                    yield Fault(key, f"{kind.id} is no ground to walk over", kind)


def _terrain(content: Content, terrain: Terrain) -> Iterator[Fault]:
    for name in ("focuses", "gives_way", "vent"):
        if getattr(terrain, name) and (terrain.id == "floor" or not _is_open_ground(terrain)):
            yield Fault((name,), "is only for open ground of its own: no wall, stairs or floor")
    if change := terrain.gives_way:
        if change.when == "used" and not terrain.focuses:
            yield Fault(("gives_way", "when"), "needs focuses = true, or it is never used")
        if (after := content.terrain[change.terrain]).is_fixture:
            yield Fault(("gives_way", "terrain"), f"{after.id} cannot be laid for a time", after)


def _is_open_ground(kind: Terrain) -> bool:
    return not (kind.solid or kind.water == "deep" or kind.is_fixture)
