"""What the bot thinks a cast is worth, in hundredths of a point of damage."""

from collections.abc import Iterator

from attrs import evolve, frozen

from crawl_py.content.magic import Envenom, Fill, Magic, Spell, Wisps
from crawl_py.engine.board import Board, Figure
from crawl_py.engine.odds import CERTAIN
from crawl_py.engine.view import View
from crawl_py.geometry.point import Point
from crawl_py.magic.aiming import best_plan, chance_to_land, expected_damage

_WORST_FAILURE = 35
_POISON_WORTH = 450
_FUMES_WORTH = 700


@frozen
class Shot:
    worth: int
    aim: Point | None
    refunded: bool = False


def appraise(view: View, board: Board, hero: Figure, magic: Magic, power: int) -> Shot:
    aim, outcome = best_plan(board, hero, magic, power)
    foes = outcome.foes_of(hero)
    if outcome.problem or outcome.friends_of(hero) or not foes:
        return Shot(0, aim)
    worth = sum(min(_harm(view, magic, power, foe), foe.hp * 100) for foe in foes)
    if isinstance(magic.shape, Wisps):
        worth = worth * sum(cell in board.bodies() for cell in outcome.flight) // (2 * len(foes))
    return Shot(worth, aim, any("overreached" in foe.stats.traits for foe in foes))


def _harm(view: View, magic: Magic, power: int, foe: Figure) -> int:
    harm = expected_damage(view.content, magic, power, foe)
    if foe.stats.resist.get("poison", 0) <= 0:
        for effect in magic.effects:
            if isinstance(effect, Envenom) and foe.poison < 4:
                harm += _POISON_WORTH * chance_to_land(magic, power, foe) // CERTAIN
            if isinstance(effect, Fill) and not foe.statuses and foe.at not in view.clouds:
                harm += _FUMES_WORTH * (foe.hp > 15)
    return harm


def castable(view: View) -> list[Spell]:
    spells = (view.content.spells[spell] for spell in view.book.memorised.values())
    return [s for s in spells if s.level <= view.mana.mp and view.failure(s) <= _WORST_FAILURE]


def shots_from(view: View, cell: Point) -> Iterator[tuple[Spell, Shot]]:
    hero = evolve(view.hero, at=cell)
    figures = tuple(hero if figure.id == hero.id else figure for figure in view.board.figures)
    board = evolve(view.board, figures=figures)
    for spell in castable(view):
        if spell.hostile:
            shot = appraise(view, board, hero, spell, view.power(spell))
            yield spell, evolve(shot, worth=shot.worth * (100 - view.failure(spell)) // 100)


def worth_from(view: View, cell: Point) -> int:
    return max((shot.worth for _, shot in shots_from(view, cell)), default=0)
