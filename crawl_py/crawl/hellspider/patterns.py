"""Choosing a pattern and marking its beats. No beat is marked unless it leaves a way out."""

from collections.abc import Iterator

from attrs import evolve

from crawl_py.content.guard import ANSWER_TO
from crawl_py.content.hellspider import SECOND_PHASE_ESCORT
from crawl_py.content.patterns import MarkedPattern
from crawl_py.content.pictures import CLOCKWISE, NORTH, STRONG, facing_toward
from crawl_py.content.shapes import Pattern
from crawl_py.core.records import frozen
from crawl_py.crawl.components import Threat
from crawl_py.crawl.hellspider.body import step_out_of_the_world
from crawl_py.crawl.hellspider.escort import call_escort
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.hellspider.poise import face, poise_of
from crawl_py.crawl.hellspider.repertoire import known_patterns, new_patterns, second_phase
from crawl_py.crawl.hellspider.stalking import leap_cells
from crawl_py.crawl.monsters.marked_attacks import marking
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.crawl.rules.combat.hit_style import stride_way
from crawl_py.engine.components import Health
from crawl_py.engine.creatures import effective_stats, heroes
from crawl_py.engine.statuses import give_status
from crawl_py.engine.walking import can_occupy
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point, squared_distance
from crawl_py.trackers.events import PatternShown
from crawl_py.trackers.habits import STRIDE_HABITS

_PATIENCE = 5  # The most blows for which she waits for room to teach a new pattern.


@frozen
class _Beat:
    """One picture, laid on the level by her from `origin`."""

    origin: Point
    heading: Point
    cells: tuple[Point, ...]
    landing: Point | None


def begin_pattern(world: World, saga: Saga, her: int, foe: int) -> bool:
    """Returns whether she marked.

    A new pattern comes alone until it has been dodged, and after that by turns with the older ones.
    """
    poise, new = poise_of(world, her), new_patterns(world.content, saga)
    if lesson := next((pattern for pattern in new if pattern.id not in poise.dodged), None):
        if mark_pattern(world, saga, her, foe, lesson):
            if lesson.id != poise.last:
                world.emit(PatternShown(lesson.id))
            return True
        if poise.blows <= _PATIENCE:
            return False
    known = world.rng.shuffled(known_patterns(world.content, saga))
    known.sort(key=lambda pattern: (pattern.id == poise.last, pattern not in new))
    return any(mark_pattern(world, saga, her, foe, pattern) for pattern in known)


def begin_second_phase(world: World, saga: Saga, her: int, foe: int) -> bool:
    health, pattern = world.entities.get(her, Health), second_phase(world.content, saga)
    is_due = 2 * health.hp <= health.maximum and not poise_of(world, her).in_second_phase
    if not (pattern and is_due and mark_pattern(world, saga, her, foe, pattern)):
        return False
    world.entities.put(her, evolve(poise_of(world, her), in_second_phase=True))
    world.emit(PatternShown(pattern.id))
    give_status(world, her, "unshelled", pattern.lasts)
    call_escort(world, saga, her, SECOND_PHASE_ESCORT)
    return True


def mark_pattern(world: World, saga: Saga, her: int, foe: int, pattern: MarkedPattern) -> bool:
    """From where she stands, or after a leap to where it can be marked."""
    here, there, exits = world.at(her), world.at(foe), marking.safe_exits(world, foe)
    if not exits or (beat := _first_beat(world, saga, her, foe, pattern, exits)) is None:
        return False
    if beat.origin != here:
        relocate(world, her, beat.origin, "leap")
    turn = world.rng.choice((-1, 1)) if pattern.sweeps else 0
    start = CLOCKWISE.index(beat.heading)
    later = (CLOCKWISE[(start + turn * n) % len(CLOCKWISE)] for n in range(1, len(pattern.beats)))
    poise = evolve(poise_of(world, her), blows=0, last=pattern.id, headings=tuple(later))
    world.entities.put(her, poise)
    face(world, her, there)
    _lay(world, saga, her, foe, pattern, beat)
    if pattern.vanishes:
        step_out_of_the_world(world, her)
    return True


