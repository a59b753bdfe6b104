"""The reward for striking a foe that has overreached."""

from collections.abc import Iterable

from crawl_py.content.magic import Spell
from crawl_py.engine.board import Figure
from crawl_py.engine.damage import restore
from crawl_py.engine.world import World


def refund(world: World, caster: int, spell: Spell, struck: Iterable[Figure]) -> None:
    """All but one MP comes back, so that no cast is free."""
    if any("overreached" in victim.stats.traits for victim in struck):
        restore(world, caster, mp=spell.level - 1)
