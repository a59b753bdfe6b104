"""What the bot makes of gear that bends a rule: it fights the imagined bands with and without."""

from attrs import evolve, field

from crawl_py.content.bends import Bends
from crawl_py.content.magic import Spell
from crawl_py.content.terms import Trait
from crawl_py.core.records import define
from crawl_py.crawl.bot.imagined_fights import best_rate, imagined_fights
from crawl_py.crawl.bot.policy import Policy, is_caster
from crawl_py.crawl.bot.situation import Situation
from crawl_py.crawl.components import Inventory
from crawl_py.crawl.magic.stride_steps import STRIDE_TRAITS
from crawl_py.crawl.rules.hero.stats import bends_of, hero_stats, wielded, worn_bonuses
from crawl_py.crawl.view import View
from crawl_py.engine.components import Stats

# Those whose worth shows in one action against a band.
_TRIED: frozenset[Trait] = STRIDE_TRAITS | {
    "echo-heals",
    "resonant",
    "restless",
    "slippery",
    "unparried",
}
_SPELLS_TRIED = 2


@define
class GearRules:
    """An answer stands until the hero's main spells change, so that no swap is ever undone."""

    gains: dict[object, int] = field(factory=dict)

    def gain(self, view: View, pack: Inventory) -> int:
        """The percentage by which the rules of this gear improve the hero's best bargains."""
        content, spells = view.content, _main_spells(view)
        traits = _TRIED.intersection(t for part in worn_bonuses(content, pack) for t in part.traits)
        bends, inborn = (
            _in_play(bends_of(content, view.character, each), is_casting=bool(spells))
            for each in (pack, Inventory())
        )
        if not traits and bends == inborn:
            return 0
        key = traits, bends, tuple(spell.id for spell in spells) or wielded(content, pack)[1].skill
        if key not in self.gains:
            stats = hero_stats(content, view.character, view.talent.skills, pack).stats
            bare = evolve(stats, traits=tuple(t for t in stats.traits if t not in traits))
            dressed = evolve(view, pack=pack)
            after, before = _bargains(dressed, stats, bends), _bargains(dressed, bare, inborn)
            self.gains[key] = 100 * (after - before) // max(1, after, before)
        return self.gains[key]


def _in_play(bends: Bends | None, *, is_casting: bool) -> Bends | None:
    """Those that bear on the attacks that are tried. To try the rest would only take time."""
    if bends is None:
        return None
    kept = (
        Bends(spells=bends.spells) if is_casting else evolve(bends, spells=(), spares_allies=False)
    )
    return kept if kept != Bends() else None


def _main_spells(view: View) -> list[Spell]:
    if not is_caster(view):
        return []
    known = (view.content.spells[spell] for spell in view.book.memorised.values())
    harmful = (spell for spell in known if spell.hostile and spell.damage)
    return sorted(harmful, key=lambda spell: (-spell.level, spell.id))[:_SPELLS_TRIED]


def _bargains(view: View, stats: Stats, bends: Bends | None) -> int:
    """Worth for its cost, of the best attack on each band. A caster's weapon is left out."""
    view = evolve(view, content=view.content.bent(bends), hero=evolve(view.hero, stats=stats))
    spells = _main_spells(view)
    return sum(best_rate(Situation(f, Policy(), set()), spells) for f in imagined_fights(view))
