"""The solo game's rules, assembled from the shared parts."""

from collections.abc import Callable

from crawl_py.content.catalogue import Content
from crawl_py.crawl.bones.seals import PLAYER_GHOSTS
from crawl_py.crawl.commands import TakeStairs
from crawl_py.crawl.gods.worship import FAITH
from crawl_py.crawl.hellspider.rulebook import HELLSPIDER_RULES
from crawl_py.crawl.magic.follow_through import FOLLOWING_THROUGH
from crawl_py.crawl.magic.rulebook import MAGIC
from crawl_py.crawl.magic.striking import STRIKING
from crawl_py.crawl.monsters.rulebook import MONSTERS
from crawl_py.crawl.rules.combat.death import remove_dead
from crawl_py.crawl.rules.dungeon.clock import CLOCK
from crawl_py.crawl.rules.dungeon.escape import climb
from crawl_py.crawl.rules.dungeon.forks import FORKS
from crawl_py.crawl.rules.dungeon.perception import perceive
from crawl_py.crawl.rules.dungeon.portals import PORTALS
from crawl_py.crawl.rules.dungeon.restless_ground import RESTLESS_GROUND
from crawl_py.crawl.rules.dungeon.shifts import SHIFTS
from crawl_py.crawl.rules.hero.refining import REFINING
from crawl_py.crawl.rules.hero.setting_preferences import PREFERENCES
from crawl_py.crawl.rules.items.acquirement import ACQUIREMENT
from crawl_py.crawl.rules.items.artefacts import ARTEFACTS
from crawl_py.crawl.rules.items.shops import SHOPS
from crawl_py.crawl.rules.items.taking_prizes import PRIZES
from crawl_py.crawl.rules.rulebook import BASIC_RULES
from crawl_py.engine.commands import Abandon
from crawl_py.engine.features import Place
from crawl_py.engine.level import Level
from crawl_py.engine.schedulers import EnergyScheduler
from crawl_py.engine.world import Rulebook, Rules, World
from crawl_py.geometry.point import SQUARE


def crawl_rules(content: Content, build_level: Callable[[World, Place], Level]) -> Rules:
    endings = Rulebook(handlers={TakeStairs: climb, Abandon: _abandon}, replaces=(TakeStairs,))
    # She comes first, so that she stirs before a hero can pick up the false rune.
    book = HELLSPIDER_RULES + BASIC_RULES + MAGIC + FAITH + SHOPS + STRIKING + CLOCK
    # After a stride come the species' part, then the vents, and last any lunge.
    book += FOLLOWING_THROUGH + RESTLESS_GROUND + MONSTERS
    book += ACQUIREMENT + PRIZES + PORTALS + SHIFTS + FORKS
    book += endings + PREFERENCES + REFINING + ARTEFACTS + PLAYER_GHOSTS
    return Rules(
        content=content,
        metric=SQUARE,
        scheduler=EnergyScheduler(),
        book=book,
        build_level=build_level,
        perceive=perceive,
        remove_dead=remove_dead,
    )


def _abandon(world: World, command: Abandon) -> int:
    world.end("abandoned")
    return 0
