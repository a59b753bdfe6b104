"""Making heroes, and keeping their derived numbers current."""

from string import ascii_letters

from attrs import evolve

from crawl_py.content.origins import Background, Kit, Species
from crawl_py.crawl.components import Character, Faith, Inventory, Lore, Mana, Skills, Spellbook
from crawl_py.crawl.rules.hero.boons import boons_of
from crawl_py.crawl.rules.hero.growth import points_for, skill_tenths, xp_needed
from crawl_py.crawl.rules.hero.stats import displaced_by, fits, hero_stats, wearing
from crawl_py.crawl.rules.items.identification import deal_looks
from crawl_py.engine.components import HERO_KIND, Controlled, Health, Identity, Stats
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point

HEROES = "heroes"


def add_hero(world: World, name: str, cell: Point, *components: object, side: str = HEROES) -> int:
    """An actor that takes commands. `components` must include its Stats and Health."""
    hero = world.new_id()
    identity = Identity(HERO_KIND, name, side, "@", "white", label="@")
    world.entities.put(hero, identity, Controlled(), Inventory(), Spellbook(), *components)
    world.level.put(hero, cell)
    world.rules.scheduler.enlist(world, hero)
    return hero


def add_character(
    world: World, name: str, cell: Point, species: Species, background: Background, kit: Kit
) -> int:
    content = world.content
    character = Character(
        species=species.id,
        background=background.id,
        level=kit.level,
        xp=xp_needed(kit.level),
        head_start=xp_needed(kit.level),
        strength=species.strength + background.strength,
        intelligence=species.intelligence + background.intelligence,
        dexterity=species.dexterity + background.dexterity,
    )
    levels = {
        skill: points_for(level) * (5 + species.aptitude(skill)) // 5
        for skill, level in kit.skills.items()
    }
    best = max(kit.skills.values(), default=0)
    skills = Skills(
        points=levels,
        automatic=True,
        # Every blow practises Fighting, so it would outrun the weapon if it were focused too.
        training={
            skill: 2 if 4 * level >= 3 * best and skill != "fighting" else 1
            for skill, level in kit.skills.items()
        },
    )
    pack = Inventory(dict(zip(ascii_letters, map(content.item, kit.items), strict=False)))
    for letter, item in pack.items.items():
        if fits(species, content.items[item.kind]) and not displaced_by(content, pack, letter):
            pack = wearing(content, pack, letter)
    book = Spellbook(
        memorised=dict(zip(ascii_letters, kit.spells, strict=False)),
        library=kit.library,
        quiver=next(iter(kit.spells), None),
    )
    blank = Stats(hd=kit.level), Health(0, 0), Mana(0, 0)
    hero = add_hero(world, name, cell, character, skills, pack, book, *blank)
    if not kit.knows_all_items:
        world.entities.put(hero, Lore(tuple(item.kind for item in pack.items.values())))
        deal_looks(world, hero)
    refresh(world, hero)
    world.entities.change(hero, Mana, mp=world.entities.get(hero, Mana).maximum)
    return hero


def refresh(world: World, hero: int) -> None:
    """Derive a hero's numbers again. One without Skills has fixed numbers."""
    entities = world.entities
    skills = entities.find(hero, Skills)
    if skills is None:
        return
    tenths = {skill: skill_tenths(points) for skill, points in skills.points.items()}
    character, pack = entities.get(hero, Character), entities.get(hero, Inventory)
    body = hero_stats(world.content, character, tenths, pack)
    boons = boons_of(world.content, entities.find(hero, Faith))
    blessings = [trait for boon in boons for trait in boon.traits]
    health, mana = entities.get(hero, Health), entities.get(hero, Mana)
    entities.put(
        hero,
        evolve(body.stats, traits=(*body.stats.traits, *blessings)),
        body.talent,
        Health(min(body.max_hp, health.hp + max(0, body.max_hp - health.maximum)), body.max_hp),
        Mana(min(mana.mp, body.max_mp), body.max_mp, regeneration=14 + 2 * body.max_mp // 3),
    )
