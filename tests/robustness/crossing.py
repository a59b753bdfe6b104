"""Whether every level of many games can be crossed: `python -m tests.robustness.crossing N`.

Each game's route is drawn from its seed, and every level of it is built as the game would build
it, down both ways of the fork. The flood fill shares nothing with the builder's.
"""

import argparse
import sys
from itertools import count

from crawl_py.content.loading import load_content
from crawl_py.crawl.new_world import new_level
from crawl_py.crawl.setup import Setup, route_of
from crawl_py.engine.features import Place
from tests.crawl.levels.survey import safe_walk


def routes_of(route):
    """As it is before the fork, and after each choice there."""
    return [route, *(route.taking(gate) for gate in route.gates if route.rivals_of(gate))]


def levels_of(content, seed):
    """Each level with the route that it was built by. What both ways lead to is built for each."""
    setup, built = Setup(seed=seed), set()
    for route in routes_of(route_of(content, setup)):
        branches = route.branches
        for place in route.places:
            if place.branch in branches and (joint := (place, route.above(place))) not in built:
                built.add(joint)
                yield route, new_level(content, setup, route, place, count(1).__next__)


def faults_of(content, route, level):
    """A walker who springs no trap must get from the way in to every staircase, rune and prize."""
    place, links = level.place, level.links
    ways_in = [cell for cell, link in links.items() if link.to == route.above(place)]
    if not ways_in:
        yield "there is no way back up"
        return
    walk = safe_walk(level.grid, ways_in[0])
    yield from (f"the stairs at {tuple(cell)} cannot be reached" for cell in links.keys() - walk)
    onward = {gate.inner for gate in route.gates if gate.outer == place}
    onward |= {Place(place.branch, place.depth + 1)}.intersection(route.places)
    for missing in onward - {link.to for link in links.values()}:
        yield f"no stairs lead to {missing.title(content)}"
    if Place(place.branch, place.depth + 1) not in route.places:
        wanted = {g.prize.kind for g in route.gates if g.prize and g.inner.branch == place.branch}
        wanted |= {"gossamer-rune"} if place.branch == "nest" else set()
        found = {item.kind for cell, pile in level.items.items() if cell in walk for item in pile}
        yield from (f"the {kind} cannot be reached" for kind in wanted - found)


def cross(seeds):
    """How many levels were built, and the faults."""
    content, levels, faults = load_content(), 0, []
    for seed in seeds:
        for route, level in levels_of(content, seed):
            levels += 1
            where = f"seed {seed}, {level.place.title(content)}"
            faults += (f"{where}: {fault}" for fault in faults_of(content, route, level))
    return levels, faults


def main(arguments):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, help="how many games")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first (0)")
    flags = parser.parse_args(arguments)
    levels, faults = cross(range(flags.first, flags.first + flags.seeds))
    print(*faults, f"{levels} levels from {flags.seeds} seeds: {len(faults)} faults.", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
