"""Finding a vault's prizes, and taking one."""

from attrs import evolve

from crawl_py.content.items import Item
from crawl_py.crawl.events import Discovered
from crawl_py.crawl.rules.items.events import PrizesFound, PrizesVanished
from crawl_py.crawl.rules.items.identification import identify
from crawl_py.crawl.rules.items.prizes import prize_names, prizes_in
from crawl_py.engine.creatures import side_of, who
from crawl_py.engine.world import Rulebook, World


def show_rival_prizes(world: World, event: Discovered) -> None:
    """To see one is to know them all, so that nobody chooses blind."""
    if event.item and event.item.prize:
        known = world.level.memory(event.side).items
        prizes = prizes_in(world.level.items, event.item.prize)
        if unseen := [cell for cell in prizes if not set(prizes[cell]) <= set(known.get(cell, ()))]:
            known.update({cell: (*prizes[cell], *known.get(cell, ())) for cell in unseen})
            world.emit(PrizesFound(event.side, sum(prizes.values(), ())))


def claim_prize(world: World, hero: int, prize: Item) -> Item:
    """After a yes, the prizes underfoot become ordinary items, and the rest vanish."""
    level, here, content = world.level, world.at(hero), world.content
    prizes = prizes_in(level.items, prize.prize)
    won = prizes.pop(here)
    lost = sum(prizes.values(), ())
    if lost:
        names = prize_names(content, won), prize_names(content, lost)
        world.confirm(f"Really take {names[0]}, and lose {names[1]} for good?")
    known = level.memory(side_of(world, hero)).items
    for cell in prizes:
        for piles in (level.items, known):
            if rest := tuple(item for item in piles.pop(cell, ()) if item.prize != prize.prize):
                piles[cell] = rest
    level.set_items(here, tuple(evolve(i, prize=0) if i in won else i for i in level.items[here]))
    for item in won:
        identify(world, hero, item.kind)
    if lost:
        world.emit(PrizesVanished(who(world, hero), lost))
    return evolve(prize, prize=0)


PRIZES = Rulebook(reactions=((Discovered, show_rival_prizes),))
