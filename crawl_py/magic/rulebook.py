"""What magic adds to a game's rules."""

from crawl_py.engine import commands, events
from crawl_py.engine.world import Rulebook
from crawl_py.magic import casting, lingering, study, wisps

MAGIC = Rulebook(
    handlers={
        commands.Cast: casting.cast,
        commands.Use: casting.use,
        commands.Memorise: study.memorise,
        commands.Forget: study.forget,
        commands.Quiver: study.quiver,
    },
    brains={"wisp": wisps.fly},
    reactions=(
        (events.Moved, lingering.leave_trail),
        (events.Moved, wisps.walk_into_wisps),
        (events.StatusEnded, lingering.conclude_status),
    ),
    saved_types=(wisps.Wisp,),
)
