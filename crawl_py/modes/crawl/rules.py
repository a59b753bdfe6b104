"""The solo game's rules, assembled from the shared parts."""

from collections.abc import Callable

from crawl_py.ai.rulebook import MONSTERS
from crawl_py.content.catalogue import Content
from crawl_py.engine.commands import Abandon, TakeStairs
from crawl_py.engine.features import Place
from crawl_py.engine.level import Level
from crawl_py.engine.preferring import PREFERENCES
from crawl_py.engine.relettering import RELETTERING
from crawl_py.engine.rulebook import ENGINE
from crawl_py.engine.schedulers import EnergyScheduler
from crawl_py.engine.world import Rulebook, Rules, World
from crawl_py.geometry.point import SQUARE
from crawl_py.hellspider.rulebook import HELLSPIDER_RULES
from crawl_py.magic.faith import FAITH
from crawl_py.magic.rulebook import MAGIC
from crawl_py.magic.striking import STRIKING
from crawl_py.modes.crawl.climb import climb
from crawl_py.modes.crawl.clock import CLOCK
from crawl_py.modes.crawl.shops import SHOPS


def crawl_rules(content: Content, build_level: Callable[[World, Place], Level]) -> Rules:
    endings = Rulebook(handlers={TakeStairs: climb, Abandon: _abandon})
    # She comes first, so that she stirs before a hero can pick up the false rune.
    book = HELLSPIDER_RULES + ENGINE + MAGIC + FAITH + SHOPS + STRIKING + CLOCK + MONSTERS + endings
    book += PREFERENCES + RELETTERING
    scheduler = EnergyScheduler()
    return Rules(
        content=content, metric=SQUARE, scheduler=scheduler, book=book, build_level=build_level
    )


def _abandon(world: World, command: Abandon) -> int:
    world.end("abandoned")
    return 0
