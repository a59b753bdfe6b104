"""Worship: joining and leaving a god, its abilities, and what it likes and hates."""

from crawl_py.content.gods import FIRST_PIETY, PUNISHMENTS, God
from crawl_py.content.magic import Inflict, Summon
from crawl_py.crawl.commands import AcceptGift, Invoke, Renounce, Worship
from crawl_py.crawl.components import Character, Conjured, Faith, Forsaken, Graded, Mana, Worth
from crawl_py.crawl.events import Converted, Discovered, GodAngered, Renounced, SpellCast, Travelled
from crawl_py.crawl.gods import wrath
from crawl_py.crawl.gods.piety import accept_gift, change_piety
from crawl_py.crawl.gods.zeal import count_zeal
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.effects.summoning import conjured_by
from crawl_py.crawl.magic.refusals import check_casting
from crawl_py.crawl.magic.resolving import resolve_spell
from crawl_py.crawl.magic.why_not import why_not_invoke
from crawl_py.crawl.making_views import figure_of
from crawl_py.crawl.rules.combat.damage import is_alive, restore
from crawl_py.crawl.rules.combat.death import fade
from crawl_py.crawl.rules.combat.odds import divine_power
from crawl_py.crawl.rules.dungeon.hazards import lay_patch
from crawl_py.crawl.rules.hero.boons import boons_of
from crawl_py.crawl.rules.hero.creation import refresh
from crawl_py.engine.commands import Refusal
from crawl_py.engine.components import TURN, Stats
from crawl_py.engine.creatures import heroes, who
from crawl_py.engine.events import Died
from crawl_py.engine.statuses import end_status
from crawl_py.engine.world import Rulebook, World

_FOR_NEW_STAIRS = 4
_FOR_PACIFYING = 3
_MP_CHANCE = 60


def worship(world: World, command: Worship) -> int:
    hero, gods = command.actor, world.content.gods
    underfoot = world.level.grid[world.at(hero)].id
    god = next((god for god in gods.values() if god.altar == underfoot), None)
    faith = world.entities.find(hero, Faith)
    if god is None:
        raise Refusal("There is no altar here. _ lists those that you have seen.")
    if faith and faith.god == god.id:
        raise Refusal(f"You already follow {god.name}. ^ shows your standing.")
    forsaken = world.entities.find(hero, Forsaken)
    if forsaken and any(each.god == god.id for each in forsaken.wraths):
        raise Refusal(f"{god.name} will not have you back until that wrath is spent. Fight on.")
    if faith:
        forsaken = _forsake(world, hero, faith)
    world.entities.put(hero, Faith(god.id, -1, forsaken.heights if forsaken else {}))
    world.emit(Converted(who(world, hero), god.id))
    change_piety(world, hero, FIRST_PIETY + 1)
    return TURN


def renounce(world: World, command: Renounce) -> int:
    faith = world.entities.find(command.actor, Faith)
    if faith is None:
        raise Refusal("You follow no god. Press > on an altar (_) to join one.")
    _forsake(world, command.actor, faith)
    return TURN


def _forsake(world: World, hero: int, faith: Faith) -> Forsaken:
    god, earlier = world.content.gods[faith.god], world.entities.find(hero, Forsaken)
    threat = f", and be punished {PUNISHMENTS} times" if god.wrath else ""
    world.confirm(f"Leave {god.name}, lose all piety and boons{threat}?")
    _withdraw_favours(world, hero, god)
    wraths = (earlier.wraths if earlier else ()) + wrath.wrath_of(world, hero, god)
    world.entities.put(hero, forsaken := Forsaken(faith.heights, wraths))
    world.entities.drop(hero, Faith)
    world.entities.drop(hero, Graded)
    refresh(world, hero)
    world.emit(Renounced(who(world, hero), god.id))
    return forsaken


def _withdraw_favours(world: World, hero: int, god: God) -> None:
    """End what a forsaken god's abilities keep up. A rage still leaves its slowness."""
    abilities = (world.content.spells[boon.ability] for boon in god.all_boons if boon.ability)
    for effect in (effect for ability in abilities for effect in ability.effects):
        if isinstance(effect, Inflict) and world.content.statuses[effect.status].good:
            end_status(world, hero, effect.status, expired=True)
        elif isinstance(effect, Summon):
            for ally in conjured_by(world, hero, effect.monster):
                fade(world, ally)


def invoke(world: World, command: Invoke) -> int:
    hero = command.actor
    faith, mana = world.entities.find(hero, Faith), world.entities.get(hero, Mana)
    boon = next((b for b in boons_of(world.content, faith) if b.ability == command.ability), None)
    if faith is None or boon is None:
        raise Refusal("You have no such ability. a lists yours.")
    spell = world.content.spells[command.ability]
    if reason := why_not_invoke(world.content, figure_of(world, hero), mana.mp, faith, boon):
        raise Refusal(reason)
    power = divine_power(world.entities.get(hero, Character), faith)
    casting = Casting.by(world, hero, spell, spell.id, power)
    casting = check_casting(world, casting, command.aim)

    world.entities.change(hero, Mana, mp=mana.mp - spell.level)
    outcome, _ = resolve_spell(world, casting, command.aim)
    if trail := boon.leaves:
        turns = trail.turns.roll(world.rng, power)
        for cell in sorted(outcome.cells.difference(world.level.bodies)):
            lay_patch(world, cell, trail.terrain, turns, who(world, hero))
    change_piety(world, hero, -boon.cost)  # Last, since it may suspend a grade that was previewed.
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
        gives_mp = any(boon.mp_for_kills for boon in boons_of(world.content, faith))
        if gives_mp and world.rng.chance(_MP_CHANCE):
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
    handlers={Worship: worship, Renounce: renounce, Invoke: invoke, AcceptGift: accept_gift},
    wrappers=(count_zeal,),
    each_turn=(wrath.punish,),
    reactions=(
        (Died, reward_victory),
        (Discovered, reward_discovery),
        (SpellCast, punish_casting),
        (Travelled, wrath.lift_marks),
    ),
)
