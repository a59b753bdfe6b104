"""Casting spells and using items: check, pay, then resolve."""

from attrs import evolve

from crawl_py.content.magic import Caster, Identify
from crawl_py.engine.commands import Cast, Refusal, Use
from crawl_py.engine.components import TURN, Health, Mana, Spellbook, Talent
from crawl_py.engine.creatures import current, has_trait, who
from crawl_py.engine.damage import restore
from crawl_py.engine.events import ItemUsed, Miscast
from crawl_py.engine.experience import start_training
from crawl_py.engine.gaits import can_stand
from crawl_py.engine.identification import identify, is_unknown
from crawl_py.engine.inventory import carried, replace_item
from crawl_py.engine.odds import CERTAIN, item_power, miscast_chance, spell_power
from crawl_py.engine.world import World
from crawl_py.magic.channelling import hold_channel, open_channel
from crawl_py.magic.checking import check, refuse_if_raging
from crawl_py.magic.effects.knowledge import unknown_letters
from crawl_py.magic.resolving import release, resolve, true_plan
from crawl_py.magic.working import Working

_MISSILES_KEPT = 80


def cast(world: World, command: Cast) -> int:
    caster, entities = command.actor, world.entities
    if command.spell not in entities.get(caster, Spellbook).memorised.values():
        raise Refusal("You have not memorised that spell.")
    spell, talent = world.content.spells[command.spell], entities.get(caster, Talent)
    mana = entities.get(caster, Mana)
    if has_trait(world, caster, "confused"):
        raise Refusal("You are too confused to cast.")
    if mana.mp < spell.level:
        raise Refusal(f"{spell.name} takes {spell.level} MP, and you have {mana.mp}.")
    if entities.get(caster, Health).hp <= spell.hp_cost:
        raise Refusal(f"{spell.name} takes {spell.hp_cost} HP, which would kill you.")
    power = spell_power(talent, spell, current(world, caster).power)
    working = Working.by(world, caster, spell, spell.id, power)
    foeless = "" if command.forced else f"No foe is in reach of {spell.name}. Z casts it anyway."
    check(world, working, command.aim, foeless)

    entities.change(caster, Mana, mp=mana.mp - spell.level)
    if world.rng.chance(miscast_chance(talent, spell), CERTAIN):
        world.emit(Miscast(who(world, caster), spell.id))
        return TURN
    restore(world, caster, hp=-spell.hp_cost)
    channel = open_channel(world, working, spell.repeats, command.aim) if spell.repeats else None
    release(world, caster, spell, power, command.aim)
    if channel:
        hold_channel(world, caster, channel)
    return TURN


def use(world: World, command: Use) -> int:
    user = command.actor
    item = carried(world, user, command.letter)
    kind = world.content.items[item.kind]
    if kind.use is None:
        raise Refusal("You cannot use that.")
    refuse_if_raging(world, user)
    if kind.category != "potion" and has_trait(world, user, "confused"):
        raise Refusal("You are too confused for that.")
    power = item_power(current(world, user), world.entities.get(user, Talent), kind)
    working = evolve(Working.by(world, user, kind.use, kind.id, power), subject=command.on)
    if not is_unknown(world, user, kind.id):
        check(world, working, command.aim)
    elif Identify() in kind.use.effects and len(unknown_letters(world, user)) > 2:
        identify(world, user, kind.id)  # There is a choice to make, and it is the reader's.
        return 0
    elif kind.use.aimed:  # A refusal or a cursor would give it away, so it works at random.
        working = evolve(working, magic=evolve(kind.use, shape=Caster()))
    identify(world, user, kind.id)

    left = item.count - 1
    replace_item(world, user, command.letter, evolve(item, count=left) if left else None)
    outcome = true_plan(world, working, command.aim)
    cells = tuple(sorted(outcome.cells))
    world.emit(ItemUsed(who(world, user), kind.id, world.at(user), cells, outcome.flight, left))
    resolve(world, working, outcome)
    if kind.category == "missile" and outcome.flight:
        start_training(world, user, "throwing")
        landing = outcome.flight[-1]
        if can_stand((), world.level.grid[landing]) and world.rng.chance(_MISSILES_KEPT):
            world.level.add_item(landing, evolve(item, count=1))
    return TURN
