"""Branches in words: where each opens, and what lies down each way of a fork."""

from collections.abc import Sequence

from crawl_py.content.branches import DRAWN_FROM_POOL, Branch
from crawl_py.content.catalogue import Content
from crawl_py.core.words import counted, listed, plural, sentence
from crawl_py.crawl.messages.grammar import Narrator
from crawl_py.crawl.route.events import ForkReached, WaysClosed, WayShown
from crawl_py.crawl.route.model import Gate
from crawl_py.crawl.view import View
from crawl_py.engine.events import Event
from crawl_py.engine.log import Message
from crawl_py.geometry.point import Point

_FOES_NAMED = 3


def tell_ways(voice: Narrator, event: Event) -> Message | None:
    content = voice.content
    match event:
        case ForkReached() if voice.is_you(event.actor):
            ways = _either(content, event.branches)
            return Message(f"The way forks on this level: {ways}. Ctrl-O compares them.", "omen")
        case WayShown() if voice.is_you(event.actor):
            return Message(" ".join(_way_lines(content, event.gate, event.sides)), "good")
        case WaysClosed() if voice.is_you(event.actor):
            return Message(f"Above you, the way to {_either(content, event.branches)} falls in.")
    return None


def _either(content: Content, branches: Sequence[str]) -> str:
    return " or ".join(content.branches[branch].title for branch in branches)


def way_lines(view: View, gate: Gate) -> list[str]:
    return _way_lines(view.content, gate, view.route.side_gates(view.content, gate.inner.branch))


def lines_for_stairs(view: View, cell: Point) -> list[str]:
    """Nothing, unless the cell is one way of a fork."""
    ways = view.route.fork_on(view.place)
    into = view.chart_of(view.place).entrances.get(cell) if ways else None
    for gate in ways:
        if gate.inner.branch == into:
            rivals = [rival.inner.branch for rival in view.route.rivals_of(gate)]
            closes = f"Taking it closes the way to {_either(view.content, rivals)}."
            return ["", *way_lines(view, gate), closes]
    return []


def _way_lines(content: Content, gate: Gate, sides: Sequence[Gate]) -> list[str]:
    branch = content.branches[gate.inner.branch]
    asides = []
    for side in sides:
        inner = content.branches[side.inner.branch]
        asides.append(f"{inner.title} ({_ground(inner)}), off level {side.outer.depth}")
    return [
        f"Ground: {counted(branch.depth, 'level')} of {_ground(branch)}.",
        f"Foes: {_foes(content, branch)}.",
        f"Side branch: {'; '.join(asides) or 'none'}.",
        *([f"Prize, at the bottom: {content.item_name(gate.prize)}."] if gate.prize else []),
    ]


def _ground(branch: Branch) -> str:
    return branch.ground_in_brief or listed(list(dict.fromkeys(branch.layouts)))


def _foes(content: Content, branch: Branch) -> str:
    commonest = sorted(branch.monsters, key=lambda spawn: -spawn.weight)[:_FOES_NAMED]
    names = [plural(content.monsters[spawn.monster].name) for spawn in commonest]
    return branch.foes_in_brief or (listed(names) if names else "none")


def summary(content: Content, branch: Branch) -> str:
    """What is true of it in every game, and so gives away nothing that a seed has drawn."""
    twin = content.branches[branch.instead_of or branch.id]
    text = f"{sentence(branch.title)}: {counted(branch.depth, 'level')}, entered from "
    text += _way_in(content, twin) + "."
    ways = [twin.id, *(b.id for b in content.branches.values() if b.instead_of == twin.id)]
    if len(ways) > 1:
        text += f" A game takes {_either(content, ways)}."
    if branch.pool:
        size = sum(other.pool == branch.pool for other in content.branches.values())
        text += f" A game has {min(size, DRAWN_FROM_POOL[branch.pool])} of the {size} of its kind."
    return text


def _way_in(content: Content, branch: Branch) -> str:
    if branch.parent is None:
        return "the surface"
    span = f"{branch.side_of}-{branch.side_until}" if branch.side_until else branch.side_of
    hosts = (b for b in content.branches.values() if branch.parent in (b.id, b.instead_of))
    return " or ".join(f"{host.name}:{span or host.depth}" for host in hosts)
