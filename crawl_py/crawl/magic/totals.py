"""What a planned cast does to one of its victims, over all of its stages."""

from functools import partial

from attrs import evolve

from crawl_py.content.magic import Damage, Drain, Magic, Restore, Spell
from crawl_py.content.shapes import Homing
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.chances import Hit, Span, Wounding, added_up, wound_range
from crawl_py.crawl.magic.harm import Harm, harm_of_hits
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.rules.combat.odds import CERTAIN


def total_harm(
    board: Board, caster: Figure, magic: Magic, power: int, outcome: Plan, victim: Figure
) -> Harm:
    """A charge promises no kill, since its victim has time to move."""
    hits = outcome.hits_on(victim, board, magic)
    harm = harm_of_hits(caster, power, hits)
    if magic.drains:
        healthiest, _ = _caster_while_draining(caster, magic, outcome)
        harm = Harm(harm.mean, harm_of_hits(healthiest, power, hits).kill)
    return Harm(harm.mean) if magic.charge else harm


class Harms:
    """One hero's casts of some magic at the foes of one view, from any of several cells.

    Most magic harms a foe alike from each, unless it hits more strongly or more often.
    """

    def __init__(self, magic: Magic, power: int, chance: int = CERTAIN) -> None:
        """`chance` is that of casting it."""
        self._magic, self._power, self._chance = magic, power, chance
        self._is_alike_anywhere = _is_alike_anywhere(magic)
        self._known: dict[tuple[int, int, int], Harm] = {}

    def of(self, board: Board, caster: Figure, outcome: Plan) -> dict[int, Harm]:
        """The `total_harm` to each foe that the plan may affect, by id."""
        harms = {}
        for foe in outcome.foes_of(caster):
            key = foe.id, outcome.strength_on(foe), outcome.times_hit(foe)
            if (harm := self._known.get(key)) is None:
                harm = total_harm(board, caster, self._magic, self._power, outcome, foe)
                harm = harm.at_chance(self._chance)
                if self._is_alike_anywhere and not (foe.guard or foe.shield):
                    self._known[key] = harm
            harms[foe.id] = harm
        return harms


def _is_alike_anywhere(magic: Magic) -> bool:
    """Whether it strikes just once, with dice and odds that no distance or ground changes."""
    strikes = [stage for stage in magic.stages if stage.hostile and not stage.only_pulls]
    if len(strikes) != 1 or magic.glare or magic.drains:
        return False
    shape, effects = strikes[0].shape, strikes[0].effects
    grows = any(isinstance(effect, Damage) and effect.grows_with for effect in effects)
    # The plan of several stages does not tell of a second hit, or of a pull that may miss.
    is_untold = magic.is_staged and (shape.ricochets or shape.seekers or magic.hit or magic.hex)
    return not (grows or is_untold or isinstance(shape, Homing))


def total_range(
    board: Board, caster: Figure, magic: Magic, power: int, outcome: Plan, victim: Figure
) -> Span:
    """The least and most HP that it takes each time that the plan hits, if all of it lands."""

    def wound(drainer: Figure, hit: Hit, weakened: Figure) -> Span:
        struck = hit.victim if hit.victim.hp == weakened.hp else evolve(hit.victim, hp=weakened.hp)
        return wound_range(hit.board, drainer, hit.magic, power, struck, hit.strength)

    hits = outcome.hits_on(victim, board, magic)
    if outcome.stages:  # They count as one hit, so a bounce within one is added here.
        hits = [hit for hit in hits for _ in range(hit.times)]
    if len(hits) == 1 and not magic.drains:
        return wound(caster, hits[0], victim)
    drainers = _caster_while_draining(caster, magic, outcome) if magic.drains else (caster,)
    spans = [added_up(victim, (partial(wound, each, hit) for hit in hits)) for each in drainers]
    return spans[0][0], spans[-1][1]


def _caster_while_draining(caster: Figure, magic: Magic, outcome: Plan) -> tuple[Figure, Figure]:
    """At its healthiest and its weakest, since a drain takes only what it is missing by then."""
    may_overdraw = "overdraws" in caster.stats.traits
    drains, may_heal = 0, False
    may_hurt = isinstance(magic, Spell) and (magic.hp_cost > 0 or may_overdraw)
    for stage, part in outcome.by_stage(magic):
        hits = sum(map(part.times_hit, part.affected))
        drains += hits * sum(isinstance(effect, Drain) for effect in stage.effects)
        if not stage.hostile or any(each.id == caster.id for each in part.victims):
            may_heal |= any(isinstance(effect, Restore) for effect in stage.effects)
            may_hurt |= any(isinstance(effect, Wounding) for effect in stage.effects)
    return (
        evolve(caster, hp=caster.max_hp) if may_heal or drains > 1 else caster,
        evolve(caster, hp=0) if may_hurt else caster,
    )


def total_chance(
    board: Board, caster: Figure, magic: Magic, power: int, outcome: Plan, victim: Figure
) -> int:
    """That all of it lands."""
    chance = CERTAIN
    for hit in outcome.hits_on(victim, board, magic):
        chance = chance * hit.chance(caster, power) // CERTAIN
    return chance
