"""Whom an effect falls on, whether it would do anything, and with what odds."""

from fractions import Fraction
from math import prod
from typing import assert_never

from crawl_py.delve.dice import Check
from crawl_py.delve.rules import injuries, stats
from crawl_py.delve.rules.play import Play, chance_of
from crawl_py.delve.state import Hero
from crawl_py.delve.tables import effects as fx
from crawl_py.delve.tables.rolls import Table
from crawl_py.delve.tiers import EXPERT
from crawl_py.delve.view import Odds

NO_USE = "it would do nothing now"


def candidates(play: Play, effect: fx.HeroEffect, actor: Hero | None) -> list[Hero]:
    """The heroes whom the effect's `who` allows, before any is picked at random."""
    line = play.line
    match effect.who:
        case "hero" if actor:
            return [actor] if actor.alive else []
        case "first":
            return line[:1]
        case "last":
            return line[-1:]
        case "front":
            return line[: stats.ABREAST]
        case "rear":
            return line[-stats.ABREAST :]
        case "neediest":
            needy = (hero for hero in line if affects(play, effect, hero))
            return sorted(needy, key=lambda h: (h.retainer, h.life / stats.max_life(play, h)))[:1]
        case "hero" | "random" | "all":
            return line


def is_personal(effects: fx.Effects) -> bool:
    """Whether it matters which hero sets these off."""
    return any(isinstance(effect, fx.OnHeroes) and effect.who == "hero" for effect in effects)


def is_random(effect: fx.OnHeroes, actor: Hero | None) -> bool:
    return effect.who == "random" or (effect.who == "hero" and not actor)


def chosen(play: Play, effect: fx.HeroEffect, actor: Hero | None) -> list[Hero]:
    heroes = candidates(play, effect, actor)
    return [play.rng.choice(heroes)] if heroes and is_random(effect, actor) else heroes


def affects(play: Play, effect: fx.HeroEffect, hero: Hero) -> bool:
    match effect:
        case fx.Heal():
            return hero.life < stats.max_life(play, hero)
        case fx.Soothe():
            return hero.madness > 0
        case fx.Refresh():
            return hero.spent.get("slots", 0) > 0
        case fx.Give():
            return injuries.can_catch(play, hero, effect.condition)
        case fx.Cure():
            return any(key in hero.conditions for key in effect.conditions)
        case fx.Drag():
            return not hero.retainer and hero is not play.line[0]
        case fx.Hurt() | fx.Madden() | fx.Sap() | fx.Drain() | fx.Save():
            return True
    assert_never(effect)


def would_act(play: Play, effects: fx.Effects, actor: Hero | None) -> bool:
    """Whether any would change something. A spell, item or service is barred if none would."""
    return any(_would_act(play, effect, actor) for effect in effects)


def _would_act(play: Play, effect: fx.Effect, actor: Hero | None) -> bool:
    match effect:
        case fx.OnHeroes():
            return any(affects(play, effect, hero) for hero in candidates(play, effect, actor))
        case fx.Blast():
            return can_blast(play, effect)
        case fx.Escape():
            return play.fight is not None
        case fx.Chance():
            return would_act(play, effect.then, actor)
        case fx.Do():
            return would_act(play, play.place.scripts[effect.script], actor)
        case fx.Gain() | fx.Lose() | fx.Learn() | fx.Quest() | fx.Roll() | fx.When() | fx.Rally():
            return True
        case fx.Meet() | fx.Trap() | fx.Door() | fx.Find() | fx.Enter() | fx.Mark() | fx.Weaken():
            return True
    assert_never(effect)


def can_blast(play: Play, blast: fx.Blast) -> bool:
    if not play.fight or play.fight.foe.beaten:
        return False
    if blast.element in play.kind(play.fight.foe).immune:
        return False
    tags = set(stats.scene_tags(play))
    if blast.element == "sleep" and not tags.isdisjoint(("undead", "mindless", "final")):
        return False
    return not blast.only or not tags.isdisjoint(blast.only)


def blast_check(play: Play, blast: fx.Blast, caster: Hero) -> Check:
    assert play.fight
    return stats.check(play, caster, "cast", play.fight.foe.level, blast.element)


def cure_check(healer: Hero, level: int) -> Check:
    return Check(EXPERT.die, healer.level, level)


def save_level(play: Play, save: fx.Save) -> int:
    return save.level if save.fixed else stats.hazard_level(play, save.level)


def table_odds(table: Table, add: int = 0) -> tuple[Odds, ...]:
    both = Odds("good", table.odds("good", add)), Odds("bad", table.odds("bad", add))
    return tuple(odds for odds in both if odds.chance)


def odds_of(
    play: Play, effects: fx.Effects, actor: Hero | None, healer: Hero | None = None
) -> tuple[Odds, ...]:
    """The odds of the first roll that these effects call for."""
    for effect in effects:
        if not _would_act(play, effect, actor):
            continue
        match effect:
            case fx.Blast() if actor:
                return chance_of("works", blast_check(play, effect, actor).odds)
            case fx.Cure(level=int(level)) if actor:
                return chance_of("cures", cure_check(healer or actor, level).odds)
            case fx.Save():
                return _save_odds(play, effect, actor)
            case fx.Roll():
                return table_odds(play.place.tables[effect.table], effect.add)
            case fx.Chance():
                return chance_of(effect.name.lower(), Fraction(effect.in_six, 6))
            case fx.Do():
                return odds_of(play, play.place.scripts[effect.script], actor)
    return ()


def _save_odds(play: Play, save: fx.Save, actor: Hero | None) -> tuple[Odds, ...]:
    heroes, level = candidates(play, save, actor), save_level(play, save)
    checks = [injuries.save_check(play, hero, save.hazard, level) for hero in heroes]
    each = [check.odds if check else Fraction(1) for check in checks]
    if is_random(save, actor):
        return chance_of("saves", sum(each, Fraction()) / len(each))
    return chance_of("all save" if len(each) > 1 else "saves", prod(each, start=Fraction(1)))
