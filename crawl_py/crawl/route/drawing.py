"""Making routes: one drawn from a seed, and one with every branch."""

from collections.abc import Mapping
from functools import lru_cache

from attrs import evolve

from crawl_py.content.branches import DRAWN_FROM_POOL, Branch
from crawl_py.content.catalogue import Content
from crawl_py.content.terms import DUNGEON, NEST
from crawl_py.core.rng import Rng
from crawl_py.crawl.route.model import Gate, Route
from crawl_py.engine.features import Place
from crawl_py.engine.world import World


def route_in(world: World) -> Route:
    """A scene or a generated fight has no route of its own."""
    return world.record(Route) or whole_route(world.content)


@lru_cache(maxsize=8)
def whole_route(content: Content) -> Route:
    """From the surface, with every branch, each entered from the first level that it can be."""
    return joined(content.branches, DUNGEON)


def draw_route(content: Content, seed: int, start: str, nest_depth: int) -> Route:
    branches = with_nest_depth(content.branches, nest_depth)
    needed = {branch.parent for branch in branches.values() if not branch.pool}
    for pool, count in DRAWN_FROM_POOL.items():
        members = sorted(key for key, branch in branches.items() if branch.pool == pool)
        members = Rng(seed, f"route/pool/{pool}").shuffled(members)
        members.sort(key=lambda key: key not in needed)  # What hangs from one must not be lost.
        for left_out in set(members[count:]) - needed:
            del branches[left_out]
    for key, branch in sorted(branches.items(), key=lambda item: (bool(item[1].portal), item[0])):
        if branch.side_until:
            branches[key] = _moved(branch, branches, Rng(seed, f"route/level/{key}"))
    route = joined(branches, start)
    return evolve(route, gates=tuple(_with_prize(content, seed, gate) for gate in route.gates))


def with_nest_depth(branches: Mapping[str, Branch], depth: int) -> dict[str, Branch]:
    return {**branches, NEST: evolve(branches[NEST], depth=depth)}


def _moved(branch: Branch, branches: Mapping[str, Branch], rng: Rng) -> Branch:
    """To one level of its range, and if it can, to one that no other branch has settled on."""
    settled = (other for other in branches.values() if not other.side_until)
    taken = {other.side_of for other in settled if other.parent == branch.parent}
    free = [level for level in branch.side_levels if level not in taken]
    return evolve(branch, side_of=rng.choice(free or branch.side_levels), side_until=None)


def _with_prize(content: Content, seed: int, gate: Gate) -> Gate:
    branch = content.branches[gate.inner.branch]
    if not branch.prizes:
        return gate
    prize = Rng(seed, f"route/prize/{branch.id}").choice(branch.prizes)
    return evolve(gate, prize=content.item(prize))


def joined(branches: Mapping[str, Branch], start: str) -> Route:
    """The branch `start`, and all that lies below it."""
    order, gates, aside = [start], [], set[str]()
    forked = {branch.instead_of for branch in branches.values()}
    # A vault's first stairs down go to the way that was there before it had a rival.
    children = sorted(branches.values(), key=lambda branch: bool(branch.instead_of))
    for key in order:
        host = branches[key]
        for child in children:
            twin = branches.get(child.instead_of or "", child)  # The one that says where it opens.
            if twin.parent and twin.parent in (key, host.instead_of) and child.id != start:
                outer = Place(key, min(twin.side_of or host.depth, host.depth))
                fork = twin.id if twin.id in forked else None
                gates.append(Gate(outer, Place(child.id, 1), bool(twin.side_of), fork))
                if child.id not in order:
                    order.append(child.id)
                if twin.side_of or key in aside:
                    aside.add(child.id)
    order.sort(key=aside.__contains__)
    places = tuple(Place(key, n + 1) for key in order for n in range(branches[key].depth))
    skipped = 0 if start == DUNGEON else joined(branches, DUNGEON).below_surface(places[0]) - 1
    return Route(places, tuple(gates), levels_skipped=skipped)
