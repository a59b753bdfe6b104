"""The bones that a hero leaves by dying."""

from crawl_py.crawl.bones.record import LONGEST_FATE, Bones
from crawl_py.crawl.messages.character_sheet import fate
from crawl_py.crawl.rules.combat.odds import spell_power
from crawl_py.crawl.rules.hero.stats import hero_stats, wielded
from crawl_py.crawl.view import View
from crawl_py.engine.components import TURN
from crawl_py.engine.features import Place

_WORST_FAILURE = 50  # A ghost never miscasts, so it has only the spells that its hero could cast.
_LONGEST_CLIMB = 2


def bones_of(view: View) -> Bones:
    """The hero as its level, skills and gear made it, with no status."""
    content, character, place = view.content, view.character, _place_to_haunt(view)
    body = hero_stats(content, character, view.talent.skills, view.pack)
    weapon, _ = wielded(content, view.pack)
    spells = map(content.spells.__getitem__, view.book.memorised.values())
    return Bones(
        name=view.hero.name,
        species=character.species,
        background=character.background,
        fate=fate(view)[:LONGEST_FATE],
        place=place,
        depth=view.route.below_surface(place),
        level=character.level,
        max_hp=body.max_hp,
        ac=body.stats.ac,
        ev=body.stats.ev,
        damage=body.stats.blows[0].damage * TURN // body.stats.delay,
        weapon=weapon.kind or None,
        brand=weapon.brand,
        spells={
            spell.id: spell_power(body.talent, spell)
            for spell in spells
            if view.failure(spell) <= _WORST_FAILURE
        },
        refinements=view.refinements.taken,
    )


def _place_to_haunt(view: View) -> Place:
    """Where it died, unless it had climbed far, as with the rune, and so is too strong for that."""
    depth_of = view.route.below_surface
    deepest = max(sorted(view.visited), key=depth_of)
    return deepest if depth_of(deepest) - depth_of(view.place) > _LONGEST_CLIMB else view.place