def mark_next_beat(world: World, saga: Saga, her: int, foe: int, pattern: MarkedPattern) -> bool:
    """It is left out if the foe stands in it with no way out. Returns whether she marked."""
    poise, exits = poise_of(world, her), marking.safe_exits(world, foe)
    (heading, *later), there = poise.headings, world.at(foe)
    shape = pattern.beats[-len(poise.headings)]
    # A picture that lies on the foe can be turned to suit the ground. Any other has been shown.
    for way in (heading, *(shape.pictures if shape.aim == "cell" else ())):
        beat = _placed(world, her, shape, world.at(her), there, way)
        if beat.cells and _leaves_a_way_out(world, beat, there, exits):
            world.entities.put(her, evolve(poise, headings=tuple(later)))
            if pattern.sweeps and poise.aim:  # Her guard goes round too, an eighth ahead of it.
                last = facing_toward(poise.aim.minus(beat.origin), diagonals=True)
                face(world, her, beat.origin.plus(heading, 2).minus(last))
            _lay(world, saga, her, foe, pattern, beat)
            return True
    return False


def _first_beat(
    world: World, saga: Saga, her: int, foe: int, pattern: MarkedPattern, exits: set[Point]
) -> _Beat | None:
    there, shape = world.at(foe), pattern.beats[0]
    for origin in _origins(world, saga, her, foe):
        if not pattern.nearest <= world.metric.distance(origin, there) <= shape.reach(0):
            continue
        heading = facing_toward(there.minus(origin), diagonals=bool(shape.diagonal))
        beat = _placed(world, her, shape, origin, there, heading)
        is_a_threat = there in beat.cells or (pattern.second_phase and beat.cells)
        if is_a_threat and _leaves_a_way_out(world, beat, there, exits):
            return beat
    return None


def _origins(world: World, saga: Saga, her: int, foe: int) -> Iterator[Point]:
    """Her own cell, and then those that she could leap to, the nearest first."""
    here = world.at(her)
    if here in world.level.grid.outlook(world.at(foe)).reach:
        yield here
    cells = world.rng.shuffled(leap_cells(world, saga, her, foe))
    yield from sorted(cells, key=lambda cell: world.metric.distance(cell, here))


def _placed(
    world: World, her: int, shape: Pattern, origin: Point, there: Point, heading: Point
) -> _Beat:
    grid, traits = world.level.grid, effective_stats(world, her).traits
    anchor = there if shape.aim == "cell" else origin
    picture = shape.facing(heading) if shape.aimed else shape.pictures[NORTH]
    reach = (grid.outlook(anchor).reach & grid.outlook(origin).reach) - {origin}
    cells = [cell for cell in map(anchor.plus, picture) if cell in reach]
    drawn = next((anchor.plus(at) for at, mark in picture.items() if mark == STRONG), None)
    footing = [cell for cell in cells if drawn and can_occupy(grid, traits, cell)]
    landing = min(footing, key=lambda cell: squared_distance(cell, drawn or cell), default=None)
    return _Beat(origin, heading, tuple(cells), landing)


def _leaves_a_way_out(world: World, beat: _Beat, there: Point, exits: set[Point]) -> bool:
    """For her foe, and for a hero too when that foe is its ally."""
    taken = {beat.origin, *beat.cells}
    traps_a_hero = any(marking.would_trap(world, hero, taken) for hero in heroes(world))
    return not traps_a_hero and (there not in beat.cells or bool(exits - taken))


def _lay(world: World, saga: Saga, her: int, foe: int, pattern: MarkedPattern, beat: _Beat) -> None:
    there, poise, next_cells = world.at(foe), poise_of(world, her), tuple[Point, ...]()
    if poise.headings and (shape := pattern.beats[-len(poise.headings)]).aim != "cell":
        next_cells = _placed(world, her, shape, beat.origin, there, poise.headings[0]).cells
    is_on_a_hero = there in beat.cells and foe in heroes(world)
    cells = (*beat.cells, *(_cut_off(world, saga, foe, beat) if is_on_a_hero else ()))
    world.entities.put(her, evolve(poise, aim=there))
    threat = Threat(cells, pattern.id, world.turn, beat.landing, next_cells)
    marking.lay_marks(world, her, threat, len(pattern.beats) - 1 - len(poise.headings))


def _cut_off(world: World, saga: Saga, foe: int, beat: _Beat) -> list[Point]:
    """The exits that lie the ways in which she has learnt that the hero strides, but never all."""
    there, exits = world.at(foe), sorted(marking.safe_exits(world, foe) - set(beat.cells))
    reach, cut = world.level.grid.outlook(beat.origin).reach, list[Point]()
    for way, habit in STRIDE_HABITS.items():
        cells = [c for c in exits if stride_way(there, c.minus(there), beat.origin) == way]
        if ANSWER_TO[habit] in saga.habits.answers and len(cut) + len(cells) < len(exits):
            cut += (cell for cell in cells if cell in reach)
    return cut
