"""Standing orders, and what heroes with none do unasked: fight, gather, open chests and repair."""

from contextlib import suppress

from attrs import evolve

from crawl_py.engine.commands import Refusal
from crawl_py.engine.world import World
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.commands import Escort, HoldFire, Post, Recall, Run
from crawl_py.expedition.components import Crystal, Find, Member, Module, Room, Standing, Stores
from crawl_py.expedition.events import Gathered, OrderGiven, Repaired
from crawl_py.expedition.offers.floor import SIEGE_FIRST
from crawl_py.expedition.perks import lasting_perks
from crawl_py.expedition.run.marching import walk_near
from crawl_py.expedition.run.state import (
    all_of,
    gain,
    get_record,
    room_at,
    roster_id,
    set_wear,
    wear_of,
)
from crawl_py.expedition.run.trade import open_chest
from crawl_py.expedition.run.view_builder import view_of
from crawl_py.expedition.siege import is_due
from crawl_py.expedition.tactics import move_commands, phases
from crawl_py.expedition.tactics.ability_use import use_ability
from crawl_py.expedition.tactics.commands import EndPhase, UseAbility, Walk
from crawl_py.expedition.tactics.components import FOES
from crawl_py.expedition.tactics.events import BattleEnded
from crawl_py.expedition.tactics.party import is_calm
from crawl_py.expedition.tactics.plans import plan
from crawl_py.expedition.tactics.reach import stride_toward
from crawl_py.expedition.tactics.sight import known_board
from crawl_py.expedition.tactics.units import all_units, is_present, unit_of
from crawl_py.expedition.view import View
from crawl_py.geometry.point import DIAMOND, Point

_LOOSE = ("dust", "key", "chest")


def post(world: World, view: View, order: Post) -> None:
    room = view.rooms[order.room]
    world.entities.change(order.actor, Member, standing=Standing("post", room.centre))
    walk_near(world, [order.actor], room.centre, near=2)
    world.emit(OrderGiven(roster_id(world, order.actor), "post"))


def run(world: World, view: View, order: Run) -> None:
    world.entities.change(order.actor, Member, standing=Standing("run", order.to))
    world.emit(OrderGiven(roster_id(world, order.actor), "run"))
    _advance(world, order.actor)


def escort(world: World, view: View, order: Escort) -> None:
    assert view.exit and view.crystal.bearer
    for hero in view.members:
        world.entities.change(hero, Member, standing=Standing("escort", view.exit.at))
    world.emit(OrderGiven(roster_id(world, view.crystal.bearer), "escort"))


def recall(world: World, view: View, order: Recall) -> None:
    world.entities.change(order.actor, Member, standing=None)
    world.emit(OrderGiven(roster_id(world, order.actor), "recall"))


def hold_fire(world: World, view: View, order: HoldFire) -> None:
    world.entities.change(order.actor, Member, holds_fire=order.on)
    world.emit(OrderGiven(roster_id(world, order.actor), "hold-fire" if order.on else "open-fire"))


def walk(world: World, command: Walk) -> int:
    """A step that the player chooses ends a run."""
    move_commands.walk(world, command)
    member = world.entities.find(command.actor, Member)
    if member and member.standing and member.standing.kind == "run":
        world.entities.change(command.actor, Member, standing=None)
    return 0


def end_phase(world: World, command: EndPhase) -> int:
    if is_calm(world) and is_due(view_of(world)):
        raise Refusal(SIEGE_FIRST)
    bearer = get_record(world, Crystal).bearer
    for hero in () if is_calm(world) else sorted(all_of(world, Member), key=lambda n: n != bearer):
        if is_present(world, hero) and not world.ending:
            _act_unasked(world, hero)
    return phases.end_phase(world, command)


def _act_unasked(world: World, hero: int) -> None:
    standing, unit = world.entities.get(hero, Member).standing, unit_of(world, hero)
    order = standing.kind if standing else None
    is_engaged = known_board(world).grip_on(unit) == "engaged" if order else False
    if order != "run" and not (order == "escort" and is_engaged):  # Else it could not walk on.
        _fight(world, hero)
    if order in ("run", "escort") and unit.steps == unit.speed and is_present(world, hero):
        _advance(world, hero)
    if order != "run" and is_present(world, hero):
        _fight(world, hero)
        if unit_of(world, hero).can_act and not unit.hidden:
            tend_room(world, hero)


