"""When a monster casts one of its spells, and from where."""

from crawl_py.content.brains import POWER_PER_HD
from crawl_py.content.magic import Inflict, Spell
from crawl_py.content.shapes import Bolt
from crawl_py.crawl.board import Figure
from crawl_py.crawl.components import Repertoire
from crawl_py.crawl.magic.foe_strides import cells_to_cast_from
from crawl_py.crawl.magic.plan import plan, range_of
from crawl_py.crawl.magic.resolving import release_spell
from crawl_py.crawl.magic.strides import STRIDE_DELAY
from crawl_py.crawl.making_views import figure_of, true_board
from crawl_py.crawl.monsters.finding_foes import distance_between
from crawl_py.crawl.monsters.steering import free_steps
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.dungeon.movement import walk
from crawl_py.engine.components import TURN, Identity
from crawl_py.engine.statuses import active
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.geometry.rays import swept_offsets


def try_spell(world: World, monster: int, foe: int) -> int | None:
    """The aut taken by a cast, or None if it makes none."""
    kind = world.content.monsters[world.entities.get(monster, Identity).kind]
    spells = (world.entities.find(monster, Repertoire) or kind).spells
    if not spells or not world.rng.chance(kind.cast_chance):
        return None
    spell = world.content.spells[world.rng.choice(spells)]
    is_beside = distance_between(world, monster, foe) == 1
    if _would_only_renew(world, spell, foe) or (spell.needs_room and is_beside):
        return None
    caster, aim = figure_of(world, monster), world.at(foe)
    power = min(spell.cap, POWER_PER_HD * caster.stats.hd)
    board = true_board(world, monster, _line_of_fire(caster, spell, power, aim)).without_concealed()
    if kind.tricks and kind.tricks.strides and spell.shape.anchored and spell.hostile:
        room = [caster.at, *free_steps(world, monster)]
        cells = (c for c in cells_to_cast_from(board, caster, spell, power, aim) if c in room)
        return _cast_from(world, monster, next(cells, None), spell, power, aim)
    outcome = plan(board, caster, spell, power, aim)
    wasted = outcome.problem or (spell.hostile and not outcome.victims)
    if wasted or outcome.touches_side(caster.side):
        return None
    release_spell(world, monster, spell, power, aim)
    return TURN


def _line_of_fire(caster: Figure, spell: Spell, power: int, aim: Point) -> list[Point] | None:
    """For a plain bolt, to which nobody else matters. In a crowd, most find a friend in the way."""
    shape = spell.shape
    if not isinstance(shape, Bolt) or shape.bounces or shape.target or spell.is_staged:
        return None
    return caster.at.plus_each(swept_offsets(aim.minus(caster.at), range_of(caster, spell, power)))


def _cast_from(
    world: World, monster: int, cell: Point | None, spell: Spell, power: int, aim: Point
) -> int | None:
    if cell is None:
        return None
    aut = TURN if cell == world.at(monster) else walk(world, monster, cell) + STRIDE_DELAY
    if is_alive(world, monster):
        release_spell(world, monster, spell, power, aim)
    return aut


def _would_only_renew(world: World, spell: Spell, foe: int) -> bool:
    """A hex is never renewed before it has worn off, so no caster can hold a foe for ever."""
    suffered = {status.id for status in active(world, foe)}
    return all(isinstance(e, Inflict) and e.status in suffered for e in spell.effects)
