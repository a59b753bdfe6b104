"""Worship: altars, piety, gifts and abilities."""

from functools import partial

from attrs import evolve

from crawl_py.content.gods import TOP_PIETY, Boon, God
from crawl_py.content.items import Item
from crawl_py.content.magic import Cure, Inflict, Summon
from crawl_py.crawl.commands import Invoke, Worship
from crawl_py.crawl.components import Character, Conjured, Faith, Mana, Spellbook, Talent, Worth
from crawl_py.crawl.events import (
    BoonGained,
    Converted,
    Discovered,
    GodAngered,
    SpellCast,
    SpellsChanged,
)
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.effects.summoning import conjured_by
from crawl_py.crawl.magic.refusals import check_casting
from crawl_py.crawl.magic.resolving import resolve_spell
from crawl_py.crawl.rules.combat.damage import is_alive, restore
from crawl_py.crawl.rules.combat.death import fade
from crawl_py.crawl.rules.combat.odds import divine_power
from crawl_py.crawl.rules.hero.creation import refresh
from crawl_py.crawl.rules.items.artefacts import item_for
from crawl_py.crawl.rules.items.inventory import take
from crawl_py.engine.commands import Refusal
from crawl_py.engine.components import TURN, Stats
from crawl_py.engine.creatures import has_trait, heroes, who
from crawl_py.engine.events import Died
from crawl_py.engine.statuses import active, end_status
from crawl_py.engine.world import Rulebook, World

FIRST_PIETY = 15
_FOR_NEW_STAIRS = 4
_FOR_PACIFYING = 3
_MP_CHANCE = 60


def worship(world: World, command: Worship) -> int:
    hero, gods = command.actor, world.content.gods
    underfoot = world.level.grid[world.at(hero)].id
    god = next((god for god in gods.values() if god.altar == underfoot), None)
    faith = world.entities.find(hero, Faith)
    if god is None:
        raise Refusal("There is no altar here.")
    if faith and faith.god == god.id:
        raise Refusal(f"You already follow {god.name}.")
    if faith:
        world.confirm(f"Leave {gods[faith.god].name}, and lose all your piety?")
        _withdraw_favours(world, hero, gods[faith.god])
    world.entities.put(hero, Faith(god.id, -1, faith.heights if faith else {}))
    world.emit(Converted(who(world, hero), god.id))
    change_piety(world, hero, FIRST_PIETY + 1)
    return TURN


def _withdraw_favours(world: World, hero: int, god: God) -> None:
    """End what a forsaken god's abilities keep up. A rage still leaves its slowness."""
    abilities = (world.content.spells[boon.ability] for boon in god.boons if boon.ability)
    for effect in (effect for ability in abilities for effect in ability.effects):
        if isinstance(effect, Inflict) and world.content.statuses[effect.status].good:
            end_status(world, hero, effect.status, expired=True)
        elif isinstance(effect, Summon):
            for ally in conjured_by(world, hero, effect.monster):
                fade(world, ally)


def change_piety(world: World, hero: int, amount: int) -> None:
    faith = world.entities.get(hero, Faith)
    god, piety = world.content.gods[faith.god], max(0, min(TOP_PIETY, faith.piety + amount))
    height = faith.heights.get(god.id, -1)
    world.entities.put(hero, Faith(god.id, piety, {**faith.heights, god.id: max(height, piety)}))
    refresh(world, hero)
    for boon in god.boons:
        is_gift = bool(boon.spells or boon.items or boon.weapons)
        if (height if is_gift else faith.piety) < boon.piety <= piety:
            world.emit(BoonGained(who(world, hero), god.id, boon.text, boon.ability))
            _bestow(world, hero, boon)


