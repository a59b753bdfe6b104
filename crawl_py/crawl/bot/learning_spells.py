"""Which spells the bot memorises, forgets and trains for."""

from crawl_py.content.magic import Spell, Summon
from crawl_py.crawl.bot.policy import is_caster
from crawl_py.crawl.commands import Forget, Memorise, Train
from crawl_py.crawl.rules.hero.growth import free_spell_levels, outgrown_for
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command

_MOST_FAILURE_TO_LEARN = 50  # That of an untrained school, which memorising starts to train.
_MOST_FAILURE_TO_SWAP = 25
OUTGROWN_AT = 4  # A spell is outgrown at so many times its level.


def is_attack_spell(spell: Spell) -> bool:
    summons = any(isinstance(effect, Summon) for effect in spell.effects)
    return (spell.hostile and not spell.only) or summons or "poison" in spell.schools


def learn_something(view: View) -> Command | None:
    """Learn the biggest attack spell that is not hopeless. A reliable one may displace others."""
    if not is_caster(view):
        return None
    content, level = view.content, view.character.level
    free = free_spell_levels(content, level, view.talent, view.book)
    refined = (content.refinements[each].spell for each in view.refinements.taken)
    kept = [spell for spell in refined if spell and not _is_outgrown(content.spells[spell], level)]
    spells = [content.spells[spell] for spell in view.book.library]
    for spell in sorted(spells, key=lambda spell: -spell.level):
        if not is_attack_spell(spell) or spell.level > level or _is_outgrown(spell, level):
            continue
        failure = view.failure(spell)
        if spell.level <= free and failure <= _MOST_FAILURE_TO_LEARN:
            return Memorise(view.hero.id, spell.id)
        if not view.foes and failure <= _MOST_FAILURE_TO_SWAP:
            if lesser := outgrown_for(content, spell, free, view.book, kept):
                return Forget(view.hero.id, lesser[0].id)
        elif command := _train_for(view, spell):
            return command
    return None


def _is_outgrown(spell: Spell, level: int) -> bool:
    return spell.level * OUTGROWN_AT <= level


def _train_for(view: View, spell: Spell) -> Command | None:
    """The one school that it lacks, for a spell higher than any that the hero knows."""
    highest = max(view.content.spells[known].level for known in view.book.memorised.values())
    lacking = [school for school in spell.schools if school not in view.training]
    is_worth_it = spell.level > highest and len(lacking) == 1 and len(spell.schools) > 1
    return Train(view.hero.id, lacking[0], 1) if is_worth_it else None
