"""How she fights: mark cells, fall on them, lie exposed if she missed, recoil, close in again."""

from attrs import evolve, frozen

from crawl_py.ai.brains import hunter, search
from crawl_py.ai.senses import nearest_foe
from crawl_py.ai.steering import approach
from crawl_py.content.magic import Inflict
from crawl_py.core.dice import Formula
from crawl_py.engine.components import TURN, Blame, Conjured, Health, Threat
from crawl_py.engine.creatures import are_foes, can_stand, current, has_trait, side_of, who
from crawl_py.engine.damage import is_alive, wound
from crawl_py.engine.events import Damaged
from crawl_py.engine.hazards import hazards_at, lay_patch
from crawl_py.engine.melee import MELEE, attack, strike
from crawl_py.engine.movement import landing_cells, relocate
from crawl_py.engine.spawning import free_cells_near, spawn
from crawl_py.engine.statuses import active, end_status, give_status
from crawl_py.engine.world import World
from crawl_py.geometry.point import DIAMOND, Point
from crawl_py.geometry.rays import ray
from crawl_py.geometry.shapes import disc
from crawl_py.hellspider.defence import HELLSPIDER
from crawl_py.hellspider.events import CellsMarked, MarksStruck, Spun
from crawl_py.hellspider.forms import Gift, Saga

EXPOSED = "exposed"
_EXPOSED_TURNS = 2
_STRIKING_DISTANCE = 4
_MARK_CHANCE = 15
_MARK_CHANCE_PER_BLOW = 35  # For each single blow since her last marked attack.
_MOST_SPAWN = 3
_WEB_TURNS = 25
_GRIP = Inflict("constricted", Formula.parse(3), chance=40)


@frozen
class Poise:
    recoiling: bool = False
    blows: int = 0


def hellspider(world: World, her: int) -> int:
    entities = world.entities
    poise = entities.find(her, Poise) or Poise()
    if has_trait(world, her, "confused") or has_trait(world, her, "fleeing"):
        entities.drop(her, Threat)
        return hunter(world, her)
    foe = nearest_foe(world, her)
    if threat := entities.find(her, Threat):
        # However slow her prey is, it gets one action between the mark and the blow.
        if world.turn > threat.turn:
            _fall_on_marks(world, her, threat)
        return TURN
    if any(status.id == EXPOSED and status.until > world.time for status in active(world, her)):
        return TURN
    end_status(world, her, EXPOSED)
    if foe is None:
        return search(world, her)
    health = entities.get(her, Health)
    if _has(world, "berserk") and 3 * health.hp <= health.maximum:
        give_status(world, her, "berserk", 10)
    if poise.recoiling:
        _recoil(world, her, foe)
        return TURN
    chance = _MARK_CHANCE + _MARK_CHANCE_PER_BLOW * poise.blows
    if not (world.rng.chance(chance) and _mark(world, her, foe)):
        _press(world, her, foe, poise)
    return TURN


def _has(world: World, gift: Gift) -> bool:
    saga = world.record(Saga)
    return saga is not None and gift in saga.gifts


def _mark(world: World, her: int, foe: int) -> bool:
    """Mark one of her attacks, but only one that her foe has a safe step out of."""
    level, here, there = world.level, world.at(her), world.at(foe)
    distance, reach = world.metric.distance(here, there), level.grid.outlook(here).reach
    if distance > _STRIKING_DISTANCE or there not in reach:
        return False
    traits = current(world, her).traits
    length = distance + world.rng.between(1, 3)
    patterns = {"lunge": ray(here, there, length, lambda c: can_stand(traits, level.grid[c]))}
    if distance == 1:
        patterns["whirl"] = world.metric.neighbours(here)
    else:
        patterns["pounce"] = [there, *DIAMOND.neighbours(there)]
    exits = {
        cell
        for cell in world.metric.neighbours(there)
        if can_stand((), level.grid[cell]) and cell not in level.bodies
        if not hazards_at(world, cell)
    }
    fair = [name for name, cells in patterns.items() if there in cells and exits - set(cells)]
    if not fair:
        return False
    manner = world.rng.choice(fair)
    cells = tuple(cell for cell in patterns[manner] if cell in reach and cell != here)
    world.entities.put(her, Threat(cells, manner, world.turn))
    world.emit(CellsMarked(who(world, her), manner, cells))
    return True


