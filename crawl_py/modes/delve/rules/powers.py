"""Spells, feats, scrolls and potions. In a fight, each takes a hero's action."""

from collections.abc import Iterator
from functools import partial

from crawl_py.core.words import counted
from crawl_py.modes.delve.rules import combat, pack, stats, targets
from crawl_py.modes.delve.rules.effects import apply
from crawl_py.modes.delve.rules.play import Offer, Play
from crawl_py.modes.delve.state import Hero
from crawl_py.modes.delve.tables import effects as fx
from crawl_py.modes.delve.tables.schema import Item, Power

_CAST = (("z", "Spells and feats"),)
_USE = (("u", "Use an item"),)


def offers(play: Play) -> Iterator[Offer]:
    ready = combat.able(play, play.fight) if play.fight else play.line
    for hero in ready if play.campaign.dungeon else ():
        yield from _power_offers(play, hero)
    for key in play.campaign.pack:
        item = play.content.items[key]
        if item.use or item.casts:
            yield from _item_offers(play, key, item, ready)


def _power_offers(play: Play, hero: Hero) -> Iterator[Offer]:
    for key in stats.powers(play, hero):
        power = play.content.powers[key]
        if power.cost <= stats.left_in(play, hero, power.pool) and _is_timely(play, power, hero):
            yield Offer(
                "cast",
                f"{hero.name}: {power.name} ({_cost(power)})",
                partial(_cast, play, hero, power),
                subject=key,
                hero=hero,
                odds=targets.odds_of(play, power.effects, hero),
                note=power.text,
                menu=_CAST,
            )


def _cost(power: Power) -> str:
    return counted(power.cost, "slot") if power.pool == "slots" else f"{power.cost} {power.pool}"


def _item_offers(play: Play, key: str, item: Item, ready: list[Hero]) -> Iterator[Offer]:
    """Whoever casts best reads a scroll or throws a flask. Anyone may drink."""
    power = play.content.powers[item.casts] if item.casts else None
    effects = power.effects if power else item.use
    users = [hero for hero in ready if not power or stats.bonus(play, hero, "cast") > 0]
    if not any(isinstance(effect, fx.OnHeroes) and effect.who == "hero" for effect in effects):
        users = sorted(users, key=lambda hero: -stats.bonus(play, hero, "cast"))[:1]
    users = [
        hero
        for hero in users
        if (_is_timely(play, power, hero) if power else targets.would_act(play, effects, hero))
    ]
    what, is_choice = f"{item.name} ({play.campaign.pack[key]})", len(users) > 1
    for hero in users:
        life = f"Life {hero.life}/{stats.max_life(play, hero)}"
        yield Offer(
            "use",
            f"{hero.name} ({life})" if is_choice else f"{what}: {hero.name}",
            partial(_use, play, hero, key, effects),
            subject=key,
            hero=hero,
            odds=targets.odds_of(play, effects, hero),
            note=power.text if power else item.text,
            menu=(*_USE, ("", what)) if is_choice else _USE,
        )


def _is_timely(play: Play, power: Power, hero: Hero) -> bool:
    if power.fight_only and not play.fight:
        return False
    return targets.would_act(play, power.effects, hero)


def _cast(play: Play, hero: Hero, power: Power) -> None:
    stats.spend(hero, power.pool, power.cost)
    play.tell(f"{hero.name} {'casts' if power.pool == 'slots' else 'calls on'} {power.name}.")
    _act(play, hero, power.effects, free=power.free)


def _use(play: Play, hero: Hero, key: str, effects: fx.Effects) -> None:
    pack.add(play, key, -1)
    play.tell(f"{hero.name} uses {pack.so_many(play.content.items[key], 1)}.")
    _act(play, hero, effects, free=False)


def _act(play: Play, hero: Hero, effects: fx.Effects, *, free: bool) -> None:
    if fight := play.fight:
        fight.engaged = True
        fight.acted += [] if free else [hero.id]
    apply(play, effects, hero)
    if fight and play.fight is fight and not combat.able(play, fight):
        combat.end_heroes_turn(play, fight)
