"""Portals that could not be entered, crossed or left."""

from collections.abc import Iterator
from typing import Any

from crawl_py.content.branches import Branch
from crawl_py.content.catalogue import Content
from crawl_py.content.checks.fault import Fault
from crawl_py.content.portals import Shift
from crawl_py.content.terms import NEST
from crawl_py.core.errors import unknown


def faults(content: Content, entry: Any) -> Iterator[Fault]:
    if not isinstance(entry, Branch):
        return
    if bool(entry.portal) != (entry.pool == "portal"):
        yield Fault(("pool",), 'pool = "portal" and the table portal go together')
    for name in ("parent", "instead_of"):
        if (other := content.branches.get(getattr(entry, name) or "")) and other.portal:
            yield Fault((name,), f"{other.id} is a portal, which closes", other)
    if entry.portal is None:
        return
    if entry.depth != 1:
        yield Fault(("depth",), "must be 1 for a portal")
    if entry.parent == NEST:
        yield Fault(("parent",), "no portal opens in the Nest, to be a refuge from the Hellspider")
    if entry.parent and content.branches[entry.parent].parent is None and entry.side_of == 1:
        yield Fault(("side_of",), "a portal opens on arrival, so not where the game begins")
    for index, shift in enumerate(entry.portal.shifts):
        for cause in _changes(content, shift):
            yield Fault(("portal", "shifts", index, "changes"), cause)
        gates = content.terrain[shift.gates] if shift.gates else None
        if gates and (gates.solid or gates.water == "deep"):
            yield Fault(("portal", "shifts", index, "gates"), f"nobody can stand on {gates.id}")


def _changes(content: Content, shift: Shift) -> Iterator[str]:
    for name in (*shift.changes, *shift.changes.values()):
        if name not in content.terrain:
            yield unknown("id", name, content.terrain)
        elif content.terrain[name].stairs or content.terrain[name].notable:
            yield f"{name} is a way out or a fixture, which no shift can make or take away"
