"""Which patterns she has in each fight, and what she can shoot."""

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Spell
from crawl_py.content.patterns import MarkedPattern
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.trackers.terms import Limb, LimbBrand

WEB_SPIT = "hellspider-web-spit"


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


def limb_spell(content: Content, limb: Limb, brand: LimbBrand) -> Spell:
    """That of a limb which spits or breathes."""
    return content.spells[f"hellspider-{brand}-{limb.partition('-')[2]}"]


def missiles(content: Content, saga: Saga) -> list[Spell]:
    spells = [
        limb_spell(content, limb, brand)
        for limb, brand in saga.offence.brands.items()
        if limb.endswith(("spit", "breath"))
    ]
    return [*spells, content.spells[WEB_SPIT]] if "web-spit" in saga.gifts else spells
