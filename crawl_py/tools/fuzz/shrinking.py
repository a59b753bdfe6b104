"""Making a failure small.

Hypothesis shrinks the draws that made a map, which cannot crop it or take out one wall of a row.
This works on the picture instead, until no single change keeps the same property broken.
"""

from collections.abc import Callable, Iterator
from itertools import combinations

from attrs import evolve

from crawl_py.crawl.scenes.script import CastSpell, Pause, Step, Walk
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz.arena import HERO, Cell
from crawl_py.tools.fuzz.cases import Case, Run, Trial, Violation

Judge = Callable[[Trial], Violation | None]
_Pass = Callable[[Trial], Iterator[Trial]]


def shrink(trial: Trial, violation: Violation, judge: Judge) -> tuple[Trial, Violation]:
    passes: tuple[_Pass, ...] = (
        _fewer_refinements,
        _less_worn,
        _as_a_human,
        _fewer_steps,
        _shorter_walks,
        _cropped,
        _fewer_features,
        _simpler_settings,
    )
    tried = {trial}
    shrinking = True
    while shrinking:
        shrinking = False
        for simplify in passes:
            options = simplify(trial)
            while option := next((o for o in options if o not in tried), None):
                tried.add(option)
                if (found := judge(option)) and found.rule == violation.rule:
                    trial, violation, shrinking = option, found, True
                    options = simplify(trial)
    return trial, violation


def _spans(size: int) -> Iterator[range]:
    """Stretches to cut out: long ones first."""
    length = max(1, size // 2)
    while length:
        yield from (range(end - length, end) for end in range(size, length - 1, -length))
        length //= 2


def _fewer_refinements(trial: Trial) -> Iterator[Trial]:
    taken = trial.arena.refinements
    for span in _spans(len(taken)) if taken else ():
        left = taken[: span.start] + taken[span.stop :]
        yield evolve(trial, arena=evolve(trial.arena, refinements=left))


def _less_worn(trial: Trial) -> Iterator[Trial]:
    for spec in trial.arena.worn:
        left = tuple(other for other in trial.arena.worn if other != spec)
        yield evolve(trial, arena=evolve(trial.arena, worn=left))


def _as_a_human(trial: Trial) -> Iterator[Trial]:
    if trial.arena.species != "human":
        yield evolve(trial, arena=evolve(trial.arena, species="human"))


def _fewer_steps(trial: Trial) -> Iterator[Trial]:
    if isinstance(trial, Run):
        steps = trial.steps
        for span in _spans(len(steps)):
            yield evolve(trial, steps=steps[: span.start] + steps[span.stop :])
        for index, step in enumerate(steps):
            for turns in range(1, step.turns) if isinstance(step, Pause) else ():
                yield evolve(trial, steps=(*steps[:index], Pause(turns), *steps[index + 1 :]))


def _shorter_walks(trial: Trial) -> Iterator[Trial]:
    """Where the walk must end on the same cell, as for the stairs, no one step of it can go."""
    if not isinstance(trial, Run):
        return
    steps = trial.steps
    ways = {n: s.step for n, s in enumerate(steps) if isinstance(s, Walk | CastSpell) and s.step}
    for index in ways:
        if isinstance(stride := steps[index], CastSpell):
            for parts in ((Walk(ways[index]),), (evolve(stride, step=None),)):
                yield evolve(trial, steps=(*steps[:index], *parts, *steps[index + 1 :]))
    for first, second in combinations(ways, 2):
        both = ways[first].plus(ways[second])
        if max(map(abs, both)) <= 1:
            rest = [*steps[:second], *_walking(steps[second], None), *steps[second + 1 :]]
            rest[first : first + 1] = _walking(steps[first], both if any(both) else None)
            yield evolve(trial, steps=tuple(rest))


def _walking(step: Step, way: Point | None) -> list[Step]:
    """The same step, but another way, or on the spot."""
    if isinstance(step, CastSpell):
        return [evolve(step, step=way)]
    return [Walk(way)] if way else []


def _cropped(trial: Trial) -> Iterator[Trial]:
    rows = trial.arena.rows
    for axis, size in enumerate((len(rows[0]), len(rows))):
        for span in _spans(size):
            if trial.arena.caster[axis] not in span:
                yield _without(trial, axis, span)


def _without(trial: Trial, axis: int, span: range) -> Trial:
    """Cut out some columns or rows. Aims move with their cells."""
    old = trial.arena
    rows = [row[: span.start] + row[span.stop :] for row in old.rows]
    if axis:
        rows = [*old.rows[: span.start], *old.rows[span.stop :]]
    arena = evolve(old, rows=rows)

    def moved(aim: Cell) -> Point:
        place = list(aim)
        place[axis] -= len([cut for cut in span if cut < aim[axis]])
        return Point(*place)

    def aimed(step: Step) -> Step:
        return (
            evolve(step, aim=moved(step.aim)) if isinstance(step, CastSpell) and step.aim else step
        )

    if isinstance(trial, Case):
        return evolve(trial, arena=arena, aim=trial.aim and moved(trial.aim))
    return evolve(trial, arena=arena, steps=tuple(map(aimed, trial.steps)))


def _fewer_features(trial: Trial) -> Iterator[Trial]:
    arena = trial.arena
    marked = [cell for cell, glyph in arena.glyphs.items() if glyph not in "." + HERO]
    for span in _spans(len(marked)):
        yield evolve(trial, arena=arena.repainted({marked[n]: "." for n in span}))
    for cell in marked:
        for plain in "#m" if cell in arena.creatures else "#":
            yield evolve(trial, arena=arena.repainted({cell: plain}))


def _simpler_settings(trial: Trial) -> Iterator[Trial]:
    arena = trial.arena
    yield evolve(trial, arena=evolve(arena, vehumet=False))
    yield evolve(trial, arena=evolve(arena, grades=()))
    yield evolve(trial, arena=evolve(arena, seed=0))
    if isinstance(trial, Run):
        yield evolve(trial, outfit=evolve(trial.outfit, status=None))
    yield from (evolve(trial, power=power) for power in range(0, trial.power, 25))
