"""The run's rules, joined to those of tactics, and the world that it begins in."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import evolve

from crawl_py.content.recorded import content_in_force
from crawl_py.core.recorded_tables import cached_by_tables
from crawl_py.core.rng import Rng
from crawl_py.engine.commands import Abandon, Command, Refusal
from crawl_py.engine.events import Damaged, Died, Restored
from crawl_py.engine.features import Place
from crawl_py.engine.level import Level
from crawl_py.engine.world import Rulebook, Rules, World
from crawl_py.expedition import commands as do
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import SAVED, Crystal, Grudge, Progress, Stores
from crawl_py.expedition.floorplan import plan_floor
from crawl_py.expedition.offers.menus import quote
from crawl_py.expedition.run import (
    crystal,
    doors,
    floors,
    hellspider,
    hero_bonuses,
    levelling,
    marching,
    modules,
    power,
    roster,
    runes,
    standing_orders,
    trade,
    vision,
    waves,
)
from crawl_py.expedition.run.state import gain
from crawl_py.expedition.run.view_builder import view_of
from crawl_py.expedition.setup import Setup
from crawl_py.expedition.tactics.commands import EndPhase, March, Walk
from crawl_py.expedition.tactics.events import Acted, BattleEnded, Walked
from crawl_py.expedition.tactics.foes import foe_brain
from crawl_py.expedition.tactics.rules import tactics_rules
from crawl_py.expedition.tactics.spawning import free_cells_near
from crawl_py.expedition.view import View

ORDERS: Mapping[type[Command], Callable[[World, View, Any], None]] = {
    do.OpenDoor: doors.open_door,
    do.ThrowSwitch: doors.throw_switch,
    do.MeetSiege: waves.meet_siege,
    do.Power: power.power,
    do.Build: modules.build,
    do.Research: modules.research,
    do.Lift: crystal.lift,
    do.SetDown: crystal.set_down,
    do.Leave: floors.leave,
    do.LevelUp: levelling.level_up,
    do.Heal: levelling.heal,
    do.UseSkill: levelling.use_skill,
    do.Post: standing_orders.post,
    do.Run: standing_orders.run,
    do.Escort: standing_orders.escort,
    do.Recall: standing_orders.recall,
    do.HoldFire: standing_orders.hold_fire,
    do.Recruit: roster.recruit,
    do.Dismiss: roster.dismiss,
    do.Buy: trade.buy,
    do.Sell: trade.sell,
    do.Improve: trade.improve,
    do.Wear: trade.wear,
    do.Stow: trade.stow,
}


def _carry_out_order(world: World, order: Command) -> int:
    """Refuse or charge for an order by the same offer that its menu shows, then carry it out."""
    view = view_of(world)
    offer = quote(view, order)
    if offer.closed:
        raise Refusal(offer.closed)
    gain(world, evolve(offer.price, dust=0), times=-1)  # Rooms hold Dust, and never spend it.
    ORDERS[type(order)](world, view, order)
    hero_bonuses.refresh_bonuses(world)
    return 0


def _abandon(world: World, command: Abandon) -> int:
    world.end("abandoned")
    return 0


def _refresh(world: World, event: Died | BattleEnded) -> None:
    if isinstance(event, BattleEnded) or event.target.is_hero:
        hero_bonuses.refresh_bonuses(world)


def _bare_floor(world: World, place: Place) -> Level:
    return floors.bare_level(world.content, place.depth, plan_floor(world.seed, place.depth))


_BOOK = Rulebook(
    handlers={
        **dict.fromkeys(ORDERS, _carry_out_order),
        Abandon: _abandon,
        EndPhase: standing_orders.end_phase,
        Walk: standing_orders.walk,
        March: marching.march_without_posts,
    },
    replaces=(EndPhase, Walk, March),
    brains={"hellspider": foe_brain(hellspider.take_turn)},
    each_turn=(hero_bonuses.pass_round, waves.pass_round, vision.reveal_last_foes, crystal.burn),
    reactions=(
        (Acted, runes.on_ability),
        (Walked, hero_bonuses.on_walk),
        (Damaged, hellspider.on_damage),
        (Damaged, hero_bonuses.on_health),
        (Restored, hero_bonuses.on_health),
        *((Died, part.on_death) for part in (roster, crystal, modules, hellspider, power, waves)),
        (Died, _refresh),
        (BattleEnded, standing_orders.on_peace),
        (BattleEnded, vision.on_peace),
        (BattleEnded, _refresh),
    ),
    saved_types=SAVED,
)


@cached_by_tables()
def expedition_rules() -> Rules:
    return tactics_rules(content_in_force(), _BOOK, _bare_floor)


def new_world(setup: Setup) -> World:
    data, rules, plans = catalogue(), expedition_rules(), plan_floor(setup.seed, 1)
    level = floors.bare_level(rules.content, 1, plans)
    world = World(rules, setup.seed, Rng(setup.seed, "expedition"), level)
    tiers = {module.id: 1 for module in data.modules.values() if module.known}
    world.keep(Progress(tiers=tiers, met=setup.party, unlocks=setup.unlocks))
    for record in (Stores(data.economy.food, data.economy.industry), Crystal(), Grudge()):
        world.keep(record)
    for hero in setup.party:
        roster.enrol(world, data.heroes[hero], free_cells_near(world, floors.landing(plans), 1)[0])
    floors.furnish(world, plans)
    hero_bonuses.refresh_bonuses(world)
    return world
