"""A hero's stats: the perks of class, traits, skills, gear, conditions, place and foe, summed."""

from crawl_py.delve.dice import Check
from crawl_py.delve.rules.play import Play
from crawl_py.delve.state import Hero
from crawl_py.delve.tables.schema import PerkSource
from crawl_py.delve.tables.terms import Pool, Stat, Tag
from crawl_py.delve.tiers import TIERS

ABREAST = 2  # How many can fight side by side in a corridor.


def bonus(play: Play, hero: Hero, stat: Stat, *tags: Tag) -> int:
    """The sum of the perks that apply, given `tags` and those of the hero, tile and foe."""
    total, holding = 0, None
    for source in _perk_sources(play, hero):
        for perk in source.perks:
            if perk.stat != stat:
                continue
            if perk.when or perk.unless:
                holding = holding or {*tags, *scene_tags(play), *_hero_tags(play, hero, stat)}
                if not holding.isdisjoint(perk.unless):
                    continue
                if perk.when and holding.isdisjoint(perk.when):
                    continue
            total += perk.size(hero.level)
    return total


def party_bonus(play: Play, stat: Stat) -> int:
    return max((bonus(play, hero, stat) for hero in play.line), default=0)


def check(play: Play, hero: Hero, stat: Stat, level: int, *tags: Tag, add: int = 0) -> Check:
    decider = deciding_condition(play, hero, stat)
    if stat in ("attack", "defence", "cast"):
        add -= gloom(play)
    return Check(
        hero.tier.die,
        bonus(play, hero, stat, *tags) + add,
        level,
        fumbles=stat == "defence",
        decided=not play.content.conditions[decider].bad if decider else None,
    )


def gloom(play: Play) -> int:
    """What the place takes off rolls against a foe. A final boss is a match without it."""
    fight = play.fight if any(play.place.gloom) else None
    return play.paced(play.place.gloom) if fight and not fight.foe.final else 0


def deciding_condition(play: Play, hero: Hero, stat: Stat) -> str | None:
    """The condition, if any, that settles the hero's next roll of this kind."""
    conditions = play.content.conditions
    return next((key for key in hero.conditions if stat in conditions[key].decides), None)


def panache_spent(play: Play, hero: Hero, stat: Stat) -> int:
    """The Panache that the hero would spend on this roll."""
    if not hero.panache or hero.stance != stat:
        return 0
    return min(hero.panache, 1 + bonus(play, hero, "blade-dance"))


def hazard_level(play: Play, level: int) -> int:
    """Traps, doors and saves keep pace with the party's die."""
    return level + play.tier.number - 1


def max_life(play: Play, hero: Hero) -> int:
    return max(1, play.content.calling(hero.calling).life + hero.level + bonus(play, hero, "life"))


def is_badly_hurt(play: Play, hero: Hero) -> bool:
    return 2 * hero.life <= max_life(play, hero)


def sanity(play: Play, hero: Hero) -> int:
    return hero.level + bonus(play, hero, "sanity")


def left_in(play: Play, hero: Hero, pool: Pool) -> int:
    return max(0, bonus(play, hero, pool) - hero.spent.get(pool, 0))


def luck_left(play: Play) -> int:
    return sum(left_in(play, hero, "luck") for hero in play.line)


def spend(hero: Hero, pool: Pool, amount: int = 1) -> None:
    hero.spent[pool] = hero.spent.get(pool, 0) + amount


def powers(play: Play, hero: Hero) -> list[str]:
    content = play.content
    talents = [*(content.traits[t] for t in hero.traits), *(content.skills[s] for s in hero.skills)]
    taught = (power for talent in talents for power in talent.powers)
    return list(dict.fromkeys([*content.calling(hero.calling).powers, *taught]))


def hindrance(play: Play, hero: Hero) -> str | None:
    hinders = (play.content.conditions[key].hinders for key in hero.conditions)
    return min(filter(None, hinders), default=None)  # "helpless" sorts first, and so wins.


def scene_tags(play: Play) -> list[Tag]:
    """The tags of the party's tier, the tile and the foe, which perks and effects test."""
    ranks: tuple[Tag, ...] = ("expert", "heroic", "legendary")
    tags = list(ranks[: TIERS.index(play.tier)])
    if play.campaign.dungeon:
        tags.append("corridor" if play.tile.is_corridor else "room")
        if play.tile.is_wide:
            tags.append("wide")
    if fight := play.fight:
        kind = play.kind(fight.foe)
        tags += [kind.rank, "minor" if kind.minor else "major", *kind.tags]
        holds: dict[Tag, bool] = {
            "final": fight.foe.final,
            "first-round": fight.round == 1,
            "outnumbered": kind.minor and fight.foe.left > len(play.line),
        }
        tags += [tag for tag, is_so in holds.items() if is_so]
    return tags


def _hero_tags(play: Play, hero: Hero, stat: Stat) -> list[Tag]:
    tags: list[Tag] = ["front" if hero.id in [h.id for h in play.line[:ABREAST]] else "rear"]
    if play.content.calling(hero.calling).nimble:
        tags.append("nimble")
    if stat != "life" and is_badly_hurt(play, hero):
        tags.append("wounded")
    return tags


def _perk_sources(play: Play, hero: Hero) -> list[PerkSource]:
    content = play.content
    sources: list[PerkSource] = [content.calling(hero.calling)]
    sources += map(content.traits.__getitem__, hero.traits)
    sources += map(content.skills.__getitem__, hero.skills)
    sources += map(content.items.__getitem__, hero.gear.values())
    sources += map(content.conditions.__getitem__, hero.conditions)
    if dungeon := play.campaign.dungeon:
        sources.append(play.place)
        if dungeon.zone:
            sources.append(play.place.zones[dungeon.zone])
        if fight := play.fight:
            sources.append(play.kind(fight.foe))
    return sources