def _advance(world: World, hero: int) -> None:
    """An escort keeps with the crystal. A run ends where it was meant to, or as near as can be."""
    standing, crystal = world.entities.get(hero, Member).standing, get_record(world, Crystal)
    assert standing
    goal: Point = standing.to
    if standing.kind == "escort" and hero != crystal.bearer:
        goal = world.at(crystal.bearer or crystal.unit or hero)
    stop = stride_toward(known_board(world), hero, goal)
    if stop != world.at(hero):
        with suppress(Refusal):
            move_commands.walk(world, Walk(hero, stop))
    if standing.kind == "run" and is_present(world, hero):
        gap = world.metric.distance(world.at(hero), goal)
        if gap == 0 or (gap == 1 and not known_board(world).has_room(goal)):
            world.entities.change(hero, Member, standing=None)


def _fight(world: World, hero: int) -> None:
    """Attack a foe in reach, but not from hiding, nor one whose fear a hit would end.

    Those that hold a hero come first, and then the weakest.
    """
    unit = unit_of(world, hero)
    if not unit.can_act or unit.hidden or world.entities.get(hero, Member).holds_fire:
        return
    board, ability = known_board(world), catalogue().economy.reflexes[unit.calling]
    holders = {
        foe.id for h in board.heroes if board.grip_on(h) == "held" for foe in board.gripping(h)
    }
    for foe in sorted(board.foes, key=lambda foe: (foe.id not in holders, foe.hp)):
        planned = plan(board, hero, ability, foe.at)
        hits = planned.site or any(effect.target == foe.id for effect in planned.effects)
        if hits and not planned.refusal and "feared" not in foe.conditions:
            use_ability(world, UseAbility(hero, ability, foe.at))
            return


def on_peace(world: World, _: BattleEnded) -> None:
    for hero, member in all_of(world, Member).items():
        is_posted = member.standing and member.standing.kind == "post"
        standing = member.standing if is_posted else None
        world.entities.put(hero, evolve(member, standing=standing, surging={}, fed=False))
    tidy_up(world)


def tidy_up(world: World) -> None:
    """With no foe about, the nearest hero sees to everything in every open room."""

    def nearest(cell: Point) -> int:
        return min(all_of(world, Member), key=lambda hero: DIAMOND.distance(world.at(hero), cell))

    for entity, find in all_of(world, Find).items():
        if find.kind in _LOOSE and world.entities.get(find.room, Room).opened:
            _gather(world, nearest(find.at), entity)
    for module in all_of(world, Module).values():
        if wear := wear_of(world, module.unit):
            _repair(world, nearest(module.at), module, wear)


def tend_room(world: World, hero: int) -> None:
    """In a battle, an idle hero sees to its own room, unless a foe is in it."""
    here = room_at(world, world.at(hero))
    if here is None:
        return
    holds = world.entities.get(here, Room).holds
    if any(unit.side == FOES and holds(unit.at) for unit in all_units(world).values()):
        return
    for entity, find in all_of(world, Find).items():
        if find.room == here and find.kind in _LOOSE:
            _gather(world, hero, entity)
    worn = (m for m in all_of(world, Module).values() if m.room == here and wear_of(world, m.unit))
    if module := next(worn, None):
        knack = lasting_perks(world.entities.get(hero, Member))["repair"]
        _repair(world, hero, module, catalogue().economy.repair + knack)


def _gather(world: World, hero: int, entity: int) -> None:
    kind = world.entities.get(entity, Find).kind
    world.entities.remove(entity)
    if kind == "chest":
        open_chest(world, hero)
    else:
        gains = Stores(keys=1) if kind == "key" else Stores(dust=catalogue().economy.pile)
        gain(world, gains)
        world.emit(Gathered(roster_id(world, hero), gains))


def _repair(world: World, hero: int, module: Module, amount: int) -> None:
    assert module.unit is not None
    set_wear(world, module.unit, max(0, wear_of(world, module.unit) - amount))
    world.emit(Repaired(roster_id(world, hero), module.kind))
