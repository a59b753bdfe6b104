"""Gaining XP, levels and skills."""

from typing import get_args

from crawl_py.content.terms import Skill
from crawl_py.crawl.commands import SetSkillTarget, SetTraining, Train
from crawl_py.crawl.components import Character, Inventory, Skills
from crawl_py.crawl.events import LevelGained, SkillRose, SkillTargetReached, SpellCast
from crawl_py.crawl.rules.hero import growth
from crawl_py.crawl.rules.hero.creation import refresh
from crawl_py.crawl.rules.hero.stats import wielded
from crawl_py.engine.commands import Refusal
from crawl_py.engine.creatures import heroes, who
from crawl_py.engine.events import Damaged, Missed
from crawl_py.engine.world import World

FOCUSED = 2
# A warrior spreads the same points over fewer skills than a caster, so these learn more slowly.
_ARMS = ("fighting", "short-blades", "long-blades", "axes", "maces", "polearms", "bows", "armour")
_ARMS_PERCENT = 66


def share_xp(world: World, side: str, xp: int) -> None:
    learners = [hero for hero in heroes(world, side) if world.entities.has(hero, Skills)]
    for hero in learners:
        if hero not in world.dying:
            _gain(world, hero, -(-xp // len(learners)))


def _gain(world: World, hero: int, xp: int) -> None:
    before = world.entities.get(hero, Character)
    total = before.xp + xp
    world.entities.change(hero, Character, xp=total, level=growth.level_for(total))
    earned = growth.skill_points_earned(total) - growth.skill_points_earned(before.xp)
    _practise(world, hero, earned)
    refresh(world, hero)
    for level in range(before.level + 1, growth.level_for(total) + 1):
        world.emit(LevelGained(who(world, hero), level))


def _practise(world: World, hero: int, earned: int) -> None:
    skills = world.entities.get(hero, Skills)
    species = world.content.species[world.entities.get(hero, Character).species]
    points, weights = dict(skills.points), growth.shares(skills)
    for skill, weight in weights.items():
        before, speed = points.get(skill, 0), 5 + species.aptitude(skill)
        speed *= _ARMS_PERCENT if skill in _ARMS else 100
        gained = world.rng.divide(earned * weight * speed, 500 * sum(weights.values()))
        points[skill] = before + gained
        if (level := growth.skill_tenths(points[skill]) // 10) > growth.skill_tenths(before) // 10:
            world.emit(SkillRose(who(world, hero), skill, level))
    world.entities.change(hero, Skills, points=points)
    for skill, target in skills.targets.items():
        if points.get(skill, 0) >= growth.points_for(target):
            _reach_target(world, hero, skill)


def _reach_target(world: World, hero: int, skill: Skill) -> None:
    skills = world.entities.get(hero, Skills)
    training = {**skills.training, skill: 0}
    is_last = not any(training.values())
    targets = {other: level for other, level in skills.targets.items() if other != skill}
    world.entities.change(
        hero, Skills, targets=targets, training=skills.training if is_last else training
    )
    world.emit(SkillTargetReached(who(world, hero), skill, is_last))


def set_skill_target(world: World, command: SetSkillTarget) -> int:
    skill, level, skills = command.skill, command.level, world.entities.find(command.actor, Skills)
    if skills is None or skill not in get_args(Skill):
        raise Refusal("You cannot train like that. m shows what you can train.")
    targets = {other: target for other, target in skills.targets.items() if other != skill}
    training = skills.training
    if level:
        reached = growth.skill_tenths(skills.points.get(skill, 0)) // 10
        if not reached < level <= growth.TOP_LEVEL:
            raise Refusal(
                f"A target is above your level, {reached}, and at most {growth.TOP_LEVEL}."
            )
        targets[skill], training = level, {**training, skill: training.get(skill) or 1}
    world.entities.change(command.actor, Skills, targets=targets, training=training)
    return 0


def start_training(world: World, hero: int, *wanted: Skill) -> None:
    """Turn on skills that the hero has just found a use for, unless they were turned off."""
    if skills := world.entities.find(hero, Skills):
        training = {**skills.training, **{s: skills.training.get(s, 1) for s in wanted}}
        world.entities.change(hero, Skills, training=training)


def train(world: World, command: Train) -> int:
    skills = world.entities.find(command.actor, Skills)
    if skills is None or not 0 <= command.weight <= FOCUSED:
        raise Refusal("You cannot train like that. m shows what you can train.")
    training = {**skills.training, command.skill: command.weight}
    if not any(training.values()):
        raise Refusal("You must train at least one skill. Turn another on first.")
    world.entities.change(command.actor, Skills, training=training)
    return 0


def set_training(world: World, command: SetTraining) -> int:
    if not world.entities.has(command.actor, Skills):
        raise Refusal("You cannot train like that. m shows what you can train.")
    world.entities.change(command.actor, Skills, automatic=command.automatic)
    return 0


def note_practice(world: World, event: SpellCast | Damaged | Missed) -> None:
    """Casting, striking and being struck at all count as using a skill."""
    if isinstance(event, SpellCast):
        _use(world, event.actor.id, ("spellcasting", *world.content.spells[event.spell].schools))
    elif event.cause in ("melee", "shot"):
        _use(world, event.target.id, ("dodging", "armour"))
        if event.source and (pack := world.entities.find(event.source.id, Inventory)):
            _use(world, event.source.id, ("fighting", wielded(world.content, pack)[1].skill))


def _use(world: World, hero: int, used: tuple[Skill, ...]) -> None:
    if skills := world.entities.find(hero, Skills):
        world.entities.change(hero, Skills, practice=growth.practised(skills.practice, used))
