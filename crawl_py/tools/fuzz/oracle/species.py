"""What a species does to steps, strides and casts, as docs/origins.md words it."""

from collections.abc import Collection
from typing import NamedTuple

from crawl_py.content.magic import Spell
from crawl_py.content.origins import FollowThrough
from crawl_py.content.places import Terrain
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.oracle import changes, pictures
from crawl_py.tools.fuzz.oracle.lines import distance
from crawl_py.tools.fuzz.oracle.state import Creature, State


class Due(NamedTuple):
    """After one stride. `struck` are the cells of the foes in the swipe."""

    struck: set[Cell]
    trail_on: Cell | None
    may_gain: bool
    meal: int


def due_after(state: State, rule: FollowThrough, step: Cell) -> Due:
    """The stride's attack is over, though its dead are not yet gone."""
    hero = state.creatures[state.hero]
    living = [each for each in state.bodies.values() if each.id not in state.dying]
    known = [each for each in living if state.sees(hero, each)]
    foes = {each.at for each in known if each.side != hero.side}
    marks: Collection[Cell] = ()
    if swipe := rule.swipe:
        arena, way = state.situation(hero).arena, pictures.facing((0, 0), step, True)
        marks = pictures.marks(arena, swipe.rows, swipe.diagonal, way, None)
    left = hero.at[0] - step[0], hero.at[1] - step[1]
    is_bare = state.terrain(left).id == "floor" and all(each.at != left for each in living)
    meal = min(hero.max_hp * rule.feeds // 100, hero.max_hp - hero.hp)
    return Due(
        foes.intersection(marks),
        left if rule.leaves and is_bare else None,
        all(distance(hero.at, foe) > 1 for foe in foes),
        meal * (hero.at in state.corpses),
    )


def change_silently(state: State, rule: FollowThrough, due: Due) -> None:
    """All that has no deed: the ground, and a status that is only renewed."""
    hero = state.creatures[state.hero]
    if rule.leaves and due.trail_on:
        turns = state.luck.roll(rule.leaves.turns, 0)
        changes.lay_patch(state, due.trail_on, rule.leaves.terrain, turns, hero.source)
    if due.meal:
        del state.corpses[hero.at]
    if rule.gains and due.may_gain and rule.gains.status in hero.statuses:
        changes.inflict(state, hero, rule.gains)


def step_time(traits: Collection[str], step: Cell, ground: Terrain) -> int:
    aut = 10 - 3 * ("swift" in traits) + 4 * ("slow-footed" in traits) + 5 * ("frosted" in traits)
    aut -= 5 * ("sidewinding" in traits and step[0] ** 2 == step[1] ** 2)
    if "water-running" in traits:
        return aut - 4 * (ground.water is not None)
    return aut + 6 * (ground.water == "shallow" and {"flying", "swims"}.isdisjoint(traits))


def hp_for_mp(hero: Creature, spell: Spell) -> int | None:
    """What the hero pays in place of MP; or None, if it lacks MP and cannot."""
    if hero.mp >= spell.level:
        return 0
    return 3 * (spell.level - hero.mp) if "overdraws" in hero.traits else None
