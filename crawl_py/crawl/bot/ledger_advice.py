"""How the `advised` policy weighs an attack on the Hellspider, by what her ledger shows."""

from crawl_py.crawl.assist.counters import cause_of, counter_from
from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.rules.combat.odds import CERTAIN
from crawl_py.crawl.view import View
from crawl_py.trackers import defence

_SAVING = 50  # The percentage taken off an attack that is all of her likeliest lesson.


def advised_worth(view: View, saga: Saga | None, option: Option, worth: int) -> int:
    her = next((foe for foe in option.outcome.victims if foe.guard), None)
    harm = option.harms.get(her.id) if her else None
    if her is None or harm is None or 2 * harm.kill > CERTAIN:
        return worth
    if counter_from(view, cause_of(view, option.command), option.to, [her]):
        return 0
    is_safe = view.hero.hp * 3 > view.hero.max_hp * 2
    damage = option.magic.damage if option.magic else None
    if saga and damage and is_safe and not saga.is_last_fight:
        odds = defence.odds(saga.defence, stacks=saga.preset.armour_stacks)
        lesson = int(100 * odds.get(damage.element, 0)) * damage.share // 100
        return worth * (100 - _SAVING * lesson // 100) // 100
    return worth
