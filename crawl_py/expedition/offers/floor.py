"""Offers that concern the floor: doors, power, modules and the crystal."""

from collections.abc import Sequence

from crawl_py.core.words import a, listed, plural, sentence, tallied
from crawl_py.expedition import commands as do
from crawl_py.expedition import siege
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Door, Siege, Stores
from crawl_py.expedition.offers.offer import FREE, Offer, find_of, in_battle, named, when
from crawl_py.expedition.tables import FloorKind
from crawl_py.expedition.tactics.kinds import foe_kinds
from crawl_py.expedition.tactics.plans import why_idle
from crawl_py.expedition.view import View
from crawl_py.geometry.point import DIAMOND

SIEGE_FIRST = "A siege is due, and must be met first."


def open_door(view: View, order: do.OpenDoor) -> Offer:
    door = named(view.doors, order.door, "door")
    kind = {"": "door", "key": "locked door", "gate": "gate"}[door.lock]
    title = f"Open the {door_side(view, door)} {kind} of the {view.rooms[door.room].name}"
    text = f"Yields {view.door_yield(door.room)}. {unrest_text(view, door.room)}."
    closed = (
        _not_now(view)
        or when(door.lock == "gate", "It is barred. Find the switch that raises the bar.")
        or when(door.lock == "key" and not view.stores.keys, "It is locked, and you have no key.")
    )
    warning = when(door.webbed, "Webbed: the Hellspider is behind it. ")
    if order.door in view.hints:
        warning += "".join(f"{line}. " for line in hint_lines(view, order.door))
    return Offer(order, title, warning + text, Stores(keys=int(door.lock == "key")), closed)


def _not_now(view: View) -> str:
    return in_battle(view) or when(siege.is_due(view), SIEGE_FIRST)


def hint_lines(view: View, door: int) -> list[str]:
    """What is heard behind a door, or sensed there, and what else there is a sign of."""
    hint, lines = view.hints[door], []
    if door in view.lurking and not view.doors[door].webbed:
        lines.append(f"Sensed: {listed(tallied(view.lurking[door]) or ['no foe'])}")
    elif hint.heard:
        lines.append(f"Heard: {plural(hint.heard)}{', an elite' if hint.is_loud else ''}")
    elif not view.doors[door].webbed:
        lines.append("Heard: nothing")
    signs = ["way out" if sign == "exit" else sign for sign in hint.signs]
    return [*lines, f"Signs: {', '.join(signs)}"] if signs else lines


def door_side(view: View, door: Door) -> str:
    dx, dy = door.cells[0].minus(view.rooms[door.room].centre)
    return "east" if dx > 0 else "west" if dx < 0 else "south" if dy > 0 else "north"


def unrest_text(view: View, room: int) -> str:
    before, more = view.siege.unrest, siege.unrest_of_door(view, room)
    return (
        f"Unrest {before}% to {'a siege' if before + more >= Siege.FULL else f'{before + more}%'}"
    )


def throw_switch(view: View, order: do.ThrowSwitch) -> Offer:
    find_of(view, "switch", order.switch)
    text = "Unbars the gate, so loudly that a siege is due at once."
    return Offer(order, "Throw the switch", text, FREE, _not_now(view))


def band_text(view: View, band: Sequence[str]) -> str:
    """Only a Summoner can tell every foe of a wave."""
    kinds = [foe_kinds()[foe] for foe in band]
    if len(kinds) < 2 or any(hero.knack("senses_spawns") for hero in view.battle.heroes):
        return listed(tallied(kind.name for kind in kinds) or ["no foe"])
    return f"{len(kinds)}, led by {a(max(kinds, key=lambda kind: kind.danger).family)}"


def front_place(view: View, front: siege.Front) -> str:
    if front.door is None:
        return view.rooms[front.room].name
    return f"{door_side(view, view.doors[front.door])} door"


def meet_siege(view: View, order: do.MeetSiege) -> Offer:
    closed = in_battle(view) or when(not siege.is_due(view), "No siege is due.")
    text = "Posted heroes begin at their posts, and the others by the crystal."
    return Offer(order, "Meet the siege", text, FREE, closed)


def rooms_switched(view: View, order: do.Power) -> list[int]:
    """Power flows from the crystal's room: it lights those on the way, and fails beyond."""
    if order.on:
        return [n for n in reversed(view.way_home(order.room)) if not view.rooms[n].powered]
    return [n for n, room in view.rooms.items() if room.powered and order.room in view.way_home(n)]


def power(view: View, order: do.Power) -> Offer:
    room = named(view.rooms, order.room, "room")
    rooms = rooms_switched(view, order)
    dust = Stores(dust=len(rooms) * catalogue().economy.room_dust)
    others = [f"the {view.rooms[n].name}" for n in rooms if n != order.room]
    if order.on:
        text = "It adds no unrest, no burrow opens in it, and its modules work."
        text += f" Also powers {listed(others)}." if others else ""
        closed = when(room.powered, "It is powered already.")
        return Offer(order, f"Power the {room.name}", text, dust, closed)
    text = f"Frees {dust.dust} Dust." + (f" Also darkens {listed(others)}." if others else "")
    closed = when(not room.powered, "It is dark already.")
    closed = closed or when(room.parent is None, "The crystal's own room is always powered.")
    return Offer(order, f"Darken the {room.name}", text, FREE, closed)


