"""Who comes together as a band: a leader, its followers, a shooter, support and a front line."""

from collections.abc import Sequence
from typing import Literal

from crawl_py.content.branches import Branch, Spawn
from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Monster
from crawl_py.core.rng import Rng
from crawl_py.crawl.rules.dungeon.spawning import xp_of

Role = Literal["front", "shooter", "support"]

_SUPPORTING = ("breeder", "crier", "dowser", "drummer", "healer", "raiser", "rouser")
_SHOOTING = ("beamer", "bombardier", "hurler", "marksman", "reeler")
_LEAST_WITH_SUPPORT = 5
_CANDIDATES = 5


def role_of(content: Content, monster: Monster) -> Role:
    if monster.brain in _SUPPORTING or any(content.spells[s].summon for s in monster.spells):
        return "support"
    return "shooter" if monster.brain in _SHOOTING or monster.spells else "front"


def spawns_at(branch: Branch, depth: int, spawns: Sequence[Spawn]) -> Sequence[Spawn]:
    """Those that live at this depth, or at the branch's last; or failing that, all of them."""
    depth = min(depth, max((spawn.last for spawn in branch.monsters), default=0))
    return [spawn for spawn in spawns if spawn.first <= depth <= spawn.last] or spawns


def natives(content: Content, branch: Branch, depth: int) -> list[tuple[Monster, int]]:
    """Those who walk this level, each with its weight."""
    walkers = spawns_at(branch, depth, [spawn for spawn in branch.monsters if not spawn.habitat])
    return [(content.monsters[spawn.monster], spawn.weight) for spawn in walkers]


def followers_of(content: Content, leader: Monster, rng: Rng) -> list[Monster]:
    counts = [(follower.monster, follower.count.roll(rng)) for follower in leader.band]
    return [content.monsters[kind] for kind, count in counts for _ in range(count)]


def muster_band(
    content: Content, pool: list[tuple[Monster, int]], size: int, rng: Rng
) -> list[Monster]:
    """The middling one of a few, so that a band is neither fodder nor a wall."""
    bands = [_band_of(content, rng.weighted(pool), pool, size, rng) for _ in range(_CANDIDATES)]
    return sorted(bands, key=_strength)[_CANDIDATES // 2]


def _strength(band: list[Monster]) -> int:
    """How long it lasts, times the damage that it does meanwhile."""
    health = sum(m.hp * (10 + m.ac) for m in band)
    blows = (sum(blow.damage for blow in m.blows) + (3 * m.hd if m.spells else 0) for m in band)
    return health * sum(damage * m.speed for damage, m in zip(blows, band, strict=True))


def _band_of(
    content: Content, leader: Monster, pool: list[tuple[Monster, int]], size: int, rng: Rng
) -> list[Monster]:
    """Exactly `size`. The leader's own come first, but leave room for a shooter from the `pool`."""
    band = [leader, *followers_of(content, leader, rng)][: max(1, size - 1)]
    wanted: list[Role] = ["shooter", "support"] if size >= _LEAST_WITH_SUPPORT else ["shooter"]
    missing = [role for role in wanted if all(role_of(content, m) != role for m in band)]
    for role in missing if size > 2 else ():
        if len(band) < size and (recruit := _recruit(content, leader, pool, role, rng)):
            band.append(recruit)
    while len(band) < size:
        recruit = _recruit(content, leader, pool, "front", rng) or leader
        band += [recruit] * min(2, size - len(band))  # Pairs, so that a band has few kinds to read.
    return band


def _recruit(
    content: Content, leader: Monster, pool: list[tuple[Monster, int]], role: Role, rng: Rng
) -> Monster | None:
    """Folk keep with folk, and beasts with beasts, if they can. The lesser kinds come oftener."""
    able = [(m, weight) for m, weight in pool if role_of(content, m) == role]
    is_folk = "opens-doors" in leader.traits
    kin = [(m, weight) for m, weight in able if ("opens-doors" in m.traits) == is_folk] or able
    if not kin:
        return None
    most = max(1, *(xp_of(monster) for monster, _ in kin))
    return rng.weighted((m, weight * most // max(1, xp_of(m))) for m, weight in kin)
