"""The route of a game that was saved before routes were drawn."""

from collections.abc import Mapping

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.loading import load_content
from crawl_py.crawl.route.drawing import joined, with_nest_depth
from crawl_py.crawl.route.model import Route

# Every game of releases 0.1 and 0.2.0 had just these: each branch's parent, side_of and depth.
_BEFORE_FORKS: Mapping[str, tuple[str | None, int | None, int]] = {
    "cistern": ("dungeon", 6, 2),
    "dungeon": (None, None, 8),
    "foundry": ("lair", 2, 2),
    "lair": ("dungeon", None, 3),
    "nest": ("lair", None, 5),
    "temple": ("dungeon", 4, 1),
}
_FIRST_GODS = ("vehumet", "elyvilon", "lugonu", "trog")


def route_before_forks(content: Content, start: str, nest_depth: int) -> Route:
    """For a game that was saved with no route. Its own content joins as it always did."""
    built_in, branches = load_content().branches, {}
    for key, branch in content.branches.items():
        if branch != built_in.get(key) and not branch.portal:
            branches[key] = branch
        elif key in _BEFORE_FORKS:
            parent, side_of, depth = _BEFORE_FORKS[key]
            branches[key] = evolve(branch, parent=parent, side_of=side_of, depth=depth)
    route, gods = joined(with_nest_depth(branches, nest_depth), start), load_content().gods
    later = tuple(god.altar for key, god in gods.items() if key not in _FIRST_GODS)
    return evolve(route, altars_left_out=later)
