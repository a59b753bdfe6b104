"""Effects that happen once for a cast: to its cells, or to its caster."""

from typing import assert_never

from attrs import evolve

from crawl_py.content import magic as kinds
from crawl_py.crawl.components import Inventory
from crawl_py.crawl.events import ItemHandled
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.effects.identifying import identify_item
from crawl_py.crawl.magic.effects.summoning import summon
from crawl_py.crawl.magic.immunity import can_suffer
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.combat.displacement import blink, lose_grip, relocate, shrug_off
from crawl_py.crawl.rules.dungeon.hazards import accept_hazards, lay_cloud
from crawl_py.crawl.rules.dungeon.perception import reveal_level
from crawl_py.crawl.rules.dungeon.stairs import teleport_cells
from crawl_py.crawl.rules.items.enchanting import letter_to_enchant
from crawl_py.crawl.rules.items.inventory import replace_item
from crawl_py.engine.creatures import effective_stats, has_trait, who
from crawl_py.engine.walking import can_stand
from crawl_py.engine.world import World
from crawl_py.geometry.point import Cells, Point
from crawl_py.geometry.sight import SIGHT


def apply(world: World, casting: Casting, effect: kinds.AreaEffect, cells: Cells) -> None:
    match effect:
        case kinds.Fill():
            _fill(world, casting, effect, cells)
        case kinds.Summon():
            summon(world, casting, effect, cells)
        case kinds.Dig():
            _dig(world, casting, cells)
        case kinds.Blink():
            _blink(world, casting, cells)
        case kinds.Teleport():
            _teleport(world, casting)
        case kinds.Reveal():
            if casting.side:
                reveal_level(world, casting.side)
        case kinds.Identify():
            identify_item(world, casting)
        case kinds.Enchant():
            _enchant(world, casting, effect)
        case _:
            assert_never(effect)


def _fill(world: World, casting: Casting, effect: kinds.Fill, cells: Cells) -> None:
    level, rng = world.level, world.rng
    maker, hazard = casting.blame.source, world.content.clouds[effect.cloud].hazard
    if maker and hazard and is_alive(world, maker.id) and casting.protects(world, maker.id):
        is_at_risk = can_suffer(world.content, hazard, effective_stats(world, maker.id))
        cells -= {world.at(maker.id)} if is_at_risk else set()
    for cell in sorted(cells):
        cloud = level.clouds.get(cell)
        burns = level.grid[cell].flammable or (cloud and world.content.clouds[cloud.kind].flammable)
        if (
            (burns or not effect.only_fuel)
            and not level.grid[cell].solid
            and rng.chance(effect.chance)
        ):
            turns = -(-effect.turns.roll(rng, casting.power) * casting.strength // 100)
            lay_cloud(world, cell, effect.cloud, turns, maker, casting.risked)


def _dig(world: World, casting: Casting, cells: Cells) -> None:
    level = world.level
    for cell in sorted(cells, key=lambda cell: (world.metric.distance(casting.origin, cell), cell)):
        if not level.grid[cell].solid:
            continue
        clingers = _clinging_to(world, cell)
        if not level.grid[cell].diggable or any(casting.protects(world, c) for c in clingers):
            return
        level.grid[cell] = "floor"
        level.tints.pop(cell, None)
        for clinger in clingers:
            lose_grip(world, clinger, casting.blame)


def _clinging_to(world: World, wall: Point) -> list[int]:
    level = world.level
    return [
        body
        for cell in world.metric.neighbours(wall)
        if (body := level.bodies.get(cell)) and is_alive(world, body)
        if not can_stand(effective_stats(world, body).traits, level.grid[cell])
    ]


def _blink(world: World, casting: Casting, cells: Cells) -> None:
    """To the chosen spot. If somebody unseen is there, or none was chosen, anywhere in reach."""
    if not is_alive(world, casting.caster):
        return
    chosen = casting.magic.shape.is_destination and cells.isdisjoint(world.level.bodies)
    if chosen and cells:
        accept_hazards(world, casting.caster, min(cells))
        relocate(world, casting.caster, min(cells), "blink")
    else:
        blink(world, casting.caster)


def _teleport(world: World, casting: Casting) -> None:
    caster = casting.caster
    if not is_alive(world, caster):
        return
    origin = world.at(caster)
    cells = [cell for cell in teleport_cells(world.level) if cell not in world.level.clouds]
    far = [cell for cell in cells if world.metric.distance(origin, cell) > 2 * SIGHT]
    if cells and not has_trait(world, caster, "anchored"):
        relocate(world, caster, world.rng.choice(far or cells), "teleport")
    else:
        shrug_off(world, caster, casting.blame)


def enchantable(world: World, casting: Casting, effect: kinds.Enchant) -> str | None:
    pack = world.entities.find(casting.caster, Inventory) or Inventory()
    return letter_to_enchant(world.content, pack, effect, casting.subject)


def _enchant(world: World, casting: Casting, effect: kinds.Enchant) -> None:
    hero = casting.caster
    if letter := enchantable(world, casting, effect):
        item = world.entities.get(hero, Inventory).items[letter]
        item = evolve(item, plus=item.plus + 1)
        replace_item(world, hero, letter, item)
        world.emit(ItemHandled(who(world, hero), item, letter, "enchanted"))
