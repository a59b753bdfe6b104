"""Which patterns she has in each fight."""

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.patterns import MarkedPattern
from crawl_py.crawl.hellspider.history import Saga


def known_patterns(content: Content, saga: Saga) -> list[MarkedPattern]:
    """The oldest first. A second phase is not among them."""
    known = (p for p in content.patterns.values() if p.fight <= saga.row + 1 and not p.second_phase)
    return sorted(known, key=lambda pattern: (pattern.fight, pattern.id))


def new_patterns(content: Content, saga: Saga) -> list[MarkedPattern]:
    """A short Nest brings two in one fight, and a long one has fights that bring none."""
    old = known_patterns(content, evolve(saga, fight=saga.fight - 1)) if saga.fight > 1 else []
    return [pattern for pattern in known_patterns(content, saga) if pattern not in old]


def second_phase(content: Content, saga: Saga) -> MarkedPattern | None:
    phases = (p for p in content.patterns.values() if p.second_phase and p.fight <= saga.row + 1)
    return max(phases, key=lambda pattern: (pattern.fight, pattern.id), default=None)
