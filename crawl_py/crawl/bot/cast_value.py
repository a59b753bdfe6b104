"""What the bot thinks an attack is worth, in hundredths of a point of damage."""

from crawl_py.content import magic as parts
from crawl_py.content import shapes
from crawl_py.content.magic import Magic, Spell
from crawl_py.content.techniques import SEVERAL
from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.assist.species_strides import aftermath_of
from crawl_py.crawl.board import Figure
from crawl_py.crawl.bot.side_effects import boon_percent, effect_worth, stage_worth
from crawl_py.crawl.commands import Technique
from crawl_py.crawl.magic.chances import chance_to_land
from crawl_py.crawl.magic.harm import blow_harm, spell_harm
from crawl_py.crawl.magic.reach import technique_of
from crawl_py.crawl.rules.combat.odds import CERTAIN
from crawl_py.crawl.view import View

_TRAIL_WORTH = 300  # If a foe would have to cross it to follow.
_TURNS_COUNTED = 3  # Of anything that goes on working.
_KILL_BONUS = 30  # A dead foe strikes no more, so a kill is worth this percentage of its full HP.
_ROOTED = frozenset({"stationary", "helpless", "held"})


def worth_of(view: View, option: Option) -> int:
    magic, worth = option.magic, 0
    for foe in option.outcome.victims:
        if harm := option.harms.get(foe.id):
            dealt = _with_side_effects(view, option, magic, foe, harm.mean) if magic else harm.mean
            worth += min(dealt, 100 * foe.hp) + harm.kill * foe.max_hp * _KILL_BONUS // CERTAIN
    worth += _aftermath_worth(view, option, worth) if worth else 0
    if isinstance(option.command, Technique):
        return worth + _technique_extras(view, option, worth)
    worth += stage_worth(view, option, worth)
    return worth + (ally_worth(view, magic, option.power) if magic and magic.summon else 0)


def _technique_extras(view: View, option: Option, blows_worth: int) -> int:
    technique, outcome, worth = technique_of(view.content, view.pack), option.outcome, 0
    if technique and technique.inflicts:
        strong = (foe for foe in outcome.victims if foe.at in outcome.strong)
        worth += sum([effect_worth(view, option, technique.inflicts, foe) for foe in strong])
    if technique and technique.gains and len(outcome.victims) >= SEVERAL:
        worth += blows_worth * boon_percent(view, option, technique.gains) // 100
    if technique and technique.leaves:
        worth += _trail_worth(view, option)
    return worth


def _trail_worth(view: View, option: Option) -> int:
    left_behind = (foe for foe in view.foes if view.board.metric.distance(foe.at, option.to) > 1)
    return _TRAIL_WORTH * any(view.distance(foe.at) == 1 for foe in left_behind)


def _aftermath_worth(view: View, option: Option, attack_worth: int) -> int:
    """Of what the hero's species adds to a stride."""
    if not (due := aftermath_of(view, option)):
        return 0
    worth = 100 * due.meal + (_trail_worth(view, option) if due.leaves else 0)
    if due.gains:
        worth += attack_worth * boon_percent(view, option, due.gains) // 100
    blows = (blow_harm(view.board, view.hero, foe, blow=due.blow) for foe in due.victims)
    return worth + sum(harm.mean for harm in blows)


def _with_side_effects(view: View, option: Option, magic: Magic, foe: Figure, dealt: int) -> int:
    for hit in option.outcome.hits_on(foe, view.board, magic):
        effects = hit.magic.effects
        if extras := sum([effect_worth(view, option, each, hit.victim) for each in effects]):
            distance = view.board.metric.distance(option.to, hit.victim.at)
            lands = chance_to_land(hit.magic, option.power, hit.victim, distance)
            dealt += extras * hit.strength // 100 * lands // CERTAIN
    if isinstance(magic.effects[0] if magic.effects else None, parts.Drain):
        dealt = dealt * 3 // 2  # It heals half of what it takes.
    return dealt * _percent_of_a_hit(view, option, magic, foe) // 100


def _percent_of_a_hit(view: View, option: Option, magic: Magic, foe: Figure) -> int:
    """For magic that goes on working, or may come too late."""
    if magic.charge:
        return _percent_that_stay(view, option, magic, foe)
    match shape := magic.shape:
        case shapes.Fringe():
            fresh = any(view.grid[wall].id != shape.terrain for wall in option.outcome.walls)
            return 100 * _TURNS_COUNTED if fresh and "frosted" not in foe.stats.traits else 100
        case shapes.Planted():
            return 100 if foe.asleep or "stationary" in foe.stats.traits else 25  # It may leave.
        case shapes.Homing():
            return 70  # It is slow, and may miss.
    return 200 if isinstance(magic, Spell) and magic.repeats else 100


def _percent_that_stay(view: View, option: Option, magic: Magic, foe: Figure) -> int:
    """How likely a foe is to be on its cell, and not yet dealt with, when a charge falls."""
    if foe.asleep or not _ROOTED.isdisjoint(foe.stats.traits):
        stays = 100
    else:  # One who is beside the hero has no reason to move.
        stays = 80 if view.board.metric.distance(option.to, foe.at) == 1 else 25
    earlier = sum(charge.is_friendly for charge in view.charges_on(foe.at))
    return stays * 4 // (3 + magic.charge) // (1 + earlier)


def ally_worth(view: View, magic: Magic, power: int) -> int:
    """What calling an ally is worth: nothing, if as many as can serve are here already."""
    allies = [figure for figure in view.others if figure.side == view.hero.side]
    if isinstance(magic.shape, shapes.Familiar):
        if not view.foes or any(ally.kind == "battlesphere" for ally in allies):
            return 0
        return _TURNS_COUNTED * spell_harm(view.board, view.hero, magic, power, view.foes[0]).mean
    if effect := magic.summon:
        room = effect.limit - sum(ally.kind == effect.monster for ally in allies)
        count = magic.shape.count if isinstance(magic.shape, shapes.Beside) else 1
        hd = effect.hd.typical(power) if effect.hd else view.content.monsters[effect.monster].hd
        return max(0, min(room, count)) * (2 + hd) * 100 * _TURNS_COUNTED // 2
    return 0
