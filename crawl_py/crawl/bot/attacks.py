"""The bot's choice of attack, under each policy."""

from collections.abc import Iterator

from crawl_py.content.ids import SpellId
from crawl_py.core.rng import Rng
from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.assist.routes import step_onto
from crawl_py.crawl.assist.step_hints import safe_steps
from crawl_py.crawl.board import Figure
from crawl_py.crawl.bot.cast_value import ally_worth
from crawl_py.crawl.bot.flanking import step_or_pause
from crawl_py.crawl.bot.footwork import best_bargain, distance_from_foes, wounds_after
from crawl_py.crawl.bot.invoking import attacking_abilities
from crawl_py.crawl.bot.policy import is_allowed
from crawl_py.crawl.bot.situation import Situation
from crawl_py.crawl.bot.wands import (
    can_spare_a_charge,
    is_worth_a_charge,
    polymorph_worth,
    summoning_zaps,
)
from crawl_py.crawl.commands import Cast, Move, Wait
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.engine.components import TURN
from crawl_py.trackers.terms import HELLSPIDER

_BOG: SpellId = "noxious-bog"


def sidestep(now: Situation) -> Command | None:
    """Off a marked or harmful cell, with an attack if one goes with it, under every policy."""
    view = now.view
    if not (view.hero.at in view.marked or (now.threats and view.hazard_at(view.hero.at))):
        return None
    if stride := best_bargain(now, (attack for attack in now.attacks if not attack[0].unsafe)):
        return stride.command
    steps = [o for o in now.options.moves() if not o.unsafe and o.command not in now.refused]
    return min(steps, key=lambda step: wounds_after(now, step)).command if steps else None


def attack(now: Situation, foes: list[Figure], *, is_stuck: bool) -> Command | None:
    """The best thing to do in a fight; None if that is to close in.

    When the fight `is_stuck`, it calls no more allies, which could keep it going for ever.
    """
    view, here = now.view, now.view.hero.at
    if "confused" in view.hero.stats.traits:
        return Wait(view.hero.id)
    cost = now.hp_to_win(foes)
    if forced := _lay_bog(now, foes, cost) or _random_step(now):
        return forced
    is_hard = cost * 2 > view.hero.hp or any("overreached" in foe.stats.traits for foe in foes)
    attacks = [*now.attacks, *_without_victims(now), *(_item_uses(now) if is_hard else ())]
    if is_hard:
        attacks += [use for use in attacking_abilities(view) if use[0].command not in now.refused]
    elif can_spare_a_charge(view, cost):
        attacks += [use for use in _item_uses(now) if is_worth_a_charge(view, *use)]
    attacks = [(o, worth) for o, worth in attacks if o.to == here or not o.unsafe]
    if is_stuck:
        attacks = [(o, w) for o, w in attacks if o.harms and not (o.magic and o.magic.summon)]
    if now.policy.steps == "away" and attacks:
        farthest = max((o.to for o, _ in attacks), key=lambda cell: distance_from_foes(now, cell))
        is_away = distance_from_foes(now, farthest) > distance_from_foes(now, here)
        attacks = [attack for attack in attacks if attack[0].to == (farthest if is_away else here)]
    best = best_bargain(now, attacks)
    if step := step_or_pause(now, best):
        return step
    wait = _hold_ground(view, foes) if now.policy.waits else None
    return wait if best is None or (wait and _is_too_soon(now, best)) else best.command


def _is_too_soon(now: Situation, best: Option) -> bool:
    """Whether it spends MP, or a step into their midst, on the first of a band that is coming."""
    coming = [foe for foe in now.threats if not foe.asleep]
    if len(best.harms) > 1 or now.options.here.nearest_foe <= 1 or any(now.shots.values()):
        return False
    if best.to != now.view.hero.at and wounds_after(now, best) > wounds_after(now, _wait(now)) * 2:
        return True
    return bool(best.harms) and len(coming) > 2 and best.mp * 6 > now.view.mana.mp


def _wait(now: Situation) -> Option:
    return next(now.options.moves())


def _random_step(now: Situation) -> Command | None:
    """One turn in three, for the policy that jitters. Its dice are not the game's."""
    if now.policy.steps != "at-random":
        return None
    rng = Rng(now.view.time, f"jitter/{now.view.hero.at}")
    steps = [o.command for o in now.options.moves() if isinstance(o.command, Move) and not o.unsafe]
    return rng.choice(steps) if steps and rng.chance(1, 3) else None


def _without_victims(now: Situation) -> Iterator[tuple[Option, int]]:
    """Calling allies, and waiting for another shot of a channelled spell."""
    view, foes_hp = now.view, 100 * sum(foe.hp for foe in now.threats)
    for spell in map(view.content.spells.__getitem__, view.book.memorised.values()):
        if not spell.hostile and not spell.aimed and now.is_worth_trying(spell):
            command, power = Cast(view.hero.id, spell.id), view.power(spell)
            if command not in now.refused:
                option = Option(command, TURN, spell.level, view.hero.at, unsafe=False)
                yield option, min(ally_worth(view, spell, power), foes_hp)
    if "channelling" in view.hero.statuses:
        for option, worth in now.attacks:
            if getattr(option.magic, "repeats", 0):
                yield _wait(now), worth


def _item_uses(now: Situation) -> Iterator[tuple[Option, int]]:
    for option in now.options.item_uses():
        is_allowed_now = option.magic and is_allowed(now.policy, now.view, option.magic)
        if is_allowed_now and option.command not in now.refused:
            yield option, now.worth(option) + polymorph_worth(now.view, option)
    yield from summoning_zaps(now)


def _hold_ground(view: View, foes: list[Figure]) -> Command | None:
    """Let an awake foe come, unless it would rather shoot."""
    foe = foes[0]
    may_not_come = foe.asleep or foe.statuses or view.content.monsters[foe.kind].spells
    is_time_to_step = view.turn % 8 == 0  # In case the foe is waiting too.
    return None if may_not_come or is_time_to_step else Wait(view.hero.id)


def _lay_bog(now: Situation, foes: list[Figure], cost: int) -> Command | None:
    """Against foes that its spells are too weak for, cast Noxious Bog and lead them through it."""
    view = now.view
    hero, distance = view.hero, view.board.metric.distance
    waders = [f for f in foes if not f.asleep and "flying" not in f.stats.traits]
    waders = [f for f in waders if f.stats.resist.get("poison", 0) <= 0 and not f.marks]
    if not waders or view.distance(waders[0].at) > 3 or waders[0].kind == HELLSPIDER:
        return None
    if any("lunges" in foe.stats.traits for foe in foes):  # Giving ground would cost too much.
        return None
    nearest = waders[0].at
    away = [c for c in safe_steps(view) if distance(c, nearest) > view.distance(nearest)]
    if not away:
        return None
    if "bog-trail" in hero.statuses:
        return None if view.grid[nearest].hazard else step_onto(view, away[0])
    bog = view.content.spells[_BOG]
    can_bog = _BOG in view.book.memorised.values() and now.is_worth_trying(bog)
    weak = now.best_worth * 3 < 100 * sum(foe.hp for foe in waders)
    cast = Cast(hero.id, _BOG, forced=bog.hostile)  # A refinement may have given it victims.
    return cast if can_bog and weak and cost * 3 > hero.hp else None
