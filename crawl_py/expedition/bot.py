"""The bots that play a whole run. They read only the view, and remember nothing.

The full bot builds, picks its doors and splits the party for a siege. The idle one does none of
that: it opens the lit door and takes the obvious turn. They hire, train, trade and heal alike.
"""

from collections.abc import Callable, Iterable, Iterator

from crawl_py.engine.commands import Command
from crawl_py.expedition import commands as do
from crawl_py.expedition import siege
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.obvious import foes_near, next_door, obvious_turn
from crawl_py.expedition.offers.menus import QUOTES, quote
from crawl_py.expedition.offers.party import kit_at, level_price, upgrades_on_offer
from crawl_py.expedition.perks import skills_of
from crawl_py.expedition.tables import PARTY_LIMIT
from crawl_py.expedition.tactics.commands import EndPhase, UseAbility
from crawl_py.expedition.tactics.plans import why_not
from crawl_py.expedition.tactics.policy import decide
from crawl_py.expedition.view import View
from crawl_py.geometry.point import DIAMOND, Point

_FOOD_FOR_HEALING = 10  # For each floor down.
_INDUSTRY_FOR_MODULES = 25
_MAJORS = ("farm", "forge", "farm")
_MAJORS_PAY_UNTIL = 4  # Rooms open.
_STUDIES = ("farm", "ballista", "turret", "mortar", "forge", "shock-coil", "mender")
_GUNS = ("ballista", "mortar", "turret")
_LOW_HEALTH = 40  # Percent.
_CROWD = 3  # Foes near enough to be worth a skill.
_STORMERS = ("assassin", "archer", "wizard", "summoner", "defender", "healer")
_PRESSING = 6  # Cells from the crystal.
_MOPPING_UP = 10  # Rounds of a siege after which its last foes are hunted down.


_Step = Callable[[View, int], Iterator[Command]]


def choose(view: View) -> Command:
    if not view.calm:
        return _first_open(view, _orders(view)) or _in_battle(view)
    steps = (_hire, _equip, _seek_rune, _power, _build_majors, _study, _build_guns, _train, _shop)
    return _in_peace(view, (*steps, _take_posts, _pick_door, _press_on))


def choose_idly(view: View) -> Command:
    if not view.calm:
        return _first_open(view, _orders(view)) or obvious_turn(view, list(view.members))
    return _in_peace(view, (_hire, _equip, _power, _train, _spend_all, _lit_door, _press_on))


POLICIES = {"full": choose, "idle": choose_idly}


def _first_open(view: View, orders: Iterable[Command]) -> Command | None:
    """Only the run's orders have offers. Other commands are given only when allowed."""
    return next((o for o in orders if type(o) not in QUOTES or not quote(view, o).closed), None)


def _in_peace(view: View, steps: Iterable[_Step]) -> Command:
    lead = next(iter(view.members))
    order = _first_open(view, (order for step in steps for order in step(view, lead)))
    assert order
    return order


def _seek_rune(view: View, lead: int) -> Iterator[Command]:
    """A round must pass afterwards, or she would begin the next battle with no ability."""
    for hero in () if siege.is_due(view) else view.battle.heroes:
        if hero.acted:
            yield EndPhase(hero.id)
        elif view.runes_in_reach(hero) and not why_not(view.battle.board, hero.id, "shadowsense"):
            yield UseAbility(hero.id, "shadowsense")


def _hire(view: View, lead: int) -> Iterator[Command]:
    return (do.Recruit(lead, stranger) for stranger in view.found("stranger"))


def _gain_from(view: View, hero: int, gear: str) -> int:
    """It judges gear by its price."""
    table = catalogue().gear
    worn = view.members[hero].gear.get(table[gear].slot)
    return table[gear].price - (table[worn].price if worn else 0)


def _neediest(view: View, gear: str) -> int | None:
    hero = max(view.members, key=lambda hero: _gain_from(view, hero, gear))
    return hero if _gain_from(view, hero, gear) > 0 else None


def _equip(view: View, lead: int) -> Iterator[Command]:
    for gear in view.progress.pack:
        if hero := _neediest(view, gear):
            yield do.Wear(hero, gear)


def _train(view: View, lead: int) -> Iterator[Command]:
    hero = min(view.members, key=lambda hero: view.members[hero].level)
    price = level_price(view.members[hero])
    is_saving = view.found("stranger") and len(view.members) < PARTY_LIMIT
    if price and not is_saving and view.stores.food >= price + _FOOD_FOR_HEALING * view.depth:
        reflex = catalogue().economy.reflexes[view.hero(hero).calling]
        offers = upgrades_on_offer(view, hero)
        yield do.LevelUp(hero, min(offers, key=lambda offer: not offer.id.startswith(reflex)).id)


def _way_out(view: View) -> list[int]:
    return view.way_home(view.exit.room) if view.exit else []


def _power(view: View, lead: int) -> Iterator[Command]:
    if view.free_dust >= catalogue().economy.room_dust:
        dark = [n for n, room in view.rooms.items() if not room.powered]
        yield from (do.Power(lead, n) for n in sorted(dark, key=lambda n: len(view.way_home(n))))


def _build_majors(view: View, lead: int) -> Iterator[Command]:
    built = sum(module.kind in _MAJORS for module in view.modules.values())
    if built < len(_MAJORS) and len(view.rooms) <= _MAJORS_PAY_UNTIL:
        yield from (do.Build(lead, room, _MAJORS[built]) for room in view.rooms)


def _study(view: View, lead: int) -> Iterator[Command]:
    for artifact, find in view.found("artifact").items():
        yield from (do.Research(lead, artifact, topic) for topic in _STUDIES if topic in find.goods)


