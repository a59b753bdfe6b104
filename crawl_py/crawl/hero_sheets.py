"""Making the part of a view that seldom changes."""

from crawl_py.content.catalogue import Content
from crawl_py.crawl.components import (
    Acquirements,
    Character,
    Faith,
    Forsaken,
    Inventory,
    Lore,
    Purse,
    Refinements,
    Skills,
    Spellbook,
    Talent,
)
from crawl_py.crawl.rules.hero.growth import progress, shares
from crawl_py.crawl.rules.hero.preferences import Preferences
from crawl_py.crawl.rules.hero.refining import NO_REFINEMENTS, refined_and_bent
from crawl_py.crawl.rules.items.identification import looks_unknown_to, pack_as_seen
from crawl_py.crawl.rules.items.shelves import Shopping
from crawl_py.crawl.view import HeroSheet
from crawl_py.engine.components import Fallen
from crawl_py.engine.world import World

_NO_PREFERENCES, _NO_SHOPPING = Preferences(), Shopping()
_PARTS = (
    Character, Talent, Inventory, Spellbook, Skills, Lore, Refinements, Purse, Faith, Forsaken,
    Shopping, Acquirements, Preferences, Fallen,
)  # fmt: skip


def hero_sheet(world: World, hero: int) -> HeroSheet:
    return world.entities.derived(hero, _PARTS, _sheet, world.content)


def _sheet(
    content: Content,
    character: Character,
    talent: Talent,
    pack: Inventory,
    book: Spellbook,
    skills: Skills | None,
    lore: Lore | None,
    refinements: Refinements | None,
    purse: Purse | None,
    faith: Faith | None,
    forsaken: Forsaken | None,
    shopping: Shopping | None,
    acquirements: Acquirements | None,
    preferences: Preferences | None,
    fallen: Fallen | None,
) -> HeroSheet:
    refinements = refinements or NO_REFINEMENTS
    return HeroSheet(
        content=refined_and_bent(content, refinements, character, pack),
        character=character,
        progress=progress(character.xp),
        talent=talent,
        training=skills.training if skills else {},
        skill_targets=skills.targets if skills else {},
        shares=shares(skills) if skills else {},
        trains_by_use=bool(skills and skills.automatic),
        known_items=lore.known if lore else None,
        half_used=lore.half_used if lore else None,
        pack=pack_as_seen(looks_unknown_to(lore), pack),
        has_rune=any(content.items[item.kind].category == "rune" for item in pack.items.values()),
        book=book,
        refinements=refinements,
        gold=purse.gold if purse else 0,
        faith=faith,
        wraths=forsaken.wraths if forsaken else (),
        shopping=shopping or _NO_SHOPPING,
        acquirement=acquirements.offers[0] if acquirements and acquirements.offers else (),
        killer=fallen.blame if fallen else None,
        preferences=preferences or _NO_PREFERENCES,
    )
