"""Generated fights with the Hellspider alone, against a hero as it usually is by then."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.hellspider import HERO_LEVELS
from crawl_py.content.origins import Kit
from crawl_py.content.terms import NEST
from crawl_py.core.errors import UserError
from crawl_py.core.rng import Rng
from crawl_py.crawl.components import Character, Mana
from crawl_py.crawl.fights import fight_ground, one_level_world
from crawl_py.crawl.hellspider.body import arrive
from crawl_py.crawl.hellspider.history import Saga, fold, new_saga
from crawl_py.crawl.hellspider.lessons import gains_from_defeat
from crawl_py.crawl.hellspider.nest import clear_ground
from crawl_py.crawl.ranks import begin_at_rank
from crawl_py.crawl.rules.combat.hit_style import style_of
from crawl_py.crawl.rules.combat.melee import MELEE
from crawl_py.crawl.rules.hero.creation import HEROES, add_character
from crawl_py.crawl.rules.hero.experience import share_xp
from crawl_py.crawl.rules.hero.growth import xp_needed
from crawl_py.crawl.rules.hero.refining import refine_at_random
from crawl_py.crawl.setup import Setup, check_setup
from crawl_py.engine.components import Blame, Who
from crawl_py.engine.events import Damaged
from crawl_py.engine.features import Place
from crawl_py.engine.level import Level
from crawl_py.engine.world import Rulebook, World
from crawl_py.geometry.point import Point
from crawl_py.trackers.events import FightEnded
from crawl_py.trackers.terms import HELLSPIDER

_DISTANCE = 3
_WEAPON_SHARE, _WAND_SHARE = 60, 6
_HER = Who(0, HELLSPIDER, HELLSPIDER, "", HELLSPIDER)


def boss_world(content: Content, setup: Setup, fight: int, *, wands: bool) -> tuple[World, int]:
    """The world before its first turn, and the hero. The game is won when she is beaten."""
    check_setup(content, setup)
    if type(fight) is not int or not 1 <= fight <= setup.nest_depth:
        raise UserError(f"her fights are from 1 to {setup.nest_depth}, not {fight!r}")
    rng, place = Rng(setup.seed, "fight"), Place(NEST, fight)
    grid, start, _ = fight_ground(content, place, 1, rng)
    post = _toward_the_middle(start, Point(grid.width // 2, grid.height // 2))
    level = Level(place, grid)
    clear_ground(content, level, post)
    grid[post] = "floor"
    world = one_level_world(content, setup, level, Rulebook(reactions=((FightEnded, _win),)))
    saga = evolve(
        new_saga(setup.hellspider, setup.nest_depth, setup.reset_weights, rng), alone=True
    )
    hero = _add_hero(world, setup, start, evolve(saga, fight=fight).row, wands=wands)
    attacks = _usual_attacks(content, content.backgrounds[setup.background].kits[NEST])
    while saga.fight < fight:
        saga = _after_a_usual_fight(content, saga, attacks, rng)
    world.keep(saga)
    begin_at_rank(world, hero, setup.rank)
    world.events.clear()
    arrive(world, saga, post, post, "ambush")
    return world, hero


def _win(world: World, event: FightEnded) -> None:
    world.end("won")


def _toward_the_middle(start: Point, middle: Point) -> Point:
    dx, dy = middle.minus(start)
    return start.plus(Point((dx > 0) - (dx < 0) or 1, (dy > 0) - (dy < 0)), _DISTANCE)


def _add_hero(world: World, setup: Setup, start: Point, row: int, *, wands: bool) -> int:
    """With the gear of its kit for the Nest, no potions or scrolls, and random refinements."""
    content, entities = world.content, world.entities
    background = content.backgrounds[setup.background]
    kit = background.kits[NEST]
    kinds = {spec: content.items[content.item(spec).kind] for spec in kit.items}
    gear = (s for s in kit.items if kinds[s].slot or (wands and kinds[s].category == "wand"))
    species, kit = content.species[setup.species], evolve(kit, items=tuple(gear))
    hero = add_character(world, setup.name, start, species, background, kit)
    if (lack := xp_needed(HERO_LEVELS[row]) - entities.get(hero, Character).xp) > 0:
        share_xp(world, HEROES, lack)
    refine_at_random(world, hero, Rng(setup.seed, "fight/refinements"))
    entities.change(hero, Mana, mp=entities.get(hero, Mana).maximum)
    return hero


def _usual_attacks(content: Content, kit: Kit) -> dict[str, int]:
    """The cause of each, with its share of her wounds: a spell's goes by its level."""
    spells = (content.spells[spell] for spell in kit.spells)
    attacks = {spell.id: spell.level**2 for spell in spells if spell.damage} or {
        MELEE: _WEAPON_SHARE
    }
    kinds = (content.items[content.item(spec).kind] for spec in kit.items)
    return attacks | {kind.id: _WAND_SHARE for kind in kinds if kind.category == "wand"}


def _after_a_usual_fight(
    content: Content, saga: Saga, attacks: Mapping[str, int], rng: Rng
) -> Saga:
    hits = (hit for cause in attacks for hit in _hits(content, cause, attacks[cause], rng))
    for event in (*hits, FightEnded(saga.fight, final=False)):
        saga = fold(saga, event)
    saga = evolve(saga, fight=saga.fight + (saga.preset.appears == "hunting"))
    for event in list(gains_from_defeat(content, saga, rng)):
        saga = fold(saga, event)
    return saga


def _hits(content: Content, cause: str, amount: int, rng: Rng) -> Iterator[Damaged]:
    """One standing, and one with a stride. A weapon strikes from beside her."""
    magic = None if cause == MELEE else content.magic(cause)
    damage, her = magic.damage if magic else None, Point(0, 0)
    cell = Point(0, min(2, magic.shape.reach(0)) if magic else 1)
    for origin in (cell, cell.plus(Point(rng.choice((-1, 1)), 0))):
        yield Damaged(
            source=None,
            target=_HER,
            target_kind=HELLSPIDER,
            at=her,
            amount=amount,
            cause=cause,
            element=damage.element if damage else "physical",
            elemental=amount * damage.share // 100 if damage else 0,
            **style_of(content, Blame(None, cause), origin, cell, her)._asdict(),
        )
