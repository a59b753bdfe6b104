"""How the bot fights: a view goes in, and a command comes out. It keeps no memory."""

from collections.abc import Collection, Mapping

from crawl_py.engine.commands import Command
from crawl_py.expedition.tactics.board import Board
from crawl_py.expedition.tactics.commands import EndPhase, UseAbility, Walk
from crawl_py.expedition.tactics.plans import plan, why_not
from crawl_py.expedition.tactics.policy.aiming import aims_to_try
from crawl_py.expedition.tactics.policy.positioning import Positioning
from crawl_py.expedition.tactics.policy.scoring import score_plan
from crawl_py.expedition.tactics.policy.stakes import Stakes
from crawl_py.expedition.tactics.view import BattleView
from crawl_py.geometry.point import Point

# Blasts go before allies close in, and healing after it is known who is left in danger.
_ORDER = ("wizard", "archer", "assassin", "defender", "summoner", "healer")
_WORTH_DOING = 0.5


def decide(
    view: BattleView,
    busy: Collection[int] = (),
    posts: Mapping[int, Point] | None = None,
    *,
    gentle: bool = False,
) -> Command:
    """`busy` heroes are left alone. The others keep near their `posts`, or near each other.

    If `gentle`, no ally is hurt, whatever it would gain: a player would have to be asked.
    """
    board, stakes = view.board, Stakes(view.board)
    heroes = [hero for hero in view.heroes if hero.id not in busy and not hero.is_helpless]
    # Those in a foe's grip go last, since the others may yet free them.
    heroes.sort(key=lambda hero: (bool(board.grip_on(hero)), _ORDER.index(hero.calling)))
    positions = {h.id: Positioning(stakes, h, posts.get(h.id) if posts else None) for h in heroes}
    for hero in heroes:
        may_act = hero.can_act and not view.calm
        if may_act and (command := _best_deed(board, positions[hero.id], gentle)):
            return command
    for hero in heroes:
        if (cell := positions[hero.id].resting_place()) != hero.at:
            return Walk(hero.id, cell)
    return EndPhase(view.heroes[0].id)


def _best_deed(board: Board, position: Positioning, gentle: bool) -> Command | None:
    """The best ability from here, or else the move that leads to it, or a break from a grip."""
    hero = position.hero
    boards = {hero.at: board}
    best: Command | None = None
    most = -99.0
    if escape := position.escape():
        best, most = Walk(hero.id, escape[0]), escape[1]
    for ability in hero.kit.by_id:
        for aim in () if why_not(board, hero.id, ability) else aims_to_try(position, ability):
            for stand in position.stands_for(ability, aim):
                if stand not in boards:
                    boards[stand] = board.after_walk(hero.id, stand)
                planned = plan(boards[stand], hero.id, ability, aim)
                hurt = (board.units[effect.target] for effect in planned.effects if effect.damage)
                if planned.refusal or (gentle and any(unit.side == hero.side for unit in hurt)):
                    continue
                gain = score_plan(position, ability, aim, planned)
                total = gain + position.merit_after(stand, planned)
                if total > most and max(gain, total) >= _WORTH_DOING and total > -gain:
                    is_here = stand == hero.at
                    best = UseAbility(hero.id, ability, aim) if is_here else Walk(hero.id, stand)
                    most = total
    return best
