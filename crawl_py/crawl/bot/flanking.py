"""The plain steps that the bot takes against the Hellspider, where no attack is worth making."""

from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.bot.footwork import wounds_after
from crawl_py.crawl.bot.situation import Situation
from crawl_py.crawl.rules.combat.guard import percent_past
from crawl_py.engine.commands import Command


def step_round_guard(now: Situation, best: Option | None) -> Command | None:
    """Past her guard while she cannot turn, if no attack gets past it.

    With no attack at all, the `advised` policy steps too, since she expects all that it has.
    """
    her = next((foe for foe in now.threats if foe.guard and foe.guard.facing), None)
    if her is None or her.guard is None or now.policy.steps != "well":
        return None

    def percent(option: Option) -> int:
        return percent_past(her.guard, option.to.minus(her.at), "weapon")

    moves = [o for o in now.options.moves() if not o.unsafe and o.command not in now.refused]
    farthest = max(2, now.view.distance(her.at))  # Past her guard's reach is past most spells' too.
    moves = [move for move in moves if now.view.board.metric.distance(move.to, her.at) <= farthest]
    step = max(moves, key=lambda o: (percent(o), -wounds_after(now, o)), default=None)
    if best is None:
        return step.command if step and now.policy.heeds_ledger and her.guard.expects else None
    is_guarded = list(best.harms) == [her.id] and percent(best) < 100
    can_get_round = step and "exposed" in her.statuses and percent(step) >= 100
    return step.command if step and is_guarded and can_get_round else None
