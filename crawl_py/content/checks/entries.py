"""Items, monsters and backgrounds whose keys contradict each other or the rules."""

from collections.abc import Iterator, Mapping
from string import ascii_letters
from typing import Any

from crawl_py.content.catalogue import Content
from crawl_py.content.checks.fault import Fault
from crawl_py.content.checks.limits import MILLION
from crawl_py.content.creatures import Monster, ResistScale
from crawl_py.content.items import ANY_ARTEFACT, Bonuses, Brand, ItemKind, Property
from crawl_py.content.magic import Spell
from crawl_py.content.origins import Background
from crawl_py.content.places import Terrain
from crawl_py.content.techniques import TechniqueKind
from crawl_py.content.terms import START_BRANCHES, Category
from crawl_py.core.errors import unknown

_MOST_OFFERS = 10
_TOP_PLUS = 100
HELPLESS_FOR_GOOD = "a hero who is helpless for good could never act; use a status"

# What each category of item cannot work without.
_NEEDS: Mapping[Category, tuple[str, ...]] = {
    "weapon": ("slot", "weapon"),
    "armour": ("slot",),
    "jewellery": ("slot",),
    "missile": ("use",),
    "potion": ("use",),
    "scroll": ("use",),
    "wand": ("use",),
    "book": ("spells",),
}

# The rules place these entries by id, so one that replaces them must keep these keys as they are.
_FOOTING = ("solid", "water", "stairs", "opens_to", "closes_to", "barred")
_FIXED_KEYS: Mapping[type, Mapping[str, tuple[str, ...]]] = {
    Terrain: {
        "floor": (*_FOOTING, "opaque", "hazard", "trap", "snare"),
        "unseen": (*_FOOTING, "opaque", "hazard", "trap", "snare", "notable"),
        **dict.fromkeys(("rock", "permarock", "closed-door", "open-door", "shop", "web"), _FOOTING),
        **dict.fromkeys(("stairs-up", "stairs-down", "exit", "hatch-up", "hatch-down"), _FOOTING),
        "webbed-stairs": ("stairs",),
    },
    Monster: {
        **dict.fromkeys(("wisp", "orb", "prism", "battlesphere"), ("brain", "traits")),
        "hellspider": ("brain", "traits", "hd", "hp", "ac", "ev", "mr", "blows", "resist"),
    },
    ItemKind: {
        "gold": ("category", "use", "slot", "spells"),
        "gossamer-rune": ("category", "use", "slot", "spells"),
    },
}


def replacement_faults(entry: Any, original: Any) -> Iterator[Fault]:
    for name in _FIXED_KEYS.get(type(entry), {}).get(entry.id, ()):
        if getattr(entry, name) != getattr(original, name):
            yield Fault((name,), f"must be as in the built-in {entry.id}, which the rules rely on")


def faults(content: Content, entry: Any) -> Iterator[Fault]:
    if isinstance(entry, Bonuses) and "helpless" in entry.traits:
        yield Fault(("traits",), HELPLESS_FOR_GOOD)
    match entry:
        case ItemKind():
            yield from _item(content, entry)
        case Monster():
            yield from _monster(content, entry)
        case Background():
            yield from _background(content, entry)
        case ResistScale():
            yield from _scale(entry)
        case Property(opposes=str(gift)) if gift not in content.properties:
            yield Fault(("opposes",), unknown("id", gift, content.properties))
        case Brand() if entry.extra and not entry.element:
            yield Fault(("extra",), "needs an element")
        case TechniqueKind() if entry.id not in (skills := _weapon_skills(content)):
            yield Fault((), unknown("weapon skill", entry.id, skills))
        case Spell() if entry.id in content.items:
            yield Fault((), "an item has this id too, and wounds are told by id")


def _weapon_skills(content: Content) -> list[str]:
    """Bare hands use Fighting."""
    return sorted({"fighting", *(k.weapon.skill for k in content.items.values() if k.weapon)})


