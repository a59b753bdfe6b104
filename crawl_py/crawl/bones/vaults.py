"""Building a level with a ghost's vault on it, and giving the ghost its dead hero's numbers."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Blow, Monster
from crawl_py.content.ids import PLAYER_GHOST
from crawl_py.core.rng import Rng
from crawl_py.crawl.bones.record import Bones
from crawl_py.crawl.components import Asleep, Refinements
from crawl_py.crawl.levels.builder import build_with
from crawl_py.crawl.levels.choosing_vaults import vaults_for
from crawl_py.crawl.levels.library import read_files
from crawl_py.crawl.route.model import Route
from crawl_py.crawl.rules.dungeon.spawning import add_sleeper
from crawl_py.engine.components import Stats
from crawl_py.engine.level import Level
from crawl_py.geometry.point import Point
from crawl_py.vaults.model import Vault
from crawl_py.vaults.rolling import roll

_HP_PERCENT = 220  # Of its hero's. It has no potions, and spends many turns on marks that miss.
_DEFENCE_PERCENT = 50  # A hero's AC and EV are far above those of the monsters at its depth.
_LEAST_BLOW, _LEAST_BLOW_PER_LEVEL = 3, 4
_SHOT_PERCENT = 40  # It needs no turns to close in.


@cache
def ghost_vaults() -> tuple[Vault, ...]:
    """They are not in the library, so no game without a ghost reads them or draws one."""
    return read_files([Path(__file__).with_name("vaults.des")]).vaults


def build_haunted_level(
    content: Content, seed: int, route: Route, bones: Bones, new_id: Callable[[], int]
) -> Level:
    """A level that one vault must fill has no room for another, and so has no ghost."""
    place = bones.place
    rng = Rng(seed, f"bones/{place.branch}/{place.depth}")
    rolled, usual = roll(rng.choice(ghost_vaults()), rng), vaults_for(content, seed, route, place)
    vaults = evolve(usual, required=(*usual.required, rolled))
    built = build_with(content, seed, route, place, new_id, vaults)
    if rolled in built.corners:
        (post,) = (cell for cell, tile in rolled.tiles.items() if tile.monsters)
        cell = post.plus(built.corners[rolled])
        add_ghost(content, built.level, built.level.bodies[cell], bones, cell)
    return built.level


def add_ghost(content: Content, level: Level, ghost: int, bones: Bones, cell: Point) -> None:
    """It has no brain until its seal is broken, so it takes no turns and nothing can wake it."""
    level.remove(ghost)
    add_sleeper(level, ghost, _as_monster(content, bones), cell, Rng(0))  # Its HP has no spread.
    level.entities.drop(ghost, Asleep)
    level.entities.put(ghost, bones, Refinements(bones.refinements))
    if weapon := bones.weapon_in(content):
        level.entities.change(ghost, Stats, reach=weapon.reach)


def _as_monster(content: Content, bones: Bones) -> Monster:
    return evolve(
        content.monsters[PLAYER_GHOST],
        name=bones.ghost_name,
        hd=bones.level,
        hp=bones.max_hp * _HP_PERCENT // 100,
        hp_spread=0,
        ac=bones.ac * _DEFENCE_PERCENT // 100,
        ev=bones.ev * _DEFENCE_PERCENT // 100,
        accuracy=30 + 3 * bones.level,
        mr=20 + 5 * bones.level,
        blows=(_blow(content, bones),),
        brain=None,
    )


def _blow(content: Content, bones: Bones) -> Blow:
    """Even a wizard's ghost hits hard, or a corridor with no room for marks would disarm it."""
    least = _LEAST_BLOW + _LEAST_BLOW_PER_LEVEL * bones.level
    weapon, damage = bones.weapon_in(content), max(least, bones.damage)
    blow = Blow(damage, weapon.verb if weapon else "touch")
    if weapon and weapon.skill == "bows":
        blow = evolve(blow, damage=damage * _SHOT_PERCENT // 100, weapon="missile")
    if brand := content.brands.get(bones.brand or ""):
        blow = evolve(blow, brand=brand.element, extra=brand.extra, venom=brand.venom)
    return blow
