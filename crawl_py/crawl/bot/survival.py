"""The bot's ways out of trouble: healing and escaping."""

from crawl_py.content.ids import ItemId
from crawl_py.crawl.assist.routes import is_passable
from crawl_py.crawl.board import Figure
from crawl_py.crawl.bot import invoking
from crawl_py.crawl.bot.identifying import drink_unknown_potion
from crawl_py.crawl.bot.policy import is_caster
from crawl_py.crawl.bot.situation import Situation
from crawl_py.crawl.commands import Invoke, Use
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT

_TRANSLOCATIONS: tuple[ItemId, ...] = ("scroll-of-teleportation", "scroll-of-blinking")


def use(view: View, *kinds: ItemId, aim: Point | None = None) -> Use | None:
    """Use the first of these that the hero has and is able to."""
    traits = view.hero.stats.traits
    letters = {item.kind: letter for letter, item in view.pack.items.items()}
    for kind in kinds:
        too_confused = "confused" in traits and not kind.startswith("potion")
        anchored = "anchored" in traits and kind in _TRANSLOCATIONS
        if kind in letters and not too_confused and not anchored:
            return Use(view.hero.id, letters[kind], aim)
    return None


def escape(now: Situation) -> Command | None:
    view, hero, foes = now.view, now.view.hero, now.threats
    is_dying_of_poison = hero.poison >= hero.hp and hero.hp * 2 < hero.max_hp
    is_dazed = "confused" in hero.stats.traits and bool(foes)
    if (is_dying_of_poison or is_dazed) and (purge := invoking.cure(view)):
        return purge
    if is_dying_of_poison and (cure := use(view, "potion-of-curing", "potion-of-heal-wounds")):
        return cure
    near = [foe for foe in foes if view.distance(foe.at) <= 2 and not foe.asleep]
    if not near:
        return None
    incoming, cost = sum(map(now.damage_per_turn, near)) // 10, now.hp_to_win(foes)
    if "confused" in hero.stats.traits and cost * 2 > hero.hp:
        if hero.hp * 2 < hero.max_hp:
            return use(view, "potion-of-curing", "potion-of-heal-wounds")
        return use(view, "potion-of-curing")
    is_wounded = hero.hp * 3 < hero.max_hp * 2
    if is_wounded and hero.hp < max(hero.max_hp * 3 // 10, 3 * incoming):  # Three turns to live.
        return _last_resort(view, near, cost)
    if is_wounded and cost > hero.hp and "teleporting" not in hero.statuses:
        return use(view, "scroll-of-teleportation")
    if cost * 2 > hero.hp and (aid := invoking.boost(view)):
        return aid
    return _drink_boost(view) if cost > hero.hp * 2 // 3 else None


def _drink_boost(view: View) -> Command | None:
    """Drink what helps in a hard fight."""
    caster = is_caster(view)
    if caster and view.mana.mp * 5 < view.mana.maximum and (magic := use(view, "potion-of-magic")):
        return magic
    statuses = view.hero.statuses
    if "haste" in statuses or ("brilliance" if caster else "might") in statuses:
        return None
    if caster:
        return use(view, "potion-of-brilliance", "potion-of-haste")
    return use(view, "potion-of-haste", "potion-of-might")


def _last_resort(view: View, near: list[Figure], cost: int) -> Command | None:
    is_teleporting = "teleporting" in view.hero.statuses
    attackers = [foe for foe in near if "fleeing" not in foe.stats.traits]
    if not attackers:
        return None
    if (
        not is_teleporting
        and cost > view.hero.hp
        and (flight := use(view, "scroll-of-teleportation"))
    ):
        return flight
    if healing := use(view, "potion-of-heal-wounds") or invoking.heal(view):
        return healing
    if "undead" not in attackers[0].stats.traits and (fear := use(view, "scroll-of-fear")):
        return fear
    if is_teleporting and (blink := _blink_away(view, near)):
        return blink
    if view.hero.max_hp < 50 and (cure := use(view, "potion-of-curing")):  # It heals only a little.
        return cure
    if aid := _drink_boost(view) or use(view, "scroll-of-summoning"):
        return aid
    if not is_caster(view) and (fury := use(view, "potion-of-fury")):  # It forbids casting.
        return fury
    return drink_unknown_potion(view)


def _blink_away(view: View, near: list[Figure]) -> Command | None:
    """With a god's ability if there is one, which spares a scroll."""
    leap = invoking.blink(view)
    length = leap.shape.reach(0) if leap else SIGHT
    taken, distance = view.board.bodies(), view.board.metric.distance
    spots = [c for c in sorted(view.outlook.reach) if c not in taken and is_passable(view, c)]
    spots = [cell for cell in spots if not view.hazard_at(cell) and view.distance(cell) <= length]
    spot = max(spots, key=lambda cell: min(distance(cell, f.at) for f in near), default=None)
    if spot and leap:
        return Invoke(view.hero.id, leap.id, spot)
    return use(view, "scroll-of-blinking", aim=spot) if spot else None
