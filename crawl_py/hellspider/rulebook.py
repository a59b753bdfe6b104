"""What the Hellspider adds to a game's rules."""

from crawl_py.engine import events
from crawl_py.engine.world import Rulebook
from crawl_py.hellspider import encounters, tactics
from crawl_py.hellspider.forms import Saga

HELLSPIDER_RULES = Rulebook(
    brains={"hellspider": tactics.hellspider},
    each_turn=(encounters.keep_watch,),
    reactions=(
        (events.Moved, encounters.unmask_rune),
        (events.Damaged, encounters.learn),
        (events.Damaged, tactics.retaliate),
        (events.Repelled, encounters.end_fight),
        (events.Died, encounters.end_fight),
    ),
    saved_types=(encounters.Incarnation, tactics.Poise, Saga),
)
