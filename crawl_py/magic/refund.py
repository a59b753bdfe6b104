"""The reward for striking a foe that has overreached."""

from collections.abc import Iterable

from crawl_py.content.magic import Spell
from crawl_py.engine.board import Figure
from crawl_py.engine.damage import is_alive, restore
from crawl_py.engine.world import World
from crawl_py.magic.working import Working


def refund(world: World, working: Working, struck: Iterable[Figure]) -> None:
    """All but one MP of a spell comes back, so that no cast is free."""
    spell, earned = working.magic, any("overreached" in victim.stats.traits for victim in struck)
    if earned and isinstance(spell, Spell) and is_alive(world, working.caster):
        restore(world, working.caster, mp=spell.level - 1)
