"""Spending XP rolls on levels, skills and entry to a tier."""

from collections.abc import Iterator
from functools import partial

from crawl_py.core.words import counted
from crawl_py.delve.dice import Check
from crawl_py.delve.rules import pack, stats
from crawl_py.delve.rules.play import Offer, Play, chance_of
from crawl_py.delve.state import Hero
from crawl_py.delve.tiers import TIERS, Tier


def offers(play: Play) -> Iterator[Offer]:
    if not (rolls := play.campaign.xp_rolls):
        return
    menu = ("t", f"Train ({counted(rolls, 'XP roll')})")
    for hero in play.heroes:
        check = _check(play, hero, hero.tier.level_bonus)
        top = "there is none" if hero.tier is TIERS[-1] else "that takes a new tier, bought in town"
        yield Offer(
            "level",
            f"{hero.name}: rise to level {hero.level + 1}",
            partial(_train, play, hero, check, None),
            play.key_of(hero),
            hero=hero,
            odds=chance_of("succeeds", check.odds),
            note="A level adds 1 Life, and to most of a class's bonuses.",
            menu=(menu,),
            barred=top if hero.level >= hero.tier.top_level else "",
        )
    for hero in play.heroes:
        for key, skill in play.content.skills.items():
            bonus = hero.tier.skill_bonus.get(skill.tier)
            if bonus is not None and skill.suits(hero.calling) and key not in hero.skills:
                check = _check(play, hero, bonus)
                yield Offer(
                    "skill",
                    f"{skill.name} ({TIERS[skill.tier - 1].name})",
                    partial(_train, play, hero, check, key),
                    subject=key,
                    hero=hero,
                    odds=chance_of("succeeds", check.odds),
                    note=skill.text,
                    menu=(menu, ("", f"{hero.name}: learn a skill")),
                )


def entry_offers(play: Play) -> Iterator[Offer]:
    for hero in play.heroes:
        if hero.level < hero.tier.top_level or hero.tier is TIERS[-1]:
            continue
        tier = TIERS[hero.tier.number]
        cost = f"{tier.entry_rolls} XP rolls and {tier.entry_gold} gold"
        has_rolls = play.campaign.xp_rolls >= tier.entry_rolls
        can_pay = has_rolls and pack.can_pay(play, "gold", tier.entry_gold)
        yield Offer(
            "tier",
            f"{hero.name}: {tier.name} ({cost})",
            partial(_enter_tier, play, hero, tier),
            hero=hero,
            note=f"Roll d{tier.die.sides}, and rise as far as level {tier.top_level}.",
            menu=(("i", "Enter a higher tier"),),
            barred="" if can_pay else f"it takes {cost}",
        )


def _check(play: Play, hero: Hero, bonus: int) -> Check:
    return hero.tier.xp_check(hero.level, bonus + stats.bonus(play, hero, "learning"))


def _train(play: Play, hero: Hero, check: Check, skill: str | None) -> None:
    play.campaign.xp_rolls -= 1
    throw, before = check.roll(play.rng), stats.max_life(play, hero)
    outcome = "success" if throw.success else "nothing learnt"
    play.show(throw, hero, "trains", outcome, goal=f"to beat {hero.level}")
    if not throw.success:
        return
    if skill:
        hero.skills.append(skill)
        play.record("skill", f"{hero.name} learns {play.content.skills[skill].name}.", "good")
    else:
        hero.level += 1
        play.record("xl", f"{hero.name} reaches level {hero.level}.", "good")
    hero.life += stats.max_life(play, hero) - before


def _enter_tier(play: Play, hero: Hero, tier: Tier) -> None:
    play.campaign.xp_rolls -= tier.entry_rolls
    pack.pay_out(play, "gold", tier.entry_gold)
    hero.entered = tier.number
    play.record("tier", f"{hero.name} is now {tier.name}, and rolls d{tier.die.sides}.")
