"""A `Plan`: what some magic would touch, and how hard. `plan.py` works one out."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from attrs import evolve, field

from crawl_py.content import shapes
from crawl_py.content.magic import Magic
from crawl_py.content.pictures import FULL, STRONG, WEAK
from crawl_py.core.records import frozen, quick_evolve
from crawl_py.crawl.board import Board, Figure, ids_of
from crawl_py.crawl.magic.chances import Hit
from crawl_py.crawl.magic.pulling import Landings
from crawl_py.crawl.magic.victims import is_spared, nearest_first
from crawl_py.geometry.point import NO_CELLS, Cells, Point

MOST_HITS = 2


@frozen
class Stage:
    """One stage of some magic, planned on the board as the stages before it leave that."""

    magic: Magic
    board: Board = field(eq=False, repr=False)
    outcome: "Plan"


@frozen
class Plan:
    """`victims` are those it touches, nearest first. A `problem` says why it cannot be cast.

    `flight` is a missile's whole path, in order. `walls` are those that the magic will coat.
    `immune` are the victims to whom it can do nothing, though they may still stop it. `weak` and
    `strong` are the cells where it does half, and half as much again. Allies come on `arrivals`.

    `target` is where it has aimed itself, and `middle` the cell that a blast lies around. With
    `stages` it is their sum, and its victims are where they stand before any of `landings`.
    `pulling` are the cells on which it does nothing but pull. A victim is hit each time that
    `flight` gets to it, up to `most_hits`.
    """

    cells: Cells = frozenset()
    victims: tuple[Figure, ...] = ()
    flight: tuple[Point, ...] = ()
    problem: str = ""
    walls: Cells = frozenset()
    immune: tuple[Figure, ...] = ()
    weak: Cells = frozenset()
    strong: Cells = frozenset()
    arrivals: Cells = frozenset()
    target: Point | None = None
    middle: Point | None = None
    landings: Landings = ()
    pulling: Cells = frozenset()
    stages: tuple[Stage, ...] = ()
    is_charged: bool = False
    most_hits: int = MOST_HITS

    def strength_at(self, cell: Point) -> int:
        return WEAK if cell in self.weak else STRONG if cell in self.strong else FULL

    def by_stage(self, magic: Magic) -> list[tuple[Magic, "Plan"]]:
        """Each stage with its own plan. This plan is of that magic, which may have only one."""
        return [(stage.magic, stage.outcome) for stage in self.stages] or [(magic, self)]

    def all_strong(self) -> "Plan":
        cells = self.cells.union(victim.at for victim in self.victims)
        return quick_evolve(self, weak=frozenset(), strong=cells)

    @property
    def affected(self) -> Sequence[Figure]:
        """The victims who are not immune."""
        if not self.immune:
            return self.victims
        immune = ids_of(self.immune)
        return [victim for victim in self.victims if victim.id not in immune]

    def foes_of(self, caster: Figure) -> list[Figure]:
        """The foes that it may affect."""
        return [v for v in self.affected if v.side != caster.side]

    def friends_of(self, caster: Figure) -> list[Figure]:
        """The friends that it may affect, the caster included."""
        return [v for v in self.affected if v.side == caster.side]

    def touches_side(self, side: str) -> bool:
        return any(victim.side == side for victim in self.victims)

    def times_hit(self, victim: Figure) -> int:
        """Stages count as one hit."""
        if self.stages or not self.flight:
            return 1
        return min(self.most_hits, self.flight.count(victim.at) or 1)

    def hits_on(self, victim: Figure, board: Board, magic: Magic) -> list[Hit]:
        """One for each stage that may affect the victim. The plan is of this magic and board.

        A mere pull does no harm, so it is left out unless it bears on the chance that all lands.
        """
        if not self.stages:
            return [self._hit(victim, board, magic)]
        can_fail = magic.glare or magic.hit is not None or magic.hex is not None
        struck = _struck_by(self.stages) if can_fail else self._struck
        return [
            stage.outcome._hit(figure, stage.board, stage.magic)
            for stage, figure in struck.get(victim.id, ())
            if figure not in stage.outcome.immune
        ]

    def _hit(self, victim: Figure, board: Board, magic: Magic) -> Hit:
        return Hit(magic, board, victim, self.strength_at(victim.at), self.times_hit(victim))

    def strength_on(self, victim: Figure) -> int:
        """Of the strongest stage that reaches the victim, wherever it is by then."""
        if not self.stages:
            return self.strength_at(victim.at)
        return self._strongest.get(victim.id, FULL)

    @cached_property
    def _strongest(self) -> Mapping[int, int]:
        """By the victim's id."""
        strongest: dict[int, int] = {}
        for part in [stage.outcome for stage in _counted(self.stages)]:
            for victim in part.victims:
                if (strength := part.strength_at(victim.at)) > strongest.get(victim.id, 0):
                    strongest[victim.id] = strength
        return strongest

    @cached_property
    def _struck(self) -> Mapping[int, list[tuple[Stage, Figure]]]:
        return _struck_by(_counted(self.stages))

    def after_cast(self, foe: Figure) -> Figure:
        """The foe where it will be when it next acts."""
        return self._pulled.get(foe.id, foe) if self.landings and not self.is_charged else foe

    @cached_property
    def _pulled(self) -> Mapping[int, Figure]:
        return {foe.id: _after_a_pull(foe, cell) for foe, cell in self.landings}

    @property
    def strong_now(self) -> Cells:
        """The strong cells that are struck in time to stop a lunge."""
        return frozenset() if self.is_charged else self.strong


