"""What falls on the cells that she has marked, and what comes after."""

from attrs import evolve

from crawl_py.content.brains import POWER_PER_HD
from crawl_py.content.hellspider import SPILT_MP
from crawl_py.content.magic import Damage, Fill
from crawl_py.content.patterns import MarkedPattern
from crawl_py.core.dice import Formula
from crawl_py.crawl.components import Threat
from crawl_py.crawl.hellspider.attacks import breath_of, strike_with_every_blow
from crawl_py.crawl.hellspider.body import step_back_into_the_world
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.hellspider.patterns import mark_next_beat
from crawl_py.crawl.hellspider.poise import face, poise_of
from crawl_py.crawl.monsters.finding_foes import nearest_foe
from crawl_py.crawl.monsters.marked_attacks import marking
from crawl_py.crawl.rules.combat.damage import is_alive, restore, roll_damage
from crawl_py.crawl.rules.combat.melee import attack
from crawl_py.crawl.rules.dungeon.hazards import lay_cloud, lay_patch
from crawl_py.engine.components import Blame
from crawl_py.engine.creatures import are_foes, effective_stats, has_trait, heroes, sees, who
from crawl_py.engine.statuses import give_status, inflict
from crawl_py.engine.world import World

_EXPOSED_TURNS = 2


def strike_beat(world: World, saga: Saga, her: int, threat: Threat) -> None:
    """A pattern ends with its last beat, or with one that catches a foe."""
    # The marks of a game that was saved before she had patterns belong to none.
    poise = poise_of(world, her)
    pattern = world.content.patterns.get(poise.last)
    if not poise.headings:
        step_back_into_the_world(world, her)
    caught = marking.strike_marks(world, her, threat)
    caught_a_foe = any(are_foes(world, her, victim) for victim in caught)
    if pattern and pattern.breath:
        _breathe(world, saga, her, threat, caught, pattern.breath)
    else:
        _maul(world, saga, her, caught)
    if pattern and pattern.leaves:
        _change_ground(world, her, threat, pattern, pattern.leaves)
    if not is_alive(world, her):
        return
    foe = nearest_foe(world, her) if poise.headings and not caught_a_foe else None
    if pattern and foe is not None and mark_next_beat(world, saga, her, foe, pattern):
        return
    step_back_into_the_world(world, her)
    if threat.landing or (pattern and pattern.vanishes):
        face(world, her, poise.aim)
    dodged = poise.dodged if caught_a_foe else tuple(sorted({*poise.dodged, threat.manner}))
    world.entities.put(her, evolve(poise, recoiling=True, blows=0, headings=(), dodged=dodged))
    if not caught_a_foe and (turns := pattern.exposes if pattern else _EXPOSED_TURNS):
        _sprawl(world, saga, her, turns)


def _sprawl(world: World, saga: Saga, her: int, turns: int) -> None:
    """The power that she had gathered spills, so that a caster who dodges never runs quite dry."""
    give_status(world, her, "exposed", turns)
    for hero in heroes(world):
        if sees(world, hero, her):
            restore(world, hero, mp=saga.grown(SPILT_MP))


def _maul(world: World, saga: Saga, her: int, caught: list[int]) -> None:
    for victim in caught:
        if is_alive(world, victim) and are_foes(world, her, victim):
            strike_with_every_blow(world, saga, her, victim)
        elif is_alive(world, victim):  # She learns nothing from her own brood.
            attack(world, her, victim)


def _breathe(
    world: World, saga: Saga, her: int, threat: Threat, caught: list[int], dice: Formula
) -> None:
    spell, source = breath_of(world, saga), who(world, her)
    power = POWER_PER_HD * effective_stats(world, her).hd
    for effect in spell.effects:
        if isinstance(effect, Damage):
            for victim in (victim for victim in caught if is_alive(world, victim)):
                roll_damage(
                    world, victim, evolve(effect, dice=dice), power, Blame(source, spell.id)
                )
        elif isinstance(effect, Fill):
            for cell in threat.cells:
                lay_cloud(world, cell, effect.cloud, effect.turns.roll(world.rng, power), source)


def _change_ground(
    world: World, her: int, threat: Threat, pattern: MarkedPattern, terrain: str
) -> None:
    """The ground holds under a creature or an item, but a snare closes on whoever is there."""
    level, snare = world.level, world.content.terrain[terrain].snare
    for cell in threat.cells:
        if (body := level.bodies.get(cell)) is None:
            if cell not in level.items:
                lay_patch(world, cell, terrain, pattern.lasts, who(world, her))
        elif snare and is_alive(world, body) and not has_trait(world, body, "web-walker"):
            inflict(world, body, snare)
