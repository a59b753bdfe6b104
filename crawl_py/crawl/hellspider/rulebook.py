"""What the Hellspider and her Nest add to a game's rules."""

from crawl_py.core.deferred_imports import deferred_imports
from crawl_py.crawl import events
from crawl_py.crawl.hellspider import aftermath, answers, body, encounters, poise
from crawl_py.crawl.hellspider.history import SAGA_EVENTS, Saga
from crawl_py.engine.events import Damaged, Died, StatusBegan
from crawl_py.engine.world import Rulebook, World

with deferred_imports():
    from crawl_py.crawl.hellspider import brain


def _fight(world: World, her: int) -> int:
    """Naming the brain itself in the rulebook would import it."""
    return brain.hellspider(world, her)


HELLSPIDER_RULES = Rulebook(
    brains={"hellspider": _fight},
    each_turn=(encounters.log_saga_start, encounters.appear_or_withdraw),
    after_deaths=(
        body.lift_distant_auras,
        body.return_if_interrupted,
        poise.drop_guard_if_disabled,
    ),
    wrappers=(answers.counter_habits,),
    reactions=(
        # First, so that she takes in each event before any that it leads to.
        *((kind, aftermath.update_saga) for kind in SAGA_EVENTS),
        (events.Moved, encounters.guard_rune),
        (Damaged, body.on_damage),
        (Damaged, answers.retaliate),
        (events.Repelled, aftermath.end_fight),
        (Died, aftermath.end_fight),
        (StatusBegan, aftermath.on_status),
        (events.Travelled, aftermath.on_hero_leaving),
    ),
    saved_types=(body.Incarnation, poise.Poise, Saga),
)
