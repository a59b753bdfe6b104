"""A new solo game."""

from collections.abc import Callable
from functools import partial
from itertools import count

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.terms import NEST
from crawl_py.core.rng import Rng
from crawl_py.crawl.bones.vaults import build_haunted_level
from crawl_py.crawl.hellspider.history import new_saga
from crawl_py.crawl.hellspider.nest import prepare_nest_level
from crawl_py.crawl.hellspider.presets import PRESETS
from crawl_py.crawl.levels.builder import build_level
from crawl_py.crawl.ranks import begin_at_rank, rank_rules
from crawl_py.crawl.route.drawing import route_in
from crawl_py.crawl.route.model import Route
from crawl_py.crawl.rulebook import crawl_rules
from crawl_py.crawl.rules.dungeon.clearing import CLEARING
from crawl_py.crawl.rules.dungeon.resting import RESTING
from crawl_py.crawl.rules.hero.creation import add_character
from crawl_py.crawl.rules.hero.refining import draw_offer
from crawl_py.crawl.rules.items.artefacts import claim_at_start
from crawl_py.crawl.setup import Setup, check_setup, route_of
from crawl_py.engine.features import Place
from crawl_py.engine.level import Level
from crawl_py.engine.world import Rules, World


def rules_for(content: Content, setup: Setup) -> Rules:
    check_setup(content, setup)
    rules = crawl_rules(content, partial(_next_level, setup))
    # A scene or a generated fight has no lulls to shorten.
    return evolve(rules, book=rules.book + RESTING + CLEARING + rank_rules(content, setup.rank))


def _next_level(setup: Setup, world: World, place: Place) -> Level:
    return new_level(world.content, setup, route_in(world), place, world.new_id)


def new_level(
    content: Content, setup: Setup, route: Route, place: Place, new_id: Callable[[], int]
) -> Level:
    if bones := next((b for b in setup.bones if b.place == place and b.fits(content)), None):
        level = build_haunted_level(content, setup.seed, route, bones, new_id)
    else:
        level = build_level(content, setup.seed, route, place, new_id)
    if place.branch == NEST:
        rng = Rng(setup.seed, f"hellspider/{place.depth}")
        prepare_nest_level(content, level, PRESETS[setup.hellspider], setup.nest_depth, rng, new_id)
    return level


def new_world(content: Content, setup: Setup) -> tuple[World, int]:
    """The world before its first turn, and the hero."""
    rules, route, ids = rules_for(content, setup), route_of(content, setup), count(1)
    level = new_level(content, setup, route, route.places[0], ids.__next__)
    world = World(rules, setup.seed, Rng(setup.seed, "play"), level, last_id=next(ids) - 1)
    world.keep(route)
    brands = Rng(setup.seed, "hellspider/brands")
    world.keep(new_saga(setup.hellspider, setup.nest_depth, setup.reset_weights, brands))
    way_out = next(cell for cell, link in level.links.items() if link.to is None)
    species, background = content.species[setup.species], content.backgrounds[setup.background]
    kit = background.kits[setup.start]
    hero = add_character(world, setup.name, way_out, species, background, kit)
    begin_at_rank(world, hero, setup.rank)
    draw_offer(world, hero)
    claim_at_start(world, hero)
    return world, hero
