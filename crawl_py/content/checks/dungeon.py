"""Branches and terrain that no level could be built from."""

import unicodedata
from collections.abc import Iterator
from typing import Any

from crawl_py.content.branches import Branch, Spawn, UniqueSpawn
from crawl_py.content.catalogue import Content
from crawl_py.content.checks.entries import item_list_faults
from crawl_py.content.checks.fault import Fault
from crawl_py.content.places import Terrain
from crawl_py.content.terms import DUNGEON, NEST, START_BRANCHES

_MOST_TERRAIN = 200  # A save has one symbol for each kind.
_MOST_BRANCHES = 30  # With 27 levels each, a walk up them stays within Python's recursion limit.
_DEEPEST_NEST = 7


def faults(content: Content, entry: Any) -> Iterator[Fault]:
    if isinstance(entry, Terrain):
        yield from _terrain(content, entry)
    elif isinstance(entry, Branch):
        yield from _fork(content, entry) if entry.instead_of else _ancestry(content, entry)
        yield from _drawing(entry)
        yield from _building(content, entry)
        yield from _spawns(content, entry)
        yield from _sizes(entry)
        yield from item_list_faults(content, entry.prizes, "prizes")


def _sizes(branch: Branch) -> Iterator[Fault]:
    for depth in range(1, branch.depth + 1):
        if branch.band and branch.band.bounds(depth)[0] < 1:
            yield Fault(("band",), f"can roll 0 on level {depth}; a band has at least its leader")
        if branch.hero_level and branch.hero_level.typical(depth) < 1:
            yield Fault(("hero_level",), f"is 0 on level {depth}; a hero starts at level 1")


def _terrain(content: Content, terrain: Terrain) -> Iterator[Fault]:
    if len(content.terrain) > _MOST_TERRAIN:
        yield Fault((), f"there are more kinds of terrain than the limit of {_MOST_TERRAIN}")
    if terrain.fancy_glyph and not _fills_one_cell(terrain.fancy_glyph):
        yield Fault(("fancy_glyph",), "expected one character, one column wide")
    if terrain.molten and terrain.water != "deep":
        yield Fault(("molten",), 'needs water = "deep"')
    if terrain.barred and not terrain.stairs:
        yield Fault(("barred",), "is only for stairs")
    if terrain.opens_to and not terrain.solid:
        yield Fault(("opens_to",), "is only for what is solid, such as a closed door")
    if terrain.opens_to and not _can_be_walked_on(opened := content.terrain[terrain.opens_to]):
        yield Fault(("opens_to",), f"nobody can walk through {opened.id}", opened)
    for name in ("stairs", "trap", "snare", "closes_to"):
        if getattr(terrain, name) and terrain.solid:
            yield Fault((name,), "cannot be on solid terrain, where nobody steps")
    for name in ("trap", "snare", "closes_to"):
        if getattr(terrain, name) and terrain.stairs:
            yield Fault((name,), "cannot be on stairs, since it would take them away")
    if terrain.stairs and terrain.water == "deep":
        yield Fault(("water",), "stairs cannot be under deep water")


def _fills_one_cell(glyph: str) -> bool:
    if len(glyph) != 1 or not glyph.isprintable():
        return False
    is_mark = unicodedata.category(glyph) in ("Mn", "Me")
    return not is_mark and unicodedata.east_asian_width(glyph) not in ("W", "F")


def _can_be_walked_on(terrain: Terrain) -> bool:
    return not terrain.solid and terrain.water != "deep"


def _ancestry(content: Content, branch: Branch) -> Iterator[Fault]:
    if len(content.branches) > _MOST_BRANCHES:
        yield Fault((), f"there are more branches than the limit of {_MOST_BRANCHES}")
    line, parent = [branch.id], branch.parent
    while parent and parent not in line:
        line.append(parent)
        parent = content.branches[parent].instead_of or content.branches[parent].parent
    if parent == branch.id:
        yield Fault(("parent",), f"a branch is its own ancestor: {' -> '.join([*line, parent])}")
    if branch.parent is None:
        if branch.id != DUNGEON:
            yield Fault(("parent",), "is missing, so no stairs lead to this branch")
        return
    if branch.id == DUNGEON:
        yield Fault(("parent",), "the game begins in this branch, so it has no parent")
    above = content.branches[branch.parent]
    # One of a pool moves up to fit, so that a user may shorten its parent.
    if branch.side_of and branch.side_of > above.depth and not branch.pool:
        cause = f"{branch.id} opens on level {branch.side_of}, and {above.id} has {above.depth}"
        yield Fault(("side_of",), cause, above)


def _fork(content: Content, branch: Branch) -> Iterator[Fault]:
    rival = content.branches[branch.instead_of or ""]
    if branch.id in START_BRANCHES or rival.id in START_BRANCHES:
        yield Fault(("instead_of",), f"no game can do without {DUNGEON} or {NEST}")
    if rival.instead_of:
        yield Fault(("instead_of",), f"{rival.id} is itself instead of {rival.instead_of}")
    for name in ("parent", "side_of"):
        if getattr(branch, name):
            yield Fault((name,), f"must be left out, since it opens where {rival.id} does")


def _drawing(branch: Branch) -> Iterator[Fault]:
    for name in ("pool", "side_until"):
        if getattr(branch, name) and not branch.side_of:
            yield Fault((name,), "is only for an optional branch, which has side_of")
    if branch.side_of and not branch.side_levels:
        yield Fault(("side_until",), f"is above side_of, {branch.side_of}")


def _building(content: Content, branch: Branch) -> Iterator[Fault]:
    wall, entrance = content.terrain[branch.wall], content.terrain[branch.entrance]
    if not branch.layouts:
        yield Fault(("layouts",), "needs at least one layout")
    if not wall.solid or wall.opens_to:
        yield Fault(("wall",), f"{wall.id} must be solid, and no door, to be a wall", wall)
    if entrance.stairs != "down" or entrance.barred:
        yield Fault(("entrance",), f"{entrance.id} must be open stairs down", entrance)


def _spawns(content: Content, branch: Branch) -> Iterator[Fault]:
    lists: dict[str, tuple[Spawn | UniqueSpawn, ...]]
    lists = {"monsters": branch.monsters, "uniques": branch.uniques}
    for name, rows in lists.items():
        for index, row in enumerate(rows):
            if row.first > row.last:
                cause = f"is after last, {row.last}, so it is never met"
                yield Fault((name, index, "first"), cause)
    if branch.id == NEST and not any(spawn.first == 1 for spawn in branch.monsters):
        yield Fault(("monsters",), "needs one with first = 1, to lie in wait for the rune's bearer")
    deepest = _DEEPEST_NEST if branch.id == NEST else branch.depth
    for index, unique in enumerate(branch.uniques):
        if unique.first > deepest:
            cause = f"is below the branch's last level, {deepest}, so it is never met"
            yield Fault(("uniques", index, "first"), cause)
    for index, spawn in enumerate(branch.monsters):
        monster = content.monsters[spawn.monster]
        ways = {"flying"} if spawn.habitat == "lava" else {"flying", "swims"}
        if spawn.habitat and ways.isdisjoint(monster.traits):
            cause = f"{monster.id} cannot stay in {spawn.habitat} without the trait {max(ways)}"
            yield Fault(("monsters", index, "habitat"), cause, monster)
