"""The choices that a solo game starts from."""

from pathlib import Path
from typing import ClassVar

from crawl_py.content.catalogue import Content
from crawl_py.content.loading import load_content, load_unchecked_content
from crawl_py.core.errors import UserError, unknown
from crawl_py.core.records import frozen
from crawl_py.core.rng import check_seed
from crawl_py.core.words import checked_name
from crawl_py.crawl.bones.record import Bones
from crawl_py.crawl.hellspider.history import NEST_DEPTHS
from crawl_py.crawl.hellspider.presets import PRESETS
from crawl_py.crawl.route.drawing import draw_route
from crawl_py.crawl.route.model import Route

STARTS = {
    "dungeon": "The whole game: the Dungeon, a fork in the way, and the Nest.",
    "nest": "Begin at the Nest, equipped and at level 14. About 20 minutes.",
}


@frozen(kw_only=True)
class Setup:
    """With the commands given, this decides a whole game."""

    mode: ClassVar[str] = "crawl"

    name: str = "Hero"
    species: str = "human"
    background: str = "conjurer"
    seed: int = 0
    is_seed_chosen: bool = False  # By the player, who may so have known what was coming.
    start: str = "dungeon"
    hellspider: str = "adaptive"
    nest_depth: int = 5
    reset_weights: bool = False  # Whether her attack forgets between fights.
    rank: int = 0  # Of difficulty. Only the screens ask whether a win has unlocked it.
    content: tuple[str, ...] = ()  # Folders of the user's own content.
    skips_checks: bool = False  # For a game begun before its content had to pass `content/checks`.
    bones: tuple[Bones, ...] = ()  # The dead whose ghosts haunt it.


def content_for(setup: Setup) -> Content:
    load = load_unchecked_content if setup.skips_checks else load_content
    return load(*map(Path, setup.content))


def check_setup(content: Content, setup: Setup) -> None:
    checked_name(setup.name)
    for what, word, choices in (
        ("species", setup.species, content.species),
        ("background", setup.background, content.backgrounds),
        ("start", setup.start, STARTS),
        ("Hellspider preset", setup.hellspider, PRESETS),
    ):
        if word not in choices:
            raise UserError(unknown(what, word, choices))
    check_seed(setup.seed)
    if type(setup.rank) is not int or not 0 <= setup.rank <= content.top_rank:
        raise UserError(f"a rank is from 0 to {content.top_rank}, not {setup.rank!r}")
    if setup.nest_depth not in NEST_DEPTHS:
        low, high = NEST_DEPTHS[0], NEST_DEPTHS[-1]
        raise UserError(f"the Nest has {low} to {high} levels, not {setup.nest_depth}")


def route_of(content: Content, setup: Setup) -> Route:
    """That of a new game. One in play has its own: see `route_in`."""
    return draw_route(content, setup.seed, setup.start, setup.nest_depth)
