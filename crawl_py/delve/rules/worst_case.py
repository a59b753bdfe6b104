"""The most that effects could cost a hero, if every die fell badly. Nothing is rolled."""

from collections.abc import Iterable
from typing import Self, assert_never

from attrs import astuple, evolve

from crawl_py.core.records import frozen
from crawl_py.delve.rules import injuries, stats, targets
from crawl_py.delve.rules.play import Play
from crawl_py.delve.state import Hero
from crawl_py.delve.tables import effects as fx


@frozen
class Loss:
    life: int = 0
    madness: int = 0
    levels: int = 0
    infections: int = 0  # With lycanthropy, which lowers the Madness that can be borne.

    def __add__(self, other: Self) -> "Loss":
        return Loss(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def __mul__(self, times: int) -> "Loss":
        return Loss(*(each * times for each in astuple(self)))


NOTHING = Loss()


def worst(losses: Iterable[Loss]) -> Loss:
    """The most of each kind of loss, among outcomes of which only one can happen."""
    some = [astuple(loss) for loss in losses if loss != NOTHING]
    return Loss(*map(max, zip(*some, strict=True)))


def loss_from(
    play: Play, effects: fx.Effects, actor: Hero | None, hero: Hero, within: tuple[str, ...] = ()
) -> Loss:
    """What `effects.apply` could do to `hero`."""
    losses = (_loss_from_one(play, effect, actor, hero, within) for effect in effects)
    return sum((loss for loss in losses if loss != NOTHING), NOTHING)


def _loss_from_one(
    play: Play, effect: fx.Effect, actor: Hero | None, hero: Hero, within: tuple[str, ...]
) -> Loss:
    """`within` are the tables being rolled on, since one may say to roll again."""
    tier = play.tier.number
    match effect:
        case fx.Save():
            savers = _at_risk(play, effect, actor)
            each = [_after_save(play, effect, saver, hero, within) for saver in savers]
            picks_one = effect.who == "neediest" or targets.is_random(effect, actor)
            return worst(each) if picks_one else sum(each, NOTHING)
        case fx.Hurt() if hero in _at_risk(play, effect, actor):
            return Loss(life=effect.amount.bounds(tier)[1])
        case fx.Madden() if hero in _at_risk(play, effect, actor):
            return Loss(madness=effect.amount.bounds(tier)[1])
        case fx.Drain() if hero in _at_risk(play, effect, actor):
            return Loss(levels=1)
        case fx.Give(condition=injuries.LYCANTHROPY) if hero in _at_risk(play, effect, actor):
            return Loss(infections=injuries.can_catch(play, hero, injuries.LYCANTHROPY))
        case fx.Rally() | fx.Weaken() | fx.Drag():
            return NOTHING  # This round's blows are aimed already.
        case fx.Do():
            return loss_from(play, play.place.scripts[effect.script], actor, hero, within)
        case fx.Roll() if effect.table not in within:
            table = play.place.tables[effect.table]
            rows, within = table.rows_within_reach(effect.add), (*within, effect.table)
            return worst(loss_from(play, row.effects, actor, hero, within) for row in rows)
        case fx.Chance():
            branches = (effect.then, effect.otherwise)
            return worst(loss_from(play, branch, actor, hero, within) for branch in branches)
        case fx.When():
            branch = effect.then if effect.tag in stats.scene_tags(play) else effect.otherwise
            return loss_from(play, branch, actor, hero, within)
        case fx.Hurt() | fx.Madden() | fx.Drain() | fx.Give() | fx.Roll():
            return NOTHING  # It misses this hero, is not lycanthropy, or is counted already.
        case fx.Heal() | fx.Soothe() | fx.Refresh() | fx.Sap() | fx.Cure() | fx.Gain() | fx.Lose():
            return NOTHING
        case fx.Learn() | fx.Quest() | fx.Enter() | fx.Mark() | fx.Blast() | fx.Escape():
            return NOTHING
        case fx.Meet() | fx.Trap() | fx.Door() | fx.Find():
            return NOTHING  # What these bring waits for another choice.
    assert_never(effect)


def _at_risk(play: Play, effect: fx.HeroEffect, actor: Hero | None) -> list[Hero]:
    """Earlier effects may change who is neediest, so that could be anybody."""
    return play.line if effect.who == "neediest" else targets.candidates(play, effect, actor)


def _after_save(
    play: Play, save: fx.Save, saver: Hero, hero: Hero, within: tuple[str, ...]
) -> Loss:
    failed = loss_from(play, save.fail, saver, hero, within)
    if failed != NOTHING and stats.bonus(play, saver, "immunity", save.hazard) > 0:
        failed = NOTHING
    return worst([failed, loss_from(play, save.success, saver, hero, within)])


def fatal_outcome(play: Play, hero: Hero, loss: Loss) -> str:
    """How this loss would end the hero, as in "kill Maud". Empty if the hero would survive."""
    if loss == NOTHING:
        return ""
    if loss.levels and loss.levels >= hero.level:
        return f"drain {hero.name}'s last level"
    drained = evolve(hero, level=hero.level - loss.levels)
    life = max(1, min(hero.life - loss.levels, stats.max_life(play, drained)))
    if loss.life >= life:
        return f"kill {hero.name} ({loss.life + hero.life - life} damage)"
    limit = stats.sanity(play, drained)
    if loss.infections or injuries.LYCANTHROPY in hero.conditions:
        limit = min(limit, drained.level)
    return f"drive {hero.name} mad" if hero.madness + loss.madness > max(0, limit) else ""


def warning(play: Play, effects: fx.Effects, actor: Hero | None) -> str:
    """For the question before a spell, an item or an option that could cost one of the party."""
    dooms = (fatal_outcome(play, hero, loss_from(play, effects, actor, hero)) for hero in play.line)
    return next((f"It could {words}." for words in dooms if words), "")
