"""How the bot fights: a view goes in, and a command comes out."""

from collections.abc import Collection

from crawl_py.engine.commands import Command
from crawl_py.modes.expedition.tactics.commands import EndPhase, UseAbility, Walk
from crawl_py.modes.expedition.tactics.plans import plan
from crawl_py.modes.expedition.tactics.reach import reachable
from crawl_py.modes.expedition.tactics.view import BattleView


def decide(view: BattleView, busy: Collection[int] = ()) -> Command:
    board = view.board
    for hero in view.heroes:
        if hero.id in busy or not hero.can_act or not view.foes:
            continue
        for ability in hero.kit.abilities:
            for foe in view.foes:
                planned = plan(board, hero.id, ability.id, foe.at)
                if planned.toll(foe.id)[1] or (planned.site and not planned.cost):
                    return UseAbility(hero.id, ability.id, foe.at)
        way = board.ground.distances(view.foes[0].at, hero.flies)
        best = 4 if hero.calling == "archer" else 1
        cell = min(reachable(board, hero.id), key=lambda cell: abs(way.at(cell) - best))
        if cell != hero.at and hero.steps == hero.speed:
            return Walk(hero.id, cell)
    return EndPhase(view.heroes[0].id)
