"""The part of an item's page that tells what rules it bends, and draws what it would change."""

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item, ItemKind
from crawl_py.core.words import listed, sentence
from crawl_py.crawl.components import Inventory
from crawl_py.crawl.magic.reach import technique_of
from crawl_py.crawl.messages.diagrams import diagram, side_by_side, technique_diagram
from crawl_py.crawl.messages.gear import numbers_of
from crawl_py.crawl.rules.hero.stats import bends_of, trying_on, wielded
from crawl_py.crawl.view import View
from crawl_py.ui.paint import Text


def artefact_lines(kind: ItemKind) -> Text:
    if not (artefact := kind.artefact):
        return []
    lines: Text = [(f"Rule: {artefact.rule}", "lightgreen")]
    lines += [(f"Price: {artefact.price}", "lightred")] if artefact.price else []
    lines += [f"{sentence(numbers)}."] if (numbers := numbers_of(kind)) else []
    return [*lines, ""]


def content_with(view: View, item: Item) -> Content:
    """The hero's spells and techniques, as they are or would be with the item in use."""
    return view.content.bent(bends_of(view.content, view.character, _pack_with(view, item)))


def changes_by(view: View, item: Item) -> Text:
    """Each of the hero's shapes that the item changes, without it and with it."""
    pack = _pack_with(view, item)
    others = evolve(pack, equipped=tuple(k for k in pack.equipped if pack.items[k] != item))
    before, after = (
        view.content.bent(bends_of(view.content, view.character, each))
        for each in (others if pack is view.pack else view.pack, pack)
    )
    if before is after:
        return []
    pictures = {
        spell.name: [diagram(c, c.spells[spell.id], view.power(spell)) for c in (before, after)]
        for spell in map(after.spells.__getitem__, view.book.memorised.values())
    }
    technique = technique_of(after, pack)
    if technique and not view.content.items[item.kind].weapon:  # A weapon's page has its own.
        both = before.techniques[technique.id], technique
        pictures[technique.name] = [technique_diagram(each) for each in both]
    lines = _overridden(view, after, pack)
    for name, (old, new) in pictures.items():
        if old != new:
            lines += ["", (f"{name}, without it and with it", "yellow"), *side_by_side(old, new)]
    return lines


def _overridden(view: View, content: Content, pack: Inventory) -> Text:
    skill, keys = wielded(content, pack)[1].skill, content.bends.replaced if content.bends else []
    taken = map(content.refinements.__getitem__, view.refinements.taken)
    lost = [r.name for r in taken if skill in r.techniques and r.replaced.keys() & keys]
    return [(f"With this gear, you go without {listed(lost)}.", "lightred")] if lost else []


def _pack_with(view: View, item: Item) -> Inventory:
    is_in_use = item in map(view.pack.items.get, view.pack.equipped)
    return view.pack if is_in_use else trying_on(view.content, view.pack, item)
