"""Random items, artefacts and gold."""

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item, egos_for
from crawl_py.core.rng import Rng

_OPENINGS = (
    "Ash", "Bram", "Cinder", "Dusk", "Ember", "Fen", "Gall", "Hoar", "Ink", "Lich", "Moth", "Pale",
    "Rook", "Salt", "Thorn", "Vesper",
)  # fmt: skip
_ENDINGS = (
    "bane", "bite", "call", "fall", "gleam", "grin", "heart", "knell", "ward", "whisper", "wick",
    "wind",
)  # fmt: skip
_FLAW_CHANCE = 45
_EGO_CHANCE = 12


def random_item(content: Content, rng: Rng, depth: int, category: str | None = None) -> Item:
    """An item for a level `depth` below the surface. Deeper gear is better made."""
    kinds = [k for k in content.items.values() if k.weight and category in (None, k.category)]
    kind = rng.weighted((k, k.weight) for k in [k for k in kinds if k.depth <= depth] or kinds)
    if kind.charges:
        return Item(kind.id, kind.charges.roll(rng))
    item = Item(kind.id)
    if kind.enchantable and not kind.enhances:
        plus = rng.below(2 + depth // 3 if kind.slot in ("weapon", "body") else 1 + depth // 5)
        branded = kind.weapon is not None and rng.chance(10 + 4 * depth)
        item = Item(kind.id, plus=plus, brand=rng.choice(list(content.brands)) if branded else None)
    if (egos := egos_for(kind, content.properties)) and rng.chance(_EGO_CHANCE + 2 * depth):
        item = with_ego(content, item, rng.choice(egos))
    return make_artefact(content, rng, item) if kind.slot and rng.chance(2 + depth) else item


def with_ego(content: Content, item: Item, ego: str) -> Item:
    """A weapon's brand, or armour's ego, in place of any that it had."""
    if ego in content.brands:
        return evolve(item, brand=ego)
    others = (extra for extra in item.properties if not content.properties[extra].slots)
    return evolve(item, properties=(ego, *others))


def pile_of_gold(rng: Rng, depth: int) -> Item:
    return Item("gold", rng.between(5, 15 + 2 * depth))


def make_artefact(content: Content, rng: Rng, item: Item) -> Item:
    """One with a flaw has an extra gift to make up for it. The two never concern the same thing."""
    flaws = sorted(key for key, extra in content.properties.items() if extra.opposes)
    flaw = [rng.choice(flaws)] if flaws and rng.chance(_FLAW_CHANCE) else []
    barred = {content.properties[key].opposes for key in flaw}
    egos = {key for key, extra in content.properties.items() if extra.slots}
    gifts = sorted(content.properties.keys() - {*flaws, *barred, *egos})
    chosen = rng.shuffled(gifts)[: rng.between(1, 2) + len(flaw)]
    bonus = rng.between(1, 3)  # Drawn for jewellery too: to skip it would change every seed.
    plus = item.plus + bonus if content.items[item.kind].enchantable else item.plus
    title = rng.choice(_OPENINGS) + rng.choice(_ENDINGS)
    return evolve(
        item, plus=plus, title=title, properties=(*item.properties, *sorted(chosen), *flaw)
    )
