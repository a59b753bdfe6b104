"""When the bot thinks a fight worth a wand's charge, and what the odder wands are worth."""

from collections.abc import Iterator

from crawl_py.content.magic import Polymorph
from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.bot.cast_value import ally_worth
from crawl_py.crawl.bot.situation import Situation
from crawl_py.crawl.commands import Use
from crawl_py.crawl.magic.chances import chance_to_land
from crawl_py.crawl.rules.combat.odds import CERTAIN, device_power
from crawl_py.crawl.view import View
from crawl_py.engine.components import TURN

_KEPT_FOR_HARD_FIGHTS = 2  # Charges.
_LEAST_DANGER = 15  # The percentage of its HP that a fight must threaten, with charges to spare.
_LEAST_WORTH = 15  # Outside hard fights, a zap must be worth this percentage of its full HP.
_POLYMORPH = 35  # The percentage of a caster's HP that it is worth to be rid of its spells.


def wand_charges(view: View) -> int:
    kinds = view.content.items
    return sum(i.count for i in view.pack.items.values() if kinds[i.kind].category == "wand")


def can_spare_a_charge(view: View, hp_to_win: int) -> bool:
    """In a fight that is not hard."""
    is_a_danger = 100 * hp_to_win > _LEAST_DANGER * view.hero.hp
    return is_a_danger and wand_charges(view) > _KEPT_FOR_HARD_FIGHTS


def is_worth_a_charge(view: View, option: Option, worth: int) -> bool:
    if not isinstance(option.command, Use):
        return False
    kind = view.content.items[view.pack.items[option.command.letter].kind]
    return kind.category == "wand" and worth > _LEAST_WORTH * view.hero.max_hp


def polymorph_worth(view: View, option: Option) -> int:
    if not option.magic or Polymorph() not in option.magic.effects:
        return 0
    casters = (foe for foe in option.outcome.victims if view.content.monsters[foe.kind].spells)
    return (
        sum(
            foe.hp
            * _POLYMORPH
            * chance_to_land(option.magic, option.power, foe, view.distance(foe.at))
            for foe in casters
            if foe.id in option.harms
        )
        // CERTAIN
    )


def summoning_zaps(now: Situation) -> Iterator[tuple[Option, int]]:
    """`Options` has only those that have a victim."""
    view = now.view
    for letter, item in view.pack.items.items():
        kind = view.content.items[item.kind]
        if kind.category == "wand" and (magic := kind.use) and magic.summon and not magic.aimed:
            option = Option(Use(view.hero.id, letter), TURN, 0, view.hero.at, unsafe=False)
            if option.command not in now.refused:
                yield option, ally_worth(view, magic, device_power(view.hero.stats))
