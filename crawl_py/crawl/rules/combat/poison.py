"""Poison: a pool of HP that a hero will lose, or a level that wears a monster down."""

from crawl_py.content.magic import Envenom
from crawl_py.crawl.components import Poison
from crawl_py.crawl.events import Poisoned, PoisonEnded
from crawl_py.crawl.rules.combat.damage import apply_damage
from crawl_py.crawl.rules.combat.odds import POISON_PROOF, can_be_envenomed
from crawl_py.engine.components import Blame
from crawl_py.engine.creatures import effective_stats, who
from crawl_py.engine.needs import needs
from crawl_py.engine.world import World

POISON = "poison"
_TOP_LEVEL = 4
_HP_PER_LEVEL = 4


def envenom(world: World, target: int, effect: Envenom, blame: Blame) -> None:
    """Poison from a spell or a hazard, measured in levels."""
    stats = effective_stats(world, target)
    pips, levels = stats.resist.get("poison", 0), effect.levels
    if pips > 0:
        levels = world.rng.divide(levels, 2) if can_be_envenomed(stats, effect) else 0
    _add(world, target, levels * _HP_PER_LEVEL if stats.heroic else levels, blame)


def dose(world: World, target: int, hp: int, blame: Blame) -> None:
    """Poison from a bite, measured in HP. A hero's resistance stops two doses in three."""
    stats = effective_stats(world, target)
    pips = stats.resist.get("poison", 0)
    if pips <= 0 or (stats.heroic and pips < POISON_PROOF and world.rng.chance(1, 3)):
        _add(world, target, world.rng.between(hp * 2 // 3, hp) if stats.heroic else 1, blame)


def _add(world: World, target: int, amount: int, blame: Blame) -> None:
    if amount <= 0:
        return
    before = world.entities.find(target, Poison)
    total = amount + (before.amount if before else 0)
    if not effective_stats(world, target).heroic:
        total = min(total, _TOP_LEVEL)
    world.entities.put(target, Poison(total, Blame(blame.source, POISON)))
    if not before or total > before.amount:
        world.emit(Poisoned(who(world, target), again=before is not None))


def cure_poison(world: World, target: int) -> None:
    if world.entities.has(target, Poison):
        world.entities.drop(target, Poison)
        world.emit(PoisonEnded(who(world, target)))


@needs(Poison)
def suffer_poison(world: World) -> None:
    rng = world.rng
    for creature in world.entities.ids(Poison):
        poison, stats = world.entities.get(creature, Poison), effective_stats(world, creature)
        if stats.heroic:
            lost = spent = min(10, poison.amount, rng.divide(max(poison.amount, 4), 15))
        else:
            level = poison.amount
            lost = rng.between(1, level + 1) + (level == _TOP_LEVEL) if rng.chance(50) else 0
            if stats.resist.get("poison", 0) < 0:
                lost += rng.between(1, level) + rng.between(1, level) - 1
            spent = rng.chance(1, 8)
        if lost:
            apply_damage(world, creature, poison.blame, 0, "poison", lost, resistible=False)
        if spent < poison.amount:
            world.entities.change(creature, Poison, amount=poison.amount - spent)
        else:
            cure_poison(world, creature)
