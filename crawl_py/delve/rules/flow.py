"""The order of play: which choices are open, and what happens by itself between them."""

from collections.abc import Iterator
from functools import partial
from typing import assert_never

from crawl_py.core.words import a, sentence
from crawl_py.delve.rules import (
    combat,
    doors,
    encounters,
    exploring,
    gear,
    goals,
    injuries,
    levelling,
    orders,
    paid_options,
    party,
    powers,
    prudence,
    revelations,
    stats,
    temple,
    tiles,
    town,
    traps,
    victory,
)
from crawl_py.delve.rules.play import Offer, Play
from crawl_py.delve.state import Discovery, Fight, Lock, Snare


def offers(play: Play) -> Iterator[Offer]:
    """Every choice, open or barred. The first is the routine one, which Enter takes."""
    match play.task:
        case _ if play.campaign.ending:
            return
        case Fight() if play.in_lull:
            yield from prudence.between_fights(play, _lull_offers(play))
        case Fight() as fight:
            yield from prudence.in_fight(play, fight, _fight_offers(play, fight))
        case Lock() as lock:
            yield from doors.door_offers(play, lock)
            yield from powers.offers(play)
        case Snare() as snare:
            yield from traps.trap_offers(play, snare)
            yield from powers.offers(play)
            yield from revelations.offers(play)
        case Discovery() as found:
            yield from paid_options.feature_offers(play, found)
            yield from powers.offers(play)
            yield from revelations.offers(play)
        case None if play.campaign.dungeon:
            yield from prudence.between_fights(play, _exploring_offers(play))
        case None:
            yield from _town_offers(play)
        case task:
            assert_never(task)


def _exploring_offers(play: Play) -> Iterator[Offer]:
    yield from exploring.offers(play)
    yield from paid_options.secret_offers(play)
    yield from revelations.offers(play)
    yield from _camp_offers(play)


def _lull_offers(play: Play) -> Iterator[Offer]:
    yield Offer("face", "Face what comes", partial(_end_lull, play), "f")
    yield from powers.offers(play)
    yield from party.order_offers(play)


def _end_lull(play: Play) -> None:
    play.dungeon.lull = False


def _fight_offers(play: Play, fight: Fight) -> Iterator[Offer]:
    if not fight.engaged and fight.reaction in encounters.DEMANDS:
        yield from encounters.demand_offers(play, fight)
    else:
        yield from combat.offers(play, fight)
        if not fight.engaged:
            yield from encounters.approach_offers(play, fight)
        yield from powers.offers(play)
        yield from orders.offers(play, fight)
        yield from revelations.offers(play)
    yield combat.flee_offer(play, fight)


def _camp_offers(play: Play) -> Iterator[Offer]:
    yield from levelling.offers(play)
    yield from powers.offers(play)
    yield from gear.equip_offers(play)
    yield from party.order_offers(play)


def _town_offers(play: Play) -> Iterator[Offer]:
    yield from town.road_offers(play)
    yield from temple.offers(play)
    yield from party.recruit_offers(play)
    yield from town.shop_offers(play)
    yield from paid_options.service_offers(play)
    yield from party.retainer_offers(play)
    yield from levelling.entry_offers(play)
    yield from _camp_offers(play)
    yield town.retire_offer(play)


def settle(play: Play) -> None:
    """Play on until there is a choice to make, or nobody is left to make it."""
    while _apply_consequences(play) and _advance(play):
        pass
    if not play.campaign.ending:
        play.campaign.peril = "misadventure"


def _apply_consequences(play: Play) -> bool:
    """Reward goals, check Madness and drop the fallen. Returns whether the campaign goes on."""
    campaign = play.campaign
    for key in goals.fulfilled_quests(play) if play.heroes else ():
        victory.reward(play, key)
    if campaign.dungeon:
        injuries.check_madness(play)
    campaign.heroes = [hero for hero in campaign.heroes if hero.alive or not hero.retainer]
    for hero in play.line:
        hero.life = min(hero.life, stats.max_life(play, hero))
    if not play.heroes and not campaign.ending:
        campaign.ending = "died"
        play.tell("No hero is left standing.", "danger")
    return not campaign.ending


def _advance(play: Play) -> bool:
    """Take one step that needs no choice, if there is one."""
    match play.task:
        case Fight() if play.in_lull:
            return False
        case Fight(met=False) as fight:
            encounters.meet(play, fight)
        case Fight() as fight if fight.foe.beaten:
            victory.win(play, fight)
        case Fight(engaged=True) as fight if victory.morale_is_due(play, fight):
            victory.roll_morale(play, fight)
        case Fight(foes_turn=True) as fight:
            combat.foes_turn(play, fight)
        case Snare(seen=False) as snare:
            snare.seen = True
            play.tell(prompt(play), "warning")
        case Discovery(seen=False) as found:
            found.seen = True
            play.tell(prompt(play))
        case None if play.campaign.dungeon and play.dungeon.heading is not None:
            if not exploring.reach_door(play):
                tiles.step_through(play)
        case _:
            return False
    return True


def prompt(play: Play) -> str:
    """What the party faces, in a line."""
    match play.task:
        case Fight() if play.in_lull:
            return "Something is coming. There is just time to heal."
        case Fight(engaged=True) as fight:
            return f"Round {fight.round}{', two abreast' if play.tile.is_corridor else ''}."
        case Fight() as fight if fight.reaction in encounters.DEMANDS:
            return encounters.demand(play, fight)
        case Fight(reaction="sleep"):
            return f"The foe sleeps: the first attack is at +{encounters.SLEEPER_EDGE}."
        case Fight():
            return "The foe has yet to move."
        case Lock() as lock:
            return sentence(f"{a(lock.name)}, level {lock.level}, bars the way.")
        case Snare() as snare:
            trap = play.place.traps[snare.kind]
            return f"A trap: {a(trap.name)}. {trap.text}".strip()
        case Discovery() as found:
            feature = play.place.features[found.kind]
            return sentence(f"{a(feature.name)}. {feature.text}".strip())
    if not play.campaign.dungeon:
        debt = play.campaign.debt
        return f"Make ready, and set out.{f' Recruits are owed {debt} gold.' if debt else ''}"
    if play.dungeon.boss == "slain":
        return "The final boss is dead. Now get out alive."
    if play.dungeon.homeward:
        return "The party is on its way out."
    if prudence.is_battered(play):
        return "Half the party is dead or badly hurt."
    return "Find and slay the final boss."
