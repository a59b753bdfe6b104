"""What a preview should say of each victim, and whether the hero should be let cast at all."""

from itertools import product

from attrs import evolve

from crawl_py.content import magic as kinds
from crawl_py.content import shapes as shape_kinds
from crawl_py.content.magic import Spell
from crawl_py.tools.fuzz.oracle import defences
from crawl_py.tools.fuzz.oracle.area_effects import blink_cells, can_enchant, spell_to_lend
from crawl_py.tools.fuzz.oracle.carriers import orb_power
from crawl_py.tools.fuzz.oracle.dice import LEAST, MOST
from crawl_py.tools.fuzz.oracle.effects import grown, life_taken
from crawl_py.tools.fuzz.oracle.lines import distance
from crawl_py.tools.fuzz.oracle.plans import Plan, Stage
from crawl_py.tools.fuzz.oracle.species import hp_for_mp
from crawl_py.tools.fuzz.oracle.spells import has_victims, is_anchored
from crawl_py.tools.fuzz.oracle.state import Blame, Casting, Creature, State


def wound_range(
    seen: Plan, power: int, victim: Creature, guard: int = 100, *, is_whole_cast: bool = True
) -> tuple[int, int]:
    """The least and most that one hit takes, by trying each roll at both of its ends.

    `guard` is the percentage that gets past any. Unless `is_whole_cast`, the hit is taken alone.
    """
    hero, least, most = seen.caster, 0, 0
    for stage, struck in _hits_on(seen, victim):
        magic, expected = stage.magic, stage.expected
        flown = distance(hero.at, struck.at)
        force = orb_power(power, flown) if isinstance(magic.shape, shape_kinds.Homing) else power
        percent = expected.percents.get(struck.at, 100)
        casting = Casting(hero.id, magic, force, Blame(None, ""), hero.at, percent=percent)
        times = expected.hits.count(struck.at) if seen.is_staged else 1
        for effect in magic.effects * times:
            lucky, unlucky = (evolve(struck, hp=max(0, struck.hp - n)) for n in (least, most))
            low = high = stage.state
            if isinstance(effect, kinds.Drain) and is_whole_cast:
                low, high = (_with_hero_at(stage.state, hp) for hp in _hp_for_a_drain(seen))
            least += LEAST.share(guard * min(_amounts(low, casting, effect, lucky)), 100)
            most += MOST.share(guard * max(_amounts(high, casting, effect, unlucky)), 100)
    return least, most


def _hp_for_a_drain(seen: Plan) -> tuple[int, int]:
    """Full, if the cast may heal its caster otherwise; and none, if it may hurt its caster."""
    hero, spell = seen.caster, seen.stages[0].magic
    on_hero = [
        effect
        for stage in seen.stages
        if hero.at in stage.expected.hits or not has_victims(stage.magic)
        for effect in stage.magic.effects
    ]
    drained = [
        cell
        for stage in seen.stages
        for cell in stage.expected.hits
        if any(each.at == cell for each in stage.affected)
        for effect in stage.magic.effects
        if isinstance(effect, kinds.Drain)
    ]
    heals = drained[1:] or any(isinstance(effect, kinds.Restore) for effect in on_hero)
    hurts = any(isinstance(e, kinds.Damage | kinds.Drain | kinds.Torment) for e in on_hero)
    costs_hp = isinstance(spell, Spell) and (spell.hp_cost or "overdraws" in hero.traits)
    return hero.max_hp if heals else hero.hp, 0 if hurts or costs_hp else hero.hp


def _with_hero_at(state: State, hp: int) -> State:
    hero = evolve(state.creatures[state.hero], hp=hp)
    return evolve(state, creatures={**state.creatures, hero.id: hero})


def _amounts(state: State, casting: Casting, effect: kinds.Effect, victim: Creature) -> list[int]:
    ends = list(product((LEAST, MOST), repeat=3))
    if isinstance(effect, kinds.Drain | kinds.Torment):
        return [life_taken(state, casting, effect, victim, *lucks) for lucks in ends]
    if not isinstance(effect, kinds.Damage):
        return [0]
    return [
        defences.damage_taken(state.content, victim, effect, amount, *lucks)
        for luck in (LEAST, MOST)
        for amount in [
            luck.share(grown(state, casting, effect, victim, luck) * casting.percent, 100)
        ]
        for lucks in ends
    ]


def _hits_on(seen: Plan, victim: Creature) -> list[tuple[Stage, Creature]]:
    return [
        (stage, each) for stage in seen.stages for each in stage.affected if each.id == victim.id
    ]


def chance_to_land(seen: Plan, power: int, victim: Creature) -> int:
    """That all of it does."""
    total = sure = defences.SURE
    for stage, struck in _hits_on(seen, victim):
        magic, steps = stage.magic, distance(seen.caster.at, struck.at)
        past_ev = defences.chance_past_ev(magic, power, struck, is_hidden=False)
        chance = defences.chance_past_mr(magic, power, struck, steps)
        chance *= sure if is_anchored(magic) else past_ev
        for effect in magic.effects:
            if isinstance(effect, kinds.Pacify):
                chance = chance * defences.percent_pacified(effect, power, struck) // 100
        total = total * (chance // sure) // sure
    return total


def is_able(state: State, spell: Spell) -> bool:
    """Whether the hero can pay for it, is in a state to cast, and has what its effects need."""
    hero = state.creatures[state.hero]
    hp = hp_for_mp(hero, spell)
    if hp is None or hero.hp <= spell.hp_cost + hp or {"confused", "raging"} & {*hero.traits}:
        return False
    return not any(_is_futile(state, hero, spell, effect) for effect in spell.effects)


def _is_futile(state: State, hero: Creature, spell: Spell, effect: kinds.Effect) -> bool:
    is_stuck = "anchored" in hero.traits
    match effect:
        case kinds.Drain():
            does_more = any(not isinstance(other, kinds.Drain) for other in spell.effects)
            return hero.hp == hero.max_hp and not does_more
        case kinds.Blink():
            is_chosen = isinstance(spell.shape, shape_kinds.Spot)
            return is_stuck or not (is_chosen or blink_cells(state, hero, as_seen=True))
        case kinds.Teleport():
            return is_stuck
        case kinds.Inflict():
            return is_stuck and kinds.Teleport() in state.content.statuses[effect.status].then
        case kinds.Enchant():
            return not can_enchant(state, effect)
        case kinds.Summon():
            return effect.borrows_spell and not spell_to_lend(state, hero)
    return isinstance(effect, kinds.Identify)  # A scene's hero carries nothing unknown.