def _bestow(world: World, hero: int, boon: Boon) -> None:
    book = world.entities.get(hero, Spellbook)
    if new := tuple(s for s in boon.spells if s not in (*book.library, *book.memorised.values())):
        world.entities.put(hero, evolve(book, library=book.library + new))
        world.emit(SpellsChanged(who(world, hero), new, "found"))
    gifts = [gift for spec in boon.items if (gift := item_for(world, spec))]
    if boon.weapons:
        gifts.append(max(map(world.content.item, boon.weapons), key=partial(_skill, world, hero)))
    for gift in gifts:
        world.level.add_item(world.at(hero), gift)
        take(world, hero, gift)


def _skill(world: World, hero: int, item: Item) -> int:
    weapon = world.content.items[item.kind].weapon
    return world.entities.get(hero, Talent).skills.get(weapon.skill, 0) if weapon else 0


def invoke(world: World, command: Invoke) -> int:
    hero = command.actor
    faith, mana = world.entities.find(hero, Faith), world.entities.get(hero, Mana)
    boons = world.content.gods[faith.god].boons_at(faith.piety) if faith else []
    boon = next((boon for boon in boons if boon.ability == command.ability), None)
    if faith is None or boon is None:
        raise Refusal("You have no such ability.")
    spell = world.content.spells[command.ability]
    if has_trait(world, hero, "confused") and not any(isinstance(e, Cure) for e in spell.effects):
        raise Refusal("You are too confused for that.")
    if any(status.id == boon.barred_by for status in active(world, hero)):
        raise Refusal(
            f"Not while you are {world.content.statuses[boon.barred_by or ''].adjective}."
        )
    if mana.mp < spell.level or faith.piety < boon.cost:
        raise Refusal(f"{spell.name} takes {spell.level} MP and {boon.cost} piety.")
    power = divine_power(world.entities.get(hero, Character), faith)
    casting = Casting.by(world, hero, spell, spell.id, power)
    casting = check_casting(world, casting, command.aim)

    world.entities.change(hero, Mana, mp=mana.mp - spell.level)
    change_piety(world, hero, -boon.cost)
    resolve_spell(world, casting, command.aim)
    return TURN


def _faithful(world: World, side: str) -> list[tuple[int, Faith, God]]:
    return [
        (hero, faith, world.content.gods[faith.god])
        for hero in heroes(world, side)
        if (faith := world.entities.find(hero, Faith)) and is_alive(world, hero)
    ]


def reward_victory(world: World, event: Died) -> None:
    """Only a foe that was worth XP counts, and one far beneath the hero only half the time."""
    worth, stats = event.remnant(Worth), event.remnant(Stats)
    summoned = event.remnant(Conjured)
    if summoned or not (event.source and worth and worth.xp and stats):
        return
    for hero, faith, god in _faithful(world, event.source.side):
        if event.target.side == event.source.side:
            continue
        trifling = 2 * stats.hd < world.entities.get(hero, Character).level
        if god.likes == "kills" and not (trifling and world.rng.chance(50)):
            change_piety(world, hero, 1)
        if god.likes == "exploring" and event.manner == "pacified":
            change_piety(world, hero, _FOR_PACIFYING)
        if any(b.mp_for_kills for b in god.boons_at(faith.piety)) and world.rng.chance(_MP_CHANCE):
            restore(world, hero, mp=1 + world.rng.below(1 + stats.hd // 3))


def reward_discovery(world: World, event: Discovered) -> None:
    if event.terrain and world.content.terrain[event.terrain].stairs:
        for hero, _, god in _faithful(world, event.side):
            if god.likes == "exploring":
                change_piety(world, hero, _FOR_NEW_STAIRS)


def punish_casting(world: World, event: SpellCast) -> None:
    faith, spell = world.entities.find(event.actor.id, Faith), world.content.spells[event.spell]
    if faith and not spell.innate and (penalty := world.content.gods[faith.god].spell_penalty):
        world.emit(GodAngered(event.actor, faith.god, min(faith.piety, penalty * spell.level)))
        change_piety(world, event.actor.id, -penalty * spell.level)


FAITH = Rulebook(
    handlers={Worship: worship, Invoke: invoke},
    reactions=((Died, reward_victory), (Discovered, reward_discovery), (SpellCast, punish_casting)),
)
