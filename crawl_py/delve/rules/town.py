"""Between dungeons: the roads out, the shop, and retirement."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from crawl_py.core.words import listed, sentence
from crawl_py.delve import layout
from crawl_py.delve.events import Arrived
from crawl_py.delve.rules import gear, pack, stats
from crawl_py.delve.rules.play import Offer, Play

MOST_REMEDIES = 4  # Of each potion or supply, or else gold would be endless Life.


def road_offers(play: Play) -> Iterator[Offer]:
    places = {k: p for k, p in play.content.places.items() if play.top_level >= p.min_level}
    usual = play.campaign.place if play.campaign.place in places else next(iter(places))
    gone = [hero.name for hero in play.campaign.heroes if not hero.alive]
    grave = f"Nobody has taken the place of {listed(gone)}." if gone else ""
    for key in dict.fromkeys([usual, *places]):
        place, act = places[key], partial(_set_out, play, key)
        offer = Offer("enter", f"Set out for {place.name}", act, ">", key, note=place.text)
        if key != usual:
            menu = (("g", "Set out for another place"),)
            offer = evolve(offer, label=sentence(place.name), key="", menu=menu)
        yield evolve(offer, grave=grave)


def _set_out(play: Play, key: str) -> None:
    campaign = play.campaign
    campaign.place, campaign.dungeon = key, layout.first_room(play.rng)
    campaign.dungeons += 1
    for hero in play.line:
        hero.life = stats.max_life(play, hero)
    play.events.append(Arrived(play.place.text, in_town=False))
    play.record("br.enter", f"You have entered {play.place.name}.")


def shop_offers(play: Play) -> Iterator[Offer]:
    items, owned = play.content.items, play.campaign.pack
    for menu, is_gear in (("b", "Buy arms and armour"), True), (("v", "Buy supplies"), False):
        for key, item in items.items():
            if item.sold and bool(item.slot) == is_gear:
                price = pack.haggled(play, item.price)
                have = f", have {owned[key]}" if owned.get(key) else ""
                yield Offer(
                    "buy",
                    f"{item.name} ({price} gold{have})",
                    partial(_buy, play, key, price),
                    subject=key,
                    note=f"{gear.advice(play, key)} {item.text}" if is_gear else item.text,
                    menu=(menu,),
                    barred=f"the shop spares no party more than {MOST_REMEDIES}"
                    if item.use and owned.get(key, 0) >= MOST_REMEDIES
                    else pack.why_unaffordable(play, "gold", price),
                )
    for key, count in owned.items():
        item = items[key]
        if count and (price := item.price if item.sort == "gem" else item.price // 2):
            label = f"{item.name} ({price} gold, have {count})"
            act = partial(pack.sell, play, key, price)
            yield Offer("sell", label, act, subject=key, note=item.text, menu=(("s", "Sell"),))


def _buy(play: Play, key: str, price: int) -> None:
    pack.pay_out(play, "gold", price)
    play.tell(f"You buy {pack.so_many(play.content.items[key], 1)} for {price} gold.")
    gear.acquire(play, key)


def retire_offer(play: Play) -> Offer:
    note = "The campaign ends, and its score is kept."
    return Offer("retire", "Retire", partial(_retire, play), "R", note=note, grave=note)


def _retire(play: Play) -> None:
    play.campaign.ending = "won" if play.campaign.dungeons_won else "left"
    play.record("retired", "The party hangs up its swords.")