def _fall_on_marks(world: World, her: int, threat: Threat) -> None:
    bodies = world.level.bodies
    world.entities.drop(her, Threat)
    world.entities.put(her, Poise(recoiling=True))
    caught = [bodies[c] for c in threat.cells if c in bodies and are_foes(world, her, bodies[c])]
    world.emit(MarksStruck(who(world, her), threat.manner, threat.cells, bool(caught)))
    if landing := _landing(world, her, threat, caught):
        relocate(world, her, landing, "leap")
    for victim in caught:
        _rain_blows(world, her, victim)
    if not caught:
        give_status(world, her, EXPOSED, _EXPOSED_TURNS)


def _landing(world: World, her: int, threat: Threat, caught: list[int]) -> Point | None:
    level, traits = world.level, current(world, her).traits
    if threat.manner == "whirl":
        return None
    room = [c for c in threat.cells if c not in level.bodies and can_stand(traits, level.grid[c])]
    if caught:
        room = [cell for cell in room if world.metric.distance(cell, world.at(caught[0])) == 1]
    elif threat.manner == "lunge":
        room.reverse()
    return room[0] if room else None


def _rain_blows(world: World, her: int, victim: int) -> None:
    saga, bodies = world.record(Saga), world.level.bodies
    targets = [victim]
    if saga and saga.count("carry-on"):
        beside = (bodies.get(cell) for cell in world.metric.neighbours(world.at(her)))
        targets += [body for body in beside if body is not None and are_foes(world, her, body)]
    for blow in current(world, her).blows:
        if target := next((target for target in targets if is_alive(world, target)), None):
            strike(world, her, target, blow)


def _recoil(world: World, her: int, foe: int) -> None:
    here, there = world.at(her), world.at(foe)
    world.entities.put(her, Poise())
    distance, in_reach = world.metric.distance, world.level.grid.outlook(there).reach
    options = [
        cell
        for cell in landing_cells(world, her)
        if distance(here, cell) <= 3 and 2 <= distance(there, cell) <= 4 and cell in in_reach
    ]
    if options:
        relocate(world, her, world.rng.choice(options), "leap")
    brood = sum(conjured.owner == her for conjured in world.entities.table(Conjured).values())
    room = next(free_cells_near(world.level, here), None)
    if _has(world, "spawn") and brood < _MOST_SPAWN and room:
        spawn(world, "spiderling", room, Conjured(her), side=side_of(world, her))
        world.emit(Spun(who(world, her), "spawn"))
    if _has(world, "web-traps"):
        bare = (c for c in disc(there, 2) & in_reach if world.level.grid[c].id == "floor")
        for cell in world.rng.shuffled(sorted(set(bare) - world.level.bodies.keys()))[:3]:
            lay_patch(world, cell, "web", _WEB_TURNS, who(world, her))
        world.emit(Spun(who(world, her), "web-traps"))


def _press(world: World, her: int, foe: int, poise: Poise) -> None:
    """Skitter a cell toward her foe; then strike once if she can, or else skitter another."""
    there = world.at(foe)

    def is_beside() -> bool:
        return world.metric.distance(world.at(her), there) == 1

    if not is_beside():
        beside = set(world.metric.neighbours(there)).intersection(landing_cells(world, her))
        if beside and _has(world, "jump"):
            relocate(world, her, world.rng.choice(sorted(beside)), "leap")
        else:
            approach(world, her, there)
    if not is_alive(world, her):
        return
    if not is_beside():
        approach(world, her, there)
        return
    blows = current(world, her).blows[:1]
    if _has(world, "constrict"):
        blows = tuple(evolve(blow, inflicts=_GRIP) for blow in blows)
    attack(world, her, foe, blows)
    world.entities.put(her, Poise(blows=poise.blows + 1))


def retaliate(world: World, event: Damaged) -> None:
    """With retribution, whoever wounds her by hand is wounded by her spines."""
    saga = world.record(Saga)
    by_hand = event.target_kind == HELLSPIDER and event.cause == MELEE and event.amount
    if saga and saga.count("retribution") and by_hand and event.source:
        spines = Blame(event.target, "spines")
        wound(world, event.source.id, spines, world.rng.between(1, 4 + saga.row * 2))
