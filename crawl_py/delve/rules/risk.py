"""The exact chance that a round's blows kill, if the foe lives to strike them all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod

from attrs import evolve

from crawl_py.delve.dice import Check
from crawl_py.delve.rules import blows, stats
from crawl_py.delve.rules.blows import Blow
from crawl_py.delve.rules.play import Play
from crawl_py.delve.state import Fight, Hero
from crawl_py.delve.view import Odds

_Tolls = dict[frozenset[int], Fraction]  # The chance that just these heroes die, by their ids.


def by_hero(play: Play, fight: Fight) -> dict[int, Fraction]:
    """By id, for each hero who faces enough damage to die of it."""
    return {
        hero.id: sum((chance for dead, chance in tolls.items() if hero.id in dead), Fraction())
        for heroes, tolls in _fates(play, fight)
        for hero in heroes
    }


def to_anybody(play: Play, fight: Fight) -> Odds:
    spared = (tolls.get(frozenset(), Fraction()) for _, tolls in _fates(play, fight))
    return Odds("risk", 1 - prod(spared, start=Fraction(1)), is_partial(play, fight))


def is_partial(play: Play, fight: Fight) -> bool:
    """Whether the round holds more than blows: breath, venom, drain or a deluded friend."""
    effects = blows.round_effects(play, fight) + play.kind(fight.foe).on_wound
    is_friend_a_foe = any(stats.hindrance(play, hero) == "strikes-allies" for hero in play.line)
    return is_friend_a_foe or bool(effects and not fight.stunned)


def _fates(play: Play, fight: Fight) -> Iterator[tuple[list[Hero], _Tolls]]:
    """Groups whose fates are independent: each hero alone, or all together if they share luck."""
    aimed = blows.aimed(play, fight)
    frail = [hero for hero in play.heroes if _damage_to(hero, aimed) >= hero.life]
    luck = stats.luck_left(play) if frail else 0
    for heroes in [frail] if luck else [[hero] for hero in frail]:
        faced = [blow for blow in aimed if blow.hero in heroes]
        yield heroes, _tolls(play, fight, heroes, faced, luck)


def _damage_to(hero: Hero, aimed: Sequence[Blow]) -> int:
    return sum(blow.damage for blow in aimed if blow.hero is hero)


def _tolls(play: Play, fight: Fight, heroes: list[Hero], aimed: list[Blow], luck: int) -> _Tolls:
    """Count the ways to each set of Life and luck, in whole numbers: fractions are slow."""
    defences = [_defences(play, fight, hero) for hero in heroes]
    ways, total = Counter({(tuple(hero.life for hero in heroes), luck): 1}), 1
    for number, (hero, damage, _) in enumerate(aimed, 1):
        at = heroes.index(hero)
        safe, outcomes = next(defences[at]).odds.as_integer_ratio()
        ample = _damage_to(hero, aimed[number:]) + 1  # Any more Life than this ends the same way.
        before, ways, total = ways, Counter(), total * outcomes
        for (lives, points), count in before.items():
            life = lives[at]
            is_lucky = points > 0 and 0 < life <= damage
            struck = (life, points - 1) if is_lucky else (max(0, life - damage), points)
            for (left, kept), share in ((life, points), safe), (struck, outcomes - safe):
                ways[(*lives[:at], min(left, ample), *lives[at + 1 :]), kept] += count * share
    tolls = Counter[frozenset[int]]()
    for (lives, _), count in ways.items():
        tolls[frozenset(h.id for h, life in zip(heroes, lives, strict=True) if not life)] += count
    return {dead: Fraction(count, total) for dead, count in tolls.items()}


def _defences(play: Play, fight: Fight, hero: Hero) -> Iterator[Check]:
    """One after another: Panache runs out, and a condition decides only the first."""
    while True:
        yield blows.defence_check(play, fight, hero)
        decider = stats.deciding_condition(play, hero, "defence")
        if (spent := stats.panache_spent(play, hero, "defence")) or decider:
            conditions = {key: left for key, left in hero.conditions.items() if key != decider}
            hero = evolve(hero, panache=hero.panache - spent, conditions=conditions)
