"""What each kind of effect does, once a plan has said where."""

from typing import assert_never

from attrs import evolve, frozen

from crawl_py.content import magic as kinds
from crawl_py.content.magic import Effect, Magic
from crawl_py.engine.board import Figure
from crawl_py.engine.commands import Refusal
from crawl_py.engine.components import Blame, Inventory
from crawl_py.engine.creatures import can_stand, current, has_trait, side_of, who
from crawl_py.engine.damage import after_armour, hurt, is_alive, provoke, restore, wound
from crawl_py.engine.events import ItemHandled, Missed
from crawl_py.engine.hazards import lay_cloud
from crawl_py.engine.inventory import replace_item
from crawl_py.engine.movement import landing_cells, relocate
from crawl_py.engine.odds import CERTAIN
from crawl_py.engine.perception import reveal_level
from crawl_py.engine.poison import cure_poison, envenom
from crawl_py.engine.stairs import open_cells
from crawl_py.engine.statuses import end_status, inflict
from crawl_py.engine.world import World
from crawl_py.geometry.point import Cells, Point
from crawl_py.geometry.rays import line
from crawl_py.geometry.sight import SIGHT
from crawl_py.magic.aiming import chance_to_hex, chance_to_hit

TOP_PLUS = 9

# These happen once for a cast. All other effects happen to each creature that it touches.
_ONCE = kinds.Fill | kinds.Blink | kinds.Teleport | kinds.Reveal | kinds.Enchant


@frozen
class Working:
    """One use of some magic. `cause` is the id of the spell or item."""

    caster: int
    magic: Magic
    cause: str
    power: int


def check_possible(world: World, working: Working) -> None:
    """Refuse magic that could do nothing, before it costs anything."""
    for effect in working.magic.effects:
        if isinstance(effect, kinds.Enchant) and not _enchantable(world, working.caster, effect):
            what = "wield a weapon" if effect.slot == "weapon" else "wear body armour"
            raise Refusal(f"You must {what} below +{TOP_PLUS} for that.")
        at_random = isinstance(effect, kinds.Blink) and not working.magic.aimed
        if at_random and not landing_cells(world, working.caster):
            raise Refusal("There is no room to blink here.")


def touch(world: World, working: Working, victim: Figure) -> bool:
    """Try the magic on one creature, past its EV and MR. Returns whether it landed."""
    magic, source = working.magic, who(world, working.caster)
    provoke(world, victim.id, Blame(source, working.cause))
    if not world.rng.chance(chance_to_hit(magic, working.power, victim), CERTAIN):
        world.emit(Missed(source, who(world, victim.id), working.cause))
        return False
    if not world.rng.chance(chance_to_hex(magic, working.power, victim), CERTAIN):
        world.emit(Missed(source, who(world, victim.id), working.cause, "resisted"))
        return False
    affect(world, working, victim.id)
    return True


def affect(world: World, working: Working, target: int) -> None:
    for effect in working.magic.effects:
        if not isinstance(effect, _ONCE) and is_alive(world, target):
            _apply(world, working, effect, target, frozenset())


def affect_area(world: World, working: Working, cells: Cells) -> None:
    for effect in working.magic.effects:
        if isinstance(effect, _ONCE):
            _apply(world, working, effect, working.caster, cells)


def _apply(world: World, working: Working, effect: Effect, target: int, cells: Cells) -> None:
    rng, power = world.rng, working.power
    blame = Blame(who(world, working.caster), working.cause)
    match effect:
        case kinds.Damage():
            hurt(world, target, effect, power, blame)
        case kinds.Envenom():
            envenom(world, target, effect, blame)
        case kinds.Inflict():
            inflict(world, target, effect, power)
        case kinds.Cure():
            for status in effect.statuses:
                end_status(world, target, status)
            if effect.poison:
                cure_poison(world, target)
        case kinds.Restore():
            hp, mp = (part.roll(rng, power) if part else 0 for part in (effect.hp, effect.mp))
            restore(world, target, hp, mp)
        case kinds.Knockback():
            _knock_back(world, working, effect, target, blame)
        case kinds.Fill():
            for cell in sorted(cells):
                lay_cloud(world, cell, effect.cloud, effect.turns.roll(rng, power), blame.source)
        case kinds.Blink():
            chosen = [cell for cell in cells if cell not in world.level.bodies]
            if options := chosen or landing_cells(world, target):
                relocate(world, target, rng.choice(options), "blink")
        case kinds.Teleport():
            _teleport(world, target)
        case kinds.Reveal():
            reveal_level(world, side_of(world, target))
        case kinds.Enchant():
            _enchant(world, target, effect)
        case _:
            assert_never(effect)


def _knock_back(
    world: World, working: Working, effect: kinds.Knockback, target: int, blame: Blame
) -> None:
    """Push straight away from the caster. A push that is blocked hurts both parties."""
    if has_trait(world, target, "stationary"):
        return
    start, traits = world.at(target), current(world, target).traits
    away = start.plus(start.minus(world.at(working.caster)))
    end = start
    for options in line(start, away, effect.cells.roll(world.rng, working.power)):
        free = [c for c in options if can_stand(traits, world.level.grid[c])]
        if cell := next((c for c in free if c not in world.level.bodies), None):
            end = cell
            continue
        _push(world, target, end)
        struck = [world.level.bodies[c] for c in free[:1]]
        if struck or world.level.grid[options[0]].solid:
            _collide(world, working, effect, [target, *struck], blame)
        return
    _push(world, target, end)


def _push(world: World, target: int, cell: Point) -> None:
    if cell != world.at(target):
        relocate(world, target, cell, "knockback")


def _collide(
    world: World, working: Working, effect: kinds.Knockback, parties: list[int], blame: Blame
) -> None:
    for creature in parties:
        if is_alive(world, creature):
            rolled = effect.collision.roll(world.rng, working.power)
            amount = after_armour(world, rolled, current(world, creature).ac)
            wound(world, creature, Blame(blame.source, "collision"), amount)


def _teleport(world: World, target: int) -> None:
    cells, origin = open_cells(world.level), world.at(target)
    far = [cell for cell in cells if world.metric.distance(origin, cell) > 2 * SIGHT]
    if cells:
        relocate(world, target, world.rng.choice(far or cells), "teleport")


def _enchantable(world: World, hero: int, effect: kinds.Enchant) -> str | None:
    pack = world.entities.find(hero, Inventory) or Inventory()
    for letter in pack.equipped:
        item = pack.items[letter]
        if world.content.items[item.kind].slot == effect.slot and item.plus < TOP_PLUS:
            return letter
    return None


def _enchant(world: World, hero: int, effect: kinds.Enchant) -> None:
    if letter := _enchantable(world, hero, effect):
        item = world.entities.get(hero, Inventory).items[letter]
        item = evolve(item, plus=item.plus + 1)
        replace_item(world, hero, letter, item)
        world.emit(ItemHandled(who(world, hero), item, letter, "enchanted"))
