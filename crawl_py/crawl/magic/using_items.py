"""Using potions, scrolls, wands and missiles, known or not."""

from attrs import evolve

from crawl_py.content.magic import Identify
from crawl_py.core.words import the
from crawl_py.crawl.commands import ASK, Use, Wait
from crawl_py.crawl.components import Inventory, Lore, Talent
from crawl_py.crawl.events import ItemUsed, Thwarted
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.effects.identifying import unknown_letters
from crawl_py.crawl.magic.refusals import check_casting, refuse_if_raging, why_useless
from crawl_py.crawl.magic.resolving import resolve, true_plan
from crawl_py.crawl.magic.why_not import too_confused
from crawl_py.crawl.rules.combat.odds import item_power
from crawl_py.crawl.rules.dungeon.hazards import hazards_at
from crawl_py.crawl.rules.hero.experience import start_training
from crawl_py.crawl.rules.items.enchanting import enchantable_letters, enchantment_of
from crawl_py.crawl.rules.items.identification import identify, is_unknown
from crawl_py.crawl.rules.items.inventory import carried, replace_item
from crawl_py.engine.commands import Command, Refusal
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import effective_stats, has_trait, who
from crawl_py.engine.walking import can_stand
from crawl_py.engine.world import Handler, World
from crawl_py.geometry.point import Point

_MISSILES_KEPT = 80


def use(world: World, command: Use) -> int:
    user = command.actor
    item = carried(world, user, command.letter)
    kind = world.content.items[item.kind]
    if kind.use is None:
        raise Refusal("You cannot drink, read, zap or throw that. i tells what it is for.")
    refuse_if_raging(world, user)
    if kind.category != "potion" and has_trait(world, user, "confused"):
        raise Refusal(too_confused("use anything but a potion"))
    power = item_power(effective_stats(world, user), world.entities.get(user, Talent), kind)
    casting = evolve(Casting.by(world, user, kind.use, kind.id, power), subject=command.on)
    wasted = ""
    if is_unknown(world, user, kind.id):  # A refusal or a question would name it for free.
        identify(world, user, kind.id)
        if _needs_a_choice(world, casting, command.aim):
            return _await_choice(world, user, kind.id)
        wasted = why_useless(world, casting, command.aim)
    else:
        casting = check_casting(world, casting, command.aim)

    left = item.count - 1
    replace_item(world, user, command.letter, evolve(item, count=left) if left else None)
    outcome = true_plan(world, casting, command.aim)
    cells = tuple(sorted(outcome.cells))
    world.emit(ItemUsed(who(world, user), kind.id, world.at(user), cells, outcome.flight, left))
    if wasted:
        world.emit(Thwarted(who(world, user), wasted))
    resolve(world, casting, outcome)
    if kind.category == "missile" and outcome.flight:
        start_training(world, user, "throwing")
        landing = outcome.flight[-1]
        if can_stand((), world.level.grid[landing]) and world.rng.chance(_MISSILES_KEPT):
            world.level.add_item(landing, evolve(item, count=1))
    return TURN


def _needs_a_choice(world: World, casting: Casting, aim: Point | None) -> bool:
    if casting.magic.aimed:
        if aim is None or why_useless(world, casting, aim):
            return True
        return bool(hazards_at(world, aim) or world.level.grid[aim].trap)
    if casting.subject == ASK and (effect := enchantment_of(casting.magic)):
        pack = world.entities.get(casting.caster, Inventory)
        return bool(enchantable_letters(world.content, pack, effect))
    return Identify() in casting.magic.effects and len(unknown_letters(world, casting.caster)) > 1


def _await_choice(world: World, user: int, kind: str) -> int:
    """The turn is put off until the choice is made, so that no foe acts in between."""
    owed = TURN if world.entities.get(user, Lore).half_used else 0
    world.entities.change(user, Lore, half_used=kind)
    return owed


def charge_for_half_use(handler: Handler, world: World, command: Command) -> int:
    """Finding out what an item is costs its turn, even if the user then does something else."""
    lore = world.entities.find(command.actor, Lore)
    if lore is None or lore.half_used is None:
        return handler(world, command)
    uses_it = (
        isinstance(command, Use)
        and carried(world, command.actor, command.letter).kind == lore.half_used
    )
    aut = handler(world, command)
    if not aut or world.entities.get(command.actor, Lore).half_used != lore.half_used:
        return aut
    world.entities.change(command.actor, Lore, half_used=None)
    if not uses_it:
        name = world.content.items[lore.half_used].name
        world.emit(
            Thwarted(who(world, command.actor), f"You spend a turn putting away {the(name)}.")
        )
    return aut if uses_it or isinstance(command, Wait) else aut + TURN
