"""Fixed artefacts, egos and bends that could not work."""

from collections.abc import Iterator

from crawl_py.content.bends import Bends, bent_technique
from crawl_py.content.catalogue import Content
from crawl_py.content.checks import magic
from crawl_py.content.checks.fault import Fault
from crawl_py.content.items import Bonuses, ItemKind, Property


def faults(content: Content, entry: object) -> Iterator[Fault]:
    if isinstance(entry, ItemKind) and entry.artefact:
        if not entry.slot:
            yield Fault(("artefact",), "is only for what is worn or wielded")
        if entry.weight:
            yield Fault(("weight",), "must be 0: a fixed artefact is never common loot")
    if isinstance(entry, Property) and entry.slots:
        yield from _ego(content, entry)
    if isinstance(entry, Bonuses) and entry.bends:
        yield from (fault.under("bends") for fault in _bends(content, entry, entry.bends))


def _ego(content: Content, ego: Property) -> Iterator[Fault]:
    covered = {kind.slot for kind in content.items.values() if kind.category == "armour"}
    if bare := [slot for slot in ego.slots if slot not in covered]:
        yield Fault(("slots",), f"an ego is for armour, and none has the slot {bare[0]}")
    if ego.opposes:
        yield Fault(("opposes",), "is for a random artefact's flaw, which has no slots")
    if ego.id in content.brands:
        yield Fault((), "a brand has this id too, and ego: names both")


def _bends(content: Content, owner: Bonuses, bends: Bends) -> Iterator[Fault]:
    if bends == Bends():
        yield Fault((), "is empty, so it changes nothing")
    if bends.technique and not (isinstance(owner, ItemKind) and owner.weapon):
        yield Fault(("technique",), "is only for a weapon")
    if bends.replaced:  # These keys are the same in every technique, so one will do.
        bent = bent_technique(next(iter(content.techniques.values())), bends)
        yield from (
            fault for fault in magic.faults(content, bent) if fault.key[0] in bends.replaced
        )
