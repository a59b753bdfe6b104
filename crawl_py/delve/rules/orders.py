"""A round's orders: taking a blow, guarding, changing places, and spending Panache.

Each shows its odds by working out the round as it would then stand.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

from attrs import evolve

from crawl_py.delve.rules import blows, combat, stats
from crawl_py.delve.rules.play import Offer, Play, chance_of
from crawl_py.delve.rules.risk import to_anybody
from crawl_py.delve.state import Cover, Fight, Hero, Stance
from crawl_py.delve.view import Odds

_Risk = Callable[[Play, Fight], tuple[Odds, ...]]
_TAKE, _GUARD = ("t", "Take a blow"), ("d", "Guard")
_STANCES: dict[Stance, str] = {
    "attack": "spend it on attacks",
    "defence": "spend it on defence",
    "hold": "save it",
}


def offers(play: Play, fight: Fight) -> Iterator[Offer]:
    intended = blows.intended(play, fight)
    # In most rounds all the blows together could kill nobody, and then no order has a risk.
    is_deadly = sum(blow.damage for blow in intended) >= min(hero.life for hero in play.heroes)
    risk: _Risk = _risk_odds if is_deadly else lambda play, fight: ()
    unguarded = {blow.hero.id for blow in intended} - {guard.ward for guard in fight.guards}
    if wards := [hero for hero in play.line if hero.id in unguarded]:
        yield from _cover_offers(play, fight, wards, risk)
        yield from _guard_offers(play, fight, wards, risk)
    yield from _swap_offers(play, fight, risk)
    yield from _panache_offers(play, fight, risk)


def _risk_odds(play: Play, fight: Fight) -> tuple[Odds, ...]:
    return (to_anybody(play, fight),)


def _cover_offers(play: Play, fight: Fight, wards: list[Hero], risk: _Risk) -> Iterator[Offer]:
    note = "For this fight, one hero takes the first blow meant for another, and defends worse."
    reached = blows.exposed(play, fight)
    for hero in (h for h in play.line if h in reached and not stats.hindrance(play, h)):
        alone = evolve(fight, cover=Cover(hero.id, hero.id))
        block = chance_of("blocks", blows.defence_check(play, alone, hero).odds)
        for ward in wards:
            if ward is not hero and (cover := Cover(hero.id, ward.id)) != fight.cover:
                yield Offer(
                    "cover",
                    f"Meant for {ward.name}",
                    partial(_cover, play, fight, hero, ward),
                    play.key_of(ward),
                    hero=hero,
                    target=ward,
                    odds=block + risk(play, evolve(fight, cover=cover)),
                    note=note,
                    menu=(_TAKE, (play.key_of(hero), f"{hero.name} takes it")),
                )
    if fight.cover:
        odds = risk(play, evolve(fight, cover=None))
        act = partial(_uncover, play, fight)
        yield Offer(
            "uncover", "Each takes their own", act, "n", odds=odds, note=note, menu=(_TAKE,)
        )


def _cover(play: Play, fight: Fight, hero: Hero, ward: Hero) -> None:
    fight.cover = Cover(hero.id, ward.id)
    play.tell(f"{hero.name} steps in front of {ward.name}.")


def _uncover(play: Play, fight: Fight) -> None:
    fight.cover = None
    play.tell("Each takes their own blows again.")


def _guard_offers(play: Play, fight: Fight, wards: list[Hero], risk: _Risk) -> Iterator[Offer]:
    note = "In place of an attack, a hero defends better and takes all blows meant for a ward."
    reached = blows.exposed(play, fight)
    for hero in (hero for hero in combat.ready_heroes(play, fight) if hero in reached):
        alone = evolve(fight, guards=[Cover(hero.id, hero.id)])
        block = chance_of("blocks", blows.defence_check(play, alone, hero).odds)
        for ward in wards:
            then = evolve(fight, guards=[*fight.guards, Cover(hero.id, ward.id)])
            yield Offer(
                "guard",
                "Stands alone" if ward is hero else f"Over {ward.name}",
                partial(_guard, play, fight, hero, ward),
                play.key_of(ward),
                hero=hero,
                target=ward,
                odds=block + risk(play, then),
                note=note,
                menu=(_GUARD, (play.key_of(hero), f"{hero.name} guards")),
            )


def _guard(play: Play, fight: Fight, hero: Hero, ward: Hero) -> None:
    fight.guards.append(Cover(hero.id, ward.id))
    play.tell(f"{hero.name} stands guard{'' if ward is hero else f' over {ward.name}'}.")
    combat.take_action(fight, hero)
    combat.end_turn_if_all_acted(play, fight)


def _swap_offers(play: Play, fight: Fight, risk: _Risk) -> Iterator[Offer]:
    note = "It takes the action of the one who comes forward. A heavy blow stays with the place."
    ready, campaign = combat.ready_heroes(play, fight), play.campaign
    for ahead, behind in combinations(play.heroes, 2):
        if behind in ready:
            line, marked = _swapped(play, fight, ahead, behind)
            then = evolve(play, campaign=evolve(campaign, heroes=line))
            yield Offer(
                "swap",
                f"{behind.name} takes {ahead.name}'s place",
                partial(_swap, play, fight, ahead, behind),
                hero=behind,
                target=ahead,
                odds=risk(then, evolve(fight, marked=marked)),
                note=note,
                menu=(("m", "Change places"),),
            )


def _swapped(play: Play, fight: Fight, one: Hero, other: Hero) -> tuple[list[Hero], int | None]:
    """The marching order, and whom the heavy blow is then meant for."""
    line = [{one: other, other: one}.get(hero, hero) for hero in play.campaign.heroes]
    opposite: dict[int | None, int] = {one.id: other.id, other.id: one.id}
    return line, opposite.get(fight.marked, fight.marked)


def _swap(play: Play, fight: Fight, ahead: Hero, behind: Hero) -> None:
    play.campaign.heroes, fight.marked = _swapped(play, fight, ahead, behind)
    play.tell(f"{behind.name} comes forward, and {ahead.name} falls back.")
    combat.take_action(fight, behind)
    combat.end_turn_if_all_acted(play, fight)


def _panache_offers(play: Play, fight: Fight, risk: _Risk) -> Iterator[Offer]:
    for hero in (hero for hero in play.line if stats.bonus(play, hero, "panache")):
        for stance, words in _STANCES.items():
            if stance == hero.stance:
                continue
            turned = evolve(hero, stance=stance)
            line = [turned if each is hero else each for each in play.campaign.heroes]
            then = evolve(play, campaign=evolve(play.campaign, heroes=line))
            hit = combat.hit_odds(then, fight).get(hero.id)
            block = chance_of("blocks", blows.defence_check(then, fight, turned).odds)
            yield Offer(
                "panache",
                f"{hero.name}: {words}",
                partial(_take_stance, play, hero, stance),
                subject=stance,
                hero=hero,
                odds=(chance_of("hits", hit) if hit else ()) + block + risk(then, fight),
                note="Free. Each foe slain gives a point, which adds 1 to a roll, now or later.",
                menu=(("a", "Panache"),),
            )


def _take_stance(play: Play, hero: Hero, stance: Stance) -> None:
    hero.stance = stance
    play.tell(f"{hero.name} has {hero.panache} Panache, and will {_STANCES[stance]}.")
