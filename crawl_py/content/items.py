"""Kinds of item, and one item or stack of them."""

from collections.abc import Mapping
from typing import Literal

from attrs import field

from crawl_py.content import terms
from crawl_py.content.bends import Bends
from crawl_py.content.magic import Magic
from crawl_py.core.dice import Formula
from crawl_py.core.errors import unknown
from crawl_py.core.records import frozen
from crawl_py.core.schema import within
from crawl_py.core.words import to_id
from crawl_py.geometry.sight import SIGHT

LONGEST_INSCRIPTION = 40
ANY_ARTEFACT = "any artefact"  # As a monster's loot: a fixed one that is not in the game yet.

# What acquirement can offer.
Wish = Literal["weapon", "armour", "book", "artefact", "gold"]


@frozen(slots=True)
class Weapon:
    skill: terms.Skill
    damage: int
    accuracy: int
    delay: int
    verb: str = "hit"
    reach: int = field(default=1, validator=within(1, SIGHT))
    cleaves: bool = False  # It also hits every other foe beside its wielder.


@frozen(kw_only=True, slots=True)
class Bonuses:
    """What gear, an artefact's property or a species adds to a hero."""

    ac: int = 0
    ev: int = 0
    mr: int = 0
    mp: int = 0
    strength: int = 0
    intelligence: int = 0
    dexterity: int = 0
    regeneration: int = 0
    stealth: int = 0
    slaying: int = 0
    resist: terms.Resistances = field(factory=dict)
    traits: tuple[terms.Trait, ...] = ()
    enhances: tuple[terms.School, ...] = ()
    bends: Bends | None = None


@frozen(kw_only=True)
class Property(Bonuses):
    """One of a random artefact's. A flaw names the gift that it `opposes`.

    With `slots` it is an ego instead, which armour for those slots may have.
    """

    id: str
    name: str
    description: str
    opposes: str | None = None
    slots: tuple[terms.Slot, ...] = ()


@frozen(slots=True)
class Artefact:
    """A fixed artefact in words. Its `gist` goes after its name."""

    gist: str
    rule: str
    price: str = ""


@frozen(kw_only=True)
class ItemKind(Bonuses):
    """It lies about from level `depth` down, counted from the surface, as often as `weight`."""

    id: str
    name: str
    description: str
    category: terms.Category
    colour: terms.Colour = "lightgrey"
    weight: int = 10
    depth: int = 1
    slot: terms.Slot | None = None
    weapon: Weapon | None = None
    two_handed: bool = False
    encumbrance: int = 0
    is_disguise: bool = False  # The look of a potion or scroll that is not known yet.
    use: Magic | None = None
    charges: Formula | None = None  # For missiles, how many are found together.
    spells: tuple[str, ...] = ()
    artefact: Artefact | None = None  # A game has at most one of such a kind.
    offers: tuple[Wish, ...] = ()  # Its use offers one thing for each, and the user takes one.
    refines: bool = False  # Its use earns a refinement.
    price: int | None = None  # For one, or one charge. With 0, shops seldom stock it.
    showpiece: bool = False  # Shops of its category keep it for those who save up.

    @property
    def stacks(self) -> bool:
        return self.use is not None

    @property
    def enchantable(self) -> bool:
        return self.category in ("weapon", "armour")


@frozen(kw_only=True, slots=True)
class Brand:
    id: str
    element: terms.Element | None = None
    extra: int = 0
    venom: int = 0
    distorts: bool = False


@frozen(slots=True)
class Item:
    """A wand's `count` is its charges. A `discarded` item is not picked up again unasked."""

    kind: str
    count: int = 1
    plus: int = 0
    brand: str | None = None
    discarded: bool = False
    title: str | None = None  # An artefact's.
    properties: tuple[str, ...] = ()
    inscription: str = ""  # The player's own text.
    prize: int = 0  # To take it is to lose those elsewhere on its level that have this number too.


def parse_item(
    spec: str,
    kinds: Mapping[str, ItemKind],
    brands: Mapping[str, Brand],
    properties: Mapping[str, Property],
) -> Item:
    """Read an item as vaults and kits write it: `long sword plus:2 ego:flaming`, `... q:3`."""
    words = spec.split()
    kind = to_id(" ".join(word for word in words if ":" not in word))
    modifiers = dict(word.split(":", 1) for word in words if ":" in word)
    if kind not in kinds:
        raise ValueError(unknown("item", kind, kinds))
    if extra := modifiers.keys() - {"q", "plus", "ego"}:
        raise ValueError(unknown("item modifier", min(extra), ("q", "plus", "ego")))
    if kinds[kind].artefact:
        if modifiers:
            raise ValueError(f"{kind} is a fixed artefact, and takes no {min(modifiers)}:")
        return Item(kind, title=kinds[kind].name)
    brand, ego = modifiers.get("ego"), tuple[str, ...]()
    if brand is not None and brand not in brands:
        if kinds[kind].category != "armour":
            raise ValueError(unknown("brand", brand, brands))
        if brand not in (egos := egos_for(kinds[kind], properties)):
            raise ValueError(unknown(f"ego for {kind}", brand, egos))
        ego = (brand,)
        brand = None
    charges = kinds[kind].charges
    count = modifiers.get("q", str(max(1, charges.typical()) if charges else 1))
    plus = modifiers.get("plus", "0")
    if not (count.isdecimal() and plus.isdecimal() and int(count)):
        raise ValueError(f"q: and plus: take whole numbers in {spec!r}")
    return Item(kind, int(count), int(plus), brand, properties=ego)


def egos_for(kind: ItemKind, properties: Mapping[str, Property]) -> list[str]:
    if kind.category != "armour" or kind.artefact:
        return []
    return sorted(key for key, each in properties.items() if kind.slot in each.slots)
