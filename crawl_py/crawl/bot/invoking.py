"""The bot's use of a god in a fight: abilities, zeal and storms."""

from collections.abc import Iterator

from attrs import evolve

from crawl_py.content import magic as parts
from crawl_py.content.gods import Boon
from crawl_py.content.magic import Spell
from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.assist.storms import storm_after
from crawl_py.crawl.bot.cast_value import worth_of
from crawl_py.crawl.commands import Invoke
from crawl_py.crawl.magic.aiming import best_plan
from crawl_py.crawl.magic.immunity import evident_futility
from crawl_py.crawl.magic.totals import total_chance, total_harm
from crawl_py.crawl.magic.why_not import why_not_invoke
from crawl_py.crawl.rules.combat.odds import CERTAIN, divine_power
from crawl_py.crawl.rules.hero.boons import after_action, boons_of
from crawl_py.crawl.view import View
from crawl_py.engine.components import TURN

_ZEAL_WORTH = 12  # An attack that leaves zeal full counts for this percentage more.
_PIETY_WORTH = 60  # In hundredths of a point of damage.
_MOST_FOES_TO_RAGE_AT = 3  # More would outlast the rage.


def with_zeal(view: View, option: Option, worth: int) -> int:
    """An attack's worth, with the storm that it lets fall or the zeal that it leaves."""
    faith = view.faith
    if not (worth and faith and (zeal := view.content.gods[faith.god].zeal)):
        return worth
    if storm := storm_after(view, option.to, option.outcome):
        return worth + sum(min(harm.mean, 100 * foe.hp) for foe, harm in storm.harms)
    after = after_action(view.content, faith, view.hero.at, option.to, is_fighting=True)
    toll = (faith.piety - after.piety) * _PIETY_WORTH
    return max(1, worth + worth * _ZEAL_WORTH * after.zeal // (100 * zeal.full) - toll)


def abilities(view: View, *, is_desperate: bool = False) -> Iterator[tuple[Boon, Spell]]:
    """Those that can be used now. Unless it `is_desperate`, none that would suspend a passive."""
    content, faith, hero = view.content, view.faith, view.hero
    if faith is None or "raging" in hero.stats.traits:
        return
    held = boons_of(content, faith)
    reserve = max((boon.piety for boon in held if boon.lasts and not boon.ability), default=0)
    for boon in held:
        if boon.ability and (is_desperate or faith.piety - boon.cost >= reserve):
            spell = content.spells[boon.ability]
            is_refused = why_not_invoke(content, hero, view.mana.mp, faith, boon)
            if not (is_refused or evident_futility(content, hero, spell)):
                yield boon, spell


def attacking_abilities(view: View) -> Iterator[tuple[Option, int]]:
    """Each at its best aim, with its worth less the price of its piety."""
    board, hero = view.board, view.hero
    for boon, spell in abilities(view):
        if not (spell.hostile and view.faith):
            continue
        power = divine_power(view.character, view.faith)
        aim, outcome = best_plan(board, hero, spell, power)
        if not (foes := outcome.foes_of(hero)) or outcome.friends_of(hero):
            continue
        cast, command = (board, hero, spell, power, outcome), Invoke(hero.id, spell.id, aim)
        harms = {foe.id: total_harm(*cast, foe) for foe in foes}
        if any(isinstance(effect, parts.Banish | parts.Pacify) for effect in spell.effects):
            for foe in foes:
                chance = total_chance(*cast, foe)
                harms[foe.id] = evolve(
                    harms[foe.id], mean=100 * foe.hp * chance // CERTAIN, kill=chance
                )
        option = Option(command, TURN, spell.level, hero.at, False, harms, 0, outcome, spell, power)
        yield option, worth_of(view, option) - boon.cost * _PIETY_WORTH


def cure(view: View) -> Invoke | None:
    """For poison or confusion."""
    curing = (s for _, s in abilities(view, is_desperate=True) if _has(s, parts.Cure))
    return next((Invoke(view.hero.id, spell.id) for spell in curing), None)


def heal(view: View) -> Invoke | None:
    for _, spell in abilities(view, is_desperate=True):
        if any(isinstance(effect, parts.Restore) and effect.hp for effect in spell.effects):
            return Invoke(view.hero.id, spell.id)
    return None


def blink(view: View) -> Spell | None:
    """An ability that moves the hero to a cell of its choice."""
    usable = (spell for _, spell in abilities(view, is_desperate=True))
    return next((s for s in usable if s.shape.is_destination and _has(s, parts.Blink)), None)


def boost(view: View) -> Invoke | None:
    """For a hard fight: an ally, MP or a good status, whichever is lacking."""
    return next((Invoke(view.hero.id, s.id) for _, s in abilities(view) if _helps(view, s)), None)


def _helps(view: View, spell: Spell) -> bool:
    hero, is_engaged = view.hero, view.distance(view.foes[0].at) == 1
    if spell.hostile or spell.aimed:
        return False
    match spell.effects[0] if spell.effects else None:
        case parts.Summon(monster=monster):
            return all(other.kind != monster or other.side != hero.side for other in view.others)
        case parts.Restore(mp=mp) if mp:
            return view.mana.mp * 3 < view.mana.maximum
        case parts.Inflict(status=name) if name not in hero.statuses:
            status = view.content.statuses[name]
            if "raging" in status.traits:  # It forbids potions, and slowness follows.
                is_fit = not hero.poison and hero.hp * 2 > hero.max_hp
                return is_engaged and is_fit and len(view.foes) <= _MOST_FOES_TO_RAGE_AT
            return status.good and (hero.hp * 3 < hero.max_hp * 2 or not is_engaged)
    return False


def _has(spell: Spell, kind: type) -> bool:
    return any(isinstance(effect, kind) for effect in spell.effects)
