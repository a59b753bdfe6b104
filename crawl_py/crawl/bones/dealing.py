"""Choosing the dead who haunt a new game. Its Setup holds them, so no file is read again."""

from collections.abc import Callable, Iterable
from itertools import islice

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.core.rng import Rng
from crawl_py.core.schema import structure
from crawl_py.crawl.bones.record import Bones
from crawl_py.crawl.route.model import Route
from crawl_py.crawl.setup import Setup, content_for, route_of
from crawl_py.engine.features import Place
from crawl_py.engine.playable import Data

MOST_GHOSTS = 3
_MOST_READ = 40  # So that a game starts as quickly on a server with thousands of dead.


def haunted(setup: Setup, read_bones: Callable[[Rng], Iterable[Data]]) -> Setup:
    """With up to three ghosts, each at a depth of its own. `read_bones` shuffles the dead."""
    content, rng = content_for(setup), Rng(setup.seed, "bones")
    route, wanted = route_of(content, setup), rng.between(1, MOST_GHOSTS)
    by_depth: dict[int, Bones] = {}
    for data in islice(read_bones(rng), _MOST_READ):
        if (bones := _usable(content, data)) and (place := _place_for(content, route, bones)):
            depth = route.below_surface(place)
            by_depth.setdefault(depth, evolve(bones, place=place, depth=depth))
        if len(by_depth) == wanted:
            break
    return evolve(setup, bones=tuple(by_depth.values()))


def _usable(content: Content, data: Data) -> Bones | None:
    try:
        bones = structure(data, Bones)
    except ValueError:
        return None
    if not bones.fits(content):
        return None
    return evolve(bones, name=_printable(bones.name), fate=_printable(bones.fate))


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def _place_for(content: Content, route: Route, bones: Bones) -> Place | None:
    """Its own level, or if this game lacks that, one as deep. No portal or temple is haunted."""
    places = [
        place
        for place in route.places
        if (branch := content.branches[place.branch]).monsters and not branch.portal
    ]
    if bones.place in places:
        return bones.place
    return next((place for place in places if route.below_surface(place) == bones.depth), None)
