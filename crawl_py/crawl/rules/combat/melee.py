"""Blows struck hand to hand."""

from crawl_py.content.creatures import Blow
from crawl_py.content.pictures import FULL
from crawl_py.crawl.components import Asleep, Graded
from crawl_py.crawl.rules.combat.damage import (
    after_armour,
    apply_damage,
    is_alive,
    provoke,
    restore,
)
from crawl_py.crawl.rules.combat.displacement import distort, push
from crawl_py.crawl.rules.combat.grades import graded
from crawl_py.crawl.rules.combat.noise import make_noise
from crawl_py.crawl.rules.combat.odds import (
    CERTAIN,
    DISTRACTIONS,
    OPENING_PERCENT,
    evasion,
    fumbles_in_eight,
    glancing,
    melee_chance,
    strike_accuracy,
)
from crawl_py.crawl.rules.combat.poison import dose
from crawl_py.engine.components import Blame
from crawl_py.engine.creatures import (
    are_foes,
    effective_stats,
    heroes,
    is_concealed,
    who,
)
from crawl_py.engine.events import Missed
from crawl_py.engine.statuses import give_status, inflict
from crawl_py.engine.world import World

MELEE, SHOT = "melee", "shot"
BLOW_NOISE = 4
_REVEALED_TURNS = 2


def attack(world: World, attacker: int, target: int, blows: tuple[Blow, ...] | None = None) -> int:
    """Strike with all of the attacker's blows, or with those given. Returns the aut taken."""
    stats = effective_stats(world, attacker)
    if "invisible" in stats.traits and not stats.heroic:
        give_status(world, attacker, "revealed", _REVEALED_TURNS)
    origin, spot = world.at(attacker), world.at(target)
    fumbles = fumbles_in_eight(stats, world.level.grid[origin])
    if fumbles and world.rng.chance(fumbles, 8):
        world.emit(Missed(who(world, attacker), who(world, target), MELEE, "fumbled"))
    else:
        # Horns and claws do not reach as far as the weapon.
        own = stats.blows if world.metric.distance(origin, spot) <= 1 else stats.blows[:1]
        strength = _strength_on(world, attacker, target)
        for blow in own if blows is None else blows:
            if is_alive(world, target) and is_alive(world, attacker) and world.at(target) == spot:
                strike(world, attacker, target, blow, strength)
        if "cleaves" in stats.traits and blows is None and stats.blows:
            _cleave(world, attacker, target, stats.blows[0])
    provoke(world, target, attacker)
    if stats.heroic and is_alive(world, target):
        make_noise(world, world.at(attacker), BLOW_NOISE)
    return stats.delay


def _strength_on(world: World, attacker: int, target: int) -> int:
    if (own := world.entities.find(attacker, Graded)) is None:
        return FULL
    origin = world.at(attacker)
    return graded(own.grades, world.level.grid.outlook(origin).barriers, origin, world.at(target))


def _cleave(world: World, attacker: int, first: int, blow: Blow) -> None:
    for cell in world.metric.neighbours(world.at(attacker)):
        body = world.level.bodies.get(cell)
        if (
            body not in (None, first)
            and body
            and is_alive(world, body)
            and are_foes(world, attacker, body)
        ):
            strike(world, attacker, body, glancing(blow))


def strike(
    world: World,
    attacker: int,
    target: int,
    blow: Blow,
    strength: int = FULL,
    *,
    is_sure: bool = False,
) -> None:
    """It does `strength` percent of its damage. One that `is_sure` cannot be dodged."""
    stats, defence, rng = (
        effective_stats(world, attacker),
        effective_stats(world, target),
        world.rng,
    )
    source = who(world, attacker)
    asleep = world.entities.has(target, Asleep)
    is_warded = "warded" in defence.traits and not stats.heroic and heroes(world, source.side)
    if is_warded and rng.chance(50):
        world.emit(Missed(source, who(world, target), MELEE, "warded"))
        return
    distance = world.metric.distance(world.at(attacker), world.at(target))
    accuracy = strike_accuracy(stats, distance) // (
        2 if is_concealed(world, target, attacker) else 1
    )
    chance = melee_chance(accuracy, evasion(defence, asleep), defence.heroic)
    if not is_sure and not rng.chance(chance, CERTAIN):
        world.emit(Missed(source, who(world, target), MELEE))
        return
    helpless = asleep or "helpless" in defence.traits
    distracted = not DISTRACTIONS.isdisjoint(defence.traits)
    stab = (
        stats.heroic
        and distance == 1
        and (helpless or (distracted and rng.chance(OPENING_PERCENT)))
    )
    times = (stats.stab if helpless else 2) if stab else 1
    rolled = rng.between(1, blow.damage) * times if blow.damage else 0
    rolled = rng.divide(rolled * strength, 100)
    amount = after_armour(world, rolled, defence.ac)
    extra = rng.divide(amount * blow.extra, 100) if blow.brand else 0
    blame = Blame(source, SHOT if blow.weapon == "missile" else MELEE)
    apply_damage(
        world,
        target,
        blame,
        amount,
        blow.brand or "physical",
        extra,
        verb=blow.verb,
        stab=stab,
        weapon=blow.weapon,
    )
    if amount and is_alive(world, target):
        if blow.venom and rng.chance(1, 3):
            dose(world, target, blow.venom, blame)
        if blow.inflicts:
            inflict(world, target, blow.inflicts, source=source)
        if blow.drains_mp:
            restore(world, target, mp=-blow.drains_mp)
        if blow.knockback:
            push(world, target, world.at(attacker), blow.knockback)
    if blow.distorts and is_alive(world, target):
        distort(world, target, Blame(source, "distortion"))
