"""What a species adds to each of its strides, once the attack is over.

`plan_aftermath` is pure, and the rule, the preview and the bot all ask it.
"""

from attrs import evolve

from crawl_py.content.creatures import Blow, Trail
from crawl_py.content.magic import Inflict
from crawl_py.content.origins import FollowThrough, grown_blow
from crawl_py.core.records import frozen
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.plan import plan
from crawl_py.geometry.point import Point


@frozen(kw_only=True)
class Aftermath:
    """The parts of a `FollowThrough` that come into play on one stride."""

    victims: tuple[Figure, ...] = ()
    blow: Blow | None = None
    leaves: Trail | None = None
    gains: Inflict | None = None
    meal: int = 0  # The HP that it has from a corpse.


def plan_aftermath(rule: FollowThrough, board: Board, hero: Figure, step: Point) -> Aftermath:
    """The hero has taken the step already. It neither strikes nor fears foes that it cannot see."""
    origin = hero.at.minus(step)
    is_bare = board.grid[origin].id == "floor" and origin not in board.bodies()
    board = board.without_concealed()
    bodies = board.bodies()
    beside = (bodies[cell] for cell in board.metric.neighbours(hero.at) if cell in bodies)
    is_clear = all(body.side == hero.side for body in beside)
    meal = min(hero.max_hp - hero.hp, hero.max_hp * rule.feeds // 100)
    aftermath = Aftermath(
        leaves=rule.leaves if is_bare else None,
        gains=rule.gains if is_clear else None,
        meal=meal if hero.at in board.corpses else 0,
    )
    if not (swipe := rule.swipe):
        return aftermath
    victims = plan(board, hero, swipe.magic, 0, hero.at.plus(step)).victims
    return evolve(aftermath, victims=victims, blow=grown_blow(swipe.blow, hero.stats.hd))
