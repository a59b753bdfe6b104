"""Monsters whose tricks could not work."""

from collections.abc import Iterator
from typing import Any

from crawl_py.content.brains import MARKED_ATTACKS
from crawl_py.content.catalogue import Content
from crawl_py.content.checks.fault import Fault
from crawl_py.content.creatures import Monster
from crawl_py.content.tricks import Signature, Tricks


def faults(content: Content, entry: Any) -> Iterator[Fault]:
    if isinstance(entry, Monster) and entry.tricks:
        yield from (fault.under("tricks") for fault in _tricks(content, entry, entry.tricks))


def _tricks(content: Content, monster: Monster, tricks: Tricks) -> Iterator[Fault]:
    if monster.brain in (None, "idle"):
        yield Fault((), "do nothing for a monster that never acts")
    for name in ("signature", "strikes", "leash", "swaps_out"):
        if getattr(tricks, name) and not monster.blows:
            yield Fault((name,), "does nothing for one that has no blows")
    if tricks.strikes and (monster.spells or monster.brain != "hunter"):
        yield Fault(("strikes",), "is its whole way of fighting: it takes no spells and no brain")
    has_anchored = any(spell.shape.anchored for spell in content.spells_of(monster))
    if tricks.strides and not (tricks.signature or has_anchored):
        yield Fault(("strides",), "needs a signature or an anchored spell")
    if tricks.signature:
        yield from (fault.under("signature") for fault in _signature(content, tricks.signature))


def _signature(content: Content, signature: Signature) -> Iterator[Fault]:
    if any(attack.name == signature.name for attack in MARKED_ATTACKS.values()):
        yield Fault(("name",), f"a brain's marked attack is called {signature.name!r} too")
    left = content.terrain[signature.leaves] if signature.leaves else None
    if left and (left.stairs or left.notable or left.water == "deep"):
        yield Fault(("leaves",), f"{left.id} cannot be laid down for a time", left)
