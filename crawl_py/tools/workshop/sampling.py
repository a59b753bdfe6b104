"""Casting each of several spells at the same moment of one generated fight."""

from collections.abc import Collection, Sequence

from attrs import evolve

from crawl_py.content.magic import Spell
from crawl_py.core.records import frozen
from crawl_py.crawl.making_views import view_of
from crawl_py.crawl.rules.combat.poison import cure_poison
from crawl_py.crawl.setup import Setup, content_for
from crawl_py.engine.components import TURN, Health
from crawl_py.engine.statuses import active, end_status
from crawl_py.engine.step import settle
from crawl_py.engine.world import World
from crawl_py.tools.workshop.choosing import choose_cast
from crawl_py.tools.workshop.staging import Needs, Setting, meet_needs, memorise_first, new_fight
from crawl_py.tools.workshop.trial import Tally, Trial

_LONGEST_APPROACH = 4


@frozen
class Fight:
    """Only the `judged` spells are also cast at deathless foes."""

    setup: Setup
    setting: Setting
    spells: Sequence[str]
    judged: Collection[str]
    refinements: tuple[str, ...] = ()


@frozen
class Sample:
    """A spell in one fight. With nothing to cast it at, the turn goes by and no MP is spent."""

    by_cell: tuple[int, ...]
    tally: Tally | None = None
    deathless: Tally | None = None
    turns: float = 1
    mp: int = 0
    spared: int = 0
    is_stride: bool = False


def sample_fight(fight: Fight) -> dict[str, Sample]:
    content = content_for(fight.setup).refined(fight.refinements)
    world, hero = new_fight(content, fight.setup, fight.setting, fight.refinements)
    world = _after_approach(world, hero, 1 + fight.setup.seed % _LONGEST_APPROACH)
    staged: dict[Needs, tuple[World, int]] = {}  # With what the caster suffers if it casts nothing.
    samples = {}
    for spell in map(content.spells.__getitem__, fight.spells):
        if (needs := Needs.of(content, spell)) not in staged:
            meet_needs(ready := world.copy(), hero, needs)
            (control := Trial(ready, hero, needs.follow_up)).run()
            staged[needs] = ready, control.tally.suffered
        samples[spell.id] = _sample(*staged[needs], hero, spell, needs, spell.id in fight.judged)
    return samples


def _after_approach(world: World, hero: int, turns: int) -> World:
    """The caster has waited, and is free to cast. It has half its HP, so that healing can show."""
    settle(world)
    (approach := Trial(world, hero)).run(turns=turns)
    later = approach.world
    later.rules = world.rules
    for status in active(later, hero):
        end_status(later, hero, status.id)
    cure_poison(later, hero)
    later.entities.change(hero, Health, hp=later.entities.get(hero, Health).maximum // 2)
    return later


def _sample(
    ready: World, usual_wounds: int, hero: int, spell: Spell, needs: Needs, is_judged: bool
) -> Sample:
    memorise_first(world := ready.copy(), hero, spell)
    choice = choose_cast(view_of(world, hero), spell)
    cast, trial = choice.cast, Trial(world, hero, needs.follow_up)
    if cast is None or not trial.run(cast.command):
        return Sample(choice.by_cell)
    repeats = min(spell.repeats, max(0, trial.tally.shots - 1))
    sample = Sample(
        choice.by_cell,
        trial.tally,
        turns=cast.aut / TURN + repeats,
        mp=cast.mp - cast.echo + repeats,
        spared=usual_wounds - trial.tally.suffered,
        is_stride=cast.to != world.at(hero),
    )
    if is_judged:
        (uncapped := Trial(world, hero, needs.follow_up, deathless=True)).run(cast.command)
        return evolve(sample, deathless=uncapped.tally)
    return sample
