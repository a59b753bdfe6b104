"""What a party may do in a dungeon when nothing is in its way."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from crawl_py.delve import layout
from crawl_py.delve.chart import Exit, Side
from crawl_py.delve.rules import foes, goals, homeward, pack, prudence, stats, targets
from crawl_py.delve.rules.doors import risk_wanderers, wanderer_odds
from crawl_py.delve.rules.effects import apply, roll_on
from crawl_py.delve.rules.play import Offer, Play
from crawl_py.delve.state import Fight, Foe

HUNT_CLUES = 2
REST_NOISE = 1  # In six.
_KEYS: dict[Side, str] = {"west": "h", "south": "j", "north": "k", "east": "l"}


def offers(play: Play) -> Iterator[Offer]:
    """The routine choice is to go on, until the boss is slain or the party has turned for home."""
    is_leaving = play.dungeon.boss == "slain" or play.dungeon.homeward
    if is_leaving:
        yield from homeward.offers(play)
    yield from _way_offers(play)
    yield from _lair_offers(play)
    yield from _search_offers(play)
    yield from _rest_offers(play)
    yield from _hunt_offers(play)
    if not is_leaving:
        yield from homeward.offers(play)


def _way_offers(play: Play) -> Iterator[Offer]:
    dungeon = play.dungeon
    steps, locked = layout.distances(dungeon), [lock.exit for lock in dungeon.locks]
    ways = [way for way in layout.unexplored(dungeon) if way.tile != dungeon.lair]
    ways.sort(key=lambda way: (way.id != dungeon.diverted, way.id in locked, steps[way.tile]))
    pursuit = _pursuit(play)
    for number, way in enumerate(ways):
        noise = max(min(2, steps[way.tile] // 3), pursuit.get(way.tile, 0))  # In six.
        act, odds = partial(_go, play, way, noise), wanderer_odds(play, noise)
        what = f"{'barred door' if way.id in locked else 'door' if way.door else 'arch'} {way.mark}"
        if number == 0:
            yield Offer("explore", f"Explore: {what}", act, "o", odds=odds)
        if way.tile == dungeon.here:
            yield Offer("go", f"{way.side.title()}: {what}", act, _KEYS[way.side], str(way.id))
        else:
            label, menu = f"{what}, {steps[way.tile]} back", (("g", "Go back to an exit"),)
            yield Offer("go", label, act, way.mark, str(way.id), odds=odds, menu=menu)


def _pursuit(play: Play) -> dict[int, int]:
    """The chance in six that a party with cause to leave is followed back to each tile.

    Without it, an exit beside the entrance would be a way round the walk out.
    """
    dungeon = play.dungeon
    if not (dungeon.boss == "slain" or dungeon.homeward or prudence.is_battered(play)):
        return {}
    depths = layout.distances(evolve(dungeon, here=0))
    return {tile: min(5, depths[dungeon.here] - depth - 2) for tile, depth in depths.items()}


def _go(play: Play, way: Exit, noise: int) -> None:
    dungeon = play.dungeon
    if way.tile != dungeon.here:
        dungeon.here = dungeon.back = way.tile
    dungeon.heading, dungeon.diverted, dungeon.homeward = way.id, None, False
    risk_wanderers(play, noise)


def reach_door(play: Play) -> bool:
    """Roll for the door ahead, or face it again. False if the way is open."""
    dungeon = play.dungeon
    way = next(way for way in dungeon.exits if way.id == dungeon.heading)
    if lock := next((lock for lock in dungeon.locks if lock.exit == way.id), None):
        dungeon.locks.remove(lock)
        play.plan(lock)
        return True
    if way.door and way.id not in dungeon.doors_rolled:
        dungeon.doors_rolled.append(way.id)
        roll_on(play, "doors")
        return True
    return False


def _lair_offers(play: Play) -> Iterator[Offer]:
    if boss := play.dungeon.waiting:
        label, note = f"Face {foes.name_of(play, boss)} again", "The final boss has healed."
        yield Offer("boss", label, partial(_face_boss, play, boss), "b", note=note)


def _face_boss(play: Play, boss: Foe) -> None:
    dungeon = play.dungeon
    assert dungeon.lair is not None
    dungeon.back = next(way.tile for way in dungeon.exits if way.to == dungeon.lair)
    dungeon.here, dungeon.lair, dungeon.waiting = dungeon.lair, None, None
    for foe in [*dungeon.escort, boss]:
        foe.left = foe.full
        play.plan(Fight(foe))
    dungeon.escort, dungeon.homeward = [], False


def _search_offers(play: Play) -> Iterator[Offer]:
    if play.dungeon.here in play.dungeon.searchable:
        add = stats.party_bonus(play, "search") - play.tile.is_corridor
        odds = targets.table_odds(play.place.tables["search"], add)
        note = "For Clues and hidden treasure, at the risk of wanderers. A corridor is at -1."
        yield Offer("search", "Search", partial(_search, play, add), "s", odds=odds, note=note)


def _search(play: Play, add: int) -> None:
    play.dungeon.searchable.remove(play.dungeon.here)
    goals.note_deed(play, "search")
    roll_on(play, "search", add)


def _rest_offers(play: Play) -> Iterator[Offer]:
    left = 1 + stats.party_bonus(play, "rests") - play.dungeon.rests
    helps = targets.would_act(play, play.place.scripts["rest"], None)
    barred = pack.why_unaffordable(play, "food", 1) if helps else "nobody needs it"
    yield Offer(
        "rest",
        "Rest (1 Food)",
        partial(_rest, play),
        "r",
        odds=wanderer_odds(play, REST_NOISE),
        note=f"All regain Life and a spell slot. Rests left in this dungeon: {left}.",
        barred=barred if left > 0 else "the party has no rest left in this dungeon",
    )


def _rest(play: Play) -> None:
    play.dungeon.rests += 1
    pack.pay_out(play, "food", 1)
    apply(play, play.place.scripts["rest"])
    risk_wanderers(play, REST_NOISE)


def _hunt_offers(play: Play) -> Iterator[Offer]:
    campaign = play.campaign
    if not campaign.vampires or play.dungeon.hunted is not None or not any(_way_offers(play)):
        return
    clues = max(1, HUNT_CLUES - stats.party_bonus(play, "tracking"))
    for foe in campaign.vampires:
        if foe.place == campaign.place:
            yield Offer(
                "hunt",
                f"{foes.name_of(play, foe)} ({pack.so_much('clue', clues)})",
                partial(_hunt, play, foe, clues),
                subject=str(foe.id),
                note="It is in the next new tile, unhealed. Its death lets its drain be cured.",
                menu=(("v", "Hunt a vampire"),),
                barred=pack.why_unaffordable(play, "clue", clues),
            )


def _hunt(play: Play, foe: Foe, clues: int) -> None:
    pack.pay_out(play, "clue", clues)
    play.dungeon.hunted = foe.id
    play.tell(f"The trail of {foes.name_of(play, foe)} leads through the next exit.", "omen")
