"""The bot's choice of refinement: it tries each beside its other attacks, in imagined fights."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from crawl_py.content.refinements import Refinement
from crawl_py.core.rng import Rng
from crawl_py.crawl.bot.cast_value import ally_worth
from crawl_py.crawl.bot.imagined_fights import FIGHTS, best_rate, imagined_fights, rate
from crawl_py.crawl.bot.learning_spells import OUTGROWN_AT
from crawl_py.crawl.bot.policy import Policy, is_caster
from crawl_py.crawl.bot.situation import Situation
from crawl_py.crawl.commands import Refine
from crawl_py.crawl.messages.refinements import is_in_use
from crawl_py.crawl.view import View

_RIVALS = 3  # The spells that a refined one is weighed against: the highest that harm.
_USE = (100, 40, 15)  # The share of the best attack, the next and the third. MP and foes vary.
_LAST_LEVEL = 16  # That at which most games are won.
_LEAST_STAY = 30

Bargains = Mapping[str | None, int]  # By spell. The weapon's are under None.


def choose_refinement(view: View, policy: Policy) -> Refine | None:
    offer = view.refinements.offer
    if not offer or policy.refines == "never":
        return None
    if policy.refines == "at-random":  # Its dice are not the game's.
        return Refine(view.hero.id, Rng(view.time, "/".join(offer)).choice(offer))
    gains = gains_from(view, policy, [view.content.refinements[each] for each in offer])
    return Refine(view.hero.id, max(offer, key=gains.__getitem__))


def gains_from(view: View, policy: Policy, offer: Sequence[Refinement]) -> dict[str, int]:
    """How much better the hero would fight with each, in thousandths, over the rest of the game.

    Each choice imagines new fights, or the luck of one set would tilt every game alike.
    """
    gains, usable = {each.id: 0 for each in offer}, [r for r in offer if is_in_use(view, r)]
    attacks = dict.fromkeys((None, *_rival_spells(view), *(each.spell for each in usable)))
    for fight in imagined_fights(view, seed=view.time) if usable else ():
        now = Situation(fight, policy, set())
        plain = {attack: _best_bargain(now, attack) for attack in attacks}
        before = _strength(plain)
        for each in usable:
            content = view.content.refined((*view.refinements.taken, each.id))
            then = Situation(evolve(fight, content=content), policy, set())
            after = _strength({**plain, each.spell: _best_bargain(then, each.spell)})
            gains[each.id] += 1000 * (after - before) // max(1, before, after)
    return {r.id: gains[r.id] * _percent_of_game_left(view, r) // (100 * FIGHTS) for r in offer}


def _rival_spells(view: View) -> list[str]:
    known = (view.content.spells[spell] for spell in view.book.memorised.values())
    harmful = sorted((spell for spell in known if spell.damage), key=lambda spell: -spell.level)
    return [spell.id for spell in harmful[:_RIVALS]]


def _strength(bargains: Bargains) -> int:
    """So a gain counts most in the attack that would be used, or where the others are poor."""
    best_first = sorted(bargains.values(), reverse=True)
    return sum(bargain * use for bargain, use in zip(best_first, _USE, strict=False))


def _percent_of_game_left(view: View, refinement: Refinement) -> int:
    """That in which its spell will be kept. One who is no caster learns no other."""
    if not refinement.spell or not is_caster(view):
        return 100
    level = view.character.level
    stays = view.content.spells[refinement.spell].level * OUTGROWN_AT - level
    return max(_LEAST_STAY, min(100, 100 * stays // max(1, _LAST_LEVEL - level)))


def _best_bargain(now: Situation, spell_id: str | None) -> int:
    """Worth for its cost, of the spell's best cast; or with none named, of the weapon's."""
    view = now.view
    spell = view.content.spells[spell_id] if spell_id else None
    if spell and not spell.hostile:
        wait = evolve(next(now.options.moves()), mp=spell.level)
        return rate(now, wait, ally_worth(view, spell, view.power(spell)))
    return best_rate(now, [spell] if spell else [])
