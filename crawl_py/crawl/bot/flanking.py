"""The bot's moves against the Hellspider when no attack is worth making."""

from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.bot.footwork import wounds_after
from crawl_py.crawl.bot.situation import Situation
from crawl_py.crawl.commands import Wait
from crawl_py.crawl.rules.combat.guard import percent_past
from crawl_py.engine.commands import Command


def step_or_pause(now: Situation, best: Option | None) -> Command | None:
    """Round her guard while she cannot turn; or a pause, if she expects every attack."""
    view = now.view
    her = next((foe for foe in now.threats if foe.guard and foe.guard.facing), None)
    if her is None or (guard := her.guard) is None:
        return None
    must_pause = best is None and now.policy.heeds_counters and bool(guard.expects)
    if now.policy.steps != "well":
        return Wait(view.hero.id) if must_pause else None

    def percent(option: Option) -> int:
        return percent_past(guard, option.to.minus(her.at), "weapon")

    farthest = max(2, view.distance(her.at))  # Past her guard's reach is past most spells' too.
    moves = [o for o in now.options.moves() if not o.unsafe and o.command not in now.refused]
    moves = [move for move in moves if view.board.metric.distance(move.to, her.at) <= farthest]
    step = max(moves, key=lambda move: (percent(move), -wounds_after(now, move)), default=None)
    is_guarded = best is not None and list(best.harms) == [her.id] and percent(best) < 100
    if step and (must_pause or (is_guarded and "exposed" in her.statuses and percent(step) >= 100)):
        return step.command
    return None
