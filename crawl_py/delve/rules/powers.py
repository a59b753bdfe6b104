"""Spells, feats, scrolls and potions. In a fight, each takes a hero's action."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from crawl_py.core.words import counted
from crawl_py.delve.rules import combat, pack, stats, targets, worst_case
from crawl_py.delve.rules.effects import apply
from crawl_py.delve.rules.play import Offer, Play
from crawl_py.delve.state import Hero
from crawl_py.delve.tables import effects as fx
from crawl_py.delve.tables.schema import Item, Power

_CAST = (("z", "Spells and feats"),)
_USE = (("u", "Use an item"),)


def offers(play: Play) -> Iterator[Offer]:
    ready = combat.ready_heroes(play, play.fight) if play.fight else play.line
    for hero in play.campaign.heroes if play.campaign.dungeon else ():
        yield from _power_offers(play, hero, ready)
    for key in play.campaign.pack:
        item = play.content.items[key]
        if item.use or item.casts:
            yield from _item_offers(play, key, item, ready)


def _power_offers(play: Play, hero: Hero, ready: list[Hero]) -> Iterator[Offer]:
    for key in stats.powers(play, hero):
        power = play.content.powers[key]
        left = stats.left_in(play, hero, power.pool)
        short = f"{hero.name} has {_in_pool(power, left)} left" if power.cost > left else ""
        offer = Offer(
            "cast",
            f"{hero.name}: {power.name} ({_in_pool(power, power.cost)})",
            partial(_cast, play, hero, key),
            subject=key,
            hero=hero,
            note=power.text,
            menu=_CAST,
            barred=short or _why_not(play, hero, ready, key),
        )
        yield from _aimed(play, offer, power.effects, targeted=power.targeted)


def _aimed(play: Play, offer: Offer, effects: fx.Effects, *, targeted: bool) -> Iterator[Offer]:
    """The offer with its odds; or, if its target is the player's to pick, a menu of heroes."""
    if offer.barred:
        yield offer
        return
    for whom in play.line if targeted else [offer.hero]:
        each = offer
        if targeted and whom:
            menu, act = (*offer.menu, ("", offer.label)), partial(offer.act, whom)
            label, key = _with_life(play, whom), play.key_of(whom)
            each = evolve(offer, label=label, key=key, act=act, menu=menu, target=whom)
        if targets.would_act(play, effects, whom):
            odds = targets.odds_of(play, effects, whom, offer.hero)
            yield evolve(each, odds=odds, grave=worst_case.warning(play, effects, whom))
        else:
            yield evolve(each, barred=targets.NO_USE)


def _with_life(play: Play, hero: Hero) -> str:
    return f"{hero.name} (Life {hero.life}/{stats.max_life(play, hero)})"


def _in_pool(power: Power, amount: int) -> str:
    return counted(amount, "slot") if power.pool == "slots" else f"{amount} {power.pool}"


def _item_offers(play: Play, key: str, item: Item, ready: list[Hero]) -> Iterator[Offer]:
    """Whoever casts best reads a scroll or throws a flask. Anyone may drink."""
    power = play.content.powers[item.casts] if item.casts else None
    effects = power.effects if power else item.use
    what, targeted = f"{item.name} ({play.campaign.pack[key]})", bool(power and power.targeted)
    is_personal = targets.is_personal(effects) and not targeted
    users = play.line
    if not is_personal:
        users = [max(users, key=lambda hero: (hero in ready, stats.bonus(play, hero, "cast")))]
    for hero in users:
        cannot_read = power and stats.bonus(play, hero, "cast") <= 0
        offer = Offer(
            "use",
            _with_life(play, hero) if is_personal else f"{what}: {hero.name}",
            partial(_use, play, hero, key, effects),
            play.key_of(hero) if is_personal else "",
            subject=key,
            hero=hero,
            note=power.text if power else item.text,
            menu=(*_USE, ("", what)) if is_personal else _USE,
            barred="it takes a caster" if cannot_read else _why_not(play, hero, ready, item.casts),
        )
        yield from _aimed(play, offer, effects, targeted=targeted)


def _why_not(play: Play, hero: Hero, ready: list[Hero], power: str | None) -> str:
    if hero not in ready:
        return f"{hero.name} cannot act now"
    if not (fight := play.fight):
        return "there is no foe" if power and play.content.powers[power].fight_only else ""
    return "it works once in a fight" if power in fight.cast else ""


def _cast(play: Play, hero: Hero, key: str, target: Hero | None = None) -> None:
    power = play.content.powers[key]
    stats.spend(hero, power.pool, power.cost)
    play.tell(f"{hero.name} {'casts' if power.pool == 'slots' else 'calls on'} {power.name}.")
    _act(play, hero, power.effects, key, target)


def _use(play: Play, hero: Hero, key: str, effects: fx.Effects, target: Hero | None = None) -> None:
    item = play.content.items[key]
    pack.add(play, key, -1)
    play.tell(f"{hero.name} uses {pack.so_many(item, 1)}.")
    _act(play, hero, effects, item.casts, target)


def _act(play: Play, hero: Hero, effects: fx.Effects, key: str | None, target: Hero | None) -> None:
    power = play.content.powers[key] if key else None
    if fight := play.fight:
        fight.engaged = True
        if not (power and power.free):
            combat.take_action(fight, hero)
        if key and power and power.once:
            fight.cast.append(key)
    apply(play, effects, target or hero, healer=hero)
    if fight:
        combat.end_turn_if_all_acted(play, fight)
