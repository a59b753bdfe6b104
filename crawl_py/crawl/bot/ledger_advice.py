"""How the bot weighs an attack on the Hellspider, by her counters and by what she is learning."""

from crawl_py.crawl.assist.counters import cause_of, counter_from
from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.bot.policy import Policy
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.rules.combat.odds import CERTAIN
from crawl_py.crawl.view import View
from crawl_py.trackers import defence

_COUNTER_PRICE = 200  # A counter is worth this percentage of her first blow, in damage to her.
_SAVING = 50  # The percentage taken off an attack that is all of her likeliest lesson.


def worth_against_her(
    view: View, policy: Policy, saga: Saga | None, option: Option, worth: int
) -> int:
    her = next((foe for foe in option.outcome.victims if foe.guard), None)
    harm = option.harms.get(her.id) if her else None
    if her is None or harm is None or 2 * harm.kill > CERTAIN:
        return worth
    cause = cause_of(view, option.command)
    if policy.heeds_counters and counter_from(view, cause, option.to, [her]):
        return max(0, worth - _COUNTER_PRICE * her.stats.blows[0].damage)
    is_safe = view.hero.hp * 3 > view.hero.max_hp * 2
    damage = option.magic.damage if option.magic else None
    if policy.heeds_odds and saga and saga.is_learning and damage and is_safe:
        odds = defence.odds(saga.defence, stacks=saga.preset.armour_stacks)
        lesson = int(100 * odds.get(damage.element, 0)) * damage.share // 100
        return worth * (100 - _SAVING * lesson // 100) // 100
    return worth
