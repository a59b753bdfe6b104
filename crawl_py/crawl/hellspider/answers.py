"""Her answers in action: how she counters a hit of a habit that she has learnt."""

from attrs import evolve

from crawl_py.content.guard import ANSWER_TO, DRINK_HP, THROW_CELLS, HabitAnswer
from crawl_py.content.hellspider import COUNTER_BLOW, SPINES
from crawl_py.core.deferred_imports import deferred_imports
from crawl_py.crawl.commands import Use
from crawl_py.crawl.components import Guard, Inventory, Threat
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.hellspider.poise import face, is_disabled, saga_of
from crawl_py.crawl.monsters.marked_attacks import marking
from crawl_py.crawl.rules.combat.damage import apply_damage, is_alive, restore
from crawl_py.crawl.rules.combat.displacement import push, relocate
from crawl_py.crawl.rules.combat.guard import counter_to
from crawl_py.crawl.rules.combat.melee import MELEE
from crawl_py.crawl.rules.dungeon.hazards import hazards_at
from crawl_py.crawl.rules.items.inventory import replace_item
from crawl_py.engine.commands import Command
from crawl_py.engine.components import Blame
from crawl_py.engine.events import Damaged
from crawl_py.engine.needs import needs
from crawl_py.engine.statuses import end_status
from crawl_py.engine.world import Handler, World
from crawl_py.geometry.point import Point, squared_distance
from crawl_py.trackers.events import Countered
from crawl_py.trackers.habits import habits_of
from crawl_py.trackers.terms import HELLSPIDER

with deferred_imports():
    from crawl_py.crawl.hellspider import attacks, stalking


@needs(Guard)
def counter_habits(handler: Handler, world: World, command: Command) -> int:
    """It follows a whole action, so that several hits in one count as one."""
    guards = dict(world.entities.table(Guard))
    # As the preview had them: the action may push her, and so lift her marks.
    winding_up, since = set(world.entities.table(Threat)), len(world.events)
    aut = handler(world, command)
    wounds = [event for event in world.events[since:] if isinstance(event, Damaged) and event.means]
    for her, guard in sorted(guards.items()) if aut else ():
        habits = next((habits_of(wound.style) for wound in wounds if wound.target.id == her), ())
        if is_alive(world, her) and is_alive(world, command.actor):
            expects = tuple(habit for habit in habits if ANSWER_TO[habit] in guard.answers)
            world.entities.change(her, Guard, expects=expects)
            if answer := counter_to(guard, habits, is_winding_up=her in winding_up):
                _answer(world, her, command, answer)
    return aut


def _answer(world: World, her: int, command: Command, answer: HabitAnswer) -> None:
    """A swat is made as each conjuration hits, which may be turns later."""
    if answer == "swat" or is_disabled(world, her):
        return
    if isinstance(command, Use) and answer == "drink":
        _drink(world, her, command.actor, command.letter)
    else:
        _counter(world, saga_of(world), her, command.actor, answer)


def _drink(world: World, her: int, hero: int, letter: str) -> None:
    """A wand that was emptied by the zap has nothing left to drink."""
    if wand := world.entities.get(hero, Inventory).items.get(letter):
        left = evolve(wand, count=wand.count - 1) if wand.count > 1 else None
        replace_item(world, hero, letter, left)
        world.emit(Countered("drink"))
        restore(world, her, hp=DRINK_HP)


def _counter(world: World, saga: Saga, her: int, hero: int, answer: HabitAnswer) -> None:
    """She is on her feet at once, makes the answer's move, and lands a sure blow."""
    world.emit(Countered(answer))
    end_status(world, her, "exposed")
    here, there = world.at(her), world.at(hero)
    if answer == "sidle":
        cells = stalking.leap_cells(world, saga, her, hero)
        _move(world, her, [c for c in cells if world.metric.distance(c, there) == 2], here)
    elif answer == "cling":
        _move(world, her, _room_beside(world, her, there), here)
    elif answer == "drag":
        _move(world, hero, _room_beside(world, hero, here), there)
    if is_alive(world, her):
        attacks.strike_surely(world, saga, her, hero, COUNTER_BLOW)
    if answer == "throw" and is_alive(world, hero):
        push(world, hero, here, THROW_CELLS)
    if is_alive(world, her):
        face(world, her, world.at(hero))


def _room_beside(world: World, creature: int, cell: Point) -> list[Point]:
    """Nobody is put into a hazard, or onto a mark that there has been no turn to leave."""
    marked = marking.marked_cells(world)
    free = marking.free_among(world, creature, world.metric.neighbours(cell))
    return [c for c in free if c not in marked and not hazards_at(world, c)]


def _move(world: World, creature: int, cells: list[Point], origin: Point) -> None:
    if cells:
        nearest = min(cells, key=lambda cell: squared_distance(cell, origin))
        is_hers = world.entities.has(creature, Guard)
        relocate(world, creature, nearest, "leap" if is_hers else "knockback")


def retaliate(world: World, event: Damaged) -> None:
    """Her spines wound whoever strikes her by hand, and she swats a conjuration at its maker."""
    if event.target_kind != HELLSPIDER or not event.amount:
        return
    saga, attacker = saga_of(world), event.source
    if not (attacker and is_alive(world, attacker.id)):
        return
    guard = world.entities.find(event.target.id, Guard)
    if event.cause == MELEE and saga.count("retribution"):
        spines = world.rng.between(1, SPINES.first + saga.row * SPINES.per_row)
        apply_damage(world, attacker.id, Blame(event.target, "spines"), spines)
    elif counter_to(guard, habits_of(event.style), is_winding_up=True) == "swat":
        world.emit(Countered("swat"))
        plain, blame = event.amount - event.elemental, Blame(event.target, event.cause)
        apply_damage(world, attacker.id, blame, plain, event.element, event.elemental)
