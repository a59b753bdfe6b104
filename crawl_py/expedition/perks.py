"""What a hero's stats, levels, gear and skills add up to, and the words for it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from crawl_py.core.recorded_tables import cached_by_tables
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Member
from crawl_py.expedition.tables import Gear, Hero, Perk, Perks, Skill, When
from crawl_py.expedition.tactics.talents import talents

_PERKS: Mapping[Perk, str] = {
    "health": "{:+} health",
    "power": "{:+}% damage",
    "damage": "{:+} damage",
    "guard": "{:+}% defence",
    "speed": "{:+} speed",
    "vision": "{:+} vision",
    "regen": "{:+} health a round",
    "wits": "{:+} wits",
    "repair": "{:+} repair",
    "turrets": "{:+}% to the room's minor modules",
    "haggle": "{}% off at merchants",
    "thrift": "{}% off healing",
    "quiet": "{}% less unrest from doors",
    "food": "{:+} Food a door",
    "industry": "{:+} Industry a door",
    "dust": "{:+} Dust a door",
}
_WHEN: Mapping[When, str] = {
    "always": "",
    "with-faction": " in a room with another of the faction",
    "alone": " when alone in a room",
    "wounded": " at half health or less",
    "unhurt": " at full health",
    "dark": " in a dark room",
    "powered": " in a powered room",
    "bearing": " while bearing the crystal",
    "carry": " once the crystal is lifted",
}


def skills_of(member: Member) -> tuple[Skill, ...]:
    """Those of the faction, of the levels reached, and of the gear worn."""
    return _skills(member.hero, member.level, tuple(member.gear.values()))


def lasting_perks(member: Member) -> Perks:
    """Those that hold wherever the hero is. Every perk has an entry."""
    return _lasting(member.hero, member.level, tuple(member.gear.values()))


def situational_skills(member: Member, facts: Collection[When]) -> Iterator[Skill]:
    """The skills that act now, and that `lasting_perks` leaves out."""
    for skill in skills_of(member):
        if skill.recharge:
            if skill.id in member.surging:
                yield skill
        elif not _is_lasting(skill) and (skill.when == "always" or skill.when in facts):
            yield skill


def _is_lasting(skill: Skill) -> bool:
    return skill.when == "always" and not skill.shared and not skill.recharge


@cached_by_tables(64)
def _skills(hero_id: str, level: int, worn: tuple[str, ...]) -> tuple[Skill, ...]:
    data = catalogue()
    hero = data.heroes[hero_id]
    skills = (
        data.factions[hero.faction].skill,
        *(skill for skill, opens_at in hero.skills.items() if opens_at <= level),
        *(data.gear[gear].skill for gear in sorted(worn)),
    )
    return tuple(data.skills[skill] for skill in dict.fromkeys(skills) if skill)


@cached_by_tables(64)
def _lasting(hero_id: str, level: int, worn: tuple[str, ...]) -> Perks:
    data = catalogue()
    hero = data.heroes[hero_id]
    total = Counter(hero.stats)
    for growth in data.factions[hero.faction].growth:
        for _ in range(growth.first, min(level, growth.last) + 1):
            total.update(growth.perks)
    for gear in worn:
        total.update(data.gear[gear].perks)
    for skill in filter(_is_lasting, _skills(hero_id, level, worn)):
        total.update(skill.perks)
    return {perk: total[perk] for perk in _PERKS}


def perks_text(perks: Perks) -> str:
    return ", ".join(_PERKS[perk].format(amount) for perk, amount in perks.items() if amount)


def skill_text(skill: Skill) -> str:
    if skill.inflicts:
        effect = f"foes within {catalogue().economy.skill_reach}, but no boss, are {skill.inflicts}"
    else:
        effect = f"heals {skill.mends}%" if skill.mends else perks_text(skill.perks)
        effect += " to all heroes in the room" if skill.shared else _WHEN[skill.when]
    effect += f" for {skill.rounds} rounds" if skill.rounds else ""
    if skill.recharge:
        return f"by order, {effect}; ready again in {skill.recharge} doors"
    return effect


def talent_text(hero: Hero) -> str:
    """Nothing, for a hero in the replay of an older release."""
    talent = talents().get(hero.talent)
    return f"{talent.name}: {talent.first.text}" if talent else ""


def gear_text(gear: Gear) -> str:
    skill = catalogue().skills.get(gear.skill or "")
    return f"{skill.name}: {skill_text(skill)}" if skill else perks_text(gear.perks)
