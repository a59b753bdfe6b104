"""Fights that the bot imagines, in which to try something out: a band closes in on the hero."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from attrs import evolve

from crawl_py.content.creatures import Blow
from crawl_py.content.magic import Spell
from crawl_py.content.terms import Trait
from crawl_py.core.rng import Rng
from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.bot.footwork import cost_of
from crawl_py.crawl.bot.situation import Situation
from crawl_py.crawl.view import View
from crawl_py.engine.components import Stats
from crawl_py.engine.grid import Grid, Palette
from crawl_py.geometry.point import SQUARE, Point, squared_distance

FIGHTS = 14
_RADIUS = 7
_MIDDLE = Point(_RADIUS + 1, _RADIUS + 1)
_SQUARE = range(-_RADIUS, _RADIUS + 1)
_ROOM = [_MIDDLE.plus(Point(x, y)) for x in _SQUARE for y in _SQUARE if x or y]
_FIRST_DISTANCE = 5
_SPREAD = 2  # How far a band's members start from its middle.
_SIZES = (1, 3, 5, 2, 1, 4, 6)
_STEPS = (2, 4, 3, 5, 1)  # That the band has taken. Five of these mix with seven sizes.
_LUNGERS, _MARKERS, _HURT, _WET = 35, 15, 40, 15  # Percentages.


def imagined_fights(view: View, seed: int = 0) -> Iterator[View]:
    """The hero, rested, among foes that are about its match. The dice are not the game's."""
    rng = Rng(seed, "imagined fights")
    hero = evolve(view.hero, at=_MIDDLE, hp=view.hero.max_hp, statuses=(), poison=0)
    for number in range(FIGHTS):
        grid = _ground(view, rng)
        cells = _band(grid, _SIZES[number % len(_SIZES)], _STEPS[number % len(_STEPS)], rng)
        foes = (_foe(hero.id + n, cell, view.character.level, rng) for n, cell in cells)
        yield evolve(
            view,
            board=Board(view.board.content, grid, SQUARE, (hero, *foes), {}),
            hero=hero,
            mana=evolve(view.mana, mp=view.mana.maximum),
            clouds={},
            charges=(),
        )


def best_rate(now: Situation, spells: Sequence[Spell] = ()) -> int:
    """Worth for its cost, of the best safe cast of these spells; or with none, of the weapon."""
    if spells:
        attacks = [option for spell in spells for option in now.options.casts(spell)]
    else:
        attacks = [*now.options.blows(), *now.options.techniques()]
    return max((rate(now, o, now.worth(o)) for o in attacks if not o.unsafe), default=0)


def rate(now: Situation, option: Option, worth: int) -> int:
    return worth * 10_000 // cost_of(now, option)


def _ground(view: View, rng: Rng) -> Grid:
    """A room whose side walls may be near, and whose far half may be wet."""
    above, below = (rng.choice((1, 2, 3, _RADIUS)) for _ in range(2))
    return _room(view.grid.palette, above, below, rng.chance(_WET))


@lru_cache(maxsize=32)
def _room(palette: Palette, above: int, below: int, is_wet: bool) -> Grid:
    """Nothing changes it, and it keeps what has been seen from each cell for the next fight."""
    side = 2 * _RADIUS + 3
    grid = Grid.filled(palette, side, side, "rock")
    rows = slice(_MIDDLE.y - above, _MIDDLE.y + below + 1)
    grid.codes[rows, 1:-1] = palette.code_of["floor"]
    if is_wet:
        grid.codes[rows, _MIDDLE.x + 2 : -1] = palette.code_of["shallow-water"]
    return grid


def _band(grid: Grid, size: int, steps: int, rng: Rng) -> Iterator[tuple[int, Point]]:
    """Numbered from 1. Each walks at the hero, and goes round those who are there before it."""
    ground = {cell for cell in _ROOM if not grid[cell].solid}
    home = rng.choice(sorted(c for c in ground if c.x - _MIDDLE.x == _FIRST_DISTANCE))
    cells = rng.shuffled(sorted(c for c in ground if SQUARE.distance(c, home) <= _SPREAD))[:size]
    for _ in range(steps):
        for index, cell in enumerate(cells):
            free = [c for c in SQUARE.neighbours(cell) if c in ground and c not in cells]
            if free and SQUARE.distance(cell, _MIDDLE) > 1:
                cells[index] = min(free, key=lambda c: squared_distance(c, _MIDDLE))
    return enumerate(cells, 1)


def _foe(number: int, cell: Point, level: int, rng: Rng) -> Figure:
    traits: tuple[Trait, ...] = ("lunges",) if rng.chance(_LUNGERS) else ()
    blows, hp = (Blow(4 + level),), 4 + 3 * level
    is_marking = SQUARE.distance(cell, _MIDDLE) <= 2 and rng.chance(_MARKERS)
    return Figure(
        id=number,
        kind="chaser",
        name="foe",
        label="foe",
        side="foes",
        glyph="m",
        colour="white",
        at=cell,
        hp=hp // 2 if rng.chance(_HURT) else hp,
        max_hp=hp,
        stats=Stats(
            hd=level,
            ac=level // 3,
            ev=8,
            mr=2 * level,
            accuracy=18 + level,
            blows=blows,
            traits=traits,
        ),
        marks=(_MIDDLE,) if is_marking else (),
    )
