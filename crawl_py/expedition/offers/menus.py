"""The offer for any one order, and the lists of them that menus are made of."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import evolve

from crawl_py.engine.commands import Command, Refusal
from crawl_py.expedition import commands as do
from crawl_py.expedition.offers import floor, party
from crawl_py.expedition.offers.offer import Offer, named, short_of
from crawl_py.expedition.perks import skills_of
from crawl_py.expedition.view import View

QUOTES: Mapping[type[Command], Callable[[View, Any], Offer]] = {
    do.OpenDoor: floor.open_door,
    do.ThrowSwitch: floor.throw_switch,
    do.MeetSiege: floor.meet_siege,
    do.Power: floor.power,
    do.Build: floor.build,
    do.Research: floor.research,
    do.Lift: floor.lift,
    do.SetDown: floor.set_down,
    do.Escort: floor.escort,
    do.Leave: floor.leave,
    do.LevelUp: party.level_up,
    do.Heal: party.heal,
    do.UseSkill: party.use_skill,
    do.Post: party.post,
    do.Run: party.run,
    do.Recall: party.recall,
    do.HoldFire: party.hold_fire,
    do.Recruit: party.recruit,
    do.Dismiss: party.dismiss,
    do.Buy: party.buy,
    do.Sell: party.sell,
    do.Improve: party.improve,
    do.Wear: party.wear,
    do.Stow: party.stow,
}


def quote(view: View, order: Command) -> Offer:
    try:
        named(view.members, order.actor, "hero")
        offer = QUOTES[type(order)](view, order)
    except Refusal as refusal:
        return Offer(order, "", closed=str(refusal))
    return offer if offer.closed else evolve(offer, closed=short_of(view, offer.price))


def _quoted(view: View, orders: Iterable[Command]) -> list[Offer]:
    return [quote(view, order) for order in orders]


def modules(view: View, hero: int, room: int) -> list[Offer]:
    return _quoted(view, (do.Build(hero, room, module) for module in view.buildable))


def levels(view: View, hero: int) -> list[Offer]:
    """One for each ability upgrade that the next level offers."""
    return _quoted(view, (do.LevelUp(hero, o.id) for o in party.upgrades_on_offer(view, hero)))


def skills(view: View, hero: int) -> list[Offer]:
    ordered = (skill for skill in skills_of(view.members[hero]) if skill.recharge)
    return _quoted(view, (do.UseSkill(hero, skill.id) for skill in ordered))


def gear(view: View, hero: int) -> list[Offer]:
    worn = (do.Stow(hero, slot) for slot in view.members[hero].gear)
    return _quoted(view, (*(do.Wear(hero, g) for g in dict.fromkeys(view.progress.pack)), *worn))


def dealings(view: View, hero: int, find: int) -> list[Offer]:
    """With a merchant, an artifact, a stranger or a switch. Other finds take no order."""
    goods = view.finds[find].goods
    orders: list[Command] = []
    match view.finds[find].kind:
        case "merchant":
            orders += (do.Buy(hero, find, ware) for ware in goods)
            orders += (do.Improve(hero, find, o.id) for o in party.kit_at(view, hero).item_offers)
            orders += (do.Sell(hero, find, ware) for ware in dict.fromkeys(view.progress.pack))
        case "artifact":
            orders += (do.Research(hero, find, module) for module in goods)
        case "stranger":
            orders.append(do.Recruit(hero, find))
        case "switch":
            orders.append(do.ThrowSwitch(hero, find))
    return _quoted(view, orders)


def crystal(view: View, hero: int) -> list[Offer]:
    if not view.crystal.bearer:
        return _quoted(view, (do.Lift(hero),))
    forsaking = (do.Leave(hero, forsaking=True),) if floor.stragglers(view) else ()
    return _quoted(view, (do.Leave(hero), do.Escort(hero), do.SetDown(hero), *forsaking))
