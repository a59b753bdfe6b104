"""The bot's choice of refinement: it tries each on the same few imagined bands."""

from collections.abc import Iterator
from functools import cache

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Blow
from crawl_py.content.refinements import Refinement
from crawl_py.core.rng import Rng
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.bot.cast_value import ally_worth
from crawl_py.crawl.bot.footwork import cost_of
from crawl_py.crawl.bot.policy import Policy
from crawl_py.crawl.bot.situation import Situation
from crawl_py.crawl.commands import Refine
from crawl_py.crawl.messages.refinements import is_in_use
from crawl_py.crawl.view import View
from crawl_py.engine.components import Stats
from crawl_py.engine.grid import Grid
from crawl_py.geometry.point import SQUARE, Point

_BANDS = 12
_RADIUS = 6
_MIDDLE = Point(_RADIUS + 1, _RADIUS + 1)
_SPREAD = 2  # How far a band's members stand from its middle.


def choose_refinement(view: View, policy: Policy) -> Refine | None:
    offer = view.refinements.offer
    if not offer or policy.refines == "never":
        return None
    if policy.refines == "at-random":  # Its dice are not the game's.
        return Refine(view.hero.id, Rng(view.time, "/".join(offer)).choice(offer))
    refinements = view.content.refinements
    return Refine(view.hero.id, max(offer, key=lambda n: gain_from(view, policy, refinements[n])))


def gain_from(view: View, policy: Policy, refinement: Refinement) -> int:
    """How much better a bargain its spell or technique would be, over all the bands."""
    if not is_in_use(view, refinement):
        return 0
    then = view.content.refined((*view.refinements.taken, refinement.id))
    return sum(
        _best_bargain(fight, policy, then, refinement.spell)
        - _best_bargain(fight, policy, view.content, refinement.spell)
        for fight in _imagined_fights(view)
    )


def _best_bargain(fight: View, policy: Policy, content: Content, spell_id: str | None) -> int:
    """Worth for its cost, of the spell's best cast; or with none named, of the best technique."""
    now = Situation(view := evolve(fight, content=content), policy, set())
    spell = content.spells[spell_id] if spell_id else None
    if spell and not spell.hostile:
        wait = evolve(next(now.options.moves()), mp=spell.level)
        return ally_worth(view, spell, view.power(spell)) * 10_000 // cost_of(now, wait)
    options = now.options.casts(spell) if spell else now.options.techniques()
    return max((now.worth(o) * 10_000 // cost_of(now, o) for o in options), default=0)


def _imagined_fights(view: View) -> Iterator[View]:
    """The hero, rested, in a room with foes that are about its match."""
    level, side = view.character.level, 2 * _RADIUS + 3
    hero = evolve(view.hero, at=_MIDDLE, hp=view.hero.max_hp, statuses=(), poison=0)
    stats = Stats(hd=level, ac=level // 3, ev=8, accuracy=18 + level, blows=(Blow(4 + level),))
    hp = 4 + 4 * level
    for walls, cells in _bands():
        grid = Grid.filled(view.grid.palette, side, side, "rock")
        grid.codes[1:-1, 1:-1] = grid.palette.code_of["floor"]
        for wall in walls:
            grid[wall] = "rock"
        foes = (_foe(hero.id + n, cell, hp, stats) for n, cell in enumerate(cells, 1))
        yield evolve(
            view,
            board=Board(view.board.content, grid, SQUARE, (hero, *foes), {}),
            hero=hero,
            mana=evolve(view.mana, mp=view.mana.maximum),
            clouds={},
            charges=(),
        )


def _foe(number: int, cell: Point, hp: int, stats: Stats) -> Figure:
    return Figure(
        id=number,
        kind="chaser",
        name="foe",
        label="foe",
        side="foes",
        glyph="m",
        colour="white",
        at=cell,
        hp=hp,
        max_hp=hp,
        stats=stats,
    )


@cache
def _bands() -> list[tuple[list[Point], list[Point]]]:
    """The walls and the foes' cells of each: one to six foes, near and far, some by a wall."""
    rng, bands = Rng(0, "imagined bands"), []
    square = range(-_RADIUS, _RADIUS + 1)
    room = [_MIDDLE.plus(Point(x, y)) for x in square for y in square if x or y]
    for number in range(_BANDS):
        distance = 1 + number % 4
        walls = [c for c in room if number % 3 == 0 and c.x - _MIDDLE.x == distance + 2]
        middle = _MIDDLE.plus(Point(distance, rng.between(-distance, distance)))
        cells = [c for c in room if SQUARE.distance(c, middle) <= _SPREAD and c not in walls]
        bands.append((walls, rng.shuffled(cells)[: 1 + number // 2]))
    return bands