def _after_a_pull(foe: Figure, cell: Point) -> Figure:
    """One who has been moved does not lunge."""
    if "lunges" not in foe.stats.traits:
        return foe.moved_to(cell)
    traits = tuple(trait for trait in foe.stats.traits if trait != "lunges")
    return quick_evolve(foe, at=cell, stats=evolve(foe.stats, traits=traits))


def _struck_by(stages: Iterable[Stage]) -> dict[int, list[tuple[Stage, Figure]]]:
    """For each victim's id, the stages that reach it, each with the victim as it is by then."""
    struck: dict[int, list[tuple[Stage, Figure]]] = {}
    for stage in stages:
        for victim in stage.outcome.victims:
            struck.setdefault(victim.id, []).append((stage, victim))
    return struck


def _counted(stages: tuple[Stage, ...]) -> list[Stage]:
    """To be pulled is not to be hit, unless the magic does nothing else to anybody."""
    hostile = [stage for stage in stages if stage.magic.hostile]
    return [stage for stage in hostile if not stage.magic.only_pulls] or hostile


def sum_of(stages: tuple[Stage, ...], board: Board, caster: Figure) -> Plan:
    counted = [stage.outcome for stage in _counted(stages)]
    touched = {victim.id for part in counted for victim in part.victims}
    affected = {victim.id for part in counted for victim in part.affected}
    victims = nearest_first(board, caster, [f for f in board.figures if f.id in touched])
    cells = struck = not_weak = strong = arrivals = NO_CELLS
    flight: tuple[Point, ...] = ()
    ends: dict[int, Point] = {}
    for stage in stages:
        part = stage.outcome
        flight, arrivals = flight or part.flight, arrivals | part.arrivals
        for foe, cell in part.landings:
            ends[foe.id] = cell
        if isinstance(stage.magic.shape, shapes.Caster):
            continue
        cells |= part.cells
        if not stage.magic.only_pulls:  # Where stages overlap, the strongest counts.
            struck |= part.cells
            not_weak |= part.cells - part.weak
            strong |= part.cells & part.strong
    return Plan(
        cells,
        victims,
        flight,
        immune=tuple([victim for victim in victims if victim.id not in affected]),
        weak=struck - not_weak,
        strong=strong,
        arrivals=arrivals,
        landings=tuple([(f, ends[f.id]) for f in board.figures if f.id in ends]),
        pulling=cells - struck,
        stages=stages,
    )


def immune_foes(board: Board, caster: Figure, magic: Magic, outcome: Plan) -> list[Figure]:
    """The foes in the magic's way that it passes over, or touches to no effect."""
    immune = ids_of(outcome.immune)
    return [
        foe
        for cell, foe in board.bodies().items()
        if foe.side != caster.side and (cell in outcome.cells or cell in outcome.flight)
        if foe.id in immune or is_spared(foe, magic, caster.side)
    ]
