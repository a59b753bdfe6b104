"""Properties of any monster's marks: there is a way out, and the blow falls just on them.

They go by the events `CellsMarked` and `MarksStruck`, and know nothing of any attack's pattern.
"""

from collections.abc import Mapping

from crawl_py.core.records import frozen
from crawl_py.crawl.components import Threat
from crawl_py.crawl.events import Moved
from crawl_py.crawl.monsters.events import CellsMarked, MarksStruck
from crawl_py.engine.creatures import has_trait
from crawl_py.engine.events import Damaged, Event, Missed, StatusBegan
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.cases import Violation, require_none, require_same
from crawl_py.tools.fuzz.oracle.area_effects import hazards_at
from crawl_py.tools.fuzz.oracle.lines import neighbours
from crawl_py.tools.fuzz.oracle.state import Creature, State
from crawl_py.tools.fuzz.situations import state_of

_RULE = "marks"
_STOPS_AT_THE_FIRST = {"charge", "lasso", "lunge", "pounce"}
_MAY_DO_NOTHING = {"trade"}  # Not everybody can be moved.


@frozen
class _Marks:
    cells: tuple[Point, ...]
    laid_from: Cell
    turn: int


class MarksInspector:
    def __init__(self, hero: int) -> None:
        self._hero = hero
        self._laid: dict[int, _Marks] = {}

    def check(
        self, world: World, origin: Point, stood: Mapping[Point, int], events: list[Event]
    ) -> None:
        """After a monster's action from `origin`. `stood` is who was on each cell before it."""
        for index, event in enumerate(events):
            if isinstance(event, MarksStruck):
                self._check_blow(world, origin, stood, event, events[index:])
            elif isinstance(event, CellsMarked):
                self._check_marking(world, event)

    def _check_marking(self, world: World, event: CellsMarked) -> None:
        state = state_of(world, self._hero)
        maker, hero = state.creatures[event.actor.id], state.creatures[self._hero]
        self._laid[maker.id] = _Marks(event.cells, maker.at, world.turn)
        strays = set(event.cells) - state.reach(maker.at)
        require_none(_RULE, "marks get into or past a wall, to", strays)
        threats = world.entities.table(Threat)
        others = {cell for each in threats if each != maker.id for cell in threats[each].cells}
        marked, prey = others | {*event.cells}, [hero]
        if hero.at not in marked:
            caught = (state.bodies[cell] for cell in event.cells if cell in state.bodies)
            # A later beat goes on from the one before, and a second phase lies around its foe.
            pattern = state.content.patterns.get(event.manner)
            is_aimed = not (event.beat or (pattern and pattern.second_phase))
            prey = [each for each in caught if each.side != maker.side and is_aimed]
        elif hero.at not in event.cells and not _has_way_out(state, hero, others):
            return  # These marks are not what has the hero trapped.
        if prey and not any(_has_way_out(state, each, marked) for each in prey):
            raise Violation(_RULE, f"there is no way out of the {event.manner}", actual=marked)

    def _check_blow(
        self,
        world: World,
        origin: Point,
        stood: Mapping[Point, int],
        blow: MarksStruck,
        events: list[Event],
    ) -> None:
        maker, marks = blow.actor.id, self._laid.pop(blow.actor.id, None)
        if marks is None or origin != marks.laid_from:
            raise Violation(
                _RULE, "it strikes what it has not marked from there", actual=blow.cells
            )
        if world.turn == marks.turn:
            raise Violation(_RULE, "it strikes before the hero has acted", actual=blow.cells)
        require_same(_RULE, "the cells that it strikes", marks.cells, blow.cells)
        touched = {each for event in events if (each := _victim_of(event)) not in (None, maker)}
        reached = {cell for cell, body in stood.items() if body in touched}
        require_none(_RULE, "it strikes somebody off the marks, at", reached - {*marks.cells})
        caught = [cell for cell in marks.cells if stood.get(cell, maker) != maker]
        due = caught[:1] if blow.manner in _STOPS_AT_THE_FIRST else caught
        if blow.manner not in _MAY_DO_NOTHING and maker not in world.dying and not world.ending:
            spared = set(due) - reached - world.level.clouds.keys()
            if blow.manner == "lasso":  # It only holds, and no event tells of a hold renewed.
                spared = {cell for cell in spared if not has_trait(world, stood[cell], "held")}
            require_none(_RULE, "it does nothing to somebody on the marks, at", spared)


def _has_way_out(state: State, prey: Creature, marked: set[Point]) -> bool:
    def is_safe(cell: Cell) -> bool:
        ground = state.terrain(cell)
        is_free = state.can_stand((), cell) and cell not in state.bodies and cell not in marked
        return is_free and not (ground.snare or ground.trap or hazards_at(state, cell))

    return "held" not in prey.traits and any(map(is_safe, neighbours(prey.at)))


def _victim_of(event: Event) -> int | None:
    """Not one who is hurt by an orb or a burst that the blow sets off."""
    if isinstance(event, Damaged | Missed):
        return event.target.id if event.cause == "melee" else None
    if isinstance(event, StatusBegan):
        return event.target.id
    return event.actor.id if isinstance(event, Moved) else None
