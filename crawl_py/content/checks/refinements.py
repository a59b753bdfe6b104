"""Refinements that do nothing, or that break their spell in any set that a hero could hold."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations

from crawl_py.content.catalogue import Content
from crawl_py.content.checks import magic
from crawl_py.content.checks.fault import Fault
from crawl_py.content.magic import Spell
from crawl_py.content.refinements import Refinement, refined_spell, refined_technique
from crawl_py.core.schema import BadKey, key_path
from crawl_py.core.words import listed, tag_of

MOST_FOR_A_SPELL = 12  # Every set of them is checked, and each one more may double the sets.


def faults(content: Content, entry: object) -> Iterator[Fault]:
    if not isinstance(entry, Refinement):
        return
    if entry.id in entry.excludes:
        yield Fault(("excludes",), "a refinement cannot exclude itself")
    spell = content.spells[entry.spell] if entry.spell else None
    bases = [spell] if spell else [content.techniques[each] for each in entry.techniques]
    changes = (getattr(base, k) != value for base in bases for k, value in entry.replaced.items())
    enlarges = entry.adds and any(entry.adds.enlarge(content.techniques[t]) for t in entry.subjects)
    if not (entry.before or entry.after or enlarges or any(changes)):
        yield Fault((), f"changes nothing in {listed(entry.subjects)}")
    yield from _of_spell(content, entry, spell) if spell else _of_techniques(content, entry)


def _of_techniques(content: Content, refinement: Refinement) -> Iterator[Fault]:
    """A technique's keys do not bear on each other, so what is sound alone is sound in any set."""
    try:
        refined = refined_technique(content.techniques[refinement.techniques[0]], [refinement])
    except BadKey as error:
        yield Fault(tuple(error.path), str(error))
    else:
        yield from (f for f in magic.faults(content, refined) if f.key[0] in refinement.replaced)


def _of_spell(content: Content, refinement: Refinement, spell: Spell) -> Iterator[Fault]:
    if spell.innate:
        yield Fault(("spell",), f"{spell.id} is innate, so no hero can learn it")
    if spell.shape.delayed and refinement.shape and type(refinement.shape) is not type(spell.shape):
        cause = f"must stay {tag_of(type(spell.shape))}, since an earlier cast may still be at work"
        yield Fault(("shape", "kind"), cause)
    others = [r for r in _by_spell(content)[spell.id] if r != refinement]
    if len(others) >= MOST_FOR_A_SPELL:
        yield Fault(("spell",), f"{spell.id} has more than the limit of {MOST_FOR_A_SPELL}")
    for partners in _allowed_sets([r for r in others if not r.clashes_with(refinement)]):
        ids = frozenset(partner.id for partner in partners)
        fault = _first_fault(content, spell.id, ids | {refinement.id})
        # If the partners are faulty without it, the blame is theirs.
        if fault and not (ids and _first_fault(content, spell.id, ids)):
            yield _blamed(fault, refinement, spell, partners)


@lru_cache(maxsize=1)
def _by_spell(content: Content) -> Mapping[str | None, list[Refinement]]:
    groups = defaultdict[str | None, list[Refinement]](list)
    for refinement in content.refinements.values():
        groups[refinement.spell].append(refinement)
    return groups


def _allowed_sets(refinements: list[Refinement]) -> Iterator[tuple[Refinement, ...]]:
    """The smallest first, so that a fault names no more of them than it must."""
    for size in range(len(refinements) + 1):
        for some in combinations(refinements, size):
            if not any(one.clashes_with(other) for one, other in combinations(some, 2)):
                yield some


@lru_cache(maxsize=1 << MOST_FOR_A_SPELL)
def _first_fault(content: Content, spell: str, ids: frozenset[str]) -> Fault | None:
    try:
        refined = refined_spell(content.spells[spell], (content.refinements[n] for n in ids))
        return next(magic.faults(content, refined), None)
    except BadKey as error:
        return Fault(tuple(error.path), str(error))


def _blamed(
    fault: Fault, refinement: Refinement, spell: Spell, partners: tuple[Refinement, ...]
) -> Fault:
    """A fault of the refined spell, at the key of the refinement that brought it."""
    if partners:
        names = listed(partner.id for partner in partners)
        cause = f"with {names}, {spell.id}.{key_path(fault.key)}: {fault.cause}"
        return Fault((), f"{cause}. Change one, or add it to excludes")
    match fault.key:
        case ["effects", int(index), *rest]:
            own = spell.effects if refinement.effects is None else refinement.effects
            parts = {"before": refinement.before, "effects": own, "after": refinement.after}
            key, place = [(k, n) for k, part in parts.items() for n in range(len(part))][index]
            if getattr(refinement, key):
                return fault._replace(key=(key, place, *rest))
        case [key, *_] if key in refinement.replaced:
            return fault
    return Fault((), f"with it, {spell.id}.{key_path(fault.key)}: {fault.cause}")
