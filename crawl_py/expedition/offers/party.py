"""Offers that concern a hero: levels, healing, skills, orders, gear and hiring."""

from crawl_py.core.rng import Rng
from crawl_py.core.words import sentence
from crawl_py.expedition import commands as do
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Member, Stores
from crawl_py.expedition.offers.offer import FREE, Offer, find_of, in_battle, named, when
from crawl_py.expedition.perks import gear_text, lasting_perks, skill_text, skills_of, talent_text
from crawl_py.expedition.siege import is_due
from crawl_py.expedition.tables import PARTY_LIMIT, TOP_LEVEL, Hero, Skill
from crawl_py.expedition.tactics import kit
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.view import View
from crawl_py.geometry.point import DIAMOND

_UPGRADES_ON_OFFER = 3
_TRAINING_REFUNDED = 3  # A hire costs a third of the Food that its levels would have.


def kit_at(view: View, hero: int) -> kit.Kit:
    return view.battle.board.units[hero].kit


def level_price(member: Member) -> int | None:
    """None at the top level."""
    data = catalogue()
    levels = data.factions[data.heroes[member.hero].faction].levels
    return levels[member.level - 1] if member.level < TOP_LEVEL else None


def hire_price(hero: Hero, level: int) -> int:
    faction = catalogue().factions[hero.faction]
    return faction.hire + faction.food_to_reach(level) // _TRAINING_REFUNDED


def upgrades_on_offer(view: View, hero: int) -> list[kit.Offer]:
    """A few, each for a different ability. They are the same however often they are looked at."""
    member, offers = view.members[hero], kit_at(view, hero).ability_offers
    rng = Rng(view.seed, f"expedition/upgrades/{member.hero}/{member.level}")
    by_ability = {offer.title: offer for offer in rng.shuffled(offers)}
    drawn = list(by_ability.values())[:_UPGRADES_ON_OFFER]
    return [offer for offer in offers if offer in drawn]


def level_up(view: View, order: do.LevelUp) -> Offer:
    offers = {offer.id: offer for offer in upgrades_on_offer(view, order.actor)}
    upgrade, price = named(offers, order.upgrade, "upgrade"), level_price(view.members[order.actor])
    closed = when(price is None, f"Level {TOP_LEVEL} is the top.") or in_battle(view)
    return Offer(order, upgrade.title, upgrade.text, Stores(food=price or 0), closed)


