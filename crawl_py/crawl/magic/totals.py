"""What a planned cast does to one of its victims, over all of its stages."""

from functools import partial

from attrs import evolve

from crawl_py.content.magic import Magic
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.chances import Hit, Span, added_up, wound_range
from crawl_py.crawl.magic.harm import Harm, harm_of_hits
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.rules.combat.odds import CERTAIN


def total_harm(
    board: Board, caster: Figure, magic: Magic, power: int, outcome: Plan, victim: Figure
) -> Harm:
    """A charge promises no kill, since its victim has time to move."""
    harm = harm_of_hits(caster, power, outcome.hits_on(victim, board, magic))
    return Harm(harm.mean) if magic.charge else harm


def total_range(
    board: Board, caster: Figure, magic: Magic, power: int, outcome: Plan, victim: Figure
) -> Span:
    """The least and most HP that it takes each time that the plan hits, if all of it lands."""

    def wound(hit: Hit, weakened: Figure) -> Span:
        struck = hit.victim if hit.victim.hp == weakened.hp else evolve(hit.victim, hp=weakened.hp)
        return wound_range(hit.board, caster, hit.magic, power, struck, hit.strength)

    hits = outcome.hits_on(victim, board, magic)
    if outcome.stages:  # They count as one hit, so a bounce within one is added here.
        hits = [hit for hit in hits for _ in range(hit.times)]
    return added_up(victim, (partial(wound, hit) for hit in hits))


def total_chance(
    board: Board, caster: Figure, magic: Magic, power: int, outcome: Plan, victim: Figure
) -> int:
    """That all of it lands."""
    chance = CERTAIN
    for hit in outcome.hits_on(victim, board, magic):
        chance = chance * hit.chance(caster, power) // CERTAIN
    return chance