def module_name(module: str, tier: int) -> str:
    name = catalogue().modules[module].name
    return name if tier <= 1 else f"{name} {'I' * tier}"


def module_strength(tier: int, floor: FloorKind) -> int:
    """A minor module's, in percent. It keeps pace with the health of the floor's foes."""
    return catalogue().economy.tiers[tier - 1] * floor.health // 100


def module_text(module: str, tier: int, floor: FloorKind) -> str:
    data = catalogue()
    strength, kind = module_strength(tier, floor), data.units[module]
    if yields := data.modules[module].yields:
        made = Stores(
            **{resource: n * data.economy.tiers[tier - 1] // 100 for resource, n in yields.items()}
        )
        return f"Makes {made} at each door, and more with a hero in the room."
    if attack := kind.attack:
        text = f"{attack.damage * strength // 100} damage a round, at range {attack.range}"
        text += when(attack.radius, ", to all foes near the mark")
        odds = when(attack.chance < 100, f"{attack.chance}% chance: ")
        return f"{text}{when(attack.inflicts, f'; {odds}{attack.inflicts}')}."
    return f"Heals {kind.heals * strength // 100} a round, at range {kind.heal_range}."


def build(view: View, order: do.Build) -> Offer:
    data, room = catalogue(), named(view.rooms, order.room, "room")
    tier = named(view.progress.tiers, order.module, "module")
    plan = data.modules[order.module]
    majors = sum(data.modules[module.kind].size == "major" for module in view.modules.values())
    price = plan.price + (majors * data.economy.major_surcharge if plan.size == "major" else 0)
    sockets = view.empty_sockets(order.room, plan.size)
    has_foes = any(room.holds(foe.at) for foe in view.battle.foes)
    closed = (
        when(not room.powered, f"The {room.name} has no power.")
        or when(not sockets, f"The {room.name} has no {plan.size} socket free.")
        or when(has_foes, f"Foes are in the {room.name}.")
    )
    title = sentence(module_name(order.module, tier))
    return Offer(
        order, title, module_text(order.module, tier, view.floor), Stores(industry=price), closed
    )


def research(view: View, order: do.Research) -> Offer:
    costs = catalogue().economy.research
    topics = find_of(view, "artifact", order.artifact).goods
    tiers = {topic: view.progress.tiers.get(topic, 0) + 1 for topic in topics}
    tier = named({topic: n for topic, n in tiers.items() if n <= len(costs)}, order.module, "study")
    title, price = f"Research {module_name(order.module, tier)}", Stores(industry=costs[tier - 1])
    return Offer(order, title, module_text(order.module, tier, view.floor), price, in_battle(view))


def lift(view: View, order: do.Lift) -> Offer:
    name, cell = view.hero(order.actor).name, view.crystal_at
    text = f"{name} loses {catalogue().economy.burden} speed, and waves come until you leave."
    unit = view.battle.board.units[order.actor]
    is_far = not view.calm and cell and DIAMOND.distance(unit.at, cell) > 1
    closed = (
        when(view.crystal.bearer, "It is being carried.")
        or when(not view.exit, "Find the exit first.")
        or when(siege.is_due(view), SIEGE_FIRST)
        or when(is_far, f"{name} must stand beside it.")
        or when(not view.calm and not unit.can_act, why_idle(unit))
    )
    return Offer(order, "Lift the crystal", text, FREE, closed)


def set_down(view: View, order: do.SetDown) -> Offer:
    closed = when(view.crystal.bearer != order.actor, "Only its bearer can.")
    text = "The waves go on, and make for it. Any hero may lift it again."
    return Offer(order, "Set the crystal down", text, FREE, closed)


def escort(view: View, order: do.Escort) -> Offer:
    text = "Each round, heroes whom you have not moved walk to the exit with the bearer."
    closed = when(not view.crystal.bearer, "Nobody has the crystal.")
    return Offer(order, "Make for the exit", text, FREE, closed)


def stragglers(view: View) -> list[int]:
    room = view.rooms[view.exit.room] if view.exit else None
    return [hero for hero in view.members if not room or not room.holds(view.at(hero))]


def leave(view: View, order: do.Leave) -> Offer:
    behind = stragglers(view)
    is_delivered = view.crystal.bearer and view.crystal.bearer not in behind
    names = listed(view.hero(hero).name for hero in behind) if behind else ""
    closed = (
        when(not view.exit, "Find the exit first.")
        or when(view.grudge.unit, "The Hellspider bars the exit.")
        or when(not is_delivered, "Carry the crystal to the exit's room first.")
        or when(behind and not order.forsaking, f"Wait for {names}.")
    )
    if order.forsaking and behind:
        return Offer(order, f"Leave without {names}", "They are lost for good.", FREE, closed)
    text = "Modules and Dust stay behind. Food, Industry and keys come along."
    return Offer(order, "Leave the floor", text, FREE, closed)
