"""The fight that a spell is weighed or tried in: its place, its caster, and what it needs there."""

from string import ascii_letters
from typing import Literal, Self

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Damage, Envenom, Fill, Inflict, Spell
from crawl_py.content.shapes import Caster, Familiar, Tainted
from crawl_py.content.terms import Trait
from crawl_py.core.errors import UserError
from crawl_py.core.records import frozen
from crawl_py.core.words import listed
from crawl_py.crawl.components import Mana, Refinements, Skills, Spellbook, Talent
from crawl_py.crawl.fights import DEFAULT_FOES, fight_world, place_named
from crawl_py.crawl.rules.combat.poison import POISON, envenom
from crawl_py.crawl.setup import Setup
from crawl_py.engine.components import TURN, Blame, Stats
from crawl_py.engine.features import Corpse
from crawl_py.engine.world import World

# Where a conjurer comes to cast each level of spell, from 1 to 9.
_PLACES = ("D:2", "D:3", "D:4", "D:6", "D:8", "Lair:2", "Nest:1", "Nest:3", "Nest:5")
_LEAST_CASTS = 3
_CORPSE_LASTS = 100 * TURN

FollowUp = Literal["wait", "retreat", "shoot"]


def usual_power(level: int) -> int:
    """About what a conjurer has at that level's place."""
    return 20 + 7 * level


@frozen
class Setting:
    """`power` is the caster's, before any spell's cap."""

    place: str
    power: int

    @classmethod
    def for_level(cls, level: int, place: str | None = None, power: int | None = None) -> Self:
        return cls(place or _PLACES[level - 1], power or usual_power(level))


@frozen
class Needs:
    """What a spell could do nothing without, and so is given."""

    corpse: bool = False
    poison: bool = False
    trait: Trait | None = None
    follow_up: FollowUp = "wait"  # What the caster does on the turns after the cast.

    @classmethod
    def of(cls, content: Content, spell: Spell) -> Self:
        poison = isinstance(spell.shape, Tainted) or any(
            isinstance(effect, Damage) and effect.grows_with == "poison" for effect in spell.effects
        )
        return cls(spell.needs_corpse, poison, spell.only, _follow_up(content, spell))

    def notes(self) -> list[str]:
        given = {
            "A corpse lies under the caster.": self.corpse,
            "Each foe that can be poisoned starts so.": self.poison,
            f"Every foe counts as {self.trait}.": self.trait,
        }
        return [note for note, applies in given.items() if applies]


def _follow_up(content: Content, spell: Spell) -> FollowUp:
    if isinstance(spell.shape, Familiar):
        return "shoot"
    works_underfoot = isinstance(spell.shape, Caster) and any(
        isinstance(effect, Fill)
        or (isinstance(effect, Inflict) and content.statuses[effect.status].trail)
        for effect in spell.effects
    )
    return "retreat" if works_underfoot else "wait"


def refined_by(content: Content, spell: str, refinements: tuple[str, ...]) -> Spell:
    """They are a user's words, and must all be this spell's."""
    own = [each.id for each in content.refinements.values() if each.spell == spell]
    if stray := next((each for each in refinements if each not in own), None):
        raise UserError(f"{spell} has no refinement {stray!r}; it has {listed(own) or 'none'}")
    if fault := content.why_not_together(refinements):
        raise UserError(fault)
    return content.refined(refinements).spells[spell]


def new_fight(
    content: Content, setup: Setup, setting: Setting, refinements: tuple[str, ...] = ()
) -> tuple[World, int]:
    """Before its first turn. The caster's power is fixed, so that no spell fails."""
    world, hero = fight_world(
        content.unrefined, setup, place_named(content, setting.place), DEFAULT_FOES
    )
    world.entities.put(hero, Refinements(refinements))
    world.entities.drop(hero, Skills)  # Or the first kill would have its Talent worked out again.
    world.entities.change(hero, Talent, fixed_power=setting.power)
    return world, hero


def memorise_first(world: World, hero: int, spell: Spell) -> None:
    """On the letter a and in the quiver, with MP for a few casts."""
    book, mana = world.entities.get(hero, Spellbook), world.entities.get(hero, Mana)
    spells = dict.fromkeys([spell.id, *book.memorised.values()])
    letters = dict(zip(ascii_letters, spells, strict=False))
    mp = max(mana.maximum, _LEAST_CASTS * spell.level + spell.repeats)
    world.entities.put(hero, Spellbook(letters, (), spell.id), evolve(mana, mp=mp, maximum=mp))


def meet_needs(world: World, hero: int, needs: Needs) -> None:
    if needs.corpse:
        world.level.corpses[world.at(hero)] = Corpse("rat", world.time + _CORPSE_LASTS)
    for foe in (creature for creature in world.entities.ids(Stats) if creature != hero):
        if needs.poison:
            envenom(world, foe, Envenom(), Blame(None, POISON))
        if needs.trait:
            traits = world.entities.get(foe, Stats).traits
            world.entities.change(foe, Stats, traits=(*traits, needs.trait))
    world.events.clear()
