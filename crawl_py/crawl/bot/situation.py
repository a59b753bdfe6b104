"""One turn as the bot sees it. Each costly judgement is made once, and only if it is needed."""

from collections.abc import Set
from functools import cached_property

from crawl_py.content.brains import POWER_PER_HD
from crawl_py.content.magic import Spell
from crawl_py.crawl.assist.interruptions import threats
from crawl_py.crawl.assist.options import Option, Options
from crawl_py.crawl.board import Figure
from crawl_py.crawl.bot.cast_value import worth_of
from crawl_py.crawl.bot.invoking import with_zeal
from crawl_py.crawl.bot.ledger_advice import worth_against_her
from crawl_py.crawl.bot.policy import Policy, is_allowed
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.magic.chances import damage_range
from crawl_py.crawl.rules.combat.odds import CERTAIN, melee_chance
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.trackers.terms import HELLSPIDER

_WORST_FAILURE = 35
_MOST_TURNS_COUNTED = 8


class Situation:
    def __init__(
        self, view: View, policy: Policy, refused: Set[Command], saga: Saga | None = None
    ) -> None:
        self.view, self.policy, self.refused, self.saga = view, policy, refused, saga
        self.options, self.threats = Options(view), threats(view)

    def is_worth_trying(self, spell: Spell) -> bool:
        view = self.view
        hp = spell.hp_cost + view.overdraft(spell)
        is_paid_for = view.can_pay_for(spell) and hp * 5 < view.hero.hp
        is_allowed_now = is_allowed(self.policy, view, spell)
        return is_paid_for and is_allowed_now and view.failure(spell) <= _WORST_FAILURE

    @cached_property
    def attacks(self) -> list[tuple[Option, int]]:
        """With weapon or spell, each with its worth. Strides are among them if any may be taken."""
        options = self.options
        may_step = self.policy.steps in ("well", "away") or options.here.unsafe
        found = [*options.blows(), *(options.techniques() if may_step else ())]
        for spell in filter(self.is_worth_trying, options.spells()):
            found += options.casts(spell, with_strides=may_step)
        return [(o, self.worth(o)) for o in found if o.command not in self.refused]

    def worth(self, option: Option) -> int:
        worth = with_zeal(self.view, option, worth_of(self.view, option))
        return worth_against_her(self.view, self.policy, self.saga, option, worth)

    @property
    def best_worth(self) -> int:
        """Of the attacks with no step, so that every policy judges its danger alike."""
        return max((worth for o, worth in self.attacks if o.to == self.view.hero.at), default=0)

    def hp_to_win(self, foes: list[Figure]) -> int:
        """The HP that beating these foes is likely to cost, nearest first."""
        dealt = max(100, self.best_worth, 30 * self.view.hero.stats.blows[0].damage)
        turns = cost = 0
        for foe in foes:
            if not foe.asleep:
                turns += 1 + foe.hp * 100 // dealt
                cost += min(turns, _MOST_TURNS_COUNTED) * self.damage_per_turn(foe)
        return cost // 10

    def damage_per_turn(self, foe: Figure) -> int:
        """About how many HP a foe takes from the hero in a turn, in tenths."""
        return self.blows[foe.id] * foe.stats.speed // 10

    @cached_property
    def blows(self) -> dict[int, int]:
        """About how many HP one attack of each foe takes, in tenths."""
        return {foe.id: self._blow(foe) for foe in self.view.foes}

    @cached_property
    def shots(self) -> dict[int, int]:
        """The same for the spells and missiles of one of its actions."""
        return {foe.id: self._shot(foe) for foe in self.view.foes}

    def _blow(self, foe: Figure) -> int:
        defence = self.view.hero.stats
        # She uses all her blows only in a marked attack, which the bot steps out of.
        blows = foe.stats.blows[:1] if foe.kind == HELLSPIDER else foe.stats.blows
        # A blow averages half its damage, of which damage / (damage + AC) gets through armour.
        damage = sum(blow.damage**2 * 5 // (blow.damage + defence.ac + 1) for blow in blows)
        chance = melee_chance(foe.stats.accuracy, defence.ev, True)
        return damage * chance // CERTAIN

    def _shot(self, foe: Figure) -> int:
        content, hero = self.view.content, self.view.hero
        kind = content.monsters.get(foe.kind)
        if not (kind and kind.spells):
            return 0
        power = POWER_PER_HD * foe.stats.hd
        most = max(damage_range(spell, power, hero)[1] for spell in content.spells_of(kind))
        return most**2 * 5 // (most + hero.stats.ac + 1) * kind.cast_chance // 150  # A third miss.
