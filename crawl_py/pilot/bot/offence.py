"""The bot's choice of attack."""

from collections.abc import Iterator

from crawl_py.engine.board import Figure
from crawl_py.engine.commands import Cast, Command, Use, Wait
from crawl_py.engine.odds import CERTAIN, device_power, evasion, melee_chance
from crawl_py.engine.view import View
from crawl_py.pilot.bot.appraisal import appraise
from crawl_py.pilot.bot.situation import Situation
from crawl_py.pilot.footwork import safe_steps
from crawl_py.pilot.routes import step_onto

_BOG = "noxious-bog"


def attack(now: Situation, foes: list[Figure]) -> Command | None:
    """The best thing to do from here; None if that is to close in."""
    view = now.view
    if "confused" in view.hero.stats.traits:
        return Wait(view.hero.id)
    cost = now.peril(foes)
    if retreat := _lay_bog(now, foes, cost):
        return retreat
    hard = cost * 2 > view.hero.hp or any("overreached" in foe.stats.traits for foe in foes)
    options = [*_blows(view, foes), *_casts(now, foes), *(_zaps(now) if hard else ())]
    worth, command = max(options, key=lambda option: option[0], default=(0, None))
    return _better_footing(now, foes, worth) or (command if worth > 0 else _hold_ground(view, foes))


def _blows(view: View, foes: list[Figure]) -> Iterator[tuple[int, Command]]:
    stats = view.hero.stats
    top = stats.blows[0].damage
    for foe in foes:
        if view.distance(foe.at) == 1:
            chance = melee_chance(stats.accuracy, evasion(foe.stats, foe.asleep), False)
            damage = 50 * top * top // (top + foe.stats.ac + 1) * chance // CERTAIN
            yield 1 + min(damage * 10 // stats.delay, foe.hp * 100), step_onto(view, foe.at)


def _casts(now: Situation, foes: list[Figure]) -> Iterator[tuple[int, Command]]:
    """MP is dearer when the foes' HP would outlast it."""
    view = now.view
    remaining = sum(foe.hp for foe in foes) * 100
    for spell, shot in now.shots:
        mp = 1 if shot.refunded else spell.level
        lasting = shot.worth * (view.mana.mp // mp)
        thrift = min(100, 40 + 60 * lasting // remaining) - 2 * mp
        yield shot.worth * thrift // 100, Cast(view.hero.id, spell.id, shot.aim)


def _zaps(now: Situation) -> Iterator[tuple[int, Command]]:
    view = now.view
    for letter, item in view.pack.items.items():
        kind = view.content.items[item.kind]
        if kind.charges and kind.use:
            shot = appraise(view, now.footwork.now, kind.use, device_power(view.hero.stats))
            yield shot.worth * 2 // 3, Use(view.hero.id, letter, shot.aim)


def _better_footing(now: Situation, foes: list[Figure], worth: int) -> Command | None:
    """Step first, when the foes will stay put and the cast from there is much better."""
    view = now.view
    still = now.policy.footwork and all(
        foe.asleep or "overreached" in foe.stats.traits for foe in foes
    )
    if not still or not view.book.memorised or view.distance(foes[0].at) > 5:
        return None
    shots = ((shot.worth, s.cell) for s in now.footwork.steps for _, shot in now.shots_from(s))
    best = max(shots, default=None)
    return step_onto(view, best[1]) if best and best[0] > 3 * worth else None


def _hold_ground(view: View, foes: list[Figure]) -> Command | None:
    """Let an awake foe come, unless it would rather shoot."""
    foe = foes[0]
    waiting = foe.asleep or foe.statuses or view.content.monsters[foe.kind].spells
    return Wait(view.hero.id) if not waiting and view.turn % 8 else None


def _lay_bog(now: Situation, foes: list[Figure], cost: int) -> Command | None:
    view = now.view
    hero, distance = view.hero, view.board.metric.distance
    waders = [f for f in foes if not f.asleep and "flying" not in f.stats.traits]
    waders = [f for f in waders if f.stats.resist.get("poison", 0) <= 0 and not f.marks]
    if not waders or view.distance(waders[0].at) > 3 or waders[0].kind == "hellspider":
        return None
    nearest = waders[0].at
    away = [c for c in safe_steps(view) if distance(c, nearest) > view.distance(nearest)]
    if not away:
        return None
    if "bog-trail" in hero.statuses:
        return None if view.grid[nearest].hazard else step_onto(view, away[0])
    can_bog = any(spell.id == _BOG for spell, _, _ in now.castable)
    weak = now.best_worth * 3 < 100 * sum(foe.hp for foe in waders)
    return Cast(hero.id, _BOG) if can_bog and weak and cost * 3 > hero.hp else None
