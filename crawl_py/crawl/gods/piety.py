"""Gaining and spending piety, and the boons and gifts that come and go with it."""

from functools import partial

from attrs import evolve

from crawl_py.content.gods import GIFTS_OFFERED, TOP_PIETY, Boon, God
from crawl_py.content.items import Item
from crawl_py.core.rng import Rng
from crawl_py.crawl.commands import AcceptGift
from crawl_py.crawl.components import Faith, Graded, Spellbook, Talent
from crawl_py.crawl.events import BoonGained, BoonSuspended, GiftsOffered, SpellsChanged
from crawl_py.crawl.rules.hero.boons import boons_of, gifts_due, grades_of
from crawl_py.crawl.rules.hero.creation import refresh
from crawl_py.crawl.rules.hero.refining import grant_refinement
from crawl_py.crawl.rules.items.artefacts import item_for
from crawl_py.crawl.rules.items.inventory import take
from crawl_py.engine.commands import Refusal
from crawl_py.engine.creatures import who
from crawl_py.engine.world import World


def put_faith(world: World, hero: int, faith: Faith) -> None:
    """With the grades that follow from it."""
    world.entities.put(hero, faith)
    if grades := grades_of(world.content, faith):
        world.entities.put(hero, Graded(grades))
    else:
        world.entities.drop(hero, Graded)


def change_piety(world: World, hero: int, amount: int) -> None:
    before = world.entities.get(hero, Faith)
    god, piety = world.content.gods[before.god], max(0, min(TOP_PIETY, before.piety + amount))
    height = before.heights.get(god.id, -1)
    due = [each for each in god.gift_pieties if height < each <= piety]
    offers = tuple(filter(None, (_draw_gifts(world, hero, god, each) for each in due)))
    heights = {**before.heights, god.id: max(height, piety)}
    faith = evolve(before, piety=piety, heights=heights, offers=before.offers + offers)
    put_faith(world, hero, faith)
    refresh(world, hero)
    for boon in boons_of(world.content, faith):
        if height < boon.piety:
            _bestow(world, hero, god, boon)
        elif before.piety < boon.piety and boon.lasts:
            world.emit(BoonGained(who(world, hero), god.id, boon.text, boon.ability))
    for boon in boons_of(world.content, before):
        if piety < boon.piety and boon.lasts:
            world.emit(BoonSuspended(who(world, hero), god.id, boon.piety))
    if offers:
        world.emit(GiftsOffered(who(world, hero), god.id))


def _draw_gifts(world: World, hero: int, god: God, piety: int) -> tuple[str, ...]:
    """Each draw has a stream of its own and is then saved, so nothing rerolls it."""
    book = world.entities.get(hero, Spellbook)
    calling = "casters" if book.memorised else "warriors"
    pool = [name for name, gift in god.gifts.items() if gift.piety == piety]
    useful = (
        name
        for name in Rng(world.seed, f"gifts/{god.id}/{piety}").shuffled(pool)
        if (gift := god.gifts[name]).suits in ("all", calling)
        if not gift.spells or _unknown_spells(book, gift)
    )
    return tuple(useful)[:GIFTS_OFFERED]


def accept_gift(world: World, command: AcceptGift) -> int:
    hero, faith = command.actor, world.entities.find(command.actor, Faith)
    if faith is None or command.gift not in gifts_due(world.content, faith):
        raise Refusal("That gift is not on offer. a lists any that are.")
    god, offers = world.content.gods[faith.god], faith.offers
    waiting = tuple(offer for offer in offers if command.gift not in offer)
    taken = evolve(faith, gifts=(*faith.gifts, command.gift), offers=waiting)
    put_faith(world, hero, taken)
    refresh(world, hero)
    _bestow(world, hero, god, god.gifts[command.gift])
    return 0


def _unknown_spells(book: Spellbook, boon: Boon) -> tuple[str, ...]:
    return tuple(s for s in boon.spells if s not in (*book.library, *book.memorised.values()))


def _bestow(world: World, hero: int, god: God, boon: Boon) -> None:
    world.emit(BoonGained(who(world, hero), god.id, boon.text, boon.ability))
    book = world.entities.get(hero, Spellbook)
    if new := _unknown_spells(book, boon):
        world.entities.put(hero, evolve(book, library=book.library + new))
        world.emit(SpellsChanged(who(world, hero), new, "found"))
    gear = [item for spec in boon.items if (item := item_for(world, spec))]
    if boon.weapons:
        gear.append(max(map(world.content.item, boon.weapons), key=partial(_skill, world, hero)))
    for item in gear:
        world.level.add_item(world.at(hero), item)
        take(world, hero, item)
    if boon.refinement:
        grant_refinement(world, hero)


def _skill(world: World, hero: int, item: Item) -> int:
    weapon = world.content.items[item.kind].weapon
    return world.entities.get(hero, Talent).skills.get(weapon.skill, 0) if weapon else 0