def healing(view: View, hero: int) -> int:
    return -(-view.battle.board.units[hero].max_hp * catalogue().economy.heal // 100)


def heal(view: View, order: do.Heal) -> Offer:
    economy, member = catalogue().economy, view.members[order.actor]
    unit = view.battle.board.units[order.actor]
    # The base price, and as much again for every `heal_levels` levels past the first.
    full_price = economy.heal_food + economy.heal_food * (member.level - 1) // economy.heal_levels
    price = full_price * (100 - lasting_perks(member)["thrift"]) // 100
    closed = when(unit.hp >= unit.max_hp, f"{unit.name} is unhurt.")
    closed = closed or when(member.fed, f"{unit.name} has eaten this round.")
    text = f"Restores {healing(view, order.actor)} health, and takes no action."
    return Offer(order, f"Heal {unit.name}", text, Stores(food=price), closed)


def victims(view: View, hero: int) -> list[Unit]:
    cell, reach = view.at(hero), catalogue().economy.skill_reach
    near = (foe for foe in view.battle.foes if DIAMOND.distance(cell, foe.at) <= reach)
    return [foe for foe in near if foe.rank != "boss"]


def patients(view: View, hero: int, skill: Skill) -> list[Unit]:
    room = view.room_at(view.at(hero))
    hurt = (unit for unit in view.battle.heroes if unit.hp < unit.max_hp)
    return [u for u in hurt if u.id == hero or (skill.shared and view.room_at(u.at) == room)]


def use_skill(view: View, order: do.UseSkill) -> Offer:
    member = view.members[order.actor]
    skill = named({s.id: s for s in skills_of(member) if s.recharge}, order.skill, "skill")
    doors = member.recharging.get(skill.id)
    closed = (
        when(doors, f"Doors to open before it is ready: {doors}.")
        or when(view.calm, "Keep it for a battle.")
        or when(skill.inflicts and not victims(view, order.actor), "No such foe is near enough.")
        or when(skill.mends and not patients(view, order.actor, skill), "It would heal nobody.")
    )
    return Offer(order, skill.name, f"{sentence(skill_text(skill))}.", FREE, closed)


def post(view: View, order: do.Post) -> Offer:
    room, name = named(view.rooms, order.room, "room"), view.hero(order.actor).name
    text = f"{name} stays there, operates its major module, and keeps it from adding unrest."
    closed = in_battle(view) or when(view.walkers == [order.actor], "Somebody must open doors.")
    if is_due(view):
        text, closed = f"{name} meets the siege there.", ""
    return Offer(order, f"Post {name} in the {room.name}", text, FREE, closed)


def run(view: View, order: do.Run) -> Offer:
    name = view.hero(order.actor).name
    closed = (
        when(view.calm, "There is nothing to run from.")
        or when(view.room_at(order.to) is None, "That is in no open room.")
        or when(view.battle.board.grid[order.to].solid, "Nobody can stand there.")
    )
    return Offer(order, "Run", f"{name} runs there, round after round, past any foe.", FREE, closed)


def recall(view: View, order: do.Recall) -> Offer:
    name = view.hero(order.actor).name
    closed = when(not view.members[order.actor].standing, f"{name} has no standing order.")
    return Offer(order, f"Recall {name}", "Ends a post, a run or an escort.", FREE, closed)


def hold_fire(view: View, order: do.HoldFire) -> Offer:
    name = view.hero(order.actor).name
    closed = when(view.members[order.actor].holds_fire == order.on, "That is the order already.")
    if order.on:
        return Offer(order, "Hold fire", f"{name} never attacks unless told to.", FREE, closed)
    text = f"Left with no order, {name} attacks a foe in reach."
    return Offer(order, "Fight at will", text, FREE, closed)


def recruit(view: View, order: do.Recruit) -> Offer:
    data, stranger = catalogue(), find_of(view, "stranger", order.stranger)
    hero, level = data.heroes[stranger.goods[0]], view.floor.stranger_level
    is_near = any(view.rooms[stranger.room].holds(view.at(member)) for member in view.members)
    closed = when(len(view.members) >= PARTY_LIMIT, "The party is full: dismiss somebody first.")
    closed = closed or when(not view.calm and not is_near, f"No hero is in {hero.name}'s room.")
    text = f"{data.factions[hero.faction].name} {hero.calling}, level {level}. {talent_text(hero)}"
    price = Stores(food=hire_price(hero, level))
    return Offer(order, f"Hire {hero.name} {hero.title}", text, price, closed)


def dismiss(view: View, order: do.Dismiss) -> Offer:
    closed = in_battle(view) or when(len(view.members) == 1, "Somebody must carry the crystal.")
    text = "They leave their gear, and do not come back."
    return Offer(order, f"Dismiss {view.hero(order.actor).name}", text, FREE, closed)


def _haggled(view: View, price: int) -> Stores:
    return Stores(industry=price * (100 - view.best("haggle")) // 100)


def buy(view: View, order: do.Buy) -> Offer:
    stock = find_of(view, "merchant", order.merchant).goods
    gear = named({id_: catalogue().gear[id_] for id_ in stock}, order.gear, "ware")
    title, price = f"Buy {gear.name} ({gear.slot})", _haggled(view, gear.price)
    return Offer(order, title, f"{sentence(gear_text(gear))}.", price, in_battle(view))


def sell(view: View, order: do.Sell) -> Offer:
    find_of(view, "merchant", order.merchant)
    gear = named({id_: catalogue().gear[id_] for id_ in view.progress.pack}, order.gear, "gear")
    text = f"Brings {gear.price // 2} Industry."
    return Offer(order, f"Sell {gear.name}", text, FREE, in_battle(view))


def improve(view: View, order: do.Improve) -> Offer:
    merchant = find_of(view, "merchant", order.merchant)
    offers = {offer.id: offer for offer in kit_at(view, order.actor).item_offers}
    upgrade = named(offers, order.upgrade, "upgrade")
    closed = in_battle(view) or when(not merchant.improvements, "The merchant's tools are spent.")
    price = _haggled(view, catalogue().economy.improvement)
    return Offer(order, f"Improve {upgrade.title}", upgrade.text, price, closed)


def wear(view: View, order: do.Wear) -> Offer:
    gear = named({id_: catalogue().gear[id_] for id_ in view.progress.pack}, order.gear, "gear")
    title = f"Take up {gear.name} ({gear.slot})"
    return Offer(order, title, f"{sentence(gear_text(gear))}.", FREE, in_battle(view))


def stow(view: View, order: do.Stow) -> Offer:
    gear = catalogue().gear[named(view.members[order.actor].gear, order.slot, "gear")]
    title = f"Stow {gear.name} ({gear.slot})"
    return Offer(order, title, f"{sentence(gear_text(gear))}.", FREE, in_battle(view))
