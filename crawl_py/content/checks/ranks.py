"""Rules of rank that change nothing, or that no win could unlock."""

from collections.abc import Iterator
from typing import Any

from crawl_py.content.catalogue import Content
from crawl_py.content.checks.fault import Fault
from crawl_py.content.ranks import RankRule


def faults(content: Content, entry: Any) -> Iterator[Fault]:
    if not isinstance(entry, RankRule):
        return
    if entry == RankRule(
        id=entry.id, name=entry.name, description=entry.description, rank=entry.rank
    ):
        yield Fault((), "changes nothing: give it foes, plight, avengers or another such key")
    if entry.foes and not entry.foes.traits:
        yield Fault(("foes", "traits"), "needs at least one trait")
    if entry.rank > 1 and all(rule.rank != entry.rank - 1 for rule in content.ranks.values()):
        yield Fault(("rank",), f"no rule has rank {entry.rank - 1}, which comes before it")
