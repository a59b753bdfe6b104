"""Whom a foe will strike this round, and how hard. The screen and the foe agree."""

from typing import NamedTuple

from crawl_py.core.words import sentence
from crawl_py.delve.dice import Check
from crawl_py.delve.rules import foes, stats
from crawl_py.delve.rules.play import Play
from crawl_py.delve.rules.stats import ABREAST
from crawl_py.delve.state import Fight, Hero
from crawl_py.delve.tables.effects import Effects
from crawl_py.delve.tiers import HEAVY_BLOW

LAST_STAND = "a desperate lunge"  # The heavy blow of a final boss that has none of its own.


class Blow(NamedTuple):
    hero: Hero
    damage: int
    heavy: bool = False


def count(play: Play, fight: Fight) -> int:
    foe, kind = fight.foe, play.kind(fight.foe)
    room = ABREAST if play.tile.is_corridor else None
    if fight.stunned:
        return 0
    if kind.minor:
        heads = foe.left + bool(foe.leader)
        return min(heads, room or heads) * foe.attacks
    return foe.attacks * (len(play.line[:room]) if kind.rank == "horde" else 1)


def exposed(play: Play, fight: Fight) -> list[Hero]:
    """Those whom the foe can reach, in the order that it strikes them."""
    line = play.line[::-1] if fight.ambush else play.line
    hated = play.kind(fight.foe).hates
    reached = line[:ABREAST] if play.tile.is_corridor else line
    return sorted(reached, key=lambda hero: hero.calling not in hated)


def intended(play: Play, fight: Fight) -> list[Blow]:
    """Before anybody steps in. A major foe works its way along the line, from round to round."""
    reached, number, foe = exposed(play, fight), count(play, fight), fight.foe
    first = 0 if play.kind(foe).minor else (fight.round - 1) * number
    blows = [Blow(reached[n % len(reached)], foe.damage) for n in range(first, first + number)]
    marked = next((hero for hero in reached if hero.id == fight.marked), None)
    if marked and blows:
        blows[0] = Blow(marked, heavy_damage(play, fight), heavy=True)
    return blows


def aimed(play: Play, fight: Fight) -> list[Blow]:
    """Where the blows will fall. A guard takes all of a ward's, and a cover only the first."""
    blows = intended(play, fight)
    if not fight.guards and not fight.cover:
        return blows
    able = {hero.id: hero for hero in exposed(play, fight) if not stats.hindrance(play, hero)}
    guards = {each.ward: able[each.by] for each in fight.guards if each.by in able}
    cover = {each.ward: able[each.by] for each in [fight.cover] if each and each.by in able}
    return [
        blow._replace(hero=guards.get(blow.hero.id) or cover.pop(blow.hero.id, blow.hero))
        for blow in blows
    ]


def heavy_blow_of(play: Play, fight: Fight) -> str:
    """Its name, or nothing if this foe has none."""
    return play.kind(fight.foe).heavy_blow or (LAST_STAND if fight.foe.final else "")


def heavy_damage(play: Play, fight: Fight) -> int:
    return fight.foe.damage + play.paced(HEAVY_BLOW)


def wind_up(play: Play, fight: Fight) -> None:
    """A foe with a heavy blow names its victim a round ahead: the weakest hero in reach."""
    victims = [hero for hero in exposed(play, fight) if not hero.retainer]
    if (name := heavy_blow_of(play, fight)) and victims and fight.foe.attacks:
        victim = min(victims, key=lambda hero: hero.life)
        fight.marked = victim.id
        who, damage = foes.name_of(play, fight.foe), heavy_damage(play, fight)
        play.tell(sentence(f"{who} readies {name} at {victim.name}: {damage} damage."), "danger")


def defence_check(play: Play, fight: Fight, hero: Hero) -> Check:
    add = stats.panache_spent(play, hero, "defence")
    sides = hero.tier.die.sides  # Parts of the die, so that they count for as much in every tier.
    if any(guard.by == hero.id for guard in fight.guards):
        add += sides // 3
    if fight.cover and fight.cover.by == hero.id:
        add -= sides // 4
    return stats.check(play, hero, "defence", fight.foe.level, add=add)


def round_effects(play: Play, fight: Fight) -> Effects:
    """What the foe does before it strikes."""
    kind = play.kind(fight.foe)
    return kind.each_round if fight.opened else kind.opening + kind.each_round
