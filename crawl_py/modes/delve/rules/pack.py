"""What the party owns and wears, and paying with it."""

from collections.abc import Iterator
from functools import partial

from crawl_py.core.words import a, plural
from crawl_py.modes.delve.rules.play import Offer, Play
from crawl_py.modes.delve.rules.stats import max_life, party_bonus
from crawl_py.modes.delve.state import Hero
from crawl_py.modes.delve.tables.schema import Item
from crawl_py.modes.delve.tables.terms import Payment

STAPLES = ("gold", "food", "clue")
_EQUIP = ("e", "Equip")
_WORDS: dict[Payment, tuple[str, str]] = {
    "gold": ("gold", "gold"),
    "food": ("Food", "Food"),
    "clue": ("Clue", "Clues"),
    "blood": ("Life in blood", "Life in blood"),
    "crystal": ("humming crystal", "humming crystals"),
    "animal": ("live animal", "live animals"),
    "gear": ("piece of gear", "pieces of gear"),
}


def so_much(pay: Payment, amount: int) -> str:
    word = pay.replace("-", " ")
    return f"{amount} {_WORDS.get(pay, (word, plural(word)))[amount != 1]}"


def so_many(item: Item, count: int) -> str:
    if item.sort in STAPLES:
        return so_much(item.sort, count)
    if count > 1:
        return f"{count} {item.plural or plural(item.name)}"
    return item.name if item.plural == item.name else _one(item.name)


def _one(name: str) -> str:
    """The article goes by the first word: a scroll of Sleep is no proper noun."""
    first, space, rest = name.partition(" ")
    return a(first) + space + rest


def add(play: Play, key: str, count: int = 1) -> None:
    """A negative count takes away."""
    pack = play.campaign.pack
    pack[key] = pack.get(key, 0) + count
    if not pack[key] and key not in STAPLES:
        del pack[key]


def acquire(play: Play, key: str, count: int = 1) -> None:
    """Gear is put on at once by a hero for whom it is plainly better."""
    add(play, key, count)
    item = play.content.items[key]
    for hero in play.heroes:
        if key in play.campaign.pack and can_wear(play, hero, item) and _betters(play, hero, item):
            equip(play, hero, key)


def holdings(play: Play, pay: Payment) -> list[str]:
    """The ids in the pack of one sort, cheapest first."""
    items = play.content.items
    owned = (key for key in play.campaign.pack if items[key].sort == pay)
    return sorted(owned, key=lambda key: items[key].price)


def total(play: Play, pay: Payment) -> int:
    return sum(play.campaign.pack[key] for key in holdings(play, pay))


def can_pay(play: Play, pay: Payment, amount: int) -> bool:
    return bool(_donors(play, amount)) if pay == "blood" else total(play, pay) >= amount


def pay_out(play: Play, pay: Payment, amount: int) -> None:
    if pay == "blood":
        donor = max(_donors(play, amount), key=lambda hero: max_life(play, hero) - hero.life)
        donor.life -= amount
        play.tell(f"{donor.name} gives {so_much(pay, amount)}.", "warning")
    for key in holdings(play, pay):
        paid = min(amount, play.campaign.pack[key])
        add(play, key, -paid)
        amount -= paid


def haggled(play: Play, gold: int) -> int:
    return max(1, gold - gold * party_bonus(play, "haggling") // 100)


def sell(play: Play, key: str, gold: int) -> None:
    add(play, key, -1)
    add(play, "gold", gold)
    play.tell(f"You sell {so_many(play.content.items[key], 1)} for {gold} gold.")


def can_wear(play: Play, hero: Hero, item: Item) -> bool:
    training = play.content.calling(hero.calling).training
    if not item.slot or any(need not in training for need in item.needs):
        return False
    weapon = hero.gear.get("weapon")
    return not (item.slot == "shield" and weapon and play.content.items[weapon].two_handed)


def equip(play: Play, hero: Hero, key: str) -> None:
    item = play.content.items[key]
    assert item.slot
    for slot in (item.slot, "shield") if item.two_handed else (item.slot,):
        if slot in hero.gear:
            add(play, hero.gear.pop(slot))
    add(play, key, -1)
    hero.gear[item.slot] = key
    play.tell(f"{hero.name} takes up the {item.name}.")


def equip_offers(play: Play) -> Iterator[Offer]:
    items = play.content.items
    for key in play.campaign.pack:
        item = items[key]
        for hero in play.heroes if item.slot else ():
            if can_wear(play, hero, item) and key not in hero.gear.values():
                worn = hero.gear.get(item.slot or "")
                yield Offer(
                    "equip",
                    f"{hero.name}, in place of {items[worn].name if worn else 'nothing'}",
                    partial(equip, play, hero, key),
                    subject=key,
                    hero=hero,
                    note=item.text,
                    menu=(_EQUIP, ("", item.name)),
                )
    for hero in play.heroes:
        for slot, key in hero.gear.items():
            if slot != "weapon":
                label, act = f"{hero.name}'s {items[key].name}", partial(_stow, play, hero, slot)
                menu = (_EQUIP, ("", "Take something off"))
                yield Offer("stow", label, act, "", slot, hero, note=items[key].text, menu=menu)


def _stow(play: Play, hero: Hero, slot: str) -> None:
    add(play, key := hero.gear.pop(slot))
    play.tell(f"{hero.name} puts the {play.content.items[key].name} in the pack.")


def _betters(play: Play, hero: Hero, item: Item) -> bool:
    if (key := hero.gear.get(item.slot or "")) is None:
        return True
    worn = play.content.items[key]
    if item.slot == "weapon" and set(worn.needs) - {"magic"} != set(item.needs) - {"magic"}:
        return False
    return item.slot != "charm" and item.price > worn.price


def _donors(play: Play, amount: int) -> list[Hero]:
    """Nobody gives their last drop."""
    return [hero for hero in play.heroes if hero.life > amount]
