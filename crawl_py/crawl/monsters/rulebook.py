"""The brains that content can name, orders to allies, and the rules of uniques."""

from functools import partial

from crawl_py.crawl.commands import OrderAllies
from crawl_py.crawl.events import Moved, Travelled
from crawl_py.crawl.monsters import brains, heads, orders, roaming, trick_brains, tricks, uniques
from crawl_py.crawl.monsters.ley_brains import LEY_BRAINS
from crawl_py.crawl.monsters.lunges import lunge_after_retreat
from crawl_py.crawl.monsters.marked_attacks import marking, signatures
from crawl_py.crawl.monsters.marked_attacks.brains import MARKING_BRAINS
from crawl_py.engine.events import Damaged, Died, Missed
from crawl_py.engine.world import BrainFunction, Rulebook

_BRAINS: dict[str, BrainFunction] = {
    "hunter": brains.hunter,
    "stalker": brains.stalker,
    **trick_brains.TRICK_BRAINS,
    **LEY_BRAINS,
    **MARKING_BRAINS,
}
MONSTERS = Rulebook(
    handlers={OrderAllies: orders.order_allies},
    brains={
        "idle": brains.idle,
        "wanderer": roaming.wanderer,
        **{name: partial(tricks.with_tricks, brain) for name, brain in _BRAINS.items()},
    },
    wrappers=(lunge_after_retreat,),
    each_turn=(uniques.say_first_words,),
    after_deaths=(
        marking.lift_marks_of_the_disabled,
        marking.lift_marks_with_no_way_out,
        tricks.end_broken_tricks,
        orders.expire_orders,
    ),
    reactions=(
        (Moved, marking.lift_marks_of_the_displaced),
        (Travelled, uniques.place_unique),
        (Died, uniques.drop_loot),
        (Damaged, heads.sever_head),
        (Damaged, orders.resume_fighting),
        (Missed, orders.resume_fighting),
    ),
    saved_types=(
        roaming.Stroll,
        trick_brains.Errand,
        trick_brains.Struck,
        uniques.Introduced,
        uniques.UniquesMet,
        signatures.Beat,
        tricks.Watching,
    ),
)