def _item(content: Content, kind: ItemKind) -> Iterator[Fault]:
    if kind.is_disguise:
        if kind.category not in ("potion", "scroll"):
            yield Fault(("is_disguise",), "is only for potions and scrolls")
        if kind.weight:
            yield Fault(("weight",), "must be 0: a disguise is never found as itself")
        return
    for name in _NEEDS.get(kind.category, ()):
        if not getattr(kind, name):
            yield Fault((name,), f"is missing, and no {kind.category} works without it")
    if bool(kind.weapon) != (kind.slot == "weapon"):
        yield Fault(("slot",), 'slot = "weapon" and the key weapon go together')
    if kind.slot and kind.use:
        yield Fault(("use",), "what is worn or wielded cannot be used up")
    for name in ("offers", "refines"):
        if getattr(kind, name) and not kind.use:
            yield Fault((name,), "does nothing without a use; write use.effects = []")
    if len(kind.offers) > _MOST_OFFERS:
        yield Fault(("offers",), f"takes at most {_MOST_OFFERS}")
    if kind.price is not None and not 0 <= kind.price <= MILLION:
        yield Fault(("price",), f"must be from 0 to {MILLION}")
    if kind.showpiece and kind.category in ("gold", "rune"):
        yield Fault(("showpiece",), f"no shop sells {kind.category}")
    if kind.charges and not kind.charges.bounds()[0]:
        yield Fault(("charges",), "can roll 0; it must be at least 1")
    if not kind.weight and kind.category in _NEEDS and not _is_found(content, kind.category):
        yield Fault(("weight",), f"shops and vaults need some {kind.category} with a weight")
    if kind.id in content.spells:
        yield Fault((), "a spell has this id too, and wounds are told by id")


def _is_found(content: Content, category: Category) -> bool:
    return any(kind.weight and kind.category == category for kind in content.items.values())


def item_list_faults(content: Content, specs: tuple[str, ...], *key: str | int) -> Iterator[Fault]:
    named = ((n, content.item(spec)) for n, spec in enumerate(specs) if spec != ANY_ARTEFACT)
    for index, item in named:
        kind, place = content.items[item.kind], (*key, index)
        if kind.is_disguise:
            yield Fault(place, f"{kind.id} is only the look of an unknown item", kind)
        if item.plus and not kind.enchantable:
            cause = f"plus: does nothing to {kind.id}, which is no weapon or armour"
            yield Fault(place, cause, kind)
        if item.brand and not kind.weapon:
            yield Fault(place, f"ego: does nothing to {kind.id}, which is no weapon", kind)
        if item.plus > _TOP_PLUS or item.count > MILLION:
            yield Fault(place, f"plus: is at most {_TOP_PLUS}, and q: at most {MILLION}")


def _monster(content: Content, monster: Monster) -> Iterator[Fault]:
    yield from item_list_faults(content, monster.loot, "loot")
    yield from item_list_faults(content, monster.spoils, "spoils")
    if monster.id == "player":
        yield Fault((), "this id is the hero's own")
    if monster.brain in ("wisp", "orb", "sphere") and monster.speed < 10:
        yield Fault(("speed",), "must be at least 10, or it never moves")
    if "cleaves" in monster.traits and not monster.blows:
        yield Fault(("traits",), "cleaves does nothing for one that has no blows")
    if monster.glyph == " ":
        yield Fault(("glyph",), "must not be blank")
    if monster.brain == "wanderer":
        yield Fault(("brain",), "a wanderer would never fight; see a branch's wander_chance")
    if monster.spells and monster.brain in ("idle", "stalker"):
        yield Fault(("spells",), f"the brain {monster.brain!r} never casts")
    if monster.heads and not monster.heads.cut_by:
        yield Fault(("heads", "cut_by"), "is empty, so no head can be cut")
    for index, follower in enumerate(monster.band):
        if not follower.count.bounds()[1]:
            yield Fault(("band", index, "count"), "is always 0, so none ever comes")


def _background(content: Content, background: Background) -> Iterator[Fault]:
    for start, kit in background.kits.items():
        if start not in START_BRANCHES:
            yield Fault(("kits", start), unknown("start", start, START_BRANCHES))
        yield from item_list_faults(content, kit.items, "kits", start, "items")
        for name in ("items", "spells"):
            if len(getattr(kit, name)) > len(ascii_letters):
                yield Fault(("kits", start, name), f"a hero has letters for {len(ascii_letters)}")
    for start in START_BRANCHES:
        if start not in background.kits:
            yield Fault(("kits", start), f"is missing, and --start {start} needs it")


def _scale(scale: ResistScale) -> Iterator[Fault]:
    cause = "needs a percentage for at least one pip"
    if not scale.default:
        yield Fault(("default",), cause)
    for element, steps in scale.elements.items():
        if not steps:
            yield Fault(("elements", element), cause)
