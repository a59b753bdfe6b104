"""Brains that fight for ley stones, or any other ground that focuses."""

from collections.abc import Mapping

from crawl_py.content.brains import habit_of
from crawl_py.content.ids import TerrainId
from crawl_py.crawl.monsters.casting import try_spell
from crawl_py.crawl.monsters.events import TrickPlayed
from crawl_py.crawl.monsters.finding_foes import distance_between, friends_in_reach
from crawl_py.crawl.monsters.steering import step_to, would_step_on
from crawl_py.crawl.monsters.trick_brains import TrickBrain
from crawl_py.crawl.rules.dungeon.hazards import lay_patch
from crawl_py.crawl.rules.dungeon.restless_ground import loosen
from crawl_py.engine.components import TURN, Identity
from crawl_py.engine.creatures import who
from crawl_py.engine.statuses import give_status
from crawl_py.engine.world import BrainFunction, World

_LEY_STONE: TerrainId = "ley-stone"
_DOWSED_TURNS = 8
_FARTHEST_SHOT = 5  # From beyond this, a seeker closes in rather than hold a stone.
_MIGHT_TURNS = 6


def _hold_a_stone(world: World, monster: int, foe: int) -> int | None:
    """Step onto a stone that has a line to the foe, and stay there until it has cast."""
    grid, here = world.level.grid, world.at(monster)
    if not 1 < distance_between(world, monster, foe) <= _FARTHEST_SHOT:
        return None
    in_line = grid.outlook(world.at(foe)).reach
    if grid[here].focuses and here in in_line:
        return try_spell(world, monster, foe) or TURN
    stones = (c for c in world.metric.neighbours(here) if grid[c].focuses and c in in_line)
    stone = next((cell for cell in stones if would_step_on(world, monster, cell)), None)
    return step_to(world, monster, stone) if stone else None


def _wake_a_stone(world: World, monster: int, foe: int) -> int | None:
    """Under a caster among its friends that stands on bare floor."""
    for friend in friends_in_reach(world, monster):
        kind = world.content.monsters.get(world.entities.get(friend, Identity).kind)
        if kind and kind.spells and world.level.grid[world.at(friend)].id == "floor":
            world.emit(TrickPlayed(who(world, monster), "dowse", who(world, friend)))
            lay_patch(world, world.at(friend), _LEY_STONE, _DOWSED_TURNS, None)
            return TURN
    return None


def _drink_a_stone(world: World, monster: int, foe: int) -> int | None:
    """One that the foe stands on, or could stride to."""
    grid, there = world.level.grid, world.at(foe)
    reach = grid.outlook(world.at(monster)).reach
    for cell in (there, *world.metric.neighbours(there)):
        if grid[cell].focuses and grid[cell].gives_way and cell in reach:
            world.emit(TrickPlayed(who(world, monster), "siphon", who(world, foe)))
            loosen(world, cell)
            give_status(world, monster, "might", _MIGHT_TURNS)
            return TURN
    return None


LEY_BRAINS: Mapping[str, BrainFunction] = {
    "dowser": TrickBrain(habit_of("dowser"), _wake_a_stone),
    "seeker": TrickBrain(habit_of("seeker"), _hold_a_stone),
    "siphon": TrickBrain(habit_of("siphon"), _drink_a_stone),
}
