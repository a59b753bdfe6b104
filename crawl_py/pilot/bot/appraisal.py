"""What the bot thinks a cast is worth, in hundredths of a point of damage."""

from attrs import frozen

from crawl_py.content.magic import Envenom, Fill, Magic, Wisps
from crawl_py.engine.board import Figure
from crawl_py.engine.odds import CERTAIN
from crawl_py.engine.view import View
from crawl_py.geometry.point import Point
from crawl_py.magic.aiming import best_plan, chance_to_land, expected_damage
from crawl_py.pilot.footwork import Stance

_POISON_WORTH = 450
_FUMES_WORTH = 700


@frozen
class Shot:
    worth: int
    aim: Point | None
    refunded: bool = False


def appraise(view: View, stance: Stance, magic: Magic, power: int, successes: int = 100) -> Shot:
    board, hero = stance.board, stance.caster
    aim, outcome = best_plan(board, hero, magic, power)
    foes = outcome.foes_of(hero)
    if outcome.problem or outcome.friends_of(hero) or not foes:
        return Shot(0, aim)
    worth = sum(min(_harm(view, magic, power, foe), foe.hp * 100) for foe in foes)
    if isinstance(magic.shape, Wisps):
        worth = worth * sum(cell in board.bodies() for cell in outcome.flight) // (2 * len(foes))
    worth = worth * successes // 100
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
