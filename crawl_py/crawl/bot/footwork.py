"""Attack now, or step first? The bot takes the option that does most for what it costs.

Costs are in hundredths of an HP: the blows that it will take meanwhile, and a price on time and MP.
"""

from collections.abc import Collection, Iterable

from crawl_py.content.magic import Spell
from crawl_py.crawl.assist.exposure import blows_from
from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.bot.situation import Situation
from crawl_py.crawl.commands import Technique, Use
from crawl_py.crawl.magic.reach import technique_of
from crawl_py.crawl.rules.combat.odds import CERTAIN
from crawl_py.engine.components import TURN
from crawl_py.geometry.point import Point, squared_distance

_TIME_PRICE = 25  # For a turn: this percentage of all that the foes could do in one.
_NEXT_TURN = 50  # The percentage at which the blows of the turn after count.
_STEP_DOUBT = 145  # A stride's cost counts at this percentage: small gains are mostly guesswork.
_WALL_PRICE = 4  # The percentage added for each open neighbour that a stride gives up.
_MP_PRICE = 100  # A full pool of MP is worth this percentage of the hero's HP.
_CHARGE_PRICE = 10  # A wand's charge is worth this percentage of them.


def best_bargain(now: Situation, attacks: Iterable[tuple[Option, int]]) -> Option | None:
    useful = [(option, worth) for option, worth in attacks if worth > 0]
    best = max(useful, key=lambda a: a[1] * 10_000 // cost_of(now, a[0]), default=None)
    return best[0] if best else None


def cost_of(now: Situation, option: Option) -> int:
    view = now.view
    pressure = sum([now.damage_per_turn(foe) for foe in now.threats if not foe.asleep])
    time = option.aut * (pressure * _TIME_PRICE + view.hero.max_hp * 2) // (10 * TURN)
    refunded = any("overreached" in foe.stats.traits for foe in option.outcome.victims)
    mp = min(1, option.mp) if refunded else option.mp - option.echo
    spent = mp * 2 * _MP_PRICE * view.hero.hp // max(1, view.mana.mp + view.mana.maximum)
    spent += 100 * view.overdraft(option.magic) if isinstance(option.magic, Spell) else 0
    charge = _CHARGE_PRICE * view.hero.hp if isinstance(option.command, Use) else 0
    wounds = wounds_after(now, option)
    cost = 1 + wounds - min(wounds, 100 * option.heals) + time + spent + charge
    if option.to == view.hero.at:
        return cost
    room_lost = _room(now, view.hero.at) - _room(now, option.to)
    return cost * (_STEP_DOUBT + _WALL_PRICE * room_lost) // 100


def wounds_after(now: Situation, option: Option) -> int:
    """What the foes that survive the option will do, with a share of the turn after."""
    view, cell, pushed_foes = now.view, option.to, _pushed_by(now, option)
    blows, shots, strong = [], 0, option.outcome.strong_now
    for foe in map(option.outcome.after_cast, now.threats):
        harm = option.harms.get(foe.id)
        survives, pushed = CERTAIN - (harm.kill if harm else 0), int(foe.id in pushed_foes)
        soon = blows_from(view, foe, cell, option.aut, pushed, strong)
        later = blows_from(view, foe, cell, option.aut + TURN, pushed, strong) - soon
        swings = soon + later * _NEXT_TURN // 100
        blows.append(swings * now.blows[foe.id] * survives // CERTAIN)
        if not foe.asleep:
            shots += option.aut * now.shots[foe.id] * survives // CERTAIN
    room = _room(now, cell)
    return sum(sorted(blows, reverse=True)[:room]) + shots


def _room(now: Situation, cell: Point) -> int:
    view = now.view
    return sum([not view.grid[c].solid for c in view.board.metric.neighbours(cell)])


def _pushed_by(now: Situation, option: Option) -> Collection[int]:
    """Others soon fill the cells of those who are pushed, so no push counts as more than one."""
    if isinstance(option.command, Technique):
        technique = technique_of(now.view.content, now.view.pack)
        return option.harms if technique and technique.knockback else ()
    if not (option.magic and option.magic.pushes):
        return ()
    stages = option.outcome.stages
    pushing = [stage.outcome for stage in stages if stage.magic.pushes] or [option.outcome]
    return {foe.id for outcome in pushing for foe in outcome.victims}


def distance_from_foes(now: Situation, cell: Point) -> tuple[int, int]:
    """From the nearest, and then from all."""
    distances = [squared_distance(cell, foe.at) for foe in now.threats]
    return min(distances), sum(distances)