def _build_guns(view: View, lead: int) -> Iterator[Command]:
    """On the way of a siege that is due; or before the carry, with any Industry that is over."""
    rooms: list[int] = []
    if siege.is_due(view):
        ways = (view.way_home(front.room) for front in reversed(siege.fronts(view)))
        rooms = [room for way in ways for room in reversed(way)]
    elif all(door.webbed or door.lock for door in view.doors.values()):
        is_last = view.depth == len(catalogue().floors)
        if is_last or view.stores.industry > 3 * _INDUSTRY_FOR_MODULES:
            rooms = [door.room for door in view.doors.values() if door.webbed] + _way_out(view)
    guns = [gun for gun in _GUNS if gun in view.progress.tiers]
    for room in rooms:
        if view.rooms[room].powered and view.empty_sockets(room, "minor"):
            yield from (do.Build(lead, room, gun) for gun in guns)


def _take_posts(view: View, lead: int) -> Iterator[Command]:
    """A pair storms each burrow, as far as the party goes. Whoever is over guards the crystal."""
    fronts = siege.fronts(view) if siege.is_due(view) else []
    heroes = sorted(view.battle.heroes, key=lambda hero: _STORMERS.index(hero.calling))
    burrows = [front.room for front in fronts if front.door is None]
    guards = 1 if len(burrows) < len(fronts) else 0  # Against the waves from under a door.
    rooms = burrows[: (len(heroes) - guards) // 2]
    for hero, room in zip(heroes, rooms + rooms[::-1], strict=False):
        standing = view.members[hero.id].standing
        if not (standing and view.rooms[room].holds(standing.to)):
            yield do.Post(hero.id, room)


def _shop(view: View, lead: int, keeping: int = 2 * _INDUSTRY_FOR_MODULES) -> Iterator[Command]:
    for merchant, find in view.found("merchant").items():
        yield from (do.Sell(lead, merchant, gear) for gear in view.progress.pack)
        orders: list[Command] = [
            do.Buy(hero, merchant, gear) for gear in find.goods if (hero := _neediest(view, gear))
        ]
        for hero in view.members if find.improvements else ():
            orders += (do.Improve(hero, merchant, o.id) for o in kit_at(view, hero).item_offers[:1])
        spare = view.stores.industry - keeping
        yield from (order for order in orders if quote(view, order).price.industry <= spare)


def _spend_all(view: View, lead: int) -> Iterator[Command]:
    return _shop(view, lead, keeping=0)


def _pick_door(view: View, lead: int) -> Iterator[Command]:
    """Those nearest the crystal first, so that a siege comes from burrows and through modules."""
    doors = [n for n, door in view.doors.items() if not door.webbed]
    doors.sort(key=lambda n: (len(view.way_home(view.doors[n].room)), bool(view.hints[n].heard)))
    return (do.OpenDoor(lead, door) for door in doors)


def _lit_door(view: View, lead: int) -> Iterator[Command]:
    if (door := next_door(view, lead)) and not view.doors[door].webbed:
        yield do.OpenDoor(lead, door)


def _press_on(view: View, lead: int) -> Iterator[Command]:
    yield do.MeetSiege(lead)
    yield from (do.ThrowSwitch(lead, switch) for switch in view.found("switch"))
    yield from (do.OpenDoor(lead, door) for door in view.doors)
    units = view.battle.board.units
    yield do.Lift(max(view.members, key=lambda hero: (units[hero].speed, units[hero].guard)))


def _in_battle(view: View) -> Command:
    crystal = view.crystal_at
    assert crystal
    if view.crystal.carried is not None:
        return obvious_turn(view, list(view.members), gentle=False)
    return decide(view.battle, posts=_posts(view, crystal))


def _posts(view: View, crystal: Point) -> dict[int, Point]:
    """Those by a burrow destroy it. The others guard the crystal if it is pressed, or else help."""
    foes = view.battle.foes
    if foes and not view.breaches and (view.progress.fought > _MOPPING_UP or not foes[0].quarry):
        return {}
    burrows = [breach for breach in view.breaches if breach.unit]
    near = sum(DIAMOND.distance(foe.at, crystal) <= _PRESSING for foe in foes)
    guards = max(near // 2, 2 * (len(burrows) < len(view.breaches)))
    posts = {}
    for hero in sorted(view.battle.heroes, key=lambda hero: DIAMOND.distance(hero.at, crystal)):
        burrow = min(burrows, key=lambda b: DIAMOND.distance(hero.at, b.at), default=None)
        is_storming = burrow and (guards <= 0 or view.rooms[burrow.room].holds(hero.at))
        posts[hero.id] = burrow.at if burrow and is_storming else crystal
        guards -= not is_storming
    return posts


def _orders(view: View) -> Iterator[Command]:
    bearer = view.crystal.bearer
    if bearer:
        yield do.Leave(bearer)
        if not view.members[bearer].standing:
            yield do.Escort(bearer)
    for hero in view.battle.heroes:
        is_low = hero.hp * 100 <= hero.max_hp * _LOW_HEALTH
        for skill in skills_of(view.members[hero.id]):
            if skill.recharge and skill.id not in view.members[hero.id].recharging:
                near = foes_near(view, hero)
                is_pressed = len(near) >= _CROWD or any(foe.rank != "normal" for foe in near)
                if is_low if skill.mends else bearer if "speed" in skill.perks else is_pressed:
                    yield do.UseSkill(hero.id, skill.id)
        if is_low:
            yield do.Heal(hero.id)
        if is_low and hero.id == bearer:
            yield do.Leave(bearer, forsaking=True)
        if view.crystal.carried is not None and not bearer:
            yield do.Lift(hero.id)
