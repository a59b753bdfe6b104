"""Kinds of item, and one item or stack of them."""

from collections.abc import Mapping

from attrs import field

from crawl_py.content import terms
from crawl_py.content.magic import Magic
from crawl_py.core.dice import Formula
from crawl_py.core.errors import unknown
from crawl_py.core.records import frozen
from crawl_py.core.schema import within
from crawl_py.core.words import to_id
from crawl_py.geometry.sight import SIGHT

LONGEST_INSCRIPTION = 40


@frozen
class Weapon:
    skill: terms.Skill
    damage: int
    accuracy: int
    delay: int
    verb: str = "hit"
    reach: int = field(default=1, validator=within(1, SIGHT))
    cleaves: bool = False  # It also hits every other foe beside its wielder.


@frozen(kw_only=True)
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


@frozen(kw_only=True)
class Property(Bonuses):
    """One of an artefact's. A flaw names the gift that it `opposes`."""

    id: str
    name: str
    description: str
    opposes: str | None = None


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

    @property
    def stacks(self) -> bool:
        return self.use is not None

    @property
    def enchantable(self) -> bool:
        return self.category in ("weapon", "armour")


@frozen(kw_only=True)
class Brand:
    id: str
    element: terms.Element | None = None
    extra: int = 0
    venom: int = 0
    distorts: bool = False


@frozen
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


def parse_item(spec: str, kinds: Mapping[str, ItemKind], brands: Mapping[str, Brand]) -> Item:
    """Read an item as vaults and kits write it: `long sword plus:2 ego:flaming`, `... q:3`."""
    words = spec.split()
    kind = to_id(" ".join(word for word in words if ":" not in word))
    modifiers = dict(word.split(":", 1) for word in words if ":" in word)
    if kind not in kinds:
        raise ValueError(unknown("item", kind, kinds))
    if extra := modifiers.keys() - {"q", "plus", "ego"}:
        raise ValueError(unknown("item modifier", min(extra), ("q", "plus", "ego")))
    if (brand := modifiers.get("ego")) is not None and brand not in brands:
        raise ValueError(unknown("brand", brand, brands))
    charges = kinds[kind].charges
    count = modifiers.get("q", str(max(1, charges.typical()) if charges else 1))
    plus = modifiers.get("plus", "0")
    if not (count.isdecimal() and plus.isdecimal() and int(count)):
        raise ValueError(f"q: and plus: take whole numbers in {spec!r}")
    return Item(kind, int(count), int(plus), brand)
