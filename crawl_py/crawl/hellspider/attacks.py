"""Her eight limbs: the attack that each makes, and what she learns from its result."""

from collections.abc import Mapping

from attrs import evolve

from crawl_py.content.brains import POWER_PER_HD
from crawl_py.content.creatures import Blow
from crawl_py.content.hellspider import MARKED_BLOW
from crawl_py.content.magic import Inflict, Spell
from crawl_py.content.pictures import FULL
from crawl_py.core.dice import Formula
from crawl_py.crawl.components import Spellbook
from crawl_py.crawl.hellspider.fight_stats import learning_step
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.hellspider.repertoire import limb_spell
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.resolving import release_spell
from crawl_py.crawl.making_views import figure_of, true_board
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.combat.melee import strike
from crawl_py.engine.creatures import are_foes, effective_stats
from crawl_py.engine.events import Damaged, Event
from crawl_py.engine.world import World
from crawl_py.trackers.events import LimbMet, Reception
from crawl_py.trackers.offence import draw_limb, habit_changes
from crawl_py.trackers.terms import Limb, LimbBrand

# A verb, the percentage of her first blow, and the percentage that the brand adds to that.
_CLOSE: Mapping[Limb, tuple[str, int, int]] = {
    "claws": ("claw", 75, 35),
    "left-bite": ("bite", 70, 70),
    "right-bite": ("bite", 70, 70),
    "tail": ("lash", 110, 20),
}
CLOSE_LIMBS = tuple(_CLOSE)
_BREATHS: tuple[Limb, ...] = ("left-breath", "right-breath")
_CORROSION = Inflict("corroded", Formula.parse(5))
_MP_DRAINED = 3


def use_limb(
    world: World, saga: Saga, her: int, foe: int, limb: Limb, sure_at: int | None = None
) -> bool:
    """Returns whether the foe was in its reach. With `sure_at`, it is in reach of a sure blow."""
    brand, stats, since = saga.offence.brands[limb], effective_stats(world, her), len(world.events)
    if limb in _CLOSE:
        if sure_at is None and world.metric.distance(world.at(her), world.at(foe)) > 1:
            return False
        blow = _limb_blow(stats.blows[0], limb, brand)
        strike(
            world, her, foe, blow, FULL if sure_at is None else sure_at, is_sure=sure_at is not None
        )
        if limb == "claws" and not damage_to(world.events[since:], foe):
            strike(world, her, foe, blow)  # She has four, so they are her answer to a dodger.
    else:
        spell = limb_spell(world.content, limb, brand)
        if not shoot(world, her, spell, POWER_PER_HD * stats.hd, foe):
            return False
    if is_alive(world, foe) and effective_stats(world, foe).heroic:
        _learn_from_attack(world, saga, foe, limb, damage_to(world.events[since:], foe))
    return True


def _limb_blow(first: Blow, limb: Limb, brand: LimbBrand) -> Blow:
    verb, size, extra = _CLOSE[limb]
    blow = evolve(first, damage=first.damage * size // 100, verb=verb)
    match brand:
        case "acid":
            return evolve(blow, inflicts=_CORROSION)
        case "antimagic":
            return evolve(blow, drains_mp=_MP_DRAINED)
    return evolve(blow, brand=brand, extra=extra)


def strike_surely(world: World, saga: Saga, her: int, victim: int, percent: int) -> None:
    """Her first blow, which cannot be dodged, at a percentage of its damage."""
    if saga.offence.brands:
        limb = draw_limb(saga.offence, world.rng, CLOSE_LIMBS)
        use_limb(world, saga, her, victim, limb, percent)
    else:
        strike(world, her, victim, effective_stats(world, her).blows[0], percent, is_sure=True)


def strike_with_every_blow(world: World, saga: Saga, her: int, victim: int) -> None:
    """None of them can be dodged."""
    targets, blows = [victim], effective_stats(world, her).blows
    if saga.count("carry-on"):
        beside = (world.level.bodies.get(cell) for cell in world.metric.neighbours(world.at(her)))
        targets += [body for body in beside if body is not None and are_foes(world, her, body)]
    strike_surely(world, saga, her, victim, MARKED_BLOW)
    for blow in blows[1:]:
        if target := next((target for target in targets if is_alive(world, target)), None):
            strike(world, her, target, blow, MARKED_BLOW, is_sure=True)


def breath_of(world: World, saga: Saga) -> Spell:
    """That of her heavier breathing limb; or fire, if she uses no limbs."""
    limbs = saga.offence
    limb = max(_BREATHS, key=lambda limb: limbs.weights.get(limb, 0))
    return limb_spell(world.content, limb, limbs.brands.get(limb, "fire"))


def shoot(world: World, monster: int, spell: Spell, power: int, foe: int) -> bool:
    """Cast at a foe, if that would reach it and spare every friend. Returns whether it did."""
    caster, aim = figure_of(world, monster), world.at(foe)
    outcome = plan(true_board(world, monster), caster, spell, power, aim)
    clear = not outcome.touches_side(caster.side) and any(v.id == foe for v in outcome.victims)
    if clear:
        release_spell(world, monster, spell, power, aim)
    return clear


def damage_to(events: list[Event], victim: int) -> Damaged | None:
    return next((e for e in events if isinstance(e, Damaged) and e.target.id == victim), None)


def _learn_from_attack(
    world: World, saga: Saga, hero: int, limb: Limb, wound: Damaged | None
) -> None:
    defence = effective_stats(world, hero)
    pips = _pips_against(world, hero, saga.offence.brands[limb])
    reception: Reception = "resisted" if pips > 0 else "weakness" if pips else "unresisted"
    # Armour stops half its AC on average, so it has soaked a blow that does less than that.
    soaked = wound is not None and limb in _CLOSE and 2 * wound.amount < defence.ac
    met = LimbMet(limb, reception if wound else "dodged", learning_step(saga), soaked)
    for event in (met, *habit_changes(saga.offence, met)):
        world.emit(event)


def _pips_against(world: World, hero: int, brand: LimbBrand) -> int:
    """Nothing resists acid. Anti-magic is wasted on one who knows no spell."""
    match brand:
        case "acid":
            return 0
        case "antimagic":
            return 0 if world.entities.get(hero, Spellbook).memorised else 1
    return effective_stats(world, hero).resist.get(brand, 0)
