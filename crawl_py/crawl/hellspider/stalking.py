"""What she does between patterns: leap back, close in, and strike once."""

from attrs import evolve

from crawl_py.content.guard import GUARD, KICK
from crawl_py.content.magic import Inflict
from crawl_py.core.dice import Formula
from crawl_py.crawl.components import Guard
from crawl_py.crawl.hellspider.attacks import CLOSE_LIMBS, damage_to, shoot, use_limb
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.hellspider.repertoire import WEB_SPIT
from crawl_py.crawl.monsters.events import Spun
from crawl_py.crawl.monsters.finding_foes import distance_between
from crawl_py.crawl.monsters.steering import approach, step_to, would_step_on
from crawl_py.crawl.monsters.trick_brains import hatch
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.combat.displacement import landing_cells, relocate
from crawl_py.crawl.rules.combat.guard import sidling_steps
from crawl_py.crawl.rules.combat.hit_style import is_on_a_line
from crawl_py.crawl.rules.combat.melee import attack
from crawl_py.crawl.rules.dungeon.hazards import lay_patch
from crawl_py.engine.creatures import effective_stats, who
from crawl_py.engine.statuses import inflict
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.geometry.shapes import disc
from crawl_py.trackers.offence import draw_limb

_LEAP = 3
_RECOIL_DISTANCES = range(2, 5)
_PERCH_CHANCE = 50
_WEB_SPIT_CHANCE = 35
_MOST_SPAWN = 3
_WEBS, _WEB_TURNS = 3, 25
_GRIP = Inflict("constricted", Formula.parse(3), chance=40)


def leap_cells(world: World, saga: Saga, her: int, foe: int) -> list[Point]:
    """Those in the foe's reach. Once she sidles, they are off its lines if they can be."""
    here, there = world.at(her), world.at(foe)
    beside = (cell for cell in world.metric.neighbours(here) if would_step_on(world, her, cell))
    far = (c for c in landing_cells(world, her) if world.metric.distance(here, c) <= _LEAP)
    reach = world.level.grid.outlook(there).reach
    cells = [cell for cell in (*beside, *far) if cell in reach]
    askew = [cell for cell in cells if not is_on_a_line(cell.minus(there))]
    return askew if askew and saga.count("sidle") else cells


def recoil(world: World, saga: Saga, her: int, foe: int) -> bool:
    """Leap away from the foe, if possible to a wall over deep water, and leave spawn or webs.

    Once she clings she stays, and so loses no time. Returns whether it took her action.
    """
    level, here, there = world.level, world.at(her), world.at(foe)
    cells = [] if saga.count("cling") else leap_cells(world, saga, her, foe)
    cells = [cell for cell in cells if world.metric.distance(there, cell) in _RECOIL_DISTANCES]
    perches = [cell for cell in cells if level.grid[cell].water == "deep"]
    if perches and world.rng.chance(_PERCH_CHANCE):
        cells = perches
    if cells:
        relocate(world, her, world.rng.choice(cells), "leap")
    if "spawn" in saga.gifts or saga.count("brood"):
        hatch(world, her, here, _MOST_SPAWN)
    if "web-traps" in saga.gifts:
        near = disc(there, 2) & level.grid.outlook(there).reach
        bare = {cell for cell in near if level.grid[cell].id == "floor"} - level.bodies.keys()
        for cell in world.rng.shuffled(sorted(bare))[:_WEBS]:
            lay_patch(world, cell, "web", _WEB_TURNS, who(world, her))
        world.emit(Spun(who(world, her), "web-traps"))
    return not saga.count("cling")


def attack_once(world: World, saga: Saga, her: int, foe: int) -> bool:
    """Attack once if she can, after a step if need be. Returns whether she attacked."""

    def is_beside() -> bool:
        return distance_between(world, her, foe) == 1

    is_flanked = _is_flanked(world, her, foe)
    limb = draw_limb(saga.offence, world.rng) if saga.offence.brands and not is_flanked else None
    if limb and limb not in CLOSE_LIMBS and use_limb(world, saga, her, foe, limb):
        return True
    if not is_beside() and "web-spit" in saga.gifts and world.rng.chance(_WEB_SPIT_CHANCE):
        silk = world.content.spells[WEB_SPIT]
        if shoot(world, her, silk, effective_stats(world, her).accuracy, foe):
            return True
    if not is_beside():
        _step_closer(world, saga, her, foe, jumps="jump" in saga.gifts)
    if not is_alive(world, her):
        return False
    if not is_beside():
        _step_closer(world, saga, her, foe, jumps=False)
        return False
    since = len(world.events)
    if limb:
        use_limb(world, saga, her, foe, limb)
    else:
        blow = effective_stats(world, her).blows[0]
        kick = evolve(blow, damage=blow.damage * KICK // 100, verb="kick")
        attack(world, her, foe, (kick if is_flanked else blow,))
    hit = damage_to(world.events[since:], foe)
    if hit and "constrict" in saga.gifts and is_alive(world, foe) and is_beside():
        inflict(world, foe, _GRIP, source=who(world, her))
    return True


def _is_flanked(world: World, her: int, foe: int) -> bool:
    """A foe that is near, and has got round her guard, is out of reach of her heads and claws."""
    guard, offset = world.entities.find(her, Guard), world.at(foe).minus(world.at(her))
    is_near = distance_between(world, her, foe) <= GUARD.extent
    return bool(guard and guard.facing and is_near and offset not in GUARD.pictures[guard.facing])


def _step_closer(world: World, saga: Saga, her: int, foe: int, *, jumps: bool) -> None:
    """One step nearer. Where there is no way on foot, as from a wall above water, she hops."""
    here, there, distance = world.at(her), world.at(foe), world.metric.distance
    beside = jumps and [cell for cell in landing_cells(world, her) if distance(cell, there) == 1]
    askew = sidling_steps(here, there) if saga.count("sidle") else []
    askew = [cell for cell in askew if would_step_on(world, her, cell)]
    if beside:
        relocate(world, her, world.rng.choice(beside), "leap")
    elif askew and askew[0] in world.level.grid.outlook(there).reach:
        step_to(world, her, askew[0])
    elif approach(world, her, there) is None:
        hops = (cell for cell in landing_cells(world, her) if distance(here, cell) <= _LEAP)
        best = min(hops, key=lambda cell: distance(cell, there), default=here)
        if distance(best, there) < distance(here, there):
            relocate(world, her, best, "leap")
