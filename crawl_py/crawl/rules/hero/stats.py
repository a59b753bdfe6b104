"""A hero's numbers, derived from level, skills and gear. Pure, so that gear can be compared."""

from collections import Counter
from collections.abc import Mapping, Sequence

from attrs import evolve, fields

from crawl_py.content.bends import Bends, combined
from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Blow
from crawl_py.content.items import Bonuses, Brand, Item, ItemKind, Weapon
from crawl_py.content.origins import Species, grown_blow
from crawl_py.content.terms import Element, Skill, Slot
from crawl_py.core.records import frozen
from crawl_py.crawl.components import Character, Inventory, Talent
from crawl_py.engine.components import Stats

_FISTS = Weapon("fighting", damage=3, accuracy=4, delay=10, verb="punch")
_SUMMED = [field.name for field in fields(Bonuses) if field.type is int]
_TRIAL = "?"  # A letter that no real item has.
_SLOT_ROOM: Mapping[Slot, int] = {"ring": 2}


@frozen
class HeroStats:
    stats: Stats
    talent: Talent
    max_hp: int
    max_mp: int
    attributes: tuple[int, int, int]  # Strength, intelligence, dexterity.


def hero_stats(
    content: Content, character: Character, skills: Mapping[Skill, int], pack: Inventory
) -> HeroStats:
    """`skills` are in tenths of a level."""
    skill, species, level = Counter(skills), content.species[character.species], character.level
    gear = [pack.items[letter] for letter in pack.equipped]
    kinds = [content.items[item.kind] for item in gear]
    # A species' attributes are already in the character's own.
    inborn = evolve(species, strength=0, intelligence=0, dexterity=0)
    bonus = _total([inborn, *worn_bonuses(content, pack)])
    innate = [character.strength, character.intelligence, character.dexterity]
    innate[innate.index(max(innate))] += level // 3 * 2  # The best grows every third level.
    added = bonus.strength, bonus.intelligence, bonus.dexterity
    strength, intelligence, dexterity = (max(1, a + b) for a, b in zip(innate, added, strict=True))

    weight = sum(kind.encumbrance for kind in kinds)
    # In tenths of EV. As in DCSS, it grows with the square of weight, and Str and skill ease it.
    burden = 4 * weight**2 * (450 - skill["armour"]) // (450 * (strength + 3))
    body = sum(kind.ac for kind in kinds if kind.slot == "body")
    plusses = sum(i.plus for i, kind in zip(gear, kinds, strict=True) if kind.category == "armour")
    # 5.5 HP a level. Each level of Fighting adds 1.5, plus an eleventh of the hero's level.
    hp = 9 + 11 * level // 2 + level * skill["fighting"] // 110 + 3 * skill["fighting"] // 20
    max_hp = max(1, hp * species.hp * (100 - character.withered) // 10_000)
    casting = skill["spellcasting"] // 10
    max_mp = max(0, 1 + level + casting + min(8, casting, level) // 2 + bonus.mp)
    stats = Stats(
        hd=level,
        ac=max(
            0,
            bonus.ac + plusses + body * skill["armour"] // 190 + species.ac_per_level * level // 10,
        ),
        ev=max(1, (100 + skill["dodging"] * (7 + dexterity) // 22 - burden) // 10 + bonus.ev),
        mr=max(0, 3 * level + bonus.mr),
        blows=tuple(grown_blow(blow, level) for blow in species.blows),
        resist=bonus.resist,
        resist_scale="hero",
        traits=("opens-doors", *bonus.traits),
        regeneration=25 + max_hp // 3 + bonus.regeneration,
        stealth=skill["stealth"] // 4 - burden // 5 + bonus.stealth,
        heroic=True,
    )
    stats = _armed(
        content, stats, wielded(content, pack), skill, (strength, dexterity, bonus.slaying)
    )
    talent = Talent(
        skills=dict(skills), intelligence=intelligence, penalty=2 * burden, enhancers=bonus.enhances
    )
    return HeroStats(stats, talent, max_hp, max_mp, (strength, intelligence, dexterity))


def worn_bonuses(content: Content, pack: Inventory) -> list[Bonuses]:
    """The kind of each item in use, and its ego and properties."""
    bonuses: list[Bonuses] = []
    for item in map(pack.items.__getitem__, pack.equipped):
        bonuses.append(content.items[item.kind])
        if item.properties:
            bonuses += map(content.properties.__getitem__, item.properties)
    return bonuses


def bends_of(content: Content, character: Character, pack: Inventory) -> Bends | None:
    parts = content.species[character.species], *worn_bonuses(content, pack)
    return combined([part.bends for part in parts if part.bends])


def _total(parts: Sequence[Bonuses]) -> Bonuses:
    resist: Counter[Element] = Counter()
    for part in parts:
        resist.update(part.resist)
    sums = {name: sum(getattr(part, name) for part in parts) for name in _SUMMED}
    traits = tuple(trait for part in parts for trait in part.traits)
    enhances = tuple(school for part in parts for school in part.enhances)
    return Bonuses(resist=dict(resist), traits=traits, enhances=enhances, bends=None, **sums)


def wielded(content: Content, pack: Inventory) -> tuple[Item, Weapon]:
    for item in map(pack.items.__getitem__, pack.equipped):
        if weapon := content.items[item.kind].weapon:
            return item, weapon
    return Item(""), _FISTS


def _armed(
    content: Content,
    stats: Stats,
    held: tuple[Item, Weapon],
    skill: Counter[Skill],
    might: tuple[int, int, int],
) -> Stats:
    """Add the weapon's blow. A bow's grows with dexterity, and any other's with strength."""
    (item, weapon), (strength, dexterity, slaying) = held, might
    trained, fighting, shoots = skill[weapon.skill], skill["fighting"], weapon.skill == "bows"
    # Three multipliers: 1 at an attribute of 10, 2 at weapon skill 20, and 2 at Fighting 30.
    attribute, whole = dexterity if shoots else strength, 40 * 200 * 300
    scaled = weapon.damage * (30 + attribute) * (200 + trained) * (300 + fighting)
    damage = max(1, (scaled + whole // 2) // whole + item.plus + slaying)
    brand = content.brands.get(item.brand or "") or Brand(id="")
    blow = Blow(
        damage,
        weapon.verb,
        brand.element,
        brand.extra,
        brand.venom,
        distorts=brand.distorts,
        weapon="missile" if shoots else "fast" if weapon.accuracy >= weapon.damage else "hard",
    )
    return evolve(
        stats,
        blows=(blow, *stats.blows),
        accuracy=28
        + dexterity // 2
        + (trained + fighting) // 40
        + weapon.accuracy
        + item.plus
        + slaying,
        delay=max(weapon.delay // 2, weapon.delay - trained // 20),
        reach=weapon.reach,
        stab=5 + skill["stealth"] // 40 if weapon.skill == "short-blades" else 3,
        traits=(*stats.traits, "cleaves") if weapon.cleaves else stats.traits,
    )


def fits(species: Species, kind: ItemKind) -> bool:
    too_heavy = kind.category == "armour" and kind.encumbrance > species.heaviest_armour
    return kind.slot is not None and kind.slot not in species.cannot_wear and not too_heavy


def displaced_by(content: Content, pack: Inventory, letter: str) -> list[str]:
    """What must come off first: the longest worn of a full slot, and whatever needs the hands."""
    new = content.items[pack.items[letter].kind]
    worn = {key: content.items[pack.items[key].kind] for key in pack.equipped if key != letter}
    rivals = [key for key, kind in worn.items() if kind.slot == new.slot]
    hands = [
        key
        for key, kind in worn.items()
        if (new.two_handed and kind.slot == "shield") or (kind.two_handed and new.slot == "shield")
    ]
    return (rivals[:1] if new.slot and len(rivals) >= _SLOT_ROOM.get(new.slot, 1) else []) + hands


def wearing(content: Content, pack: Inventory, letter: str) -> Inventory:
    off = [*displaced_by(content, pack, letter), letter]
    return Inventory(pack.items, (*(worn for worn in pack.equipped if worn not in off), letter))


def trying_on(content: Content, pack: Inventory, item: Item) -> Inventory:
    """With an item in use that may not be in the pack at all."""
    return wearing(content, evolve(pack, items={**pack.items, _TRIAL: item}), _TRIAL)
