"""What the bot does in quiet moments: gear, scrolls and spells."""

from attrs import evolve

from crawl_py.content.items import Item
from crawl_py.engine.commands import Command, Drop, Equip, Memorise, PickUp
from crawl_py.engine.components import Inventory
from crawl_py.engine.growth import free_spell_levels
from crawl_py.engine.odds import CERTAIN, miscast_chance
from crawl_py.engine.physique import physique, wearing
from crawl_py.engine.view import View
from crawl_py.geometry.point import Point
from crawl_py.pilot.bot.survival import use

_TRIAL = "?"
_FULL_PACK = 48
_MOST_FAILURE_TO_LEARN = 75


def upkeep(view: View) -> Command | None:
    hero, pack, content = view.hero.id, view.pack, view.content
    spare = [
        k for k, i in pack.items.items() if content.items[i.kind].slot and k not in pack.equipped
    ]
    for letter in spare:
        if _improves(view, pack.items[letter]):
            return Equip(hero, letter)
    if spare and len(pack.items) > _FULL_PACK:
        return Drop(hero, spare[0])
    for index, item in enumerate(view.items.get(view.hero.at, ())):
        if _improves(view, item):
            return PickUp(hero, index)
    return _enchant(view) or _study(view)


def better_gear(view: View) -> list[Point]:
    return [cell for cell, pile in view.items.items() if any(_improves(view, i) for i in pile)]


def _improves(view: View, item: Item) -> bool:
    if not view.content.items[item.kind].slot:
        return False
    with_it = evolve(view.pack, items={**view.pack.items, _TRIAL: item})
    return _merit(view, wearing(view.content, with_it, _TRIAL)) > _merit(view, view.pack)


def _merit(view: View, pack: Inventory) -> int:
    body = physique(view.content, view.character, view.talent.skills, pack)
    stats, blow = body.stats, body.stats.blows[0]
    melee = blow.damage * (100 + blow.extra + blow.venom) * stats.accuracy // stats.delay // 30
    merit = 12 * stats.ac + 10 * stats.ev + 8 * sum(stats.resist.values()) + stats.regeneration // 3
    merit += 50 * stats.resist.get("poison", 0) + 10 * len(set(stats.traits))
    if not view.book.memorised:
        return merit + melee
    spells = [view.content.spells[s] for s in (*view.book.memorised.values(), *view.book.library)]
    failure = sum(miscast_chance(body.talent, spell) for spell in spells) * 400 // len(spells)
    enhanced = sum(school in body.talent.enhancers for spell in spells for school in spell.schools)
    casting = 5 * body.max_mp + 8 * body.talent.intelligence + 25 * enhanced - body.talent.penalty
    return merit + melee // 6 + casting - failure // CERTAIN


def _enchant(view: View) -> Command | None:
    for letter in view.pack.equipped:
        item = view.pack.items[letter]
        slot = view.content.items[item.kind].slot
        scroll = {"weapon": "scroll-of-enchant-weapon", "body": "scroll-of-enchant-armour"}
        if item.plus < 9 and (command := use(view, scroll.get(slot or "", ""))):
            return command
    return None


def _study(view: View) -> Command | None:
    """Learn the biggest attack spell that fits and is not hopeless."""
    if not view.book.memorised:
        return None
    level = view.character.level
    room = min(level, free_spell_levels(view.content, level, view.talent, view.book))
    spells = [view.content.spells[spell] for spell in view.book.library]
    worthy = [
        spell
        for spell in spells
        if (spell.damage or "poison" in spell.schools) and spell.level <= room
        if view.failure(spell) <= _MOST_FAILURE_TO_LEARN or spell.level * 2 <= level
        if spell.level * 4 > level
    ]
    best = max(worthy, key=lambda spell: spell.level, default=None)
    return Memorise(view.hero.id, best.id) if best else None
