"""Acquirement: an item that offers a choice of others. The offer is saved until it is taken."""

from crawl_py.core.rng import Rng
from crawl_py.crawl.commands import Acquire
from crawl_py.crawl.components import Acquirements, Character, Inventory, Spellbook, Talent
from crawl_py.crawl.events import ItemUsed
from crawl_py.crawl.rules.items.artefacts import claim_each
from crawl_py.crawl.rules.items.events import Acquired, AcquirementOffered
from crawl_py.crawl.rules.items.inventory import hand_over
from crawl_py.crawl.rules.items.suited_loot import Outfitter
from crawl_py.engine.commands import Refusal
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import who
from crawl_py.engine.world import Rulebook, World


def offer_acquirement(world: World, event: ItemUsed) -> None:
    """Each offer has a stream of its own, which no roll of play disturbs."""
    content, entities, hero = world.content, world.entities, event.actor.id
    if not (wishes := content.items[event.item].offers):
        return
    own = entities.find(hero, Acquirements) or Acquirements()
    outfitter = Outfitter(
        content=content,
        rng=Rng(world.seed, f"acquirement/{own.taken + len(own.offers)}"),
        character=entities.get(hero, Character),
        skills=entities.get(hero, Talent).skills,
        pack=entities.get(hero, Inventory),
        book=entities.get(hero, Spellbook),
    )
    offer = claim_each(world, dict.fromkeys(map(outfitter.draw, wishes)))
    if offer:
        entities.put(hero, Acquirements((*own.offers, offer), own.taken))
        world.emit(AcquirementOffered(event.actor, offer))


def acquire(world: World, command: Acquire) -> int:
    hero = command.actor
    own = world.entities.find(hero, Acquirements) or Acquirements()
    if not own.offers or command.index not in range(len(own.offers[0])):
        raise Refusal("That is not on offer. $ shows any choice that waits.")
    item = own.offers[0][command.index]
    world.entities.put(hero, Acquirements(own.offers[1:], own.taken + 1))
    world.emit(Acquired(who(world, hero), item))
    hand_over(world, hero, item)
    return TURN // 2


ACQUIREMENT = Rulebook(handlers={Acquire: acquire}, reactions=((ItemUsed, offer_acquirement),))
