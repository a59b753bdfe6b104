"""Memorising, forgetting and quivering spells."""

from string import ascii_letters

from crawl_py.core.words import counted
from crawl_py.crawl.commands import Forget, Memorise, Quiver
from crawl_py.crawl.components import Character, Spellbook, Talent
from crawl_py.crawl.events import SpellsChanged
from crawl_py.crawl.rules.hero.experience import start_training
from crawl_py.crawl.rules.hero.growth import free_spell_levels
from crawl_py.engine.commands import Refusal
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import who
from crawl_py.engine.world import World

_FORGETTING = 5 * TURN


def memorise(world: World, command: Memorise) -> int:
    hero, entities = command.actor, world.entities
    book, level = entities.get(hero, Spellbook), entities.get(hero, Character).level
    if command.spell not in book.library:
        raise Refusal("That spell is not in your library. M lists those that are.")
    spell = world.content.spells[command.spell]
    if spell.level > level:
        raise Refusal(f"You must be level {spell.level} to memorise {spell.name}. Fight on.")
    free = free_spell_levels(world.content, level, entities.get(hero, Talent), book)
    letter = next((key for key in ascii_letters if key not in book.memorised), None)
    if spell.level > free or letter is None:
        needed = counted(spell.level, "spell level")
        lack = f"{spell.name} takes {needed}, and you have {max(0, free)} free."
        raise Refusal(f"{lack} Gain a level, or forget a spell (I).")
    memorised = {**book.memorised, letter: spell.id}
    entities.put(
        hero,
        Spellbook(
            {key: memorised[key] for key in ascii_letters if key in memorised},
            tuple(other for other in book.library if other != spell.id),
            book.quiver or (spell.id if spell.hostile else None),
        ),
    )
    start_training(world, hero, "spellcasting", *spell.schools)
    world.emit(SpellsChanged(who(world, hero), (spell.id,), "memorised"))
    return spell.level * TURN


def forget(world: World, command: Forget) -> int:
    """The spell goes back to the library. It takes too long to do in a fight."""
    book = _book_with(world, command.actor, command.spell)
    level = world.entities.get(command.actor, Character).level
    talent = world.entities.get(command.actor, Talent)
    if free_spell_levels(world.content, level, talent, book) < 0 and not talent.fixed_power:
        name = world.content.spells[command.spell].name
        world.confirm(f"Really forget {name}? You will lack the levels to learn it again.")
    memorised = {key: spell for key, spell in book.memorised.items() if spell != command.spell}
    quivered = None if book.quiver == command.spell else book.quiver
    world.entities.put(
        command.actor, Spellbook(memorised, (*book.library, command.spell), quivered)
    )
    world.emit(SpellsChanged(who(world, command.actor), (command.spell,), "forgot"))
    return _FORGETTING


def quiver(world: World, command: Quiver) -> int:
    if _book_with(world, command.actor, command.spell).quiver == command.spell:
        raise Refusal(
            f"{world.content.spells[command.spell].name} is already quivered. p casts it."
        )
    world.entities.change(command.actor, Spellbook, quiver=command.spell)
    world.emit(SpellsChanged(who(world, command.actor), (command.spell,), "quivered"))
    return 0


def _book_with(world: World, hero: int, spell: str) -> Spellbook:
    book = world.entities.get(hero, Spellbook)
    if spell not in book.memorised.values():
        raise Refusal("You have not memorised that spell. I lists your spells.")
    return book
