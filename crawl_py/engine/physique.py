"""A hero's numbers, derived from level, skills and gear. Pure, so that gear can be compared."""

from collections import Counter
from collections.abc import Mapping, Sequence

from attrs import evolve, frozen

from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Blow
from crawl_py.content.items import Item, Weapon
from crawl_py.content.terms import Element, Skill, Slot
from crawl_py.engine.components import Character, Inventory, Stats, Talent

_FISTS = Weapon("fighting", damage=3, accuracy=4, delay=10, verb="punch")
_SLOT_ROOM: Mapping[Slot, int] = {"ring": 2}


@frozen
class Physique:
    stats: Stats
    talent: Talent
    max_hp: int
    max_mp: int
    attributes: tuple[int, int, int]  # Strength, intelligence, dexterity.


def physique(
    content: Content, character: Character, skills: Mapping[Skill, int], pack: Inventory
) -> Physique:
    """`skills` are in tenths of a level."""
    skill = Counter(skills)
    gear = [pack.items[letter] for letter in pack.equipped]
    kinds = [content.items[item.kind] for item in gear]
    level = character.level
    innate = [character.strength, character.intelligence, character.dexterity]
    innate[innate.index(max(innate))] += level // 3 * 2
    strength = innate[0] + sum(kind.strength for kind in kinds)
    intelligence = innate[1] + sum(kind.intelligence for kind in kinds)
    dexterity = innate[2]

    # In tenths of a point of EV.
    weight = sum(kind.encumbrance for kind in kinds)
    burden = 4 * weight**2 * (450 - skill["armour"]) // (450 * (strength + 3))
    body = sum(kind.ac for kind in kinds if kind.slot == "body")
    plusses = sum(i.plus for i, kind in zip(gear, kinds, strict=True) if kind.category == "armour")
    resist: Counter[Element] = Counter()
    for kind in kinds:
        resist.update(kind.resist)

    max_hp = 9 + 11 * level // 2 + level * skill["fighting"] // 140 + 3 * skill["fighting"] // 20
    casting = skill["spellcasting"] // 10
    max_mp = 1 + level + casting + min(8, casting, level) // 2 + sum(kind.mp for kind in kinds)
    blow, accuracy, delay = _attack(content, gear, skill, strength, dexterity)
    dodging = skill["dodging"] * (7 + dexterity) // 22
    stats = Stats(
        hd=level,
        ac=sum(kind.ac for kind in kinds) + plusses + body * skill["armour"] // 220,
        ev=max(1, (100 + dodging - burden) // 10 + sum(kind.ev for kind in kinds)),
        mr=3 * level + sum(kind.mr for kind in kinds),
        accuracy=accuracy,
        delay=delay,
        blows=(blow,),
        resist=dict(resist),
        resist_scale="hero",
        traits=("opens-doors", *(trait for kind in kinds for trait in kind.traits)),
        regeneration=25 + max_hp // 3 + sum(kind.regeneration for kind in kinds),
        stealth=skill["stealth"] // 5 - burden // 5,
        heroic=True,
    )
    talent = Talent(
        skills=dict(skills),
        intelligence=intelligence,
        penalty=2 * burden,
        enhancers=tuple(school for kind in kinds for school in kind.enhances),
    )
    return Physique(stats, talent, max_hp, max_mp, (strength, intelligence, dexterity))


def _attack(
    content: Content, gear: Sequence[Item], skill: Counter[Skill], strength: int, dexterity: int
) -> tuple[Blow, int, int]:
    """A hero's blow, its accuracy and its delay."""
    held = next((item for item in gear if content.items[item.kind].weapon), Item(""))
    weapon = (held.kind and content.items[held.kind].weapon) or _FISTS
    trained, fighting = skill[weapon.skill], skill["fighting"]
    scaled = weapon.damage * (30 + strength) * (350 + trained) * (450 + fighting)
    damage = (scaled + 3_150_000) // (40 * 350 * 450) + held.plus
    blow = Blow(damage, weapon.verb, weapon="fast" if weapon.accuracy >= weapon.damage else "hard")
    if brand := content.brands.get(held.brand or ""):
        blow = evolve(
            blow, brand=brand.element, extra=brand.extra, venom=brand.venom, distorts=brand.distorts
        )
    accuracy = 18 + dexterity // 2 + (trained + fighting) // 15 + weapon.accuracy + held.plus
    return blow, accuracy, max(weapon.delay // 2, weapon.delay - trained // 20)


def displaced_by(content: Content, pack: Inventory, letter: str) -> list[str]:
    """What must come off before this item goes on: the longest worn, if the slot is full."""
    slot = content.items[pack.items[letter].kind].slot
    rivals = [worn for worn in pack.equipped if content.items[pack.items[worn].kind].slot == slot]
    return rivals[:1] if slot and len(rivals) >= _SLOT_ROOM.get(slot, 1) else []


def wearing(content: Content, pack: Inventory, letter: str) -> Inventory:
    off = [*displaced_by(content, pack, letter), letter]
    return Inventory(pack.items, (*(worn for worn in pack.equipped if worn not in off), letter))
