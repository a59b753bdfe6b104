"""Solving a lesson, by trying every sequence of actions that its rules allow."""

from collections.abc import Hashable, Iterable, Iterator

from crawl_py.content.catalogue import Content
from crawl_py.content.magic import AreaEffect, Spell
from crawl_py.content.shapes import Pattern
from crawl_py.crawl.board import Figure
from crawl_py.crawl.commands import Cast, Move, Technique, Use, Wait
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.strides import after_step, why_no_stride
from crawl_py.crawl.scenes.attempt import Action, Attempt, takes_a_step
from crawl_py.crawl.scenes.reading import Scene
from crawl_py.engine.commands import Answer
from crawl_py.geometry.point import COMPASS, Point
from crawl_py.geometry.shapes import disc
from crawl_py.geometry.sight import SIGHT


def solutions(content: Content, scene: Scene) -> Iterator[list[Action]]:
    return (end.deeds for end in endings(content, scene) if end.verdict and end.verdict.solved)


def endings(
    content: Content, scene: Scene, actions: tuple[Action, ...] = (), *, moving: bool = True
) -> Iterator[Attempt]:
    """Every finished attempt that begins with `actions`. Unless `moving`, none takes a step."""
    attempt = replayed(content, scene, actions)
    if len(attempt.deeds) < len(actions):
        return
    if attempt.verdict:
        yield attempt
        return
    for action in _options(attempt):
        if not attempt.objection(action) and (moving or not takes_a_step(action)):
            yield from endings(content, scene, (*actions, action), moving=moving)


def replayed(content: Content, scene: Scene, actions: Iterable[Action]) -> Attempt:
    attempt = Attempt(content, scene)
    for action in actions:
        attempt.do(action)
        while attempt.world.pending:
            attempt.do(Answer(attempt.hero, yes=True))
    return attempt


def _options(attempt: Attempt) -> Iterator[Action]:
    view, hero = attempt.view, attempt.hero
    for step in COMPASS.values():
        cell = view.hero.at.plus(step)
        if not view.grid[cell].solid or view.grid[cell].opens_to:
            yield Move(hero, step)
    if attempt.casts:
        yield from _attacks(attempt)
    yield from (Use(hero, letter) for letter in attempt.potions)
    yield Wait(hero)


def _attacks(attempt: Attempt) -> Iterator[Action]:
    view = attempt.view
    steps = COMPASS.values() if attempt.steps else ()
    strides = [step for step in steps if not why_no_stride(view.board, view.hero, step)]
    for spell in map(view.content.spells.__getitem__, view.book.memorised.values()):
        for step in (None, *strides) if spell.shape.anchored else (None,):
            yield from _casts(attempt, spell, step)
    if attempt.scene.player.weapon:
        yield from (Technique(attempt.hero, step) for step in strides)


def _casts(attempt: Attempt, spell: Spell, step: Point | None) -> Iterable[Cast]:
    """One cast for each outcome that the preview can reach, by the aim that is plainest to read."""
    if not spell.aimed:
        return [Cast(attempt.hero, spell.id, forced=True, step=step)]
    view = attempt.view
    board, hero = after_step(view.board, view.hero, step) if step else (view.board, view.hero)
    bodies, casts = board.bodies(), dict[Hashable, Cast]()
    only_turns = isinstance(spell.shape, Pattern) and spell.shape.turns_to_face
    cells = (c for c in disc(hero.at, 1 if only_turns else SIGHT, board.metric) if c in view.grid)
    for aim in sorted(cells, key=lambda c: (c not in bodies, board.metric.distance(hero.at, c), c)):
        outcome = plan(board, hero, spell, view.power(spell), aim)
        if not outcome.problem:
            cast = Cast(attempt.hero, spell.id, aim, forced=True, step=step)
            casts.setdefault(_outcome_key(spell, outcome, bodies.get(aim)), cast)
    return casts.values()


def _outcome_key(spell: Spell, outcome: Plan, target: Figure | None) -> Hashable:
    """Of a spell that is over at once, only who is hit, and how hard. A ray follows its target."""
    lingers = spell.repeats or spell.charge or any(isinstance(e, AreaEffect) for e in spell.effects)
    if spell.aimed and spell.hostile and not (spell.shape.delayed or lingers):
        hits = tuple((v.id, outcome.times_hit(v), outcome.strength_on(v)) for v in outcome.victims)
        return hits, tuple((foe.id, cell) for foe, cell in outcome.landings)
    return outcome.cells, outcome.flight, target.id if target and spell.repeats else None
