"""Offering refinements as a hero gains levels, and taking one."""

from collections import Counter
from collections.abc import Mapping

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.refinements import Refinement
from crawl_py.core.rng import Rng
from crawl_py.crawl.commands import Refine
from crawl_py.crawl.components import (
    Character,
    Charging,
    Inventory,
    Refinements,
    Skills,
    Spellbook,
    Talent,
)
from crawl_py.crawl.events import (
    ItemHandled,
    ItemUsed,
    LevelGained,
    Refined,
    RefinementsOffered,
    SpellsChanged,
)
from crawl_py.crawl.rules.hero.growth import refinements_due
from crawl_py.crawl.rules.hero.stats import bends_of, wielded
from crawl_py.engine.commands import Refusal
from crawl_py.engine.creatures import who
from crawl_py.engine.world import Rulebook, World

OFFERED = 3
NO_REFINEMENTS = Refinements()
_REPEAT_DIVISOR = 4  # What is in the offer already is this many times less likely to come again.

# A table's name and an id: a spell and a weapon skill may share an id.
Subject = tuple[str, str]


def refinements_of(world: World, creature: int) -> Refinements:
    return world.entities.find(creature, Refinements) or NO_REFINEMENTS


def content_of(world: World, creature: int) -> Content:
    """The tables that this creature's spells and techniques are read from."""
    parts = Refinements, Character, Inventory
    return world.entities.derived(creature, parts, refined_and_bent, world.content)


def refined_and_bent(
    content: Content, refinements: Refinements | None, character: Character | None, pack: Inventory
) -> Content:
    refined = content.refined((refinements or NO_REFINEMENTS).taken)
    return refined.bent(bends_of(refined, character, pack)) if character else refined


def draw_offer(world: World, hero: int) -> bool:
    """If one is due, and none stands. Returns whether there is a new offer.

    Each has a stream of its own and is then saved, so nothing that the player does rerolls it.
    """
    entities, own = world.entities, refinements_of(world, hero)
    if own.offer or not entities.has(hero, Skills):
        return False
    if refinements_due(entities.get(hero, Character).level, own) <= 0:
        return False
    rng, offer = Rng(world.seed, f"refinements/{len(own.taken)}"), list[Refinement]()
    candidates = _open_to(world, hero)
    for weights in (_in_use(world, hero), _in_reserve(world, hero)):
        offer += _drawn(
            rng, [r for r in candidates if r not in offer], weights, OFFERED - len(offer)
        )
    if offer:
        entities.put(hero, evolve(own, offer=tuple(each.id for each in offer)))
    return bool(offer)


def _open_to(world: World, hero: int) -> list[Refinement]:
    """All that are not ruled out, but for cells that the technique in hand has already."""
    content = content_of(world, hero)
    in_hand = content.techniques.get(wielded(content, world.entities.get(hero, Inventory))[1].skill)
    still_open = content.refinements_open(refinements_of(world, hero).taken)
    return [r for r in still_open if not (r.adds and in_hand) or r.adds.enlarge(in_hand)]


def refine_at_random(world: World, hero: int, rng: Rng) -> None:
    """Take one of each offer that is due, for a hero whose levels were given."""
    draw_offer(world, hero)
    while (own := refinements_of(world, hero)).offer:
        world.entities.put(hero, Refinements((*own.taken, rng.choice(own.offer))))
        draw_offer(world, hero)


def _in_use(world: World, hero: int) -> dict[Subject, int]:
    """With weights that favour the higher spells. A caster's untrained dagger does not count."""
    content, entities = world.content, world.entities
    spells = entities.get(hero, Spellbook).memorised.values()
    weights = {("spells", spell): 1 + content.spells[spell].level ** 2 for spell in spells}
    skill = wielded(content, entities.get(hero, Inventory))[1].skill
    level = entities.get(hero, Talent).skills.get(skill, 0) // 10
    return weights | ({("techniques", skill): 1 + level} if level or not spells else {})


def _in_reserve(world: World, hero: int) -> dict[Subject, int]:
    """What fills an offer that would be short: a caster's library, or else the weapons carried."""
    content, book = world.content, world.entities.get(hero, Spellbook)
    if book.memorised:
        return {("spells", spell): 1 for spell in book.library}
    kinds = (content.items[i.kind] for i in world.entities.get(hero, Inventory).items.values())
    return {("techniques", kind.weapon.skill): 1 for kind in kinds if kind.weapon}


def _drawn(
    rng: Rng, candidates: list[Refinement], weights: Mapping[Subject, int], count: int
) -> list[Refinement]:
    """A subject first, so that one with many refinements does not crowd out the rest."""
    drawn, times = list[Refinement](), Counter[Subject]()
    for _ in range(count):
        pools: dict[Subject, list[Refinement]] = {}
        for each in (each for each in candidates if each not in drawn):
            for entry in each.subjects:
                pools.setdefault(("spells" if each.spell else "techniques", entry), []).append(each)
        odds = [
            (subject, weights[subject] * _REPEAT_DIVISOR ** (OFFERED - times[subject]))
            for subject in pools
            if subject in weights
        ]
        if not odds:
            break
        times[subject := rng.weighted(odds)] += 1
        drawn.append(rng.choice(pools[subject]))
    return drawn


def refine_by_item(world: World, event: ItemUsed) -> None:
    if world.content.items[event.item].refines:
        grant_refinement(world, event.actor.id)


def offer_if_due(world: World, event: LevelGained | SpellsChanged | ItemHandled | Refined) -> None:
    """A choice that had nothing to offer is kept until the hero has a new spell or weapon."""
    _announce_offer(world, event.actor.id)


def grant_refinement(world: World, hero: int) -> None:
    own = refinements_of(world, hero)
    world.entities.put(hero, evolve(own, extra=own.extra + 1))
    _announce_offer(world, hero)


def _announce_offer(world: World, hero: int) -> None:
    if draw_offer(world, hero):
        world.emit(RefinementsOffered(who(world, hero), refinements_of(world, hero).offer))


def refine(world: World, command: Refine) -> int:
    hero, own = command.actor, refinements_of(world, command.actor)
    if command.refinement not in own.offer:
        raise Refusal("That refinement is not on offer. + lists any that are.")
    spell = world.content.refinements[command.refinement].spell
    charging = world.entities.find(hero, Charging)
    if spell and charging and any(cast.cause == spell for cast in charging.casts):
        name = world.content.spells[spell].name
        raise Refusal(f"You cannot refine a spell in mid-charge. Wait until {name} has fallen.")
    world.entities.put(hero, evolve(own, taken=(*own.taken, command.refinement), offer=()))
    world.emit(Refined(who(world, hero), command.refinement))
    return 0


REFINING = Rulebook(
    handlers={Refine: refine},
    reactions=(
        *((event, offer_if_due) for event in (LevelGained, SpellsChanged, ItemHandled, Refined)),
        (ItemUsed, refine_by_item),
    ),
)
